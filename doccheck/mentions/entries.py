"""Finds the places where docs describe one parameter: docstring entries, list items and rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from doccheck.documents import Block, Docstring, Document, Located
from doccheck.index.python.callees import CalleeReference
from doccheck.index.python.references import Reference, Trust
from doccheck.mentions.examples import Page, pages
from doccheck.mentions.excuses import section_excuses
from doccheck.mentions.placeholders import KINDS_OF_VALUE
from doccheck.mentions.prose_names import ProseName, headings_of, prose_names
from doccheck.mentions.wording import Excuses
from doccheck.mentions.written_parameters import Written, has_receiver
from doccheck.patterns import regex

MAX_CANDIDATES = 6
MAX_NEIGHBOURS = 32
"""On each side. Without a limit, the claims of a list would grow with the square of its length."""
_OPENING = (
    r"[|\s]*(?P<bold>\*\*|__)?(?P<tick>``?)?(?P<name>{})"
    r"(?(tick)(?:(?::|\s*=)[^`]*)?(?P=tick))(?(bold):?(?P=bold))"
)
_PARAMETER = regex(_OPENING.format(r"[a-z_][a-z0-9_]*"))
_KEY = regex(_OPENING.format(r"[a-z]\w*(?:-\w+)+|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+"))
_ITEM = regex(r"[-*+] +(?P<tick>`{0,2})(?P<name>[a-z]\w+)(?P=tick) ?(?:\([^()]*\))? ?:")
_SUBJECT = regex(r"(?P<mark>\*\*?|``?)(?P<name>\w+)(?P=mark)(?=[,:]| [-(]| is )")
"""The start of a paragraph about one parameter."""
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
    """The other names in its list, in their order."""
    position: int = 0
    """How many of those stand before it."""
    is_repeated: bool = False
    """Whether its list has described the name already."""
    default_cell: Located | None = None
    excuses: Excuses = ()

    @property
    def plain_name(self) -> str:
        return self.name.text.replace("\\", "").lstrip("*")

    def callee(self, document: Document) -> CalleeReference:
        return CalleeReference(document.path, self.owner, self.callees, self.siblings)


def entries(document: Document) -> list[Entry]:
    return document.derived(_read_entries)


def _read_entries(document: Document) -> list[Entry]:
    if document.docstrings:
        return list(_in_docstrings(document))
    listed = (entry for page in pages(document) for entry in _in_lists(document, page, _PARAMETER))
    return [*_in_fields(document), *listed]


def key_entries(document: Document) -> Iterator[Entry]:
    """Those that need not be parameters: a page's `max-heat` or `MAX_HEAT`, a docstring's items."""
    for block in document.blocks:
        if block.docstring and block.kind == "item" and (match := _ITEM.match(block.text.text)):
            is_parameter = match["name"] in block.docstring.parameters
            owner = block.docstring.owner if is_parameter else None
            yield Entry(
                block.text.group(match, "name"), block, [block.text.slice(match.end())], owner
            )
        elif block.docstring and block.kind == "paragraph" and not block.parent:
            match = _SUBJECT.match(block.text.text)
            if match and match["name"] in block.docstring.parameters:
                rest = block.text.slice(match.end())
                if not _names_another(rest.text, match["mark"], block.docstring):
                    yield Entry(
                        block.text.group(match, "name"), block, [rest], block.docstring.owner
                    )
    for page in () if document.docstrings else pages(document):
        yield from _in_lists(document, page, _KEY)


def _names_another(text: str, mark: str, docstring: Docstring) -> bool:
    marked = re.findall(rf"{re.escape(mark)}(\w+){re.escape(mark)}", text)
    return any(name in docstring.parameters for name in marked)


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
        if docstring.kind in ("function", "class"):
            for sections in (("parameters", "keywords"), ("attributes",)):
                yield from _with_siblings(list(_in_sections(docstring, sections)))


def _in_sections(docstring: Docstring, sections: tuple[str, ...]) -> Iterator[Entry]:
    further: dict[Block, list[Located]] = {}
    for block in docstring.blocks:
        if block.parent and block.kind == "paragraph" and not block.container:
            further.setdefault(block.parent, []).append(block.text)
    described: set[str] = set()
    keys = set(_keys_of_a_parameter(docstring))
    for block in docstring.blocks:
        if block.kind == "heading":
            described.clear()
        if block.section not in sections or block in keys:
            continue
        texts = [*filter(None, (block.annotation, block.description)), *further.get(block, ())]
        for name in block.names:
            entry = Entry(name, block, texts if len(block.names) == 1 else [], docstring.owner)
            # A field that only gives the type has no description, and stands beside one that has.
            # Entries for several names each are the ways in which those go together.
            if block.description is not None and len(block.names) == 1:
                entry.is_repeated = name.text in described
                described.add(name.text)
            yield entry


def _keys_of_a_parameter(docstring: Docstring) -> Iterator[Block]:
    """The fields that follow a line such as "The session should contain:", up to a real one."""
    is_announced = False
    for block in docstring.blocks[1:]:
        if block.kind == "paragraph" and not block.parent:
            text = block.text.text
            named = set(re.findall(r"\w+", text.rpartition(". ")[2]))
            is_announced = text.endswith(":") and not named.isdisjoint(docstring.parameters)
        elif block.kind == "heading" or any(n.text in docstring.parameters for n in block.names):
            is_announced = False
        elif is_announced:
            yield block


def _with_siblings(listed: list[Entry]) -> list[Entry]:
    names: list[str] = []
    firsts: dict[str, int] = {}
    for entry in listed:
        if entry.plain_name not in firsts:
            firsts[entry.plain_name] = len(names)
            names.append(entry.plain_name)
        first = firsts[entry.plain_name]
        entry.position = len(names) if entry.is_repeated else first
    for entry in listed:
        at = entry.position
        before = names[max(0, at - MAX_NEIGHBOURS) : at]
        after = names[at + (not entry.is_repeated) : at + MAX_NEIGHBOURS]
        entry.siblings, entry.position = (*before, *after), len(before)
    return listed


def _in_fields(document: Document) -> Iterator[Entry]:
    """The parameters that a page describes under a signature."""
    fields: dict[Block, list[Block]] = {}
    for block in document.blocks:
        if block.parent and block.section in ("parameters", "keywords"):
            fields.setdefault(block.parent, []).append(block)
    for signature, listed in fields.items():
        named = document.derived(_names_by_block).get(id(signature), ())
        callees = tuple(filter(None, (name.reference() for name in named)))
        found = []
        for block in listed:
            texts = [text for text in (block.annotation, block.description) if text]
            excuses = section_excuses(document, block)
            entry = Entry(block.names[0], block, texts, callees=callees, excuses=excuses)
            if re.search(rf"[(,\[]\s*{entry.plain_name}\b", signature.text.text):
                # The page is true to its own signature, which `wrong-signature` weighs.
                trust = Trust.GUESS if entry.plain_name in KINDS_OF_VALUE else Trust.LIKELY
                entry.callees = tuple(callee.at_most(trust) for callee in callees)
            found.append(entry)
        yield from _with_siblings(found)


def _in_lists(document: Document, page: Page, opening: re.Pattern[str]) -> Iterator[Entry]:
    lists: dict[tuple[int, int, str], list[Entry]] = {}
    under: dict[int, list[Block]] = {}
    for block in page.blocks:
        if block.kind == "paragraph" and (
            holder := block.parent or next(iter(block.headings[-1:]), None)
        ):
            under.setdefault(id(holder), []).append(block)
    for block in page.blocks:
        if entry := _entry(block, opening):
            entry.excuses = section_excuses(document, block)
            entry.texts += [paragraph.text for paragraph in under.get(id(block), ())]
            introduced_by = block.headings[-1:] if block.kind == "heading" else [block.lead]
            lists.setdefault(
                (id(next(iter(introduced_by), None)), id(block.parent), block.kind), []
            ).append(entry)
    for listed in lists.values():
        callees = candidates(document, page, listed[0].block)
        for entry in _with_siblings(listed):
            entry.callees = callees
            yield entry


def _entry(block: Block, opening: re.Pattern[str]) -> Entry | None:
    if block.kind not in ("item", "term", "row", "heading") or (
        block.kind == "row" and not block.header
    ):
        return None
    match = opening.match(block.text.text)
    if not match:
        return None
    rest = block.text.slice(match.end())
    titles = [cell.text for cell in block.header.cells] if block.header else []
    is_named_column = bool(titles) and _NAME_COLUMN.fullmatch(titles[0]) is not None
    if not (
        match["tick"]
        or match["bold"]
        or is_named_column
        or (block.kind in ("heading", "term") and "_" in match["name"])
    ):
        return None
    if not re.match(r"\s*(?:$|[–—:(|*_]|-(?![a-z])|(?<=\s)-|\n)", rest.text) or (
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


def signature_callee(
    document: Document, name: ProseName, written: list[Written]
) -> CalleeReference | None:
    """What a written signature may declare. Prose gives a method as an instance has it."""
    *above, last = name.parts
    if name.where.text == "__init__":
        meant = [*headings_of(name.block, name.page)][:1]
    elif (
        (reference := name.reference())
        and above
        and above[-1][0].isupper()
        and not name.is_relative
    ):
        meant = [reference._replace(steps=(*reference.steps[:-1], "instance", f".{last}"))]
    else:
        meant = [reference] if reference else []
    if not above and not name.is_markup and has_receiver(written):
        owners = candidates(document, name.page, name.block)
        methods = [owner.then("()", f".{last}").at_most(Trust.LIKELY) for owner in owners]
        meant = [*meant, *methods] if name.is_relative or last == "__init__" else methods or meant
    return CalleeReference(document.path, candidates=tuple(meant)) if meant else None


def _names_by_block(document: Document) -> dict[int, list[ProseName]]:
    by_block: dict[int, list[ProseName]] = {}
    for name in prose_names(document):
        by_block.setdefault(id(name.block), []).append(name)
    return by_block
