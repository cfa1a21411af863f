"""History as the surface bears it out.

Patches are a cheap index of the many commits that history has, but a line that looks renamed may
be another definition. So what is not committed yet is read from the surface alone, and a commit's
renames count only once the two versions of the file prove them.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from doccheck.cache import Cache
from doccheck.documents import is_python
from doccheck.errors import UnreadableFileError
from doccheck.index.project import Project
from doccheck.index.python.module_reader import MODULE
from doccheck.index.roles import is_product_code
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.index.surface.pairing import pair_entries
from doccheck.index.surface.renames import Version, without_prose
from doccheck.index.surface.table import python_entries
from doccheck.models import digest
from doccheck.repo import removals, snapshot
from doccheck.repo.git import Git
from doccheck.repo.history import Edit, History
from doccheck.repo.removals import Removal
from doccheck.repo.snapshot import Snapshot

MAX_PROOFS = 8
"""Of one name, only this many of the newest removals are looked into."""
_KINDS: dict[Kind, tuple[removals.Kind, ...]] = {
    Kind.CLASS: ("name",),
    Kind.FUNCTION: ("name",),
    Kind.METHOD: ("name",),
    Kind.CONSTANT: ("name",),
    Kind.ATTRIBUTE: ("name", "key"),
    Kind.PARAMETER: ("parameter",),
    Kind.FLAG: ("flag",),
    Kind.VARIABLE: ("variable",),
}
_ON_THE_SURFACE = frozenset(kind for kinds in _KINDS.values() for kind in kinds)


class ProvedHistory(History):
    """That of `files`, which is also the head of the pending change."""

    def __init__(
        self,
        files: Snapshot,
        cache: Cache,
        tip: str | None,
        depth: int,
        pending: Sequence[tuple[str, ...]] = (),
    ) -> None:
        super().__init__(files.git, cache, tip, depth, pending)
        self._files = files
        self._proved: dict[tuple[removals.Kind, str], list[Removal]] = {}

    @cached_property
    def _head(self) -> Project:
        return self._project(self._files)

    def _project(self, files: Snapshot) -> Project:
        return Project(files, self._cache, History(None, self._cache, None, 0))

    def removals(self, kind: removals.Kind, name: str) -> list[Removal]:
        """`renamed_to` is the name that the same definition has today."""
        found = super().removals(kind, name)
        if kind == "path" or not found:
            return found
        if (kind, name) not in self._proved:
            own = [each for each in found if is_product_code(self._head, each.path)]
            if kind in _ON_THE_SURFACE:
                older = [each._replace(renamed_to=None) for each in own[MAX_PROOFS:]]
                own = [*filter(None, map(self._checked, own[:MAX_PROOFS])), *older]
                # While one name is followed through its renames, it may come up again.
                self._proved[kind, name] = [each._replace(renamed_to=None) for each in own]
                own = [each._replace(renamed_to=self._latest(each, own)) for each in own]
            self._proved[kind, name] = own
        return self._proved[kind, name]

    def _pending_definitions(self, git: Git, arguments: tuple[str, ...]) -> Iterator[Removal]:
        for edit in self._edits(git, *arguments):
            if is_product_code(self._head, edit.old_path):
                yield from self._removed_by(git, edit, self._head, None)

    def _checked(self, removal: Removal) -> Removal | None:
        """What the file's versions show of a patch's removal. That never changes, so it is kept."""
        git, commit = self._git, removal.commit
        may_be_quoted = removal.kind == "name" and removal.text[:1].isspace()
        if git is None or commit is None or not (removal.renamed_to or may_be_quoted):
            return removal
        key = f"proof:{digest(repr(removal))}"
        stored = self._cache.get(key)
        if stored is None:
            with self._as_far_as_readable(git):
                stored = json.dumps(self._prove(git, removal, commit))
                if not git.is_partial:  # It may fetch the missing versions later.
                    self._cache.set(key, stored)
        fields = json.loads(stored) if stored else removal._replace(renamed_to=None)
        return Removal._make(fields) if fields else None

    def _prove(self, git: Git, removal: Removal, commit: str) -> Removal | None:
        """`None` if the line only stood in a docstring's example."""
        edits = self._edits(git, f"{commit}^", commit)
        for edit in (each for each in edits if each.old_path == removal.path):
            before = self._project(_one_file(git, edit.old_path, edit.old_id))
            if _is_prose(before.text(edit.old_path) or "", removal.line):
                return None
            after = self._project(_one_file(git, edit.new_path, edit.new_id))
            for proved in self._removed_by(git, edit, after, commit) if removal.renamed_to else ():
                if _is_same(proved, removal):
                    return proved._replace(text=removal.text)
        return removal._replace(renamed_to=None)

    def _latest(self, removal: Removal, namesakes: list[Removal]) -> str | None:
        """Follows later renames. One commit may have given namesakes different new names."""
        new = removal.renamed_to
        if new is None or any(
            other.commit == removal.commit and other.renamed_to not in (new, None)
            for other in namesakes
        ):
            return None
        for later in reversed(self.removals(removal.kind, new)):
            is_its = later.path == removal.path and later.owner in (removal.owner, None)
            if is_its and self._age(later) < self._age(removal):
                return later.renamed_to
        return new

    def _age(self, removal: Removal) -> int:
        return self._commits.index(removal.commit) if removal.commit else -1

    def _removed_by(
        self, git: Git, edit: Edit, after: Project, commit: str | None
    ) -> Iterator[Removal]:
        before = self._project(_one_file(git, edit.old_path, edit.old_id))
        old = python_entries(before, edit.old_path)
        is_there = after.snapshot.is_file(edit.new_path) and is_python(edit.new_path)
        new = python_entries(after, edit.new_path) if is_there else ()
        if old is None or new is None:
            return
        versions = Version(old, before.text), Version(new, after.text)
        pairing = pair_entries(*versions, {edit.old_path: edit.new_path})
        for entry, successor in pairing.gone.items():
            if entry.span and (
                Nature.LOOSE not in entry.nature or Nature.LOCAL not in entry.nature
            ):
                line = entry.span.line
                text = before.lines(entry.path, line, line)
                new_name = successor.entry.name if successor and successor.is_proved else None
                for kind in _KINDS.get(entry.kind, ()):
                    name = _as_history_names_it(entry)
                    yield Removal(kind, name, entry.path, line, text, new_name, commit, entry.owner)
        for entry, kept in pairing.kept.items():
            if (
                entry.kind is Kind.PARAMETER
                and entry.value != kept.value
                and entry.value[:1] == '"'
            ):
                yield Removal(
                    "default", f"{entry.name}={entry.value[1:-1]}", entry.path, commit=commit
                )
        raised_now = _raised(after, edit.new_path) if is_there else {}
        for owner, was in _raised(before, edit.old_path).items():
            now = raised_now.get(owner, was)
            for gone, added in product(sorted(was - now), sorted(now - was)):
                yield Removal("exception", gone, edit.new_path, renamed_to=added, commit=commit)


def _raised(project: Project, path: str) -> dict[str, set[str]]:
    """The exceptions that each function of a module raises itself."""
    module = project.facts(MODULE, path)
    definitions = module.definitions() if module else ()
    return {name: set(each.body.raises) for name, each in definitions if each.body}


def _one_file(git: Git, path: str, object_id: str) -> Snapshot:
    entries = {path: snapshot.Entry(object_id=object_id)} if object_id.strip("0") else {}
    return Snapshot(git.root, git, entries)


def _as_history_names_it(entry: Entry) -> str:
    function = entry.owner.rpartition(".")[2]
    return f"{function}.{entry.name}" if entry.kind is Kind.PARAMETER else entry.name


def _is_same(proved: Removal, seen: Removal) -> bool:
    is_namesake = proved.name.rpartition(".")[2] == seen.name.rpartition(".")[2]
    return is_namesake and (proved.kind, proved.line) == (seen.kind, seen.line)


def _is_prose(text: str, line: int) -> bool:
    try:
        lines = without_prose(text).split("\n")
    except UnreadableFileError:
        return False
    return line <= len(lines) and not lines[line - 1].strip()
