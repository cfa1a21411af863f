"""`doccheck: ignore` comments."""

import pytest
from kiln import EXAMPLE, RENAMED_PARAMETER, dead, dead_link

A, B, C = (dead_link(name).strip() for name in "abc")
IGNORE = "<!-- doccheck: ignore[broken-link] -->"
FUNCTION = 'def {}(a):\n    """Do.\n\n    Args:\n        {}: Wrong.\n    """{}\n'
IN_PYTHON = "# doccheck: ignore[unknown-parameter]"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "left"),
    [
        (f"{IGNORE}\n{A}\n{B}\n\n{C}", "c"),
        (f"{A}\n\n{IGNORE}\n\n{B}\n\n{C}", "ac"),
        (f"{A} {IGNORE}\n\n{B}", "b"),
        (f"{IGNORE}\n- {A}\n- {B}\n\n{C}", "c"),
        (f"- {A} {IGNORE}\n- {B}", "b"),
        (f"{IGNORE}\n\n| {A} |\n|---|\n| {B} |\n\n{C}", "c"),
        (f"> {IGNORE}\n> {A}\n\n{B}", "b"),
        (f"{IGNORE}\n<!-- prettier-ignore -->\n{A}\n\n{B}", "b"),
        (f"{A}\n\n<!--doccheck:ignore-file[broken-link]-->\n\n{B}", ""),
        (f"`{IGNORE}` {A}\n\n```md\n{IGNORE}\n```\n\n{B}", "ab"),
    ],
)
def test_what_a_comment_covers(repo, page, left):
    assert repo.write({"page.md": page}).findings() == dead(*left)


def test_in_mdx(repo):
    page = f"{{/* doccheck: ignore[broken-link] */}}\n\n{A}\n\n{B}\n"
    assert repo.write({"page.mdx": page}).findings() == dead("b")


def test_several_rules_above_an_example(project):
    example = EXAMPLE.replace("import kiln", "import kiln, kiln.nothing")
    page = f"<!-- doccheck: ignore[invalid-call, unknown-name] -->\n{example}"
    assert project.write(RENAMED_PARAMETER | {"README.md": page}).findings() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "left"),
    [
        ("kiln.glaze()  {}\nkiln.cool()", ["cool"]),
        ("kiln.glaze(\n    ')',\n)  {}\nkiln.cool()", ["cool"]),
        ("kiln.cool()\n{}\nkiln.glaze()\n\nkiln.stack()", ["cool"]),
        ("kiln.glaze()\nkiln.fire('pot')  {}", ["glaze", "doccheck: ignore[unknown-name]"]),
    ],
)
def test_inside_an_example(project, code, left):
    code = code.format("# doccheck: ignore[unknown-name]")
    project.write({"README.md": f"```python\nimport kiln\n{code}\n```\n"})
    assert [words for _, words in project.findings()] == left


def test_inside_a_shell_example_and_a_doctest(project):
    command = "pip install kiln[{}]"
    page = f"{command.format('gas')}  # doccheck: ignore[unknown-extra]\n{command.format('wood')}"
    doctest = ">>> import kiln\n>>> kiln.glaze()  # doccheck: ignore[unknown-name]\n>>> kiln.cool()"
    project.write({"README.md": f"```sh\n{page}\n```\n", "kiln/a.py": f'"""\n{doctest}\n"""\n'})
    assert [words for _, words in project.findings()] == ["wood", "cool"]


@pytest.mark.parametrize(
    ("first", "left"),
    [
        (f"{IN_PYTHON}\n" + FUNCTION.format("f", "pot", ""), ["vase"]),
        (FUNCTION.format("f", "pot", f"  {IN_PYTHON}"), ["vase"]),
        (IN_PYTHON.replace("[", "-file[") + "\n" + FUNCTION.format("f", "pot", ""), []),
        (f'x = "{IN_PYTHON}"\n' + FUNCTION.format("f", "pot", ""), ["pot", "vase"]),
    ],
)
def test_in_python(repo, first, left):
    repo.write({"a.py": first + FUNCTION.format("g", "vase", "")})
    assert [words for _, words in repo.findings()] == left


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("ignore[broken-link]", "the comment suppresses no `broken-link` finding"),
        ("ignore[broken-lnk]", "there is no rule `broken-lnk`; did you mean `broken-link`?"),
        ("ignore", "the comment names no rule; write `doccheck: ignore[rule-id]`"),
    ],
)
def test_a_comment_of_no_use_is_a_warning(repo, comment, message):
    report = repo.write({"page.md": f"<!-- doccheck: {comment} -->\n[Here](page.md)\n"}).check()
    assert ([finding.explanation for finding in report.warnings], report.errors) == ([message], [])


@pytest.mark.slow
def test_a_comment_is_not_unused_while_its_claim_is_undecided_or_its_rule_off(project):
    project.write({"README.md": f"<!-- doccheck: ignore[invalid-call] -->\n{EXAMPLE}"})
    assert [rule for rule, _ in project.findings()] == ["unused-suppression"]
    assert project.write({"doccheck.toml": 'disable = ["invalid-call"]'}).findings() == []
    project.write({"doccheck.toml": None, "kiln/__init__.py": "def fire(:"})
    assert project.findings() == project.report().findings == []
