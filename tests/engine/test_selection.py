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
