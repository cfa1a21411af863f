"""Comments and settings that keep a finding from counting."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from doccheck.config import EvaluatorConfig
from doccheck.config.loading import did_you_mean
from doccheck.documents import Block, Document, is_python, read_document
from doccheck.errors import UnreadableFileError
from doccheck.models import INFERENCE, Claim, Verdict, VerificationResult
from doccheck.repo.ignoring import matcher
from doccheck.rules.catalogue import catalogue
from doccheck.rules.unused_suppression import RULE as UNUSED
from doccheck.syntax.python_lexer import lex

MARKER = re.compile(r"doccheck: *ignore")
_COMMENT = re.compile(
    r"(?:<!--|\{/\*|#)\s*(?P<all>doccheck: *ignore(?P<file>-file)?(?: ?\[(?P<rules>[^\[\]\n]*)\])?)"
)
_WHOLE_FILE = (1, 2**31)


@dataclass(frozen=True)
class _Comment:
    rule: str
    lines: tuple[int, int]
    claim: Claim
    """The comment itself, as the claim that there is something to suppress."""

    def covers(self, result: VerificationResult) -> bool:
        line = result.claim.span.line if result.claim.span else 1
        return result.rule == self.rule and self.lines[0] <= line <= self.lines[1]


def apply_comments(
    text: str, path: str, results: Sequence[VerificationResult], running: set[str]
) -> list[VerificationResult]:
    """Marks what comments suppress, and adds a finding for each comment that is of no use.

    Args:
        text: The document.
        path: Where it stands.
        results: Every verdict on it, so that an undecided claim is seen.
        running: The ids of the rules that ran.
    """
    try:
        comments = list(_comments(read_document(text, path)))
    except UnreadableFileError:
        return list(results)
    complaints = [
        VerificationResult(
            claim=comment.claim, verdict=Verdict.REFUTES, confidence=INFERENCE, explanation=why
        )
        for comment in comments
        if UNUSED.id in running and (why := _complaint(comment, results, running))
    ]
    return [
        result.model_copy(update={"suppressed": "comment"})
        if result.refuted and any(comment.covers(result) for comment in comments)
        else result
        for result in (*results, *complaints)
    ]


class PathSettings:
    """Applies `ignore` and `warn-only`."""

    def __init__(self, settings: EvaluatorConfig) -> None:
        self._only_warns = matcher(settings.warn_only)
        self._ignored = [(matcher([pattern]), rules) for pattern, rules in settings.ignore.items()]

    def apply(self, result: VerificationResult) -> VerificationResult:
        if not result.refuted or result.suppressed:
            return result
        path = result.claim.source_path
        if any(
            matches(path) and {"*", result.rule} & set(rules) for matches, rules in self._ignored
        ):
            return result.model_copy(update={"suppressed": "settings"})
        if self._only_warns(path):
            # Such docs follow another version on purpose, so they are not repaired either.
            return result.model_copy(
                update={"confidence": min(result.confidence, INFERENCE), "fix": None}
            )
        return result


def _complaint(
    comment: _Comment, results: Sequence[VerificationResult], running: set[str]
) -> str | None:
    known = catalogue().rules
    if not comment.rule:
        return "the comment names no rule; write `doccheck: ignore[rule-id]`"
    if comment.rule not in known:
        return f"there is no rule `{comment.rule}`{did_you_mean(comment.rule, known)}"
    if comment.rule not in running or comment.rule == UNUSED.id:
        return None
    if any(
        comment.covers(result) and (result.refuted or result.truth is None) for result in results
    ):
        return None
    return f"the comment suppresses no `{comment.rule}` finding"


def _comments(document: Document) -> Iterator[_Comment]:
    blocks = [block for block in document.blocks if not _is_only_comments(block)]
    last_lines = list(accumulate((document.lines_of(block)[1] for block in blocks), max))
    for match in _real_comments(document):
        line = document.line_table.line(match.start())
        lines = (
            _WHOLE_FILE
            if match["file"]
            else _extent(document, blocks, bisect_left(last_lines, line), line)
        )
        for rule in (match["rules"] or "").split(","):
            claim = Claim(
                text=match["all"],
                source_path=document.path,
                span=document.line_table.span(*match.span("all")),
                rule=UNUSED.id,
                subject=f"ignore[{rule.strip()}]",
            )
            yield _Comment(rule.strip(), lines, claim)


def _real_comments(document: Document) -> Iterator[re.Match[str]]:
    """Not those that a page only shows, in code."""
    text = document.text
    if is_python(document.path):
        found = (_COMMENT.search(text, start, end) for start, end in lex(text).comments)
        yield from filter(None, found)
        return
    shown = [block.text for block in document.blocks if block.kind == "code"]
    shown += [code.text for block in document.blocks for code in block.codes]
    in_code = bytearray(len(text))
    for code in shown:
        in_code[code.start : code.end] = b"\1" * (code.end - code.start)
    for match in _COMMENT.finditer(text):
        if match[0][0] != "#" and not in_code[match.start()]:
            yield match


def _extent(document: Document, blocks: list[Block], index: int, line: int) -> tuple[int, int]:
    """The lines of the block that a comment shares a line with, or else of the next one."""
    if index == len(blocks):
        return line, line
    block = blocks[index]
    first, last = document.lines_of(block)
    if first > line and block.kind in ("item", "row", "term") and not block.docstring:
        # Above a list or a table, the comment is for all of it.
        for later in islice(blocks, index + 1, None):
            if later.kind != block.kind and later.parent is None:
                break
            last = document.lines_of(later)[1]
    return first, last


def _is_only_comments(block: Block) -> bool:
    if block.docstring or block.kind == "code":
        return False
    return not re.sub(
        r"<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)", "", block.text.text, flags=re.DOTALL
    ).strip()
