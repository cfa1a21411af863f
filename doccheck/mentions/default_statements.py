"""Finds where a document gives a name its default: entries, written signatures and sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from doccheck.documents import Block, Document, Located
from doccheck.index.python.callees import CalleeReference
from doccheck.mentions.entries import Entry, candidates, entries, key_entries, signature_callee
from doccheck.mentions.prose_names import ProseName, prose_names
from doccheck.mentions.sentences import sentence_around
from doccheck.mentions.stated_defaults import Stated, parse_value, stated_default, value_from
from doccheck.mentions.stated_types import marked_optional
from doccheck.mentions.wording import Excuses
from doccheck.mentions.written_parameters import is_signature, split_parameters
from doccheck.patterns import regex

_DEFAULTS_TO = regex(
    r"(?:\s+(?:keyword )?(?:parameter|argument|option"
    r"|setting))?,?\s+(?:which\s+)?(?:defaults\s+to|\(default(?:s to|:)?)\s+"
)
_THE_DEFAULT_OF = regex(r"(?i)\b(?:the default (?:(?:value )?(?:for|of) )?|by default,? )$")


class DefaultStatement(NamedTuple):
    stated: Stated
    block: Block
    name: str
    about: CalleeReference
    excuses: Excuses
    is_source: bool = False
    """Whether a directive gives it as source, rather than words that say what it comes to."""


def default_statements(document: Document) -> Iterator[DefaultStatement]:
    for entry in (*entries(document), *key_entries(document)):
        if stated := _stated_by(entry):
            block, about = entry.block, entry.callee(document)
            is_source = _is_directive(block) and not stated_default(entry.texts)
            yield DefaultStatement(stated, block, entry.plain_name, about, entry.excuses, is_source)
    for name in prose_names(document):
        if name.arguments:
            yield from _in_signature(document, name, name.arguments)
        elif stated := _in_sentence(name):
            about = _about(document, name)
            yield DefaultStatement(stated, name.block, name.where.text, about, name.excuses)


def optional_entries(document: Document) -> Iterator[tuple[Located, Entry]]:
    """A docstring's parameters that are marked `optional`, and are given no default."""
    for entry in entries(document):
        block = entry.block
        is_parameter = entry.owner and block.section == "parameters" and len(block.names) == 1
        word = marked_optional(block) if is_parameter and entry.name.text[0] not in "*\\" else None
        if word and not _stated_by(entry):
            yield word, entry


def _stated_by(entry: Entry) -> Stated | None:
    """Beside a `None` in the column of defaults, the description gives what that comes to."""
    in_cell = value_from(entry.default_cell) if entry.default_cell else None
    if entry.default_cell and not (in_cell and in_cell.value.is_name("None")):
        return in_cell
    stated = stated_default(entry.texts)
    # A string that ends an entry's type may go on in the next line, which is its description.
    is_cut = stated and any(
        stated.where.end == text.end and rest.text.startswith(("'", '"'))
        for text, rest in pairwise(entry.texts)
    )
    return in_cell if is_cut else stated or in_cell


def _in_signature(
    document: Document, name: ProseName, arguments: Located
) -> Iterator[DefaultStatement]:
    written = split_parameters(arguments)
    if not (about := is_signature(name, written) and signature_callee(document, name, written)):
        return
    if [each.text for each in written[:-1]] == ["..."]:
        return  # `Axis(..., circular=True)` shows what one keyword does.
    for each in written:
        if each.name and each.default and (value := parse_value(each.default.text, True)):
            stated, block = Stated(each.default, value), name.block
            is_source = _is_directive(block)
            yield DefaultStatement(stated, block, each.name.text, about, name.excuses, is_source)


def _is_directive(block: Block) -> bool:
    return block.kind == "term" and bool(block.references)


def _in_sentence(name: ProseName) -> Stated | None:
    """As in "`retries` defaults to 3" and "the default `retries` is 3"."""
    if (
        name.code is None
        or len(name.parts) > 1
        or name.block.kind != "paragraph"
        or name.block.parent
    ):
        return None
    text, code = name.block.text, name.code
    sentence = text.text[sentence_around(name.block, code.start)[0] : code.start]
    if re.search(r"(?i)\b(?:if|when|unless|otherwise|then|case)\b", sentence):
        return None
    link = _DEFAULTS_TO.match(text.text, code.end)
    if not link and _THE_DEFAULT_OF.search(sentence):
        link = re.compile(r"\s+is\s+").match(text.text, code.end)
    return value_from(text, link.end()) if link else None


def _about(document: Document, name: ProseName) -> CalleeReference:
    if name.block.docstring:
        return CalleeReference(document.path, name.block.docstring.owner)
    return CalleeReference(document.path, candidates=candidates(document, name.page, name.block))
