"""A path that the repository doesn't have."""

import posixpath
import sys
from collections.abc import Iterator

from doccheck.documents import Document, is_page, is_python
from doccheck.index.packaging.distributions import distribution_in, normalise
from doccheck.index.paths import (
    files_ending_in,
    is_for_agents,
    likely_meant,
    mistyped_file,
    names_module,
    paths_named,
    real_path,
    removal_of,
    removed_ending_in,
    requirement_files,
)
from doccheck.index.project import Project
from doccheck.index.python.removed_names import was_mentioned
from doccheck.index.roles import Role, role_of_folder
from doccheck.index.sites.addresses import own_repositories
from doccheck.index.spelling import is_mistyped, parts_of
from doccheck.index.words import nearest, users_of
from doccheck.mentions.audience import is_for_contributors, is_readme
from doccheck.mentions.file_paths import Mention, mentions_in, path_excuses
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.repo.removals import Removal
from doccheck.repo.snapshot import ancestors, join
from doccheck.rules.query import FOREIGN, Query, absent, found, removed, unknown
from doccheck.rules.rule import Example, Rule

_IN_ANY_PROJECT = regex(
    r"(?:setup|main|app|cli|conf|config|settings|conftest|manage|models?|utils|test|tests|run"
    r"|server|client|index|__\w+__|noxfile|tox|pyproject|package|package-lock|tsconfig|requirements"
    r"|constraints|environment|uv|poetry|Pipfile|Cargo|pytest|mypy|ruff|mkdocs|docker-compose"
    r"|compose|README|MANIFEST|AGENTS|CLAUDE|SKILL|about|base|script|hello|demo|data|output|input"
    r"|style|\.env|\.pre-commit-config)\.\w+|\.(?:env|venv|gitignore|flake8|python-version"
    r"|coveragerc|claude|cursor|github|vscode)"
)
_OF_A_VENV = regex(r"(?:^|/)(?:bin|Scripts)/(?:activate|python|pip)[\w.]*$")
_COMMON_FOLDERS = frozenset(
    "src lib app apps docs doc tests test scripts bin config data examples assets static templates"
    " build dist packages workflows skills rules commands agents .github .vscode .claude .cursor"
    " .agents .codex".split()
)
_SAMPLES = (Role.TEST, Role.TEST_DATA, Role.EXAMPLE, Role.VENDORED, Role.TEMPLATE)
_OTHER_LANGUAGES = frozenset(".ts .tsx .js .jsx .go .rs .java .kt .rb .cs .php .swift".split())
_SHIPPED_SKILL = regex(r"(?:[^./][^/]*/)*skills/")
_MARKS_OF_A_TOP = ("README.md", "SKILL.md", "AGENTS.md", "pyproject.toml", "package.json")
_REQUIREMENTS = "requirements.txt"
_SUFFIX = regex(r"\.[A-Za-z]\w*$")
_TOOLS_FOLDER = regex(r"__\w+__|\.\w+_cache")
_UPWARDS = regex(r"^(?:\.\./)+")
_READERS_OWN = unknown(
    "it may be a file of the reader's, or of another project", Reason.MAY_BE_FOREIGN
)
_IN_CLONE = unknown("it may start with the name of the clone", Reason.GUESSED_OWNER)
_IGNORED = unknown("git ignores the path, so a build may write it", Reason.MAY_BE_BUILT)
_NAMED_BY_CODE = unknown(
    "the code names this file, so it may write it or look for it", Reason.USED_ELSEWHERE
)


def find(document: Document) -> Iterator[Claim]:
    for mention in mentions_in(document):
        query = PathQuery(
            page=document.path,
            path=mention.where.text,
            is_for_contributors=_is_in_checkout(document.path, mention),
            is_argument=mention.is_argument,
            steps=mention.steps,
            is_marked=mention.is_marked,
        )
        if query.may_be_ours:
            excuses = path_excuses(document, mention)
            yield document.claim(RULE.id, mention.where, mention.block, query, excuses=excuses)


def _is_in_checkout(page: str, mention: Mention) -> bool:
    """A README is shown beside the files, so a path with folders there is one of them too."""
    is_beside = is_readme(page) and ("/" in mention.where.text or mention.has_cloned)
    return is_beside or is_for_contributors(page, mention.block)


class PathQuery(Query):
    """A path is found only where its loss would be reported: the change that loses it fails."""

    page: str
    path: str
    """As written."""
    is_for_contributors: bool = False
    """Whether the text is addressed to someone who has this repository checked out."""
    is_argument: bool = False
    steps: tuple[str, ...] = ()
    """The arguments of each `cd` before the command."""
    is_marked: bool = True
    """If not, only history shows that it is ours."""

    @property
    def may_be_ours(self) -> bool:
        """A bare `main.py` or `setup.py` is anyone's, unless a contributor is told to run it."""
        is_generic = _IN_ANY_PROJECT.fullmatch(self.path.removeprefix("./")) is not None
        return not is_generic or bool(self.steps) or (self.is_for_contributors and self.is_argument)

    def look_up(self, project: Project) -> Evidence:
        evidence = self._look_for(project)
        if evidence.reason in (Reason.MAY_BE_FOREIGN, Reason.FOREIGN) and self.is_marked:
            name = posixpath.basename(self.path)
            if (meant := mistyped_file(project, name)) and not users_of(project, name):
                return absent(f"no file is called `{name}`", inferred=True, suggestion=meant)
        return evidence

    def _look_for(self, project: Project) -> Evidence:
        if self.steps:
            return self._after_cd(project)
        path = posixpath.normpath(self.path)
        if self.is_argument and not real_path(project, path) and _is_own_name(project, path):
            return _IN_CLONE
        if "/" not in self.path.removeprefix("./"):
            return self._bare_name(project, path)
        if not self.is_for_contributors and _is_commonplace(project, path):
            return _READERS_OWN
        places = [place for base in self._bases(project) if (place := join(base, path))]
        if there := self._existing(project, places, path):
            return found((there, None))
        starts = (join(base, path) for base in self._plausible_bases(project))
        rooted = [place for place in starts if place and _starts_in_folder(project, place, path)]
        return self._missing(project, places, rooted)

    def _bases(self, project: Project) -> list[str]:
        """The folders that a path may start from, likeliest first."""
        *inner, top = ancestors(self.page)
        if self.path.startswith(("./", "../")):
            return [*inner, top]
        has_src = "src" in project.folders and not self.is_argument
        return [top, *inner, *["src"] * has_src]

    def _plausible_bases(self, project: Project) -> list[str]:
        """Those from which a path that never existed may start: no folder midway down a tree."""
        own = posixpath.dirname(self.page)
        bases = [
            base
            for base in self._bases(project)
            if base == own
            or "/" not in base
            or any(project.is_file(f"{base}/{name}") for name in _MARKS_OF_A_TOP)
        ]
        # A command is run from the top, unless the page stands beside what it is about.
        is_run_from_top = self.is_argument and not self.page.endswith(("README.md", "SKILL.md"))
        return sorted(bases, key=bool) if is_run_from_top else bases

    def _existing(self, project: Project, places: list[str], path: str) -> str | None:
        if there := next((place for place in places if real_path(project, place)), None):
            return there
        is_installed = self.is_for_contributors and self.is_argument and path == _REQUIREMENTS
        if (
            self._is_run_as_written
            or is_installed
            or any(project.removals("path", place) for place in places if "/" in path)
        ):
            return None
        # Prose often leaves out the first folders, or the suffix.
        ending = _UPWARDS.sub("", path)
        endings = [ending] if self.is_argument else [ending, f"{ending}.py", f"{ending}.md"]
        return next((file for end in endings for file in files_ending_in(project, end)), None)

    @property
    def _is_run_as_written(self) -> bool:
        return self.is_argument and is_for_agents(self.page) and "/" not in self.page

    def _after_cd(self, project: Project) -> Evidence:
        folders = list(ancestors(self.page))
        for step in self.steps:
            folders = _step(project, folders, step, self.page)
        is_ours = self.is_for_contributors or not _COMMON_FOLDERS.issuperset(self.steps)
        places = [place for folder in folders if (place := join(folder, self.path))]
        if not places or not is_ours:
            return unknown(
                f"`cd {self.steps[-1]}` may lead out of the repository", Reason.MAY_BE_FOREIGN
            )
        if there := next((place for place in places if real_path(project, place)), None):
            return found((there, None))
        # The lines of a block are often alternatives, each to be run from the top.
        tops = (join(base, self.path) for base in ancestors(self.page))
        if "/" in self.path.removeprefix("./") and any(
            top and real_path(project, top) for top in tops
        ):
            return unknown("the command may be meant to run from the top", Reason.GUESSED_OWNER)
        return self._missing(project, places, places)

    def _missing(self, project: Project, places: list[str], rooted: list[str]) -> Evidence:
        """`rooted` are those of the places that lie under a folder of the repository."""
        if any(map(project.is_ignored, rooted or places)):
            return _IGNORED
        clone, inside = _parted_at_clone(self.path)
        is_there = inside and (inside in project.folders or project.is_ignored(inside))
        if is_there and _is_own_name(project, clone):
            return _IN_CLONE
        for place in places:
            if removal := removal_of(project, place):
                return self._removed(place, removal)
        if not (rooted and self.is_marked):
            return FOREIGN
        return self._never_had(
            project,
            max(rooted, key=lambda place: posixpath.dirname(place) in project.folders),
        )

    def _never_had(self, project: Project, place: str) -> Evidence:
        inside = _parted_at_clone(self.path)[1]
        if inside and not self.steps and real_path(project, inside):
            return _IN_CLONE
        if _is_in_readers_project(self.page, place) or _is_in_other_language(project, place):
            return _READERS_OWN
        if _is_among_pages(project, place) or _OF_A_VENV.search(place):
            return _READERS_OWN
        name, meant = posixpath.basename(place), likely_meant(project, place)
        if _TOOLS_FOLDER.fullmatch(name) and not meant:
            return unknown("folders with such names are written by tools", Reason.MAY_BE_BUILT)
        if not (self.is_argument and "." in name) and names_module(project, place):
            return unknown("it may name a module, or something in one", Reason.GUESSED_OWNER)
        if (
            not paths_named(project, name)
            and users_of(project, name)
            and ("." in name or not meant)
        ):
            return _NAMED_BY_CODE
        is_test = role_of_folder(project, posixpath.dirname(place)) is Role.TEST
        may_be_made_up = is_test and name.startswith("test_") and not is_for_agents(self.page)
        if may_be_made_up and not (meant and _is_same_test(name, posixpath.basename(meant))):
            return unknown("guides make up the names of tests", Reason.PLACEHOLDER)
        is_near_miss = meant and not place.startswith(f"{meant}/")
        looks_like_path = _SUFFIX.search(name) or self.path.endswith("/") or self.is_argument
        if not (looks_like_path or is_near_miss):
            return unknown("it may be no path", Reason.GUESSED_OWNER)
        return absent(f"`{place}` doesn't exist", inferred=True, suggestion=meant)

    def _removed(self, place: str, removal: Removal) -> Evidence:
        new, said = removal.renamed_to, self.path.removeprefix("./").rstrip("/")
        unsaid, written = place.removesuffix(said), None
        if new and place.endswith(said) and new.startswith(unsaid):
            written = self.path.replace(said, new.removeprefix(unsaid))
        evidence = removed(f"`{place}`", removal, replacement=new)
        return evidence.model_copy(update={"replacement": written, "suggestion": written or new})

    def _bare_name(self, project: Project, name: str) -> Evidence:
        must_exist = self.is_for_contributors and self.is_argument
        is_generic = _IN_ANY_PROJECT.fullmatch(name) is not None
        places = [posixpath.join(base, name) for base in ancestors(self.page)]
        if there := self._existing(project, places, name):
            return (
                found((there, None), inferred=True)
                if self._may_mean(project, there)
                else _READERS_OWN
            )
        if any(map(project.is_ignored, places)):
            return _IGNORED
        if not must_exist and users_of(project, name):
            return _NAMED_BY_CODE
        if not must_exist and name.removesuffix(".py") in sys.stdlib_module_names:
            return _READERS_OWN
        for path in removed_ending_in(project, name):
            is_long = len(parts_of(name.partition(".")[0])) > 1
            is_meant = (is_long or self._may_mean(project, path)) and (
                path in places or not is_generic
            )
            if is_meant and not project.is_ignored(path) and (removal := removal_of(project, path)):
                is_same = self.is_for_contributors or was_mentioned(
                    project, self.page, name, removal
                )
                return self._removed(path, removal) if is_same else _READERS_OWN
        if not self.is_marked:
            return FOREIGN
        if meant := self._respelling(project, name):
            return absent(f"no file is called `{name}`", inferred=True, suggestion=meant)
        if must_exist and name == _REQUIREMENTS and (others := requirement_files(project)):
            return absent(f"`{name}` doesn't exist", inferred=True, suggestion=others[0])
        if must_exist and not is_generic:
            meant = likely_meant(project, places[0]) or likely_meant(project, name)
            if meant or self._is_run_as_written or self.page.endswith(".py"):
                return absent(f"`{name}` doesn't exist", inferred=True, suggestion=meant)
        return _READERS_OWN

    def _may_mean(self, project: Project, path: str) -> bool:
        """Whether a bare name may stand for a file of ours that has it."""
        if role_of_folder(project, posixpath.dirname(path)) in _SAMPLES:
            is_beside = path.startswith(posixpath.dirname(self.page) + "/")
            return self.is_for_contributors and (
                is_beside or posixpath.basename(path).startswith("test_")
            )
        return self.is_for_contributors or ("/" in path and not self.is_argument)

    def _respelling(self, project: Project, name: str) -> str | None:
        """The name of a file that we have or read, if this one differs from it by a slip."""
        spellings = [name.replace("-", "_"), name.replace("_", "-")]
        if self.is_for_contributors:
            spellings += [name.replace(".yml", ".yaml"), name.replace(".yaml", ".yml")]
        for other in spellings:
            is_tracked = self.is_for_contributors and bool(paths_named(project, other))
            if (
                other != name
                and "." in other[1:]
                and (is_tracked or "product" in users_of(project, other))
            ):
                return other
        near = posixpath.basename(likely_meant(project, name) or "")
        return near if near and is_mistyped(name, near) else None


def _is_commonplace(project: Project, path: str) -> bool:
    """Whether a reader's project may as well have this path."""
    top, *rest = path.split("/")
    if top == ".." or not rest:
        return True
    if top not in _COMMON_FOLDERS:
        return False
    was_ours = real_path(project, path) or removal_of(project, path)
    if len(rest) > 1 and rest[0] not in _COMMON_FOLDERS:
        return not (was_ours or f"{top}/{rest[0]}" in project.folders)
    is_distinct = top in ("examples", "scripts", "tests") and not _IN_ANY_PROJECT.fullmatch(
        rest[-1]
    )
    return not (is_distinct and was_ours)


def _is_in_readers_project(page: str, place: str) -> bool:
    """A README, or a skill that is shipped to users, also says where their own files go."""
    top, _, rest = place.partition("/")
    if top not in _COMMON_FOLDERS or page.startswith(f"{top}/"):
        return False
    if _SHIPPED_SKILL.match(page):
        return True
    is_anyones = top.startswith(".") or _IN_ANY_PROJECT.fullmatch(rest) is not None
    return is_anyones and page.lower().endswith("readme.md")


def _is_in_other_language(project: Project, place: str) -> bool:
    """Source in a language that its top folder has none of belongs to a sister project."""
    top, suffix = place.partition("/")[0], posixpath.splitext(place)[1]
    if suffix not in _OTHER_LANGUAGES:
        return False
    return not any(
        path.startswith(f"{top}/") and path.endswith(suffix) for path in project.snapshot.files
    )


def _is_same_test(name: str, other: str) -> bool:
    """All tests' names begin and end alike, which makes any two look similar."""
    one, two = (each.removeprefix("test_").removesuffix(".py") for each in (name, other))
    return one in two or two in one or nearest(one, [two]) is not None


def _is_among_pages(project: Project, place: str) -> bool:
    """A module in a folder with pages and no Python is in a project that only shares its name."""
    folder = posixpath.dirname(place)
    if not (is_python(place) and "/" in folder):
        return False
    beside = [path for path in project.snapshot.files if path.startswith(f"{folder}/")]
    return any(map(is_page, beside)) and not any(map(is_python, beside))


def _starts_in_folder(project: Project, place: str, written: str) -> bool:
    """Whether the first name of a path, as it is written, is a folder of the repository."""
    rest = _UPWARDS.sub("", written).partition("/")[2]
    return bool(rest) and place.removesuffix(f"/{rest}") in project.folders


def _step(project: Project, folders: list[str], step: str, page: str) -> list[str]:
    """The tracked folders that a `cd` may lead to."""
    tracked = project.folders
    reached = [join(folder, step) for folder in folders]
    if not any(folder is not None and folder in tracked for folder in reached):
        reached = [join(base, step) for base in ancestors(page) if not step.startswith("..")]
    clone, inside = _parted_at_clone(step)
    is_own = _is_own_name(project, clone) or project.is_file(f"{clone}/__init__.py")
    if clone not in ("..", "~", "") and (inside or is_own):
        reached.append(inside)
    return [folder for folder in dict.fromkeys(reached) if folder is not None and folder in tracked]


def _parted_at_clone(path: str) -> tuple[str, str | None]:
    """The name that a clone would have if a path started with it, and the path inside it."""
    clone, _, inside = path.removeprefix("./").partition("/")
    return clone, join("", inside)


def _is_own_name(project: Project, name: str) -> bool:
    """Whether the project or its repository is called so."""
    distribution = distribution_in(project, "")
    names = [repository.rpartition("/")[2] for repository in own_repositories(project)]
    names += [distribution.name] if distribution else []
    return normalise(name) in map(normalise, names)


RULE = Rule(
    id="missing-path",
    summary="The docs name a file or a folder that the repository doesn't have.",
    explanation="""
        Paths are read from inline code, and from the arguments of commands that need their file,
        such as `python`, `pytest` and `pip install -r`, with `cd` honoured. A path counts as the
        repository's if history had it, or if it lies under a tracked folder. A bare file name
        counts if history removed it, or if it is a slip away from one that the project has or
        reads. So does any path whose long name is a typo of a file's. A path to a Python file, or
        the name of a script or a settings file that has several words, needs no backticks if
        history removed it. Instructions for coding agents are followed literally.

        A missing path is a warning, and an error in the change that took it away.

        Left alone: placeholders and made-up tests, paths that git ignores, files that the page has
        its reader create or that the code writes, and, in guides for users, names that any project
        may have, such as `setup.py` or a page in `docs/`.
    """,
    example=Example(
        path="CONTRIBUTING.md",
        files={"scripts/release.sh": "git tag"},
        wrong="Releases are made by `scripts/publish.sh`.",
        right="Releases are made by `scripts/release.sh`.",
    ),
    find=find,
)
