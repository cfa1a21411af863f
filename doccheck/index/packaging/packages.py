"""Which folders hold a project, and which packages its manifests say that it ships."""

import posixpath
import re

from doccheck.index.packaging.manifests import MANIFEST, MANIFEST_NAMES, Manifest
from doccheck.index.project import Project, look_up, remembered
from doccheck.repo.snapshot import ancestors, join


def is_package(project: Project, folder: str) -> bool:
    init = posixpath.join(folder, "__init__.py")
    return project.is_file(init) or project.is_file(f"{init}i")


def manifest_paths(project: Project) -> dict[str, list[str]]:
    """By folder. A package's own `setup.py` is one of its modules."""
    return _manifest_paths(project, "")


@look_up
def _manifest_paths(project: Project, _: str) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path in project.snapshot.files:
        folder, _, name = path.rpartition("/")
        is_module = name == "setup.py" and folder != "" and is_package(project, folder)
        if name in MANIFEST_NAMES and not is_module:
            paths.setdefault(folder, []).append(path)
    return paths


def project_of(project: Project, path: str) -> str:
    """The folder of the nearest project above a path."""
    projects = manifest_paths(project)
    return next((folder for folder in ancestors(path) if folder in projects), "")


@remembered
def manifests_in(project: Project, folder: str) -> dict[str, Manifest]:
    """By path, the one that counts most first."""
    paths = manifest_paths(project).get(folder, ())
    return {path: found for path in paths if (found := project.facts(MANIFEST, path))}


def import_name(project: Project, folder: str) -> str:
    """The name of the distribution in a folder, as a module would spell it."""
    names = (found.name for found in manifests_in(project, folder).values())
    return re.sub(r"[-.]", "_", next(filter(None, names), "").lower())


@remembered
def declared_roots(project: Project, folder: str) -> list[str]:
    """The folders in which the manifests of a project look for its packages."""
    roots = (root for found in manifests_in(project, folder).values() for root in found.roots)
    joined = (join(folder, root) for root in roots)
    return list(dict.fromkeys(root for root in joined if root is not None))


@remembered
def declared_stems(project: Project, folder: str) -> set[str]:
    """Where the top-level modules would be that a project lists, runs or is named for."""
    names = {import_name(project, folder)}
    for manifest in manifests_in(project, folder).values():
        names.update(manifest.packages)
        names.update(re.split(r"[.:\s]", entry)[0] for entry in manifest.scripts.values())
    roots = (folder, posixpath.join(folder, "src"), *declared_roots(project, folder))
    return {posixpath.join(root, name) for root in roots for name in names if name}


def is_declared(project: Project, folder: str) -> bool:
    """Whether a folder is a top-level package that the project above it ships."""
    home, parent = project_of(project, folder), posixpath.dirname(folder)
    if home not in manifest_paths(project) or not is_package(project, folder):
        return False
    # Build backends ship all that they find in a folder of sources.
    sources = {posixpath.join(home, "src"), *declared_roots(project, home)} - {home}
    return parent in sources or folder in declared_stems(project, home)
