"""broken-include, in each syntax."""

import pytest

FILES = {
    "mkdocs.yml": """
        markdown_extensions:
          - pymdownx.snippets:
              base_path: [., parts]
          - mdx_include
        plugins: [include-markdown]
    """,
    "manual/conf.py": 'extensions = ["myst_parser"]',
    "web/docusaurus.config.js": "export default {};",
    ".gitignore": "out/",
    "parts/demo.txt": "one\n--8<-- [start:core]\nthree\n--8<-- [end:core]\n",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "text", "expected"),
    [
        ("docs/a.md", '--8<-- "demo.txt:core"', []),
        ("docs/a.md", '--8<-- "parts/demo.txt:2:4"', []),
        ("docs/a.md", '--8<-- "out/help.txt"', []),
        ("docs/a.md", '--8<-- "https://example.org/a.txt"', []),
        ("docs/a.md", '```md\nWrite this:\n--8<-- "gone.txt"\n```', []),
        ("docs/a.md", '```text\n--8<-- "parts/gone.txt"\n```', ["error"]),
        ("docs/a.md", "--8<--\ndemo.txt\ngone.txt\n--8<--", ["error"]),
        ("docs/a.md", '--8<-- "demo.txt:cor"', ["error"]),
        ("docs/a.md", '--8<-- "demo.txt:7:9"', ["error"]),
        ("docs/a.md", '--8<-- "demo.txt:2:9"', ["warning"]),
        ("docs/a.md", '--8<-- "demo.txt::9"', ["warning"]),
        ("docs/a.md", "{* parts/demo.txt ln[1:2,4] hl[2] *}", []),
        ("docs/a.md", "{* parts/demo.txt hl[1,9] *}", ["warning"]),
        ("docs/a.md", "{* parts/gone.txt *}", ["error"]),
        ("docs/a.md", "{!../parts/demo.txt!}", []),
        ("docs/a.md", "{!> ../parts/gone.txt!}", ["error"]),
        ("docs/a.md", '{%\n  include-markdown "../parts/gone.md"\n%}', ["error"]),
        ("README.md", '--8<-- "gone.txt"', []),
        ("manual/a.md", "```{literalinclude} ../parts/demo.txt\n:start-after: one\n```", []),
        ("manual/a.md", "```{literalinclude} ../parts/demo.txt\n:end-before: two\n```", ["error"]),
        ("manual/a.md", "```{literalinclude} /../parts/demo.txt\n:lines: 6-\n```", ["error"]),
        ("manual/a.md", "```{include} gone.md\n```", ["error"]),
        ("manual/a.md", "::::{note}\n:::{literalinclude} gone.py\n:::\n::::", ["error"]),
        ("manual/a.md", "```{eval-rst}\n.. literalinclude:: gone.py\n```", ["error"]),
        ("web/docs/a.mdx", "import Demo from '!!raw-loader!../../parts/demo.txt';", []),
        ("web/docs/a.mdx", "import Part from './_gone.mdx';", ["error"]),
    ],
)
def test_an_include(repo, page, text, expected):
    assert [level for level, _ in repo.commit({**FILES, page: text}).levels()] == expected


def test_a_moved_file_gives_a_fix(repo):
    repo.commit({**FILES, "docs/a.md": '--8<-- "demo.txt:core"'})
    repo.commit({"parts/demo.txt": None, "parts/new/demo.txt": FILES["parts/demo.txt"]})
    (finding,) = repo.check().findings
    assert (finding.claim.text, finding.fix) == ("demo.txt", "new/demo.txt")


def test_includes_in_a_circle_come_to_an_end(repo):
    pages = {"docs/a.md": '[b](#b) [c](#c)\n\n--8<-- "docs/b.md"'}
    repo.commit({**FILES, **pages, "docs/b.md": '# B\n\n--8<-- "docs/a.md"'})
    assert repo.findings() == [("broken-anchor", "#c")]


def test_a_base_path_may_start_from_the_top(repo):
    settings = "docs_dir: en\nmarkdown_extensions:\n- pymdownx.snippets: {base_path: [site/en]}"
    page = '--8<-- "parts/note.md"\n\n--8<-- "parts/gone.md"'
    repo.write({"site/mkdocs.yml": settings, "site/en/parts/note.md": "", "site/en/a.md": page})
    assert repo.findings() == [("broken-include", "parts/gone.md")]


@pytest.mark.parametrize(("extensions", "count"), [("['rst.linker']", 0), ("[]", 1)])
def test_an_extension_may_derive_a_file_from_another(repo, extensions, count):
    page = ".. include:: ../CHANGES (links).rst"
    repo.write(
        {"docs/conf.py": f"extensions = {extensions}", "docs/a.rst": page, "CHANGES.rst": ""}
    )
    assert len(repo.findings()) == count
