"""Withholds a model's verdict that goes against a rule's proof, or rests on a refuted claim."""

from collections.abc import Sequence

from doccheck.documents.passages import find_quote
from doccheck.models import PROOF, Claim, Reason, Span, Verdict, VerificationResult
from doccheck.syntax.located import LineTable

VALUE_RULES = frozenset(
    {"wrong-default", "wrong-option-default", "wrong-entry-value", "wrong-type"}
    | {"wrong-python-version", "wrong-dependency-version"}
)
"""The rules that prove what is said of a thing. That a name exists proves nothing of the kind."""
MAX_WORDS_BESIDE_A_VALUE = 3
"""As in "it defaults to". A longer claim may say more than a rule has proved."""


def overlaps_any(span: Span | None, others: Sequence[Span | None]) -> bool:
    return any(span and other and span.overlaps(other) for other in others)


def is_proved(claim: Claim, by_rules: Sequence[VerificationResult]) -> bool:
    """Whether a claim says no more than a value that a rule has proved."""
    return any(
        len(claim.text.replace(proof.claim.text, "").split()) <= MAX_WORDS_BESIDE_A_VALUE
        for proof in filter(_proves_a_value, by_rules)
        if overlaps_any(claim.span, [proof.claim.span])
    )


def _proves_a_value(result: VerificationResult) -> bool:
    is_proof = result.verdict is Verdict.SUPPORTS and result.confidence >= PROOF
    return is_proof and result.rule in VALUE_RULES


def deferring_to(
    by_rules: Sequence[VerificationResult], result: VerificationResult
) -> VerificationResult:
    if not result.refuted:
        return result
    disputed = _disputed_span(result)
    for proof in filter(_proves_a_value, by_rules):
        if overlaps_any(disputed, [proof.claim.span]):
            reason = f"the model disputes `{proof.claim.text}`, which the rule {proof.rule} proved"
            return _undecided(result, reason)
    return result


def _disputed_span(result: VerificationResult) -> Span | None:
    """All of the claim, unless the model named some words of it."""
    span, text = result.claim.span, result.claim.text
    match = find_quote(result.disputed, text)
    if span is None or match is None:
        return span
    # With the claim put back in its place, the words' place is theirs in the document.
    above = "\n" * (span.line - 1) + " " * (span.column - 1)
    return LineTable(above + text).span(len(above) + match.start(), len(above) + match.end())


def with_premises(results: list[VerificationResult]) -> list[VerificationResult]:
    """A claim isn't supported while one that it rests on is refuted. Premises come first."""
    fallen: set[str] = set()
    settled = []
    for result in results:
        is_undermined = not fallen.isdisjoint(result.claim.depends_on)
        if result.refuted or is_undermined:
            fallen.add(result.claim.id)
        is_overruled = is_undermined and result.verdict is Verdict.SUPPORTS
        settled.append(
            _undecided(result, "it rests on a refuted claim") if is_overruled else result
        )
    return settled


def _undecided(result: VerificationResult, reason: str) -> VerificationResult:
    update = {
        "verdict": Verdict.NOT_ENOUGH_INFO,
        "confidence": 0.0,
        "reason": Reason.LOW_CONFIDENCE,
        "explanation": reason,
    }
    return result.model_copy(update=update)
