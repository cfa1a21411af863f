"""`doccheck baseline`."""

import json

import pytest
from kiln import CODE, RENAMED_PARAMETER, dead, dead_link
from support import limited

import doccheck

pytestmark = pytest.mark.slow


NAME = ".doccheck-baseline.json"


@pytest.fixture
def adopted(project):
    """A project with three older findings, all in its baseline."""
    project.commit(RENAMED_PARAMETER | {"a.md": f"{dead_link()}\n{dead_link()}"})
    assert (
        project.run("baseline").stdout
        == f"{NAME} holds 3 findings: 3 added, 0 dropped. Commit it.\n"
    )
    return project.commit()


def entries(repo):
    return [(entry["path"], entry["count"]) for entry in json.loads(repo.read(NAME))["findings"]]


def test_the_file_is_sorted_versioned_and_stable(adopted):
    assert json.loads(adopted.read(NAME))["version"] == 1
    assert entries(adopted) == [("README.md", 1), ("a.md", 2)]
    adopted.run("baseline", cwd="docs")
    assert adopted.git("status", "--porcelain") == ""


def test_only_new_findings_count(adopted):
    assert adopted.findings() == adopted.findings(changed_since="main") == []
    adopted.write({"a.md": "\n".join([dead_link()] * 3), "b.md": dead_link()})
    assert adopted.findings() == dead("gone", "gone")


def test_it_survives_moved_lines_and_renamed_files(adopted):
    adopted.commit({"a.md": None, "b.md": f"# Top\n\nNew: {adopted.read('a.md')}"})
    report = adopted.check()
    assert (report.findings, report.notices) == ([], ())
    adopted.run("baseline", "--prune")
    assert entries(adopted) == [("README.md", 1), ("b.md", 2)]


def test_a_moved_file_keeps_its_entries_from_a_new_one(adopted):
    adopted.write({"a.md": None, "docs/a.md": adopted.read("a.md"), "b.md": dead_link()})
    assert [finding.claim.source_path for finding in adopted.check().findings] == ["b.md"]


def test_entries_that_no_longer_apply_are_reported_and_pruned(adopted):
    adopted.write({"kiln/__init__.py": CODE, "a.md": dead_link(), "b.md": dead_link("new")})
    assert ["no longer applies" in notice.message for notice in adopted.check().notices] == [
        True
    ] * 2
    assert "0 added, 2 dropped" in adopted.run("baseline", "--prune").stdout
    assert (entries(adopted), adopted.findings()) == ([("a.md", 1)], dead("new"))


@pytest.mark.parametrize(
    "change",
    [
        {"kiln/__init__.py": "def fire(:"},
        {"kiln/__init__.py": "from elsewhere import wrap\n@wrap\ndef fire(pot): ..."},
        {"kiln/__init__.py": "from elsewhere import fire"},
        {"a.md": b"\0\1\2"},
        {"doccheck.toml": 'disable = ["broken-link"]\nexclude = ["README.md"]'},
    ],
)
def test_an_entry_that_was_not_decided_is_kept(adopted, change):
    assert not [n for n in adopted.write(change).check().notices if n.path == NAME]


def test_a_run_on_some_paths_calls_no_other_entry_stale(adopted):
    assert adopted.write({"a.md": None}).check("docs").notices == ()


def test_a_baseline_is_no_use_of_the_names_that_it_lists(project):
    project.commit({"kiln/x.py": "def warm_up(): ...\n", "a.md": "Call `warm_up()` first.\n"})
    project.commit({"kiln/x.py": "", "doccheck.toml": 'baseline = "./ci/accepted.json"'})
    project.run("baseline")
    report = project.commit().check()
    assert ([r.suppressed for r in report.results if r.refuted], report.notices) == (
        ["baseline"],
        (),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 2}', "version 2, and this doccheck reads up to 1; upgrade doccheck"),
        ("<<<<<<< a\n=======\n>>>>>>> b\n", "unresolved merge conflict"),
        ("", "it is not JSON"),
        ("[]", "no format version"),
        ('{"version": 1, "findings": [{"path": "a"}]}', "`findings.0.rule`"),
    ],
)
def test_a_file_that_can_t_be_used_is_refused(project, text, message):
    with pytest.raises(doccheck.DoccheckError, match=message):
        project.write({NAME: text}).check()


@pytest.mark.parametrize("name", ["README.md", "../outside.json", ".git/new.json"])
def test_the_setting_can_t_make_it_write_elsewhere(project, name):
    project.commit({"doccheck.toml": f'baseline = "{name}"'})
    assert name in project.refusal("baseline")
    assert project.git("status", "--porcelain") == ""
    assert name == "README.md" or not (project.root / name).exists()


def test_a_full_disk_leaves_the_old_file_whole(adopted):
    adopted.commit({"b.md": dead_link()})
    assert "cannot write" in adopted.refusal("baseline", preexec_fn=limited("RLIMIT_FSIZE", 50))
    assert adopted.git("status", "--porcelain") == ""


@pytest.mark.parametrize("suffix", ["json", "sarif", "html", "txt"])
def test_a_report_in_the_checkout_is_no_use_of_the_names_either(project, suffix):
    project.commit({"kiln/x.py": "def warm_up(): ...\n", "a.md": "Call `warm_up()` first.\n"})
    project.commit({"kiln/x.py": ""}).run("--output", f"report.{suffix}")
    assert "warm_up" in project.read(f"report.{suffix}")
    assert [rule for rule, _ in project.findings()] == ["stale-name"]
