"""Each excuse, and the ordinary wording that must not give one."""

import pytest
from outcomes import outcome
from pages import fence, with_kiln

from doccheck.documents import read_document
from doccheck.mentions.excuses import excuses_at

CALL = fence("kiln.bake()")


def excuses_of_bake(page):
    """The names of the excuses for the word `bake`."""
    document = read_document(page, "README.md")
    block = next(block for block in document.blocks if "bake" in block.text.text)
    start = block.text.text.index("bake")
    return [each.name for each in excuses_at(document, block, block.text.slice(start, start + 4))]


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("`bake` is deprecated.", "deprecation"),
        ("Before 2.0, this was done by `bake`.", "other-version"),
        ("`bake` was renamed to `fire`.", "past"),
        ("These were removed:\n\n- `roast`\n- `bake`", "past"),
        ("# `bake`\n\n`bake` has been dropped.", "past"),
        ("There is no `bake`.", "denial"),
        ("Call `fire`, not `bake`.", "denial"),
        ("`bake` is planned.", "plan"),
        ("| Old name | New name |\n|--|--|\n| `bake` | `fire` |", "before-label"),
        ("| Existing call | New call |\n|--|--|\n| `bake` | `fire` |", "before-label"),
        ("It was changed from `bake` to `fire`.", "past"),
        ("Originally `bake`.", "past"),
        ("## Migrating from 1.x\n\nReplace `bake`.", "history-section"),
        ("## 2.1.3 (March)\n\nAdds `bake`.", "history-section"),
        ("## 2024-03-18: a new kiln\n\nTried `bake`.", "history-section"),
        ("## 2024/03/18 Version 2\n\nTried `bake`.", "history-section"),
        ("## Future work\n\nAdd `bake`.", "plan-section"),
        ("## Migration of your kilns from version 3\n\nDrop `bake`.", "history-section"),
        ("*Version changed: 0.4*\n\n- Rename `bake`.", "other-version"),
        (CALL + "\nWill raise a `TypeError`. Use a keyword if you can.", "mistake"),
        ("This is wrong:\n\n" + CALL, "mistake"),
        ("So instead of writing:\n\n" + CALL, "mistake"),
        ("**Before:**\n\n" + CALL, "before-label"),
        (fence("kiln.bake()", 'python title="Bad"'), "mistake"),
        (fence("kiln.bake(\n    1,  # fails\n)"), "mistake"),
        (fence("kiln.bake()\n#> AttributeError"), "mistake"),
        (fence("# Before\nimport kiln\n\nkiln.bake()\n# After\nkiln.fire()"), "before-label"),
        (fence("kiln bake  # no longer works", "sh"), "past"),
        (fence("try:\n    kiln.bake()\nexcept AttributeError:\n    pass"), "guard"),
        (fence("if hasattr(kiln, 'x'):\n    if hot:\n        kiln.bake()"), "guard"),
        (fence("if kiln.__version__ < '2':\n    kiln.bake()"), "guard"),
        (fence(">>> kiln.bake()\nTraceback (most recent call last):"), "shown-failure"),
        (fence("$ kiln bake\nkiln: no such command", "console"), "shown-failure"),
    ],
)
def test_an_excuse(page, name):
    assert excuses_of_bake(page) == [name]


@pytest.mark.parametrize(
    "opening",
    [
        "# Tutorial: build a Todo app",
        "# Running database migrations",
        "# Working with a Future",
        "# Circuit breaking",
        "# 2.1.3 Firing",
        "# Redirects and history",
        "# Customizing the changelog",
        "From Python:",
        "Do this before step 3, for up to 5 pots:",
        "From a script:",
        "Before you glaze, fire the pot:",
        "Suppose you have a pot:",
        "Use `fire` instead of a loop:",
        "To skip invalid pots:",
        "Take the previously created pot:",
        "Cracked pots are removed and replaced:",
    ],
)
def test_an_ordinary_heading_or_introduction(opening):
    assert excuses_of_bake(f"{opening}\n\n{CALL}") == []


@pytest.mark.parametrize(
    "page",
    [
        "`roast` was removed. Call `bake` first.",
        "`roast` was renamed to `bake`.",
        "`roast` is deprecated; use `bake`.",
        "| Old name | New name |\n|--|--|\n| `roast` | `bake` |",
        fence("# Handle errors\nkiln.bake()"),
        fence("if conversion:\n    kiln.bake()"),
        fence("kiln.bake('# wrong')"),
        fence("# Before\nkiln.roast()\n# After\nkiln.bake()"),
        fence("try:\n    kiln.fire()\nexcept ImportError:\n    kiln.bake()"),
        fence("with raises(TypeError):\n    kiln.fire()\nkiln.bake()"),
        fence(">>> kiln.bake()\n>>> kiln.fire()\nTypeError: no pot"),
    ],
)
def test_what_is_said_of_something_else(page):
    assert excuses_of_bake(page) == []


def test_an_excuse_withholds_only_a_refutation(repo):
    with_kiln(repo, "def fire(): ...", "Neither `kiln.fire` nor `kiln.Oven` is deprecated.")
    assert outcome(repo, "unknown-name", "kiln.fire") == "supported"
    assert outcome(repo, "unknown-name", "kiln.Oven") == "excused: deprecation"


@pytest.mark.parametrize(
    ("before", "after", "passes"),
    [
        ("`kiln.bake` does not take a list.", None, False),
        ("`kiln.bake` is deprecated.", None, True),
        ("Call `kiln.bake`.", "`kiln.bake` was removed.", True),
    ],
)
def test_a_weak_excuse_yields_to_the_change_that_breaks_the_claim(repo, before, after, passes):
    with_kiln(repo, "def bake(): ...", before).commit()
    with_kiln(repo, "", after or before)
    assert repo.check(changed_since="main").passed == passes


def test_an_example_that_fails_only_under_a_condition_has_no_excuse():
    assert excuses_of_bake(CALL + "\nThis raises an error if the door is open.") == []


def test_a_column_of_versions_makes_no_old_names_of_the_one_before():
    assert excuses_of_bake("| Call | New in |\n|--|--|\n| `bake` | 2 |") == []


@pytest.mark.parametrize(("name", "count"), [("kiln.pots", 0), ("pots", 1)])
def test_markdown_that_sphinx_built_from_apidocs_pages(repo, name, count):
    page = "# kiln.pots module\n\n## *class* Pot\n\n" + fence("import kiln\nkiln.bake()")
    files = {"kiln/__init__.py": "", f"docs/{name}.md": page}
    assert len(repo.write(files).findings()) == count
