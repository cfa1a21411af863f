"""Which findings a change is to blame for, and how much."""

import pytest
from kiln import CODE, EXAMPLE

NAME = ".doccheck-baseline.json"
GLAZE = '''
def glaze(pot):
    """Glaze a pot.

    Args:
        vase: What to glaze.
    """
'''


@pytest.fixture
def glazed(project):
    return project.commit({"kiln/a.py": f"x = 1\n{GLAZE}", "kiln/b.py": "y = 2\n"})


def since_head(repo):
    return repo.levels(changed_since="HEAD")


def test_an_older_error_beside_an_edit_is_a_warning(glazed):
    edited = GLAZE.replace("Glaze a pot.", "Coat a pot.")
    assert since_head(glazed.write({"kiln/a.py": edited})) == [("warning", "vase")]


def test_an_older_error_on_an_edited_line_fails(glazed):
    edited = GLAZE.replace("What to glaze", "What to coat")
    assert since_head(glazed.write({"kiln/a.py": edited})) == [("error", "vase")]


@pytest.mark.slow
def test_an_error_that_moved_with_its_definition_is_a_warning(glazed):
    glazed.write({"kiln/a.py": "x = 1\n", "kiln/b.py": f"y = 2\n{GLAZE}"})
    assert since_head(glazed) == [("warning", "vase")]


def test_a_copy_of_an_error_fails(glazed):
    assert since_head(glazed.write({"kiln/b.py": f"y = 2\n{GLAZE}"})) == [("error", "vase")]


@pytest.mark.slow
def test_a_baseline_entry_follows_its_definition_but_not_a_copy(glazed):
    glazed.run("baseline")
    glazed.commit().write({"kiln/b.py": f"y = 2\n{GLAZE}"})
    assert glazed.findings("kiln/b.py") == [("unknown-parameter", "vase")]
    report = glazed.write({"kiln/a.py": "x = 1\n"}).check()
    assert [result.suppressed for result in report.results if result.refuted] == ["baseline"]
    assert not report.notices
    assert since_head(glazed) == []


def test_a_claim_that_can_no_longer_be_confirmed_is_a_warning(project):
    code = "from elsewhere import wrap\n@wrap\ndef fire(pot): ...\nwrap(degrees=1)\n"
    assert since_head(project.write({"kiln/__init__.py": code})) == [("warning", "degrees")]


@pytest.mark.slow
def test_agreement_at_the_base_overrules_a_weak_excuse(project):
    page = f"Rather than wait, do this:\n\n{EXAMPLE}"
    project.commit({"README.md": page}).write({"kiln/__init__.py": CODE.replace("degrees", "heat")})
    assert since_head(project) == [("error", "degrees")]


def test_an_error_whose_definition_got_another_owner_is_a_warning(glazed):
    assert since_head(glazed.write({"kiln/a.py": GLAZE.replace("glaze(pot)", "coat(pot)")})) == [
        ("warning", "vase")
    ]
