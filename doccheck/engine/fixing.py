"""Confirms the fixes that rules offer, and makes them in a file's text."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from doccheck.documents import is_python, reader_for
from doccheck.engine.alignment import replace_in_line
from doccheck.engine.checker import Checker, Request, recheck
from doccheck.errors import DoccheckError, UnreadableFileError
from doccheck.index.project import Project
from doccheck.index.roles import Role, role_of
from doccheck.models import Claim, Span, VerificationResult
from doccheck.repo import encoding
from doccheck.syntax.brackets import Brackets
from doccheck.syntax.python_lexer import lex

_LINE_END = re.compile(r"\r\n?|\n")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_KEYWORD_FOLLOWS = re.compile(r" *=(?!=)")
_LONGEST_CALL = 2000


def confirm(
    checkers: Sequence[Checker], project: Project, path: str, results: Sequence[VerificationResult]
) -> list[VerificationResult]:
    """Withdraws each fix that can't be written, edits the product, or leaves its claim false.

    The results are in the order of their places. Their fixes are tried together, as they are made.
    """
    files = project.snapshot
    text, codec = files.text(path) or "", encoding.detect(files.read(path), path)[1]
    may_edit_code = not is_python(path) or role_of(project, path) is Role.EXAMPLE
    fixes = [
        fix
        for fix in map(_escaped, (r for r in compatible(results) if _can_be_written(r, codec)))
        if _can_be_made(text, fix, may_edit_code)
    ]
    while fixes and (failed := _still_false(checkers, project, text, fixes)):
        fixes = [fix for fix in fixes if fix.claim.span not in failed]
    confirmed = {(fix.claim.span, fix.fix) for fix in fixes}
    return [
        result
        if result.fix is None or (result.claim.span, result.fix) in confirmed
        else result.model_copy(update={"fix": None})
        for result in map(_escaped, results)
    ]


def _escaped(result: VerificationResult) -> VerificationResult:
    reader = reader_for(result.claim.source_path)
    if reader is None or result.fix is None:
        return result
    return result.model_copy(update={"fix": reader.escape(result.fix)})


def compatible(results: Sequence[VerificationResult]) -> list[VerificationResult]:
    """One result for each edit. Where two edits overlap, neither is certain."""
    edits = {(r.claim.span, r.fix): r for r in results if r.claim.span and r.fix is not None}
    spans = [span for span, _ in edits if span]
    clashing = {span for pair in pairwise(spans) if pair[0].overlaps(pair[1]) for span in pair}
    return [result for (span, _), result in edits.items() if span not in clashing]


def _can_be_written(result: VerificationResult, codec: str) -> bool:
    claim, new = result.claim, result.fix or ""
    old = claim.cell.lines if claim.cell else claim.text
    # A line's ending, and what a backslash means in a string, depend on what stands around them.
    if "\n" in old + new or ("\\" in new and (claim.cell or is_python(claim.source_path))):
        return False
    return new.encode(codec, "replace").decode(codec) == new


def _still_false(
    checkers: Sequence[Checker], project: Project, text: str, fixes: Sequence[VerificationResult]
) -> set[Span | None]:
    """The places of the fixes whose new words are refuted in their turn."""
    fixed = _replace(text, fixes)
    if fixed is None:
        return {fix.claim.span for fix in fixes}
    moved: dict[tuple[int, int], Span] = {}
    growth: Counter[int] = Counter()
    for fix in fixes:
        if span := fix.claim.span:
            moved[span.line, span.column + growth[span.line]] = span
            growth[span.line] += len(fix.fix or "") - len(fix.claim.text)

    def origin(claim: Claim) -> Span | None:
        return moved.get((claim.span.line, claim.span.column)) if claim.span else None

    path = fixes[0].claim.source_path
    again = recheck(checkers, project, [Request(path, starts=frozenset(moved), text=fixed)])[path]
    rules = {(fix.claim.span, fix.rule) for fix in fixes}
    return {origin(r.claim) for r in again if r.refuted and (origin(r.claim), r.rule) in rules}


def apply(data: bytes, path: str, fixes: Sequence[VerificationResult]) -> bytes:
    """A file with some fixes made. Raises `DoccheckError` if it is not as it was checked."""
    try:
        mark, codec = encoding.detect(data, path)
        before = data[len(mark) :].decode(codec)
        after = _replace(before, fixes)
        if after is None or mark + before.encode(codec) != data:
            raise DoccheckError(f"cannot fix {path}: it differs from what was checked")
        return mark + after.encode(codec)
    except (UnicodeError, LookupError, UnreadableFileError) as error:
        raise DoccheckError(f"cannot fix {path}: {error}") from error


def _can_be_made(text: str, fix: VerificationResult, may_edit_code: bool) -> bool:
    fixed = _replace(text, [fix])
    if fixed is None or _repeats_a_keyword(text, fix):
        return False
    return may_edit_code or _code_of(fixed) == _code_of(text)


def _repeats_a_keyword(text: str, fix: VerificationResult) -> bool:
    """Whether the fix renames an argument of a call that already has the new name."""
    assert fix.claim.span
    at = _line_starts(text)[fix.claim.span.line - 1] + fix.claim.span.column - 1
    if not _KEYWORD_FOLLOWS.match(text, at + len(fix.claim.text)):
        return False
    first = max(0, at - _LONGEST_CALL)
    call = Brackets(text[first : at + _LONGEST_CALL]).around(at - first)
    return call is not None and call.keyword(fix.fix or "") is not None


@lru_cache(maxsize=1)
def _line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in _LINE_END.finditer(text))]


@lru_cache(maxsize=2)
def _code_of(text: str) -> tuple[str, int]:
    lexed = lex(_LINE_END.sub("\n", text))
    return re.sub('"+', '"', lexed.masked), len(lexed.strings)


def _replace(text: str, fixes: Sequence[VerificationResult]) -> str | None:
    """`None` if a claim isn't where it should be, or its fix doesn't fit there."""
    lines = _LINE.findall(text)
    for result in reversed(fixes):
        span, old = result.claim.span, result.claim.text
        if span is None or result.fix is None or span.line > len(lines):
            return None
        start = span.column - 1
        if not lines[span.line - 1].startswith(old, start):
            return None
        if not replace_in_line(lines, span.line - 1, start, start + len(old), result.fix):
            return None
    return "".join(lines)
