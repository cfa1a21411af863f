"""Hands Python to libcst, whole or a statement at a time, without letting it end the process."""

from __future__ import annotations

import symtable
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from doccheck.errors import UnreadableFileError

if TYPE_CHECKING:
    import libcst as cst

SHALLOW = 100
"""Levels that fit on any thread's stack. One level takes the native parser up to 12 KiB."""
DEEP_STACK_BYTES = 128 * 2**20
_SHORT = 120
"""A statement of up to this length may well come again, and can't nest deep."""


class PythonSyntaxError(UnreadableFileError):
    def __init__(self, line: int) -> None:
        super().__init__(f"it is not valid Python (near line {line})")
        self.line = line


def refuse_if_invalid(text: str, is_deep: bool) -> None:
    """Raises `UnreadableFileError`.

    What this interpreter accepts is valid, and it says so in a ninth of the time. What it
    rejects may be newer syntax, so libcst decides.
    """
    if not is_deep:
        try:
            with warnings.catch_warnings(action="ignore"):
                symtable.symtable(text, "", "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            pass
        else:
            return
    _parse(text, is_deep)


def node_of(keyword: str, code: str, is_deep: bool) -> cst.CSTNode:
    """The tree of a small statement, or of a header with this keyword and no body."""
    try:
        return _short_node(keyword, code) if len(code) <= _SHORT else _node(keyword, code, is_deep)
    except PythonSyntaxError as error:
        raise UnreadableFileError("the Python parser failed on it") from error


@lru_cache(maxsize=2048)
def _short_node(keyword: str, code: str) -> cst.CSTNode:
    return _node(keyword, code, is_deep=False)


def _node(keyword: str, code: str, is_deep: bool) -> cst.CSTNode:
    import libcst as cst

    def only(text: str) -> Any:
        body = _parse(text, is_deep).body
        if len(body) != 1:
            raise UnreadableFileError("its statements could not be matched to its lines")
        return body[0]

    node: cst.CSTNode
    match keyword:
        case "":
            node = only(code).body[0]
        case "else" | "try" | "finally" | "case":
            node = cst.Pass()
        case "except":
            node = only(f"try:0\n{code}0").handlers[0]
        case "match":
            node = only(f"{code}\n case _:0")
        case _:
            node = only(f"{code.removeprefix('el')}0")
    return node


def _parse(text: str, is_deep: bool) -> cst.Module:
    return _parse_on_a_large_stack(text) if is_deep else _parse_natively(text)


def _parse_natively(text: str) -> cst.Module:
    import libcst as cst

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
