"""Each heading has the anchor that the real generator gave it.

`fixtures/slugs.jsonl` holds the ids from building one page with all its titles, in order, with
MkDocs 1.6.1, Zensical 0.1.6 and myst-parser 5.2.1, under the settings below.
"""

import json

import pytest
from outcomes import outcomes
from support import PROJECT_ROOT

TEXT = (PROJECT_ROOT / "fixtures/slugs.jsonl").read_text(encoding="utf-8")
HEADINGS = [json.loads(line) for line in TEXT.split("\n") if line]
EXTENSIONS = (
    "attr_list, footnotes, smarty, pymdownx.smartsymbols, pymdownx.emoji, pymdownx.keys, "
    "pymdownx.tilde, pymdownx.caret, pymdownx.mark"
)
SETTINGS = {
    "mkdocs": {"mkdocs.yml": "site_name: Kiln"},
    "mkdocs-extended": {"mkdocs.yml": f"site_name: Kiln\nmarkdown_extensions: [{EXTENSIONS}]"},
    "zensical": {"zensical.toml": '[project]\nsite_name = "Kiln"'},
    "myst": {"docs/conf.py": 'extensions = ["myst_parser"]\nmyst_heading_anchors = 3'},
}


def outcomes_of(repo, generator, slugs):
    page = "".join(f"## {heading['title']}\n\nText.\n\n" for heading in HEADINGS)
    files = {
        "docs/a.png": "",
        "docs/page.md": f"# Top\n\n{page}[^1]: A note.\n\n[r]: http://a.invalid/\n",
        "docs/index.md": "".join(f"[a](page.md#{slug})\n\n" for slug in slugs),
    }
    return dict(outcomes(repo.write(SETTINGS[generator] | files), "broken-anchor"))


@pytest.mark.slow
@pytest.mark.parametrize("generator", SETTINGS)
def test_every_real_anchor_is_supported(repo, generator):
    slugs = [heading[generator] for heading in HEADINGS if heading[generator]]
    # Without their extension, footnotes are shown as they are written. doccheck always reads them.
    slugs = [slug for slug in slugs if slug != "note1-here"]
    assert outcomes_of(repo, generator, slugs) == {f"#{slug}": "supported" for slug in slugs}


@pytest.mark.parametrize(
    ("generator", "slugs"),
    [
        ("mkdocs", ["same_1_1", "terms-2020", "bare2", "limits--quotas", "twice-2"]),
        ("mkdocs-extended", ["same_1_1", "terms-c-2020", "own", "later_2"]),
        ("zensical", ["terms-c-2020", "-warning"]),
        ("myst", ["\ufe0f-warning", "same_2", "twice_2"]),
    ],
)
def test_the_anchors_of_other_generators_are_not(repo, generator, slugs):
    assert outcomes_of(repo, generator, slugs) == {f"#{slug}": "error" for slug in slugs}
