"""The question that a rule's claim asks, and the three answers."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import ClassVar

from doccheck.documents import Document
from doccheck.index.places import NOWHERE, Place
from doccheck.index.project import Project
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.python.values import Unknown
from doccheck.models import Claim, Evidence, Lookup, Payload, Reason, Span
from doccheck.patterns import regex
from doccheck.repo.removals import Removal


class Query(Payload):
    """A payload that can look itself up. It depends on nothing but its document's text and path."""

    floods_by_place: ClassVar[bool] = False
    """Whether claims in the same words count apart towards a flood, since nobody copied them."""
    repeats_by_word: ClassVar[bool] = False
    """Whether its warnings about one word are one warning, whatever the word belongs to."""

    @abstractmethod
    def look_up(self, project: Project) -> Evidence: ...

    def form_and_target(self) -> tuple[str, str]:
        """What claims that are written like this one are called, and what it leads to.

        When most claims of a form fail, in a run or against a target, they are reported once.
        Either is empty if no project could have a convention of its own for it.
        """
        return "", ""

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        """The claims, all of the same rule, that this query's claim comes to in a snapshot.

        `read` gives its document.
        """
        return [claim]


class Suspicion(Query):
    """A further question about words that are a claim already. It counts only if it is refuted."""

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        return [claim] if self.look_up(project).status is Lookup.ABSENT else []


def found(place: Place = NOWHERE, summary: str = "", *, inferred: bool = False) -> Evidence:
    return Evidence(source=place[0], span=place[1], summary=summary, inferred=inferred)


def unknown(summary: str, reason: Reason) -> Evidence:
    """`summary` tells the reader why the look-up can't tell, and `reason` is its code."""
    return Evidence(status=Lookup.UNKNOWN, summary=summary, reason=reason)


def unresolved(cause: Unknown) -> Evidence:
    """Unknown, because the index can't tell."""
    return unknown(cause.summary, cause.reason)


FOREIGN = unresolved(NOT_OURS)
"""The answer for what belongs to another project. Such a claim is not counted."""


def absent(
    summary: str,
    place: Place = NOWHERE,
    *,
    inferred: bool = False,
    suggestion: str | None = None,
    replacement: str | None = None,
) -> Evidence:
    """`summary` becomes the finding's message: it says what the code has, with no line numbers."""
    return Evidence(
        status=Lookup.ABSENT,
        source=place[0],
        span=place[1],
        summary=summary,
        inferred=inferred,
        suggestion=suggestion or replacement,
        replacement=replacement,
    )


def removed(what: str, removal: Removal, *, replacement: str | None = None) -> Evidence:
    """Absent, on the word of history. `replacement` is the new name, if it still exists.

    This is an inference. The pipeline makes it a proof if the claim held before the change.
    """
    column = len(removal.text) - len(removal.text.lstrip()) + 1
    span = Span(removal.line, column, removal.line, len(removal.text) + 1) if removal.line else None
    return Evidence(
        status=Lookup.ABSENT,
        source=removal.path,
        span=span,
        content=removal.text,
        summary=f"{what} was {_how_and_when(removal, replacement)}",
        inferred=True,
        suggestion=replacement,
        replacement=replacement,
        commit=removal.commit or "",
    )


def listed(words: Iterable[str], most: int = 8) -> str:
    quoted = [f"`{word}`" for word in words]
    return ", ".join(quoted[:most] + ["..."] * (len(quoted) > most))


_HISTORY_CLAUSE = regex(r": it was (?:removed|renamed to `[^`]+`) (?:in (\w+)|by this change)")


def history_clause(removal: Removal | None, renamed_to: str | None) -> str:
    """The end of a message about a missing name that history knows."""
    if removal is None:
        return ""
    return f": it was {_how_and_when(removal, renamed_to)}"


def _how_and_when(removal: Removal, renamed_to: str | None) -> str:
    how = f"renamed to `{renamed_to}`" if renamed_to else "removed"
    return f"{how} in {removal.commit[:8]}" if removal.commit else f"{how} by this change"


def removing_commit(evidence: Evidence) -> str | None:
    """The start of the id of the commit that took away what is missing; empty for this change."""
    if evidence.commit is not None:
        return evidence.commit
    told = _HISTORY_CLAUSE.search(evidence.summary)
    return (told[1] or "") if told else None


def has_history(evidence: Evidence) -> bool:
    """Whether it tells when what is missing went."""
    return removing_commit(evidence) is not None


def as_inference(evidence: Evidence, is_guess: bool = True) -> Evidence:
    """The same answer, at most a warning if the question rests on a guess."""
    return evidence.model_copy(update={"inferred": True}) if is_guess else evidence
