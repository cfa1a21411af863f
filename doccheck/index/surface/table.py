"""The surface of a snapshot: the entries of each of its files."""

import posixpath

from doccheck.documents import is_python
from doccheck.index.packaging.manifests import MANIFEST, MANIFEST_NAMES
from doccheck.index.packaging.packages import is_package
from doccheck.index.project import FactReader, Project, remembered
from doccheck.index.python.module_reader import MODULE
from doccheck.index.roles import Role, is_product_code, role_of_folder
from doccheck.index.surface import data_files
from doccheck.index.surface.definitions import defined_entries
from doccheck.index.surface.entry import Entry
from doccheck.index.surface.strings import Strings, read_strings, string_entries
from doccheck.repo.snapshot import ancestors

STRINGS = FactReader("strings", Strings, read_strings, is_quiet=True)
KEYS = FactReader("keys", data_files.Keys, data_files.read_keys, is_quiet=True)


def has_surface(project: Project, path: str) -> bool:
    """Whether a file is the product's code, its manifest, or a schema or settings that it ships."""
    folder, name = posixpath.split(path)
    if role_of_folder(project, folder) is not Role.PRODUCT:
        return False
    if name in MANIFEST_NAMES or is_product_code(project, path):
        return True
    return name.endswith(data_files.DATA_SUFFIXES) and (
        "schema" in name.lower()
        or any(is_package(project, above) for above in ancestors(path) if above)
    )


@remembered
def entries_in(project: Project, path: str) -> tuple[Entry, ...] | None:
    """`None` if the file can't be read, so that nothing seems to have gone from it."""
    folder, name = posixpath.split(path)
    if not project.is_file(path) or not has_surface(project, path):
        return ()
    if name in MANIFEST_NAMES and not (folder and is_package(project, folder)):
        manifest = project.facts(MANIFEST, path)
        text = project.text(path) or ""
        return tuple(data_files.manifest_entries(manifest, text, path)) if manifest else None
    if not is_python(path):
        keys = project.facts(KEYS, path)
        return tuple(data_files.key_entries(keys, project.text(path) or "", path)) if keys else None
    return python_entries(project, path)


@remembered
def python_entries(project: Project, path: str) -> tuple[Entry, ...] | None:
    """Those of any module, whatever its role."""
    module, strings = project.facts(MODULE, path), project.facts(STRINGS, path)
    if module is None or strings is None:
        return None
    defined = list(defined_entries(module, path))
    return (*defined, *string_entries(strings, defined, path))
