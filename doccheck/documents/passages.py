"""A document's prose in pieces that can be read alone, and its sentences as claims."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from doccheck.documents.blocks import Block, Document
from doccheck.models import Claim
from doccheck.syntax.located import Located

MAX_PASSAGE_LENGTH = 4000
MAX_LISTING_LINES = 40
MAX_CONTEXT_LENGTH = 600
_SENTENCE_BREAK = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?])\s+(?=[A-Z`*\[(])")
_TWO_WORDS = re.compile(r"[^\W\d]{2}.*?\W.*?\w", re.DOTALL)


@dataclass(frozen=True)
class Passage:
    """Blocks from one section or docstring."""

    document: Document
    blocks: tuple[Block, ...]

    @property
    def title(self) -> str:
        return _title(self.blocks[0])

    @property
    def place(self) -> tuple[str, int]:
        """Its path and its first line."""
        return self.document.path, self.document.line_table.line(self.blocks[0].text.start)

    def label(self, block: Block) -> str:
        """What one of its blocks is: in a docstring, the section that it stands in."""
        if block.section or not block.docstring:
            return block.section or block.kind
        blocks, column = block.docstring.blocks, self._column
        headings = [other for other in blocks[: blocks.index(block)] if other.kind == "heading"]
        is_inside = headings and (block.headings or column(block) > column(headings[-1]))
        return headings[-1].plain.lower() if is_inside else block.kind

    def _column(self, block: Block) -> int:
        return self.document.place(block.text).span.column

    def claim(self, block: Block, where: Located) -> Claim:
        claim = self.document.claim(None, where, block, None)
        return claim.model_copy(update={"context": _context(block, where, self.label(block))})

    def sentences(self) -> Iterator[Claim]:
        """What a reading without a model takes for the claims."""
        for block in self.blocks:
            for sentence in _sentences(block):
                yield self.claim(block, sentence)


def passages(document: Document, blocks: Iterable[Block] | None = None) -> list[Passage]:
    """Those of the whole document, or of some of its blocks."""
    readable = filter(_is_readable, document.blocks if blocks is None else blocks)
    return [
        Passage(document, part)
        for _, section in groupby(readable, lambda block: block.docstring or block.headings)
        for part in _parts(section)
    ]


def find_quote(quote: str, text: str) -> re.Match[str] | None:
    """Where a text has these very words. Only white space may differ, as lines get wrapped."""
    words = quote.split()
    return re.search(r"\s+".join(map(re.escape, words)), text) if words else None


def _is_readable(block: Block) -> bool:
    text = block.text.text
    if block.kind == "code":
        return bool(text.strip()) and text.count("\n") <= MAX_LISTING_LINES
    return block.is_prose and block.kind != "heading" and _TWO_WORDS.search(text) is not None


def _parts(section: Iterable[Block]) -> Iterator[tuple[Block, ...]]:
    part: list[Block] = []
    length = 0
    for block in section:
        if part and length + len(block.text.text) > MAX_PASSAGE_LENGTH:
            yield tuple(part)
            part, length = [], 0
        part.append(block)
        length += len(block.text.text)
    yield tuple(part)


def _sentences(block: Block) -> Iterator[Located]:
    start = 0
    if block.kind in ("paragraph", "item"):
        for gap in _SENTENCE_BREAK.finditer(block.text.text):
            yield block.text.slice(start, gap.start()).strip()
            start = gap.end()
    yield block.text.slice(start).strip()


def _title(block: Block) -> str:
    if block.docstring:
        return f"docstring of {block.docstring.owner or 'the module'}"
    return " > ".join(heading.plain for heading in block.headings)


def _context(block: Block, where: Located, label: str) -> str:
    above = [other for other in (block.lead, block.parent, block.header) if other]
    middle = max(0, block.text.text.find(where.text))
    parts = [
        _title(block),
        "" if label == block.kind else label,
        *(other.text.text[-MAX_CONTEXT_LENGTH:] for other in above if other.kind != "heading"),
        block.text.text[max(0, middle - MAX_CONTEXT_LENGTH) : middle + MAX_CONTEXT_LENGTH],
    ]
    return "\n".join(filter(None, map(str.strip, parts)))
