"""A run's account of its models: what they cost, what they left undone, and why.

The protocols pass no context to an extractor or a verifier, so a context variable carries it.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from doccheck.cache import Cache
from doccheck.errors import DoccheckError
from doccheck.models import Notice, Reason, Unsent, Usage

MAX_FAILURES_IN_A_ROW = 3


class UnansweredError(DoccheckError):
    """A request got no usable reply. The message says why, and holds no key."""

    is_about_the_document = True
    reason = Reason.UNANSWERED


class CutOffError(UnansweredError):
    """The reply reached its limit, and is paid for in full."""


class RejectedError(UnansweredError):
    """The server found fault with the request."""


class OutageError(UnansweredError):
    """The server could not be reached, or turned the request down."""

    is_about_the_document = False


class LockedOutError(OutageError):
    """No later request will fare better: the key, the model's name or the quota is at fault."""


class DocumentBudgetError(UnansweredError):
    reason = Reason.OVER_BUDGET


class RunBudgetError(UnansweredError):
    reason = Reason.OVER_BUDGET
    is_about_the_document = False


class DryRunError(UnansweredError):
    is_about_the_document = False


@dataclass
class Health:
    """How one model has fared."""

    answers: int = 0
    cached_answers: int = 0
    outages_in_a_row: int = 0
    rejections_in_a_row: Counter[str] = field(default_factory=Counter)
    """By what the server said. If it says the same to every request, no request is at fault:
    Anthropic reports an empty balance so, with no code of its own."""
    failure: UnansweredError | None = None

    def answered(self) -> None:
        self.answers += 1
        self.outages_in_a_row = 0
        self.rejections_in_a_row.clear()

    def failed(self, error: UnansweredError) -> None:
        if not self.is_given_up:
            self.failure = error
            self.outages_in_a_row += isinstance(error, OutageError)
            self.rejections_in_a_row[str(error)] += isinstance(error, RejectedError)

    @property
    def is_given_up(self) -> bool:
        in_a_row = max([self.outages_in_a_row, *self.rejections_in_a_row.values()])
        return isinstance(self.failure, LockedOutError) or in_a_row >= MAX_FAILURES_IN_A_ROW

    @property
    def never_answered(self) -> bool:
        """Answers in the cache make up for a bad reply, but not for a server that is gone."""
        if self.answers or self.failure is None:
            return False
        return isinstance(self.failure, OutageError) or not self.cached_answers


@dataclass
class Ledger:
    cache: Cache = field(default_factory=Cache)
    is_of_a_run: bool = True
    """Whether anybody will read the notices."""
    calls: int = 0
    cached_calls: int = 0
    tokens: int = 0
    """Spent, or set aside for requests in flight."""
    tokens_by_document: Counter[str] = field(default_factory=Counter)
    rounds: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    """By document and lens; with no lens, the document's total."""
    health: dict[str, Health] = field(default_factory=dict)
    unsent: list[Unsent] = field(default_factory=list)
    _counts: Counter[tuple[str | None, str, str]] = field(default_factory=Counter)

    @contextmanager
    def in_force(self) -> Iterator["Ledger"]:
        token = _current.set(self)
        try:
            yield self
        finally:
            _current.reset(token)

    def count(self, path: str | None, noun: str, what_became_of_it: str, number: int = 1) -> None:
        self._counts[path or None, noun, what_became_of_it] += number

    def count_unchecked(self, path: str, noun: str, error: UnansweredError) -> None:
        if not isinstance(error, DryRunError):
            self.count(path if error.is_about_the_document else None, noun, f"unchecked: {error}")

    @property
    def usage(self) -> Usage:
        return Usage(calls=self.calls, cached_calls=self.cached_calls, tokens=self.tokens)

    @property
    def notices(self) -> list[Notice]:
        counted = [
            Notice(path=path, message=f"{number:,} {noun}{'s' * (number != 1)} {rest}")
            for (path, noun, rest), number in self._counts.items()
        ]
        return counted + [
            Notice(message=f"the model {name} never answered: {health.failure}", fatal=True)
            for name, health in self.health.items()
            if health.never_answered
        ]


_current: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


def current_ledger() -> Ledger:
    """The run's, or a new one for an adapter that is used alone."""
    return _current.get() or Ledger(is_of_a_run=False)
