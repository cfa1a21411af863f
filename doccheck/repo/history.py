"""What the repository once had and took away, newest removal first."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from doccheck.cache import Cache
from doccheck.errors import GitError
from doccheck.models import Notice, digest
from doccheck.repo.git import Git
from doccheck.repo.removals import Kind, Removal, removed_definitions, removed_paths

MAX_PATCH_LINES = 50_000
"""A commit larger than this is a reformatting or an import, and only its start is read."""
COMMITS_PER_CALL = 250
"""When git fails on one commit, those that are read with it are lost too."""
_COMMON = ("--no-color", "--no-ext-diff", "--no-textconv", "--relative", "--ignore-submodules")
_PATCH = (*_COMMON, "-M", "-l200", "-p", "-U0", "--text", "--inter-hunk-context=0",
          "--diff-algorithm=myers", "--src-prefix=a/", "--dst-prefix=b/",
          "--diff-filter=MDR")  # fmt: skip
_STATUS = (*_COMMON, "-M", "-l200", "--name-status", "--diff-filter=DR")
_RAW = (*_COMMON, "-M", "-l200", "--raw", "--no-abbrev", "--diff-filter=MDR")
_PYTHON = ("--", "*.py", "*.pyi", ":(exclude,glob)**/tests/**", ":(exclude,glob)**/test/**")
_LOG = ("log", "--no-walk=unsorted", "--no-show-signature", "--encoding=UTF-8", "--format=%x01%H")
_GREP = ("--no-color", "--no-line-number", "--no-column", "--no-full-name", "-zwFI")
_COMMIT_MARK = "\x01"


class Edit(NamedTuple):
    """One file of a diff. An id is all zeros where git has no such object."""

    old_path: str
    old_id: str
    new_path: str
    new_id: str


class History:
    """The removals in a pending change and in the `depth` commits up to `tip`.

    `pending` holds the arguments of one `git diff` or more.
    Each commit is read once and cached, so a new commit costs only its own patch.
    History is optional evidence: what git can't read is left out, and `notices` says so.
    """

    def __init__(
        self,
        git: Git | None,
        cache: Cache,
        tip: str | None,
        depth: int,
        pending: Sequence[tuple[str, ...]] = (),
    ) -> None:
        self._git, self._cache, self._tip, self._depth = git, cache, tip, depth
        self._pending = [arguments for arguments in dict.fromkeys(pending) if arguments]
        self._lacks_contents = False
        self._failure: GitError | None = None

    @property
    def notices(self) -> list[Notice]:
        """What went wrong, if history has been read."""
        if self._failure is None:
            return []
        message = f"some history could not be read, so findings may be missed: {self._failure}"
        return [Notice(message=message)]

    @cached_property
    def is_cut_short(self) -> bool:
        """Whether a shallow or partial clone lacks commits that would have been read."""
        if self._git is not None and self._git.is_partial:
            self.load()
        return self.lacks_commits or self._lacks_contents

    @property
    def lacks_commits(self) -> bool:
        is_shallow = self._git is not None and bool(self._git.shallow_boundary)
        return is_shallow and len(self._commits) < self._depth

    @property
    def length(self) -> int:
        """How many commits it is read from."""
        return len(self._commits)

    def is_among_last(self, commit: str, count: int) -> bool:
        """Whether an id, or its start, is of one of the newest commits. An empty one is pending."""
        return not commit or any(each.startswith(commit) for each in self._commits[:count])

    def removals(self, kind: Kind, name: str) -> list[Removal]:
        """A parameter is asked for by its own name alone."""
        return self._by_name.get((kind, name), [])

    def removed_paths(self) -> list[Removal]:
        return [found[0] for (kind, _), found in self._by_name.items() if kind == "path"]

    def lines_before(self, commit: str, word: str) -> list[list[str]] | None:
        """The path and text of each line with a word, just before a commit, if git can tell."""
        if self._git is None:
            return None
        key = f"lines:{self._folder}:{commit}:{word}"
        stored = self._cache.get(key)
        if stored is None:
            with self._as_far_as_readable(self._git):
                listed = self._git.attempt("grep", *_GREP, "-e", word, f"{commit}^", "--") or ""
                lines = (line.partition(":")[2].split("\0", 1) for line in listed.split("\n"))
                stored = json.dumps([line for line in lines if len(line) == 2])
                self._cache.set(key, stored)
        return json.loads(stored) if stored else None

    def load(self) -> None:
        """Read history now rather than at the first question."""
        self.removals("name", "")

    @cached_property
    def _by_name(self) -> dict[tuple[Kind, str], list[Removal]]:
        by_name: dict[tuple[Kind, str], list[Removal]] = {}
        for removal in chain(self._uncommitted(), self._committed()):
            name = removal.name.rpartition(".")[2] if removal.kind == "parameter" else removal.name
            by_name.setdefault((removal.kind, name), []).append(removal)
        return by_name

    @cached_property
    def _folder(self) -> str:
        """Where the project lies in its repository. Paths are relative to that."""
        return self._git.run("rev-parse", "--show-prefix") if self._git else ""

    @cached_property
    def _commits(self) -> list[str]:
        if self._git is None or self._tip is None or not self._depth:
            return []
        listed = ""
        with self._as_far_as_readable(self._git):
            listed = self._git.run("rev-list", "--no-merges", f"-{self._depth}", self._tip, "--")
        # At the boundary of a shallow clone a commit seems to add every file and remove none.
        return [c for c in listed.split() if c not in self._git.shallow_boundary]

    def _uncommitted(self) -> Iterator[Removal]:
        if self._git is None:
            return
        found: list[Removal] = []
        for arguments in self._pending:
            with self._as_far_as_readable(self._git):
                status = _decoded(self._git.stream("diff", *_STATUS, *arguments, "--"))
                found += removed_paths(status, None)
                found += self._pending_definitions(self._git, arguments)
        yield from dict.fromkeys(found)

    def _pending_definitions(self, git: Git, arguments: tuple[str, ...]) -> Iterator[Removal]:
        """Left to a subclass that can compare the two versions of a module."""
        return iter(())

    @staticmethod
    def _edits(git: Git, *arguments: str) -> Iterator[Edit]:
        """The modules that a diff edits, moves or deletes."""
        records = iter(git.records("diff", *_RAW, *arguments, *_PYTHON))
        for record in records:
            *_, old_id, new_id, status = record.split()
            old_path = next(records)
            yield Edit(old_path, old_id, next(records) if status[0] == "R" else old_path, new_id)

    @contextmanager
    def _as_far_as_readable(self, git: Git) -> Iterator[None]:
        try:
            yield
        except GitError as error:
            # A partial clone lacks old file contents, and nothing may be fetched unasked.
            if git.is_partial:
                self._lacks_contents = True
            else:
                self._failure = self._failure or error

    def _committed(self) -> Iterator[Removal]:
        if self._git is None or not self._commits:
            return
        # A thousand entries take far longer to fetch than one that holds them all.
        key = f"history:{self._folder}:all:{digest(*self._commits)}"
        text = self._cache.get(key)
        if text is None:
            stored = self._each_commit(self._git)
            text = f"[{','.join(filter(None, stored))}]"
            if all(stored):
                self._cache.set(key, text)
        yield from map(Removal._make, chain.from_iterable(json.loads(text)))

    def _each_commit(self, git: Git) -> list[str | None]:
        """The removals of each as JSON, or `None` where git could not read it."""
        prefix = f"history:{self._folder}:"
        stored = {commit: self._cache.get(prefix + commit) for commit in self._commits}
        unread = [commit for commit, text in stored.items() if text is None]
        for start in range(0, len(unread), COMMITS_PER_CALL):
            with self._as_far_as_readable(git):
                read = _read_commits(git, unread[start : start + COMMITS_PER_CALL])
                for commit, removals in read.items():
                    stored[commit] = serialised = json.dumps(removals)
                    self._cache.set(prefix + commit, serialised)
        return list(stored.values())


def _read_commits(git: Git, commits: list[str]) -> dict[str, list[Removal]]:
    removals: dict[str, list[Removal]] = {commit: [] for commit in commits}
    for commit, lines in _by_commit(git.stream(*_LOG, *_STATUS, "--", revisions=commits)):
        removals[commit] += removed_paths(lines, commit)
    for commit, lines in _by_commit(git.stream(*_LOG, *_PATCH, *_PYTHON, revisions=commits)):
        removals[commit] += removed_definitions(lines, commit)
    return removals


def _by_commit(output: Iterator[bytes]) -> Iterator[tuple[str, list[str]]]:
    commit = ""
    lines: list[str] = []
    for line in _decoded(output):
        if line.startswith(_COMMIT_MARK):
            if commit:
                yield commit, lines
            commit, lines = line[1:], []
        elif len(lines) < MAX_PATCH_LINES:
            lines.append(line)
    if commit:
        yield commit, lines


def _decoded(output: Iterator[bytes]) -> Iterator[str]:
    return (line.decode("utf-8", "replace").rstrip("\r\n") for line in output)
