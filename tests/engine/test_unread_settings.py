import pytest
from kiln import dead_link


def noted(repo, *paths, **options):
    return {notice.path: notice.message for notice in repo.check(*paths, **options).notices}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("api/doccheck.toml", "threshold = 0"),
        ("api/doccheck.toml", "threshold = "),
        ("api/pyproject.toml", "[tool.doccheck]\nthreshold = 0"),
    ],
)
def test_settings_in_a_subfolder_are_named_where_they_might_have_counted(project, path, text):
    project.write({path: text, "api/README.md": dead_link()})
    assert "`--root api`" in noted(project)[path]
    assert noted(project, "docs") == {}


def test_files_that_set_nothing_for_a_checked_page_are_not_named(project):
    project.write({"api/pyproject.toml": '[project]\nname = "doccheck-x"', "api/README.md": ""})
    project.write({"tests/data/doccheck.toml": "threshold = 0", "tests/data/a.md": ""})
    assert noted(project) == {}


def test_settings_that_a_commit_lacks_are_named(project):
    project.write({"doccheck.toml": "threshold = 0"})
    assert noted(project) == {}
    assert list(noted(project, staged=True)) == ["doccheck.toml"]
