"""Opens what a run needs: the checkout, its snapshots, the settings and the cache."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from doccheck.cache import Cache
from doccheck.config import EvaluatorConfig, load_settings
from doccheck.config.loading import with_flags
from doccheck.engine.scope import ResolvedScope, Scope, resolve
from doccheck.engine.selection import document_test
from doccheck.errors import SettingsError, UnreadableFileError
from doccheck.index.project import Project
from doccheck.index.surface.proved_history import ProvedHistory
from doccheck.repo.changes import Base
from doccheck.repo.checkout import Checkout, open_checkout, real_path
from doccheck.repo.git import find_top


@dataclass
class Session:
    checkout: Checkout
    target: ResolvedScope
    settings: EvaluatorConfig
    cache: Cache

    def head_project(self) -> Project:
        target = self.target
        pending = [base.diff_arguments for base in target.bases[:1]]
        if target.tip and target.is_work_tree:
            # What a branch added and the work tree removes shows in no other diff.
            pending.append((target.tip,))
        history = ProvedHistory(
            target.head, self.cache, target.tip, self.settings.history_depth, pending
        )
        return Project(target.head, self.cache, history)

    def base_project(self, base: Base) -> Project:
        history = ProvedHistory(base.snapshot, self.cache, base.commit, self.settings.history_depth)
        return Project(base.snapshot, self.cache, history)

    def stored_file(self, path: str) -> str | None:
        """A file of doccheck's own, as the head has it. In the work tree it may be ignored."""
        return _stored_file(self.checkout, self.target, path)


@contextmanager
def open_session(
    scope: Scope,
    root: Path | None = None,
    flags: Mapping[str, Any] | None = None,
    settings: EvaluatorConfig | None = None,
) -> Iterator[Session]:
    """`settings` take the place of the project's, and `flags` override either."""
    with open_checkout(root, _near(scope)) as checkout:
        target = resolve(checkout, scope)
        if settings is None:
            settings = load_settings(
                lambda path: _stored_file(checkout, target, path),
                flags or {},
                untracked_dotenv(checkout),
            )
        else:
            settings = with_flags(settings, flags or {})
        directory = _cache_directory(checkout, settings) if settings.cache else None
        with Cache(directory) as cache:
            for base in target.bases:
                base.is_document = document_test(base, settings, cache)
            # Facts from a file's new text would be stored under the hash of its old one.
            target.head.on_edit = cache.stop_writing
            yield Session(checkout, target, settings, cache)


def untracked_dotenv(checkout: Checkout) -> str | None:
    """A tracked `.env` is the repository's word and not the user's, and so is any without git."""
    if (
        checkout.git is None
        or not (checkout.root / ".env").is_file()
        or checkout.is_tracked(".env")
    ):
        return None
    try:
        return checkout.read_own_file(".env")
    except UnreadableFileError as error:
        raise SettingsError(f".env: {error}") from error


def _near(scope: Scope) -> Path | None:
    """Where to look for the repository: here, unless the first path is somewhere else."""
    if not scope.paths or not scope.paths[0].exists():
        return None
    first = Path(os.path.normpath(scope.paths[0].absolute()))
    folder = first if first.is_dir() and not first.is_symlink() else first.parent
    top = find_top(Path.cwd())
    # A link in this repository doesn't get to choose another.
    if top and folder.is_relative_to(top) and not real_path(folder).is_relative_to(top):
        return None
    return folder


def _stored_file(checkout: Checkout, target: ResolvedScope, path: str) -> str | None:
    if "\0" in path:
        raise SettingsError(f"{path!r} is no file name")
    try:
        text = target.head.text(posixpath.normpath(path))
        return checkout.read_own_file(path) if text is None and target.is_work_tree else text
    except UnreadableFileError as error:
        raise SettingsError(f"{path}: {error}") from error


def _cache_directory(checkout: Checkout, settings: EvaluatorConfig) -> Path:
    directory = settings.cache_location
    for spelling in (directory, real_path(directory)):
        inside = checkout.relative(spelling)
        if inside is not None and checkout.is_tracked(inside):
            raise SettingsError(
                f"the cache can't be in {directory}: git tracks files there, so a commit "
                "could forge results"
            )
    return directory
