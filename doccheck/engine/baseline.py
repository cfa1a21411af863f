"""Findings that a project has accepted for now."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ConfigDict, Field

from doccheck.engine.stored_files import parse_versioned
from doccheck.index.project import Project
from doccheck.index.python.module_reader import MODULE
from doccheck.models import VerificationResult
from doccheck.models.claim import Record
from doccheck.repo.names import loosely

FORMAT_VERSION = 1


class Key(NamedTuple):
    path: str
    rule: str
    owner: str
    subject: str

    @classmethod
    def of(cls, result: VerificationResult) -> "Key":
        return cls(result.claim.source_path, result.rule, *result.claim.identity[1:])


class _Entry(Record):
    model_config = ConfigDict(extra="forbid")

    path: str
    rule: str
    owner: str = ""
    subject: str
    count: int = Field(default=1, ge=1)


class _File(Record):
    version: int
    findings: list[_Entry]


def parse(text: str, name: str) -> Counter[Key]:
    entries: Counter[Key] = Counter()
    for entry in parse_versioned(text, name, _File, FORMAT_VERSION).findings:
        entries[Key(entry.path, entry.rule, entry.owner, entry.subject)] += entry.count
    return entries


def serialise(entries: Counter[Key]) -> str:
    """One finding to a line, so that git merges edits to the file."""
    lines = [
        "    " + json.dumps({**key._asdict(), "count": count}, ensure_ascii=False)
        for key, count in sorted(entries.items())
        if count > 0
    ]
    findings = "[\n" + ",\n".join(lines) + "\n  ]" if lines else "[]"
    return f'{{\n  "version": {FORMAT_VERSION},\n  "findings": {findings}\n}}\n'


@dataclass
class Matching:
    """A baseline, held against one run."""

    results: list[VerificationResult]
    matched: Counter[Key] = field(default_factory=Counter)
    """Under the paths that the findings have now."""
    unmatched: Counter[Key] = field(default_factory=Counter)
    stale: Counter[Key] = field(default_factory=Counter)
    """Those of `unmatched` that certainly no longer apply."""


def match(
    entries: Counter[Key], results: Iterable[VerificationResult], project: Project
) -> Matching:
    """Marks the first findings that each entry allows.

    An entry whose file or definition is gone may be claimed by an equal finding in any file, which
    is how it follows a move with no help from history. A file of the same name comes first.
    """
    matching = Matching(list(results), unmatched=entries.copy())

    def allow(candidates: Callable[[Key], Iterable[Key]]) -> None:
        for index, result in enumerate(matching.results):
            if not result.refuted or result.suppressed:
                continue
            key = Key.of(result)
            if entry := next((e for e in candidates(key) if matching.unmatched[e] > 0), None):
                matching.unmatched[entry] -= 1
                matching.matched[key] += 1
                matching.results[index] = result.model_copy(update={"suppressed": "baseline"})

    allow(lambda key: [key])
    orphans: dict[tuple[str, ...], list[Key]] = {}
    for key in sorted(+matching.unmatched):
        if _has_left(project, key):
            orphans.setdefault(key[1:], []).append(key)
    if orphans:
        allow(lambda key: (e for e in orphans.get(key[1:], ()) if _name(e) == _name(key)))
        allow(lambda key: orphans.get(key[1:], ()))
    matching.unmatched = +matching.unmatched
    return matching


def _has_left(project: Project, key: Key) -> bool:
    """Whether the file of an entry is gone, or no longer defines its owner."""
    if not project.snapshot.is_file(key.path):
        return True
    facts = project.facts(MODULE, key.path) if key.owner else None
    if facts is None:
        return False
    return all(dotted != key.owner for dotted, _ in facts.definitions())


def _name(key: Key) -> str:
    return loosely(key.path.rpartition("/")[2])


def stale_entries(
    unmatched: Counter[Key], results: Sequence[VerificationResult], exists: Callable[[str], bool]
) -> Counter[Key]:
    """The entries whose claim is true or gone, rather than undecided.

    Args:
        unmatched: Entries with no finding, whose files and rules were all checked.
        results: Every verdict on those files, and on all files if one of them is gone.
        exists: Whether a file is still there.
    """
    undecided = {Key.of(result) for result in results if result.truth is None}
    undecided_anywhere = {key[1:] for key in undecided}
    return Counter(
        {
            key: count
            for key, count in unmatched.items()
            if key not in undecided and (exists(key.path) or key[1:] not in undecided_anywhere)
        }
    )
