"""Finds a docstring's list of parameters in a style that no section or field announces.

Lines of one shape are such a list if most of them start with the name of a parameter.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from doccheck.documents import Block, Docstring, Document, Located
from doccheck.patterns import regex

_LINE = regex(
    r"^(?P<shape>[ \t]*+(?:[-*+] |@param )?(?P<mark>\*\*|`{0,2}))(?P<name>[a-z]\w*+)(?P=mark)"
    r"(?: ?\([^()\n]*+\))?(?P<joint>:| : | --? )(?=\s*\S)(?!//)",
    re.MULTILINE,
)
_RESULTS = regex(r"\A\w+\(.*\) *-+> *(.*)")
"""An opening line in the form of a signature, which names what is returned."""
_OUTPUT = regex(r"(?i)(?:outputs?|returns?):?$|:(?:returns?|yields?):", re.MULTILINE)
"""The title of a list of results, or the field that holds one."""
_FEWEST_PARAMETERS = 2
_REMARKS = frozenset(
    "arg argument parameter return raise yield note default example output input type see "
    "bool int float str bytes list dict set tuple".split()
)
"""What opens a line that is about no parameter: a label, or the type of the result."""


class LooseEntry(NamedTuple):
    name: Located
    block: Block
    owner: str
    siblings: tuple[str, ...]


def loose_entries(document: Document) -> Iterator[LooseEntry]:
    """Those of such lists that name no parameter of their function."""
    for docstring in document.docstrings:
        is_announced = any(block.section == "parameters" for block in docstring.blocks)
        if len(docstring.parameters) >= _FEWEST_PARAMETERS and not is_announced:
            for listed in _lists(docstring):
                yield from _odd_ones(docstring, listed)


def _lists(docstring: Docstring) -> list[list[tuple[Located, Block]]]:
    lists: dict[tuple[str, str], list[tuple[Located, Block]]] = {}
    for block in takewhile(lambda each: not _OUTPUT.match(each.text.text), docstring.blocks):
        # A block's text starts after the indentation of its first line.
        for match in (
            _LINE.finditer(block.text.text) if block.is_prose and not block.section else ()
        ):
            shape = (match["shape"].lstrip(), match["joint"])
            lists.setdefault(shape, []).append((block.text.group(match, "name"), block))
    return list(lists.values())


def _odd_ones(docstring: Docstring, listed: list[tuple[Located, Block]]) -> Iterator[LooseEntry]:
    real = tuple(name.text for name, _ in listed if name.text in docstring.parameters)
    results = _RESULTS.search(docstring.blocks[0].text.text)
    known = {*real, *re.findall(r"\w+", results[1] if results else "")}
    if len(real) >= _FEWEST_PARAMETERS and 3 * len(real) >= 2 * len(listed):
        for name, block in listed:
            if name.text not in known and _REMARKS.isdisjoint({name.text, name.text.rstrip("s")}):
                yield LooseEntry(name, block, docstring.owner, real)
