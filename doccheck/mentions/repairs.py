"""Searches for the small repairs of an example that doesn't parse.

An example is called wrong only if a few of these make all of it parse. A fragment, a template or
pseudo-code stays broken, and is left alone.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from doccheck.documents import Located
from doccheck.mentions.single_edits import (
    Edit,
    Line,
    closer_edits,
    closing_edits,
    code_lines,
    margin_edits,
    quote_edits,
    sign_edits,
)
from doccheck.patterns import regex
from doccheck.syntax.located import indent_of
from doccheck.syntax.python_faults import Fault, first_fault, is_shallow
from doccheck.syntax.python_lexer import lex

OLD_PRINT = "`print` needs parentheses"
MAX_EDITS = 60
"""Those that are tried for one fault."""
MAX_FLAWS = 4
_LONGEST_LINE = 400
_OPEN_FIELD = regex(r"""\bf(["'])[^"'{\n]*\{[\w.]+(?=\1)""")
_LIKE_IMPORT = regex(r"\s*((?=.*\b(?:import\b|[A-Z]))(?:from|import) [\w., -]+(?:\(\))?)")
_MISSHAPEN = (
    (regex(r"\s*(?:async\s+)?with\s.*\)() +\w+:"), " as", "`as` is missing"),
    (regex(r"\s*(?:async +)?with (\w+ as )[\w.]+\(.*\):"), "", "the name comes after `as`"),
    (regex(r"\s*(await +)[\w.]+ *=(?!=).*"), "", "`await` stands before a target"),
    (regex(r"\s*(?:async )?def \w+():"), "()", "`def` needs parentheses"),
    (regex(r'\s*print( ) *["\w].*'), ",", OLD_PRINT),
    (regex(r".*\((\{\w+=[^=].*\})\).*"), "_", "keywords stand in braces"),
)
"""Each is a whole line, with what should stand in the place of its group."""


class Flaw(NamedTuple):
    line: Located
    description: str
    is_of_margin: bool


def repaired(code: Located) -> tuple[list[Flaw], Located] | None:
    """Each edit must take the parser past the line on which it gave up.

    Raises:
        UnreadableFileError: If the code is past a limit.
    """
    flaws: list[Flaw] = []
    if not is_shallow(code.text):
        return None
    while fault := _fault(code.text):
        edit = _best_edit(code.text, fault) if len(flaws) < MAX_FLAWS else None
        if edit is None:
            return None
        start, end = code.text.rfind("\n", 0, edit.at) + 1, (code.text + "\n").find("\n", edit.at)
        flaws.append(Flaw(code.slice(start, end).strip(), edit.description, edit.is_of_margin))
        patch = Located(edit.inserted, code.offset(edit.at))
        code = Located.join([code.slice(0, edit.at), patch, code.slice(edit.at + edit.removed)])
    # Whichever of two lines is moved, those after it may seem out of line too.
    margins = [flaw for flaw in flaws if flaw.is_of_margin]
    return [flaw for flaw in flaws if flaw not in margins[1:]], code


def _fault(text: str) -> Fault | None:
    """An example may end with a header, whose body it leaves to the reader."""
    return first_fault(f"{text.rstrip()}_" if text.rstrip().endswith(":") else text)


def _best_edit(text: str, fault: Fault) -> Edit | None:
    best = None
    for edit in islice(_edits(text, fault), MAX_EDITS):
        left = _fault(edit.applied(text))
        if left is None:
            return edit
        if best is None and left.line > max(fault.line, text.count("\n", 0, edit.at)):
            best = edit
    return best


def _edits(text: str, fault: Fault) -> Iterator[Edit]:
    lines = code_lines(text)
    place = sum(map(len, text.splitlines(keepends=True)[: fault.line]))
    at = max(0, bisect_right(lines, place, key=lambda line: line.start) - 1)
    if not lines or any(len(line.code) > _LONGEST_LINE for line in lines[max(0, at - 1) : at + 2]):
        return
    for field in _OPEN_FIELD.finditer(text, place):
        yield Edit(field.end(), 0, "}", "a closing `}` is missing")
    for start, end in lex(text).strings:
        if end - start == 1 or text[end - 1] != text[start]:
            yield from quote_edits(text, start, end)
    yield from _misshapen(lines[at])
    yield from closer_edits(lines[at])
    if at and not lex(text[lines[at - 1].end : lines[at].start]).comments:
        yield from margin_edits(lines[at - 1], lines[at])
    if lines[-1].open_at(len(lines[-1].code)):
        first = max(index for index in range(at + 1) if not lines[index].open)
        for line in lines[first : first + MAX_EDITS // 2]:
            yield from closing_edits(line)
    # The parser names the line where an expression starts, or where it can't go on.
    for line in (lines[at], *lines[max(0, at - 1) : at], *lines[at + 1 : at + 2]):
        yield from sign_edits(line)


def _misshapen(line: Line) -> Iterator[Edit]:
    """The slips that are more than one sign."""
    if line.open:
        return
    for shape, inserted, description in _MISSHAPEN:
        if match := shape.fullmatch(line.code):
            yield Edit(line.start + match.start(1), len(match[1]), inserted, description)
    if _LIKE_IMPORT.fullmatch(line.code) and not (line.code.endswith(",") and line.has_body):
        margin = indent_of(line.code)
        yield Edit(line.start + margin, len(line.code) - margin, "pass", "the import is malformed")
