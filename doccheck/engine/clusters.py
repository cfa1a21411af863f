"""Tones down the findings that crowd one place, with nothing to show how they came about.

A real error mostly has a commit that caused it, or is a slip away from what is right. Where several
in a file have neither, doccheck has misread that file about as often as not, and where many have
neither, nearly always. The same goes for one error that many files share: their authors would have
met it.
"""

from collections.abc import Callable, Container, Hashable, Sequence

from doccheck.engine.repeats import count_in_first
from doccheck.models import INFERENCE, VerificationResult
from doccheck.repo.history import History
from doccheck.rules.query import has_history

SMALLEST_CLUSTER = 3
MOST_IN_A_FILE = 6
"""Different warnings of one rule that are given one by one."""
MOST_OF_AN_OWNER = 19
"""Places with names that one class or module lacks, likewise."""
MOST_FILES_ALIKE = 3
"""Files that may have the very same error."""
SHORTEST_HISTORY = 100
"""Commits. That fewer show no cause says little."""
_SOFTENED = frozenset({"broken-link", "unknown-name", "unknown-parameter"})
"""The rules whose clusters have been measured, and found wanting."""
_FOLDED = frozenset(
    {"invalid-call", "unknown-entry", "unknown-name", "wrong-argument-type", "wrong-default"}
)
"""Those that rest on a guess of what the page is about, which fails for all of it at once."""


def tone_down_clusters(
    results: Sequence[VerificationResult], history: History
) -> list[VerificationResult]:
    kept = list(results)
    if sum(map(_is_unexplained, kept)) < SMALLEST_CLUSTER or history.length < SHORTEST_HISTORY:
        return kept
    for cluster in _clusters(kept, _SOFTENED, _file):
        if sum(kept[index].confidence > INFERENCE for index in cluster) >= SMALLEST_CLUSTER:
            _soften(kept, cluster)
    for cluster in _clusters(kept, {"invalid-call", "unknown-name"}, _message):
        if len({_file(kept[index]) for index in cluster}) > MOST_FILES_ALIKE:
            _soften(kept, cluster)
    for cluster in _clusters(kept, {"unknown-name"}, _owner):
        if len(cluster) > MOST_OF_AN_OWNER and _variety(kept, cluster) >= SMALLEST_CLUSTER:
            _soften(kept, cluster)
            count_in_first(kept, cluster, "names that it lacks")
    for cluster in _clusters(kept, _FOLDED, _file):
        warnings = [index for index in cluster if kept[index].confidence <= INFERENCE]
        if _variety(kept, warnings) > MOST_IN_A_FILE:
            count_in_first(kept, warnings, "the like in this file")
    return kept


def _clusters(
    results: Sequence[VerificationResult],
    rules: Container[str],
    place: Callable[[VerificationResult], Hashable],
) -> list[list[int]]:
    """The indices of the unexplained findings of each rule in each place."""
    clusters: dict[tuple[str, Hashable], list[int]] = {}
    for index, result in enumerate(results):
        if result.rule in rules and _is_unexplained(result):
            clusters.setdefault((result.rule, place(result)), []).append(index)
    return list(clusters.values())


def _file(result: VerificationResult) -> Hashable:
    return result.claim.source_path


def _message(result: VerificationResult) -> Hashable:
    return result.explanation


def _owner(result: VerificationResult) -> Hashable:
    return tuple((each.source, each.span) for each in result.evidence)


def _variety(results: Sequence[VerificationResult], cluster: list[int]) -> int:
    return len({results[index].explanation for index in cluster})


def _soften(results: list[VerificationResult], cluster: list[int]) -> None:
    for index in cluster:
        confidence = min(results[index].confidence, INFERENCE)
        results[index] = results[index].model_copy(update={"confidence": confidence})


def _is_unexplained(result: VerificationResult) -> bool:
    is_open = result.refuted and not (result.suppressed or result.reviewed)
    return is_open and not any(has_history(each) or each.suggestion for each in result.evidence)
