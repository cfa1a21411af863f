import pytest


def skipped(report):
    return {(each.reason, each.where) for each in report.skipped}


def test_a_whole_run_names_the_trees_that_it_skips(repo):
    repo.commit({"docs/rfcs/a.md": "", "docs/rfcs/b.md": ""})
    assert skipped(repo.check()) == {("proposals", "docs/rfcs/")}


def test_a_change_names_each_changed_file_that_it_skips(repo):
    settings = 'exclude = ["old/"]'
    repo.commit({"docs/rfcs/a.md": "", "docs/rfcs/b.md": "", "doccheck.toml": settings})
    repo.write({"docs/rfcs/b.md": "New.", "old/c.md": "", "d.adoc": ""}).git("add", "-A")
    assert skipped(repo.check(staged=True)) == {
        ("proposals", "docs/rfcs/b.md"),
        ("excluded", "old/c.md"),
        ("unsupported", "d.adoc"),
    }


def test_a_change_names_each_changed_file_that_it_cannot_read(repo):
    repo.commit().write({"a.py": 'def f(:\n    """`a.b`."""\n', "b.md": b"\x89PNG\0\0\0\r"})
    assert {notice.path for notice in repo.check(changed_since="main").notices} == {"a.py", "b.md"}


def test_the_copy_that_unasync_writes_is_not_checked(repo):
    code = 'def fire(pot):\n    """:param vase: What to fire."""\n'
    repo.write({"kiln/__init__.py": "", "kiln/_async/oven.py": code, "kiln/_sync/oven.py": code})
    assert len(repo.findings()) == 2
    report = repo.write({"scripts/unasync.py": ""}).check()
    assert [each.claim.source_path for each in report.findings] == ["kiln/_async/oven.py"]


def test_a_script_of_any_name_may_run_unasync(repo):
    code = 'def fire(pot):\n    """:param vase: What to fire."""\n'
    twins = {"kiln/asynchronous/oven.py": code, "kiln/synchronous/oven.py": code}
    repo.write({"kiln/__init__.py": "", "tools/copy.py": "import unasync", **twins})
    assert len(repo.findings()) == 1


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("docs/README_DE.md", "translation"),
        ("notes/2023_11_12.md", "dated posts"),
        ("kiln/externals/clay.py", "vendored code"),
        ("docs/transition28.rst", "migration guide"),
        ("docs/kiln3-to-4.rst", "migration guide"),
        ("examples/before version 1/fire.py", "versioned snapshot"),
    ],
)
def test_more_files_that_are_not_about_todays_code(repo, path, reason):
    report = repo.write({"README.md": "# Kiln", path: "Kiln"}).check()
    assert [each.reason for each in report.skipped] == [reason]
