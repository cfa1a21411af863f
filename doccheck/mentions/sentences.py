"""Finds the sentence around a stretch of prose."""

from doccheck.documents import Block
from doccheck.patterns import regex

_SENTENCE_END = regex(r"[.!?](?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?=\s+[A-Z`*\[(]|\s*$)")
_LONGEST_SENTENCE = 600


def sentence_around(block: Block, start: int, end: int | None = None) -> tuple[int, int]:
    """The extent of the sentence that holds a stretch of a block's text."""
    text = block.text.text
    end = start if end is None else end
    first = max(0, start - _LONGEST_SENTENCE)
    for stop in _SENTENCE_END.finditer(text, first, min(len(text), start + 2)):
        if stop.end() <= start:
            first = stop.end()
    limit = min(len(text), end + _LONGEST_SENTENCE)
    after = _SENTENCE_END.search(text, end, limit)
    return first, after.end() if after else limit


def last_sentence(block: Block) -> str:
    text = block.text.text
    return text[sentence_around(block, max(0, len(text) - 2))[0] :]
