"""Keeps the answers to each kind of look-up, as a document's verdicts are kept.

They hold while all that they rest on answers the same. So an edit of a page merges no words, and
one of a function's body reads no site.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from doccheck.cache import Cache
from doccheck.index.recording import Step, Trail, keys_of

OUTSIDE = "outside:"
"""Recorded by work that reads more than the snapshot, such as history. It is never kept."""


class _Kind(NamedTuple):
    answers: dict[str, str]
    rests_on: list[str]


class KeptAnswers:
    """Those of the last run in one repository.

    Args:
        cache: Where they are.
        home: Names the repository.
        state_of: Hashes what some look-ups answer now.
    """

    def __init__(self, cache: Cache, home: str, state_of: Callable[[Iterable[str]], str]) -> None:
        self._cache, self._home, self._state_of = cache, home, state_of
        self._valid: dict[str, _Kind] = {}
        self._steps: dict[str, set[Step]] = {}

    def take(self, kind: str) -> dict[str, str]:
        """The answers of a kind, if they still hold. They are handed out once."""
        return {} if kind in self._valid else self._load(kind).answers

    def steps(self, kind: str) -> set[Step]:
        """What this run's answers of a kind rest on. Whoever works one out adds to it."""
        return self._steps.setdefault(kind, set())

    def save(self, answers: Mapping[str, str]) -> None:
        by_kind: dict[str, dict[str, str]] = {}
        for key, answer in answers.items():
            by_kind.setdefault(key.partition(":")[0], {})[key] = answer
        # Asking for a state may work more answers out, so all that they rest on is taken first.
        for kind, steps in [(kind, keys_of(Trail(steps))) for kind, steps in self._steps.items()]:
            old, new = self._valid.get(kind, _Kind({}, [])), by_kind.get(kind, {})
            if OUTSIDE not in steps and not new.keys() <= old.answers.keys():
                rests_on = sorted({*old.rests_on, *steps})
                stored = [old.answers | new, rests_on, self._state_of(rests_on)]
                self._cache.set(f"answers:{kind}:{self._home}", json.dumps(stored))

    def _load(self, kind: str) -> _Kind:
        # One of a kind may rest on another of the same, which then has to be worked out.
        self._valid[kind] = _Kind({}, [])
        if text := self._cache.get(f"answers:{kind}:{self._home}"):
            answers, rests_on, state = json.loads(text)
            if state == self._state_of(rests_on):
                self._valid[kind] = _Kind(answers, rests_on)
        return self._valid[kind]
