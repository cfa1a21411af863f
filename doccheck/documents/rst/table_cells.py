"""Cuts grid, simple and CSV tables into rows of cells."""

from collections.abc import Iterator
from itertools import zip_longest

from docutils.parsers.rst import tableparser
from docutils.statemachine import StringList

from doccheck.patterns import regex
from doccheck.syntax.located import Located

_CSV_CELL = regex(r'[ \n]*+(?:"((?:[^"]|"")*+)"|([^,\n]*+)) *+(,?)')


def drawn_rows(table: Located) -> list[list[Located]]:
    """No rows, if the borders don't fit together."""
    lines = table.lines()
    is_grid = table.text.startswith("+")
    parser = tableparser.GridTableParser() if is_grid else tableparser.SimpleTableParser()
    block = StringList([line.text.rstrip("\n") for line in lines])
    block.pad_double_width(parser.double_width_pad_char)
    try:
        _, head, body = parser.parse(block)
    except (tableparser.TableMarkupError, AssertionError, IndexError):
        return []
    rows: list[list[Located]] = [[] for _ in (*head, *body)]
    # Column by column, so that what is left of each line starts with the cell that is wanted.
    for column in zip_longest(*head, *body):
        for row, cell in zip(rows, column, strict=True):
            if cell:
                *_, top, content = cell
                row.append(Located.join(_cut(lines, top, list(content))))
    return rows


def _cut(lines: list[Located], top: int, content: list[str]) -> Iterator[Located]:
    for number, text in enumerate(content, top):
        line = lines[number]
        start = max(0, line.text.find(text))
        part, lines[number] = line.slice(start, start + len(text)), line.slice(start + len(text))
        yield part
        yield Located("\n", part.end)


def csv_rows(text: Located) -> Iterator[list[Located]]:
    """The `csv` module gives no places."""
    row = []
    text = text.strip()
    for cell in _CSV_CELL.finditer(text.text):
        if cell[0]:
            row.append(text.group(cell, 1 if cell[1] is not None else 2).strip())
        if row and not cell[3]:
            yield row
            row = []
