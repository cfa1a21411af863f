from textwrap import indent

import pytest
from pages import in_module, wrong_words


def function(docstring, signature="pot", body="pass"):
    return (
        f'def fire({signature}):\n    """Fire.\n\n{indent(docstring, "    ")}\n    """\n    '
        f"{body}\n"
    )


@pytest.mark.parametrize(
    "docstring",
    [
        "Args:\n    pot (Pot): A pot.\n    heat (int, optional): How hot.",
        "Parameters\n----------\npot, heat : int\n    Both.",
        "Parameters\n----------\npot\n    A pot.\nheat: int",
        ":param pot: A pot.\n:param int heat: How\n    hot.",
        "**Parameters:**\n\n* **pot** - A pot\nof clay.\n* **heat** - *(optional)* How hot.",
        "Parameters:\n\n- `pot`: A pot.\n- `heat`: How hot.",
        "Args:\n    - pot: A pot.\n    - heat: How hot.",
        "## Parameters\n\n* `pot` - A pot.\n* `heat` - How hot.",
    ],
)
def test_every_style_is_read(repo, docstring):
    assert in_module(repo, function(docstring)) == ["heat"]


@pytest.mark.parametrize(
    ("docstring", "signature"),
    [
        ("Args:\n    pot: A pot.\n    Note: it must be dry.", "pot"),
        ("Args:\n    pot: One of\n        jug: a jug\n        bowl: a bowl", "pot"),
        ("Parameters\n----------\nNone", ""),
        ("Parameters\n----------\npot : Pot\nThis line is prose.", "pot"),
        ("Args:\n    *args: Pots.\n    **kwargs: Options.", "*pots, **options"),
        ("Args:\n    first: A pot.\n    second: Another.", "*pots"),
        ("Args:\n    heat: How hot.", "**options"),
        (
            "Example:\n    Write a docstring so::\n\n        Args:\n            heat: How hot.",
            "pot",
        ),
    ],
)
def test_what_is_no_wrong_parameter(repo, docstring, signature):
    assert in_module(repo, function(docstring, signature)) == []


def test_a_parameter_that_became_an_opaque_keyword_is_caught_by_history(repo):
    docstring = "Args:\n    extra_data: More."
    repo.commit({"kiln/__init__.py": function(docstring, "extra_data=None, **data", "save(data)")})
    repo.write({"kiln/__init__.py": function(docstring, "**data", "save(data)")})
    assert repo.levels(changed_since="main") == [("error", "extra_data")]


def test_an_undocumented_parameter_that_is_spelt_otherwise_is_no_hint(repo):
    in_module(repo, function("Args:\n    pot: A pot.\n    heat: How hot.", "pot, degrees"))
    assert repo.check().findings[0].hint is None


OVEN = "class Oven:\n    def __init__(self, fuel, size=1, shelves=2): ..."


@pytest.mark.parametrize(
    "page",
    [
        "## Oven\n\n* `fuel` - What.\n* `size` - How big.\n* `racks` - How many.",
        "`kiln.Oven` takes:\n\n| Name | Meaning |\n|--|--|\n| fuel | a |\n| size | b |\n| "
        "racks | c |",
    ],
)
def test_a_list_that_mostly_matches_a_callable(repo, page):
    assert wrong_words(repo, OVEN, page) == ["racks"]


def test_a_list_of_something_else_under_a_class(repo):
    assert (
        wrong_words(repo, OVEN, "## Oven\n\n* `gas` - Hot.\n* `wood` - Slow.\n* `size` - Big.")
        == []
    )


def test_renaming_a_listed_parameter_fails_the_change(repo):
    repo.commit({"kiln/__init__.py": OVEN, "README.md": "## Oven\n\n* `shelves` - How many."})
    repo.write({"kiln/__init__.py": OVEN.replace("shelves", "racks")})
    assert repo.levels(changed_since="main") == [("error", "shelves")]
