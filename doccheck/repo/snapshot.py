"""The files of a work tree, of the git index or of a commit, behind one interface."""

import hashlib
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from doccheck.errors import UnreadableFileError
from doccheck.repo.encoding import decode, refuse_if_large
from doccheck.repo.git import Git
from doccheck.repo.names import for_disk, from_disk

LINK_MODE = "120000"
SUBMODULE_MODE = "160000"
MAX_LINK_HOPS = 16
MAX_KEPT_TEXT = 16 * 2**20
"""Characters."""
NEVER_OURS = frozenset({".git", ".hg", ".svn", "__pycache__", "node_modules", "site-packages"})
ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
_IN_AN_ENVIRONMENT = re.compile(rf"(.+)/(?:{'|'.join(ENVIRONMENT_MARKERS)})(?:/|$)")


@dataclass(frozen=True, slots=True)
class Entry:
    mode: str = "100644"
    object_id: str | None = None
    """Where git keeps the content, or `None` if it is read from the disk."""


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first. The root is the empty string."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def join(folder: str, relative: str) -> str | None:
    """A normalised path from the root, or `None` if it leads out of the repository."""
    path = posixpath.normpath(posixpath.join(folder, relative))
    if path == ".." or path.startswith(("../", "/")):
        return None
    return "" if path == "." else path


class Snapshot:
    """One state of the repository. Paths are relative to the root, with forward slashes."""

    def __init__(self, root: Path, git: Git | None, entries: dict[str, Entry]) -> None:
        self.root = root
        self.git = git
        # A name that isn't valid UTF-8 can't be written in a document or in a report.
        self.misnamed = sorted(path for path in entries if not _is_unicode(path))
        self.entries = {path: entries[path] for path in sorted(entries.keys() - self.misnamed)}
        self.on_edit: Callable[[], None] = lambda: None
        """Called when a file on the disk turns out to have changed since it was first read."""
        self._content_ids: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        self._room = MAX_KEPT_TEXT

    @cached_property
    def files(self) -> list[str]:
        """The regular files, sorted."""
        return [path for path in self.entries if self.is_file(path)]

    @cached_property
    def folders(self) -> frozenset[str]:
        parents = {path.rpartition("/")[0] for path in self.entries}
        return frozenset(parents.union([""], *map(ancestors, parents)))

    def is_file(self, path: str) -> bool:
        entry = self.entries.get(path)
        return entry is not None and entry.mode not in (LINK_MODE, SUBMODULE_MODE)

    def follow(self, path: str) -> str | None:
        """Where a path leads through symbolic links, whether or not something is there.

        `None` means that nobody can tell: it leads outside, into a submodule or in a circle.
        """
        for _ in range(MAX_LINK_HOPS):
            special = next(
                (p for p in (path, *ancestors(path)) if p in self.entries and not self.is_file(p)),
                None,
            )
            if special is None:
                return path
            if self.entries[special].mode == SUBMODULE_MODE:
                return path if special == path else None
            target = join(
                posixpath.dirname(special), self.link_target(special) + path[len(special) :]
            )
            if target is None:
                return None
            path = target
        return None

    def link_target(self, path: str) -> str:
        try:
            link = self.root / for_disk(path)
            if self.entries[path].object_id is None and link.is_symlink():
                return from_disk(link.readlink().as_posix())
            return self.read(path).decode("utf-8", "replace")
        except (OSError, UnreadableFileError):
            return "/"

    def read(self, path: str) -> bytes:
        object_id = self.entries[path].object_id
        if object_id and self.git:
            return self.git.blob(object_id, path)
        try:
            with (self.root / for_disk(path)).open("rb") as stream:
                refuse_if_large(os.fstat(stream.fileno()).st_size, path)
                data = stream.read()
        except (OSError, UnreadableFileError) as error:
            reason = getattr(error, "strerror", None) or str(error)
            self._note_content(path, f"unreadable: {reason}")
            raise UnreadableFileError(reason) from error
        blob = b"blob %d\0" % len(data) + data
        self._note_content(path, hashlib.sha1(blob, usedforsecurity=False).hexdigest())
        return data

    def _note_content(self, path: str, content_id: str) -> None:
        if self._content_ids.setdefault(path, content_id) != content_id:
            self.on_edit()

    def text(self, path: str) -> str | None:
        """A file's text, or `None` if there is no such file. Raises `UnreadableFileError`."""
        target = self.follow(path)
        if target is None or not self.is_file(target):
            return None
        if target in self._texts:
            return self._texts[target]
        text = decode(self.read(target), target)
        # A change searches all the docs several times, and git is slow to hand a file over.
        if self.entries[target].object_id and len(text) <= self._room:
            self._texts[target] = text
            self._room -= len(text)
        return text

    def content_id(self, path: str) -> str:
        """A hash of what `text` reads. It is git's own, so that snapshots share cache entries."""
        target = path if self.is_file(path) else self.follow(path)
        if target is None or not self.is_file(target):
            return "missing"
        if object_id := self.entries[target].object_id:
            return object_id if self.git is None or self.git.has(object_id) else "not fetched"
        if target not in self._content_ids:
            with suppress(UnreadableFileError):
                self.read(target)
        return self._content_ids[target]


def of_commit(git: Git, commit: str) -> Snapshot:
    entries = {}
    for record in git.records("ls-tree", "-r", commit):
        details, _, path = record.partition("\t")
        mode, _, object_id = details.split()
        entries[path] = Entry(mode, object_id)
    return Snapshot(git.root, git, entries)


def of_index(git: Git) -> Snapshot:
    entries = {path: entry for path, _, entry in _index_entries(git)}
    # `git add -N` puts a name in the index that a commit would leave out.
    for path in git.records("diff-files", "--relative", "--name-only", "--diff-filter=A"):
        entries.pop(path, None)
    return Snapshot(git.root, git, entries)


def of_work_tree(git: Git) -> Snapshot:
    entries = {}
    on_disk = []
    for path, sparse, entry in _index_entries(git):
        if entry.mode == SUBMODULE_MODE or (sparse and not (git.root / for_disk(path)).exists()):
            entries[path] = entry
        elif entry.mode == LINK_MODE and not (git.root / for_disk(path)).is_symlink():
            # Without symbolic links, as on Windows, git checks one out as a small file.
            if (git.root / for_disk(path)).exists():
                entries[path] = entry
        else:
            on_disk.append(path)
    untracked = git.records("ls-files", "--others", "--exclude-standard")
    foreign = {match[1] for path in untracked if (match := _IN_AN_ENVIRONMENT.match(path))}
    for path in untracked:
        if path.endswith("/"):
            entries[path.rstrip("/")] = Entry(SUBMODULE_MODE)
        elif foreign.isdisjoint(ancestors(path)) and NEVER_OURS.isdisjoint(path.split("/")):
            on_disk.append(path)
    return Snapshot(git.root, git, entries | _disk_entries(git.root, on_disk))


def of_folder(root: Path) -> Snapshot:
    """A folder that has no git. Its `.gitignore` files are honoured all the same."""
    from doccheck.repo.ignoring import IgnoreRules

    def read_rules(path: str) -> str | None:
        file = root / path
        if file.is_symlink() or not file.is_file():
            return None
        return file.read_text(encoding="utf-8-sig", errors="replace")

    rules = IgnoreRules(read_rules)
    paths = []
    for folder, subfolders, names in os.walk(root):
        here = Path(folder)
        prefix = "" if here == root else here.relative_to(root).as_posix() + "/"
        if prefix and any(
            marker in names or marker in subfolders for marker in ENVIRONMENT_MARKERS
        ):
            subfolders.clear()
            continue
        subfolders[:] = [
            name
            for name in subfolders
            if name not in NEVER_OURS and not rules.ignores(f"{prefix}{name}/")
        ]
        names += [name for name in subfolders if (here / name).is_symlink()]
        paths += [prefix + name for name in names if not rules.ignores(prefix + name)]
    return Snapshot(root, None, _disk_entries(root, map(from_disk, paths)))


def _index_entries(git: Git) -> Iterator[tuple[str, bool, Entry]]:
    for record in git.records("ls-files", "--stage", "-t"):
        details, _, path = record.partition("\t")
        tag, mode, object_id, _ = details.split()
        yield path, tag == "S", Entry(mode, object_id)


def _disk_entries(root: Path, paths: Iterable[str]) -> dict[str, Entry]:
    """Those of the paths that are files or links, and not reached through a link."""
    real_root = root.resolve()
    listings: dict[str, dict[str, os.DirEntry[str]]] = {}
    entries = {}
    for path in paths:
        folder, _, name = for_disk(path).rpartition("/")
        if folder not in listings:
            listings[folder] = _list_real_folder(real_root / folder)
        found: os.DirEntry[str] | Path | None = listings[folder].get(name)
        if found is None and listings[folder]:
            # The disk may spell the name in another case or normal form.
            found = root / folder / name
        if found is not None and found.is_symlink():
            entries[path] = Entry(LINK_MODE)
        elif found is not None and found.is_file():
            entries[path] = Entry()
    return entries


def _list_real_folder(folder: Path) -> dict[str, os.DirEntry[str]]:
    try:
        if folder.resolve() != folder:
            return {}
        with os.scandir(folder) as listing:
            return {item.name: item for item in listing}
    except (OSError, RuntimeError):
        return {}


def _is_unicode(path: str) -> bool:
    return path.isascii() or not any("\ud800" <= char <= "\udfff" for char in path)
