"""One snapshot, seen through look-ups that are recorded.

A document's verdicts stay valid for as long as every look-up behind them gives the same answer.
So all reading goes through `Project`.
"""

import json
import posixpath
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from pydantic import ValidationError

from doccheck.cache import Cache
from doccheck.errors import MissingObjectError, UnreadableFileError
from doccheck.index.fact_readers import READERS
from doccheck.index.fact_readers import FactReader as FactReader
from doccheck.index.kept_answers import OUTSIDE, KeptAnswers
from doccheck.index.memory import LOOK_UPS, Memory, short_form
from doccheck.index.memory import CircularLookupError as CircularLookupError
from doccheck.index.memory import lasting as lasting
from doccheck.index.memory import look_up as look_up
from doccheck.index.memory import remembered as remembered
from doccheck.index.recording import Recorder, Step, keys_of
from doccheck.models import digest
from doccheck.repo.history import History
from doccheck.repo.ignoring import IgnoreRules
from doccheck.repo.removals import Kind, Removal
from doccheck.repo.snapshot import Snapshot, ancestors

T = TypeVar("T")

_UNREADABLE = "!"
_ANSWERS: dict[str, Callable[["Project", str], str]] = {}
"""For each kind of look-up that is built in, how to get a short form of its answer."""


@dataclass
class _Shared:
    """The snapshots of one run have most files in common."""

    facts: dict[tuple[str, str, str], Any] = field(default_factory=dict)
    """By reader, path and content."""
    shapes: dict[tuple[str, str, str], str] = field(default_factory=dict)
    recorder: Recorder = field(default_factory=Recorder)


_SHARED: WeakKeyDictionary[Cache, _Shared] = WeakKeyDictionary()


@dataclass(slots=True)
class _Paths:
    project: "Project"
    paths: Container[str]

    def __contains__(self, path: object) -> bool:
        self.project.record("path", str(path))
        return path in self.paths


class Project:
    def __init__(self, snapshot: Snapshot, cache: Cache, history: History) -> None:
        self._files = snapshot
        self.cache = cache
        self._history = history
        shared = _SHARED.setdefault(cache, _Shared())
        self._facts, self._shapes, self._recorder = shared.facts, shared.shapes, shared.recorder
        self._lines: dict[str, list[str]] = {}
        self._answers: dict[str, str] = {}
        self.home = digest(str(snapshot.root))
        """Names the checkout."""
        self.memory = Memory(self._recorder, KeptAnswers(cache, self.home, self.answers))

    @property
    def history(self) -> History:
        self.record_outside()
        return self._history

    @property
    def snapshot(self) -> Snapshot:
        """For the list of paths. Contents are read through the methods here.

        Whoever asks depends on every path. So work that many documents rest on should use
        `is_file`, `folders`, `entries` and `follow`, or be a `look_up`.
        """
        self._recorder.made.add("layout:")
        return self._files

    @property
    def layout_digest(self) -> str:
        """A hash of the paths, and of where the symbolic links lead."""
        files = self.snapshot
        special = [
            f"{path}>{files.follow(path)}" for path in files.entries if not files.is_file(path)
        ]
        return digest(*files.entries, *special)

    def is_file(self, path: str) -> bool:
        self.record("path", path)
        return self._files.is_file(path)

    @property
    def folders(self) -> Container[str]:
        return _Paths(self, self._files.folders)

    @property
    def entries(self) -> Container[str]:
        """The files, the symbolic links and the submodules."""
        return _Paths(self, self._files.entries)

    def follow(self, path: str) -> str | None:
        """As `Snapshot.follow`."""
        self.record("path", path)
        return self._files.follow(path)

    def text(self, path: str) -> str | None:
        """A file's text, or `None` if it is missing or unreadable."""
        self.record("text", path)
        try:
            return self._files.text(path)
        except UnreadableFileError:
            return None

    def lines(self, path: str, first: int, last: int) -> str:
        """Lines to show beside a finding. This is no look-up: decide nothing by it."""
        if path not in self._lines:
            with self.unrecorded():
                self._lines[path] = (self.text(path) or "").split("\n")
        return "\n".join(self._lines[path][first - 1 : last])

    def facts(self, reader: FactReader[T], path: str) -> T | None:
        """`None` if the file is missing or unreadable."""
        self.record(reader.name, path)
        key = (reader.name, path, self._files.content_id(path))
        if key not in self._facts:
            self._facts[key] = self._watched(reader, path, self._load(reader, path))
        facts: T | None = self._facts[key]
        return facts

    def removals(self, kind: Kind, name: str) -> list[Removal]:
        """When the repository took a name away, newest first. It may have come back since."""
        self.record("removal", f"{kind} {name}")
        with self.unrecorded():
            return self.history.removals(kind, name)

    def is_ignored(self, path: str) -> bool:
        """Whether a `.gitignore` file matches a path, as a file or as a folder."""
        for folder in ancestors(path):
            self.record("text", posixpath.join(folder, ".gitignore"))
        return self._ignore_rules.ignores(path) or self._ignore_rules.ignores(f"{path}/")

    @cached_property
    def _ignore_rules(self) -> IgnoreRules:
        def read(path: str) -> str | None:
            with self.unrecorded():
                return self.text(path)

        return IgnoreRules(read)

    def shape(self, reader: FactReader[Any], path: str) -> str:
        key = (reader.name, path, self._files.content_id(path))
        if key not in self._shapes:
            stored = self.cache.get(reader.keys(*key[1:])[1])
            if stored is not None:
                self._shapes[key] = stored
            else:
                facts = self._read(reader, path)
                self._facts.setdefault(key, self._watched(reader, path, facts))
        return self._shapes[key]

    def _watched(self, reader: FactReader[T], path: str, facts: T | None) -> T | None:
        if facts is None or reader.parting is None:
            return facts
        record, prefix = self._recorder.record, f"part:{reader.name} {path} "
        return reader.parting.watched(facts, lambda part: record(prefix + part))

    def _load(self, reader: FactReader[T], path: str) -> T | None:
        stored = self.cache.get(reader.keys(path, self._files.content_id(path))[0])
        if stored is not None:
            try:
                return reader.adapter.validate_json(stored) if stored else None
            except ValidationError:
                pass
        return self._read(reader, path)

    def _read(self, reader: FactReader[T], path: str) -> T | None:
        facts: T | None = None
        try:
            text = self._files.text(path)
            facts = None if text is None else reader.read(text, path)
            forms = ("", "missing") if facts is None else reader.stored_forms(facts)
        except UnreadableFileError as error:
            forms = ("", "unreadable" if reader.is_quiet else f"{_UNREADABLE}{error}")
        content_id = self._files.content_id(path)
        for key, form in zip(reader.keys(path, content_id), forms, strict=True):
            self.cache.set(key, form)
        self._shapes[reader.name, path, content_id] = forms[1]
        return facts

    def record(self, kind: str, subject: str) -> None:
        self._recorder.made.add(f"{kind}:{subject}")

    def record_outside(self) -> None:
        """Says that a look-up reads more than the snapshot, and must be asked on every run."""
        self._recorder.made.add(OUTSIDE)

    def forget(self) -> None:
        """Frees the memory of what has been worked out, which nobody may hold on to.

        The answers to look-ups stay, and so does what is `lasting`.
        """
        self._facts.clear()
        self._lines.clear()
        self.memory.forget()

    def keep_answers(self) -> None:
        """For the next run. The base of a change should have used the last run's by now."""
        self.memory.kept.save(self._answers)

    def unrecorded(self) -> AbstractContextManager[None]:
        return self._recorder.diverted(set())

    @contextmanager
    def recording(self) -> Iterator[list[str]]:
        """Gives a list that afterwards holds the look-ups made inside."""
        keys: list[str] = []
        outer = self._recorder.begin()
        try:
            yield keys
        finally:
            keys += keys_of(self._recorder.end(outer))

    def recording_into(self, steps: set[Step]) -> AbstractContextManager[None]:
        """For work that is done a piece at a time. The work around it doesn't get its look-ups."""
        return self._recorder.diverted(steps)

    def answer(self, key: str) -> str:
        """A short form of what a look-up answers in this snapshot."""
        return self._answers.get(key) or self._answer(key)

    def answers(self, keys: Iterable[str]) -> str:
        """A hash of what some look-ups answer in this snapshot."""
        known = self._answers
        return digest(*[known.get(key) or self._answer(key) for key in keys])

    def unreadable(self, keys: Iterable[str]) -> dict[str, str]:
        """The files that some look-ups needed and could not read, with the reasons."""
        known = self._answers
        return {
            key.partition(":")[2]: answer[1:]
            for key in keys
            if (answer := known.get(key) or self._answer(key)).startswith(_UNREADABLE)
        }

    def _answer(self, key: str) -> str:
        kind, _, subject = key.partition(":")
        outer = self._recorder.begin()
        try:
            if kind in READERS:
                answer = self.shape(READERS[kind], subject).partition("\n")[0]
            elif kind in LOOK_UPS:
                self._answers.update(self.memory.kept.take(kind))
                answer = self._answers.get(key) or short_form(LOOK_UPS[kind](self, subject))
            else:
                answer = _ANSWERS[kind](self, subject) if kind in _ANSWERS else "?"
        except MissingObjectError:
            # Whoever needs the content gets the error. A large asset may well be done without.
            answer = "not in this clone"
        finally:
            self._recorder.made = outer
        self._answers[key] = answer
        return answer


def _path_answer(project: Project, path: str) -> str:
    files = project.snapshot
    kinds = (files.is_file(path), path in files.entries, path in files.folders)
    return f"{kinds} {files.follow(path)}"


def _part_answer(project: Project, subject: str) -> str:
    file, _, part = subject.rpartition(" ")
    return _part_hashes(project, file).get(part, "missing")


@remembered
def _part_hashes(project: Project, reader_and_path: str) -> dict[str, str]:
    name, _, path = reader_and_path.partition(" ")
    hashes: dict[str, str] = json.loads(
        project.shape(READERS[name], path).partition("\n")[2] or "{}"
    )
    return hashes


def _removal_answer(project: Project, subject: str) -> str:
    kind: Any
    kind, _, name = subject.partition(" ")
    return repr(project.history.removals(kind, name))


_ANSWERS["layout"] = lambda project, _: project.layout_digest
_ANSWERS["path"] = _path_answer
_ANSWERS["part"] = _part_answer
_ANSWERS["text"] = lambda project, path: project.snapshot.content_id(path)
_ANSWERS["removal"] = _removal_answer
