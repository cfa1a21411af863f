"""`--fix` goes on until nothing more can be mended."""

import pytest
from kiln import CODE, README, RENAMED_PARAMETER

pytestmark = pytest.mark.slow


FILES = {
    "kiln/__init__.py": f"{CODE}def warm_up():\n    return 1\n",
    "docs/api.md": "## `warm_up`\n\n```python\nfrom kiln import warm_up\n\nwarm_up()\n```\n",
    "docs/start.md": "See [the first step](api.md#warm_up).\n",
}
RENAMED = {path: text.replace("warm_up", "pre_heat") for path, text in FILES.items()}


@pytest.fixture
def renamed(project):
    return project.commit(FILES).write({"kiln/__init__.py": RENAMED["kiln/__init__.py"]})


def test_an_import_goes_with_its_uses_and_a_heading_with_its_links(renamed):
    done = renamed.run("--changed-since", "HEAD", "--fix")
    assert done.returncode == 0, done.stdout
    assert {path: renamed.read(path) for path in FILES} == RENAMED


def test_the_patch_holds_every_round_and_writes_nothing(renamed):
    patch = renamed.run("--changed-since", "HEAD", "--diff").stdout
    assert "+See [the first step](api.md#pre_heat).\n" in patch
    assert renamed.read("docs/api.md") == FILES["docs/api.md"]


def test_a_moved_page_has_its_own_links_mended(project):
    page = "# Limits\n\nStart with [the guide](guide.md).\n\nMind the heat.\n\nAnd the cold.\n"
    project.commit({"docs/limits.md": page})
    project.write({"docs/limits.md": None, "docs/more/limits.md": page}).git("add", "-A")
    assert project.run("--changed-since", "HEAD", "--fix").returncode == 0
    assert project.read("docs/more/limits.md") == page.replace("(guide", "(../guide")


def test_a_staged_page_fails_until_its_fix_is_staged(project):
    project.write(RENAMED_PARAMETER).git("add", "-A")
    first, second = (project.run("--staged", "--fix") for _ in range(2))
    assert "once they are staged" in first.stderr
    assert (first.returncode, second.returncode, second.stderr) == (1, 1, "")
    assert project.read("README.md") == README.replace("degrees", "heat")
    project.git("add", "-A")
    assert project.run("--staged").returncode == 0


def test_a_script_among_the_examples_is_mended(renamed):
    script = "import kiln\n\nkiln.warm_up()\n"
    renamed.write({"examples/first.py": script}).git("add", "examples")
    renamed.git("commit", "-qm", "Add an example")
    assert renamed.run("--changed-since", "HEAD", "--fix").returncode == 0
    assert renamed.read("examples/first.py") == script.replace("warm_up", "pre_heat")


def test_no_fix_gives_a_call_the_same_keyword_twice(project):
    project.commit({"README.md": README.replace("degrees=1200", "degrees=1200, heat=3")})
    findings = project.write(RENAMED_PARAMETER).check(changed_since="HEAD").findings
    assert [(found.claim.text, found.fix) for found in findings] == [("degrees", None)]
