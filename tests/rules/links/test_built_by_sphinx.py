import pytest

SITE = {
    "docs/conf.py": 'extensions = ["myst_parser"]\ncopy("../README.md", "README.md")',
    "docs/glazes.md": "# All about color",
    "README.md": "# Kiln",
}


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("See [](#glazes) and [](#clays).", ["#clays"]),
        ("![A](../_images/sphx_glr_a_001.svg) ![B](b.svg)", ["b.svg"]),
        ("```{include} README.md\n```\n\n```{include} glaze.md\n```", ["glaze.md"]),
    ],
)
def test_what_the_build_supplies(repo, text, wrong):
    repo.write({**SITE, "docs/index.md": f"# Kiln\n\n{text}\n"})
    assert [words for _, words in repo.findings()] == wrong


def test_a_toctree_takes_any_suffix_of_the_sources(repo):
    repo.write({**SITE, "docs/index.md": "```{toctree}\nglazes.rst\nclays.rst\n```\n"})
    assert repo.findings() == [("broken-link", "clays.rst")]
