import pytest

from doccheck.documents.markdown.front_matter import front_matter_fields


@pytest.mark.parametrize(
    "front",
    [
        "---\nslug: /pots # kept short\ntags: [a]\n---\n",
        '---\n"slug": >-\n  /pots\ntags:\n  slug: other\n---\n',
        '+++\nslug = "/pots" # kept short\n[tags]\nslug = "other"\n+++\n',
    ],
)
def test_fields_are_read_by_the_formats_own_rules(front):
    assert front_matter_fields(f"{front}\n# Pots\n") == {"slug": "/pots", "tags": ""}


@pytest.mark.parametrize("text", ["# Pots\n", "---\ntitle: [\n---\n"])
def test_no_fields(text):
    assert front_matter_fields(text) == {}
