"""What a change did to the surface: what it removed, renamed, or changed in value or form."""

import posixpath
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import modules, namespaces
from doccheck.index.python.values import Found, ModuleValue
from doccheck.index.roles import is_product_code
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.pairing import pair_entries
from doccheck.index.surface.renames import Successor, Version
from doccheck.index.surface.table import entries_in, has_surface


class Removed(NamedTuple):
    entry: Entry
    successor: Successor | None = None
    owner: Entry | None = None
    """What held it, as the head has that. `None` at the top level, and if that went too."""

    @property
    def new_name(self) -> str | None:
        """Set only if the rename is proved."""
        return self.successor.entry.name if self.successor and self.successor.is_proved else None


class Kept(NamedTuple):
    old: Entry
    new: Entry


@dataclass(frozen=True)
class Difference:
    removed: tuple[Removed, ...]
    kept: tuple[Kept, ...]
    """The other entries of the changed files, whether they changed or not."""
    added: tuple[Entry, ...]
    before: Version
    after: Version


def difference(
    base: Project, head: Project, changed: Collection[str], former_path: Callable[[str], str | None]
) -> Difference:
    sources = {path: former_path(path) for path in sorted(changed) if head.snapshot.is_file(path)}
    moved = {old: new for new, old in sources.items() if old and old != new}
    before: list[Entry] = []
    after: list[Entry] = []
    for path in sorted(set(changed) - set(moved.values())):
        old, new = entries_in(base, path), entries_in(head, moved.get(path, path))
        if old is not None and new is not None:
            before += old
            after += new
    was, now = Version(before, base.text), Version(after, head.text)
    pairing = pair_entries(was, now, moved)
    heirs = pairing.kept | pairing.renamed
    removed = [
        Removed(old, successor, heirs.get(owner) if (owner := was.owner(old)) else None)
        for old, successor in pairing.gone.items()
    ]
    deleted = [path for path in sorted(changed) if not head.snapshot.is_file(path)]
    removed += _removed_files(base, head, deleted, moved)
    kept = tuple(Kept(*pair) for pair in pairing.kept.items())
    return Difference(tuple(removed), kept, tuple(pairing.added), was, now)


def _removed_files(
    base: Project, head: Project, deleted: list[str], moved: Mapping[str, str]
) -> Iterator[Removed]:
    """The product's files, and its modules. Of a package that went, only the package is listed."""
    names = {}
    for path in (path for path in deleted if has_surface(base, path) and "/" in path):
        heir = (
            Successor(Entry(Kind.PATH, moved[path], moved[path]), True) if path in moved else None
        )
        yield Removed(Entry(Kind.PATH, path, path), heir)
    for path in (path for path in deleted if is_product_code(base, path)):
        name = modules.dotted_name(base, modules.module_at(path))
        if _is_importable(base, name, path) and not _is_importable(head, name, path):
            names[name] = path
    for name, path in names.items():
        if name.rpartition(".")[0] not in names:
            successor = _moved_module(base, head, path, deleted, moved)
            yield Removed(Entry(Kind.MODULE, name, path), successor)


def _is_importable(project: Project, name: str, near: str) -> bool:
    found = namespaces.import_module(project, name, near)
    return isinstance(found, Found) and isinstance(found.value, ModuleValue)


def _moved_module(
    base: Project, head: Project, path: str, deleted: list[str], moved: Mapping[str, str]
) -> Successor | None:
    """Where a module, or every module of a package, is now. Empty files are all alike."""
    stem = modules.module_at(path).stems[0]
    parts = [part for part in deleted if part == path or part.startswith(f"{stem}/")]
    homes = {
        _stem(moved[part]).removesuffix(_stem(part)[len(stem) :]) if part in moved else None
        for part in parts
        if is_product_code(base, part) and words.words_of(base, part).used
    }
    home = homes.pop() if len(homes) == 1 else None
    files = modules.files_of(head, ModuleValue((home,))) if home else []
    if not files:
        return None
    name = modules.dotted_name(head, modules.module_at(files[0]))
    return Successor(Entry(Kind.MODULE, name, files[0]), _is_importable(head, name, files[0]))


def _stem(path: str) -> str:
    return posixpath.splitext(path)[0].removesuffix("/__init__")
