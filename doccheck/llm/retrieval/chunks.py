"""Cuts source files into pieces that are worth showing whole."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace

from doccheck.llm.retrieval.nesting import Statement
from doccheck.llm.retrieval.sources import MAX_LINES, Source
from doccheck.models import Evidence


@dataclass(frozen=True, eq=False)
class Chunk:
    source: Source
    first: int
    last: int
    owner: str
    """The dotted name of the function or class that it is part of, if any."""
    defines: tuple[str, ...]
    """The dotted names whose definitions begin in it."""

    @property
    def text(self) -> str:
        return "\n".join(self.source.lines[self.first - 1 : self.last])

    def has_room_for(self, other: "Chunk") -> bool:
        extent = max(self.last, other.last) - min(self.first, other.first) + 1
        return other.source is self.source and extent <= MAX_LINES

    def extended_to(self, other: "Chunk") -> "Chunk":
        return replace(self, first=min(self.first, other.first), last=max(self.last, other.last))

    def evidence(self, relevance: float) -> Evidence:
        summary = f"at `{self.owner}`" if self.owner else ""
        return self.source.evidence(self.first, self.last, summary, relevance)


def chunks_of(source: Source) -> Iterator[Chunk]:
    """A small file, a small class or a function is one chunk, and so is what lies between."""
    starts = list(_definitions(source.module, ""))
    whole = 1, len(source.lines), ""
    regions = [whole] if len(source.lines) <= MAX_LINES else _regions(source.module, *whole)
    for first, last, owner in regions:
        for start, end in _windows(source, first, last):
            defined = dict.fromkeys(name for line, name in starts if start <= line <= end)
            yield Chunk(source, start, end, owner, tuple(defined))


def _members(scope: Statement) -> Iterator[Statement]:
    """What a scope defines, also under an `if` or a `try`."""
    for statement in scope.body:
        yield from [statement] if statement.name else _members(statement)


def _definitions(scope: Statement, prefix: str) -> Iterator[tuple[int, str]]:
    for member in _members(scope):
        if member.kind != "variable" or scope.kind != "def":
            yield member.first, prefix + member.name
            yield from _definitions(member, f"{prefix}{member.name}.")


def _regions(scope: Statement, first: int, last: int, owner: str) -> Iterator[tuple[int, int, str]]:
    for member in _members(scope):
        if member.kind == "variable":
            continue
        yield first, member.first - 1, owner
        name = f"{owner}.{member.name}" if owner else member.name
        if member.kind == "class" and member.last - member.first >= MAX_LINES:
            yield from _regions(member, member.first, member.last, name)
        else:
            yield member.first, member.last, name
        first = member.last + 1
    yield first, last, owner


def _windows(source: Source, first: int, last: int) -> Iterator[tuple[int, int]]:
    """Stretches that fit, with no blank ends."""
    filled = source.filled[bisect_left(source.filled, first) : bisect_right(source.filled, last)]
    for start in range(0, len(filled), MAX_LINES):
        fitting = filled[start : start + MAX_LINES]
        yield fitting[0], fitting[-1]
