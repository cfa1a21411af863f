"""Finds the values that a listing gives for its keys: cells, and values that follow a label."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.documents import Block, Document, Located
from doccheck.mentions.listings import Listing, Row
from doccheck.mentions.stated_defaults import stated_default
from doccheck.patterns import regex

_VALUE = regex(
    r"""[*_\[]*(?:(`+)(?P<code>[^`\n]{1,200})\1|(?P<bare>"[^"\n]*"|'[^'\n]*'|[-+]?\w(?:[\w.]*\w)?))"""
    r"(?:\]\([^()\s]*\))?[*_]*(?=[ \t]*(?:$|\n|\)|[.;](?:\s|$)|\((?!if|or|unless|when|for|on|in)))"
)
"""A value that stands by itself, with no unit, alternative or condition after it."""
_SECOND_VALUE = regex(r"[`*_]*[ \t]*\([^()]*:\s*`+[^`]+`+\)")
"""As in "`1` (on Windows: `8`)"."""
_LABEL = regex(r"(?:^|(?<=\n)|(?<=[.;(]))\s*[*_]*([A-Za-z]+(?: [a-z]+){0,2})[*_]*:[*_]*\s+")


class Cell(NamedTuple):
    key: str
    value: Located
    block: Block
    is_code: bool


def columns(document: Document, listing: Listing) -> list[list[Cell]]:
    """Outside a table, the values after the same label make a column."""
    found: dict[int | str, dict[str, Cell]] = {}
    for row in () if listing.is_inline else listing.rows:
        taken = {row.key.start}
        for column, cell in _cells(document, row):
            if cell.value.start not in taken and not _has_second_value(cell):
                taken.add(cell.value.start)
                found.setdefault(column, {}).setdefault(cell.key, cell)
    return [list(cells.values()) for cells in found.values()]


def _has_second_value(cell: Cell) -> bool:
    text = cell.block.text
    end = bisect_left(range(len(text.text)), cell.value.end, key=text.offset)
    return _SECOND_VALUE.match(text.text, end) is not None


def _cells(document: Document, row: Row) -> Iterator[tuple[int | str, Cell]]:
    key = row.key.text
    for number, text in enumerate(row.block.cells):
        if cell := _cell(key, text, 0, row.block):
            yield number, cell
    for option, text in row.block.options.items():
        if cell := _cell(key, text, 0, row.block):
            yield option, cell
    for block in (row.block, *document.derived(_blocks_under).get(row.block, ())):
        for text in block.cells or [block.text]:
            if (stated := stated_default([text])) and not stated.has_unit:
                yield "default", Cell(key, stated.where, block, is_code=True)
            for label in _LABEL.finditer(text.text):
                if cell := _cell(key, text, label.end(), block):
                    yield label[1].lower(), cell


def _cell(key: str, text: Located, position: int, block: Block) -> Cell | None:
    match = _VALUE.match(text.text, position)
    if match is None:
        return None
    value = text.group(match, "code" if match["code"] else "bare").strip()
    return Cell(key, value, block, is_code=bool(match["code"]))


def _blocks_under(document: Document) -> dict[Block, list[Block]]:
    under: dict[Block, list[Block]] = {}
    for block in document.blocks:
        holder = block.parent or next(reversed(block.headings), None)
        if holder and block.kind in ("paragraph", "item") and not block.container:
            under.setdefault(holder, []).append(block)
    return under
