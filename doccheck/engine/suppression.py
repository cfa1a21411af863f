"""Comments and settings that keep a finding from counting."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from doccheck.config import EvaluatorConfig
from doccheck.config.loading import did_you_mean
from doccheck.documents import Block, Document, Located, read_document
from doccheck.documents.conventions import DEFAULTS, Conventions
from doccheck.errors import UnreadableFileError
from doccheck.models import INFERENCE, Claim, Span, Verdict, VerificationResult
from doccheck.patterns import regex
from doccheck.repo.ignoring import matcher
from doccheck.rules.catalogue import catalogue
from doccheck.rules.unused_suppression import RULE as UNUSED

MARKER = re.compile(r"doccheck: *ignore")
_INSTRUCTION = r"\s*(?P<all>doccheck: *ignore(?P<file>-file)?(?: ?\[(?P<rules>[^\[\]\n]*)\])?)"
_IN_COMMENT = regex(rf"(?:^|#){_INSTRUCTION}")
_IN_EXAMPLE = regex(rf"(?<!\S)(?:#|//|;){_INSTRUCTION}")
_SHOWS_MARKUP = frozenset({"md", "markdown", "mdx", "rst", "rest"})
_STRING_OR_COMMENT = regex(r""""[^"\n]*"|'[^'\n]*'|#.*""")
_WHOLE_FILE = (1, 2**31)

_Instruction = tuple[Located, re.Match[str], tuple[int, int]]
"""A text, the instruction in it, and the lines that it covers."""


@dataclass(frozen=True)
class _Comment:
    rule: str
    lines: tuple[int, int]
    claim: Claim
    """The comment itself, as the claim that there is something to suppress."""


class _Coverage:
    """Finds the results that a comment covers, without a pass over them all."""

    def __init__(self, document: Document, results: Sequence[VerificationResult]) -> None:
        def line(span: Span | None) -> int:
            offset = document.line_table.offset(span.line, span.column) if span else 0
            return max(1, _line(document, offset))

        self._keys = sorted((r.rule, line(r.claim.span), n) for n, r in enumerate(results))

    def of(self, comment: _Comment) -> list[int]:
        """Their indices."""
        first, last = comment.lines
        start = bisect_left(self._keys, (comment.rule, first))
        end = bisect_left(self._keys, (comment.rule, last + 1))
        return [index for _, _, index in self._keys[start:end]]


def apply_comments(
    text: str,
    path: str,
    results: Sequence[VerificationResult],
    running: set[str],
    conventions: Conventions = DEFAULTS,
) -> list[VerificationResult]:
    """Marks what comments suppress, and adds a finding for each comment that is of no use.

    Args:
        text: The document.
        path: Where it stands.
        results: Every verdict on it, so that an undecided claim is seen.
        running: The ids of the rules that ran.
        conventions: How its site reads it.
    """
    try:
        document = read_document(text, path, conventions)
    except UnreadableFileError:
        return list(results)
    comments, coverage = list(_comments(document)), _Coverage(document, results)
    everything = [*results] + [
        VerificationResult(
            claim=comment.claim, verdict=Verdict.REFUTES, confidence=INFERENCE, explanation=why
        )
        for comment in comments
        if UNUSED.id in running
        and (why := _complaint(comment, [results[n] for n in coverage.of(comment)], running))
    ]
    coverage = _Coverage(document, everything)
    covered = {index for comment in comments for index in coverage.of(comment)}
    return [
        result.model_copy(update={"suppressed": "comment"})
        if result.refuted and index in covered
        else result
        for index, result in enumerate(everything)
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
    comment: _Comment, covered: Sequence[VerificationResult], running: set[str]
) -> str | None:
    known = catalogue().rules
    if not comment.rule:
        return "the comment names no rule; write `doccheck: ignore[rule-id]`"
    if comment.rule not in known:
        return f"there is no rule `{comment.rule}`{did_you_mean(comment.rule, known)}"
    if comment.rule not in running or comment.rule == UNUSED.id:
        return None
    if any(result.refuted or result.truth is None for result in covered):
        return None
    return f"the comment suppresses no `{comment.rule}` finding"


def _comments(document: Document) -> Iterator[_Comment]:
    for source, match, lines in (*_in_document(document), *_in_examples(document)):
        text, span, cell = document.place(source.group(match, "all"))
        for rule in (match["rules"] or "").split(","):
            claim = Claim(
                text=text,
                source_path=document.path,
                span=span,
                cell=cell,
                rule=UNUSED.id,
                subject=f"ignore[{rule.strip()}]",
            )
            yield _Comment(rule.strip(), lines, claim)


def _line(document: Document, offset: int) -> int:
    return bisect_right(document.line_starts, offset)


def _lines_of(document: Document, block: Block) -> tuple[int, int]:
    first, last = block.extent
    return _line(document, first), _line(document, last)


def _in_document(document: Document) -> Iterator[_Instruction]:
    last_lines = list(accumulate((_lines_of(document, block)[1] for block in document.blocks), max))
    for comment in document.comments:
        if match := _IN_COMMENT.search(comment.text):
            line = _line(document, comment.start)
            lines = _extent(document, bisect_left(last_lines, line), line)
            yield comment, match, _WHOLE_FILE if match["file"] else lines


def _in_examples(document: Document) -> Iterator[_Instruction]:
    """Beside code, a comment covers that statement. On a line of its own, all that follows."""
    for block in document.blocks:
        code = block.text
        if block.kind != "code" or block.language in _SHOWS_MARKUP or not MARKER.search(code.text):
            continue
        for statement in _statements(code):
            for match in _IN_EXAMPLE.finditer(statement.text):
                is_alone = not statement.text[: match.start()].strip(" \t>.$")
                first = code.start if match["file"] else statement.start
                last = code.end if match["file"] or is_alone else statement.end
                yield statement, match, (_line(document, first), _line(document, last - 1))


def _statements(code: Located) -> Iterator[Located]:
    """Lines, joined while a bracket is open or a backslash continues them, in any language."""
    lines: list[Located] = []
    depth = 0
    for line in code.lines():
        lines.append(line)
        bare = _STRING_OR_COMMENT.sub("", line.text).rstrip()
        depth += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
        if depth <= 0 and not bare.endswith("\\"):
            yield Located.join(lines)
            lines, depth = [], 0
    yield Located.join(lines)


def _extent(document: Document, index: int, line: int) -> tuple[int, int]:
    """The lines of the block that a comment shares a line with, or else of the next one."""
    blocks = document.blocks
    if index == len(blocks):
        return line, line
    block = blocks[index]
    first, last = _lines_of(document, block)
    if first > line and block.kind in ("item", "row", "term") and not block.docstring:
        # Above a list or a table, the comment is for all of it.
        for later in islice(blocks, index + 1, None):
            if later.kind != block.kind and later.parent is None:
                break
            last = _lines_of(document, later)[1]
    return first, last
