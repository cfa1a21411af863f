"""The hook, installed and run by the real pre-commit and the real git."""

import subprocess
import sys

import pytest
from courier import HARMLESS, MEND, OLD_ERROR, OTHER_ERROR, PROJECT, RENAME
from support import Repo

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("hook")]


@pytest.fixture(scope="session")
def pre_commit_home(tmp_path_factory):
    return tmp_path_factory.mktemp("pre-commit")


@pytest.fixture
def hooked(repo, release, pre_commit_home, monkeypatch):
    """The sample project with an older error, and then the hook."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(pre_commit_home))
    monkeypatch.setenv("GIT_EDITOR", "true")
    config = f"""
        default_install_hook_types: [pre-commit, pre-merge-commit, pre-push]
        repos:
          - repo: {release.as_uri()}
            rev: v0.1
            hooks:
              - id: doccheck
    """
    repo.commit(PROJECT | OLD_ERROR | {".pre-commit-config.yaml": config})
    installed = pre_commit(repo, "install", "--install-hooks")
    assert installed.returncode == 0, installed.stdout
    return repo


def run(repo, *command):
    return subprocess.run(
        command, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def pre_commit(repo, *arguments):
    return run(repo, sys.executable, "-m", "pre_commit", *arguments)


def commit(repo, files, *options):
    repo.write(files).git("add", "-A")
    return run(repo, "git", "commit", "-m", "Change", *options)


def commit_unchecked(repo, files):
    assert commit(repo, files, "--no-verify").returncode == 0


def assert_passed(done):
    assert done.returncode == 0, done.stdout
    assert "Passed" in done.stdout


def assert_refused(done, place):
    assert done.returncode == 1, done.stdout
    assert f"--> {place}" in done.stdout
    assert "docs/old.md" not in done.stdout


def add_origin(repo, folder):
    repo.git("init", "-q", "--bare", str(folder / "origin"))
    repo.git("remote", "add", "origin", str(folder / "origin"))


def diverge(repo, *, on_topic, on_main):
    repo.git("switch", "-qc", "topic")
    commit_unchecked(repo, on_topic)
    repo.git("switch", "-q", "main")
    commit_unchecked(repo, on_main)
    repo.git("switch", "-q", "topic")


def test_a_code_only_commit_is_refused_and_the_mended_one_goes_in(hooked):
    refused = commit(hooked, RENAME)
    assert_refused(refused, "README.md:8:")
    assert "courier/__init__.py:1" in refused.stdout
    assert hooked.git("rev-list", "--count", "HEAD") == "1"
    assert_passed(commit(hooked, MEND))
    assert hooked.git("rev-list", "--count", "HEAD") == "2"


def test_the_author_sees_what_passes_with_a_warning_or_unread(hooked):
    unread = commit(hooked, {"courier/old.py": "print 'a'\n"})
    assert_passed(unread)
    assert "courier/old.py: not read" in unread.stdout
    warned = commit(hooked, OTHER_ERROR | {"doccheck.toml": 'warn-only = ["docs/"]'})
    assert_passed(warned)
    assert "warning[broken-link]" in warned.stdout
    clean = commit(hooked, HARMLESS, "--quiet")
    assert_passed(clean)
    assert [line for line in clean.stdout.splitlines()[1:] if not line.startswith("- ")] == []


def test_a_deletion_only_commit_is_refused(hooked):
    assert_refused(commit(hooked, {"docs/guide.md": None}), "README.md:3:")


def test_a_mend_that_is_not_staged_does_not_count_and_is_kept(hooked):
    hooked.write(RENAME).git("add", "-A")
    hooked.write(MEND)
    assert_refused(run(hooked, "git", "commit", "-m", "Rename"), "README.md:8:")
    assert hooked.git("diff", "--name-only") == "README.md"


def test_errors_that_are_not_staged_do_not_count(hooked):
    hooked.write(HARMLESS).git("add", "-A")
    hooked.write(RENAME | OTHER_ERROR)
    assert_passed(run(hooked, "git", "commit", "-m", "Add a limit"))


@pytest.mark.parametrize("chosen", ["-a", "courier/__init__.py"])
def test_a_commit_from_a_temporary_index_is_judged(hooked, chosen):
    hooked.write(RENAME)
    assert_refused(run(hooked, "git", "commit", "-m", "Rename", chosen), "README.md:8:")


def test_all_files_checks_everything(hooked):
    done = pre_commit(hooked, "run", "--all-files")
    assert done.returncode == 1
    assert "--> docs/old.md:3:" in done.stdout


def test_a_conflicted_merge_answers_only_for_its_resolution(hooked):
    diverge(hooked, on_topic={"notes.txt": "ours"}, on_main={"notes.txt": "theirs"} | OTHER_ERROR)
    assert "CONFLICT" in run(hooked, "git", "merge", "main").stdout
    refused = commit(hooked, {"notes.txt": "both"} | RENAME)
    assert_refused(refused, "README.md:8:")
    assert "docs/other.md" not in refused.stdout
    assert_passed(commit(hooked, MEND))
    assert hooked.git("rev-parse", "HEAD^2") == hooked.git("rev-parse", "main")


def test_a_clean_merge_does_not_answer_for_what_it_brings_in(hooked):
    diverge(hooked, on_topic=HARMLESS, on_main=OTHER_ERROR)
    assert_passed(run(hooked, "git", "merge", "--no-edit", "main"))


def test_a_clean_merge_of_two_true_branches_can_be_false(hooked):
    page = {"docs/new.md": PROJECT["README.md"].replace("docs/guide.md", "guide.md")}
    diverge(hooked, on_topic=page, on_main=RENAME | MEND)
    assert_refused(run(hooked, "git", "merge", "--no-edit", "main"), "docs/new.md:8:")


def test_an_amend_answers_for_what_it_adds(hooked):
    assert_passed(commit(hooked, {}, "--amend"))
    assert_passed(commit(hooked, HARMLESS, "--amend"))
    assert_refused(commit(hooked, RENAME, "--amend"), "README.md:8:")


def test_a_rebase_with_a_conflict_goes_through(hooked):
    diverge(hooked, on_topic={"notes.txt": "ours"}, on_main={"notes.txt": "theirs"} | OTHER_ERROR)
    assert "CONFLICT" in run(hooked, "git", "rebase", "main").stdout
    assert_passed(commit(hooked, {"notes.txt": "both"}))
    hooked.git("rebase", "--continue")
    assert hooked.git("rev-parse", "topic^") == hooked.git("rev-parse", "main")


def test_a_linked_worktree_is_judged_by_its_own_index(hooked, tmp_path):
    hooked.git("worktree", "add", "-q", "-b", "topic", str(tmp_path / "linked"))
    linked = Repo(tmp_path / "linked")
    assert_refused(commit(linked, RENAME), "README.md:8:")
    assert_passed(commit(linked, MEND))


def test_a_push_answers_for_its_commits(hooked, tmp_path):
    hooked.git("clone", "-q", "--bare", ".", str(tmp_path / "origin"))
    hooked.git("remote", "add", "origin", str(tmp_path / "origin"))
    commit_unchecked(hooked, RENAME)
    assert_refused(run(hooked, "git", "push", "origin", "main"), "README.md:8:")
    commit_unchecked(hooked, MEND)
    assert_passed(run(hooked, "git", "push", "origin", "main"))


@pytest.mark.parametrize("catch_up", ["rebase", "merge"])
def test_a_push_does_not_answer_for_what_it_took_from_main(hooked, tmp_path, catch_up):
    add_origin(hooked, tmp_path)
    diverge(hooked, on_topic=HARMLESS, on_main=OTHER_ERROR)
    hooked.git("push", "-q", "--no-verify", "origin", "main", "topic")
    hooked.git(catch_up, "-q", "--no-verify", "main")
    assert_passed(run(hooked, "git", "push", "--force", "--dry-run", "origin", "topic"))
    commit_unchecked(hooked, RENAME)
    refused = run(hooked, "git", "push", "--force", "origin", "topic")
    assert_refused(refused, "README.md:8:")
    assert "docs/other.md" not in refused.stdout


def test_a_first_push_judges_the_pushed_commit_and_not_the_folder(hooked, tmp_path):
    add_origin(hooked, tmp_path)
    commit_unchecked(hooked, {"docs/old.md": None})
    hooked.git("switch", "-qc", "topic")
    commit_unchecked(hooked, RENAME)
    hooked.write(OTHER_ERROR)
    refused = run(hooked, "git", "push", "origin", "topic")
    assert_refused(refused, "README.md:8:")
    assert "docs/other.md" not in refused.stdout
    assert_passed(run(hooked, "git", "push", "origin", "main"))
