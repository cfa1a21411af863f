"""Parses Python with libcst into statements that know where they stand."""

import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache

import libcst as cst

from doccheck.errors import UnreadableFileError
from doccheck.syntax.expressions import Expr
from doccheck.syntax.from_cst import Cursor, kind_of, string_literals, to_parts
from doccheck.syntax.python_lexer import Lexed, lex, logical_lines
from doccheck.syntax.python_limits import checked_depth
from doccheck.syntax.statements import Param, Parts, StatementKind

SHALLOW = 100
"""Levels that fit on any thread's stack. One level takes the native parser up to 12 KiB."""
DEEP_STACK_BYTES = 128 * 2**20


class PythonSyntaxError(UnreadableFileError):
    def __init__(self, line: int) -> None:
        super().__init__(f"it is not valid Python (near line {line})")
        self.line = line


@dataclass(slots=True)
class Statement:
    """A small statement, a compound one, or a clause such as `else` or `except`."""

    _node: cst.CSTNode
    start: int
    """The extent of its logical line: for a compound statement, of the header."""
    end: int
    first: int
    """The extent of all of it, from its decorators to the end of its body."""
    last: int
    body: list["Statement"]
    """Further clauses follow it as siblings."""
    _parts: Parts | None = None

    @property
    def kind(self) -> StatementKind:
        return kind_of(self._node)

    @property
    def name(self) -> str:
        """That of a function or a class."""
        node = self._node
        return node.name.value if isinstance(node, cst.FunctionDef | cst.ClassDef) else ""

    @property
    def parts(self) -> Parts:
        """Converted on first use: most statements inside functions never are."""
        if self._parts is None:
            self._parts = to_parts(self._node)
        return self._parts

    def located_parts(self, code: str) -> Parts:
        """With the offset of each name and literal. `code` is the source, with comments blanked."""
        return to_parts(self._node, Cursor(code, self.first))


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
        position = statement.start
        for prefix, literal in string_literals(statement._node):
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
    """`parse`, shared by everything that reads the same file."""
    return parse(text)


def parse(text: str) -> PythonSource:
    """Raises `UnreadableFileError`."""
    lexed = lex(text)
    lines = logical_lines(lexed.masked)
    is_deep = checked_depth(text, lexed, lines) > SHALLOW
    module = _parse_on_a_large_stack(text) if is_deep else _parse_natively(text)
    remaining = lines[::-1]
    try:
        body = [placed for node in module.body for placed in _place(node, remaining)]
    except IndexError:
        remaining = [(0, 0)]
    if remaining:
        raise UnreadableFileError("its statements could not be matched to its lines")
    return PythonSource(text, lexed, body)


def parse_expression(text: str) -> Expr | None:
    """`None` if the text is not one expression."""
    try:
        body = parse(f"_ = {text}").body
    except UnreadableFileError:
        return None
    return body[0].parts.value if len(body) == 1 else None


def _parse_natively(text: str) -> cst.Module:
    try:
        return cst.parse_module(text if text.endswith("\n") else text + "\n")
    except cst.ParserSyntaxError as error:
        raise PythonSyntaxError(error.raw_line) from error
    except (cst.CSTValidationError, cst.CSTLogicError, RecursionError, SyntaxError) as error:
        raise UnreadableFileError("it is not valid Python") from error
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Rust's panics are no `Exception`.
            raise
        raise UnreadableFileError("the Python parser failed on it") from error


def _parse_on_a_large_stack(text: str) -> cst.Module:
    """An overflow in native code would end the process, and the platform chose this stack."""
    with ThreadPoolExecutor(1) as thread:
        usual = threading.stack_size(DEEP_STACK_BYTES)
        try:
            parsing = thread.submit(_parse_natively, text)
        finally:
            threading.stack_size(usual)
        return parsing.result()


def _place(node: cst.CSTNode, lines: list[tuple[int, int]]) -> list[Statement]:
    """A statement and its further clauses, taking their logical lines off the end of `lines`."""
    if isinstance(node, cst.SimpleStatementLine):
        start, end = lines.pop()
        return [Statement(small, start, end, start, end, []) for small in node.body]
    placed = []
    clauses = [node]
    for clause in clauses:
        first = lines[-1][0]
        for _ in getattr(clause, "decorators", ()):
            lines.pop()
        start, end = lines.pop()
        suite = getattr(clause, "body", None)
        if isinstance(suite, cst.SimpleStatementSuite):
            body = [Statement(small, start, end, start, end, []) for small in suite.body]
        else:
            children = clause.cases if isinstance(clause, cst.Match) else getattr(suite, "body", ())
            body = [inner for child in children for inner in _place(child, lines)]
        placed.append(Statement(clause, start, end, first, body[-1].last if body else end, body))
        following = (getattr(clause, "orelse", None), getattr(clause, "finalbody", None))
        clauses += [*getattr(clause, "handlers", ()), *filter(None, following)]
    return placed


def _continues_name(character: str) -> bool:
    return re.match(r"\w", character) is not None
