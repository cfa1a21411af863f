"""Maps module names to files, in a repository that may hold many projects."""

import posixpath
import sys
from bisect import bisect

from doccheck.documents import is_python
from doccheck.index.packaging.packages import (
    declared_roots,
    declared_stems,
    import_name,
    is_package,
    manifest_paths,
    project_of,
)
from doccheck.index.project import Project, lasting, look_up, remembered
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.values import Foreign, ModuleValue, Unknown
from doccheck.index.roles import Role, role_of, role_of_folder
from doccheck.index.words import users_of
from doccheck.models import Reason
from doccheck.repo.snapshot import ancestors

_STUB_FOLDERS = ("typings", "stubs")
"""Where type checkers look for the types of other projects' packages."""
_SOURCE_FOLDERS = ("src", "lib", "python", "source")
_NOT_PACKAGES = frozenset({"scripts", "tools", "bin", "ci", "build", "tasks", *_SOURCE_FOLDERS})
_SCRIPT_NAMES = ("main", "app", "setup", "manage", "config", "settings", "utils", "example")
_COMPILED = tuple(".pyx .c .cc .cpp .rs .f90 .pyf .so .pyd .py.in .pyx.in .hy .coco .enaml".split())


@lasting
def _tree(project: Project) -> dict[str, set[str]]:
    """The importable names in each folder. Only for use inside a look-up."""
    children: dict[str, set[str]] = {}
    for path in project.snapshot.files:
        if path.endswith((".py", ".pyi")):
            stem = path.rpartition(".")[0]
            for entry in (stem, *ancestors(stem)):
                folder, _, name = entry.rpartition("/")
                children.setdefault(folder, set()).add(name)
    return children


@look_up
def _children(project: Project, folder: str) -> set[str]:
    return _tree(project).get(folder, set())


@look_up
def _has_python(project: Project, stem: str) -> bool:
    folder, _, name = stem.rpartition("/")
    return name in _tree(project).get(folder, ())


@look_up
def _tops(project: Project, _: str) -> dict[str, list[str]]:
    """The stems that stand where a top-level module would, by name."""
    tops: dict[str, list[str]] = {}
    for folder, names in sorted(_tree(project).items()):
        for name in sorted(names):
            stem = posixpath.join(folder, name)
            if _may_be_top(project, stem) and _is_product(project, stem):
                tops.setdefault(name, []).append(stem)
    return tops


def _is_product(project: Project, stem: str) -> bool:
    if stem in project.folders:
        return role_of_folder(project, stem) is Role.PRODUCT
    return role_of(project, f"{stem}.py") is Role.PRODUCT


def _is_project(project: Project, folder: str) -> bool:
    return not folder or folder in manifest_paths(project)


@remembered
def _is_source_folder(project: Project, folder: str) -> bool:
    """Whether a folder below a project's own holds its top-level modules."""
    if _is_project(project, folder) or is_package(project, folder):
        return False
    above, name = posixpath.split(folder)
    is_usual = name in _SOURCE_FOLDERS and _is_project(project, above)
    return is_usual or folder in declared_roots(project, project_of(project, folder))


def _may_be_top(project: Project, stem: str) -> bool:
    folder, name = posixpath.split(stem)
    if not name.isidentifier() or name.startswith("__") or _is_source_folder(project, stem):
        return False
    if _is_project(project, stem) and not is_package(project, stem):
        return False
    if _is_source_folder(project, folder):
        return True
    if _is_project(project, folder):
        return name not in _NOT_PACKAGES or _is_declared(project, stem)
    # A package in a folder of its own, as in `backend/app`, rather than inside another package.
    return is_package(project, stem) and not any(
        is_package(project, above)
        or posixpath.basename(above) in _SOURCE_FOLDERS
        or _is_source_folder(project, above)
        for above in (folder, *ancestors(folder))
        if above
    )


def _is_declared(project: Project, stem: str) -> bool:
    return stem in declared_stems(project, project_of(project, stem))


def _is_importable(project: Project, stem: str) -> bool:
    """A loose file or folder counts only among the sources, or if the project names it."""
    folder, _, name = stem.rpartition("/")
    if _is_declared(project, stem):
        return True
    if name in sys.stdlib_module_names or posixpath.basename(folder) in _STUB_FOLDERS:
        return False
    is_namesake = f"_{name.lower()}_" in f"_{import_name(project, project_of(project, stem))}_"
    if is_namesake or is_package(project, stem) or _is_source_folder(project, folder):
        return True
    is_alone = not any(
        is_package(project, posixpath.join(folder, other)) for other in _children(project, folder)
    )
    return is_alone and name not in _SCRIPT_NAMES and stem not in project.folders


@remembered
def _top_stems(project: Project, home: str) -> list[str]:
    stems = (stem for found in _tops(project, "").values() for stem in found)
    own = (stem for stem in stems if project_of(project, stem) == home)
    return sorted(stem for stem in own if _is_importable(project, stem))


def package_names(project: Project, home: str) -> list[str]:
    """The top-level packages of the project in a folder."""
    stems = _top_stems(project, home)
    return [posixpath.basename(stem) for stem in stems if is_package(project, stem)]


@remembered
def import_roots(project: Project, home: str) -> tuple[str, ...]:
    """The folders from which the project in a folder is imported, as `sys.path` would list them."""
    # An example's project is no part of the product, but is laid out like one.
    sources = (posixpath.join(home, name) for name in _SOURCE_FOLDERS)
    roots = [
        *map(posixpath.dirname, _top_stems(project, home)),
        home,
        *(
            root
            for root in (*declared_roots(project, home), *sources)
            if _is_source_folder(project, root)
        ),
    ]
    return tuple(root for root in dict.fromkeys(roots) if _children(project, root))


def module_file(project: Project, roots: tuple[str, ...], dotted: str) -> str | None:
    """The source of a module, in the first of some import roots that has it."""
    for root in roots:
        module = ModuleValue((posixpath.join(root, *dotted.split(".")),))
        if path := next((p for p in files_of(project, module) if p.endswith(".py")), None):
            return path
    return None


@remembered
def _top_module(project: Project, name: str, home: str) -> ModuleValue | Foreign | Unknown:
    stems = [stem for stem in _tops(project, "").get(name, ()) if _is_importable(project, stem)]
    if not stems:
        return Foreign(name)
    if all(is_namespace(project, ModuleValue((stem,))) for stem in stems):
        return ModuleValue(tuple(stems))
    stems = [stem for stem in stems if project_of(project, stem) == home] or stems
    # A namesake in some other folder is a copy of the package, or holds its stubs.
    stems = [stem for stem in stems if _is_on_path(project, stem)] or stems
    if len(stems) > 1:
        return Unknown(f"several projects here have a `{name}`", Reason.AMBIGUOUS)
    return ModuleValue(tuple(stems))


def _is_on_path(project: Project, stem: str) -> bool:
    folder = posixpath.dirname(stem)
    return _is_project(project, folder) or _is_source_folder(project, folder)


def top_module(project: Project, name: str, near_path: str) -> ModuleValue | Foreign | Unknown:
    """What `import name` gives to a reader of the file at `near_path`."""
    if name not in _tops(project, ""):
        return Foreign(name)
    if is_python(near_path) and _is_shadowed(project, name, near_path):
        return Foreign(name)
    return _top_module(project, name, project_of(project, near_path))


@remembered
def _is_shadowed(project: Project, name: str, script: str) -> bool:
    """Whether an example's own project has a package of this name."""
    if role_of(project, script) is not Role.EXAMPLE:
        return False
    stems = (posixpath.join(folder, name) for folder in ancestors(script))
    return any(
        role_of_folder(project, stem) is Role.EXAMPLE and is_package(project, stem)
        for stem in stems
    )


@remembered
def _packages_of(project: Project, home: str) -> list[ModuleValue]:
    tops = _tops(project, "")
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
        files += [base + suffix for suffix in (".py", ".pyi") if project.is_file(base + suffix)]
    return files


def is_namespace(project: Project, module: ModuleValue) -> bool:
    """Whether other distributions may add to a package."""
    facts = [project.facts(MODULE, path) for path in files_of(project, module)]
    if facts:
        return any(found and found.extends_path for found in facts)
    if any(stem.endswith(("/plugins", "/ext", "/contrib")) for stem in module.stems):
        return True  # Such a folder is left without `__init__.py` on purpose.
    return not any(
        is_package(project, folder) for stem in module.stems for folder in ancestors(stem) if folder
    )


def submodule_names(project: Project, module: ModuleValue) -> set[str]:
    return {name for stem in module.stems for name in _children(project, stem)} - {"__init__", ""}


def submodule(project: Project, module: ModuleValue, name: str) -> ModuleValue | None:
    inner = (posixpath.join(stem, name) for stem in module.stems if "/" not in name)
    stems = tuple(stem for stem in inner if _has_python(project, stem))
    return ModuleValue(stems) if stems else None


def may_be_built(project: Project, module: ModuleValue, name: str) -> bool:
    """Whether a submodule that has no source here may be compiled, generated or linked in."""
    # Build files name the extensions that they make, whose sources may be anywhere.
    if name.startswith("_") and "other" in users_of(project, name):
        return True
    stems = (posixpath.join(folder, name) for folder in module.stems if folder in project.folders)
    return any(_has_trace(project, stem) or project.is_ignored(f"{stem}.py") for stem in stems)


@look_up
def _has_trace(project: Project, stem: str) -> bool:
    files = project.snapshot
    # A template for the source has one more suffix, before or after the usual one.
    namesakes = files.files[bisect(files.files, f"{stem}.") : bisect(files.files, f"{stem}/")]
    return (
        (stem in files.entries and not files.is_file(stem))
        or stem in files.folders
        or any(stem + suffix in files.entries for suffix in (".py", *_COMPILED))
        or any(f"{suffix}." in f"{path}." for path in namesakes for suffix in _COMPILED)
    )


@remembered
def dotted_name(project: Project, module: ModuleValue) -> str:
    stem = module.stems[0]
    tops = _tops(project, "")
    # A folder of several projects may have the name of the namespace that they share.
    home = project_of(project, stem)
    outermost_first = reversed([stem, *ancestors(stem)][:-1])
    for top in sorted(outermost_first, key=lambda top: len(top) <= len(home)):
        if top in tops.get(posixpath.basename(top), ()) and _is_importable(project, top):
            return stem[len(top) - len(posixpath.basename(top)) :].replace("/", ".")
    return posixpath.basename(stem)
