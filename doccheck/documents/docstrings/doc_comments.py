"""Finds the `#:` comments that Sphinx shows as an attribute's documentation."""

from bisect import bisect_left

from doccheck.syntax.located import Located
from doccheck.syntax.python_source import PythonSource, Statement

_MARK = "#:"


def doc_comment(source: PythonSource, assignment: Statement) -> Located | None:
    """The one at the end of an assignment's last line, or else those directly above it."""
    text, comments = source.text, source.lexed.comments
    code_end = assignment.start + len(source.code(assignment).rstrip())
    at = bisect_left(comments, (code_end, 0))
    for start, end in comments[at : at + 1]:
        if text.startswith(_MARK, start) and "\n" not in text[code_end:start]:
            return Located(text[start:end], start).slice(len(_MARK)).strip()
    lines, below = [], assignment.start
    for index in reversed(range(bisect_left(comments, (below, 0)))):
        start, end = comments[index]
        is_above = below == _code_after(text, end) and _is_alone(text, start)
        if not (is_above and text.startswith(_MARK, start)):
            break
        margin = len(_MARK) + text.startswith(" ", start + len(_MARK))
        lines.append(Located(text[start + margin : end + 1], start + margin))
        below = start
    return Located.join(reversed(lines)) if lines else None


def _code_after(text: str, line_end: int) -> int:
    """Where the next line's indentation ends."""
    at = line_end + 1
    while text[at : at + 1] in (" ", "\t"):
        at += 1
    return at


def _is_alone(text: str, start: int) -> bool:
    return not text[text.rfind("\n", 0, start) + 1 : start].strip()
