"""The folder that is being checked, with or without git."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from doccheck.errors import DoccheckError
from doccheck.repo import snapshot
from doccheck.repo.encoding import decode, refuse_if_large
from doccheck.repo.git import Git, find_top
from doccheck.repo.names import for_disk, from_disk
from doccheck.repo.snapshot import Snapshot

PROJECT_FILES = ("doccheck.toml", "pyproject.toml", "setup.py", "setup.cfg")


@dataclass
class Checkout:
    root: Path
    git: Git | None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.git:
            self.git.close()

    @cached_property
    def work_tree(self) -> Snapshot:
        return snapshot.of_work_tree(self.git) if self.git else snapshot.of_folder(self.root)

    def relative(self, path: Path) -> str | None:
        """A path from the root, or `None` if it is outside. A final link is not followed."""
        absolute = Path(os.path.normpath(path.absolute()))
        for candidate in (real_path(absolute.parent) / absolute.name, real_path(absolute)):
            if candidate.is_relative_to(self.root):
                return from_disk("/".join(candidate.relative_to(self.root).parts))
        return None

    def is_tracked(self, path: str) -> bool:
        """Whether git tracks a file, or anything in a folder."""
        pathspec = f":(literal){path}" if path else "."
        return self.git is not None and bool(self.git.run("ls-files", "--", pathspec))

    def read_own_file(self, path: str) -> str | None:
        """A file from the disk, even an ignored one, unless a link leads out of the root."""
        file = real_path(self.root / for_disk(path))
        try:
            if not file.is_relative_to(self.root) or not file.is_file():
                return None
            refuse_if_large(file.stat().st_size, path)
            return decode(file.read_bytes(), path)
        except OSError as error:
            raise DoccheckError(f"cannot read {path}: {error.strerror}") from error


def real_path(path: Path) -> Path:
    """Like `Path.resolve`, which raises on a circle of links before Python 3.13."""
    return Path(os.path.realpath(path))


def open_checkout(root: Path | None = None, near: Path | None = None) -> Checkout:
    """The checkout at `root`, or else the one around `near`, or around the current folder."""
    if root is not None and not root.is_dir():
        raise DoccheckError(f"no such folder: {root}")
    start = (root or near or Path.cwd()).resolve()
    top = find_top(start)
    if top is not None:
        git = Git(start if root else top, top)
        # A root that the repository around it ignores is no part of that repository.
        if git.root == top or git.attempt("check-ignore", "-q", ".") is None:
            return Checkout(git.root, git)
    if root is None:
        folders = (start, *start.parents)
        start = next(
            (f for f in folders if any((f / name).is_file() for name in PROJECT_FILES)), start
        )
    return Checkout(start, None)
