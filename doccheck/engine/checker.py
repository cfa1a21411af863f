"""What the engine asks of a source of verdicts: the rules, a model, or a workflow's own parts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from doccheck.errors import describe
from doccheck.index.project import Project
from doccheck.models import Claim, Notice, Tally, VerificationResult
from doccheck.models.claim import Record
from doccheck.repo.changes import Base

Identity = tuple[str, str, str]
Progress = Callable[[str, int, int], None]
"""Takes the name of a stage, how much of it is done, and how much there is."""


class Group(NamedTuple):
    """A rule's claims of one form: all of them, or those against one target."""

    rule: str
    form: str
    target: str = ""


class Outcome(Record):
    """What came of one document."""

    results: tuple[VerificationResult, ...] = ()
    unlisted: Tally = Tally.model_construct()
    """The claims that are left out of `results`. No refutation ever is."""
    unlisted_groups: tuple[tuple[Group, int], ...] = ()
    """How many of them are supported, in each group."""
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Parent:
    """A base of the change, with its code."""

    base: Base
    project: Project


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """The documents of a run's head."""

    project: Project
    paths: Sequence[str]
    scope: str
    """The same in each run that is asked about the same files and folders."""
    parents: Sequence[Parent]
    needs_every_result: Callable[[str], bool]
    """Whether a count won't do for those claims of a document that are not refuted."""
    progress: Progress


@dataclass(frozen=True)
class Request:
    """Some claims of one document. With nothing but a path, all of them."""

    path: str
    identities: frozenset[Identity] | None = None
    starts: frozenset[tuple[int, int]] | None = None
    """The line and column at which each begins."""
    last_words: frozenset[str] | None = None
    text: str | None = None
    """Read in place of the file."""

    def matches(self, claim: Claim) -> bool:
        start = (claim.span.line, claim.span.column) if claim.span else None
        return (
            (self.identities is None or claim.identity in self.identities)
            and (self.starts is None or start in self.starts)
            and (
                self.last_words is None
                or not self.last_words.isdisjoint(re.findall(r"\w+", claim.text)[-1:])
            )
        )


class Checker(Protocol):
    @property
    def follows_change(self) -> bool:
        """Whether, for a change, it only checks claims that the change bears on."""

    def check(self, assignment: Assignment) -> dict[str, Outcome]:
        """The verdicts on each document."""

    def recheck(
        self, project: Project, requests: Sequence[Request]
    ) -> dict[str, list[VerificationResult]]:
        """The verdicts on at least the requested claims, by path, in any snapshot."""


def recheck(
    checkers: Sequence[Checker], project: Project, requests: Sequence[Request]
) -> dict[str, list[VerificationResult]]:
    """What all the checkers answer."""
    answers: dict[str, list[VerificationResult]] = {request.path: [] for request in requests}
    for checker in checkers if requests else ():
        for path, results in checker.recheck(project, requests).items():
            answers[path] += results
    return answers


def unreadable(path: str, reason: object) -> Notice:
    return Notice(path=path, message=f"not read: {reason}")


def crashed(culprit: str, path: str | None, error: Exception) -> Notice:
    return Notice(path=path, message=f"{culprit} crashed: {describe(error)}", fatal=True)
