import pytest
from pages import in_example, in_module, wrong_words


@pytest.mark.parametrize(
    ("annotation", "written", "is_wrong"),
    [
        ("int", "bool", True),
        ("Optional[str]", "int, optional", True),
        ("dict[str, int]", "list of str", True),
        ("int", "float", False),
        ("tuple[int, ...]", "list", False),
        ("int | str", "str", False),
        ("Size", "int", False),
        ("list[int]", "iterable", False),
    ],
)
def test_parameter_types(repo, annotation, written, is_wrong):
    docstring = f'"""Fire.\n\n    Args:\n        x ({written}): It.\n    """'
    code = f"from typing import Optional\ndef fire(x: {annotation}):\n    {docstring}"
    assert len(in_module(repo, code)) == is_wrong


@pytest.mark.parametrize(
    ("body", "written", "is_wrong"),
    [
        ("return [x]", "bool", True),
        ("found = {}\n    return found", "list", True),
        ("yield x, 1", "dictionary", True),
        ("yield 1", "int", False),
        ("yield 1", "list", False),
        ("return other(x)", "bool", False),
        ("x = x or []\n    return x", "dict", False),
        ("if x:\n        x = []\n    return x", "str", False),
        ("return 1, 2", "int\n    int", False),
    ],
)
def test_result_types(repo, body, written, is_wrong):
    code = (
        f'def fire(x):\n    """Fire.\n\n    Returns\n    -------\n    {written}\n    """\n    '
        f"{body}"
    )
    assert len(in_module(repo, code)) == is_wrong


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


@pytest.mark.parametrize("body", ["raise TooHot", "int(x)\n    raise TypeError", "pass", "raise x"])
def test_an_exception_that_may_be_raised(repo, body):
    assert in_module(repo, raising(body)) == []


def test_an_exception_that_a_change_swapped(repo):
    repo.commit({"kiln/__init__.py": raising("if hot(x):\n        raise ValueError('hot')")})
    repo.write({"kiln/__init__.py": raising("if hot(x):\n        raise KeyError('too hot')")})
    assert repo.levels(changed_since="main") == [("error", "ValueError")]


GLAZE = """
    import enum
    from typing import Literal
    Finish = Literal["matte", "gloss"]
    class Fuel(enum.Enum):
        GAS = "gas"
    def glaze(finish: Finish | None = None, fuel: Fuel = Fuel.GAS, name: Finish | str = ""): ...
"""


def test_values_in_calls(repo):
    example = 'kiln.glaze(finish="satin", name="any")\nkiln.glaze(finish="gloss")'
    assert in_example(repo, GLAZE, example) == ["satin"]


def test_values_that_a_description_lists(repo):
    page = (
        "## `glaze`\n\n* `finish` - One of `matte`, `satin` or `None`.\n* `fuel` - Either `gas` "
        "or `coal`."
    )
    assert wrong_words(repo, GLAZE, page) == ["satin", "coal"]
