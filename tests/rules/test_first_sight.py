"""Wording from real projects that looks like a claim about the repository, and is none."""

import pytest
from pages import wrong_words


@pytest.mark.parametrize(
    "page",
    [
        "Set the `kiln.entryPoint` VS Code setting.",
        "Listen for the `kiln.Fired` event.",
        'Keep HTML-style <a href="url">text</a> tags.',
        "[Link to an image](img/foo.jpg)",
        "Run `make test`, and then `make deploy` in the `docs` submodule.",
    ],
)
def test_no_finding(repo, page):
    repo.write({"Makefile": "test:\n\tpytest\n", "CONTRIBUTING.md": page})
    assert wrong_words(repo, "", "") == []


def test_a_formula_in_a_docstring_may_leave_arguments_out(repo):
    code = (
        'def resize(image, shape):\n    """Computes::\n\n        layer = resize(previous)\n    """'
    )
    assert wrong_words(repo, code, "") == []


def test_the_name_of_a_result_is_no_stale_parameter(repo):
    repo.commit({"kiln/__init__.py": "def old(hot_pot): ..."})
    docstring = "`hot_pot` is hot.\n\n    Returns\n    -------\n    hot_pot : Pot\n    "
    assert wrong_words(repo, f'def fire():\n    """{docstring}"""', "") == []


def test_an_extra_that_stands_for_any(repo):
    repo.write({"pyproject.toml": '[project]\nname = "kiln"\noptional-dependencies = {gas = []}'})
    assert wrong_words(repo, "", "Run `pip install kiln[optional_group,wood]`.") == ["wood"]


def test_a_path_in_a_sister_projects_language(repo):
    repo.write({"examples/gas/README.md": "See `examples/gas/a.ts` and `examples/gas/wood.py`."})
    assert wrong_words(repo, "", "") == ["examples/gas/wood.py"]


def test_a_translation_of_a_page_that_was_since_dropped(repo):
    repo.write({"docs/index.md": "", "docs/ja/index.md": "", "docs/ja/old.md": "[x](gone.md)"})
    assert wrong_words(repo, "", "") == []
