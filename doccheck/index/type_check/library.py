"""The project's packages as the type checker gets them: the interfaces of their modules."""

import posixpath
from collections.abc import Iterable

from doccheck.index.project import FactReader, Project, remembered
from doccheck.index.python import modules
from doccheck.index.python.values import ModuleValue
from doccheck.index.roles import product_code
from doccheck.syntax.python_interface import imported_packages, interface_of

INTERFACE = FactReader("interface", str, lambda text, path: interface_of(text), is_quiet=True)
_UNREADABLE = "def __getattr__(name): ...\n"
"""The interface of a module that may have any name."""


@remembered
def library_paths(project: Project, package: str) -> dict[str, str]:
    """The files of a package, by their paths from the folder that it is imported from."""
    top = modules.top_module(project, package, "")
    found = {}
    for stem in top.stems if isinstance(top, ModuleValue) else ():
        root = posixpath.join(posixpath.dirname(stem), "")
        for path in product_code(project):
            is_inside = path.startswith((f"{stem}/", f"{stem}."))
            # What can't be imported may also have a name that this system can't write.
            if is_inside and all(map(str.isidentifier, module_name(path[len(root) :]).split("."))):
                found[path[len(root) :]] = path
    return found


def module_name(path: str) -> str:
    """The dotted name of a file of the library."""
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def library_for(project: Project, packages: Iterable[str]) -> dict[str, str]:
    """The interfaces of some top-level packages, and of the project's others that these import."""
    reached = sorted(packages)
    files: dict[str, str] = {}
    for package in reached:
        for place, path in library_paths(project, package).items():
            interface = project.facts(INTERFACE, path)
            files[place] = _UNREADABLE if interface is None else interface
            reached += sorted(imported_packages(files[place]).difference(reached))
    return files
