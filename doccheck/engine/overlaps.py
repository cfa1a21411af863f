"""Keeps one finding where the same words are refuted twice."""

from collections.abc import Sequence

from doccheck.models import Span, VerificationResult
from doccheck.rules.python.stale_name import RULE as STALE_NAME


def without_duplicates(results: Sequence[VerificationResult]) -> list[VerificationResult]:
    """Of one rule's findings on a span, the surest stays.

    `stale-name` only knows that a word is gone, so it also yields to any rule that is as sure.
    """
    best: dict[tuple[str, Span], VerificationResult] = {}
    explained: dict[Span, float] = {}
    for result in results:
        if result.refuted and result.claim.rule and (span := result.claim.span):
            rival = best.setdefault((result.rule, span), result)
            if _strength(result) > _strength(rival):
                best[result.rule, span] = result
            if result.rule != STALE_NAME.id:
                explained[span] = max(explained.get(span, 0), _strength(result))

    def stays(result: VerificationResult) -> bool:
        span = result.claim.span
        if not (result.refuted and result.claim.rule and span):
            return True
        yields = result.rule == STALE_NAME.id and result.confidence <= explained.get(span, 0)
        return best[result.rule, span] is result and not yields

    return list(filter(stays, results))


def _strength(result: VerificationResult) -> float:
    """A suppressed finding wins, so that its twin doesn't come up in its place."""
    return 1.0 if result.suppressed else result.confidence
