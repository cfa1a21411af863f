"""Finds the other places on a page that have a word which a rule has shown to be wrong.

A sentence seldom says whose `load_vars` it means. The example below it does.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python.references import is_distinctive
from doccheck.index.words import users_of
from doccheck.mentions.excuses import excuses_at, guess_excuses
from doccheck.mentions.foreign_use import may_be_foreign
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.models import VerificationResult
from doccheck.patterns import regex
from doccheck.rules.query import as_inference
from doccheck.rules.rule import decide_by_look_up

_AGAIN = " elsewhere on the page"
_WORD = regex(r"\w+")
_OF_NAMES = frozenset(
    "invalid-call stale-name unknown-entry unknown-name unknown-parameter "
    "unknown-setting wrong-signature".split()
)
"""The rules that can tell that a name is missing only where its context says whose it is."""


def has_echo(subjects: Iterable[str]) -> bool:
    return any(subject.endswith(_AGAIN) for subject in subjects)


def _missing_word(project: Project, finding: VerificationResult) -> str | None:
    """The name that a finding says is missing, if no code has it."""
    written: list[str] = _WORD.findall(finding.claim.text) if finding.rule in _OF_NAMES else []
    for word in written if finding.evidence else ():
        if (
            is_distinctive(word)
            and f"`{word}`" in finding.explanation
            and not users_of(project, word)
        ):
            return word
    return None


def echoes(
    project: Project, findings: Sequence[VerificationResult], read: Callable[[], Document]
) -> Iterator[VerificationResult]:
    """A warning for each further mention of a word that one of a document's findings is about."""
    surest_last = sorted(findings, key=lambda finding: finding.confidence)
    words = ((finding, _missing_word(project, finding)) for finding in surest_last)
    origins = {(finding.claim.owner, word): finding for finding, word in words if word}
    if not origins:
        return
    document, taken = read(), defaultdict(list)
    for span in filter(None, (finding.claim.span for finding in findings)):
        taken[span.line].append(span)
    for mention in occurrences(document, {word for _, word in origins}):
        word, block = mention.word, mention.block
        origin = origins.get((block.docstring.owner if block.docstring else "", word))
        span = document.place(mention.where).span
        if (
            origin
            and not any(map(span.overlaps, taken[span.line]))
            and _means_it(project, document, mention)
        ):
            claim = document.claim(origin.rule, mention.where, block, None, word + _AGAIN)
            yield decide_by_look_up(claim, as_inference(origin.evidence[0]))


def _means_it(project: Project, document: Document, mention: Mention) -> bool:
    """An example names its variables after what they are for, and prose its terms after classes."""
    block, where = mention.block, mention.where
    is_own = mention.is_variable or mention.form in (Form.ASSIGNED, Form.PARAMETER, Form.DEFINED)
    is_term = mention.form is Form.PROSE and mention.word.isalnum()
    return not (
        is_own
        or is_term
        or excuses_at(document, block, where)
        or guess_excuses(block, where)
        or may_be_foreign(project, document.path, mention)
    )
