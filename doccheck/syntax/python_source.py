"""Python as statements that know where they stand, and that libcst parses on demand."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from doccheck.errors import UnreadableFileError
from doccheck.patterns import regex
from doccheck.syntax.expressions import Expr
from doccheck.syntax.outline import Outline, outline
from doccheck.syntax.parser_calls import SHALLOW, node_of, refuse_if_invalid
from doccheck.syntax.python_lexer import Lexed, lex, logical_lines
from doccheck.syntax.python_limits import checked_depth
from doccheck.syntax.statements import Param, Parts, StatementKind

if TYPE_CHECKING:
    import libcst as cst

_MAY_BE_A_STRING = regex(r"""[\w\s(\\]*["'#]""")


@dataclass(slots=True)
class Statement:
    """A small statement, a compound one, or a clause such as `else` or `except`."""

    kind: StatementKind
    start: int
    """The extent of its logical line: for a compound statement, of the header."""
    end: int
    first: int
    """The extent of all of it, from its decorators to the end of its body."""
    last: int
    body: list[Statement]
    """Further clauses follow it as siblings."""
    _keyword: str
    _code: str
    _is_deep: bool
    _node: cst.CSTNode | None = None
    _parts: Parts | None = None

    def node(self) -> cst.CSTNode:
        """Parsed on first use: most statements inside functions never are."""
        if self._node is None:
            self._node = node_of(self._keyword, self._code, self._is_deep)
        return self._node

    @property
    def name(self) -> str:
        """That of a function or a class."""
        import libcst as cst

        node = self.node() if self.kind in ("def", "class") else None
        return node.name.value if isinstance(node, cst.FunctionDef | cst.ClassDef) else ""

    @property
    def parts(self) -> Parts:
        if self._parts is None:
            from doccheck.syntax.from_cst import to_parts

            self._parts = to_parts(self.node())
        return self._parts

    def located_parts(self, code: str) -> Parts:
        """With the offset of each name and literal. `code` is the source, with comments blanked."""
        from doccheck.syntax.from_cst import Cursor, to_parts

        return to_parts(self.node(), Cursor(code, self.first))


@dataclass(slots=True)
class PythonSource:
    text: str
    lexed: Lexed
    body: list[Statement]

    def code(self, statement: Statement) -> str:
        """A statement's logical line, with strings and comments masked."""
        return self.lexed.masked[statement.start : statement.end]

    def find_name(self, name: str, start: int, end: int) -> int:
        """The offset of an identifier in a stretch of code, or `start`."""
        masked = self.lexed.masked
        at = masked.find(name, start, end)
        while at >= 0:
            if not _continues_name(masked[at - 1 : at]) and not _continues_name(
                masked[at + len(name) : at + len(name) + 1]
            ):
                return at
            at = masked.find(name, at + 1, end)
        return start

    def parameters(self, function: Statement) -> Iterator[tuple[Param, int]]:
        """Each parameter of a `def` with its offset."""
        position = self.lexed.masked.find("(", function.start)
        for param in function.parts.parameters:
            position = self.find_name(param.name, position, function.end)
            yield param, position
            position += 1

    def quotes(self, statement: Statement) -> Iterator[int]:
        """The offset of each opening quote, if a statement is nothing but a plain string."""
        if statement.kind != "expression" or not _MAY_BE_A_STRING.match(statement._code):
            return
        from doccheck.syntax.from_cst import string_literals

        position = statement.start
        for prefix, literal in string_literals(statement.node()):
            position = self.text.find(literal, position)
            yield position + len(prefix)
            position += len(literal)


def walk(statements: list[Statement]) -> Iterator[Statement]:
    """The statements of one scope, through `if`, `try` and the like but not into definitions."""
    for statement in statements:
        yield statement
        if statement.body and statement.kind not in ("def", "class"):
            yield from walk(statement.body)


@lru_cache(maxsize=2)
def parse_module(text: str) -> PythonSource:
    """Shared by everything that reads the same file. A statement is parsed when it is looked into.

    Either may raise `UnreadableFileError`.
    """
    return _outlined(text)


def parse(text: str) -> PythonSource:
    """Parses every statement now. Raises `UnreadableFileError`."""
    source = _outlined(text)
    _parse_all(source.body)
    return source


def _outlined(text: str) -> PythonSource:
    lexed = lex(text)
    lines = logical_lines(lexed.masked)
    is_deep = checked_depth(text, lexed, lines) > SHALLOW
    refuse_if_invalid(text, is_deep)
    body = [_placed(found, text, is_deep) for found in outline(lexed.masked, lines)]
    return PythonSource(text, lexed, body)


def parse_expression(text: str) -> Expr | None:
    """`None` if the text is not one expression."""
    try:
        body = parse(f"_ = {text}").body
    except UnreadableFileError:
        return None
    return body[0].parts.value if len(body) == 1 else None


def _placed(found: Outline, text: str, is_deep: bool) -> Statement:
    body = [_placed(inner, text, is_deep) for inner in found.body]
    start, end = found.line
    first = found.own[0][0] if body else start
    last = body[-1].last if body else end
    code = "\n".join([text[a:b] for a, b in found.own])
    return Statement(found.kind, start, end, first, last, body, found.keyword, code, is_deep)


def _parse_all(statements: list[Statement]) -> None:
    for statement in statements:
        statement.node()
        _parse_all(statement.body)


def _continues_name(character: str) -> bool:
    return re.match(r"\w", character) is not None
