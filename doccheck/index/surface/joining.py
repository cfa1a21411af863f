"""Finds the collections that a run of keys in the docs describes."""

from dataclasses import dataclass

from doccheck.index.project import Project, remembered
from doccheck.index.spelling import folded, parts_of
from doccheck.index.surface.candidate_files import files_with_all, files_with_most
from doccheck.index.surface.entry import Entry
from doccheck.index.surface.grouping import Collection, collections_in
from doccheck.index.surface.table import entries_in
from doccheck.patterns import regex

_MOST_HOLDERS = 40
_JOINT = regex(r"(?<=[A-Za-z\d])[._-]")


@dataclass(eq=False)
class Join:
    collection: Collection
    matches: dict[str, Entry]
    """By the keys as they are written."""
    is_named: bool = False
    """Whether the key that the keys are nested under leads to the collection."""

    @property
    def unlisted(self) -> list[Entry]:
        """The entries that no key matches."""
        listed = set(self.matches.values())
        return [entry for entry in self.collection.entries.values() if entry not in listed]


@remembered
def joins(project: Project, keys: tuple[str, ...], parent: str = "") -> tuple[Join, ...]:
    """The collections that have two thirds of the keys, or half if `parent` names them.

    The best fit comes first.
    """
    fitting = []
    for join in overlapping(project, keys):
        count = len(set(join.matches.values()))
        if parent and 2 * count >= len(keys) and is_under(project, join.collection, parent):
            fitting.append(Join(join.collection, join.matches, is_named=True))
        elif count > 1 and 3 * count >= 2 * len(keys):
            fitting.append(join)
    return tuple(sorted(fitting, key=_misfit))


def _misfit(join: Join) -> tuple[int, bool, int]:
    return -len(join.matches), not join.is_named, len(join.collection.entries)


@remembered
def overlapping(project: Project, keys: tuple[str, ...]) -> list[Join]:
    """The collections that have any of the keys, in the files that have the most."""
    forms = readings(keys)
    searches = (" ".join(sorted(set(form))) for form in zip(*forms.values(), strict=True))
    paths = dict.fromkeys(path for words in searches for path in files_with_most(project, words))
    collections = (each for path in paths for each in collections_in(project, path))
    return [Join(each, matches) for each in collections if (matches := _matches(each, forms))]


def readings(keys: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Each key folded: as it is, without what qualifies it, and without the prefix of them all."""
    starts = (keys[0][: joint.end()] for joint in _JOINT.finditer(keys[0]))
    shared = [start for start in starts if all(key.startswith(start) for key in keys)]
    prefix = shared[-1] if shared and len(keys) > 1 else ""
    return {
        key: (folded(key), folded(key.rpartition(".")[2]), folded(key.removeprefix(prefix)))
        for key in keys
    }


def _matches(collection: Collection, forms: dict[str, tuple[str, ...]]) -> dict[str, Entry]:
    entries = collection.entries
    return {key: entries[f] for key, each in forms.items() for f in each[::-1] if f in entries}


def collections_under(project: Project, key: str) -> list[Collection]:
    """The classes that are the type of a field."""
    paths = files_with_all(project, folded(key))
    found = (each for path in paths[:_MOST_HOLDERS] for each in collections_in(project, path))
    return [
        each for each in found if each.noun == "member" and _is_type_of_field(project, each, key)
    ]


def is_under(project: Project, collection: Collection, key: str) -> bool:
    """Whether a collection is the value of a key: by its own name, or by that of a field's type."""
    name = collection.owner.rpartition(".")[2]
    if collection.noun not in ("key", "member") or not name:
        return False
    return parts_of(name) == parts_of(key) or _is_type_of_field(project, collection, key)


def _is_type_of_field(project: Project, collection: Collection, key: str) -> bool:
    name = collection.owner.rpartition(".")[2]
    return bool(name) and any(
        folded(entry.name) == folded(key) and is_type_of(entry, name)
        for entry in entries_in(project, collection.path) or ()
    )


def is_type_of(entry: Entry, name: str) -> bool:
    """Whether a field holds one object of a class. A dict of them has keys of the reader's own."""
    bare = entry.type.replace('"', "").replace("Optional[", "").replace(" | None", "")
    return bare.removeprefix("list[").removeprefix("List[").rstrip("]") == name
