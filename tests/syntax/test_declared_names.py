import pytest

from doccheck.syntax.declared_names import declarations


@pytest.mark.parametrize(
    ("statement", "names"),
    [
        ("heat = top = 900", {"heat", "top"}),
        ("heat: int = 900", {"heat", "int"}),
        ("TABLE = Table(glaze=1, clay='a=b')", {"TABLE"}),
    ],
)
def test_an_assignment_declares_its_targets_and_no_keywords(statement, names):
    (found,) = declarations(statement + "\n")
    assert set(found.names) == names
