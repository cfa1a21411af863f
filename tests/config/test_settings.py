"""Settings, their precedence, and the gate."""

import pytest
from kiln import FALSE_CALL, RENAMED_PARAMETER, dead, dead_link

from doccheck import EvaluatorConfig

GONE = dead("gone")


@pytest.fixture
def faulty(project):
    """One false call in README.md, and one dead link in docs/."""
    return project.commit(RENAMED_PARAMETER | {"docs/a.md": dead_link()})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", FALSE_CALL + GONE),
        ('include = ["docs/"]', GONE),
        ('include = ["./README.md"]', FALSE_CALL),
        ('exclude = ["*.md", "!a.md"]', GONE),
        ('exclude = ["kiln/"]', FALSE_CALL + GONE),
        ('select = ["broken-link"]', GONE),
        ('disable = ["broken-link"]', FALSE_CALL),
        ('ignore = {"docs/" = ["*"]}', FALSE_CALL),
        ('ignore = {"*.md" = ["invalid-call"]}', GONE),
    ],
)
def test_what_the_settings_leave(faulty, settings, expected):
    assert faulty.write({"doccheck.toml": settings}).findings() == expected


def test_extend_include_brings_a_skipped_file_back(project):
    assert project.write({"CHANGELOG.md": dead_link()}).findings() == []
    assert project.write({"doccheck.toml": 'extend-include = ["CHANGELOG.md"]'}).findings() == GONE


@pytest.mark.slow
@pytest.mark.parametrize(
    ("warn_only", "threshold", "errors", "confidence"),
    [
        ("docs", 0.2, 1, 0.05),
        ("*", 0.2, 0, 0.25),
        ("*", 0.25, 0, 0.25),
        ("*", 0.5, 2, 0.25),
        ("x", 0, 0, 0.05),
    ],
)
def test_the_gate(faulty, warn_only, threshold, errors, confidence):
    report = faulty.write({"doccheck.toml": f'warn-only = ["{warn_only}"]'}).check(
        threshold=threshold
    )
    assert (len(report.errors), len(report.warnings)) == (errors, 2 - errors)
    assert (report.confidence, report.exit_code) == (confidence, min(errors, 1))


def test_confidence_is_one_with_no_finding_and_none_with_no_claim(project):
    assert project.check().confidence == 1
    report = project.check("docs")
    assert (report.confidence, report.exit_code) == (None, 0)


@pytest.mark.slow
def test_each_source_overrides_the_one_before(project, monkeypatch):
    def threshold(files, **options):
        return project.write(files).check(**options).threshold

    assert threshold({}) == 0.2
    assert threshold({"pyproject.toml": "[tool.doccheck]\nthreshold = 0.3"}) == 0.3
    assert threshold({"doccheck.toml": "threshold = 0.4"}) == 0.4
    assert threshold({".env": "OTHER=1\nexport DOCCHECK_THRESHOLD='0.5'"}) == 0.5
    monkeypatch.setenv("DOCCHECK_THRESHOLD", "0.6")
    assert threshold({}) == 0.6
    assert threshold({}, threshold=0) == 0


def test_a_tracked_dotenv_is_not_the_user_s_word(project, monkeypatch):
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    assert project.commit({".env": "DOCCHECK_THRESHOLD=0"}).check().threshold == 0.2


def test_a_variable_lists_with_commas(faulty, monkeypatch):
    monkeypatch.setenv("DOCCHECK_DISABLE", "broken-link, invalid-call")
    assert faulty.findings() == []


def test_a_commit_is_judged_by_its_own_settings(project):
    project.write({"doccheck.toml": "threshold = 0.3"}).git("add", "-A")
    assert project.write({"doccheck.toml": "threshold = 0"}).check(staged=True).threshold == 0.3


def test_settings_that_a_test_makes_keep_out_of_the_users_cache(tmp_path_factory):
    assert EvaluatorConfig().cache_location.is_relative_to(tmp_path_factory.getbasetemp())
