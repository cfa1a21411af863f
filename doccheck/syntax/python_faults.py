"""Tells where a text stops being Python."""

import ast
import warnings
from typing import NamedTuple

from doccheck.syntax.parser_calls import SHALLOW
from doccheck.syntax.python_lexer import lex, logical_lines
from doccheck.syntax.python_limits import checked_depth


class Fault(NamedTuple):
    line: int
    """From 0."""
    message: str


def is_shallow(text: str) -> bool:
    """Whether the interpreter's parser can take it. Raises `UnreadableFileError` past a limit."""
    lexed = lex(text)
    return checked_depth(text, lexed, logical_lines(lexed.masked)) <= SHALLOW


def first_fault(text: str) -> Fault | None:
    """By the interpreter's parser, which is quick and gives a place. The text must be shallow."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except SyntaxError as error:
        return Fault((error.lineno or 1) - 1, error.msg)
    except (ValueError, RecursionError, MemoryError) as error:
        return Fault(0, str(error))
    return None
