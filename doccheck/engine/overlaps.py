"""Keeps one finding where the same words are refuted twice."""

from collections.abc import Sequence

from doccheck.models import INFERENCE, Reason, Span, VerificationResult
from doccheck.rules.project.misspelt_name import RULE as MISSPELT_NAME
from doccheck.rules.project.unknown_entry import RULE as UNKNOWN_ENTRY
from doccheck.rules.project.wrong_entry_value import RULE as WRONG_ENTRY_VALUE
from doccheck.rules.python.stale_name import RULE as STALE_NAME

_FALLBACKS = (WRONG_ENTRY_VALUE.id, UNKNOWN_ENTRY.id, MISSPELT_NAME.id)
"""The rules that take any words of code. Each yields to the others, and to those before it."""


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

    return _without_fallbacks(list(filter(stays, results)))


def _without_fallbacks(results: list[VerificationResult]) -> list[VerificationResult]:
    by_line: dict[int, list[tuple[int, Span]]] = {}
    for result in results:
        if result.refuted and result.claim.rule and (span := result.claim.span):
            by_line.setdefault(span.line, []).append((_rank(result), span))

    def yields(result: VerificationResult) -> bool:
        span, rank = result.claim.span, _rank(result)
        rivals = by_line.get(span.line, ()) if span and result.refuted else ()
        return any(before < rank and span and span.overlaps(other) for before, other in rivals)

    return [result for result in results if not yields(result)]


def _rank(result: VerificationResult) -> int:
    if result.rule in _FALLBACKS:
        return _FALLBACKS.index(result.rule)
    return -1 if result.rule == STALE_NAME.id and result.confidence <= INFERENCE else -2


def _strength(result: VerificationResult) -> float:
    """A suppressed finding wins, so that its twin doesn't come up in its place."""
    return 1.0 if result.suppressed else result.confidence


def counted_once(results: Sequence[VerificationResult]) -> list[VerificationResult]:
    """The claims about this project, less the undecided twin that the type checker may add."""
    # Another project's name is no claim about this one, and would swamp the undecided.
    own = [result for result in results if result.reason is not Reason.FOREIGN]
    best: dict[object, VerificationResult] = {}
    for result in own:
        key = (result.claim.identity, result.claim.span)
        if key not in best or (best[key].truth is None and result.truth is not None):
            best[key] = result
    return [
        result
        for result in own
        if result.truth is not None
        or not result.claim.rule
        or best[result.claim.identity, result.claim.span] is result
    ]
