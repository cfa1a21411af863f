"""What is read from history, and what is said when there is none."""

import pytest
from kiln import dead_link

from doccheck.repo.removals import removed_definitions

pytestmark = pytest.mark.slow


STALE = ["stale-name"]


@pytest.fixture
def renamed(project):
    """`warm_up` was renamed two commits ago, and a page still has it."""
    project.commit({"kiln/x.py": "def warm_up(): ...\n", "a.md": "Call `warm_up()` first.\n"})
    return project.commit({"kiln/x.py": "def preheat(): ...\n"}).commit()


def lose(repo, revision):
    """Delete an object, as a damaged clone has, and return its id."""
    lost = repo.git("rev-parse", revision)
    (repo.root / ".git/objects" / lost[:2] / lost[2:]).unlink()
    return lost


def rules(report):
    return [finding.rule for finding in report.findings]


def test_a_page_that_was_deleted_and_came_back_with_another_heading(project):
    project.commit({"docs/guide.md": None}).commit({"docs/guide.md": "# Guide\n\n## Quotas\n"})
    assert [rule for rule, _ in project.findings()] == ["broken-anchor"]


def test_each_commit_is_read_once(renamed):
    assert rules(renamed.report()) == STALE
    lose(renamed, "@~2:kiln/x.py")
    assert rules(renamed.commit({"b.md": "New."}).report()) == STALE
    assert rules(renamed.report(cache=False)) == []


def test_commits_are_not_listed_on_git_s_command_line(renamed, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert rules(renamed.report()) == STALE
    logs = [line for line in (tmp_path / "trace").read_text().splitlines() if " log " in line]
    assert logs
    assert not any(old in line for line in logs for old in renamed.git("rev-list", "@").split())


@pytest.mark.parametrize("encoding", ["UTF-16", "IBM037"])
def test_the_encoding_of_git_s_log_changes_nothing(renamed, encoding):
    renamed.git("config", "i18n.logOutputEncoding", encoding)
    assert rules(renamed.report()) == STALE


@pytest.mark.parametrize(("depth", "expected"), [(0, []), (1, []), (2, STALE)])
def test_the_search_is_bounded(renamed, depth, expected):
    renamed.report()
    report = renamed.write({"doccheck.toml": f"history-depth = {depth}"}).report()
    assert (rules(report), report.history_missing) == (expected, False)


def test_a_shallow_clone_says_so_until_it_is_deepened(renamed, tmp_path):
    clone = renamed.clone(tmp_path / "clone", "--depth=1")
    done = clone.run()
    assert done.returncode == 0
    assert "history was missing in this shallow clone" in done.stdout.splitlines()[-1]
    clone.git("fetch", "-q", "--unshallow")
    assert (rules(clone.report()), clone.report().history_missing) == (STALE, False)


def test_without_history_a_comment_is_not_called_unused(renamed, tmp_path):
    renamed.commit({"a.md": "<!-- doccheck: ignore[stale-name] -->\nCall `warm_up()` first.\n"})
    assert renamed.findings() == renamed.clone(tmp_path / "clone", "--depth=1").findings() == []


def test_without_history_a_baseline_entry_is_not_pruned(renamed, tmp_path):
    renamed.run("baseline")
    clone = renamed.commit().clone(tmp_path / "clone", "--depth=1")
    assert "holds 1 finding: 0 added, 0 dropped" in clone.run("baseline", "--prune").stdout


def test_history_that_cannot_be_read_is_a_note_with_git_s_reason(renamed):
    lost = lose(renamed, "@~2:kiln/x.py")
    renamed.write({"b.md": dead_link()})
    for _ in ("cold", "warm"):
        report = renamed.report()
        assert (rules(report), report.exit_code) == (["broken-link"], 1)
        [notice] = report.notices
        assert f"git log failed: unable to read {lost}" in notice.message


def test_history_that_could_not_be_read_is_read_once_it_can_be(renamed):
    lose(renamed, "@~2:kiln/x.py")
    assert rules(renamed.report()) == []
    (renamed.root / "old").write_bytes(b"def warm_up(): ...\n")
    renamed.git("hash-object", "-w", "old")
    assert rules(renamed.write({"old": None}).report()) == STALE


@pytest.mark.parametrize(
    ("before", "after", "removed"),
    [
        ("def fire(pot,\n    soak_hours=1):", "def fire(pot):", ["fire.soak_hours"]),
        ("def fire(\n    pot, soak_hours=1,\n    cone=2):", "def fire(pot):", ["fire.soak_hours"]),
        (
            "def fire(pot,\n    cone=2, soak_hours=1):",
            "def fire(pot,\n    cone=2):",
            [".soak_hours"],
        ),
        ("def fire(pot,\n    soak_hours=1):", "def fire(pot,\n    soak_hours=1,\n    cone=2):", []),
        ("def fire(pot,\n    soak_hours=1):", "def fire(pot, soak_hours=1):", []),
        ("if fire(pot,\n    soak_hours):", "if fire(pot,\n    cone):", []),
    ],
)
def test_a_parameter_may_leave_any_line_of_a_wrapped_signature(repo, before, after, removed):
    repo.commit({"kiln.py": f"{before}\n    pass\n"}).commit({"kiln.py": f"{after}\n    pass\n"})
    patch = repo.git("show", "-U0", "--format=").split("\n")
    found = (each.name for each in removed_definitions(patch, "1234") if each.kind == "parameter")
    assert [name for name in found if name.endswith("soak_hours")] == removed
