"""Finds the words that a document writes as code, whatever they name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.documents import Block, Document, Located
from doccheck.patterns import regex

SHORTEST_WORD = 4
LONGEST_WORD = 80
_WORD = regex(
    r"(?<![\w\\*{}<>%-])(?:__\w+__\b|(?:--?)?[A-Za-z_]\w*+(?:-\w++)*+(?<!_))(?![*{<-])",
    re.ASCII,
)
"""A piece of a pattern, such as `on_{verb}` or `*-check`, is no word."""
_COMPOUND = regex(r"\w*(?:[a-z][A-Z]|[A-Za-z0-9]_[A-Za-z])\w*")
_IDENTIFIER = regex(
    rf"(?<![\w\\])(?:(?<!-)--[a-z][\w-]{{4,{LONGEST_WORD}}}|\w{{6,{LONGEST_WORD}}})(?!\w)"
)
_UNLIKE_ENGLISH = regex(r"^--|_|[a-z][A-Z]|[A-Z]{2}[a-z]")
_EXPANSION = regex(r"\$\{(\w+)\}")
_EMPHASIS = regex(r"(?<![\w*])(\*\*?)(\w+)\1")
_TAG = regex(r"</?(?:b|code|d[dt]|div|em|i|li|p|span|strong|t[dht])>")
_LAST_NAME = regex(r"\A[\w.~@]*?(\w+)(?:\(.*\)|=.*)?\Z")
_OF_CLASS = regex(r"[A-Z][a-z]\w*\.[a-z]")
_MODULE_PATH = regex(
    r"(?<![\w./-])(?P<root>[a-z]\w{3,}+)(?:(?:\.| import \(?\s*)(?P<member>[A-Za-z_]\w*+))?"
)
ROLES = ("func", "meth", "class", "attr", "exc", "data")
_KIND = regex(
    r"(?:\(\))?`*\s+(?:keyword |class |helper )?(?:argument|parameter|setting|method|class"
    r"|attribute|property|function|option|exception|decorator|keyword|configuration|hook)s?\b"
)


def code_words(document: Document) -> set[str]:
    """Those that are marked as code, and those in prose that are spelt like identifiers."""
    code = "\n".join(each.text for block in document.blocks for each in _stretches(block))
    prose = " ".join(block.text.text for block in document.blocks if _has_prose(block))
    # Most words of prose are plain, and `islower` passes over them faster than a pattern.
    odd = " ".join(each for each in set(prose.split()) if "_" in each or not each[1:].islower())
    odd = _EXPANSION.sub(r" \1 ", _TAG.sub(" ", _EMPHASIS.sub(r"\2", odd)))
    code = _EXPANSION.sub(r" \1 ", code)
    words = {*_WORD.findall(code), *filter(_COMPOUND.fullmatch, _WORD.findall(odd))}
    sized = (word for word in words if SHORTEST_WORD <= len(word) <= LONGEST_WORD)
    # `-vvv` is one flag, given several times.
    return {word for word in sized if word[0] != "-" or len(set(word)) > 2}


def identifiers(document: Document) -> set[str]:
    """All that is spelt like a name of several parts or an option, whatever stands around it."""
    blocks = (block for block in document.blocks if block.kind == "code" or _has_prose(block))
    text = " ".join({word for block in blocks for word in block.text.text.split()})
    return {word for word in _IDENTIFIER.findall(text) if _UNLIKE_ENGLISH.search(word)}


def named_words(document: Document) -> set[str]:
    """Those that a role, a class before or a word such as "method" after shows to be defined."""
    named = (
        _LAST_NAME.search(code.text.text)
        for block in document.blocks
        for code in block.codes
        if not code.link
        and (
            code.role in ROLES
            or _KIND.match(block.text.text, code.end)
            or _OF_CLASS.match(code.text.text)
        )
    )
    return {match[1] for match in named if match}


class ModulePath(NamedTuple):
    root: Located
    member: str
    """The name that is taken from it, if any."""
    block: Block


def module_paths(document: Document) -> Iterator[ModulePath]:
    """Each word of code that is imported, or that starts a dotted name."""
    for block in document.blocks:
        for stretch in _stretches(block):
            for match in _MODULE_PATH.finditer(stretch.text):
                is_imported = stretch.text.endswith("import ", 0, match.start())
                if match["member"] or is_imported:
                    yield ModulePath(stretch.group(match, "root"), match["member"] or "", block)


def _has_prose(block: Block) -> bool:
    return block.kind != "code" and not block.text.text.lstrip().startswith(("<script", "<style"))


def _stretches(block: Block) -> Iterator[Located]:
    if block.kind == "code":
        yield block.text
    yield from (code.text for code in block.codes)
    yield from (reference.name for reference in block.references)
    if block.annotation:
        yield block.annotation
