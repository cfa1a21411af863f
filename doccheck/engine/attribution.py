"""Decides which of a document's results a change answers for."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass

from doccheck.engine.judge import Judge
from doccheck.models import PROOF, Claim, Verdict, VerificationResult
from doccheck.repo.changes import Base


@dataclass
class Parent:
    """A base of the change, and the judge of its snapshot."""

    base: Base
    judge: Judge


Identity = tuple[str, str, str]
VerdictsBefore = Callable[[Parent, str, set[Identity]], Awaitable[list[VerificationResult]]]
"""Judges, at a parent, at least those claims of a file that have one of the identities."""


def changed_lines(path: str, parents: Sequence[Parent]) -> set[int]:
    """The lines that no parent has."""
    return set.intersection(*(parent.base.changed_lines(path) for parent in parents))


def is_touched(claim: Claim, lines: set[int]) -> bool:
    first, last = claim.lines
    if last - first > len(lines):
        return any(first <= line <= last for line in lines)
    return not lines.isdisjoint(range(first, last + 1))


async def answered_for(
    path: str,
    results: Sequence[VerificationResult],
    parents: Sequence[Parent],
    judge_before: VerdictsBefore,
) -> tuple[list[VerificationResult], list[VerificationResult]]:
    """The results in the change's scope, and the others."""
    lines = changed_lines(path, parents)
    identities = {result.claim.identity for result in results if result.refuted}
    earlier = [
        await judge_before(parent, former, identities)
        for parent in (parents if identities else ())
        if (former := parent.base.former_path(path)) and parent.base.is_document(former)
    ]
    older: Counter[Identity] = Counter()
    for before in earlier:
        older |= Counter(r.claim.identity for r in before if r.refuted and not r.suppressed)
    everything_before = [result for before in earlier for result in before]
    held_before = {r.claim.identity for r in everything_before if r.verdict is Verdict.SUPPORTS}
    held_before -= older.keys()
    older_places = {(r.claim.identity, r.claim.section) for r in everything_before if r.refuted}

    def newness(result: VerificationResult) -> tuple[bool, bool, bool]:
        """Of several equal findings, which is least likely to be one that the base had."""
        claim = result.claim
        has_moved = (claim.identity, claim.section) not in older_places
        return _was_rewritten(result, lines), is_touched(claim, lines), has_moved

    inside: list[VerificationResult] = []
    outside: list[VerificationResult] = []
    for result in _baseline_first(sorted(results, key=newness)):
        identity, touched = result.claim.identity, is_touched(result.claim, lines)
        if not result.refuted or result.suppressed == "comment":
            (inside if touched else outside).append(result)
        elif older[identity] > 0:
            older[identity] -= 1
            (inside if touched and len(parents) == 1 else outside).append(result)
        elif identity in held_before and not _was_rewritten(result, lines):
            inside.append(_proved(result))
        else:
            inside.append(result)
    return inside, outside


def _baseline_first(results: list[VerificationResult]) -> Iterator[VerificationResult]:
    """Of equal findings, the baseline took the topmost. It is meant for the oldest."""
    allowed = Counter(r.claim.identity for r in results if r.suppressed == "baseline")
    for result in results:
        identity = result.claim.identity
        if identity in allowed and result.refuted and result.suppressed in (None, "baseline"):
            allowed[identity] -= 1
            mark = "baseline" if allowed[identity] >= 0 else None
            result = result.model_copy(update={"suppressed": mark})
        yield result


def _was_rewritten(result: VerificationResult, lines: set[int]) -> bool:
    """Someone who edits the very line may be naming the old thing on purpose."""
    return result.claim.span is not None and result.claim.span.line in lines


def _proved(result: VerificationResult) -> VerificationResult:
    """A rule's guess at what a claim is about is borne out if the claim held until this change."""
    if result.claim.rule is None or result.confidence >= PROOF:
        return result
    fix = next((item.replacement for item in result.evidence if item.replacement), None)
    return result.model_copy(update={"confidence": PROOF, "fix": fix})
