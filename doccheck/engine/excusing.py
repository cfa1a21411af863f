"""The one step that turns an excused refutation into an undecided claim, and its undoing."""

from doccheck.mentions.page_excuses import DESIGN_PAGE
from doccheck.models import Lookup, Reason, Verdict, VerificationResult
from doccheck.rules.query import has_history
from doccheck.rules.rule import decide_by_look_up


def excuse(result: VerificationResult) -> VerificationResult:
    """The result as it stands once its claim's excuses are heard. It keeps its evidence."""
    if not (result.claim.excuses and result.refuted):
        return result
    # A design that names what the code once had, or nearly has, was carried out.
    was_built = any(has_history(e) or (e.suggestion and not e.inferred) for e in result.evidence)
    heard = (each for each in result.claim.excuses if not (was_built and each.name == DESIGN_PAGE))
    if (first := next(heard, None)) is None:
        return result
    words = " ".join(first.words.split())
    return VerificationResult(
        claim=result.claim,
        verdict=Verdict.NOT_ENOUGH_INFO,
        reason=Reason.EXCUSED,
        explanation=f'{result.explanation}; excused as {first.name} by "{words}"',
        evidence=result.evidence,
    )


def is_weakly_excused(result: VerificationResult) -> bool:
    return (
        result.reason is Reason.EXCUSED
        and all(each.is_weak for each in result.claim.excuses)
        and any(item.status is Lookup.ABSENT for item in result.evidence)
    )


def overrule(result: VerificationResult) -> VerificationResult:
    """The refutation that a weakly excused result was."""
    absence = next(item for item in result.evidence if item.status is Lookup.ABSENT)
    return decide_by_look_up(result.claim.model_copy(update={"excuses": ()}), absence)
