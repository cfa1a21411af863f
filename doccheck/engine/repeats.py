"""Reports once the warnings that have one cause and many places.

Authors seldom make one slip that often, or overlook so much of what one commit took away. The word
is more likely a term of theirs, or has moved out of sight. And if it is wrong, one warning says so.
"""

from collections.abc import Sequence

from doccheck.engine.floods import folded
from doccheck.models import INFERENCE, VerificationResult
from doccheck.rules.query import Query

FEWEST_REPEATS = 5
FEWEST_HINTED = 15
"""From here on, warnings about one commit or one word are counted in one, whatever they hint."""


def fold_repeats(results: Sequence[VerificationResult]) -> list[VerificationResult]:
    """The results with the first of each such warning counting the others, which are undecided."""
    kept = list(results)
    for cause_of, fewest in (
        (_cause, FEWEST_REPEATS),
        (_commit, FEWEST_HINTED),
        (_slip, FEWEST_HINTED),
    ):
        places: dict[tuple[str, str, str], list[int]] = {}
        for index, result in enumerate(kept):
            if _is_open_warning(result) and (cause := cause_of(result)):
                places.setdefault((result.rule, *cause), []).append(index)
        for (_, what, _), indices in places.items():
            if len(indices) >= fewest:
                count_in_first(kept, indices, what)
    return kept


def _is_open_warning(result: VerificationResult) -> bool:
    is_open = result.refuted and not (result.suppressed or result.reviewed)
    return is_open and bool(result.claim.rule) and result.confidence <= INFERENCE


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


def _commit(result: VerificationResult) -> tuple[str, str] | None:
    commit = next((item.commit for item in result.evidence if item.commit), None)
    return ("what that commit changed", commit) if commit else None


def _slip(result: VerificationResult) -> tuple[str, str] | None:
    return ("those words", result.claim.text) if result.hint else None
