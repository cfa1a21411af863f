"""What a change is: its head, the bases it is measured against, and what differs."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from doccheck.errors import GitError, UnreadableFileError
from doccheck.repo import snapshot
from doccheck.repo.git import Git
from doccheck.repo.snapshot import Snapshot

RENAME_SIMILARITY = 0.5
MAX_RENAME_PAIRS = 40_000
MAX_LINE_PAIRS = 10**9
"""Aligning two files takes a bit of memory for each pair of their lines."""


@dataclass
class Base:
    """A commit that a head is compared with."""

    git: Git
    commit: str | None
    """`None` before the first commit."""
    head: Snapshot
    head_arguments: tuple[str, ...]
    """How `git diff` is told about the head."""
    is_document: Callable[[str], bool] = lambda path: True
    """Whether a run on this commit would have checked a file."""

    @cached_property
    def snapshot(self) -> Snapshot:
        if self.commit is None:
            return Snapshot(self.git.root, self.git, {})
        try:
            files = snapshot.of_commit(self.git, self.commit)
        except GitError as error:
            if not self.git.is_partial:
                raise
            raise self._unfetched(f"the base's list of files ({error})") from error
        if self.git.is_partial:
            self._refuse_if_unfetched(files)
        return files

    def _refuse_if_unfetched(self, files: Snapshot) -> None:
        """Without the old contents, every older error would be taken for a new one."""
        unchanged = {entry.object_id for entry in self.head.entries.values()}
        for path in files.files:
            object_id = files.entries[path].object_id or ""
            if object_id not in unchanged and not self.git.has(object_id):
                raise self._unfetched(f"{path} as the base has it")

    def _unfetched(self, what: str) -> GitError:
        return GitError(
            f"this partial clone lacks {what}; "
            f"`git diff --stat {' '.join(self.diff_arguments)}` fetches what is needed"
        )

    @property
    def diff_arguments(self) -> tuple[str, ...]:
        return (self.commit, *self.head_arguments) if self.commit else ()

    @cached_property
    def changed_paths(self) -> frozenset[str]:
        """What was added, edited or deleted."""
        added_or_deleted = frozenset(self.head.entries.keys() ^ self.snapshot.entries.keys())
        if self.commit is None:
            return added_or_deleted
        options = ("--name-only", "--no-renames", "--relative", "--ignore-submodules")
        return added_or_deleted.union(
            self.git.records("diff", *options, *self.diff_arguments, "--")
        )

    def former_path(self, path: str) -> str | None:
        """What a file of the head was called here, or `None` if it is new."""
        return path if path in self.snapshot.entries else self._renames.get(path)

    def changed_lines(self, path: str) -> set[int]:
        """The lines of a file of the head that are new, or that border on a deletion."""
        from rapidfuzz.distance import Indel

        if path not in self.changed_paths:
            return set()
        former = self.former_path(path)
        before = _lines(self.snapshot, former) if former else []
        after = _lines(self.head, path)
        if len(before) * len(after) > MAX_LINE_PAIRS:
            known = set(before)
            return {number for number, line in enumerate(after, 1) if line not in known}
        changed: set[int] = set()
        for step in Indel.opcodes(before, after):
            if step.tag in ("insert", "replace"):
                changed.update(range(step.dest_start + 1, step.dest_end + 1))
            elif step.tag == "delete" and all(
                map(str.strip, before[step.src_start : step.src_end])
            ):
                # Deleting a whole paragraph takes a blank line too, and edits no neighbour.
                changed.update((step.dest_start, step.dest_start + 1))
        return changed

    @cached_property
    def _renames(self) -> dict[str, str]:
        """Found by content rather than asked of git, which can't see an untracked new name."""
        added = [path for path in self.head.files if path not in self.snapshot.entries]
        deleted = [path for path in self.snapshot.files if path not in self.head.entries]
        return match_renames(self.snapshot, deleted, self.head, added)


def match_renames(
    before: Snapshot, deleted: list[str], after: Snapshot, added: list[str]
) -> dict[str, str]:
    """The deleted file that each added one came from."""
    from rapidfuzz.distance import Indel

    if not deleted or not added:
        return {}
    by_content: dict[str, list[str]] = {}
    for path in deleted:
        by_content.setdefault(before.content_id(path), []).append(path)
    renames = {}
    for path in added:
        if twins := by_content.get(after.content_id(path)):
            renames[path] = twins.pop(0)
    taken = set(renames.values())
    old = {path: _written_lines(before, path) for path in deleted if path not in taken}
    new = (
        {path: _written_lines(after, path) for path in added if path not in renames} if old else {}
    )
    same_name_only = len(old) * len(new) > MAX_RENAME_PAIRS
    scored = [
        (-Indel.normalized_similarity(old[source], new[target]), target, source)
        for target in new
        for source in old
        if not same_name_only or source.rpartition("/")[2] == target.rpartition("/")[2]
    ]
    for score, target, source in sorted(scored):
        if -score >= RENAME_SIMILARITY and target not in renames and source not in taken:
            renames[target] = source
            taken.add(source)
    return renames


def staged_bases(git: Git, index: Snapshot) -> list[Base]:
    """The parents of the commit that is being made."""
    return [Base(git, parent, index, ("--cached",)) for parent in (git.head, *merging(git))]


def merging(git: Git) -> list[str]:
    """The commits that a merge in progress brings in."""
    # While git runs the hook of a merge with no conflict, only these variables name them.
    named = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    return git.state_file("MERGE_HEAD") or [
        commit for commit in sorted(named) if git.commit(commit)
    ]


def resolve_ref(git: Git, ref: str) -> str:
    commit = git.commit(ref) or git.commit(f"origin/{ref}")
    if commit:
        return commit
    if git.shallow_boundary:
        raise GitError(f"this shallow clone lacks `{ref}`; {_fetch_advice(ref)}")
    raise GitError(f"unknown ref `{ref}`: it is no commit, tag or branch, here or on origin")


def merge_bases(git: Git, ref: str, tips: list[str]) -> list[str]:
    """Where the history of `tips`, taken as merged, left that of `ref`."""
    found = git.attempt("merge-base", "--all", resolve_ref(git, ref), *tips)
    if found:
        return found.split()
    if git.shallow_boundary:
        raise GitError(f"this shallow clone has no merge base with `{ref}`; {_fetch_advice(ref)}")
    raise GitError(f"`{ref}` shares no history with this branch")


def push_bases(git: Git, tip: str, former_tip: str | None) -> list[str]:
    """The newest commits under `tip` that a remote already has; none if the history is all new.

    After a rebase or a merge, the range from the former tip would hold other people's commits.
    """
    known = ["--remotes", *([former_tip] if former_tip else [])]
    listed = git.run("rev-list", "--boundary", tip, "--not", *known, "--").split()
    if not listed:
        return [tip]
    boundary = [line[1:] for line in listed if line.startswith("-")]
    return git.run("merge-base", "--independent", *boundary).split() if boundary else []


def _fetch_advice(ref: str) -> str:
    branch = ref.removeprefix("origin/")
    is_branch = not any(char in branch for char in "~^@ ") and not _is_hash(branch)
    refspec = f" {branch}:refs/remotes/origin/{branch}" if is_branch else ""
    return f"run `git fetch --unshallow origin{refspec}`, or check out with `fetch-depth: 0`"


def _is_hash(ref: str) -> bool:
    return len(ref) >= 7 and all(char in "0123456789abcdef" for char in ref)


def _written_lines(files: Snapshot, path: str) -> list[str]:
    """Blank lines alone would make any two pages half alike."""
    return list(filter(str.strip, _lines(files, path))) or [path]


def _lines(files: Snapshot, path: str) -> list[str]:
    try:
        return (files.text(path) or "").split("\n")
    except UnreadableFileError:
        return [path]
