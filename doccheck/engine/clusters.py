"""Tones down the standing findings that have nothing to show how they came about.

A real error is mostly a slip away from what is right, or has a commit that just caused it. Of the
findings that have neither, some forms have proved less sure on projects that doccheck had not met.
And where many crowd a file or a definition, doccheck has misread that about as often as not.
"""

import posixpath
from collections.abc import Callable, Hashable, Sequence

from doccheck.documents import is_python
from doccheck.engine.repeats import count_in_first
from doccheck.index.project import Project
from doccheck.index.roles import Role, role_of
from doccheck.models import INFERENCE, VerificationResult
from doccheck.repo.history import History
from doccheck.rules.query import has_history, removing_commit

SHORTEST_HISTORY = 100
"""Commits. That fewer show no cause says little."""
RECENT_COMMITS = 50
"""What an older commit removed has been missed by the docs' readers since, or isn't meant."""
FEWEST_AT_A_TARGET = 4
"""That one thing lacks so many names more likely shows that doccheck has not seen all of it."""
FEWEST_IN_A_CROWD = 15
"""With so many findings of one rule in a file, their hints show nothing."""

Place = Callable[[VerificationResult], Hashable]
"""Gives what the findings of a cluster share, or `None` for one that is in no such cluster."""


def _file(result: VerificationResult) -> Hashable:
    return result.rule, result.claim.source_path


def _definition(result: VerificationResult) -> Hashable:
    """The class, function or module that the claim was held against, or else its message."""
    places = tuple((each.source, each.span) for each in result.evidence if each.source)
    return result.rule, places or result.explanation


def _target(result: VerificationResult) -> Hashable:
    """The module, class, command or page that lacks what the claim names."""
    if result.rule == "broken-anchor":
        return result.rule, tuple(each.source for each in result.evidence)
    return _definition(result) if result.rule in ("unknown-name", "unknown-option") else None


def _on_page(rule: str) -> Place:
    """A page, unlike a docstring, leaves it to a guess which function it means."""
    return lambda result: (
        rule if result.rule == rule and not is_python(result.claim.source_path) else None
    )


def _words(result: VerificationResult) -> Hashable:
    return result.rule, result.claim.text


def _folders(result: VerificationResult) -> Hashable:
    """Where a link stands, and where a file of its name is. The page may be built there."""
    meant = next(each.suggestion for each in result.evidence if each.suggestion)
    folder, name = posixpath.split(meant)
    is_namesake = result.rule == "broken-link" and name == posixpath.basename(result.claim.text)
    return (posixpath.dirname(result.claim.source_path), folder) if is_namesake else None


_SOFTENED: tuple[tuple[str, Place, int], ...] = (
    ("unknown-name", _file, 1),
    ("broken-link", _file, 3),
    ("unknown-parameter", _file, 3),
    ("invalid-call", _definition, 4),
    ("invalid-call", _on_page("invalid-call"), 1),
    ("wrong-python-version", _definition, 4),
    ("wrong-type", _file, 1),
)
"""How many errors of a rule in one place were true less often than 19 times in 20."""
_SOFTENED_DESPITE_HINT: tuple[tuple[Place, int], ...] = (
    (_words, 5),
    (_folders, 3),
    (_on_page("wrong-default"), 1),
)
"""Likewise for errors with a hint and no history. Nobody makes one slip that often."""
_FOLDED: tuple[tuple[Place, int, str], ...] = (
    (_file, 5, "the like in this file"),
    (_definition, 7, "the like"),
)
"""How many warnings in one place are given as one, and what the others are called."""
_GUESSING = frozenset(
    {rule for rule, *_ in _SOFTENED}
    | {"missing-path", "stale-name", "unknown-entry", "unknown-task"}
    | {"missing-await", "wrong-argument-type", "wrong-default"}
)
"""The rules that rest on a guess of what a page is about, which fails for all of it at once."""


def tone_down_clusters(
    results: Sequence[VerificationResult], project: Project
) -> list[VerificationResult]:
    kept, history = list(results), project.history
    findings = [index for index, result in enumerate(kept) if _is_open(result)]
    if not findings or history.length < SHORTEST_HISTORY:
        return kept
    unexplained = [index for index in findings if not any(map(has_history, kept[index].evidence))]
    for cluster in _clusters(kept, unexplained, _target, FEWEST_AT_A_TARGET):
        if len({kept[index].claim.text for index in cluster}) >= FEWEST_AT_A_TARGET:
            _soften(kept, cluster, _target, FEWEST_AT_A_TARGET)
    # A script is run now and then, so what looks wrong in it is often made at run time.
    _soften(kept, [i for i in unexplained if _is_in_script(project, kept[i])], _file, 1)
    guesses = [index for index in findings if kept[index].rule in _GUESSING]
    hinted = {index for index in guesses if any(each.suggestion for each in kept[index].evidence)}
    bare = [i for i in guesses if i not in hinted and not _has_recent_cause(kept[i], history)]
    slips = [index for index in unexplained if index in hinted]
    crowded = [i for crowd in _clusters(kept, slips, _file, FEWEST_IN_A_CROWD) for i in crowd]
    _soften(kept, crowded, _file, 1)
    bare = sorted([*bare, *crowded])
    for rule, place, fewest in _SOFTENED:
        _soften(kept, [index for index in bare if kept[index].rule == rule], place, fewest)
    for place, fewest in _SOFTENED_DESPITE_HINT:
        _soften(kept, slips, place, fewest)
    for place, fewest, what in _FOLDED:
        warnings = [i for i in bare if kept[i].refuted and kept[i].confidence <= INFERENCE]
        for cluster in _clusters(kept, warnings, place, fewest):
            count_in_first(kept, cluster, what)
    return kept


def _soften(
    results: list[VerificationResult], indices: list[int], place: Place, fewest: int
) -> None:
    errors = [index for index in indices if results[index].confidence > INFERENCE]
    for cluster in _clusters(results, errors, place, fewest):
        for index in cluster:
            results[index] = results[index].model_copy(update={"confidence": INFERENCE})


def _clusters(
    results: Sequence[VerificationResult], indices: list[int], place: Place, fewest: int
) -> list[list[int]]:
    clusters: dict[Hashable, list[int]] = {}
    for index in indices:
        clusters.setdefault(place(results[index]), []).append(index)
    clusters.pop(None, None)
    return [cluster for cluster in clusters.values() if len(cluster) >= fewest]


def _is_in_script(project: Project, result: VerificationResult) -> bool:
    path, owner = result.claim.source_path, result.claim.owner
    return is_python(path) and not owner and role_of(project, path) is Role.EXAMPLE


def _is_open(result: VerificationResult) -> bool:
    return result.refuted and not (result.suppressed or result.reviewed)


def _has_recent_cause(result: VerificationResult, history: History) -> bool:
    commits = (removing_commit(each) for each in result.evidence)
    return any(each is not None and history.is_among_last(each, RECENT_COMMITS) for each in commits)
