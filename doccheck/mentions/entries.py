"""Finds the places where docs describe one parameter: docstring entries, list items and rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from doccheck.documents import Block, Document, Located
from doccheck.index.python.callees import CalleeReference
from doccheck.index.python.references import Reference, Trust
from doccheck.mentions.examples import Page, pages
from doccheck.mentions.excuses import section_excuses
from doccheck.mentions.prose_names import ProseName, headings_of, prose_names
from doccheck.mentions.wording import Excuses
from doccheck.patterns import regex

MAX_CANDIDATES = 6
_OPENING = regex(
    r"[|\s]*(?P<bold>\*\*|__)?(?P<tick>``?)?(?P<name>[a-z_][a-z0-9_]*)"
    r"(?(tick)(?:(?::|\s*=)[^`]*)?(?P=tick))(?(bold):?(?P=bold))"
)
_NAME_COLUMN = regex(
    r"(?i)\W*(?:name|param(?:eter)?s?|arg(?:ument)?s?|options?|keywords?|fields?|settings?|attributes?)\W*"
)


@dataclass
class Entry:
    name: Located
    block: Block
    texts: list[Located]
    """What is said of it."""
    owner: str | None = None
    callees: tuple[Reference, ...] = ()
    siblings: tuple[str, ...] = ()
    default_cell: Located | None = None
    excuses: Excuses = ()

    @property
    def plain_name(self) -> str:
        return self.name.text.lstrip("\\*")

    def callee(self, document: Document) -> CalleeReference:
        return CalleeReference(document.path, self.owner, self.callees, self.siblings)


def entries(document: Document) -> list[Entry]:
    return document.derived(_read_entries)


def _read_entries(document: Document) -> list[Entry]:
    if document.docstrings:
        return list(_in_docstrings(document))
    listed = (entry for page in pages(document) for entry in _in_lists(document, page))
    return [*_in_fields(document), *listed]


def _in_docstrings(document: Document) -> Iterator[Entry]:
    for docstring in document.docstrings:
        if docstring.kind in ("attribute", "parameter"):
            owner, _, described = docstring.owner.rpartition(".")
            prose = [block for block in docstring.blocks if block.is_prose and not block.container]
            if prose and owner:
                yield Entry(
                    Located(described, docstring.text.start),
                    prose[0],
                    [block.text for block in prose],
                    owner,
                )
        listed = [
            b for b in docstring.blocks if b.section in ("parameters", "keywords", "attributes")
        ]
        names = [name.text.lstrip("\\*") for block in listed for name in block.names]
        for block in listed if docstring.kind in ("function", "class") else ():
            further = [
                b.text
                for b in docstring.blocks
                if b.parent is block and b.kind == "paragraph" and not b.container
            ]
            texts = [text for text in (block.annotation, block.description, *further) if text]
            for name in block.names:
                entry = Entry(name, block, texts if len(block.names) == 1 else [], docstring.owner)
                entry.siblings = tuple(
                    dict.fromkeys(other for other in names if other != entry.plain_name)
                )
                yield entry


def _in_fields(document: Document) -> Iterator[Entry]:
    """The parameters that a page describes under a signature."""
    fields: dict[Block, list[Block]] = {}
    for block in document.blocks:
        if block.parent and block.section in ("parameters", "keywords"):
            fields.setdefault(block.parent, []).append(block)
    for signature, listed in fields.items():
        named = document.derived(_names_by_block).get(id(signature), ())
        callees = tuple(filter(None, (name.reference() for name in named)))
        names = dict.fromkeys(block.names[0].text.lstrip("\\*") for block in listed)
        for block in listed:
            texts = [text for text in (block.annotation, block.description) if text]
            entry = Entry(block.names[0], block, texts, callees=callees)
            entry.siblings = tuple(name for name in names if name != entry.plain_name)
            entry.excuses = section_excuses(document, block)
            yield entry


def _in_lists(document: Document, page: Page) -> Iterator[Entry]:
    lists: dict[tuple[int, int, str], list[Entry]] = {}
    under: dict[int, list[Block]] = {}
    for block in page.blocks:
        if block.kind == "paragraph" and (
            holder := block.parent or next(iter(block.headings[-1:]), None)
        ):
            under.setdefault(id(holder), []).append(block)
    for block in page.blocks:
        if entry := _entry(block):
            entry.excuses = section_excuses(document, block)
            entry.texts += [paragraph.text for paragraph in under.get(id(block), ())]
            introduced_by = block.headings[-1:] if block.kind == "heading" else [block.lead]
            lists.setdefault(
                (id(next(iter(introduced_by), None)), id(block.parent), block.kind), []
            ).append(entry)
    for listed in lists.values():
        callees = candidates(document, page, listed[0].block)
        names = [entry.plain_name for entry in listed]
        for entry in listed:
            entry.callees, entry.siblings = (
                callees,
                tuple(name for name in names if name != entry.plain_name),
            )
            yield entry


def _entry(block: Block) -> Entry | None:
    if block.kind not in ("item", "term", "row", "heading") or (
        block.kind == "row" and not block.header
    ):
        return None
    match = _OPENING.match(block.text.text)
    if not match:
        return None
    rest = block.text.slice(match.end())
    titles = [cell.text for cell in block.header.cells] if block.header else []
    is_named_column = bool(titles) and _NAME_COLUMN.fullmatch(titles[0]) is not None
    if not (
        match["tick"]
        or match["bold"]
        or is_named_column
        or (block.kind == "heading" and "_" in match["name"])
    ):
        return None
    if not re.match(r"\s*(?:$|[-–—:(|*_]|\n)", rest.text) or (
        block.kind == "heading" and rest.text.strip()
    ):
        return None
    entry = Entry(block.text.group(match, "name"), block, [rest])
    for title, cell in zip(titles, block.cells, strict=False):
        if re.fullmatch(r"(?i)\W*defaults?(?: value)?\W*", title):
            entry.default_cell = cell
    return entry


def candidates(document: Document, page: Page, block: Block) -> tuple[Reference, ...]:
    """The callables that a block of a page may be describing, the likeliest first."""
    near = [block] if block.kind == "paragraph" else []
    near += [other for other in (block.parent, block.lead) if other and other.kind != "heading"]
    by_block = document.derived(_names_by_block)
    named = [
        name
        for other in near
        for name in by_block.get(id(other), ())
        if name.arguments
        or name.parts[-1][0].isupper()
        or len(name.parts) > 1
        or name.parts[0] in page.bindings
    ]
    in_section = [
        call.callee for call in page.calls if call.block.headings[-1:] == block.headings[-1:]
    ]
    found = [
        *(name.reference() for name in named),
        *headings_of(block, page),
        *(callee.at_most(Trust.LIKELY) for callee in in_section),
    ]
    return tuple(dict.fromkeys(filter(None, found)))[:MAX_CANDIDATES]


def _names_by_block(document: Document) -> dict[int, list[ProseName]]:
    by_block: dict[int, list[ProseName]] = {}
    for name in prose_names(document):
        by_block.setdefault(id(name.block), []).append(name)
    return by_block
