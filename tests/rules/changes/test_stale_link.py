import pytest
from stale import reported

SITE = {
    "mkdocs.yml": "plugins: [autorefs]\nnav:\n  - Intro: intro.md\n  - b.md  \n  # - intro.md\n",
    "docs/intro.md": "# Intro\n\n## Firing pots\n\nSome words.\n",
    "docs/b.md": "See [this][firing-pots].\n",
}


def test_a_page_that_moved_is_mended_in_the_navigation(repo):
    repo.commit(SITE).git("mv", "docs/intro.md", "docs/start.md")
    assert reported(repo) == [("error", "intro.md", "start.md")]


@pytest.mark.parametrize(
    ("other", "found"), [("", [("error", "firing-pots", None)]), ("## Firing pots", [])]
)
def test_a_heading_that_went_from_every_page(repo, other, found):
    edit = {"docs/intro.md": "# Intro\n\n## Baking pots\n\nSome words.\n", "docs/c.md": other}
    assert reported(repo.commit(SITE).write(edit)) == found
