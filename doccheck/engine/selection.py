"""Which files are read as documents, and an account of the others."""

import functools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from doccheck.cache import Cache
from doccheck.config import EvaluatorConfig
from doccheck.documents import reader_for
from doccheck.engine.scope import ResolvedScope
from doccheck.index.project import Project
from doccheck.index.roles import Role, placement_of
from doccheck.index.sites.discovery import conventions_of
from doccheck.index.sync_copies import written_by_unasync
from doccheck.models import Notice, Skipped
from doccheck.repo.changes import Base
from doccheck.repo.history import History
from doccheck.repo.ignoring import matcher
from doccheck.repo.snapshot import Snapshot

UNSUPPORTED_SUFFIXES = (".adoc", ".qmd")


@dataclass
class Selection:
    documents: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


class _Sieve:
    def __init__(self, files: Snapshot, settings: EvaluatorConfig, cache: Cache) -> None:
        self._included = matcher(settings.include) if settings.include else lambda path: True
        self._excluded = matcher(settings.exclude)
        self._brought_back = matcher(settings.extend_include)
        self._project = Project(files, cache, History(None, cache, None, 0))

    def reads(self, path: str) -> bool:
        return reader_for(path) is not None or conventions_of(self._project, path).is_rst

    def reason_to_skip(self, path: str) -> tuple[str, str] | None:
        """Why, and the file, folder or suffix that the reason holds for."""
        if self._excluded(path) or not (self._included(path) or self._brought_back(path)):
            return "excluded", "the settings"
        if _suffix(path) in UNSUPPORTED_SUFFIXES:
            return "unsupported", _suffix(path)
        if self._brought_back(path):
            return None
        role, where = placement_of(self._project, path)
        if role.is_checked and (folder := written_by_unasync(self._project, path)):
            return Role.GENERATED.value, folder
        return None if role.is_checked else (role.value, where)


def _suffix(path: str) -> str:
    return path[path.rfind(".") :].lower()


def document_test(base: Base, settings: EvaluatorConfig, cache: Cache) -> Callable[[str], bool]:
    """Whether a run on a base, with the head's settings, would have checked a file."""
    sieve = functools.cache(lambda: _Sieve(base.snapshot, settings, cache))
    return lambda path: sieve().reads(path) and sieve().reason_to_skip(path) is None


def select(target: ResolvedScope, settings: EvaluatorConfig, cache: Cache) -> Selection:
    """Of a change, each changed file that is skipped is named; otherwise whole trees are."""
    sieve = _Sieve(target.head, settings, cache)
    selection = Selection()
    skipped: Counter[tuple[str, str]] = Counter()
    for path in filter(target.covers, target.head.files):
        if not (sieve.reads(path) or _suffix(path) in UNSUPPORTED_SUFFIXES):
            continue
        reason = sieve.reason_to_skip(path)
        if reason is None:
            selection.documents.append(path)
        elif not target.bases:
            skipped[reason] += 1
        elif all(path in base.changed_paths for base in target.bases):
            skipped[reason[0], path] += 1
    selection.skipped = [
        Skipped(reason=why, where=at, files=n) for (why, at), n in sorted(skipped.items())
    ]
    selection.notices = [*_about_given_paths(target, sieve), *_about_misnamed(target)]
    return selection


def _about_given_paths(target: ResolvedScope, sieve: _Sieve) -> list[Notice]:
    notices = []
    for path in sorted(target.paths - target.head.folders):
        if path not in target.head.entries:
            reason = "it is ignored, or not in this snapshot"
        elif not target.head.is_file(path):
            reason = "it is a submodule, or a link that leads out of the repository"
        elif not sieve.reads(path):
            reason = "doccheck doesn't read this kind of file"
        else:
            continue
        notices.append(Notice(path=path, message=f"not checked: {reason}"))
    return notices


def _about_misnamed(target: ResolvedScope) -> list[Notice]:
    return [
        Notice(
            path=path.encode("utf-8", "replace").decode(),
            message="not checked: its name is not valid UTF-8",
        )
        for path in target.head.misnamed
        if target.covers(path) and reader_for(path)
    ]
