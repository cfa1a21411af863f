"""What a run is asked to check, and the snapshots that this comes to."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from doccheck.errors import DoccheckError, GitError
from doccheck.repo import changes, snapshot
from doccheck.repo.changes import Base
from doccheck.repo.checkout import Checkout
from doccheck.repo.git import Git
from doccheck.repo.names import for_disk, loosely
from doccheck.repo.snapshot import Snapshot, ancestors


@dataclass(frozen=True, kw_only=True)
class Scope:
    paths: tuple[Path, ...] = ()
    changed_since: str | None = None
    staged: bool = False
    hook: bool = False


@dataclass
class ResolvedScope:
    head: Snapshot
    description: str
    tip: str | None
    """The commit whose history is searched."""
    bases: list[Base] = field(default_factory=list)
    """What a change is measured against: nothing if the scope is no change, several in a merge."""
    paths: frozenset[str] = frozenset({""})
    """The files and folders in which findings may stand."""
    is_work_tree: bool = True

    def covers(self, path: str) -> bool:
        return "" in self.paths or not self.paths.isdisjoint((path, *ancestors(path)))

    def touches(self, path: str) -> bool:
        """Whether the scope is a change, and the file differs from every base."""
        return bool(self.bases) and all(path in base.changed_paths for base in self.bases)


def resolve(checkout: Checkout, scope: Scope) -> ResolvedScope:
    modes = {
        "--changed-since": scope.changed_since is not None,
        "--staged": scope.staged,
        "--hook": scope.hook,
    }
    chosen = [flag for flag, is_set in modes.items() if is_set]
    if len(chosen) > 1:
        raise DoccheckError(f"{' and '.join(chosen)} can't be combined")
    git = checkout.git
    if not chosen:
        target = ResolvedScope(checkout.work_tree, "the repository", git.head if git else None)
    elif git is None:
        raise GitError(f"{chosen[0]} needs a git repository, and {checkout.root} is not in one")
    elif scope.changed_since is not None:
        target = _since(git, scope.changed_since, checkout.work_tree)
    else:
        target = _staged(git) if scope.staged else _for_hook(checkout, git)
    if scope.paths:
        target.paths = frozenset(_locate(checkout, target, path) for path in scope.paths)
        if not target.bases and "" not in target.paths:
            target.description = ", ".join(sorted(target.paths))
    return target


def _since(git: Git, ref: str, work_tree: Snapshot) -> ResolvedScope:
    if git.head is None:
        return ResolvedScope(
            work_tree,
            "everything, as there is no commit yet",
            None,
            [Base(git, None, work_tree, ())],
        )
    commits = changes.merge_bases(git, ref, [git.head, *changes.merging(git)])
    bases = [Base(git, commit, work_tree, ()) for commit in commits]
    return ResolvedScope(work_tree, f"changes since {ref}", git.head, bases)


def _staged(git: Git) -> ResolvedScope:
    index = snapshot.of_index(git)
    return ResolvedScope(
        index, "staged changes", git.head, changes.staged_bases(git, index), is_work_tree=False
    )


def _for_hook(checkout: Checkout, git: Git) -> ResolvedScope:
    start, end = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if pushed := os.environ.get("PRE_COMMIT_LOCAL_BRANCH"):
        # The first push of a history comes with no range.
        tip = changes.resolve_ref(git, end or pushed)
        return _commit(git, tip, changes.push_bases(git, tip, start), "the pushed commits")
    if start and end:
        tip = changes.resolve_ref(git, end)
        description = f"changes from {start[:12]} to {end[:12]}"
        return _commit(git, tip, changes.merge_bases(git, start, [tip]), description)
    # git sets this during a commit. Nothing tells a manual run from one with --all-files.
    if "GIT_INDEX_FILE" in os.environ:
        return _staged(git)
    return ResolvedScope(checkout.work_tree, "the repository", git.head)


def _commit(git: Git, tip: str, base_commits: list[str], description: str) -> ResolvedScope:
    head = snapshot.of_commit(git, tip)
    bases = [Base(git, commit, head, (tip,)) for commit in base_commits]
    return ResolvedScope(head, description, tip, bases, is_work_tree=False)


def _locate(checkout: Checkout, target: ResolvedScope, path: Path) -> str:
    relative = checkout.relative(path)
    if relative is None:
        problem = f"{path} is outside {checkout.root}" if path.exists() else f"no such path: {path}"
        raise DoccheckError(problem)
    head = target.head
    if relative not in head.entries and relative not in head.folders and path.exists():
        relative = _as_git_spells_it(head, relative, checkout.root, path)
    if relative in head.entries or relative in head.folders:
        followed = head.follow(relative)
        return relative if followed is None else followed
    earlier = [base.snapshot for base in target.bases]
    if not path.exists() and not any(
        relative in s.entries or relative in s.folders for s in earlier
    ):
        raise DoccheckError(f"no such path: {path}")
    return relative


def _as_git_spells_it(head: Snapshot, relative: str, root: Path, file: Path) -> str:
    """Some disks find a file under another case, or another form of its accents."""
    for known in (*head.entries, *head.folders):
        twin = root / for_disk(known) if loosely(known) == loosely(relative) else None
        if twin and twin.exists() and twin.samefile(file):
            return known
    return relative
