"""What mkdocstrings, doc-builder, Jupyter Book and a site's host add to its pages."""

import json

import pytest
from notebooks import markdown, notebook
from outcomes import outcome, outcome_of

PACKAGE = {
    "pyproject.toml": '[project]\nname = "kiln"\nversion = "1"',
    "kiln/__init__.py": "from kiln.ovens import Oven",
    "kiln/ovens.py": "class Oven:\n    def fire(self, heat): ...",
}
MKDOCS = "site_name: Kiln\nsite_url: https://kiln.invalid/manual/\n"


def cases(text):
    """Each line is a link's target, and how the link comes out."""
    rows = [line.split() for line in text.strip().splitlines()]
    return pytest.mark.parametrize(("target", "expected"), rows)


def outcome_of_link(repo, page, target):
    """That of its anchor, if it has one."""
    report = repo.write({page: f"# Page\n\n[here]({target})\n"}).check()
    own = [result for result in report.results if result.claim.source_path == page]
    return outcome_of(report, own[-1])


@pytest.mark.slow
@cases("""
    api.md#kiln.Oven supported
    api.md#kiln.Oven.fire(heat) supported
    api.md#kiln.Oven-functions supported
    api.md#kiln.Oven--a-heading-of-the-docstring supported
    api.md#kiln.ovens supported
    api.md#old-name supported
    api.md#kiln.Oven.melt error
""")
def test_mkdocstrings_and_autorefs(repo, target, expected):
    page = "# API\n\n:::kiln.Oven\n\n##::: kiln.ovens\n\n[](){#old-name}\n## New name\n"
    settings = f"{MKDOCS}plugins: [autorefs, mkdocstrings]\nmarkdown_extensions: [attr_list]"
    repo.write({**PACKAGE, "mkdocs.yml": settings, "docs/api.md": page})
    assert outcome_of_link(repo, "docs/index.md", target) == expected


@pytest.mark.slow
@cases("""
    ../reference supported
    ./glazing supported
    glazing.md supported
    ../reference#maxheat-limits supported
    ../reference#own-id supported
    ../reference#kiln.Oven.fire supported
    ../reference#kiln.Oven.fire.heat may-be-built
    ../reference#kiln.Wheel warning
    ../reference#wheels warning
    ../glazing warning
    ../how-to-glaze unknown-site
    ../../hub/security unknown-site
    /docs/hub/security unknown-site
    https://huggingface.co/docs/kiln/main/en/reference#own-id supported
    https://huggingface.co/docs/kiln/guides/throwing warning
    https://huggingface.co/docs/kiln/v0.1/guides/throwing unknown-site
""")
def test_doc_builder(repo, target, expected):
    files = {
        "_toctree.yml": "- local: reference\n  title: Reference",
        "_redirects.yml": "how-to-glaze: guides/glazing",
        "reference.md": "# API\n\n## `max_heat` limits\n\n## Ovens[[own-id]]\n\n[[autodoc]] Oven\n",
        "guides/glazing.md": "# Glazing",
    }
    repo.write(PACKAGE | {f"docs/source/en/{name}": text for name, text in files.items()})
    assert outcome_of_link(repo, "docs/source/en/guides/firing.md", target) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{"_config.yml": "title: Kiln\nsphinx: {}", "_toc.yml": ""}, {"myst.yml": ""}]
)
@cases("""
    #cones supported
    cones supported
    parts/heat supported
    parts/heat.ipynb#how-hot supported
    #glazes supported
    parts/cold.md error
""")
def test_jupyter_book(repo, settings, target, expected):
    files = {
        **settings,
        "parts/heat.ipynb": notebook(markdown("(cones)=\n# How hot?")),
        "parts/glazes.md": "(glazes)=\n# Slips",
    }
    repo.write({f"book/{name}": content for name, content in files.items()})
    assert outcome_of_link(repo, "book/intro.md", target) == expected
    assert not repo.check().notices


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        {"docs/_redirects": "/manual/old/ /manual/new/ 301\n/* /404.html 404"},
        {"docs/_redirects": "/ol* /new/"},
        {"netlify.toml": '[[redirects]]\nfrom = "/old/:page"\nto = "/new/:page"'},
        {"vercel.json": '{"redirects": [{"source": "/old.html"}], "headers": ["/(.*)"]}'},
        {"docs/.htaccess": "Redirect 301 /manual/old /manual/new"},
        {"docs/redirects.txt": "old.md new.md"},
    ],
)
@cases("""
    https://kiln.invalid/manual/old/ unknown-site
    https://kiln.invalid/manual/gone/ warning
    ../docs/old.md error
""")
def test_redirect_tables(repo, table, target, expected):
    repo.write({"mkdocs.yml": MKDOCS, "docs/new.md": "# New", **table})
    assert outcome_of_link(repo, "notes/page.md", target) == expected


@cases("""
    new.md#moved may-be-built
    new.md#menu error
""")
def test_a_script_forwards_a_fragment(repo, target, expected):
    scripts = {
        "docs/moves.js": "if (location.hash == '#moved') location.replace('../other/')",
        "docs/menu.js": "$('#menu').hide()",
    }
    repo.write({"mkdocs.yml": MKDOCS, "docs/new.md": "# New", **scripts})
    assert outcome_of_link(repo, "docs/index.md", target) == expected


@pytest.mark.parametrize(("rest", "expected"), [("Thin oil. " * 9, "supported"), ("", "error")])
def test_a_part_of_a_joined_page_links_within_the_whole(repo, rest, expected):
    target = "#which-oil-is-best-for-it"
    whole = f"# Page\n\n[here]({target})\n\n<a id={target[1:]}>\n{rest}"
    repo.write({"tips.md": whole if rest else whole.replace("<a id=", "\n")})
    assert outcome_of_link(repo, "parts/rust.md", target) == expected


def test_an_import_may_leave_out_the_suffix_of_a_module(repo):
    page = 'import * as A from "./a.stories";\nimport * as B from "./b.stories";\n'
    repo.write({"site/page.mdx": page, "site/a.stories.tsx": ""})
    assert repo.findings() == [("broken-include", "./b.stories")]


def test_a_bare_url_that_ends_in_a_placeholder_is_no_link(repo):
    page = "https://kiln.invalid/manual/v<VERSION> and https://kiln.invalid/manual/gone<br>"
    repo.write({"mkdocs.yml": MKDOCS, "docs/index.md": page})
    assert repo.findings() == [("broken-link", "https://kiln.invalid/manual/gone")]


@cases("""
    Oven supported
    kiln.Oven supported
    ovens.Oven.fire supported
    Wheel warning
    ovens.Oven.melt warning
""")
def test_autodoc_names_an_object_of_the_package(repo, target, expected):
    repo.write({**PACKAGE, "docs/api.md": f"# API\n\n[[autodoc]] {target}\n    - all\n"})
    assert outcome(repo, "unknown-name", target) == expected


def test_a_folder_of_pages_may_have_been_handed_over_to_a_script(repo):
    site = "site_name: Kiln\nplugins:\n  - gen-files:\n      scripts: [docs/make.py]\n"
    pages = {"docs/index.md": "[API](reference/index.md)", "docs/reference/index.md": "# API"}
    repo.commit({"mkdocs.yml": site, "docs/make.py": "", **pages})
    assert len(repo.commit({"docs/reference/index.md": None}).findings()) == 1
    assert repo.commit({"docs/make.py": "write('reference')"}).findings() == []


def test_the_address_of_the_docs_may_be_that_of_one_page(repo):
    url = "https://kiln.readthedocs.io/en/stable/overview.html"
    files = {
        "pyproject.toml": f'[project]\nname = "kiln"\nurls.documentation = "{url}"',
        "docs/conf.py": "project = 'Kiln'\nextensions = []",
        "docs/index.rst": "Kiln\n====\n",
        "docs/overview.rst": "Firing\n======\n",
        "README.md": f"[Firing]({url}#firing) and [glazing]({url}#glazing).",
    }
    assert [words for _, words in repo.write(files).findings()] == ["#glazing"]


def test_git_may_ignore_a_document_under_another_suffix(repo):
    index = ".. toctree::\n\n   changes\n   gone\n"
    files = {"docs/conf.py": "project = 'Kiln'\nextensions = []", "docs/index.rst": index}
    repo.write({**files, ".gitignore": "docs/changes.md"})
    assert [words for _, words in repo.findings()] == ["gone"]


def test_the_top_of_a_site_needs_no_page_of_its_own(repo):
    site = "site_name: Kiln\nsite_url: https://kiln.dev/manual/"
    repo.write(
        {"mkdocs.yml": site, "docs/en/index.md": "", "README.md": "[a](https://kiln.dev/manual)"}
    )
    assert repo.findings() == []


def test_the_default_language_is_served_at_the_top_of_the_site(repo):
    files = {"mkdocs.yml": "site_name: Kiln\nplugins: [i18n]", "docs/img/a.png": ""}
    repo.write({**files, "docs/en/use/index.md": "![a](../img/a.png) ![b](../img/b.png)"})
    assert [words for _, words in repo.findings()] == ["../img/b.png"]


@pytest.mark.parametrize(("lines", "count"), [("1-2.42,3-", 0), ("42", 1)])
def test_an_include_may_give_a_column_after_a_line(repo, lines, count):
    files = {"mkdocs.yml": "site_name: Kiln\nmarkdown_extensions: [mdx_include]"}
    repo.write({**files, "docs/index.md": f"{{! a.txt [ln:{lines}] !}}", "a.txt": "a\nb\nc\n"})
    assert len(repo.findings()) == count


def test_a_gallery_makes_its_own_labels(repo):
    page = ":ref:`sphx_glr_examples_fire.py` and :ref:`firing`\n"
    repo.write({"docs/conf.py": "project = 'Kiln'\nextensions = []", "docs/index.rst": page})
    assert [words for _, words in repo.findings()] == ["firing"]


def test_an_examples_site_is_not_the_one_at_the_address_of_the_docs(repo):
    files = {
        "pyproject.toml": '[project]\nname = "kiln"\nurls.documentation = "https://kiln.dev/docs"',
        "examples/site/mkdocs.yml": "site_name: Demo",
        "examples/site/docs/index.md": "",
        "README.md": "[Demo](https://kiln.dev/docs/demo.html)",
    }
    assert repo.write(files).findings() == []


def test_the_language_of_highlighted_code_is_no_part_of_a_slug(repo):
    site = "site_name: Kiln\nmarkdown_extensions: [pymdownx.inlinehilite]"
    page = "## `#!python PEAK_HEAT`\n\n[a](#peak_heat) [b](#soak)"
    repo.write({"mkdocs.yml": site, "docs/index.md": page})
    assert [words for _, words in repo.findings()] == ["#soak"]


@pytest.mark.parametrize(("host", "count"), [("readthedocs.org/projects", 0), ("pots.dev", 1)])
def test_a_hosts_page_about_the_project_is_not_its_site(repo, host, count):
    files = {
        "pyproject.toml": f'[project]\nname = "kiln"\nurls.documentation = "https://{host}/kiln/"',
        "mkdocs.yml": "site_name: Kiln",
        "docs/index.md": "",
        "README.md": f"[Status](https://{host}/kiln/badge/)",
    }
    assert len(repo.write(files).findings()) == count


@pytest.mark.parametrize(
    "settings",
    [
        {
            "docs/_toc.yml": "",
            "docs/_config.yml": "sphinx:\n config:\n  html_extra_path: [extra]\n"
            "  rediraffe_redirects: {old.md: new.md}",
        },
        {
            "docs/conf.py": "extensions = ['myst_parser']\nhtml_extra_path = ['extra']\n"
            "rediraffe_redirects = {'old.md': 'new.md'}"
        },
    ],
)
def test_sphinx_serves_extra_files_and_redirects(repo, settings):
    links = "".join(f'<a href="{name}">.</a> ' for name in ("kiln.qmd", "old.html", "pot.qmd"))
    repo.write({**settings, "docs/index.md": links, "docs/extra/kiln.qmd": ""})
    assert [words for _, words in repo.findings()] == ["pot.qmd"]


def test_an_exclamation_mark_turns_any_role_off(repo):
    page = ".. setting:: HEAT\n\n:setting:`HEAT`, :setting:`!HEATS` and :setting:`HEATER`."
    repo.write({"docs/conf.py": "extensions = []", "docs/index.rst": page})
    assert [words for _, words in repo.findings()] == ["HEATER"]


def test_the_address_of_a_page_that_the_site_lacks_is_another_sites(repo):
    files = {
        "pyproject.toml": '[project]\nurls.documentation = "https://kiln.dev/manuals.html"',
        "docs/conf.py": "project = 'Kiln'\nextensions = []",
        "docs/index.rst": "Kiln\n====\n",
        "README.md": "[Help](https://kiln.dev/contact.html)",
    }
    assert repo.write(files).findings() == []


CONF = "project = 'Kiln'\nextensions = ['nbsphinx']"


@pytest.mark.parametrize(
    ("link", "wrong"), [('{"path": "../examples/fire.ipynb"}', []), ("{", ["glazes.rst"])]
)
def test_a_linked_notebook_is_shown_where_its_link_stands(repo, link, wrong):
    cells = [{"cell_type": "markdown", "source": "See [glazes](glazes.rst)."}]
    site = {"doc/conf.py": CONF, "doc/index.rst": "", "doc/glazes.rst": "", "doc/fire.nblink": link}
    repo.write({**site, "examples/fire.ipynb": json.dumps({"cells": cells})})
    assert [words for _, words in repo.findings()] == wrong


@pytest.mark.parametrize(("kind", "wrong"), [("raw", []), ("code", ["first-firing"])])
def test_a_raw_cell_may_hold_a_label(repo, kind, wrong):
    cells = [{"cell_type": kind, "source": [".. _first-firing:"]}]
    page = "See :ref:`the start <first-firing>`."
    repo.write(
        {"doc/conf.py": CONF, "doc/index.rst": page, "doc/a.ipynb": json.dumps({"cells": cells})}
    )
    assert [words for rule, words in repo.findings() if rule == "broken-link"] == wrong


@pytest.mark.parametrize(("target", "wrong"), [("glazes.rst", []), ("cones.rst", ["cones.rst"])])
def test_nbsphinx_finds_a_notebook_under_any_source_suffix(repo, target, wrong):
    cells = [{"cell_type": "markdown", "source": f"See [this]({target})."}]
    notebooks = {"doc/a.ipynb": json.dumps({"cells": cells}), "doc/glazes.ipynb": '{"cells": []}'}
    repo.write({"doc/conf.py": CONF, "doc/index.rst": "", **notebooks})
    assert [words for _, words in repo.findings()] == wrong


@pytest.mark.parametrize(("anchor", "count"), [("gas-ovens", 0), ("-gas-ovens", 0), ("gas", 1)])
def test_github_gives_a_section_of_restructuredtext_two_anchors(repo, anchor, count):
    page = f"See `it <#{anchor}>`_.\n\n\N{FIRE} Gas ovens\n=============\n"
    assert len(repo.write({"README.rst": page}).findings()) == count


@pytest.mark.parametrize(("host", "count"), [("kiln.dev", 1), ("potters.dev", 0)])
def test_an_address_without_the_projects_name_may_be_its_organisations(repo, host, count):
    files = {
        "pyproject.toml": f'[project]\nname = "kiln"\nurls.documentation = "https://{host}/"',
        "docs/conf.py": "project = 'Kiln'\nextensions = []",
        "docs/index.rst": "Kiln\n====\n",
        "README.md": f"[Help](https://{host}/contact.html)",
    }
    assert len(repo.write(files).findings()) == count
