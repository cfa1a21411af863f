import codecs
import json

import pytest
from notebooks import LAYOUTS, code, markdown, notebook
from outcomes import outcome

from doccheck.documents import read_document, reader_for
from doccheck.repo.encoding import MAX_FILE_BYTES
from doccheck.report.sarif import SarifFormatter
from doccheck.report.text import TextFormatter

PATH = "docs/firing.ipynb"
START = "import kiln\noven = kiln.Oven()"
every_layout = pytest.mark.parametrize(
    "style", [{"layout": name, "is_split": split} for name in LAYOUTS for split in (True, False)]
)


@pytest.fixture
def repo(repo):
    return repo.commit(
        {
            "pyproject.toml": """
                [project]
                name = "kiln"
                version = "1"
                optional-dependencies = {glazes = []}
            """,
            "kiln/__init__.py": """
                class Oven:
                    def fire(self, pot, heat=900): ...
                    async def cool(self): ...
            """,
        }
    )


def findings(repo, *cells, **style):
    return repo.write({PATH: notebook(*cells, **style)}).findings()


@pytest.mark.slow
@every_layout
def test_names_carry_over_and_spans_pass_through_escapes(repo, style):
    cells = [markdown("# Öfen"), START, code(""), '# "🏺"\t\\\noven.fire("é🏺", speed=2)']
    (finding,) = repo.write({PATH: notebook(*cells, **style)}).check().findings
    span, cell = finding.claim.span, finding.claim.cell
    line = repo.read(PATH).split("\n")[span.line - 1]
    assert line[span.column - 1 : span.end_column - 1] == "speed"
    assert (cell.number, cell.span.line, cell.span.column) == (4, 2, 17)


def test_a_span_takes_in_the_whole_of_its_last_escape(repo):
    assert findings(repo, START, "oven.café()", layout="one line") == [
        ("unknown-name", "caf\\u00e9")
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "save",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\\n", b"\\r\\n"),
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"    oven", b"\\toven"),
    ],
)
def test_crlf_a_bom_and_tabs_change_nothing(repo, save):
    def places():
        claims = [finding.claim for finding in repo.check().findings]
        return [(c.text, c.span.line, c.cell.number, c.cell.span.line) for c in claims]

    data = notebook(markdown("# A\n\n[b](b.md)"), START, "if oven:\n    oven.melt()\n%time a")
    repo.write({PATH: data})
    before = places()
    repo.write({PATH: save(data)})
    assert places() == before and len(before) == 2


def test_text_shows_the_cell_and_sarif_the_file(repo):
    report = repo.write({PATH: notebook(START, 'pot = "jug"\noven.melt("jug")')}).check()
    number = repo.read(PATH).split("\n").index('    "oven.melt(\\"jug\\")"') + 1
    shown = TextFormatter().format(report).split("\n")
    assert shown[1].endswith(f"{PATH}:{number}:11 (cell 2, line 2)")
    assert shown[3:5] == ['2 | oven.melt("jug")', "  |      ^^^^"]
    (result,) = json.loads(SarifFormatter().format(report))["runs"][0]["results"]
    region = result["locations"][0]["physicalLocation"]["region"]
    assert (region["startLine"], region["startColumn"]) == (number, 11)


@pytest.mark.slow
@pytest.mark.parametrize(
    "cell",
    [
        "%load_ext autoreload\noven.melt()",
        "files = !ls (it's\noven.melt()",
        "a, b = %store -r\noven.melt()",
        "!echo a \\\n  b c\noven.melt()",
        "for _ in 'ab':\n    !echo {_}\n    %time oven.melt()",
        "%timeit -n 10 -r3 oven.melt()",
        "took = %timeit -o oven.melt()",
        "%time for _ in 'ab': oven.melt()",
        "\n%%time\noven.melt()",
        "%%capture output\noven.melt()",
        "oven.melt?",
        "??oven.melt",
        "kiln.*ve*?\noven.melt()",
        "left = (7\n        % oven.melt())",
        "same = (1\n        != oven.melt())",
        "note = '''\n!no command\n'''; oven.melt()",
        "await oven.melt()",
        "assert oven.melt()",
    ],
)
def test_python_is_read_among_magics(repo, cell):
    assert findings(repo, START, cell) == [("unknown-name", "melt")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "cell",
    [
        "%%bash\nfor a in b\ndo echo oven.melt\ndone",
        "%%writefile notes.txt\noven.melt(one in twelve)",
        "%%sql\nSELECT oven.melt",
        "%%time\n%%html\noven.melt()",
        "ls docs",
        "oven = !ls\noven.melt()",
        {"cell_type": "raw", "source": "oven.melt()"},
        code("oven.melt()", metadata={"vscode": {"languageId": "javascript"}}),
        code("1", outputs=[{"output_type": "stream", "text": [">>> oven.melt()\n", "[a](a.md)"]}]),
        markdown("The yield is $$[y](b.md)$$, or $(x)[y](c.md)$."),
    ],
)
def test_what_is_not_python_makes_no_claims(repo, cell):
    assert findings(repo, START, cell, "kiln.Oven().fire(1)") == []
    assert outcome(repo, "unknown-name", "fire") == "supported"


@pytest.mark.parametrize(
    "cell",
    [
        "!pip install kiln[clays]",
        "%pip install kiln[clays]",
        "pip install kiln[clays]",
        'out = !pip install "kiln[clays]"',
        "%%sh\npip install kiln[clays]",
        "%%script bash --bg\npip install kiln[clays]",
    ],
)
def test_shell_escapes_are_commands(repo, cell):
    assert findings(repo, cell) == [("unknown-extra", "clays")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("metadata", "is_read"),
    [
        ({}, True),
        ({"kernelspec": {"name": "python3"}}, True),
        ({"kernelspec": {"name": "pottery", "language": "python"}}, True),
        ({"kernelspec": None, "language_info": {"name": 3}}, True),
        ({"kernelspec": {"name": "ir"}}, False),
        ({"language_info": {"name": "julia"}}, False),
        ({"language_info": {"name": "python", "version": "2.7.18"}}, False),
    ],
)
def test_the_kernel_decides_the_language(repo, metadata, is_read):
    found = findings(repo, markdown("[a](a.md)"), START, "oven.melt()", **metadata)
    assert found == [("broken-link", "a.md")] + [("unknown-name", "melt")] * is_read


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"metadata": {"tags": ["raises-exception"]}}, "excused: shown-failure"),
        ({"outputs": [{"output_type": "error", "ename": "NameError"}]}, "excused: shown-failure"),
        ({"outputs": [{"output_type": "error", "ename": "KeyboardInterrupt"}]}, "error"),
    ],
)
def test_a_cell_that_expects_an_error_is_excused(repo, fields, expected):
    assert ("unknown-name", "crack") in findings(
        repo, START, code("oven.melt()", **fields), "oven.crack()"
    )
    assert outcome(repo, "unknown-name", "melt") == expected


def test_links_reach_attachments_and_the_headings_of_other_cells(repo):
    repo.write({"README.md": "[a](docs/firing.ipynb#How-Hot?) [b](docs/firing.ipynb#How-Long)"})
    cells = [
        markdown("![a](attachment:a%20b.png)", attachments={"a b.png": {}}),
        markdown("[a](#How-Hot?) [b](#how-hot) [c](#cones) [d](#scrollTo=x1) [e](#Cold)"),
        markdown('## How Hot?\n<a id="cones"></a>\n![b](attachment:b.png)'),
    ]
    assert findings(repo, *cells) == [
        ("broken-anchor", "#How-Long"),
        ("broken-anchor", "#Cold"),
        ("broken-link", "attachment:b.png"),
    ]


@pytest.mark.slow
@every_layout
def test_comments_cover_their_own_lines(repo, style):
    cells = [
        START,
        "oven.melt()  # doccheck: ignore[unknown-name]\noven.crack()",
        markdown("<!-- doccheck: ignore[broken-link] -->\n[a](a.md)\n\n[b](b.md)"),
        markdown("<!-- doccheck: ignore[unknown-name] -->"),
        "oven.chip()",
        "oven.fire(1)  # doccheck: ignore[unknown-name]",
    ]
    assert findings(repo, *cells, **style) == [
        ("unknown-name", "crack"),
        ("broken-link", "b.md"),
        ("unused-suppression", "doccheck: ignore[unknown-name]"),
    ]


@pytest.mark.slow
@every_layout
def test_a_fix_changes_only_its_characters(repo, style):
    def written(name):
        return notebook(markdown(f'"é🏺" [a]({name}) [b]({name})'), START, **style)

    repo.commit({PATH: written("glaze.md"), "docs/glaze.md": "# Glazes\n"})
    repo.git("mv", "docs/glaze.md", "docs/slip.md")
    assert repo.run("--changed-since", "main", "--fix").returncode == 0
    assert (repo.root / PATH).read_bytes() == written("slip.md")


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_rename_is_mended_in_cells_and_not_in_outputs(repo, layout):
    def written(name):
        output = {"output_type": "stream", "text": ["oven.fire()\n", "`Oven.fire`"]}
        call = code(f'%time oven.{name}("é")\noven.{name}("jug")', outputs=[output])
        return notebook(markdown(f'"Öfen"\n\n`Oven.{name}`'), START, call, layout=layout)

    repo.commit({PATH: written("fire")})
    repo.write({"kiln/__init__.py": repo.read("kiln/__init__.py").replace("fire", "bake")})
    assert repo.run("--changed-since", "main", "--fix").returncode == 0
    assert (repo.root / PATH).read_bytes() == written("bake")


def test_a_fix_is_escaped_for_json():
    assert reader_for(PATH).escape('heat="é"') == 'heat=\\"é\\"'


@pytest.mark.slow
@every_layout
def test_a_change_answers_only_for_its_own_cells(repo, style):
    repo.commit({PATH: notebook(START, "oven.melt()", **style)})
    repo.write({PATH: notebook(START, "oven.melt()\noven.crack()", **style)})
    assert repo.levels(changed_since="main") == [("warning", "melt"), ("error", "crack")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "it is not valid JSON"),
        (b'{"cells": [\n<<<<<<< HEAD\n', "line 2"),
        (b"[" * 100_000, "it is not valid JSON"),
        (b'{"worksheets": [], "nbformat": 3}', "no notebook of format 4: `cells`"),
        (b'{"cells": [{"cell_type": "code", "source": 1}]}', "`cells.0.source`"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_notebook_that_does_not_parse_is_named(repo, data, reason):
    report = repo.write({PATH: data, "README.md": "[a](a.md)"}).check()
    (notice,) = report.notices
    assert notice.path == PATH and reason in notice.message
    assert [finding.claim.text for finding in report.findings] == ["a.md"]


@pytest.mark.slow
@pytest.mark.parametrize("scope", [{}, {"staged": True}])
def test_pictures_do_not_count_against_the_size_limit(repo, scope):
    picture = {"output_type": "display_data", "data": {"image/png": "iVBO" * MAX_FILE_BYTES}}
    cell = code("oven.melt()", outputs=[picture])
    repo.write({PATH: notebook(START, cell, layout="one line")}).git("add", "-A")
    report = repo.check(**scope)
    assert [finding.excerpt for finding in report.findings] == ["oven.melt()"]
    assert len(report.model_dump_json()) < 100_000


def test_cells_count_against_the_size_limit(repo):
    (notice,) = repo.write({PATH: notebook("a" * (MAX_FILE_BYTES + 1))}).check().notices
    assert notice.message == "not read: its cells hold more than 4 MiB"


def test_half_a_surrogate_pair_is_replaced():
    text = '{"cells": [{"cell_type": "markdown", "source": "a\\ud83c"}]}'
    assert [block.text.text for block in read_document(text, PATH).blocks] == ["a\ufffd"]
