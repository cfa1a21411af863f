"""Recognises a folder such as `v1` that is about a major version which the project has left."""

from doccheck.index.packaging.packages import is_package, manifest_paths, manifests_in
from doccheck.index.project import Project, look_up
from doccheck.patterns import regex

_FOLDER = regex(r"v(\d{1,3})")
_MAJOR = regex(r"(\d{1,3})\.")


def is_past_major(project: Project, name: str) -> bool:
    """Not if a package is named so too: then it is the version of an API that is still offered."""
    match = _FOLDER.fullmatch(name)
    return bool(match and int(match[1]) < _major(project) and not _has_package(project, name))


def _major(project: Project) -> int:
    """The lowest of the distributions at or just below the top, or 0."""
    folders = (folder for folder in manifest_paths(project) if "/" not in folder)
    versions = (
        each.version for folder in folders for each in manifests_in(project, folder).values()
    )
    return min((int(match[1]) for each in versions if (match := _MAJOR.match(each))), default=0)


@look_up
def _has_package(project: Project, name: str) -> bool:
    named = (folder for folder in project.snapshot.folders if folder.rpartition("/")[2] == name)
    return any(is_package(project, folder) for folder in named)
