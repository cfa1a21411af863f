"""Decides which of a document's results a change answers for."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from doccheck.models import PROOF, Claim, Verdict, VerificationResult
from doccheck.pipeline.judge import Judge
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
    older: Counter[Identity] = Counter()
    held_before: set[Identity] = set()
    for parent in parents if identities else ():
        former = parent.base.former_path(path)
        before = await judge_before(parent, former, identities) if former else []
        older |= Counter(
            result.claim.identity for result in before if result.refuted and not result.suppressed
        )
        held_before.update(r.claim.identity for r in before if r.verdict is Verdict.SUPPORTS)
    held_before -= older.keys()

    inside: list[VerificationResult] = []
    outside: list[VerificationResult] = []
    # Of several equal findings, the untouched ones are those that the base had.
    for result in sorted(results, key=lambda result: is_touched(result.claim, lines)):
        identity, touched = result.claim.identity, is_touched(result.claim, lines)
        if not result.refuted or result.suppressed == "comment":
            (inside if touched else outside).append(result)
        elif older[identity] > 0:
            older[identity] -= 1
            (inside if touched and len(parents) == 1 else outside).append(result)
        else:
            inside.append(
                _proved(result)
                if identity in held_before and not _was_rewritten(result, lines)
                else result
            )
    return inside, outside


def _was_rewritten(result: VerificationResult, lines: set[int]) -> bool:
    """Someone who edits the very line may be naming the old thing on purpose."""
    return result.claim.span is not None and result.claim.span.line in lines


def _proved(result: VerificationResult) -> VerificationResult:
    """A rule's guess at what a claim is about is borne out if the claim held until this change."""
    if result.claim.rule is None or result.confidence >= PROOF:
        return result
    fix = next((item.replacement for item in result.evidence if item.replacement), None)
    return result.model_copy(update={"confidence": PROOF, "fix": fix})
