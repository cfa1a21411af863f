"""Which findings a change answers for."""

import pytest
from kiln import CODE, EXAMPLE, FALSE_CALL, FILES, README, RENAMED_PARAMETER, dead, dead_link

pytestmark = pytest.mark.slow


PROSE = "".join(f"Paragraph {number}.\n\n" for number in range(6))


@pytest.fixture(params=["uncommitted", "committed", "staged"])
def after(request, repo):
    """The findings of a change to main, in each of the ways in which it can be checked."""

    def findings(base, change):
        repo.commit(FILES | base).git("switch", "-q", "-c", "work")
        repo.write(change)
        if request.param == "staged":
            repo.git("add", "-A")
            return repo.findings(staged=True)
        if request.param == "committed":
            repo.commit()
        return repo.findings(changed_since="main")

    return findings


def test_an_edit_of_the_code_answers_for_untouched_docs(after):
    assert after({}, RENAMED_PARAMETER) == FALSE_CALL


def test_a_deletion_answers_for_links_to_it(after):
    assert after({}, {"docs/guide.md": None}) == dead("docs/guide")


def test_a_move_answers_for_imports_and_for_its_own_links(after):
    page = f"{PROSE}[Up](../README.md)\n"
    base = {"kiln/glaze.py": CODE, "docs/a.md": page, "b.md": "```python\nimport kiln.glaze\n```\n"}
    moves = {"kiln/glaze.py": None, "kiln/coat.py": CODE, "docs/a.md": None, "docs/x/a.md": page}
    assert after(base, moves) == [("unknown-name", "kiln.glaze"), ("broken-link", "../README.md")]


def test_only_the_changed_paragraph_answers_for_its_older_error(after):
    page = f"{dead_link('a')}\nOld words.\n{dead_link('b')}"
    assert after({"x.md": page}, {"x.md": "# Top\n\n" + page.replace("Old", "New")}) == dead("b")


def test_deleting_a_paragraph_edits_no_neighbour(after):
    page = f"{dead_link('a')}\nBetween.\n\n{dead_link('b')}"
    assert after({"x.md": page}, {"x.md": page.replace("Between.\n\n", "")}) == []


def test_other_line_endings_edit_no_paragraph(after):
    assert after({"x.md": dead_link()}, {"x.md": dead_link().replace("\n", "\r\n").encode()}) == []


def test_a_changed_docstring_answers_for_itself_alone(after):
    function = 'def {}(a):\n    """{}.\n\n    Args:\n        {}: Wrong.\n    """\n'
    code = function.format("f", "Old", "pot") + function.format("g", "Same", "vase")
    found = after({"kiln/x.py": code}, {"kiln/x.py": code.replace("Old", "New")})
    assert found == [("unknown-parameter", "pot")]


def test_a_renamed_and_edited_page_keeps_its_older_errors(after):
    page = PROSE + dead_link("old")
    change = {"a.md": None, "b.md": f"{page}\n{dead_link('new')}"}
    assert after({"a.md": page}, change) == dead("new")


def test_a_page_that_leaves_a_skipped_tree_answers_for_its_errors(after):
    base = {"doccheck.toml": 'exclude = ["later/"]', "later/a.md": dead_link()}
    assert after(base, {"later/a.md": None, "a.md": dead_link()}) == dead("gone")


def test_dropping_a_suppression_brings_its_finding_in(after):
    page = f"<!-- doccheck: ignore-file[broken-link] -->\n\n{PROSE}{dead_link()}"
    assert after({"a.md": page}, {"a.md": PROSE + dead_link()}) == dead("gone")


def test_the_base_is_judged_with_the_settings_of_the_head(after):
    base = {"doccheck.toml": 'disable = ["broken-link"]', "a.md": dead_link()}
    assert after(base, {"doccheck.toml": ""}) == []


@pytest.mark.parametrize("with_baseline", [False, True])
def test_a_copy_of_an_older_error_is_new(project, with_baseline):
    project.commit({"a.md": PROSE + dead_link()})
    if with_baseline:
        project.run("baseline")
    project.commit().write({"a.md": f"Also: {dead_link()}\n{PROSE}{dead_link()}"})
    (finding,) = project.check(changed_since="HEAD").findings
    assert finding.claim.span.line == 1


def test_a_guess_becomes_an_error_in_the_change_that_removed_the_name(project):
    project.commit({"kiln/x.py": "def warm_up(): ...\n", "a.md": "Call `warm_up()` first.\n"})
    project.write({"kiln/x.py": "def preheat(): ...\n"})
    assert [level for level, _ in project.levels(changed_since="HEAD")] == ["error"]
    assert [level for level, _ in project.levels()] == ["warning"]


def test_a_name_that_the_branch_added_and_the_work_tree_removed(project):
    project.commit({"kiln/x.py": "def warm_up(): ...\n", "a.md": "Call `warm_up()` first.\n"})
    project.write({"kiln/x.py": "def preheat(): ...\n"})
    assert [rule for rule, _ in project.findings(changed_since="main")] == ["stale-name"]


def test_what_main_did_since_is_no_part_of_the_change(project):
    project.commit({"a.md": "Fine.\n"}).git("switch", "-q", "main")
    project.commit({"b.md": dead_link()}).git("switch", "-q", "work")
    assert project.findings(changed_since="main") == []
    project.git("merge", "-q", "--no-commit", "main")
    assert project.findings(changed_since="main") == project.findings(staged=True) == []
    assert project.commit().findings(changed_since="main") == []
    assert project.findings() == dead("gone")


def test_a_merge_answers_for_what_neither_parent_had(project):
    project.commit({"a.md": EXAMPLE, "b.md": dead_link()}).git("switch", "-q", "main")
    project.commit(RENAMED_PARAMETER | {"README.md": README.replace("degrees", "heat")})
    project.git("merge", "-q", "--no-commit", "work")
    assert project.findings(staged=True) == FALSE_CALL


def test_a_conflicted_merge_answers_for_its_resolution(project):
    project.commit({"a.md": f"Ours.\n\n{dead_link('ours')}"}).git("switch", "-q", "main")
    project.commit({"a.md": f"Theirs.\n\n{dead_link('theirs')}"})
    project.git("merge", "work", check=False)
    project.write({"a.md": "\n".join(map(dead_link, ["ours", "theirs", "new"]))}).git("add", "-A")
    assert project.findings(staged=True) == dead("new")


def test_staged_judges_the_index_and_not_the_disk(project):
    project.write(RENAMED_PARAMETER).git("add", "-A")
    project.write({"README.md": README.replace("degrees", "heat"), "new.md": dead_link()})
    project.git("add", "-N", "new.md")
    assert project.findings(staged=True) == FALSE_CALL


def test_a_path_filters_the_findings_and_not_the_evidence(project):
    project.commit({"docs/a.md": EXAMPLE}).write(RENAMED_PARAMETER)
    (finding,) = project.check("docs", changed_since="HEAD").findings
    assert finding.claim.source_path == "docs/a.md"


def test_a_path_may_be_one_that_the_change_deleted(project):
    project.git("rm", "-rq", "docs")
    assert project.findings("docs", "docs/guide.md", changed_since="main") == []


def test_the_hook_takes_its_scope_from_the_environment(project):
    project.commit({"a.md": dead_link("old")}).commit({"b.md": dead_link("pushed")})
    project.write({"c.md": dead_link("staged")}).git("add", "-A")

    def reported(**variables):
        output = project.run("--hook", env=variables).stdout
        return [name for name in ("old", "pushed", "staged") if f"({name}.md)" in output]

    assert reported() == ["old", "pushed", "staged"]
    assert reported(GIT_INDEX_FILE=".git/index") == ["staged"]
    assert reported(PRE_COMMIT_FROM_REF="HEAD~", PRE_COMMIT_TO_REF="HEAD") == ["pushed"]
