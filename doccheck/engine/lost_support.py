"""Warns of the claims that the base supported, and that can no longer be decided."""

import re
from collections.abc import Mapping, Sequence

from doccheck.engine.checker import Checker, Parent, Request, recheck
from doccheck.index.project import Project
from doccheck.index.surface.table import entries_in
from doccheck.mentions.shown_text import FEW_WORDS
from doccheck.models import INFERENCE, Reason, Verdict, VerificationResult

_NO_SIGN_OF_STALENESS = frozenset(
    {Reason.FOREIGN, Reason.EXCUSED, Reason.CRASH, Reason.UNREADABLE, Reason.FOLLOWS_UNKNOWN}
)
"""The name lives on elsewhere, or something else already tells the author what went wrong."""


def lost_support(
    head: Project,
    parent: Parent,
    checkers: Sequence[Checker],
    results: Mapping[str, Sequence[VerificationResult]],
) -> list[VerificationResult]:
    """A warning for each such claim about a name that the change took away.

    Args:
        head: The code after the change.
        parent: The code before it.
        checkers: Those that gave `results`.
        results: What the head's documents have come to. A line with a finding gets no other.
    """
    gone = _names_gone(head, parent)
    if not gone:
        return []
    formers = {
        path: former
        for path in results
        if (former := parent.base.former_path(path)) and _has_any(head.text(path) or "", gone)
    }
    requests = [Request(path, last_words=gone) for path in formers]
    undecided = {
        path: doubts
        for path, own in recheck(checkers, head, requests).items()
        if (doubts := _doubts(own, results[path], parent.base.changed_lines(path)))
    }
    requests = [
        Request(formers[path], frozenset(result.claim.identity for result in own))
        for path, own in undecided.items()
    ]
    before = recheck(checkers, parent.project, requests)
    warnings = []
    for path, own in undecided.items():
        held = {r.claim.identity: r for r in before[formers[path]] if r.verdict is Verdict.SUPPORTS}
        warnings += [_warning(r, held[r.claim.identity]) for r in own if r.claim.identity in held]
    return warnings


def _has_any(text: str, words: frozenset[str]) -> bool:
    may_have = len(words) > FEW_WORDS or any(word in text for word in words)
    return may_have and not words.isdisjoint(re.findall(r"\w+", text))


def _names_gone(head: Project, parent: Parent) -> frozenset[str]:
    """The last word of each entry that no changed file has any more under its owner."""

    def entries(project: Project) -> set[tuple[str, str]]:
        paths = parent.base.changed_paths
        return {(e.owner, e.name) for path in paths for e in entries_in(project, path) or ()}

    gone = entries(parent.project) - entries(head)
    return frozenset(word for _, name in gone for word in re.findall(r"\w+", name)[-1:])


def _doubts(
    rechecked: Sequence[VerificationResult],
    known: Sequence[VerificationResult],
    changed_lines: set[int],
) -> list[VerificationResult]:
    taken = changed_lines | {r.claim.span.line for r in known if r.refuted and r.claim.span}
    return [
        result
        for result in rechecked
        if result.claim.rule
        and result.verdict is Verdict.NOT_ENOUGH_INFO
        and result.reason not in _NO_SIGN_OF_STALENESS
        and not result.claim.excuses
        and result.claim.span
        and result.claim.span.line not in taken
    ]


def _warning(now: VerificationResult, before: VerificationResult) -> VerificationResult:
    cause = f"`{now.claim.text}` held before this change, and now can't be confirmed"
    return VerificationResult(
        claim=now.claim,
        verdict=Verdict.REFUTES,
        confidence=INFERENCE,
        explanation=f"{cause}: {now.explanation}",
        evidence=tuple(
            item.model_copy(update={"commit": "", "cause": cause}) for item in before.evidence[:1]
        ),
    )
