"""Random documents, and what has to hold of the readers whatever they are given."""

import importlib
import json
import pkgutil
import re
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatch
from functools import cache
from random import Random

import notebooks
from support import PROJECT_ROOT

import doccheck.index
from doccheck.documents import is_python, read_document
from doccheck.engine.document_cache import claim_list, dump_claims
from doccheck.engine.suppression import apply_comments
from doccheck.errors import UnreadableFileError
from doccheck.index.project import FactReader
from doccheck.rules.catalogue import catalogue
from doccheck.rules.query import Query
from doccheck.rules.rule import tidy

PATHS = {
    "markdown": ["README.md", "docs/page.md", "docs/page.mdx", "AGENTS.md"],
    "python": ["kiln/__init__.py", "kiln/cli.py", "kiln/oven.pyi", "setup.py"],
    "notebook": ["docs/firing.ipynb"],
    "rst": ["README.rst", "docs/page.rst"],
}
PATTERNS = {"markdown": "*.md", "python": "*.py", "notebook": "*.md", "rst": "*.rst"}
"""The files that serve as samples. A notebook is made of a page's prose and fences."""
_MARKS = [*"`*_[](){}<>|\\\"'#:=,.-+!$&%@;/~^ \t\n0aA", "\n\n", "    ", "é", "𝒳", "\xa0", "\x0c"]
_PROSE = [
    *("`kiln.fire()`", "`fire(pot, heat=1)`", "``a``", ":func:`~kiln.fire`", "{py:meth}`a <b>`"),
    *("Defaults to `1`.", "(default: ", "default=", " is one of `'a'`, ", "`--flag`", "`A_B`"),
    *("`docs/a.md`", "\n>>> ", "\n... ", "\n```python\n", "\n```\n", "\n- ", "\n1. ", "\u2028"),
    *("import kiln\n", "from kiln import ", "lambda a: ", " if a else ", "f(", "a.", "\x1b", "²"),
    *("1e999", "9**9**9", "1/0", "0x", "a=", "*a", "**a", "...", " or ", "list[", "a_b", "\x85"),
]
FRAGMENTS = {
    "markdown": [
        *_MARKS,
        *_PROSE,
        *("\n# ", "\n> ", "[a](b.md#c)", "[a]: b\n", "[a][]", "![", "](", "<a href='", "<!--"),
        *("-->", "<!-- doccheck: ignore[broken-link] -->", "\n| a | b |\n|---|---|\n", "&amp;"),
        *("\n!!! note\n    ", '\n=== "a"\n    ', "\n:::", "\n::: kiln.fire\n", "\n---\n", "\n: "),
        *('\n--8<-- "a.py:1:2"\n', "{* a.py ln[1:2] *}", "{! a !}", "{{#include a:1}}", "{/*"),
        *("\n```{literalinclude} a\n:lines: 1-\n", "\n```{note}\n", "\n```console\n$ ", "{#a}"),
        *("\n```sh\npip install kiln[a] && cd a; kiln --b ", "\n```toml\n[tool.kiln]\n", "[^a]"),
        *("\n```yaml\na: ", "\n```json\n{", "http://[", "https://a.example/%", "<details>", "{% "),
    ],
    "python": [
        *_MARKS,
        *_PROSE,
        *('"""', 'f"{', 'rb"', "\\\n", "\\N{", "\ndef f(a, /, *b, c=1, **d): ", "\nclass A(B): "),
        *("\n    Args:\n        ", "\n    Parameters\n    ----------\n    ", "a : int, optional"),
        *("\n    :param a: ", "\n    :type a: ", "\n    Raises:\n        ", "\n    Returns:\n"),
        *("\n    See Also\n    --------\n    ", "\n    .. code-block:: python\n\n        ", "::\n"),
        *('Annotated[int, Doc("a")]', ': "a[', "\n@dataclass\n", "\n@overload\n", "\n__all__ = "),
        *("\n@click.option(", "p.add_argument(", "os.environ[", "# doccheck: ignore[a]", "async "),
    ],
}
FRAGMENTS["notebook"] = [
    *FRAGMENTS["markdown"],
    *("\n```\n", "\n```python\n") * 5,
    *("\n%time ", "\n%timeit -n ", "\n%%time\n", "\n%%bash\n", "%%writefile a.py\n", "\n!", "??"),
    *("\na = !", "\n%pip install kiln[a]", "\\\n", '"""', 'f"{', "\r", "\r\n", "\0", "\ud83c"),
    *("![a](attachment:b)", "$$", "# doccheck: ignore[unknown-name]", "await "),
]
FRAGMENTS["rst"] = [
    *_MARKS,
    *_PROSE,
    *(
        "``",
        "`_",
        "`a <b.rst>`_",
        ":ref:`",
        ":doc:`a`",
        "\n\n.. ",
        "\n\n   ",
        "::\n\n   ",
        "\n====\n",
    ),
    *(
        "\n+---+---+\n",
        "| a | b |",
        "\n===  ===\n",
        "\n\n.. class:: A(",
        "\n:param a: ",
        "\n.. _a: ",
    ),
    *(
        "\n\n.. note::\n   ",
        "\n\n.. csv-table::\n\n   ",
        "\n\n.. option:: --a",
        "\n\n--all  A",
        "窯",
    ),
    *(
        "\n\n.. envvar:: A_B\n",
        "\n\n.. code:: sh\n\n   $ pip install kiln[a] ",
        "\n.. glossary::\n ",
    ),
    *(
        "\n\n.. doccheck: ignore[a]\n",
        "\n\n.. list-table::\n\n   * - ",
        "\n.. [1] ",
        "e\u0301",
        "\0",
    ),
]
_OPENINGS = ["", "`", "\n```python\n", "\n```sh\n", "\n## ", "\n- `a`: ", "Defaults to ", "[a]("]


def built_in_samples(kind):
    """The files of the rules' own examples, or of the small Sphinx projects."""
    if kind == "rst":
        lines = (PROJECT_ROOT / "fixtures/projects-rst.jsonl").read_text(encoding="utf-8")
        projects = [json.loads(line)["files"] for line in lines.split("\n") if line]
        return [text for each in projects for path, text in each.items() if path.endswith(".rst")]
    samples = []
    for rule in catalogue().rules.values():
        example = rule.example
        files = [(example.path, example.wrong), (example.path, example.right)]
        files += example.files.items()
        samples += [tidy(text) for path, text in files if fnmatch(path, PATTERNS[kind])]
    return samples


def mutated(random, kind, samples, joined=3):
    text = "\n".join(random.choices(samples, k=random.randint(1, joined)))
    for _ in range(random.choice([1, 1, 2, 3, 6, 12])):
        at = _a_place(random, kind, text)
        end = at + random.choice([0, 0, 0, 1, 3, 20])
        donor = random.choice(samples)
        start = random.randrange(len(donor))
        new = random.choice(
            [
                "",
                donor[start : start + random.randint(1, 80)],
                *("".join(random.choices(FRAGMENTS[kind], k=k)) for k in (1, 1, 2, 5)),
            ]
        )
        text = text[:at] + new + text[end:]
    return text


def pumped(random, kind, samples, length):
    """A sample with a long run of one fragment, which shows work that grows too fast."""
    text = random.choice(samples)
    at = _a_place(random, kind, text)
    unit = "".join(random.choices(random.choice([FRAGMENTS[kind], _MARKS]), k=random.randint(1, 2)))
    return text[:at] + random.choice(_OPENINGS), unit, length // len(unit), "x" + text[at:]


def as_file(text, path):
    """A notebook has a cell for each fence and each stretch between two, and may be damaged."""
    if not path.endswith(".ipynb"):
        return text
    chance = Random(len(text))
    parts = re.split(r"^```\w*\n", text, flags=re.MULTILINE)
    cells = [(notebooks.markdown, notebooks.code)[n % 2](part) for n, part in enumerate(parts)]
    style = {"layout": chance.choice(list(notebooks.LAYOUTS)), "is_split": chance.random() < 0.7}
    saved = notebooks.notebook(*cells, **style).decode()
    if chance.random() < 0.1:
        at = hash(tuple(map(ord, text[-50:]))) % len(saved)
        saved = saved[:at] + chance.choice(["", *_MARKS, '","', "null"]) + saved[at + 1 :]
    return saved


def _a_place(random, kind, text):
    """In Python, mostly inside a docstring: elsewhere, most edits only break the syntax."""
    start = text.find('"""', random.randint(0, len(text)))
    if kind == "python" and start >= 0 and random.random() < 0.7:
        opening = text.count('"""', 0, start) % 2 == 0
        first = start + 3 if opening else text.rfind('"""', 0, start) + 3
        return random.randint(first, max(first, text.find('"""', first)))
    return random.randint(0, len(text))


@cache
def fact_readers():
    found = pkgutil.walk_packages(doccheck.index.__path__, "doccheck.index.")
    values = (
        value for each in found for value in vars(importlib.import_module(each.name)).values()
    )
    return list({value.name: value for value in values if isinstance(value, FactReader)}.values())


def read_everything(text, path):
    """The claims. Raises if a reader crashes, or misplaces anything."""
    text = as_file(text, path)
    for reader in fact_readers():
        if reader.name == "words" or is_python(path) == _reads_python(reader):
            with suppress(UnreadableFileError):
                facts = reader.read(text, path)
                reader.adapter.validate_json(reader.stored_forms(facts)[0])
    try:
        document = read_document(text, path)
    except UnreadableFileError:
        return []
    claims = [claim for rule in catalogue().rules.values() for claim in rule.find(document)]
    if "doccheck:" in text:
        claims += [
            result.claim for result in apply_comments(text, path, [], {"unused-suppression"})
        ]
    lines = document.text.split("\n")
    for claim in claims:
        if not claim.text and type(claim.payload).expand is not Query.expand:
            continue  # It stands for the whole document, and gives way to others.
        assert claim.text, f"{claim.rule} made a claim of no words"
        assert _text_at(lines, claim.span) == claim.text, f"{claim.rule} misplaced a claim"
        if claim.cell:
            _check_cell(claim)
    for code in (code.text for block in document.blocks for code in block.codes):
        for index, character in enumerate(code.text[:100]):
            written = document.text[code.offset(index)]
            is_in_place = written == character or (written == "\\" and path.endswith(".ipynb"))
            assert is_in_place or character.isspace(), "inline code is misplaced"
    assert claim_list().validate_json(dump_claims(claims)) == claims, "the cache alters a claim"
    return claims


def _check_cell(claim):
    """The words in the file are those in the cell, once they are read as JSON."""
    span = claim.cell.span
    from_top = replace(span, line=1, end_line=span.end_line - span.line + 1)
    in_cell = _text_at(claim.cell.lines.split("\n"), from_top)
    in_file = "".join(json.loads(f'["{claim.text}"]'))
    in_file = re.sub(r"\r\n?", "\n", re.sub("[\ud800-\udfff]", "\ufffd", in_file))
    assert in_cell == in_file, f"{claim.rule} misplaced a claim in its cell"


def _reads_python(reader):
    return not reader.read.__module__.startswith("doccheck.index.sites")


def _text_at(lines, span):
    held = lines[span.line - 1 : span.end_line]
    if span.end_column > len(held[-1]) + 1:
        held.append("")
    else:
        held[-1] = held[-1][: span.end_column - 1]
    return "\n".join(held)[span.column - 1 :]
