"""Bad input gets one line and exit code 2; a bad file gets a notice."""

import pytest
from kiln import RENAMED_PARAMETER, dead, dead_link

import doccheck

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--changed-since mian", "unknown ref `mian`"),
        ("--changed-since main --staged", "can't be combined"),
        ("nowhere.md", "no such path: nowhere.md"),
        ("--root nowhere", "no such folder: nowhere"),
        ("--threshold 2", "`threshold` should be less than or equal to 1"),
        ("--thresold 1", "--threshold"),
        ("--output a.xyz", "a.xyz"),
        ("explain broken-lnk", "did you mean `broken-link`?"),
    ],
)
def test_a_bad_argument(project, arguments, message):
    assert message in project.refusal(*arguments.split())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("treshold = 1", "doccheck.toml: unknown setting `treshold`; did you mean `threshold`?"),
        ("threshold =", "doccheck.toml: Invalid value"),
        ("threshold = nan", "`threshold` should be"),
        ('exclude = "docs"', "`exclude` should be a list"),
        ('exclude = ["a\\\\"]', "bad path pattern"),
        ('disable = ["broken-lnk"]', "did you mean `broken-link`?"),
        ('models = ["a"]', "can't be set from the repository"),
        ('baseline = "\\u0000"', "is no file name"),
        (b"\0\1\2", "doccheck.toml: it holds NUL bytes"),
    ],
)
def test_bad_settings(project, settings, message):
    with pytest.raises(doccheck.DoccheckError) as raised:
        project.write({"doccheck.toml": settings}).check()
    assert message in str(raised.value) and "\n" not in str(raised.value)


def test_a_ref_is_never_an_option(project):
    for ref in ("--output=written", "-h", "", "main\0", "main:README.md", "main..work"):
        with pytest.raises(doccheck.DoccheckError, match="unknown ref"):
            project.check(changed_since=ref)
    assert project.git("status", "--porcelain") == ""


def test_a_ref_that_is_also_a_file_s_name(project):
    assert project.write({"main": "", "a.md": dead_link()}).findings(changed_since="main") == dead(
        "gone"
    )


def test_an_unwritable_output(project):
    done = project.run("--output", "README.md/report.json")
    assert done.returncode == 2
    assert done.stderr.startswith("doccheck: error: cannot write README.md/report.json: ")
    assert len(done.stderr.splitlines()) == 1


def test_a_missing_git(project):
    assert project.refusal(env={"PATH": ""}) == "git is not installed, or not on PATH"


def test_a_lost_object_is_no_pass(project):
    project.write(RENAMED_PARAMETER).git("add", "-A")
    lost = project.git("rev-parse", ":kiln/__init__.py")
    (project.root / ".git/objects" / lost[:2] / lost[2:]).unlink()
    assert project.run("--staged").returncode == 2
    project.git("hash-object", "-w", "kiln/__init__.py")
    assert project.run("--staged").returncode == 1


def test_a_file_that_does_not_parse_leaves_its_claims_undecided(project):
    report = project.write({"kiln/__init__.py": "def fire(:\n", "a.md": dead_link()}).check()
    assert [finding.claim.text for finding in report.findings] == ["gone.md"]
    assert {r.truth for r in report.results if r.rule == "invalid-call"} == {None}
    (notice,) = report.notices
    assert notice.path == "kiln/__init__.py" and "not valid Python" in notice.message
