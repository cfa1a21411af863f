import pytest
from outcomes import outcome

RULE = "broken-link"
SPHINX = {
    "docs/conf.py": "extensions = ['page_maker']",
    "docs/glazes.rst": ".. _raw-glazes:\n\nGlazes\n======\n",
}


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("raw-glazes", "warning"),
        ("_raw-glazes", "warning"),
        ("clay.org/glazes/", "warning"),
        ("gallery", "unknown-site"),
    ],
)
def test_a_hyperlink_under_sphinx(repo, target, expected):
    repo.write({**SPHINX, "docs/index.rst": f"See `the glazes <{target}>`_."})
    assert outcome(repo, RULE, target) == expected


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("../guide/fire.md", "warning"),
        ("../docs/guide", "warning"),
        ("../../issues", "unknown-site"),
        ("../main/docs/guide/fire.md", "unknown-site"),
    ],
)
def test_a_link_out_of_the_repository(repo, target, expected):
    repo.write({"README.md": f"See [this]({target}).", "docs/guide/fire.md": "", "issues/a.md": ""})
    assert outcome(repo, RULE, target) == expected


def test_an_address_from_the_top_does_not_lead_out_of_the_repository(repo):
    files = {"guide/content/pots.md": "![Pot](/assets/pot.png)", "guide/public/assets/pot.png": ""}
    assert repo.write(files).findings() == []
