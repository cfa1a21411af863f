"""Finds the words that a document writes as code, whatever they name."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document, Located
from doccheck.patterns import regex

SHORTEST_WORD = 4
LONGEST_WORD = 80
_WORD = regex(
    r"(?<![\w\\*{}<>%-])(?:--?)?[A-Za-z_]\w*+(?:-\w++)*+(?<!_)(?![*{<-])",
    re.ASCII,
)
"""A piece of a pattern, such as `on_{verb}` or `*-check`, is no word."""


def code_words(document: Document) -> set[str]:
    code = "\n".join(each.text for block in document.blocks for each in _stretches(block))
    return {word for word in set(_WORD.findall(code)) if SHORTEST_WORD <= len(word) <= LONGEST_WORD}


def _stretches(block: Block) -> Iterator[Located]:
    if block.kind == "code":
        yield block.text
    yield from (code.text for code in block.codes)
    yield from (reference.name for reference in block.references)
    if block.annotation:
        yield block.annotation
