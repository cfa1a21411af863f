"""Text that remembers where in its file each character came from."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from doccheck.models import Span


class Located:
    """Survives slicing, joining, dedenting and unescaping."""

    __slots__ = ("_offsets", "_starts", "text")

    def __init__(self, text: str, offset: int = 0) -> None:
        self.text = text
        # The text is made of runs: run n begins at _starts[n] here and _offsets[n] in the file.
        self._starts = [0]
        self._offsets = [offset]

    @staticmethod
    def of_runs(text: str, runs: dict[int, int]) -> "Located":
        """`runs` gives, in order from 0, the offset of each character that doesn't follow on."""
        located = Located(text)
        located._starts, located._offsets = list(runs), list(runs.values())
        return located

    def __repr__(self) -> str:
        return f"Located({self.text!r}, {self.start})"

    def offset(self, index: int) -> int:
        run = bisect_right(self._starts, index) - 1
        return self._offsets[run] + index - self._starts[run]

    @property
    def start(self) -> int:
        return self._offsets[0]

    @property
    def end(self) -> int:
        return self.offset(len(self.text) - 1) + 1 if self.text else self.start

    def slice(self, start: int, end: int | None = None) -> "Located":
        end = len(self.text) if end is None else end
        part = Located(self.text[start:end], self.offset(start))
        if len(self._starts) > 1:
            inside = slice(bisect_right(self._starts, start), bisect_right(self._starts, end - 1))
            part._starts += [index - start for index in self._starts[inside]]
            part._offsets += self._offsets[inside]
        return part

    def with_text(self, text: str) -> "Located":
        """Other text of the same length, in the same places."""
        changed = Located(text)
        changed._starts, changed._offsets = self._starts, self._offsets
        return changed

    def group(self, match: re.Match[str], group: int | str = 0) -> "Located":
        """The part that a match on `text` covers."""
        return self.slice(*match.span(group))

    def strip(self, characters: str | None = None) -> "Located":
        start = len(self.text) - len(self.text.lstrip(characters))
        return self.slice(start, max(start, len(self.text.rstrip(characters))))

    def lines(self) -> list["Located"]:
        """Each line with its line feed. Nothing but a line feed ends a line."""
        return [self.slice(*match.span()) for match in re.finditer(r".*\n|.+", self.text)]

    @staticmethod
    def join(parts: Iterable["Located"]) -> "Located":
        texts: list[str] = []
        starts: list[int] = []
        offsets: list[int] = []
        length = 0
        for part in parts:
            if not part.text:
                continue
            for start, offset in zip(part._starts, part._offsets, strict=True):
                if not starts or offset - offsets[-1] != length + start - starts[-1]:
                    starts.append(length + start)
                    offsets.append(offset)
            texts.append(part.text)
            length += len(part.text)
        joined = Located("".join(texts))
        if starts:
            joined._starts, joined._offsets = starts, offsets
        return joined


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def dedent(lines: list[Located]) -> Located:
    margin = min((indent_of(line.text) for line in lines if line.text.strip()), default=0)
    return Located.join(line.slice(min(margin, indent_of(line.text))) for line in lines)


class LineTable:
    """Turns offsets in a text into lines and columns."""

    def __init__(self, text: str) -> None:
        self.starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def line(self, offset: int) -> int:
        return bisect_right(self.starts, offset)

    def offset(self, line: int, column: int) -> int:
        return self.starts[line - 1] + column - 1

    def span(self, start: int, end: int) -> Span:
        line, end_line = self.line(start), self.line(max(start, end - 1))
        return Span(
            line, start - self.starts[line - 1] + 1, end_line, end - self.starts[end_line - 1] + 1
        )
