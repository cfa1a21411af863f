import pytest
from outcomes import outcomes
from pages import with_kiln

RULE = "wrong-type"


@pytest.mark.parametrize(
    ("annotation", "written", "expected"),
    [
        ("int", "bool", "error"),
        ("Optional[str]", "int, optional", "error"),
        ("dict[str, int]", "list of str", "error"),
        ("int", "float", "supported"),
        ("tuple[int, ...]", "list", "supported"),
        ("int | str", "str", "supported"),
        ("Size", "int", "not-comparable"),
        ("list[int]", "iterable", None),
    ],
)
def test_parameter_types(repo, annotation, written, expected):
    docstring = f'"""Fire.\n\n    Args:\n        x ({written}): It.\n    """'
    code = f"from typing import Optional\ndef fire(x: {annotation}):\n    {docstring}"
    assert [found for _, found in outcomes(with_kiln(repo, code), RULE)] == [expected] * bool(
        expected
    )


@pytest.mark.parametrize(
    ("body", "written", "expected"),
    [
        ("return [x]", "bool", "warning"),
        ("found = {}\n    return found", "list", "warning"),
        ("yield x, 1", "dictionary", "warning"),
        ("yield 1", "int", "not-comparable"),
        ("yield 1", "list", "not-comparable"),
        ("return other(x)", "bool", "not-comparable"),
        ("x = x or []\n    return x", "dict", "not-comparable"),
        ("if x:\n        x = []\n    return x", "str", "not-comparable"),
        ("return 1, 2", "int\n    int", None),
    ],
)
def test_result_types(repo, body, written, expected):
    code = (
        f'def fire(x):\n    """Fire.\n\n    Returns\n    -------\n    {written}\n    """\n    '
        f"{body}"
    )
    assert [found for _, found in outcomes(with_kiln(repo, code), RULE)] == [expected] * bool(
        expected
    )
