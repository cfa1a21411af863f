"""Finds and reads the modules that a trace reaches."""

import posixpath

from doccheck.index.commands.trace_steps import MARKS
from doccheck.index.project import Project, look_up
from doccheck.repo.removals import is_product_code


def module_file(project: Project, roots: tuple[str, ...], module: str) -> str | None:
    for root in roots:
        stem = posixpath.join(root, *module.split("."))
        for path in (f"{stem}/__init__.py", f"{stem}.py"):
            if project.snapshot.is_file(path):
                return path
    return None


def import_roots(folder: str) -> tuple[str, ...]:
    """Where a distribution's packages usually are."""
    return (folder, *(posixpath.join(folder, name) for name in ("src", "lib", "python")))


def absolute(dotted: str, module: str, path: str) -> str:
    """A dotted name with its leading dots resolved."""
    level = len(dotted) - len(dotted.lstrip("."))
    if not level:
        return dotted.rstrip(".")
    parts = module.split(".") + ["__init__"] * path.endswith("__init__.py")
    return ".".join([*parts[:-level], dotted[level:]]).strip(".")


def has_mark(project: Project, path: str, mark: str) -> bool:
    return mark in (project.facts(MARKS, path) or ())


def marked_files(project: Project, folder: str, mark: str) -> list[str]:
    """The product's files under a folder that have a mark."""
    return _marked_files(project, f"{mark} {folder}")


@look_up
def _marked_files(project: Project, mark_and_folder: str) -> list[str]:
    mark, _, folder = mark_and_folder.partition(" ")
    return [
        path
        for path in project.snapshot.files
        if path.startswith(f"{folder}/")
        and path.endswith(".py")
        and (is_product_code(path[len(folder) :]) or path.endswith("/setup.py"))
        and has_mark(project, path, mark)
    ]
