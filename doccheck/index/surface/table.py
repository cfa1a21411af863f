"""The surface of a snapshot: the entries of each file, by spelling, and in their collections."""

import posixpath
from typing import NamedTuple

from doccheck.documents import is_python
from doccheck.index.packaging.manifests import MANIFEST, MANIFEST_NAMES
from doccheck.index.packaging.packages import is_package
from doccheck.index.project import FactReader, Project, remembered
from doccheck.index.python.module_reader import MODULE
from doccheck.index.roles import Role, is_product_code, role_of_folder
from doccheck.index.surface import data_files
from doccheck.index.surface.definitions import defined_entries
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.index.surface.strings import Strings, read_strings, string_entries
from doccheck.repo.snapshot import ancestors

STRINGS = FactReader("strings", Strings, read_strings, is_quiet=True)
KEYS = FactReader("keys", data_files.Keys, data_files.read_keys, is_quiet=True)


class Collection(NamedTuple):
    """Entries that docs may list together.

    They are a function's parameters, a class's fields or an enum's members, a dict's or a
    schema's keys, a command's options, something's allowed values, or all environment variables.
    """

    kind: Kind
    path: str
    owner: str
    entries: tuple[Entry, ...]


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
    if not project.snapshot.is_file(path) or not has_surface(project, path):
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


@remembered
def all_entries(project: Project) -> tuple[Entry, ...]:
    """This parses every module of the product that is not in the cache."""
    return tuple(e for path in project.snapshot.files for e in entries_in(project, path) or ())


@remembered
def spellings(project: Project) -> dict[str, list[Entry]]:
    """Every entry, under each of its spellings."""
    by_spelling: dict[str, list[Entry]] = {}
    for entry in all_entries(project):
        for spelling in entry.spellings:
            by_spelling.setdefault(spelling, []).append(entry)
    return by_spelling


@remembered
def collections(project: Project) -> tuple[Collection, ...]:
    groups: dict[tuple[Kind, str, str], list[Entry]] = {}
    for entry in all_entries(project):
        if Nature.LOOSE not in entry.nature:
            home = ("", "") if entry.kind is Kind.VARIABLE else (entry.path, entry.owner)
            groups.setdefault((entry.kind, *home), []).append(entry)
    return tuple(Collection(*key, tuple(entries)) for key, entries in groups.items())
