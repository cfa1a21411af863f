"""Makes warnings of the errors that crowd one file, with nothing to show how they came about.

A real error mostly has a commit that caused it, or is a slip away from what is right. Where several
in a file have neither, doccheck has misread that file about as often as not.
"""

from collections import Counter
from collections.abc import Sequence

from doccheck.models import INFERENCE, VerificationResult
from doccheck.repo.history import History
from doccheck.rules.query import has_history

SMALLEST_CLUSTER = 3
SHORTEST_HISTORY = 100
"""Commits. That fewer show no cause says little."""
_RULES = frozenset({"broken-link", "unknown-name", "unknown-parameter"})
"""Those whose clusters have been measured, and found wanting."""


def soften_clusters(
    results: Sequence[VerificationResult], history: History
) -> list[VerificationResult]:
    groups = [
        (each.rule, each.claim.source_path) if _is_unexplained(each) else None for each in results
    ]
    crowded = {
        group for group, size in Counter(groups).items() if group and size >= SMALLEST_CLUSTER
    }
    if not crowded or history.length < SHORTEST_HISTORY:
        return list(results)
    return [
        result.model_copy(update={"confidence": INFERENCE}) if group in crowded else result
        for result, group in zip(results, groups, strict=True)
    ]


def _is_unexplained(result: VerificationResult) -> bool:
    is_open = result.refuted and not (result.suppressed or result.reviewed)
    return (
        is_open
        and result.rule in _RULES
        and result.confidence > INFERENCE
        and not any(has_history(each) or each.suggestion for each in result.evidence)
    )
