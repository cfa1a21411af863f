"""`--fix` and `--diff`."""

import codecs
import os
import subprocess

import pytest
from kiln import CODE, EXAMPLE, README, RENAMED_PARAMETER, dead_link
from support import limited

pytestmark = pytest.mark.slow


PAGE = f"Café\there.\n\n{EXAMPLE}\nNo final newline"
DEFAULT = (
    'def fire(finish={}):\n    """Fire.\n\n    Args:\n        finish: Defaults to {}.\n    """\n'
)


@pytest.fixture
def renamed(project):
    return project.commit(RENAMED_PARAMETER)


def fixes(repo, **scope):
    return [(finding.claim.text, finding.fix) for finding in repo.check(**scope).findings]


def test_a_fix_is_made_and_checked_again(renamed):
    assert renamed.json("--format", "sarif")["runs"][0]["results"][0]["fixes"]
    done = renamed.run("--fix")
    assert (done.returncode, done.stderr) == (0, "Fixed 1 finding in README.md.\n")
    assert renamed.read("README.md") == README.replace("degrees", "heat")
    assert renamed.git("status", "--porcelain") == "M README.md"


def test_a_fix_keeps_the_encoding_the_line_endings_and_the_mode(renamed):
    savers = {
        "bom.md": lambda text: codecs.BOM_UTF8 + text.encode(),
        "crlf.md": lambda text: text.replace("\n", "\r\n").encode(),
        "cr.md": lambda text: text.replace("\n", "\r").encode(),
        "mixed.md": lambda text: text.replace("\n", "\r\n", 3).encode(),
        "wide.md": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        "windows.md": lambda text: text.encode("cp1252"),
    }
    renamed.write({name: save(PAGE) for name, save in savers.items()})
    (renamed.root / "bom.md").chmod(0o751)
    mode = (renamed.root / "bom.md").stat().st_mode
    assert renamed.run("--fix").returncode == 0
    for name, save in savers.items():
        assert (renamed.root / name).read_bytes() == save(PAGE.replace("degrees", "heat")), name
    assert (renamed.root / "bom.md").stat().st_mode == mode


def test_the_diff_changes_nothing_and_git_applies_it(renamed):
    pages = {
        "a b é.md": PAGE.encode("cp1252"),
        "bom.md": codecs.BOM_UTF8 + PAGE.replace("\n", "\r\n").encode(),
    }
    renamed.commit(pages)
    done = renamed.run("--diff", encoding=None)
    assert (done.returncode, renamed.git("status", "--porcelain")) == (1, "")
    subprocess.run(["git", "apply"], input=done.stdout, cwd=renamed.root, check=True)
    for name, data in pages.items():
        assert (renamed.root / name).read_bytes() == data.replace(b"degrees", b"heat")


def test_names_paths_and_defaults_on_one_line(project):
    page = "[a](docs/guide.md) `kiln.x.warm_up()` [b](docs/guide.md) `kiln.x.warm_up()`\n"
    project.commit({"a.md": page, "kiln/x.py": "def warm_up(): ...\n", "README.md": None})
    project.git("mv", "docs/guide.md", "docs/the-manual.md")
    project.write({"kiln/x.py": "def go(): ...\n", "kiln/y.py": DEFAULT.format(2, 1)})
    assert project.run("--fix", "--changed-since", "HEAD").returncode == 0
    assert project.read("a.md") == page.replace("guide", "the-manual").replace("warm_up", "go")
    assert project.read("kiln/y.py") == DEFAULT.format(2, 2)


def test_a_guess_stays_a_hint(project):
    project.write({"README.md": README.replace("degrees", "degres").replace("guide.md", "gide.md")})
    assert [(bool(f.hint), f.fix) for f in project.check().findings] == [(True, None)] * 2


def test_a_name_that_the_page_uses_again_is_left(project):
    project.commit({"README.md": '```python\nfrom kiln import fire\n\nfire("vase")\n```\n'})
    assert fixes(project.commit({"kiln/__init__.py": CODE.replace("fire", "bake")})) == [
        ("fire", None)
    ]


def test_docs_that_follow_another_version_are_left(renamed):
    assert fixes(renamed.write({"doccheck.toml": 'warn-only = ["*.md"]'})) == [("degrees", None)]


@pytest.mark.parametrize("value", ['\'a""" + b + """c\'', r'"a\tb"'])
def test_no_fix_ends_a_docstring_or_adds_an_escape(project, value):
    project.write({"kiln/y.py": DEFAULT.format(value, "'gloss'")})
    assert not any(fix for _, fix in fixes(project))


def test_no_fix_is_offered_that_the_encoding_can_t_hold(project):
    project.commit({"README.md": None, "a.md": PAGE.encode("cp1252")})
    assert fixes(project.commit({"kiln/__init__.py": CODE.replace("degrees", "θ")})) == [
        ("degrees", None)
    ]


def test_a_staged_page_that_differs_on_the_disk_is_not_garbled(project):
    project.write(RENAMED_PARAMETER).git("add", "-A")
    project.write({"README.md": f"# Top\n\n{README}"})
    assert "differs from what was checked" in project.refusal("--staged", "--fix")
    assert project.read("README.md") == f"# Top\n\n{README}"


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize("arguments", [["--fix"], ["--output", "report.json"]])
def test_a_full_disk_leaves_no_file_half_written(renamed, arguments):
    renamed.run("--output", "report.json")
    renamed.commit({"a.md": dead_link()})
    done = renamed.run(*arguments, preexec_fn=limited("RLIMIT_FSIZE", 50))
    assert done.returncode == 2 and "cannot write" in done.stderr
    assert renamed.git("status", "--porcelain") == ""
