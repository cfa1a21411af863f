"""One snapshot, seen through look-ups that are recorded.

A document's verdicts stay valid for as long as every look-up behind them gives the same answer.
So all reading goes through `Project`, apart from the list of paths, which is part of every key.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter, ValidationError

from doccheck.cache import Cache
from doccheck.errors import UnreadableFileError
from doccheck.models import digest
from doccheck.repo.history import History
from doccheck.repo.ignoring import IgnoreRules
from doccheck.repo.removals import Kind, Removal
from doccheck.repo.snapshot import Snapshot

T = TypeVar("T")
P = ParamSpec("P")

_UNREADABLE = "!"
_ANSWERS: dict[str, Callable[["Project", str], str]] = {}
"""For each kind of look-up, how to get a short form of its answer."""
_IN_PROGRESS = object()
_LOADED: WeakKeyDictionary[Cache, dict[tuple[str, str, str], Any]] = WeakKeyDictionary()
"""Facts by reader, path and content. The snapshots of one run have most files in common."""


class CircularLookupError(Exception):
    """A look-up needs its own answer. Nothing on the way to it is remembered."""


@dataclass(eq=False)
class FactReader(Generic[T]):
    """Turns a file into plain facts, which are cached by the file's content.

    If the facts keep their positions in a field called `places`, moved lines invalidate nothing.
    """

    name: str
    type: type[T]
    read: Callable[[str, str], T]
    """Takes the text and the path. May raise `UnreadableFileError`."""
    is_quiet: bool = field(default=False, kw_only=True)
    """Whether a file that it can't read goes without a notice."""

    def __post_init__(self) -> None:
        _ANSWERS[self.name] = lambda project, path: project.shape(self, path)

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    def keys(self, path: str, content_id: str) -> tuple[str, str]:
        """Where the cache keeps the facts, and where their hash without positions."""
        key = f"{self.name}:{digest(path, content_id)}"
        return f"facts:{key}", f"shape:{key}"

    def stored_forms(self, facts: T) -> tuple[str, str]:
        text = shapeless = self.adapter.dump_json(facts, exclude_defaults=True).decode()
        if hasattr(facts, "places"):
            shapeless = self.adapter.dump_json(
                facts, exclude_defaults=True, exclude={"places"}
            ).decode()
        return text, digest(shapeless)

    def entries(self, text: str, path: str, content_id: str) -> dict[str, str]:
        """What the cache would hold for a file."""
        forms = self.stored_forms(self.read(text, path))
        return dict(zip(self.keys(path, content_id), forms, strict=True))


class Project:
    def __init__(self, snapshot: Snapshot, cache: Cache, history: History) -> None:
        self.snapshot = snapshot
        """For the list of paths. Contents are read through the methods here."""
        self.cache = cache
        self.history = history
        self._facts = _LOADED.setdefault(cache, {})
        self._shapes: dict[tuple[str, str], str] = {}
        self._lines: dict[str, list[str]] = {}
        self._answers: dict[str, str] = {}
        self._remembered: dict[Hashable, Any] = {}
        # The look-ups made so far are a set of bits, because sets are merged at every step.
        self._numbers: dict[str, int] = {}
        self._keys: list[str] = []
        self._made = 0

    @cached_property
    def layout_digest(self) -> str:
        """A hash of the paths, and of where the symbolic links lead."""
        files = self.snapshot
        special = [
            f"{path}>{files.follow(path)}" for path in files.entries if not files.is_file(path)
        ]
        return digest(*files.entries, *special)

    def text(self, path: str) -> str | None:
        """A file's text, or `None` if it is missing or unreadable."""
        self.record("text", path)
        try:
            return self.snapshot.text(path)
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
        key = (reader.name, path, self.snapshot.content_id(path))
        if key not in self._facts:
            self._facts[key] = self._load(reader, path)
        facts: T | None = self._facts[key]
        return facts

    def removals(self, kind: Kind, name: str) -> list[Removal]:
        """When the repository took a name away, newest first. It may have come back since."""
        self.record("removal", f"{kind} {name}")
        return self.history.removals(kind, name)

    def is_ignored(self, path: str) -> bool:
        """Whether a `.gitignore` file matches a path, as a file or as a folder."""
        self.record("ignored", path)
        return self._ignore_rules.ignores(path) or self._ignore_rules.ignores(f"{path}/")

    @cached_property
    def _ignore_rules(self) -> IgnoreRules:
        def read(path: str) -> str | None:
            with self.unrecorded():
                return self.text(path)

        return IgnoreRules(read)

    def shape(self, reader: FactReader[Any], path: str) -> str:
        if (reader.name, path) not in self._shapes:
            content_id = self.snapshot.content_id(path)
            stored = self.cache.get(reader.keys(path, content_id)[1])
            if stored is None:
                self._facts[reader.name, path, content_id] = self._read(reader, path)
            else:
                self._shapes[reader.name, path] = stored
        return self._shapes[reader.name, path]

    def _load(self, reader: FactReader[T], path: str) -> T | None:
        stored = self.cache.get(reader.keys(path, self.snapshot.content_id(path))[0])
        if stored is not None:
            try:
                return reader.adapter.validate_json(stored) if stored else None
            except ValidationError:
                pass
        return self._read(reader, path)

    def _read(self, reader: FactReader[T], path: str) -> T | None:
        facts: T | None = None
        try:
            text = self.snapshot.text(path)
            facts = None if text is None else reader.read(text, path)
            forms = ("", "missing") if facts is None else reader.stored_forms(facts)
        except UnreadableFileError as error:
            forms = ("", "unreadable" if reader.is_quiet else f"{_UNREADABLE}{error}")
        for key, form in zip(reader.keys(path, self.snapshot.content_id(path)), forms, strict=True):
            self.cache.set(key, form)
        self._shapes[reader.name, path] = forms[1]
        return facts

    def record(self, kind: str, subject: str) -> None:
        key = f"{kind}:{subject}"
        number = self._numbers.get(key)
        if number is None:
            number = self._numbers[key] = len(self._keys)
            self._keys.append(key)
        self._made |= 1 << number

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
        outer = self._made
        try:
            yield
        finally:
            self._made = outer

    @contextmanager
    def recording(self) -> Iterator[list[str]]:
        """Gives a list that afterwards holds the look-ups made inside."""
        keys: list[str] = []
        outer, self._made = self._made, 0
        try:
            yield keys
        finally:
            bits = f"{self._made:b}"[::-1]
            number = -1
            while (number := bits.find("1", number + 1)) >= 0:
                keys.append(self._keys[number])
            keys.sort()
            self._made |= outer

    def answers(self, keys: Iterable[str]) -> str:
        """A hash of what some look-ups answer in this snapshot."""
        known = self._answers
        return digest(*[known.get(key) or self._answer(key) for key in keys])

    def unreadable(self, keys: Iterable[str]) -> dict[str, str]:
        """The files that some look-ups needed and could not read, with the reasons."""
        answers = ((key.partition(":")[2], self._answer(key)) for key in keys)
        return {path: answer[1:] for path, answer in answers if answer.startswith(_UNREADABLE)}

    def _answer(self, key: str) -> str:
        if key not in self._answers:
            kind, _, subject = key.partition(":")
            with self.unrecorded():
                self._answers[key] = _ANSWERS[kind](self, subject) if kind in _ANSWERS else "?"
        return self._answers[key]


def remembered(
    function: Callable[Concatenate[Project, P], T],
) -> Callable[Concatenate[Project, P], T]:
    """Works a function out once per project and arguments, and replays its look-ups after that."""

    @wraps(function)
    def wrapper(project: Project, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, *args, *kwargs.items())
        known = project._remembered.get(key)
        if known is _IN_PROGRESS:
            raise CircularLookupError
        if known is None:
            project._remembered[key] = _IN_PROGRESS
            outer, project._made = project._made, 0
            try:
                known = (function(project, *args, **kwargs), project._made)
            finally:
                project._remembered[key] = known
                project._made |= outer
        else:
            project._made |= known[1]
        result: T = known[0]
        return result

    return wrapper


def look_up(function: Callable[[Project, str], T]) -> Callable[[Project, str], T]:
    """Makes a question over many files a look-up of its own, which depends only on its answer.

    The answer must be JSON. It is asked again on every run, so it has to be cheap when warm.
    """
    kind = function.__name__
    once = remembered(function)
    _ANSWERS[kind] = lambda project, subject: json.dumps(once(project, subject))

    @wraps(function)
    def wrapper(project: Project, subject: str) -> T:
        with project.unrecorded():
            answer = once(project, subject)
        project.record(kind, subject)
        return answer

    return wrapper


def _removal_answer(project: Project, subject: str) -> str:
    kind: Any
    kind, _, name = subject.partition(" ")
    return repr(project.history.removals(kind, name))


_ANSWERS["text"] = lambda project, path: project.snapshot.content_id(path)
_ANSWERS["ignored"] = lambda project, path: str(project.is_ignored(path))
_ANSWERS["removal"] = _removal_answer
