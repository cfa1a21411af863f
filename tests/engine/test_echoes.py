"""The other mentions of a name that a rule has found missing."""

import pytest
from pages import example, with_kiln

CODE = "def fire(pot, quiet=False): ..."
WRONG_CALL = example("kiln.fire(1, load_vars=False)")


def lines(report):
    return [(report.level(each), each.claim.span.line) for each in report.findings]


def test_a_sentence_means_the_name_that_an_example_gets_wrong(repo):
    report = with_kiln(repo, CODE, f"Turn `load_vars` off.\n\n{WRONG_CALL}").check()
    assert lines(report) == [("warning", 1), ("error", 5)]
    assert len({(each.rule, each.explanation) for each in report.findings}) == 1


@pytest.mark.parametrize(
    ("code", "before"),
    [
        pytest.param(
            f"{CODE}\ndef cool(load_vars): ...", "Turn `load_vars` off.", id="in the code"
        ),
        pytest.param(CODE, "`load_vars` was removed.", id="excused"),
        pytest.param(CODE, example("load_vars = 3"), id="a variable"),
    ],
)
def test_a_mention_that_may_be_right(repo, code, before):
    assert len(with_kiln(repo, code, f"{before}\n\n# Use\n\n{WRONG_CALL}").findings()) == 1


def test_another_docstring_is_not_about_it(repo):
    code = '''
        def fire(pot):
            """Fire, as far as `cone_limit` allows.

            :param cone_limit: How hot.
            """

        def cool():
            """Cool to `cone_limit`."""
    '''
    assert [line for _, line in lines(with_kiln(repo, code, "").check())] == [2, 4]


def test_a_change_does_not_answer_for_an_older_one(repo):
    with_kiln(repo, CODE, f"Turn `load_vars` off.\n\n{WRONG_CALL}\nMore.").commit()
    repo.write({"README.md": repo.read("README.md") + "\n\nAnd more.\n"})
    assert repo.findings(changed_since="HEAD") == []


def test_the_cache_keeps_them(repo):
    with_kiln(repo, CODE, f"Turn `load_vars` off.\n\n{WRONG_CALL}")
    assert lines(repo.report()) == lines(repo.report()) == [("warning", 1), ("error", 5)]
