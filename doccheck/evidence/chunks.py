"""Cuts source files into pieces that are worth showing whole."""

from collections.abc import Iterator
from dataclasses import dataclass

from doccheck.documents import is_python
from doccheck.evidence.sources import MAX_LINES, Source
from doccheck.index.project import Project
from doccheck.index.python.facts import Definition, Module
from doccheck.index.python.reading import MODULE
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

    def evidence(self, relevance: float) -> Evidence:
        summary = f"in `{self.owner}`" if self.owner else ""
        return self.source.evidence(self.first, self.last, summary, relevance)


def chunks_of(project: Project, source: Source) -> Iterator[Chunk]:
    """A function or a small class is one chunk, and so is what stands between two of them."""
    with project.unrecorded():
        module = (
            project.facts(MODULE, source.path) if is_python(source.path) else None
        ) or Module()
    starts = [(module.places[found.place].line, name) for name, found in module.definitions()]
    for first, last, owner in _regions(module, module.names, 1, len(source.lines), ""):
        for start, end in _windows(source, first, last):
            defined = dict.fromkeys(name for line, name in starts if start <= line <= end)
            yield Chunk(source, start, end, owner, tuple(defined))


def _regions(
    module: Module, names: dict[str, list[Definition]], first: int, last: int, owner: str
) -> Iterator[tuple[int, int, str]]:
    inner = [d for same in names.values() for d in same if d.kind in ("function", "class")]
    for definition in sorted(inner, key=lambda d: module.places[d.place]):
        _, _, start, end = module.places[definition.place]
        if start < first:
            continue
        yield first, start - 1, owner
        name = f"{owner}.{definition.name}" if owner else definition.name
        if definition.kind == "class" and end - start >= MAX_LINES:
            yield from _regions(module, definition.members, start, end, name)
        else:
            yield start, end, name
        first = end + 1
    yield first, last, owner


def _windows(source: Source, first: int, last: int) -> Iterator[tuple[int, int]]:
    """Stretches that fit, with no blank ends. A long docstring parts a signature from its body."""
    filled = [
        n for n in range(first, min(last, len(source.lines)) + 1) if source.lines[n - 1].strip()
    ]
    while filled:
        fitting = [line for line in filled[:MAX_LINES] if line < filled[0] + MAX_LINES]
        if len(fitting) < len(filled):
            gaps = [(filled[n + 1] - line, n) for n, line in enumerate(fitting)]
            widest, before = max(gaps)
            if widest > MAX_LINES // 8:
                fitting = fitting[: before + 1]
        yield fitting[0], fitting[-1]
        filled = filled[len(fitting) :]
