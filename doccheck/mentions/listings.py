"""Finds the keys that a document sets side by side: in a table, a list or a run of headings."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from doccheck.documents import Block, Code, Document, Located
from doccheck.documents.rst.declarations import MODULE_DIRECTIVES
from doccheck.mentions.examples import pages
from doccheck.mentions.help_output import helps_in
from doccheck.mentions.options import LONG_FLAG
from doccheck.patterns import regex

FEWEST_KEYS = 3
MOST_ROWS = 250
"""A longer listing is cut into pieces, because the query of each row holds all its keys."""
_NAME = r"(?:--)?[A-Za-z_](?:[\w.-]*\w)?"
_OPERATOR = r" \\?[|+*/&%^] "
_KEY = regex(rf"""(?:(?:async )?def |class |[.@$"'])?({_NAME})["']?(?!{_OPERATOR})(?:$|[ (=:\[])""")
_BULLET = r"(?:[-+*] )?"
_DECORATION = regex(rf"{_BULLET}[\s*_|\[]*")
_BARE_KEY = regex(
    rf"""{_BULLET}[\s*\["']*({_NAME})(?:\(.*\))?[*"']*(?:$|\]\(|\s*(?:[:({{]|[-–—]\s))"""
)
_CONJUNCTION = regex(r"(?: \([^()`]*\))?(?:\s*[,|/]\s*(?:(?:and|or)\s+)?|\s+(?:and|or)\s+)")


class Row(NamedTuple):
    key: Located
    block: Block
    is_code: bool
    """Whether the key is marked as code."""


@dataclass(eq=False)
class Listing:
    rows: list[Row] = field(default_factory=list)
    is_inline: bool = False
    """Whether the keys are all in one sentence or example, which gives no values for them."""

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row.key.text for row in self.rows))


def listings(document: Document) -> list[Listing]:
    return document.derived(_read_listings)


def _read_listings(document: Document) -> list[Listing]:
    groups: dict[Hashable, Listing] = {}
    for block in document.blocks:
        for column, row in _rows(block):
            for run in _runs(block):
                groups.setdefault((run, column), Listing()).rows.append(row)
    inline = (listing for block in document.blocks for listing in _enumerations(block))
    pasted = (
        Listing([Row(flag, each.block, True) for flag in each.flags if flag.text[1] == "-"], True)
        for each in helps_in(document)
    )
    pieces = (
        Listing(whole.rows[start : start + MOST_ROWS], whole.is_inline)
        for whole in (
            *groups.values(),
            *inline,
            *_dicts(document),
            *pasted,
        )
        for start in range(0, len(whole.rows), MOST_ROWS)
    )
    distinct = {
        (listing.rows[0].key.start, len(listing.rows)): listing
        for listing in pieces
        # A column of types or defaults repeats itself, and one of keys does not.
        if len(listing.keys) >= max(FEWEST_KEYS, 0.8 * len(listing.rows))
    }
    return sorted(distinct.values(), key=lambda listing: -len(listing.rows))


def _runs(block: Block) -> list[Hashable]:
    """What a block has in common with its neighbours, and with its like on the whole page."""
    if block.header:
        return [block.header, (block.docstring, block.header.text.text.replace(" ", ""))]
    if block.kind == "heading":
        return [(block.headings, block.level), (block.docstring, block.level)]
    beside = (block.kind, block.docstring, block.headings, block.parent)
    return [(*beside, block.lead), beside] if block.kind == "item" else [beside]


def _rows(block: Block) -> Iterator[tuple[int, Row]]:
    """The key that begins a block, or each cell of a table's row, with its column."""
    if block.directive in MODULE_DIRECTIVES:
        return
    if block.kind == "row":
        stretches = block.cells if block.header else []
    else:
        stretches = [block.text] if block.kind in ("item", "term", "heading") else []
    for column, text in enumerate(stretches):
        codes = [code for code in block.codes if text.start <= code.text.start < text.end]
        if codes and _opens(text, codes[0], block):
            if key := _key_in(codes[0]) or _long_form(codes[0], text):
                yield column, Row(key, block, is_code=True)
        elif match := _BARE_KEY.match(text.text):
            yield column, Row(text.group(match, 1), block, is_code=False)


def _opens(text: Located, code: Code, block: Block) -> bool:
    margin = _DECORATION.match(text.text)
    return margin is not None and text.offset(margin.end()) >= block.text.offset(code.start)


def _key_in(code: Code) -> Located | None:
    match = _KEY.match(code.text.text)
    return code.text.group(match, 1) if match else None


def _long_form(code: Code, text: Located) -> Located | None:
    """The `--output` of `-o, --output`."""
    match = LONG_FLAG.search(text.text, 0, 40) if code.text.text.startswith("-") else None
    return text.group(match) if match else None


def _enumerations(block: Block) -> Iterator[Listing]:
    """As in "`red`, `green` or `blue`"."""
    if len(block.codes) < FEWEST_KEYS:
        return
    runs = [[block.codes[0]]]
    for before, code in pairwise(block.codes):
        if not _CONJUNCTION.fullmatch(block.text.text, before.end, code.start):
            runs.append([])
        runs[-1].append(code)
    for run in runs:
        keys = (_key_in(code) for code in run if " " not in code.text.text)
        if rows := [Row(key, block, is_code=True) for key in keys if key]:
            yield Listing(rows, is_inline=True)


def _dicts(document: Document) -> Iterator[Listing]:
    """Those in the examples of a page or a docstring."""
    snippets = (item for page in pages(document) for item in page.snippets.items())
    for block, snippet in snippets:
        for keys in () if block is document.script else snippet.dict_keys():
            if all(key.text.isidentifier() for key in keys):
                yield Listing([Row(key, block, is_code=True) for key in keys], is_inline=True)
