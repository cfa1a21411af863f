import pytest

pytestmark = pytest.mark.slow


CODE = '''
def ranked_scores(scores):
    """Sort the scores, with the lowest one first."""
    # A comment.
    return sorted(scores)


def total_of(scores):
    """Add up all of the scores that there are."""
    return sum(scores)
'''
PAGE = """
# Scores

Every team has `ranked_scores()` at its disposal.

`total_of()` adds up whatever it is given.

## `ranked_scores`

The order is never reversed: the result is sorted upwards.
"""
REVERSED = CODE.replace("sorted(scores)", "sorted(scores, reverse=True)")


@pytest.fixture
def scores(project):
    return project.commit({"kiln/scores.py": CODE, "docs/scores.md": PAGE})


def related(repo):
    report = repo.json("--changed-since", "HEAD", "--show-related")
    assert report["summary"]["passed"]
    return [(each["path"], each["line"], each["definition"]) for each in report["related"]]


def test_paragraphs_on_an_edited_function_are_listed_best_first(scores):
    assert related(scores.write({"kiln/scores.py": REVERSED})) == [
        ("docs/scores.md", 9, "ranked_scores"),
        ("kiln/scores.py", 2, "ranked_scores"),
        ("docs/scores.md", 3, "ranked_scores"),
    ]
    text = scores.run("--changed-since", "HEAD", "--show-related").stdout
    assert "docs/scores.md:9, on `ranked_scores`\n    | The order is never reversed" in text
    assert "reread" not in scores.run("--changed-since", "HEAD").stdout


def test_a_paragraph_that_the_change_edited_is_left_out(scores):
    scores.write({"kiln/scores.py": REVERSED.replace("lowest", "highest")})
    assert [path for path, _, _ in related(scores)] == ["docs/scores.md"] * 2


def test_comments_and_docstrings_are_no_behaviour(scores):
    edited = CODE.replace("A comment", "Another").replace("Sort the", "Order the")
    assert related(scores.write({"kiln/scores.py": edited})) == []
