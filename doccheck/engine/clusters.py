"""Tones down the standing findings that have nothing to show how they came about.

A real error is mostly a slip away from what is right, or has a commit that just caused it. Of the
findings that have neither, some forms have proved less sure on projects that doccheck had not met.
And where many crowd a file or a definition, doccheck has misread that about as often as not.
"""

from collections.abc import Callable, Hashable, Sequence

from doccheck.engine.repeats import count_in_first
from doccheck.models import INFERENCE, VerificationResult
from doccheck.repo.history import History
from doccheck.rules.query import removing_commit

SHORTEST_HISTORY = 100
"""Commits. That fewer show no cause says little."""
RECENT_COMMITS = 50
"""What an older commit removed has been missed by the docs' readers since, or isn't meant."""

Place = Callable[[VerificationResult], Hashable]


def _file(result: VerificationResult) -> Hashable:
    return result.claim.source_path


def _definition(result: VerificationResult) -> Hashable:
    """The class, function or module that the claim was held against, or else its message."""
    places = tuple((each.source, each.span) for each in result.evidence if each.source)
    return result.rule, places or result.explanation


_SOFTENED: dict[str, tuple[Place, int]] = {
    "unknown-name": (_file, 1),
    "broken-link": (_file, 3),
    "unknown-parameter": (_file, 3),
    "invalid-call": (_definition, 4),
}
"""How many errors of a rule in one place were true less often than 19 times in 20."""
_FOLDED: tuple[tuple[Place, int, str], ...] = (
    (_file, 5, "the like in this file"),
    (_definition, 7, "the like"),
)
"""How many warnings in one place are given as one, and what the others are called."""
_GUESSING = frozenset(
    {*_SOFTENED, "missing-path", "stale-name", "unknown-entry", "unknown-task"}
    | {"wrong-argument-type", "wrong-default"}
)
"""The rules that rest on a guess of what a page is about, which fails for all of it at once."""


def tone_down_clusters(
    results: Sequence[VerificationResult], history: History
) -> list[VerificationResult]:
    kept = list(results)
    bare = [index for index, result in enumerate(kept) if _is_bare_guess(result)]
    if not bare or history.length < SHORTEST_HISTORY:
        return kept
    bare = [index for index in bare if not _has_recent_cause(kept[index], history)]
    for rule, (place, fewest) in _SOFTENED.items():
        errors = [i for i in bare if kept[i].rule == rule and kept[i].confidence > INFERENCE]
        for cluster in _clusters(kept, errors, place, fewest):
            for index in cluster:
                kept[index] = kept[index].model_copy(update={"confidence": INFERENCE})
    for place, fewest, what in _FOLDED:
        warnings = [i for i in bare if kept[i].refuted and kept[i].confidence <= INFERENCE]
        for cluster in _clusters(kept, warnings, place, fewest):
            count_in_first(kept, cluster, what)
    return kept


def _clusters(
    results: Sequence[VerificationResult], indices: list[int], place: Place, fewest: int
) -> list[list[int]]:
    clusters: dict[Hashable, list[int]] = {}
    for index in indices:
        clusters.setdefault(place(results[index]), []).append(index)
    return [cluster for cluster in clusters.values() if len(cluster) >= fewest]


def _is_bare_guess(result: VerificationResult) -> bool:
    is_open = result.refuted and not (result.suppressed or result.reviewed)
    return is_open and result.rule in _GUESSING and not any(e.suggestion for e in result.evidence)


def _has_recent_cause(result: VerificationResult, history: History) -> bool:
    commits = (removing_commit(each) for each in result.evidence)
    return any(each is not None and history.is_among_last(each, RECENT_COMMITS) for each in commits)
