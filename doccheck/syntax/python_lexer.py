"""Finds Python's strings, comments and logical lines without parsing it.

libcst's own positions cost several times its parse. Each statement takes one logical line, so
these are enough to place them all.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from doccheck.errors import UnreadableFileError

MAX_BRACKET_DEPTH = 200
"""Python's own limit."""

_OPENING = re.compile(r"""#[^\n]*|\"\"\"|'''|"|'""")
_REST_OF_STRING = {
    '"""': re.compile(r'(?:[^"\\]++|\\.|"(?!""))*+(?:"""|\Z)', re.DOTALL),
    "'''": re.compile(r"(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\Z)", re.DOTALL),
    '"': re.compile(r'(?:[^"\\\n]++|\\.)*+"?', re.DOTALL),
    "'": re.compile(r"(?:[^'\\\n]++|\\.)*+'?", re.DOTALL),
}
_TEMPLATE_PREFIX = re.compile(r"(?<!\w)(?:[fFtT][rR]?|[rR][fFtT])$")
_TEMPLATE_TOKEN = re.compile(r"""\\[^{}]|\"\"\"|'''|\{\{|[\"'{}\[\]():#\n]""", re.DOTALL)
_QUOTES = re.compile('""+')
_BRACKET_OR_BREAK = re.compile(r"[()\[\]{}]|\\\n|\n")


@dataclass(slots=True)
class Lexed:
    masked: str
    """The source with each string turned into a run of quotes, and each comment into spaces."""
    strings: list[tuple[int, int]]
    """From the opening quote to past the closing one."""
    comments: list[tuple[int, int]]
    fields: list[tuple[int, int]]
    """The code between the braces of f-strings, which `masked` hides."""


def squeezed(masked: str) -> str:
    """With one quote for each string, so that a search need not crawl through docstrings."""
    return _QUOTES.sub('"', masked)


@lru_cache(maxsize=2)  # The readers of one file take turns.
def lex(source: str) -> Lexed:
    pieces = []
    strings, comments = [], []
    fields: list[tuple[int, int]] = []
    position = 0
    while opening := _OPENING.search(source, position):
        start = opening.start()
        if opening[0][0] == "#":
            end, filler = opening.end(), " "
            comments.append((start, end))
        else:
            end, filler = _string_end(source, start, opening[0], 0, fields), '"'
            strings.append((start, end))
        pieces += [source[position:start], filler * (end - start)]
        position = end
    return Lexed("".join(pieces) + source[position:], strings, comments, fields)


def _string_end(
    source: str, start: int, quote: str, nesting: int, fields: list[tuple[int, int]]
) -> int:
    if (
        start
        and source[start - 1] in "fFtTrR"
        and _TEMPLATE_PREFIX.search(source, max(0, start - 3), start)
    ):
        return _template_end(source, start + len(quote), quote, nesting, fields)
    rest = _REST_OF_STRING[quote].match(source, start + len(quote))
    return rest.end() if rest else len(source)


def _template_end(
    source: str, position: int, quote: str, nesting: int, fields: list[tuple[int, int]]
) -> int:
    """The end of an f-string, whose fields may hold strings with the same quotes."""
    inside: list[str] = []  # Open brackets; ":" stands for a field's format specification.
    opened = position
    while token := _TEMPLATE_TOKEN.search(source, position):
        if not inside:
            opened = token.end()
        if nesting + len(inside) > MAX_BRACKET_DEPTH:
            raise UnreadableFileError(f"it nests brackets more than {MAX_BRACKET_DEPTH} deep")
        text, position = token[0], token.end()
        if not inside or inside[-1] == ":":
            if text.startswith(quote):
                return token.start() + len(quote)
            if text == "\n" and len(quote) == 1:
                return token.start()
            if text == "{" or (text == "{{" and inside):
                inside += text
            elif text == "}" and inside:
                inside.pop()
        elif text[0] in "\"'":
            position = _string_end(source, token.start(), text, nesting + len(inside), fields)
        elif text[0] in "{[(":
            inside += text
        elif text in "}])":
            inside.pop()
        elif text == ":" and (len(inside) == 1 or inside[-2] == ":"):
            inside[-1] = ":"
        elif text == "#":
            position = max(position, source.find("\n", position))
        if not inside and not nesting and opened < position:
            fields.append((opened, token.start()))
    return len(source)


@lru_cache(maxsize=2)
def logical_lines(masked: str) -> list[tuple[int, int]]:
    """The extent of each, without its indentation. Raises `UnreadableFileError` past a limit."""
    lines = []
    depth = start = 0
    for token in _BRACKET_OR_BREAK.finditer(masked + "\n"):
        text = token[0]
        if text == "\n":
            if depth <= 0:
                end = token.start()
                if content := masked[start:end].lstrip(" \t\f\\\n"):
                    lines.append((end - len(content), end))
                start, depth = end + 1, 0
        elif text in "([{":
            depth += 1
            if depth > MAX_BRACKET_DEPTH:
                raise UnreadableFileError(f"it nests brackets more than {MAX_BRACKET_DEPTH} deep")
        elif text in ")]}":
            depth -= 1
    if depth > 0:
        lines.append((start, len(masked)))
    return lines
