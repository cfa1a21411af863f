"""Recognises the blocking code that unasync makes of a project's asynchronous code.

It is part of the product, but its docstrings are mended in the original.
"""

from doccheck.index.paths import files_named
from doccheck.index.project import Project, look_up
from doccheck.index.words import file_uses
from doccheck.patterns import regex

_SYNC_FOLDER = regex(r"((?:.*/)?_?)sync(_?/)")
_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg", "Makefile", "noxfile.py")


def written_by_unasync(project: Project, path: str) -> str | None:
    """The folder, such as `kiln/_sync/`, if a file is such a copy."""
    folder = _SYNC_FOLDER.match(path) if "sync" in path else None
    is_twin = folder and project.is_file(f"{folder[1]}async{path[folder.start(2) :]}")
    return folder[0] if folder and is_twin and _uses_unasync(project, "") else None


@look_up
def _uses_unasync(project: Project, _: str) -> bool:
    return any("unasync" in path for path in project.snapshot.files) or any(
        file_uses(project, path, "unasync") for path in files_named(project, _MANIFESTS)
    )
