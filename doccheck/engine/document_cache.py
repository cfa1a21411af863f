"""Keeps a document's claims by its content, and its verdicts with the look-ups behind them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from doccheck.documents import is_python
from doccheck.engine.checker import Outcome
from doccheck.index.project import Project
from doccheck.index.python.docstring_digest import DOCSTRINGS
from doccheck.index.scripts import reading_conventions
from doccheck.models import Claim, digest
from doccheck.models.claim import Record
from doccheck.rules.catalogue import catalogue


class Share(NamedTuple):
    """What one rule made of a document in which it found nothing wrong."""

    outcome: Outcome
    look_ups: list[str]


class _StoredShare(NamedTuple):
    outcome: Outcome
    look_ups: list[int]
    """Their places among the document's."""
    answers: str


class Entry(Record):
    """A document's outcome, its look-ups, and a hash of their answers."""

    outcome: Outcome
    look_ups: list[str]
    answers: str
    shares: dict[str, _StoredShare]
    """By rule."""


@cache
def claim_list() -> TypeAdapter[list[Claim]]:
    return TypeAdapter(list[Claim])


def dump_claims(claims: list[Claim]) -> str:
    return claim_list().dump_json(claims, exclude_defaults=True, round_trip=True).decode()


def has_only_docstring_claims(project: Project, path: str) -> bool:
    """Editing a module's code leaves its claims as they are, unless a plugin's rule reads it."""
    is_module = is_python(path) and not reading_conventions(project, path).is_script
    return is_module and not catalogue().plugins


def claim_entries(key: str, claims: list[Claim]) -> dict[str, str]:
    """What the cache keeps of a file's claims. The second entry is quick to ask for."""
    return {key: dump_claims(claims), f"has-{key}": ""}


@dataclass(frozen=True)
class DocumentCache:
    project: Project
    rules_key: str
    """Names the rules that run, and the plugins' versions."""

    def claims_key(self, path: str, text: str | None = None) -> str:
        """Where the claims of a file are kept, or those of `text` as if it stood there."""
        content = self.project.snapshot.content_id(path) if text is None else digest(text)
        conventions = repr(reading_conventions(self.project, path))
        return f"claims:{digest(self.rules_key, path, content, conventions)}"

    def has_claims(self, path: str) -> bool:
        return self.project.cache.get(f"has-{self.claims_key(path)}") is not None

    def claims(self, key: str) -> list[Claim] | None:
        stored = self.project.cache.get(key)
        try:
            return claim_list().validate_json(stored) if stored else None
        except ValidationError:
            return None

    def outcomes(self, paths: Sequence[str]) -> dict[str, Outcome]:
        """The stored ones, where every look-up behind them still gives the same answer."""
        return {path: entry.outcome for path in paths if (entry := self.valid_entry(path))}

    def valid_entry(self, path: str) -> Entry | None:
        entry = self._entry(path)
        return entry if entry and entry.answers == self.project.answers(entry.look_ups) else None

    def shares(self, path: str) -> dict[str, Share]:
        """Those that still hold, by rule, even if the outcome as a whole doesn't."""
        if (entry := self._entry(path)) is None:
            return {}
        valid = {}
        for rule, (outcome, places, answers) in entry.shares.items():
            look_ups = [entry.look_ups[place] for place in places]
            if answers == self.project.answers(look_ups):
                valid[rule] = Share(outcome, look_ups)
        return valid

    def store_outcome(
        self, path: str, outcome: Outcome, look_ups: list[str], shares: Mapping[str, Share]
    ) -> None:
        answers, places = self.project.answers, {key: at for at, key in enumerate(look_ups)}
        stored = Entry(
            outcome=outcome,
            look_ups=look_ups,
            answers=answers(look_ups),
            shares={
                rule: _StoredShare(own, [places[key] for key in keys], answers(keys))
                for rule, (own, keys) in shares.items()
            },
        )
        self.project.cache.set(
            self._outcome_key(path), stored.model_dump_json(exclude_defaults=True, round_trip=True)
        )

    def _entry(self, path: str) -> Entry | None:
        text = self.project.cache.get(self._outcome_key(path))
        try:
            return Entry.model_validate_json(text) if text else None
        except ValidationError:
            return None

    def _outcome_key(self, path: str) -> str:
        if has_only_docstring_claims(self.project, path):
            return f"outcome:{digest(self.rules_key, path, self.project.shape(DOCSTRINGS, path))}"
        return f"outcome:{digest(self.claims_key(path))}"
