"""Maps module names to files, in a repository that may hold many projects."""

import posixpath
import re
import sys
from dataclasses import dataclass, field

from doccheck.index.project import Project, look_up, remembered
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.values import Foreign, ModuleValue, Unknown
from doccheck.patterns import regex
from doccheck.repo.removals import is_product_code
from doccheck.repo.snapshot import ancestors

PROJECT_FILES = ("pyproject.toml", "setup.cfg", "setup.py")
SOURCE_FOLDERS = ("src", "lib", "python", "source")
_NOT_PACKAGES = frozenset({"scripts", "tools", "bin", "ci", "build", "tasks", *SOURCE_FOLDERS})
_COMPILED = (".pyx", ".c", ".cc", ".cpp", ".rs", ".f90", ".pyf", ".so", ".pyd", ".py.in", ".pyx.in")
_DISTRIBUTION = regex(r"""^\s*name\s*=\s*["']?([\w.-]+)""", re.MULTILINE)


@dataclass
class _Tree:
    """The Python files, by what their paths alone tell."""

    projects: set[str] = field(default_factory=set)
    children: dict[str, set[str]] = field(default_factory=dict)
    """The importable names in each folder."""
    tops: dict[str, list[str]] = field(default_factory=dict)
    """The stems that may be imported at the top level, by name."""


@remembered
def _tree(project: Project) -> _Tree:
    tree = _Tree(projects={""})
    for path in project.snapshot.files:
        folder, _, name = path.rpartition("/")
        if name in PROJECT_FILES and not (name == "setup.py" and is_package(project, folder)):
            tree.projects.add(folder)
        if name.endswith((".py", ".pyi")):
            stem = path.rpartition(".")[0]
            for entry in (stem, *ancestors(stem)):
                tree.children.setdefault(posixpath.dirname(entry), set()).add(
                    posixpath.basename(entry)
                )
    for folder, names in sorted(tree.children.items()):
        for name in sorted(names):
            if name.isidentifier() and _may_be_top(project, tree, folder, name):
                tree.tops.setdefault(name, []).append(posixpath.join(folder, name))
    return tree


def _may_be_top(project: Project, tree: _Tree, folder: str, name: str) -> bool:
    stem = posixpath.join(folder, name)
    if (
        not is_product_code(f"{stem}/x.py")
        or name.startswith("__")
        or (stem in tree.projects - {""} and not is_package(project, stem))
    ):
        return False
    above, _, last = folder.rpartition("/")
    if last in SOURCE_FOLDERS and above in tree.projects and not is_package(project, folder):
        return True
    if folder in tree.projects:
        return name not in _NOT_PACKAGES
    # A package in a folder of its own, as in `backend/app`, rather than inside another package.
    inside = any(
        is_package(project, f) or posixpath.basename(f) in SOURCE_FOLDERS
        for f in (folder, *ancestors(folder))
        if f
    )
    return is_package(project, stem) and not inside


def is_package(project: Project, folder: str) -> bool:
    init = posixpath.join(folder, "__init__.py")
    return project.snapshot.is_file(init) or project.snapshot.is_file(f"{init}i")


def project_of(project: Project, path: str) -> str:
    """The folder of the nearest project above a path."""
    projects = _tree(project).projects
    return next((folder for folder in ancestors(path) if folder in projects), "")


@look_up
def _distribution_name(project: Project, folder: str) -> str:
    for name in PROJECT_FILES:
        text = project.text(posixpath.join(folder, name)) or ""
        table = re.search(r"^\[(?:project|tool\.poetry|metadata)\]|\bsetup\(", text, re.MULTILINE)
        if table and (match := _DISTRIBUTION.search(text[table.end() :])):
            return re.sub(r"[-.]", "_", match[1].lower())
    return ""


def _is_importable(project: Project, stem: str) -> bool:
    """A loose file or folder counts only under `src/`, or if the project is named after it."""
    folder, _, name = stem.rpartition("/")
    distribution = _distribution_name(project, project_of(project, stem))
    is_namesake = f"_{name.lower()}_" in f"_{distribution}_"
    if name in sys.stdlib_module_names:
        return distribution == name
    is_alone = not any(
        is_package(project, posixpath.join(folder, other))
        for other in _tree(project).children[folder]
    )
    in_sources = posixpath.basename(folder) in SOURCE_FOLDERS
    is_script = name in ("main", "app", "setup", "manage", "config", "settings", "utils", "example")
    return (
        is_package(project, stem)
        or in_sources
        or is_namesake
        or (is_alone and not is_script and stem not in project.snapshot.folders)
    )


@remembered
def _top_module(project: Project, name: str, home: str) -> ModuleValue | Foreign | Unknown:
    stems = [stem for stem in _tree(project).tops.get(name, ()) if _is_importable(project, stem)]
    if not stems:
        return Foreign(name)
    if all(is_namespace(project, ModuleValue((stem,))) for stem in stems):
        return ModuleValue(tuple(stems))
    nearest = [stem for stem in stems if project_of(project, stem) == home]
    if len(nearest or stems) > 1:
        return Unknown(f"several projects here have a `{name}`")
    return ModuleValue(tuple(nearest or stems))


def top_module(project: Project, name: str, near_path: str) -> ModuleValue | Foreign | Unknown:
    """What `import name` gives to a reader of the file at `near_path`."""
    if name not in _tree(project).tops:
        return Foreign(name)
    return _top_module(project, name, project_of(project, near_path))


@remembered
def _packages_of(project: Project, home: str) -> list[ModuleValue]:
    tops = _tree(project).tops
    own = [
        name for name, stems in tops.items() if any(project_of(project, s) == home for s in stems)
    ]
    modules = [_top_module(project, name, home) for name in sorted(own or tops)]
    return [module for module in modules if isinstance(module, ModuleValue)]


def own_packages(project: Project, near_path: str) -> list[ModuleValue]:
    """The top-level modules of the nearest project, or if it has none, of all."""
    return _packages_of(project, project_of(project, near_path))


def module_at(path: str) -> ModuleValue:
    stem = path.rpartition(".")[0]
    return ModuleValue(
        (posixpath.dirname(stem) if posixpath.basename(stem) == "__init__" else stem,)
    )


@remembered
def files_of(project: Project, module: ModuleValue) -> list[str]:
    """The source, and then the stub."""
    files = []
    for stem in module.stems:
        base = posixpath.join(stem, "__init__") if is_package(project, stem) else stem
        files += [
            base + suffix for suffix in (".py", ".pyi") if project.snapshot.is_file(base + suffix)
        ]
    return files


def is_namespace(project: Project, module: ModuleValue) -> bool:
    """Whether other distributions may add to a package."""
    facts = [project.facts(MODULE, path) for path in files_of(project, module)]
    if facts:
        return any(found and found.extends_path for found in facts)
    return not any(
        is_package(project, folder) for stem in module.stems for folder in ancestors(stem) if folder
    )


def submodule_names(project: Project, module: ModuleValue) -> set[str]:
    children = _tree(project).children
    return {name for stem in module.stems for name in children.get(stem, ())} - {"__init__", ""}


def submodule(project: Project, module: ModuleValue, name: str) -> ModuleValue | None:
    children = _tree(project).children
    stems = tuple(
        posixpath.join(stem, name) for stem in module.stems if name in children.get(stem, ())
    )
    return ModuleValue(stems) if stems else None


def may_be_built(project: Project, module: ModuleValue, name: str) -> bool:
    """Whether a submodule that has no source here may be compiled, generated or linked in."""
    files = project.snapshot
    for folder in module.stems:
        stem = posixpath.join(folder, name)
        if folder in files.folders and (
            (stem in files.entries and not files.is_file(stem))
            or stem in files.folders
            or any(stem + suffix in files.entries for suffix in (".py", *_COMPILED))
            or project.is_ignored(f"{stem}.py")
        ):
            return True
    return False


@remembered
def dotted_name(project: Project, module: ModuleValue) -> str:
    stem = module.stems[0]
    tops = _tree(project).tops
    for top in reversed([stem, *ancestors(stem)][:-1]):
        if top in tops.get(posixpath.basename(top), ()) and _is_importable(project, top):
            return stem[len(top) - len(posixpath.basename(top)) :].replace("/", ".")
    return posixpath.basename(stem)
