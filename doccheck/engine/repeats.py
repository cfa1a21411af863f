"""Reports once the warnings that have one cause and many places.

Authors seldom make one slip that often, or overlook so much of what one commit took away. The word
is more likely a term of theirs, or has moved out of sight. And if it is wrong, one warning says so.
"""

from collections.abc import Sequence

from doccheck.engine.floods import folded
from doccheck.models import INFERENCE, VerificationResult
from doccheck.rules.query import Query

FEWEST_REPEATS = 5


def fold_repeats(results: Sequence[VerificationResult]) -> list[VerificationResult]:
    """The results with the first of each such warning counting the others, which are undecided."""
    places: dict[tuple[str, str, str], list[int]] = {}
    for index, result in enumerate(results):
        is_open = result.refuted and not (result.suppressed or result.reviewed)
        if is_open and result.claim.rule and result.confidence <= INFERENCE:
            places.setdefault((result.rule, *_cause(result)), []).append(index)
    kept = list(results)
    for (_, what, _), indices in places.items():
        if len(indices) >= FEWEST_REPEATS:
            count_in_first(kept, indices, what)
    return kept


def count_in_first(results: list[VerificationResult], indices: list[int], what: str) -> None:
    """Has the first of some warnings count the others, which become undecided."""
    first, *others = indices
    count = f"`--show-undecided` lists {len(others)} more places with {what}"
    explanation = f"{results[first].explanation}; {count}"
    results[first] = results[first].model_copy(update={"explanation": explanation})
    for index in others:
        results[index] = folded(results[index], "an earlier warning counts this one")


def _cause(result: VerificationResult) -> tuple[str, str]:
    """What a warning's like have in common, in words and as a key."""
    for item in result.evidence:
        if item.commit and not item.suggestion:
            return "what that commit removed", item.commit
    query = result.claim.payload
    if isinstance(query, Query) and query.repeats_by_word:
        return "that word", result.claim.text
    return "the same", result.explanation
