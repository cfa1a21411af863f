"""Cuts valid Python into its statements, by keywords and indentation alone.

Most statements are never looked into, so libcst is given only those that are, one at a time.
"""

from collections.abc import Iterator
from typing import NamedTuple

from doccheck.errors import UnreadableFileError
from doccheck.patterns import regex
from doccheck.syntax.statements import StatementKind

_BLANK = " \t\f\\\n"
_FIRST_WORD = regex(r"(?:async[\s\\]+|lazy[\s\\]+(?=(?:import|from)\b))?([\w\x80-\U0010ffff]*)")
_ALIAS = regex(r"type[\s\\]+[^\W\d]")
_PUNCTUATION = regex(r"[()\[\]{}]|[<>]{2}=|[-+*/%@&|^<>=!:]=|[:=]|lambda\b(?<!\wlambda)")
_HEADERS: dict[str, StatementKind] = {
    "def": "def", "class": "class", "for": "for", "with": "with", "try": "try",
    "except": "except", "finally": "finally",
    "if": "other", "elif": "other", "else": "other", "while": "other",
}  # fmt: skip
_SIMPLE: dict[str, StatementKind] = {
    "import": "import", "from": "import", "return": "return", "raise": "raise",
    **dict.fromkeys("pass break continue del assert global nonlocal".split(), "other"),
}  # fmt: skip


class Outline(NamedTuple):
    """One statement or clause."""

    kind: StatementKind
    keyword: str
    """That of a header, without `async`. Empty for a small statement."""
    line: tuple[int, int]
    own: list[tuple[int, int]]
    """The extent of each decorator, and then of the statement without its body."""
    body: list["Outline"]


def outline(masked: str, lines: list[tuple[int, int]]) -> list[Outline]:
    """Raises `UnreadableFileError`."""
    module = Outline("other", "", (0, 0), [], [])
    blocks = [(-1, module)]
    decorators: list[tuple[int, int]] = []
    for line in lines:
        start = line[0]
        code = masked[start : line[1]].rstrip(_BLANK)
        if code[0] == "@":
            decorators.append((start, start + len(code)))
            continue
        indentation = _indentation(masked, start)
        while blocks[-1][0] >= indentation:
            _close(blocks.pop()[1])
        parent = blocks[-1][1]
        word = _first_word(code)
        if word not in _HEADERS and parent.keyword != "match" and code[-1] != ":":
            parent.body.extend(_small_statements(code, start, line))
            continue
        length = len(code) if code[-1] == ":" else _length_of_header(code)
        kind = "case" if parent.keyword == "match" else _HEADERS.get(word, "other")
        inline = list(_small_statements(code[length:], start + length, line))
        parent.body.append(
            Outline(kind, word, line, [*decorators, (start, start + length)], inline)
        )
        blocks.append((indentation, parent.body[-1]))
        decorators = []
    for _, block in blocks[1:]:
        _close(block)
    return module.body


def _close(block: Outline) -> None:
    if not block.body:
        raise UnreadableFileError("its statements could not be matched to its lines")


def _indentation(masked: str, start: int) -> int:
    first = masked.rfind("\n", 0, start) + 1
    while first > 1 and masked[first - 2] == "\\":
        # A backslash with nothing before it carries the margin of its own line over.
        above = masked.rfind("\n", 0, first - 1) + 1
        if above == first - 2:
            break
        first, start = above, first - 2
    return len(masked[first:start].rpartition("\f")[2].expandtabs())


def _first_word(code: str) -> str:
    match = _FIRST_WORD.match(code)
    return match[1] if match else ""


def _small_statements(code: str, start: int, line: tuple[int, int]) -> Iterator[Outline]:
    for piece in code.split(";"):
        if small := piece.strip(_BLANK):
            first = start + piece.index(small[0])
            yield Outline(_kind(small), "", line, [(first, first + len(small))], [])
        start += len(piece) + 1


def _kind(small: str) -> StatementKind:
    if kind := _SIMPLE.get(_first_word(small)):
        return kind
    sign = next(_signs(small), ("", 0))[0] if "=" in small or ":" in small else ""
    if sign in (":", "="):
        return "alias" if _ALIAS.match(small) else "assign"
    return "augment" if sign else "expression"


def _length_of_header(code: str) -> int:
    return next((end for sign, end in _signs(code) if sign == ":"), len(code))


def _signs(code: str) -> Iterator[tuple[str, int]]:
    """Each colon and sign of assignment that is the statement's own, with its end."""
    depth = lambdas = 0
    for token in _PUNCTUATION.finditer(code):
        sign = token[0]
        if sign in "([{":
            depth += 1
        elif sign in ")]}":
            depth -= 1
        elif depth or sign in ("==", "!=", "<=", ">=", ":="):
            continue
        elif sign == "lambda":
            lambdas += 1
        elif lambdas:
            lambdas -= sign == ":"
        else:
            yield sign, token.end()
