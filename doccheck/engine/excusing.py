"""The one step that turns an excused refutation into an undecided claim, and its undoing."""

import posixpath

from doccheck.index.spelling import is_typo_of, parts_of
from doccheck.mentions.page_excuses import DESIGN_PAGE
from doccheck.models import Excuse, Lookup, Reason, Verdict, VerificationResult
from doccheck.patterns import regex
from doccheck.rules.query import has_history
from doccheck.rules.rule import decide_by_look_up

_OTHER_ERROR = regex(
    r"(?!.*(?:Attribute|Import|ModuleNotFound|Name|Key)Error)[\w.]+(?:Error|Exception)"
)
"""One that a missing name doesn't raise."""
_OF_THINGS = (DESIGN_PAGE, "denial", "illustration", "plan")
"""The excuses that speak of what a name stands for."""
_OF_NAMES = regex(r"(?i)typo|misspel|exist|\b(?:no|never|instead|rather|unlike|use)\b|\bnot$")


def excuse(result: VerificationResult) -> VerificationResult:
    """The result as it stands once its claim's excuses are heard. It keeps its evidence."""
    if not (result.claim.excuses and result.refuted):
        return result
    heard = (each for each in result.claim.excuses if not _is_beside_the_point(each, result))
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


def _is_beside_the_point(excuse: Excuse, result: VerificationResult) -> bool:
    """Whether the evidence shows that an excuse doesn't account for what is wrong."""
    evidence = result.evidence
    if _is_typo(result) and _cannot_account_for_typo(excuse):
        return True
    if excuse.name == DESIGN_PAGE:
        # A design that names what the code once had, or nearly has, was carried out.
        return any(
            has_history(each) or (each.suggestion and not each.inferred) for each in evidence
        )
    if excuse.name == "placeholder":
        # Nobody makes up a long name that the code happens to have had, or all but has.
        parts = len(parts_of(excuse.words))
        return (parts > 2 and any(map(has_history, evidence))) or (parts > 1 and _is_typo(result))
    if excuse.name == "shown-failure" and result.rule in ("unknown-name", "stale-name"):
        return _OTHER_ERROR.fullmatch(excuse.words) is not None
    return False


def _is_typo(result: VerificationResult) -> bool:
    """Whether the words are a letter away from the real ones, which never had that spelling."""
    written = posixpath.basename(result.claim.text)
    never_had = (each for each in result.evidence if not has_history(each))
    meant = (posixpath.basename(each.suggestion) for each in never_had if each.suggestion)
    return any(is_typo_of(written, each) for each in meant)


def _cannot_account_for_typo(excuse: Excuse) -> bool:
    """A name is spelt right in a plan or a denial too, unless the text is about the wrong one."""
    return excuse.name in _OF_THINGS and not _OF_NAMES.search(excuse.words)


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
