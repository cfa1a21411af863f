"""A document whose text stands in the strings of a JSON file, cell by cell."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from doccheck.documents.blocks import Document, Placement
from doccheck.documents.notebook.json_strings import end_of_character
from doccheck.models import CellPlace
from doccheck.syntax.located import LineTable, Located


@dataclass
class Cell:
    number: int
    source: Located
    """Never empty."""

    @cached_property
    def line_table(self) -> LineTable:
        return LineTable(self.source.text)

    @cached_property
    def lines(self) -> list[str]:
        return self.source.text.split("\n")

    def index(self, offset: int) -> int:
        """Of the first character at or after an offset in the file."""
        return bisect_left(range(len(self.source.text)), offset, key=self.source.offset)


@dataclass(eq=False)
class Notebook(Document):
    cells: list[Cell] = field(default_factory=list)

    @property
    def source(self) -> str:
        return "\n\n".join(cell.source.text for cell in self.cells)

    @cached_property
    def line_starts(self) -> list[int]:
        return [line.start for cell in self.cells for line in cell.source.lines()]

    def place(self, where: Located) -> Placement:
        """The span in the file takes in the whole of each escape."""
        before = bisect_right(self.cells, where.start, key=lambda cell: cell.source.start)
        cell = self.cells[max(0, before - 1)]
        first = min(cell.index(where.start), len(cell.source.text) - 1)
        last = max(first, cell.index(where.end) - 1)
        start = cell.source.offset(first)
        end = end_of_character(self.text, cell.source.offset(last))
        inner = cell.line_table.span(first, last + 1)
        lines = "\n".join(cell.lines[inner.line - 1 : inner.end_line])
        return Placement(
            self.text[start:end],
            self.line_table.span(start, end),
            CellPlace(cell.number, inner, lines),
        )
