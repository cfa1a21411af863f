"""Keeps one finding where two rules refute the same words."""

from collections.abc import Sequence

from doccheck.models import VerificationResult
from doccheck.rules.python.stale_name import RULE as STALE_NAME


def without_duplicates(results: Sequence[VerificationResult]) -> list[VerificationResult]:
    """`stale-name` only knows that a word is gone, so a rule that knows whose it was says more."""
    explained = {
        result.claim.span: 1.0 if result.suppressed else result.confidence
        for result in results
        if result.refuted and result.rule != STALE_NAME.id
    }
    return [
        result
        for result in results
        if result.rule != STALE_NAME.id
        or not result.refuted
        or result.confidence > explained.get(result.claim.span, 0)
    ]
