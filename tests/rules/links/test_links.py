"""broken-link and broken-anchor, under each renderer."""

import pytest
from notebooks import markdown, notebook
from outcomes import outcome_of, outcomes

MKDOCS = "site_name: Kiln\nsite_url: https://kiln.dev/\n"
SPHINX = 'extensions = ["myst_parser"]\n'
DOCUSAURUS = "export default {\n  url: 'https://kiln.dev',\n  baseUrl: '/',\n};\n"
PYPROJECT = '[project]\nname = "kiln"\n[project.urls]\nSource = "https://github.com/clay/kiln"\n'
GUIDE = "# Guide\n\n## Limits & quotas\n\nKeep it low.\n"
GITHUB = "https://github.com/clay/kiln/blob"


def link_outcomes(repo):
    report = repo.check()
    return [outcome_of(report, result) for result in report.results]


def outcome(repo, page, target):
    """That of the link, or of its anchor once the page is found. `none` if it makes no claim."""
    found = link_outcomes(repo.commit({page: f"# Page\n\n[here]({target})\n"}))
    return next((each for each in found if each != "supported"), "supported" if found else "none")


def cases(text):
    """Each line is a link's target and its outcome."""
    rows = [line.split(maxsplit=1) for line in text.strip().splitlines()]
    return pytest.mark.parametrize(("target", "expected"), rows)


@pytest.mark.slow
@cases(f"""
    docs/guide.md#limits--quotas supported
    docs/guide.md#Limits--Quotas supported
    /docs/guide.md?plain=1#L5 supported
    docs/ supported
    ../../issues unknown-site
    build/report.html may-be-built
    url excused: placeholder
    {GITHUB}/v1.0/gone.md none
    https://github.com/other/kiln/blob/main/gone.md none
    {GITHUB}/main/docs/guide.md#limits--quotas supported
    /getting-started/install unknown-site
    docs/Guide.md error
    LICENSE error
    #gone error
    docs/guide.md#gone error
    docs/guide warning
    docs/guide.md#L9 warning
    {GITHUB}/main/docs/gone.md warning
""")
def test_on_github(repo, target, expected):
    repo.write({"docs/guide.md": GUIDE, "pyproject.toml": PYPROJECT, ".gitignore": "build/"})
    assert outcome(repo, "README.md", target) == expected


@pytest.mark.slow
@cases("""
    ../guide.md#limits-quotas supported
    ../../guide/#limits-quotas supported
    /guide/ supported
    ../old.md may-be-built
    ../logo.svg supported
    https://kiln.dev/latest/guide/#limits-quotas supported
    https://kiln.dev/1.2/gone/ unknown-site
    https://kiln.dev/sitemap.xml unknown-site
    ../guide.md#limits--quotas error
    guide.md error
    ../guide/ warning
    https://kiln.dev/gone/ warning
    https://kiln.dev/guide/#gone warning
""")
def test_under_mkdocs(repo, target, expected):
    settings = "theme:\n  custom_dir: theme\nplugins:\n- redirects:\n    redirect_maps:\n"
    repo.write({"docs/guide.md": GUIDE, "theme/logo.svg": "<svg/>"})
    repo.write({"mkdocs.yml": "INHERIT: base.yml\n" + MKDOCS})
    repo.write({"base.yml": settings + "      old.md: guide.md\n"})
    assert outcome(repo, "docs/use/page.md", target) == expected


@pytest.mark.slow
@cases("""
    ../01-start/02-guide.md#short supported
    01-start/02-guide.md supported
    ../start/first-steps#short supported
    /docs/start/first-steps supported
    /docs/category/start unknown-site
    /blog/hello unknown-site
    /img/logo.svg supported
    ./guide.md error
    ../01-start/02-guide.md#limits error
    /docs/start/guide warning
""")
def test_under_docusaurus(repo, target, expected):
    guide = "---\nid: first-steps\n---\n\n## Limits {#short}\n"
    repo.write({"web/docusaurus.config.js": DOCUSAURUS, "web/static/img/logo.svg": "<svg/>"})
    repo.write({"web/docs/01-start/02-guide.md": guide})
    assert outcome(repo, "web/docs/use/page.md", target) == expected


@pytest.mark.slow
@cases("""
    guide#limits-quotas supported
    /guide.md#limits--quotas supported
    #from-rst supported
    topic/with-slash supported
    #kiln.Oven may-be-built
    genindex may-be-built
    gone.md error
    #gone error
    no-such-label warning
""")
def test_under_sphinx(repo, target, expected):
    repo.write({"docs/conf.py": SPHINX, "docs/guide.md": f"(topic/with-slash)=\n{GUIDE}"})
    repo.write({"docs/api.rst": ".. _from-rst:\n\nAPI\n===\n"})
    assert outcome(repo, "docs/page.md", target) == expected


@pytest.mark.slow
@cases("""
    guide.md#limits-quotas supported
    guide.md#limits--quotas supported
    /anything/ unknown-site
    ../anything unknown-site
    gone.md warning
    guide.md#gone warning
""")
@pytest.mark.parametrize("sign", [{"hugo.toml": ""}, {"docs/other.md": "!!! note\n    Hot.\n"}])
def test_under_another_generator(repo, sign, target, expected):
    repo.write({**sign, "docs/guide.md": GUIDE})
    assert outcome(repo, "docs/page.md", target) == expected


def test_roles_and_shortcodes(repo):
    repo.write({"docs/conf.py": SPHINX, "docs/guide.md": f"(limits)=\n{GUIDE}"})
    repo.write({"docs/a.md": "{doc}`guide` {doc}`G <gone>` {ref}`limits` {ref}`lost-label`"})
    repo.write({"site/hugo.toml": "", "site/guide.md": GUIDE})
    repo.commit({"site/a.md": '[a]({{< relref "guide#guide" >}}) [b]({{< ref "guide#no" >}})'})
    assert [text for _, text in repo.findings()] == ["gone", "lost-label", "#no"]


def test_a_url_in_a_docstring_is_followed(repo):
    repo.write({"mkdocs.yml": MKDOCS, "docs/guide.md": GUIDE})
    repo.commit({"kiln.py": '"""See https://kiln.dev/guide/ and https://kiln.dev/gone/."""'})
    assert repo.findings() == [("broken-link", "https://kiln.dev/gone/")]


def test_code_that_only_looks_like_a_link(repo):
    assert repo.commit({"README.md": "Call handlers[name](request) first."}).findings() == []


def test_a_file_is_judged_where_a_symbolic_link_shows_it(repo):
    repo.write({"mkdocs.yml": MKDOCS, "docs/guide.md": GUIDE, "README.md": "[a](guide.md)"})
    assert repo.commit().findings() == [("broken-link", "guide.md")]
    (repo.root / "docs/index.md").symlink_to("../README.md")
    assert link_outcomes(repo.commit()) == ["supported"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        {"mkdocs.yml": MKDOCS + "plugins: [gen-files]", "docs/a.md": "[a](reference/kiln.md)"},
        {"build.sh": "cp CHANGES docs/log.md", "docs/a.md": "[a](log.md)"},
        {"docs/b.en.md": "# B", "docs/a.md": "[a](b.md)"},
        {
            "mkdocs.yml": MKDOCS + "plugins: [autolinks]",
            "docs/x/b.md": "",
            "docs/a.md": "[a](b.md)",
        },
        {".gitignore": "docs/gallery/*", "docs/a.md": "[a](https://kiln.dev/gallery/index.html)"},
        {"docs/a.md": "[a](#made)\n\n{{ table }}"},
        {"docs/a.md": "[a](#made)\n\nText\n\n::: mkdocs-click\n    :module: kiln"},
        {"docs/a.md": '## Use\n\n[a](#use-on-linux)\n\n=== "On Linux"\n\n    Text'},
        {"docs/a.md": '[a](#cards)\n\n<div id="cards" markdown>\nText\n</div>'},
        {"docs/a.md": "[a](#tight)\n\n#Tight"},
        {
            "mkdocs.yml": MKDOCS + "hooks: [hook.py]",
            "hook.py": "def on_page_markdown(text): ...",
            "docs/a.md": "[a](#config.draft)\n\n#### <!-- md:setting config.draft -->",
        },
        {
            "mkdocs.yml": "markdown_extensions:\n- toc:\n    slugify: !!python/name:a.b",
            "docs/a.md": "[a](#Größe)\n\n## Größe",
        },
    ],
)
def test_what_the_build_may_add_is_not_reported(repo, files):
    (link,) = link_outcomes(repo.commit({"mkdocs.yml": MKDOCS, **files}))
    assert link in ("supported", "may-be-built", "unknown-site")


def test_a_near_miss_is_reported_even_on_a_page_that_the_build_fills_in(repo):
    page = "[a](#field-customisation)\n\n## Field customization\n\n{{ table }}"
    repo.commit({"mkdocs.yml": MKDOCS, "docs/a.md": page})
    assert repo.levels() == [("warning", "#field-customisation")]


@cases("""
    api.md#kiln.Oven.fire supported
    api.md#kiln.Oven.fire(heat) supported
    api.md#kiln.core.Oven may-be-built
    api.md#kiln.Oven.cool error
    api.md#kiln.Shelf warning
""")
def test_anchors_of_mkdocstrings(repo, target, expected):
    repo.write({"kiln/__init__.py": "class Oven:\n    def fire(self, heat): ...\nclass Shelf: ..."})
    repo.write({"mkdocs.yml": "plugins: [mkdocstrings]", "docs/api.md": "Text\n\n::: kiln.Oven"})
    assert outcome(repo, "docs/page.md", target) == expected


@pytest.mark.parametrize("settings", ["[", "- a", "docs_dir: [1]\nplugins: 3\nINHERIT: mkdocs.yml"])
def test_bad_settings_of_a_site_leave_its_links_checkable(repo, settings):
    repo.commit({"mkdocs.yml": settings, "docs/a.md": "[a](gone.md)"})
    assert repo.findings() == [("broken-link", "gone.md")]


def test_a_moved_page_is_followed_through_its_renames(repo):
    repo.commit({"docs/a/page.md": "[g](../guide.md#guide)", "docs/guide.md": GUIDE})
    repo.commit({"docs/guide.md": None, "docs/manual.md": GUIDE})
    repo.commit({"docs/manual.md": None, "docs/b/the manual.md": GUIDE})
    (finding,) = repo.check().findings
    assert (finding.claim.text, finding.fix) == ("../guide.md", "../b/the%20manual.md")


@pytest.mark.slow
@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(
    ("guide", "fix"),
    [
        (GUIDE.replace("Limits & quotas", "How much"), "#how-much"),
        ("# Guide\n\n## Limit & quotas\n\nSomething else.\n", None),
    ],
)
def test_only_a_heading_reworded_in_place_gives_a_fix(repo, guide, fix, is_committed):
    repo.commit({"README.md": "[a](GUIDE.md#limits--quotas)", "GUIDE.md": GUIDE})
    assert link_outcomes(repo) == ["supported", "supported"]
    repo.write({"GUIDE.md": guide})
    if is_committed:
        repo.commit()
    (finding,) = repo.check().findings
    assert (finding.claim.text, finding.fix) == ("#limits--quotas", fix)


@pytest.mark.parametrize(
    ("other", "hint"), [("sdk/glaze.md", "did you mean `./glaze.md`?"), ("b.md", None)]
)
def test_a_distant_folder_is_not_suggested_for_a_page(repo, other, hint):
    repo.write({"sdk/README.md": "[Glaze](./glaze)", "web/app/glaze/route.ts": "", other: ""})
    assert [finding.hint for finding in repo.check().findings] == [hint]


@pytest.mark.parametrize("page", ['Keep <a href="url">text</a> tags.', "[An image](img/foo.jpg)"])
def test_a_target_that_stands_for_any(repo, page):
    (claim,) = outcomes(repo.write({"README.md": page}), "broken-link")
    assert claim[1] == "excused: placeholder"


def test_a_translation_of_a_page_that_was_since_dropped(repo):
    repo.write({"docs/index.md": "", "docs/ja/index.md": "", "docs/ja/old.md": "[x](gone.md)"})
    assert [skipped.reason for skipped in repo.check().skipped] == ["translation"]


def test_a_label_in_parentheses(repo):
    page = "See [it](limits-api).\n\n[limits-api]: guide.md\n"
    repo.write({"mkdocs.yml": MKDOCS + "plugins: [gen-files]", "docs/guide.md": GUIDE})
    assert repo.commit({"docs/a.md": page}).levels() == [("warning", "limits-api")]


@pytest.mark.parametrize(
    ("target", "expected"),
    [("../guide", "warning"), ("GUIDE", "warning"), ("docs/guide.md", "warning")],
)
def test_a_slip_from_a_page_warns_on_a_site_that_makes_pages(repo, target, expected):
    repo.write({"mkdocs.yml": MKDOCS + "plugins: [gen-files]", "docs/guide.md": GUIDE})
    assert outcome(repo, "docs/index.md", target) == expected


@pytest.mark.parametrize(
    ("target", "matter", "expected"),
    [
        ("/manual/ovens/gas", "", "supported"),
        ("/manual/gas", "", "warning"),
        ("/manual/gas", "---\nurl: /manual/gas\n---\n", "unknown-site"),
        ("/manual/coal", "", "unknown-site"),
    ],
)
def test_the_top_of_an_unknown_site_is_a_folder_above_the_page(repo, target, matter, expected):
    repo.write({"site/hugo.toml": "", "site/content/manual/ovens/gas.md": matter + GUIDE})
    assert outcome(repo, "site/content/manual/start.md", target) == expected


def test_a_copied_link_in_a_list_of_a_pages_headings(repo):
    page = "- [Gas](#gas)\n- [{}](#gas)\n\n# Gas\n\n# Coal\n"
    assert repo.write({"README.md": page.format("Coal")}).levels() == [("warning", "#gas")]
    assert repo.write({"README.md": page.format("Propane")}).levels() == []


def test_sphinxs_own_pages_from_a_folder(repo):
    repo.write({"docs/conf.py": SPHINX, "docs/api/index.rst": ".. toctree::\n\n   ../genindex\n"})
    assert link_outcomes(repo) == ["unknown-site"]


def test_doc_builders_anchor_in_four_brackets(repo):
    repo.write({"docs/source/_toctree.yml": "- local: guide\n"})
    page = "## Heat[[[[kiln.Heat]]]]\n\nSee [it](#kiln.Heat).\n"
    assert link_outcomes(repo.commit({"docs/source/guide.md": page})) == ["supported"]


@pytest.mark.parametrize(
    ("page", "wrong"),
    [
        (
            "See [`Oven`][ovens] and [pots][Pot List].\n\n[pot  list]: https://a.example",
            ["ovens"],
        ),
        ("See [the guide][./guide.md].", ["./guide.md"]),
        ("See [the guide][guide].", []),
        ("Take shelf[row][column], as in [1][2] and `[a b][c]`.\n\n[x]: https://example.org", []),
    ],
)
def test_a_reference_whose_label_is_not_defined(repo, page, wrong):
    assert [words for _, words in repo.write({"README.md": page}).findings()] == wrong


def test_an_empty_link_in_a_heading_leads_no_reader_anywhere(repo):
    repo.write({"README.md": "# [](#header-1)Kiln\n\n## [Pots](#header-2)\n"})
    assert [words for _, words in repo.findings()] == ["#header-2"]


@pytest.mark.parametrize(("folder", "count"), [("ui", 0), ("cli", 1)])
def test_a_page_whose_name_and_folder_a_script_of_the_site_has(repo, folder, count):
    files = {
        "docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]',
        "docs/index.rst": "Kiln\n====\n\n.. toctree::\n\n   api\n   ui/api\n",
        "docs/api.rst": "API\n===\n",
        "docs/ui/index.rst": "UI\n==\n",
        "docs/scripts/pages.py": f"open(os.path.join('{folder}', 'api.rst'), 'w')",
    }
    assert len(repo.write(files).findings()) == count


@pytest.mark.parametrize(("target", "level"), [("out/psf.fits", "warning"), ("gude.md", "error")])
def test_a_notebook_may_write_the_file_that_it_links_to(repo, target, level):
    repo.write({"guide.md": "# Guide", "tour.ipynb": notebook(markdown(f"[Here]({target})"))})
    assert repo.levels() == [(level, target)]


def test_a_link_without_a_suffix_to_a_page_with_a_dot_in_its_name(repo):
    pages = {"docs/firing.md": "[Demo](demo.kiln.org)", "docs/demo.kiln.org.md": "# Demo"}
    assert repo.write({"mkdocs.yml": "site_name: Kiln", **pages}).levels() == [
        ("warning", "demo.kiln.org")
    ]


def test_a_heading_may_end_in_its_anchor_in_brackets(repo):
    page = "## Client key [client_key]\n\n[Key](#client_key), [cert](#client_cert)"
    assert [words for _, words in repo.write({"README.md": page}).findings()] == ["#client_cert"]
