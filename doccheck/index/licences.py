"""Recognises a folder that was taken from another project, by the licence that came with it."""

import posixpath

from doccheck.index.packaging.manifests import MANIFEST_NAMES
from doccheck.index.packaging.packages import is_package
from doccheck.index.project import Project, look_up, remembered
from doccheck.patterns import regex

_LICENCE = regex(r"(?:LICEN[CS]E|COPYING)(?:\.txt|\.md)?")
_HOLDER = regex(r"(?im)^\W*copyright +(?=\(c\)|©|\d)(?:\(c\)|\W|\d|present|the )*+(\w+)")
_MAY_BE_OURS = regex(r"(?i)docs?|documentation|src|website")


def is_under_other_licence(project: Project, folder: str) -> bool:
    """Whether it names other holders than the repository does, and is no Python project."""
    licences = _licences(project, "")
    if folder not in licences or "" not in licences:
        return False
    parent, name = posixpath.split(folder)
    is_top_package = is_package(project, folder) and not (parent and is_package(project, parent))
    has_manifest = any(project.is_file(f"{folder}/{each}") for each in MANIFEST_NAMES)
    if is_top_package or has_manifest or _MAY_BE_OURS.fullmatch(name):
        return False
    theirs, ours = _holders(project, licences[folder]), _holders(project, licences[""])
    # Not every licence names its holders, but a subpackage has no need to name the same ones.
    return bool(theirs and (ours or is_package(project, folder))) and theirs.isdisjoint(ours)


@look_up
def _licences(project: Project, _: str) -> dict[str, str]:
    """By their folders."""
    files = (path for path in project.snapshot.files if _LICENCE.fullmatch(path.rpartition("/")[2]))
    return {posixpath.dirname(path): path for path in files}


@remembered
def _holders(project: Project, licence: str) -> frozenset[str]:
    """The first word of each name, since one holder is spelt in several ways."""
    return frozenset(map(str.lower, _HOLDER.findall(project.text(licence) or "")))
