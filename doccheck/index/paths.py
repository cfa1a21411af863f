"""Which paths the repository has, and what became of those that it had."""

import posixpath
import unicodedata
from collections import Counter
from collections.abc import Iterable

from doccheck.index.project import Project, look_up, remembered
from doccheck.index.words import nearest
from doccheck.patterns import regex
from doccheck.repo.removals import Removal
from doccheck.repo.snapshot import ancestors

_FOR_AGENTS = regex(
    r"(?:^|/)(?:(?:AGENTS?|CLAUDE|GEMINI|SKILL|copilot-instructions|[^/]*\.instructions)\.md$"
    r"|\.(?:claude|agents?|cursor|codex|windsurf|clinerules)/)"
)
_FOREIGN_MANIFESTS = frozenset(
    "go.mod Cargo.toml package.json pom.xml build.gradle Gemfile composer.json".split()
)
_SIGNS_OF_PYTHON = (".py", ".pyi", "pyproject.toml")
_MAX_RENAMES = 20
_LONGEST_SUFFIX = 4
_LONG_STEM = 8
_ALIKE = 0.8


def is_for_agents(path: str) -> bool:
    return _FOR_AGENTS.search(path) is not None


def real_path(project: Project, path: str) -> str | None:
    """Where a file or folder is, or `None` if it is missing. What can't be seen counts as there."""
    real = project.follow(path)
    if real is None:
        return path
    spellings = (real, unicodedata.normalize("NFC", real), unicodedata.normalize("NFD", real))
    return next((p for p in spellings if p in project.entries or p in project.folders), None)


@remembered
def by_name(project: Project) -> dict[str, list[str]]:
    """The files and folders with each name."""
    named: dict[str, list[str]] = {}
    for path in (*project.snapshot.entries, *sorted(project.snapshot.folders - {""})):
        named.setdefault(posixpath.basename(path), []).append(path)
    return named


@look_up
def paths_named(project: Project, name: str) -> list[str]:
    return by_name(project).get(name, [])


@remembered
def _by_stem(project: Project) -> dict[str, list[str]]:
    by_stem: dict[str, list[str]] = {}
    for name, paths in by_name(project).items():
        by_stem.setdefault(name.partition(".")[0], []).extend(paths)
    return by_stem


@look_up
def paths_with_stem(project: Project, stem: str) -> list[str]:
    """The files and folders that have a name, apart from all its suffixes."""
    return _by_stem(project).get(stem, [])


def files_named(project: Project, names: Iterable[str]) -> list[str]:
    """The regular files with any of some names, sorted."""
    paths = {path for name in names for path in paths_named(project, name)}
    return sorted(filter(project.is_file, paths))


def files_ending_in(project: Project, ending: str) -> list[str]:
    """The files and folders whose last parts are these."""
    paths = paths_named(project, posixpath.basename(ending))
    return [path for path in paths if f"/{path}".endswith(f"/{ending}")]


def removal_of(project: Project, path: str) -> Removal | None:
    """What took a file or a folder away. `renamed_to` is where it is today, if it still is."""
    removal = next(iter(project.removals("path", path)), None) or _folder_removal(project, path)
    if removal is None:
        return None
    latest = removal.renamed_to
    for _ in range(_MAX_RENAMES):
        if latest is None or real_path(project, latest):
            return removal._replace(renamed_to=latest)
        latest = next((later.renamed_to for later in project.removals("path", latest)), None)
    return removal._replace(renamed_to=None)


def _folder_removal(project: Project, folder: str) -> Removal | None:
    files = _removed_under(project, folder)
    removals = [project.removals("path", file)[0] for file in files]
    if not removals:
        return None
    last = [removal for removal in removals if removal.commit == removals[0].commit]
    destinations = {
        removal.renamed_to.removesuffix(tail)
        if removal.renamed_to and removal.renamed_to.endswith(tail := removal.name[len(folder) :])
        else None
        for removal in last
    }
    renamed_to = destinations.pop() if len(destinations) == 1 else None
    return removals[0]._replace(name=folder, path=folder, renamed_to=renamed_to)


@remembered
def _removed_files(project: Project) -> list[str]:
    return [removal.name for removal in project.history.removed_paths()]


@look_up
def _removed_under(project: Project, folder: str) -> list[str]:
    return [path for path in _removed_files(project) if path.startswith(f"{folder}/")]


@look_up
def removed_ending_in(project: Project, ending: str) -> list[str]:
    """The removed files whose last parts are these, with or without their suffix."""
    return [
        path
        for path in _removed_files(project)
        if ending in path
        and any(f"/{form}".endswith(f"/{ending}") for form in (path, posixpath.splitext(path)[0]))
    ]


@look_up
def renamed_modules(project: Project, name: str) -> list[str]:
    """The Python files of this name that were moved, as they were called."""
    return _moved_modules(project).get(name, [])


@remembered
def _moved_modules(project: Project) -> dict[str, list[str]]:
    by_name: dict[str, list[str]] = {}
    for removal in project.history.removed_paths():
        if removal.renamed_to and removal.name.endswith(".py"):
            by_name.setdefault(posixpath.basename(removal.name)[:-3], []).append(removal.name)
    return by_name


def likely_meant(project: Project, path: str) -> str | None:
    """A neighbour with this path's name but for case or suffix, its only namesake, or its like."""
    folder, name = posixpath.split(path)
    neighbours = _names_in(project, folder)
    same = (
        other
        for other in neighbours
        if name.lower() in (other.lower(), posixpath.splitext(other)[0])
    )
    if twin := next(same, None):
        return posixpath.join(folder, twin)
    namesakes = paths_named(project, name)
    if len(namesakes) == 1 and ("." in name or _are_related(path, namesakes[0])):
        return namesakes[0]
    similar = nearest(name, neighbours, _ALIKE)
    return posixpath.join(folder, similar) if similar else None


@look_up
def mistyped_file(project: Project, name: str) -> str | None:
    """The name of a file in any folder, if this is that with its suffix twice or a letter amiss."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    names, (stem, suffix) = by_name(project), posixpath.splitext(name)
    if name in names or not suffix:
        return None
    if stem.endswith(suffix) and stem in names:
        return stem
    if len(stem) < _LONG_STEM:
        return None
    near = process.extract(name, list(names), scorer=OSA.distance, score_cutoff=1, limit=None)
    reals = (real for real, *_ in near if real.endswith(suffix))
    return next((real for real in reals if _is_typo(stem, real.removesuffix(suffix))), None)


def _is_typo(written: str, real: str) -> bool:
    """Like files differ by a number, a separator, a letter for another, or one at either end."""
    if sorted(written) == sorted(real):
        return not any(a != b and a.isdigit() for a, b in zip(written, real, strict=True))
    short, long = sorted((written, real), key=len)
    odd = (Counter(long) - Counter(short)).popitem()[0]
    is_affix = long.startswith(short) or (long == written and long.endswith(short))
    return len(short) < len(long) and odd.islower() and odd != "s" and not is_affix


def _are_related(path: str, other: str) -> bool:
    """Whether one path is the other with folders left out. Many a folder is called `models`."""
    parts, others = set(path.split("/")), set(other.split("/"))
    return parts <= others or others <= parts


def requirement_files(project: Project) -> list[str]:
    """Those at the top, and in a folder `requirements`."""
    top = [name for name in _names_in(project, "") if "requirements" in name]
    below = [f"requirements/{name}" for name in _names_in(project, "requirements")]
    return sorted(path for path in (*top, *below) if path.endswith(".txt"))


def is_in_foreign_package(project: Project, page: str) -> bool:
    """Whether a page lies at the top of a package in another language, with no Python in it."""
    return _is_foreign_package(project, posixpath.dirname(page))


@look_up
def _is_foreign_package(project: Project, folder: str) -> bool:
    if not folder or _FOREIGN_MANIFESTS.isdisjoint(_names_in(project, folder)):
        return False
    return folder not in _folders_with_python(project)


@remembered
def _folders_with_python(project: Project) -> set[str]:
    files = (path for path in project.snapshot.files if path.endswith(_SIGNS_OF_PYTHON))
    return {folder for path in files for folder in ancestors(path)}


def names_module(project: Project, path: str) -> bool:
    """Whether a path is a source file's without the suffix, or with a member in its place."""
    folder, name = posixpath.split(path)
    stem, _, member = name.partition(".")
    if len(member) in range(1, _LONGEST_SUFFIX + 1) and member.islower():
        return False
    return any(other.rpartition(".")[0] == stem for other in _names_in(project, folder))


@look_up
def _names_in(project: Project, folder: str) -> list[str]:
    return _children(project).get(folder, [])


@remembered
def _children(project: Project) -> dict[str, list[str]]:
    children: dict[str, list[str]] = {}
    for name, paths in by_name(project).items():
        for path in paths:
            children.setdefault(posixpath.dirname(path), []).append(name)
    return children


@look_up
def former_path(project: Project, path: str) -> str | None:
    """Where a file stood before it was last moved."""
    moves = (each for each in project.history.removed_paths() if each.renamed_to == path)
    return next((move.name for move in moves), None)
