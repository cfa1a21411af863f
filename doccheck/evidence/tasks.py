"""Whether make, tox or nox has a task."""

import posixpath
import re

from doccheck.evidence.declarations import place_in_file
from doccheck.evidence.query import Query, absent, found, unknown
from doccheck.index.packaging.distributions import normalise, own_names
from doccheck.index.project import Project
from doccheck.index.tasks import Runner, Tasks, task_files
from doccheck.index.words import nearest
from doccheck.models import Evidence
from doccheck.patterns import regex
from doccheck.repo.snapshot import ancestors, join

_NOUNS = {"make": "target", "tox": "environment", "nox": "session"}
_PYTHON_FACTOR = regex(r"(?:py|pypy|cpython|python|jython|graalpy)?[\d.]*t?|ALL")


class Task(Query):
    page: str
    runner: Runner
    name: str
    folders: tuple[str, ...] = ()
    """Where `cd` and `-C` have gone before."""
    neighbours: tuple[str, ...] = ()
    """The other tasks that the page gives the same runner."""
    is_for_contributors: bool = False

    def look_up(self, project: Project) -> Evidence:
        files = task_files(project, self.runner)
        reachable = self._reachable(project, files)
        if not reachable:
            return unknown(f"{self.runner} may be run outside this repository")
        for path in reachable:
            if self._has(files[path], self.name):
                return found((path, None))
        for path, tasks in files.items():
            # The page may leave it unsaid that its reader has changed folders.
            is_open = any(re.fullmatch(pattern, self.name) for pattern in tasks.patterns)
            is_catch_all = ".*" in tasks.patterns and path not in reachable
            if self._has(tasks, self.name) or (is_open and not is_catch_all):
                return unknown(f"`{path}` may provide it")
        path = reachable[0]
        if posixpath.join(posixpath.dirname(path), self.name) in project.snapshot.folders:
            return unknown("it is a folder")
        is_borne_out = any(self._has(files[path], other) for other in self.neighbours)
        if not (is_borne_out or self.is_for_contributors):
            return unknown("it may be a task of the reader's own project")
        meant = nearest(self.name, files[path].names)
        line = rf"(?:^|def |testenv:|env\.){re.escape(meant)}\b" if meant else r"\S"
        return absent(
            f"`{path}` has no {_NOUNS[self.runner]} `{self.name}`",
            place_in_file(project, path, line),
            inferred=not (is_borne_out and self.is_for_contributors)
            or any(".*" in tasks.patterns for tasks in files.values()),
            suggestion=meant,
        )

    def _reachable(self, project: Project, files: dict[str, Tasks]) -> list[str]:
        """The files that the command may use, the likeliest first."""
        folders = list(ancestors(self.page))
        for step in self.folders:
            moved = (join(folder, step) for folder in (*folders, ""))
            inside = [folder for folder in moved if folder in project.snapshot.folders]
            if normalise(step.rstrip("/")) in own_names(project, self.page):
                inside.append("")  # Into a fresh clone.
            folders = [folder for folder in inside if folder is not None]
            if not folders:
                return []
        return [path for folder in folders for path in files if posixpath.dirname(path) == folder]

    def _has(self, tasks: Tasks, name: str) -> bool:
        if name in tasks.names:
            return True
        if self.runner == "nox":
            return re.sub(r"-(?:pypy|py)?[\d.]+t?$", "", name) in tasks.names
        return self.runner == "tox" and all(
            factor in tasks.names
            or _PYTHON_FACTOR.fullmatch(factor)
            or any(re.fullmatch(pattern, factor) for pattern in tasks.patterns if pattern != ".*")
            for factor in name.split("-")
        )
