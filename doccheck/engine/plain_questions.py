"""Answers the questions that a look-up decides: whether a name or a parameter exists.

A question is taken up only if every word of it is understood. Any other is for a model.
"""

import re

from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.callees import CalleeReference, resolve_callee
from doccheck.index.python.references import Reference, Trust, resolve_reference
from doccheck.index.python.values import Found, Unknown
from doccheck.models import Claim, Evidence, Reason, VerificationResult
from doccheck.rules.python.parameter_evidence import no_such_parameter
from doccheck.rules.query import absent, found, unknown, unresolved
from doccheck.rules.rule import decide_by_look_up

_PAGE = "README.md"
"""Names are read as they would be on a page at the root."""
_OWNER = r"(?:does )?(?:the )?(?P<owner>[^\W\d]\w*(?:\.\w+)*)(?:\(\))?"
_ITEM = r"(?P<item>[^\W\d]\w*)(?:\(\))?"


def _has(kind: str) -> list[re.Pattern[str]]:
    start = rf"{_OWNER} (?:has|have|takes?|accepts?) (?:an? |the )?"
    ends = (rf"{_ITEM} {kind}", rf"{kind} (?:called |named )?{_ITEM}")
    return [re.compile(start + end, re.IGNORECASE) for end in ends]


_PARAMETER = _has("(?:keyword argument|keyword|argument|parameter)")
_MEMBER = _has("(?:attribute|member)")
_EXISTS = [re.compile(rf"{_OWNER} exists?", re.IGNORECASE)]


def answer_by_look_up(question: str, project: Project) -> VerificationResult | None:
    """`None` if it is not such a question."""
    words = " ".join(question.replace("`", "").rstrip("?. \n").split())
    if match := _whole(_PARAMETER, words):
        evidence = _parameter(project, match["owner"], match["item"])
    elif match := _whole(_MEMBER, words):
        evidence = _name(project, f"{match['owner']}.{match['item']}")
    elif match := _whole(_EXISTS, words):
        evidence = _name(project, match["owner"])
    else:
        return None
    if span := evidence.span:
        lines = project.lines(evidence.source, span.line, span.end_line)
        evidence = evidence.model_copy(update={"content": lines})
    return decide_by_look_up(Claim(text=question), evidence)


def _whole(forms: list[re.Pattern[str]], words: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(words) for form in forms)), None)


def _reference(project: Project, dotted: str) -> Reference:
    """From a module or an exported name, or else from the project's only definition of a name."""
    first, *rest = dotted.split(".")
    start = Reference("free", first)
    if not isinstance(resolve_reference(project, _PAGE, start).resolution, Found):
        start = Reference("heading", first)
    return start.then(*(f".{name}" for name in rest))


def _parameter(project: Project, owner: str, name: str) -> Evidence:
    target = resolve_callee(
        project, CalleeReference(_PAGE, candidates=(_reference(project, owner),))
    )
    if isinstance(target, Unknown):
        return unresolved(target)
    # Whoever asks this repository means its own definition, which a page might not.
    target = target._replace(trust=max(target.trust, Trust.LIKELY))
    if name not in target.parameter_names:
        return no_such_parameter(project, target, name)
    summary = f"{target.label} has a parameter `{name}`"
    return found(target.place(project, name), summary, inferred=target.trust < Trust.SURE)


def _name(project: Project, dotted: str) -> Evidence:
    outcome, trust = resolve_reference(project, _PAGE, _reference(project, dotted))
    if isinstance(outcome, Unknown):
        return unresolved(outcome)
    is_guess = trust < Trust.SURE
    if isinstance(outcome, Found):
        place = resolving.place_of(project, outcome.path, outcome.definition)
        return found(place, f"`{dotted}` exists", inferred=is_guess)
    if trust is Trust.GUESS:
        return unknown(f"`{dotted}` may be another project's", Reason.GUESSED_OWNER)
    return absent(f"`{dotted}` doesn't exist", inferred=is_guess)
