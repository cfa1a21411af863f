"""Finds Python's strings, comments and logical lines without parsing it.

libcst's own positions cost several times its parse. Each statement takes one logical line, so
these are enough to place them all. They also show input that would overflow the native parser.
"""

import re
from dataclasses import dataclass

from doccheck.errors import UnreadableFileError

MAX_BRACKET_DEPTH = 60
MAX_CHAIN_LENGTH = 1000

_OPENING = re.compile(r"""#[^\n]*|\"\"\"|'''|"|'""")
_REST_OF_STRING = {
    '"""': re.compile(r'(?:[^"\\]++|\\.|"(?!""))*+(?:"""|\Z)', re.DOTALL),
    "'''": re.compile(r"(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\Z)", re.DOTALL),
    '"': re.compile(r'(?:[^"\\\n]++|\\.)*+"?', re.DOTALL),
    "'": re.compile(r"(?:[^'\\\n]++|\\.)*+'?", re.DOTALL),
}
_TEMPLATE_PREFIX = re.compile(r"(?<!\w)(?:[fFtT][rR]?|[rR][fFtT])$")
_TEMPLATE_TOKEN = re.compile(r"""\\[^{}]|\"\"\"|'''|\{\{|[\"'{}\[\]():#\n]""", re.DOTALL)
_BRACKET_OR_BREAK = re.compile(r"[()\[\]{}]|\\\n|\n")
_CHAIN_TOKEN = re.compile(
    r"""[()\[\]{},]|"+|[-+*/%@&|^~.<>]|\b(?:not|and|or|if|for|lambda|await)\b"""
)


@dataclass(slots=True)
class Lexed:
    masked: str
    """The source with each string turned into a run of quotes, and each comment into spaces."""
    strings: list[tuple[int, int]]
    """From the opening quote to past the closing one."""
    comments: list[tuple[int, int]]


def lex(source: str) -> Lexed:
    pieces = []
    strings, comments = [], []
    position = 0
    while opening := _OPENING.search(source, position):
        start = opening.start()
        if opening[0][0] == "#":
            end, filler = opening.end(), " "
            comments.append((start, end))
        else:
            end, filler = _string_end(source, start, opening[0], 0), '"'
            strings.append((start, end))
        pieces += [source[position:start], filler * (end - start)]
        position = end
    return Lexed("".join(pieces) + source[position:], strings, comments)


def _string_end(source: str, start: int, quote: str, nesting: int) -> int:
    if (
        start
        and source[start - 1] in "fFtTrR"
        and _TEMPLATE_PREFIX.search(source, max(0, start - 3), start)
    ):
        return _template_end(source, start + len(quote), quote, nesting)
    rest = _REST_OF_STRING[quote].match(source, start + len(quote))
    return rest.end() if rest else len(source)


def _template_end(source: str, position: int, quote: str, nesting: int) -> int:
    """The end of an f-string, whose fields may hold strings with the same quotes."""
    inside: list[str] = []  # Open brackets; ":" stands for a field's format specification.
    while token := _TEMPLATE_TOKEN.search(source, position):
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
            position = _string_end(source, token.start(), text, nesting + len(inside))
        elif text[0] in "{[(":
            inside += text
        elif text in "}])":
            inside.pop()
        elif text == ":" and (len(inside) == 1 or inside[-2] == ":"):
            inside[-1] = ":"
        elif text == "#":
            position = max(position, source.find("\n", position))
    return len(source)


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
                    if len(content) > MAX_CHAIN_LENGTH:
                        _refuse_long_chains(content)
                start, depth = end + 1, 0
        elif text in "([{":
            depth += 1
            if depth > MAX_BRACKET_DEPTH:
                raise UnreadableFileError(f"it nests brackets more than {MAX_BRACKET_DEPTH} deep")
        elif text in ")]}":
            depth -= 1
    if depth > 0:
        _refuse_long_chains(masked[start:])
    return lines


def _refuse_long_chains(code: str) -> None:
    """Each operator, call or adjacent string makes the tree one level deeper."""
    lengths = [0]
    for token in _CHAIN_TOKEN.findall(code):
        if token == ",":
            lengths[-1] = lengths[-2] if len(lengths) > 1 else 0
        elif token in ")]}":
            lengths = lengths[:-1] or [0]
        else:
            lengths[-1] += 1
            if token in "([{":
                lengths.append(lengths[-1])
        if lengths[-1] > MAX_CHAIN_LENGTH:
            raise UnreadableFileError(f"an expression chains more than {MAX_CHAIN_LENGTH} parts")
