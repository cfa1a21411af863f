"""Whether a path that a document names is in the repository, or is the reader's own."""

import posixpath
import re

from doccheck.evidence.query import Query, absent, found, removed, unknown
from doccheck.index.paths import (
    by_name,
    files_ending_in,
    is_for_agents,
    likely_meant,
    real_path,
    removal_of,
    removed_ending_in,
)
from doccheck.index.project import Project
from doccheck.index.words import users_of
from doccheck.models import Evidence
from doccheck.repo.removals import Removal
from doccheck.repo.snapshot import ancestors, join

_IN_ANY_PROJECT = re.compile(
    r"(?:setup|main|app|cli|conf|config|settings|conftest|manage|models?|utils|test|tests|run|server"
    r"|client|index|__\w+__|noxfile|tox|pyproject|package|requirements|constraints|environment|uv"
    r"|poetry|Pipfile|pytest|mypy|mkdocs|docker-compose|compose|README|MANIFEST|AGENTS|CLAUDE|SKILL"
    r"|about|base|script|hello|demo|data|output|input|style|\.env|\.pre-commit-config)\.\w+"
    r"|\.(?:env|venv|gitignore|flake8|python-version|coveragerc)"
)
_COMMON_FOLDERS = frozenset(
    "src lib app apps docs doc tests test scripts bin config data examples assets static templates"
    " build dist packages .github .vscode .claude .cursor .agents .codex".split()
)
_SAMPLES = re.compile(
    r"(?:^|/)(?:tests?|fixtures?|testdata|docs_src|examples?|_?vendor|templates?)/"
)
_READERS_OWN = unknown("it may be a file of the reader's, or of another project")


class PathQuery(Query):
    page: str
    path: str
    """As written."""
    is_for_contributors: bool = False
    """Whether the text is addressed to someone who has this repository checked out."""
    is_argument: bool = False
    folder: str = ""
    """Where `cd` has led before the command."""

    def look_up(self, project: Project) -> Evidence:
        if self.folder not in ("", "."):
            return self._after_cd(project)
        path = posixpath.normpath(self.path)
        if "/" not in self.path.removeprefix("./"):
            return self._bare_name(project, path)
        places = [place for base in self._bases(project) if (place := join(base, path))]
        is_ours = self.is_for_contributors or not self._is_commonplace(project, path)
        if there := self._existing(project, places, path):
            return found((there, None)) if is_ours else _READERS_OWN
        if not is_ours:
            return _READERS_OWN
        rooted = [place for place in places if _starts_in_folder(project, place, path)]
        return self._missing(project, places, rooted)

    def _bases(self, project: Project) -> list[str]:
        """The folders that a path may start from."""
        bases = list(ancestors(self.page))
        bases = (
            bases
            if self.path.startswith(".") and self.path[1] in "./"
            else [*bases[-1:], *bases[:-1]]
        )
        return bases + ["src"] * ("src" in project.snapshot.folders and not self.is_argument)

    def _existing(self, project: Project, places: list[str], path: str) -> str | None:
        if there := next((place for place in places if real_path(project, place)), None):
            return there
        if self.is_argument and is_for_agents(self.page) and self.page.count("/") == 0:
            return None
        ending = re.sub(r"^(?:\.\./)+", "", path)
        endings = [ending] if self.is_argument else [ending, f"{ending}.py", f"{ending}.md"]
        return next((file for end in endings for file in files_ending_in(project, end)), None)

    def _is_commonplace(self, project: Project, path: str) -> bool:
        """Whether a reader's project may as well have this path."""
        top, *rest = path.split("/")
        if top == "..":
            return True
        if top not in _COMMON_FOLDERS:
            return not rest
        is_specific = len(rest) > 1 and rest[0] not in (
            *_COMMON_FOLDERS,
            "workflows",
            "skills",
            "rules",
        )
        if is_specific and (
            f"{top}/{rest[0]}" in project.snapshot.folders or removal_of(project, path)
        ):
            return False
        return not (
            rest
            and top in ("examples", "scripts", "tests")
            and not _IN_ANY_PROJECT.fullmatch(rest[-1])
            and (real_path(project, path) or removal_of(project, path))
        )

    def _after_cd(self, project: Project) -> Evidence:
        # After a clone, the first step leads into the repository itself.
        first, _, rest = self.folder.partition("/")
        starts = [join(base, self.folder) for base in ancestors(self.page)]
        if self.is_for_contributors and _is_own_name(project, first):
            starts.append(rest)
        folders = [
            start for start in starts if start is not None and start in project.snapshot.folders
        ]
        places = [place for folder in folders if (place := join(folder, self.path))]
        if there := next((place for place in places if real_path(project, place)), None):
            return found((there, None))
        if not places or not (self.is_for_contributors or self.folder not in _COMMON_FOLDERS):
            return unknown(f"`cd {self.folder}` may lead out of the repository")
        # The lines of a block are often alternatives, each to be run from the top.
        if (
            "/" in self.path
            and real_path(project, join("", self.path) or "/")
            and not is_for_agents(self.page)
        ):
            return unknown("the command may be meant to run from the top")
        return self._missing(project, places, places)

    def _missing(self, project: Project, places: list[str], rooted: list[str]) -> Evidence:
        """`rooted` are those of the places that lie under a folder of the repository."""
        if any(map(project.is_ignored, rooted or places)):
            return unknown("git ignores the path, so a build may write it")
        for place in places:
            if removal := removal_of(project, place):
                return self._removed(place, removal)
        if not rooted:
            return _READERS_OWN
        place = max(rooted, key=lambda place: posixpath.dirname(place) in project.snapshot.folders)
        name, meant = posixpath.basename(place), likely_meant(project, place)
        if name not in by_name(project) and users_of(project, name) and ("." in name or not meant):
            return unknown("the code names this file, so it may write it or look for it")
        if "." not in name and not self.path.endswith("/") and not self.is_argument and not meant:
            return unknown("it may be no path")
        return absent(f"`{place}` doesn't exist", inferred=True, suggestion=meant)

    def _removed(self, place: str, removal: Removal) -> Evidence:
        new, said = removal.renamed_to, self.path.removeprefix("./").rstrip("/")
        evidence = removed(f"`{place}`", removal, replacement=new)
        unsaid = place.removesuffix(said)
        is_respelled = new and place.endswith(said) and new.startswith(unsaid)
        written = (
            self.path.replace(said, new.removeprefix(unsaid)) if new and is_respelled else None
        )
        return evidence.model_copy(update={"replacement": written, "suggestion": written or new})

    def _bare_name(self, project: Project, name: str) -> Evidence:
        is_generic = _IN_ANY_PROJECT.fullmatch(name) is not None
        is_beside_script = self.is_argument and self.page.endswith(".py")
        if is_generic and not (self.is_for_contributors and self.is_argument):
            return _READERS_OWN
        places = [posixpath.join(base, name) for base in ancestors(self.page)]
        if there := self._existing(project, places, name):
            is_ours = self.is_for_contributors or not _SAMPLES.search(there)
            return found((there, None), inferred=True) if is_ours else _READERS_OWN
        if project.is_ignored(name) or project.is_ignored(places[0]):
            return unknown("git ignores the path, so a build may write it")
        if users_of(project, name) and not (self.is_for_contributors and self.is_argument):
            return unknown("the code names this file, so it may write it or look for it")
        for path in removed_ending_in(project, name):
            is_ours = self.is_for_contributors or (
                not _SAMPLES.search(path) and "/" in path and not self.is_argument
            )
            if is_ours and (removal := removal_of(project, path)) and not project.is_ignored(path):
                return self._removed(path, removal)
        if meant := self._respelling(project, name):
            return absent(f"no file is called `{name}`", inferred=True, suggestion=meant)
        if self.is_argument and (is_beside_script or self.is_for_contributors) and not is_generic:
            meant = likely_meant(project, places[0] if is_beside_script else name)
            if meant or is_for_agents(self.page) or is_beside_script:
                return absent(f"`{name}` doesn't exist", inferred=True, suggestion=meant)
        return _READERS_OWN

    def _respelling(self, project: Project, name: str) -> str | None:
        """The name of a file that we have or read, if this one differs from it by a slip."""
        spellings = [name.replace("-", "_"), name.replace("_", "-")]
        if self.is_for_contributors:
            spellings += [name.replace(".yml", ".yaml"), name.replace(".yaml", ".yml")]
        for other in spellings:
            if (
                other != name
                and "." in other[1:]
                and (
                    "product" in users_of(project, other)
                    or (self.is_for_contributors and other in by_name(project))
                )
            ):
                return other
        return None


def _starts_in_folder(project: Project, place: str, written: str) -> bool:
    """Whether the first name of a path, as it is written, is a folder of the repository."""
    rest = re.sub(r"^(?:\.\./)+", "", written).partition("/")[2]
    return bool(rest) and place.removesuffix(f"/{rest}") in project.snapshot.folders


def _is_own_name(project: Project, name: str) -> bool:
    text = project.text("pyproject.toml") or ""
    return (
        re.search(rf"""(?:^name *= *["']|/){re.escape(name)}(?:\.git)?/?["']""", text, re.I | re.M)
        is not None
    )
