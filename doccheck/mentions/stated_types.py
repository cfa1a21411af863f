"""Reads the types that a docstring gives, in code or in words."""

import re
from typing import NamedTuple

from doccheck.documents import Block, Located
from doccheck.patterns import regex

_SPELLINGS = {
    "bool": "bool boolean",
    "number": "int integer float number",
    "str": "str string",
    "bytes": "bytes",
    "dict": "dict dictionary mapping mutablemapping ordereddict defaultdict",
    "collection": "list tuple set frozenset",
    "iterator": "generator iterator",
}
FAMILIES = {word: family for family, words in _SPELLINGS.items() for word in words.split()}
"""For each name of a built-in type, those that docs don't tell it from."""

_REMARK = regex(r"(?is)\s*(?:[,(]\s*[*_]?(?:optional|default|required|keyword).*|\.)?$")
_OPTIONAL = regex(r"(?:^|[,(])\s*[*_]?(optional)[*_]?\s*(?:$|[,.(]|\))")
_LABELLED = regex(r"\s*\(([Oo]ptional)\)")
_MARKUP = regex(r":[\w:]+:(?=`)|\[(?=`)|(?<=`)\](?![\[(])|[`~]")
_PLAIN_TYPE = regex(r"(?:an?\s+)?(?:\w+\.)*(\w+)(?:\[.*\]|\s+of\s+\w+)?")
_CLASS_NAME = regex(r"""(?<![\w"'-])[A-Z][a-z0-9]+[A-Z]\w*(?![\w"'.-])""")
_OPENS_WITH_TYPE = regex(r"(?:An?|The) (tuple|dict(?:ionary)?|list) (?:of|with|containing)\b")
_OPENS_WITH_VALUE = regex(r"[`*]*(?:An?|The|True|False|Whether|List|Tuple|Dict\w*)\b")
_NOTHING = regex(r"(?i)\b(?:none|nothing|no|not|never|void|noreturn|in.?place|n/a)\b")


class StatedType(NamedTuple):
    where: Located
    families: tuple[str, ...]
    classes: tuple[str, ...] = ()
    """The alternatives that are not built in."""
    is_in_words: bool = False


def _written_type(entry: Block) -> Located | None:
    """An entry's type, without remarks such as `optional`."""
    if entry.annotation is None:
        return None
    remark = _REMARK.search(entry.annotation.text)
    return entry.annotation.slice(0, remark.start() if remark else None)


def without_markup(written: str) -> str:
    return _MARKUP.sub("", written)


def stated_type(entry: Block) -> StatedType | None:
    """`None` unless every alternative is a built-in type or the name of a class."""
    where = _written_type(entry)
    if where is None:
        return _type_in_words(entry) if entry.section == "returns" else None
    text = re.sub(r"^Optional\[(.*)\]$", r"\1", without_markup(where.text))
    families, classes = set(), set()
    for option in re.split(r"\s+or\s+|\s*\|\s*(?![^\[]*\])", text):
        match = None if _has_several(option) else _PLAIN_TYPE.fullmatch(option.strip())
        if match and option.endswith("[]"):
            families.add(FAMILIES["list"])
        elif match and match[1].lower() in FAMILIES:
            families.add(FAMILIES[match[1].lower()])
        elif not match or not match[1][0].isupper():
            return None
        elif match[1] != "None":
            classes.add(match[1])
    stated = StatedType(where, tuple(sorted(families)), tuple(sorted(classes)))
    return stated if families or classes else None


def _has_several(text: str) -> bool:
    """Whether a comma stands outside the brackets, as between the parts of a tuple."""
    commas = (comma.start() for comma in re.finditer(",", text))
    return any(text.count("[", 0, at) == text.count("]", 0, at) > 0 for at in commas)


def _type_in_words(result: Block) -> StatedType | None:
    """As in "A tuple of the name and the id"."""
    text = result.description or result.text
    match = _OPENS_WITH_TYPE.match(text.text)
    return match and StatedType(text.group(match, 1), (FAMILIES[match[1]],), is_in_words=True)


def class_names(entry: Block) -> list[Located]:
    """The words in an entry's type that can only be the names of classes."""
    where = _written_type(entry)
    return [where.group(match) for match in _CLASS_NAME.finditer(where.text)] if where else []


def marked_optional(entry: Block) -> Located | None:
    """The word `optional` beside an entry's type, or in brackets before its description."""
    for text, find in ((entry.annotation, _OPTIONAL.search), (entry.description, _LABELLED.match)):
        if text and (match := find(text.text)):
            return text.group(match, 1)
    return None


def promised_result(results: list[Block]) -> Located | None:
    """The words with which a section on results says that there is one."""
    if not results or any(_NOTHING.search(block.text.text) for block in results):
        return None
    first = results[0]
    if first.annotation and (stated := stated_type(first)):
        return stated.where
    text = first.annotation or first.description or first.text
    return text.lines()[0].strip() if _OPENS_WITH_VALUE.match(text.text) else None
