"""Cuts a module down to what other code can see of it: no bodies, docstrings or comments.

The result is still Python, and most edits to a function leave it as it is.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from doccheck.patterns import regex
from doccheck.syntax.python_lexer import Lexed, lex, logical_lines

_DEFINITION = regex(r"(?:async\s+def|def|class)\s+(\w+)")
_FUNCTION = regex(r"(?:async\s+)?def\b[^(]*\(\s*(\w*)")
_DOCSTRING = regex(r'\w{0,2}"+')
_CONSTRUCTED = regex(r"((?:\w+\.)*_?[A-Z]\w*)\([^()]*(?:\([^()]*\)[^()]*)*\)")
_BOUND = regex(r"(\w+)\s*(?::[^=]*)?=(?!=)")
_IMPORT = regex(r"(?:^|[:;])[ \t]*(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))", re.MULTILINE)
_ANYTHING = "__unknown__"
"""A name that nothing defines, so that a type checker assumes nothing about it."""


class _Line(NamedTuple):
    margin: str
    code: str
    masked: str


def without_comments(text: str, lexed: Lexed, mark: str = "") -> str:
    """Text of the same length, with a mark and spaces where each comment was."""
    parts, position = [], 0
    for start, end in lexed.comments:
        parts += [text[position:start], mark.ljust(end - start)]
        position = end
    return "".join(parts) + text[position:]


@lru_cache(maxsize=1)  # Two readers of a file ask.
def interface_of(text: str) -> str:
    """Raises `UnreadableFileError`."""
    lines = list(_lines(text))
    kept, index = [], 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if not _DOCSTRING.fullmatch(line.masked):
            kept.append(line.margin + line.code)
        elif line.margin and [each.margin for each in lines[index : index + 1]] != [line.margin]:
            kept.append(f"{line.margin}pass")
        function = _FUNCTION.match(line.masked)
        if function and line.masked.endswith(":"):
            first = index
            while index < len(lines) and len(lines[index].margin) > len(line.margin):
                index += 1
            body = _visible_statements(line, function[1], lines[first:index])
            kept += [f"{line.margin} {statement}" for statement in body]
    return re.sub(r"\s+\n", "\n", "\n".join(kept) + "\n")


def _lines(text: str) -> Iterator[_Line]:
    lexed = lex(text)
    code, masked = without_comments(text, lexed), lexed.masked
    for start, end in logical_lines(masked):
        margin = masked[masked.rfind("\n", 0, start) + 1 : start]
        yield _Line(margin, code[start:end].rstrip(), masked[start:end].rstrip())


def _visible_statements(header: _Line, own: str, body: list[_Line]) -> list[str]:
    """What tells the types of the attributes that a function sets, and whether it yields."""
    statements = []
    for line in body if own else ():
        target = line.masked.startswith(f"{own}.") and _BOUND.match(line.masked, len(own) + 1)
        if target:
            value = _type_giver(line.masked[target.end() :].strip(), header, body)
            statements.append(f"{line.code[: target.end()]} {value}")
    yields = any("yield" in line.masked and re.search(r"\byield\b", line.masked) for line in body)
    return [*dict.fromkeys(statements), f"yield {_ANYTHING}" if yields else "pass"]


def _type_giver(value: str, header: _Line, body: list[_Line]) -> str:
    """A short expression of an assigned value's type."""
    if constructed := _CONSTRUCTED.fullmatch(value):
        return f"{constructed[1]}(*{_ANYTHING})"
    is_parameter = value.isidentifier() and re.search(rf"[(,]\s*{value}\s*:", header.masked)
    if is_parameter and not any(re.match(rf"{value}\b", line.masked) for line in body):
        return value
    return _ANYTHING


def enclosing_definitions(interface: str, offset: int) -> list[str]:
    """The names of the classes and functions around an offset, outermost first."""
    return [name for start, end, name in _scopes(interface) if start <= offset < end]


@lru_cache(maxsize=64)
def _scopes(code: str) -> list[tuple[int, int, str]]:
    """Each definition, from the end of its name to the end of its body."""
    masked = lex(code).masked
    scopes, unfinished = [], list[tuple[int, int, str]]()
    for start, _ in [*logical_lines(masked), (len(masked), 0)]:
        indentation = start - masked.rfind("\n", 0, start)
        while unfinished and unfinished[-1][0] >= indentation:
            _, first, name = unfinished.pop()
            scopes.append((first, start, name))
        if definition := _DEFINITION.match(masked, start):
            unfinished.append((indentation, definition.end(), definition[1]))
    return sorted(scopes)


def imported_packages(code: str) -> set[str]:
    """The top-level names in the absolute imports of some code."""
    listed = (origin or modules for origin, modules in _IMPORT.findall(code))
    return {name for modules in listed for name in re.findall(r"(?:^|,) *(\w+)", modules)}
