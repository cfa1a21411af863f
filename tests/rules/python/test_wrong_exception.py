import pytest
from outcomes import outcomes
from pages import with_kiln

RULE = "wrong-exception"


def raising(body):
    return f'''
class TooHot(ValueError): ...
def fire(x):
    """Fire.

    Raises:
        ValueError: If it is too hot.
    """
    {body}
'''


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("raise TooHot", "supported"),
        ("int(x)\n    raise TypeError", "computed"),
        ("pass", "computed"),
        ("raise x", "computed"),
    ],
)
def test_an_exception_that_may_be_raised(repo, body, expected):
    assert outcomes(with_kiln(repo, raising(body)), RULE) == [("ValueError", expected)]


def test_an_exception_that_a_change_swapped(repo):
    repo.commit({"kiln/__init__.py": raising("if hot(x):\n        raise ValueError('hot')")})
    repo.write({"kiln/__init__.py": raising("if hot(x):\n        raise KeyError('too hot')")})
    assert repo.levels(changed_since="main") == [("error", "ValueError")]
