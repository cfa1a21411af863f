"""The project's packages as the type checker gets them: the interfaces of their modules."""

import posixpath
from collections.abc import Iterable

from doccheck.index.project import FactReader, Project, look_up, remembered
from doccheck.index.python import modules
from doccheck.index.python.values import ModuleValue
from doccheck.index.roles import product_code
from doccheck.models import digest
from doccheck.syntax.python_interface import imported_packages, interface_of

INTERFACE = FactReader("interface", str, lambda text, path: interface_of(text), is_quiet=True)
_UNREADABLE = "def __getattr__(name): ...\n"
"""The interface of a module that may have any name."""


@remembered
def _interfaces(project: Project, package: str) -> dict[str, str]:
    """By their paths from the folder that the package is imported from."""
    top = modules.top_module(project, package, "")
    found = {}
    for stem in top.stems if isinstance(top, ModuleValue) else ():
        root = posixpath.join(posixpath.dirname(stem), "")
        for path in product_code(project):
            is_inside = path.startswith((f"{stem}/", f"{stem}."))
            # What can't be imported may also have a name that this system can't write.
            if is_inside and all(map(str.isidentifier, module_name(path[len(root) :]).split("."))):
                interface = project.facts(INTERFACE, path)
                found[path[len(root) :]] = _UNREADABLE if interface is None else interface
    return found


def module_name(path: str) -> str:
    """The dotted name of a file of the library."""
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


@remembered
def _imports(project: Project, package: str) -> list[str]:
    interfaces = _interfaces(project, package).values()
    return sorted({name for text in interfaces for name in imported_packages(text)})


def library_for(project: Project, packages: Iterable[str]) -> dict[str, str]:
    """The files of some top-level packages, and of the project's others that these import."""
    reached = sorted(packages)
    files: dict[str, str] = {}
    for package in reached:
        files |= _interfaces(project, package)
        reached += [name for name in _imports(project, package) if name not in reached]
    return files


@look_up
def library_digest(project: Project, package: str) -> str:
    """A hash of all that importing a package shows the type checker. Empty if it isn't ours."""
    files = sorted(library_for(project, [package]).items())
    return digest(*(part for file in files for part in file)) if files else ""
