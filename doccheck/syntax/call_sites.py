"""The calls in a piece of Python, with their exact extents, found by their brackets."""

import re
from typing import NamedTuple

from doccheck.patterns import regex
from doccheck.syntax.brackets import Brackets, Group
from doccheck.syntax.python_lexer import lex

_LISTED_NAMES = regex(r"\blambda\b[^:()]*:|\bfor\b[\w\s,]*?\bin\b")
_NAME_BEFORE = regex(r"\b\w+\Z")
_MADE = regex(r"^[ \t]*+(?:>>> |self\.)?([a-z]\w*+) = (?:\w+\.)*+([A-Z]\w*+)\(", re.MULTILINE)
_OPERAND_START = regex(r'[-+]?|(?:\w{0,2}"++\s*+)++')
"""What may stand before a chain: a sign, or string literals."""
_LONGEST_NAME = 200


class Extent(NamedTuple):
    start: int
    end: int


class Argument(NamedTuple):
    extent: Extent
    """With its keyword."""
    value: Extent
    keyword: str = ""


class CallSite(NamedTuple):
    """A call, or the parameters of a `def`."""

    callee: Extent
    """The last name of what is called."""
    arguments: tuple[Argument, ...]
    end: int


class CallSites:
    def __init__(self, code: str) -> None:
        # The commas of a `lambda` or a comprehension end no argument.
        self.masked = _LISTED_NAMES.sub(lambda names: names[0].replace(",", " "), lex(code).masked)
        self._brackets = Brackets(self.masked)

    def around(self, offset: int) -> CallSite | None:
        """The call of a name or an attribute whose own brackets hold a place."""
        group = self._brackets.around(offset)
        callee = self.name_before(group.start) if group and group.opener == "(" else None
        return (
            CallSite(callee, self._arguments(group), group.stops[-1] + 1)
            if group and group.stops and callee
            else None
        )

    def ending_at(self, end: int) -> CallSite | None:
        return self.around(end - 1) if self.masked[end - 1] == ")" else None

    def opening_of(self, end: int) -> int | None:
        """Where the bracket opens that closes before an offset."""
        group = self._brackets.around(end - 1) if self.masked[end - 1] in ")]}" else None
        return group.start if group else None

    def name_before(self, end: int) -> Extent | None:
        name = _NAME_BEFORE.search(self.masked, max(0, end - _LONGEST_NAME), end)
        return Extent(*name.span()) if name and name[0].isidentifier() else None

    def start_of_chain(self, end: int) -> int:
        """Where the attributes, calls and subscripts begin that end at an offset."""
        while end:
            if (opening := self.opening_of(end)) is not None:
                end = opening
            elif self.masked[end - 1] in "._" or self.masked[end - 1].isalnum():
                end -= 1
            else:
                break
        return end

    def is_operand(self, value: Extent) -> bool:
        """Whether an expression has no operator or keyword outside its brackets."""
        start = self.start_of_chain(value.end)
        while start > value.start and self.masked[start] == ".":
            receiver = self.masked[value.start : start].rstrip(" \t\n\\")
            if (earlier := self.start_of_chain(value.start + len(receiver))) == start:
                break
            start = earlier
        return start <= value.start or bool(
            _OPERAND_START.fullmatch(self.masked, value.start, start)
        )

    def _arguments(self, group: Group) -> tuple[Argument, ...]:
        arguments = []
        for item in filter(None, group.items):
            start = self.masked.rfind(item.keyword, 0, item.start) if item.keyword else item.start
            value = Extent(item.start, item.end)
            arguments.append(Argument(Extent(start, item.end), value, item.keyword))
        return tuple(arguments)


def made_instances(code: str) -> list[tuple[str, str]]:
    """The variable and the class of each `variable = Class(...)`, in a module or at a prompt."""
    return _MADE.findall(code)
