"""Reports once a warning that would stand in many places.

Authors seldom make one slip that often, so the word is more likely a term of theirs. And if it is
wrong, one warning says so as well as twenty.
"""

from collections.abc import Sequence

from doccheck.engine.floods import folded
from doccheck.models import INFERENCE, VerificationResult

FEWEST_REPEATS = 5


def fold_repeats(results: Sequence[VerificationResult]) -> list[VerificationResult]:
    """The results with the first of each such warning counting the others, which are undecided."""
    places: dict[tuple[str, str], list[int]] = {}
    for index, result in enumerate(results):
        is_open = result.refuted and not (result.suppressed or result.reviewed)
        if is_open and result.claim.rule and result.confidence <= INFERENCE:
            places.setdefault((result.rule, result.explanation), []).append(index)
    kept = list(results)
    for first, *others in (each for each in places.values() if len(each) >= FEWEST_REPEATS):
        count = f"`--show-undecided` lists {len(others)} more places with the same"
        kept[first] = results[first].model_copy(
            update={"explanation": f"{results[first].explanation}; {count}"}
        )
        for index in others:
            kept[index] = folded(results[index], "an earlier warning counts this one")
    return kept
