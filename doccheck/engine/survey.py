"""One entry that maps each look-up back to its documents, so that a run need not visit them all."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

from pydantic import ValidationError

from doccheck.engine.checker import Outcome
from doccheck.engine.document_cache import DocumentCache
from doccheck.models import digest

TOLERATED_DRIFT = 0.25
"""The share of the documents that may have outgrown a survey before it is made anew."""


class Survey:
    """The stored outcomes of a scope's documents, as they were at some earlier run.

    In any snapshot, it answers for a document that is the same, and whose look-ups all answer the
    same. Any other is left to its own entry. So an old survey is slower, but just as right.
    """

    def __init__(self, head: DocumentCache, scope: str) -> None:
        self._head = head
        self._key = f"survey:{digest(head.project.home, head.rules_key, scope)}"
        self._drift = 0
        self._documents: dict[str, tuple[int, str]]
        """A number and the outcome, by the key of the document's claims."""
        self._look_ups: list[tuple[str, str, list[int]]]
        """The key, the answer, and the numbers of the documents that rest on it."""
        self._documents, self._look_ups = json.loads(
            head.project.cache.get(self._key) or "[{}, []]"
        )

    def has(self, path: str) -> bool:
        """Whether it has the head's version of a document."""
        return self._head.claims_key(path) in self._documents

    def outcomes(self, stored: DocumentCache, paths: Sequence[str]) -> dict[str, Outcome]:
        """As `DocumentCache.outcomes`."""
        found = {p: known for p in paths if (known := self._documents.get(stored.claims_key(p)))}
        unreached = self._unreached(stored, (number for number, _ in found.values()))
        outcomes = {}
        for path, (number, text) in found.items():
            if number in unreached:
                with suppress(ValidationError):
                    outcomes[path] = Outcome.model_validate_json(text)
        others = stored.outcomes([path for path in paths if path not in outcomes])
        self._drift += len(others)
        return outcomes | others

    def renew(self, paths: Sequence[str]) -> None:
        """Surveys these documents of the head, unless the last survey still serves."""
        if self._documents and self._drift <= TOLERATED_DRIFT * len(paths):
            return
        project = self._head.project
        documents: dict[str, tuple[int, str]] = {}
        users: dict[str, list[int]] = {}
        for number, path in enumerate(paths):
            if entry := self._head.valid_entry(path):
                for key in entry.look_ups:
                    users.setdefault(key, []).append(number)
                outcome = entry.outcome.model_dump_json(exclude_defaults=True, round_trip=True)
                documents[self._head.claims_key(path)] = number, outcome
        look_ups = [(key, project.answer(key), own) for key, own in users.items()]
        project.cache.set(self._key, json.dumps([documents, look_ups], separators=(",", ":")))

    def _unreached(self, stored: DocumentCache, numbers: Iterable[int]) -> set[int]:
        unreached, ask = set(numbers), stored.project.answer
        for key, answer, users in self._look_ups if unreached else ():
            if not unreached.isdisjoint(users) and ask(key) != answer:
                unreached.difference_update(users)
        return unreached
