"""The map from look-ups to documents spares visits, and never hides what an edit did."""

import pytest
from kiln import CODE, EXAMPLE, FALSE_CALL, RENAMED_PARAMETER, dead, dead_link

import doccheck
from doccheck.documents import read_document
from doccheck.documents.docstrings import docstring_reader
from doccheck.engine.document_cache import DocumentCache

pytestmark = pytest.mark.slow

PAGES = {f"docs/page{number}.md": f"# Page {number}\n" for number in range(12)}


@pytest.fixture
def surveyed(project):
    project.commit(PAGES).report()
    return project


@pytest.fixture
def run(surveyed, monkeypatch):
    """Stages some edits. Gives the findings, and the documents whose own entries were opened."""

    def run(files, **scope):
        opened, original = set(), DocumentCache.valid_entry
        surveyed.write(files).git("add", "-A")
        with monkeypatch.context() as patch:
            patch.setattr(
                DocumentCache,
                "valid_entry",
                lambda *given: opened.add(given[1]) or original(*given),
            )
            report = surveyed.report(**scope)
        assert report.model_dump() == surveyed.report(cache=False, **scope).model_dump()
        return [(found.rule, found.claim.text) for found in report.findings], opened

    return run


def test_no_document_is_visited_when_nothing_changed(run):
    assert run({}) == ([], set())


@pytest.mark.parametrize("scope", [{}, {"staged": True}])
def test_only_the_documents_that_an_edit_reaches_are_visited(run, scope):
    findings, opened = run(RENAMED_PARAMETER, **scope)
    assert findings == FALSE_CALL
    assert opened - {"kiln/__init__.py"} == {"README.md"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"docs/page0.md": dead_link()}, dead("gone")),
        ({"docs/new.md": dead_link()}, dead("gone")),
        ({"docs/guide.md": None}, [("broken-link", "docs/guide.md")]),
        ({"docs/guide.md": "# Guide\n"}, [("broken-anchor", "#limits")]),
    ],
)
def test_an_old_survey_hides_no_edit(run, files, expected):
    assert run(files)[0] == run({})[0] == expected


def test_what_a_page_has_come_to_rest_on_since_the_survey(run):
    assert run({"docs/page0.md": EXAMPLE, "README.md": "# Kiln\n"})[0] == []
    assert run(RENAMED_PARAMETER)[0] == FALSE_CALL
    assert run({"kiln/__init__.py": CODE})[0] == []


def test_a_commit_that_changes_only_history(surveyed, run):
    surveyed.commit({"docs/page0.md": "Call `warm_up()` first.\n"})
    assert run({name: f"{text}\nMore.\n" for name, text in list(PAGES.items())[1:]})[0] == []
    run({})
    assert run({}) == ([], set())
    surveyed.commit({"kiln/x.py": "def warm_up(): ...\n"}).commit({"kiln/x.py": None})
    assert [rule for rule, _ in run({})[0]] == ["stale-name"]


def test_a_survey_that_many_documents_have_outgrown_is_made_anew(run):
    run({name: f"{text}\nMore.\n" for name, text in PAGES.items()})
    assert run({})[1] >= PAGES.keys()
    assert run({}) == ([], set())


def test_a_run_on_one_page_leaves_the_survey_of_all(surveyed, run):
    run({}, paths=(surveyed.root / "README.md",))
    assert run({}) == ([], set())


def test_an_older_finding_stays_older(surveyed, run):
    surveyed.commit(RENAMED_PARAMETER | {name: f"{text}\nMore.\n" for name, text in PAGES.items()})
    assert run({})[0] == run({})[0] == FALSE_CALL
    assert run({"notes.txt": "Notes."}, staged=True) == ([], set())


def test_a_reader_that_crashes_is_still_a_notice(project, monkeypatch):
    def crash(*given):
        raise ZeroDivisionError

    read_document.cache_clear()
    monkeypatch.setattr(docstring_reader, "read_docstrings", crash)
    notices = doccheck.check(root=project.root).notices
    assert [(notice.path, notice.fatal) for notice in notices] == [("kiln/__init__.py", True)]
