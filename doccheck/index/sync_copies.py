"""Recognises the blocking code that unasync makes of a project's asynchronous code.

It is part of the product, but its docstrings are mended in the original.
"""

from doccheck.index.project import Project, look_up
from doccheck.index.words import users_of
from doccheck.patterns import regex

_SYNC_FOLDER = regex(r"((?:.*/)?_?)sync((?:hronous|_)?/)")


def written_by_unasync(project: Project, path: str) -> str | None:
    """The folder, such as `kiln/_sync/`, if a file is such a copy."""
    folder = _SYNC_FOLDER.match(path) if "sync" in path else None
    is_twin = folder and project.is_file(f"{folder[1]}async{path[folder.start(2) :]}")
    return folder[0] if folder and is_twin and _uses_unasync(project, "") else None


@look_up
def _uses_unasync(project: Project, _: str) -> bool:
    is_in_path = any("unasync" in path for path in project.snapshot.files)
    return is_in_path or bool(users_of(project, "unasync"))
