"""Finds the brackets around a place in code, and the items between their commas.

This needs no parse, so it is cheap on a whole module and works on a broken example.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

_PUNCTUATION = re.compile(r"[()\[\]{},]")
_CALLEE = re.compile(r"(?<![\w.])\.?[^\W\d][\w.]*\Z")
_KEYWORD = re.compile(r"\s*(\w+)\s*=(?!=)")
_LONGEST_CALLEE = 120


class Item(NamedTuple):
    """An argument or an element, without its keyword and the space around it."""

    keyword: str
    start: int
    end: int


@dataclass(eq=False)
class Group:
    """A pair of brackets."""

    masked: str
    start: int
    parent: "Group | None"
    stops: list[int] = field(default_factory=list)
    """The offsets of its commas and of its closing bracket."""

    @property
    def opener(self) -> str:
        return self.masked[self.start]

    @cached_property
    def callee(self) -> str:
        """The dotted name that is called or indexed. Empty for a list, a tuple or a dict."""
        before = self.masked[max(0, self.start - _LONGEST_CALLEE) : self.start]
        match = _CALLEE.search(before) if before[-1:].isalnum() or before[-1:] == "_" else None
        return match[0] if match else ""

    def index(self, offset: int) -> int:
        """The number of the item that holds a place."""
        return bisect_right(self.stops, offset)

    def item(self, index: int) -> Item | None:
        return self.items[index] if index < len(self.stops) else None

    def keyword(self, name: str) -> Item | None:
        return self._keywords.get(name)

    @cached_property
    def items(self) -> list[Item | None]:
        """One for each stop. A table of data has thousands, and each is asked about its group."""
        return [self._read_item(index) for index in range(len(self.stops))]

    @cached_property
    def _keywords(self) -> dict[str, Item]:
        return {item.keyword: item for item in reversed(self.items) if item}

    def _read_item(self, index: int) -> Item | None:
        start, end = (self.stops[index - 1] if index else self.start) + 1, self.stops[index]
        keyword = _KEYWORD.match(self.masked, start, end)
        text = self.masked[keyword.end() if keyword else start : end]
        if not text.strip():
            return None
        return Item(keyword[1] if keyword else "", end - len(text.lstrip()), _trim(end, text))


def _trim(end: int, text: str) -> int:
    return end - (len(text) - len(text.rstrip()))


class Brackets:
    """Those of some code whose strings and comments are masked."""

    def __init__(self, masked: str) -> None:
        masked = masked.replace("\\\n", " \n")  # In brackets, joining lines changes nothing.
        self._offsets = [-1]
        self._groups: list[Group | None] = [None]
        group = None
        for token in _PUNCTUATION.finditer(masked):
            at = token.start()
            if token[0] in "([{":
                group = Group(masked, at, group)
            elif group:
                group.stops.append(at)
                group = group if token[0] == "," else group.parent
            self._offsets.append(at + 1)
            self._groups.append(group)

    def around(self, offset: int) -> Group | None:
        """The innermost pair that holds a place."""
        return self._groups[bisect_right(self._offsets, offset) - 1]
