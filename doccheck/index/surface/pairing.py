"""Pairs the entries before a change with those after it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from doccheck.index.surface.entry import DEFINITIONS, Entry, Kind
from doccheck.index.surface.renames import Successor, Version, successors

MAX_ROUNDS = 3
"""One proved rename can make another's body equal, so they are looked for again."""

_Home = tuple[str, str]
"""A path, and an owner in it."""


@dataclass
class Pairing:
    kept: dict[Entry, Entry] = field(default_factory=dict)
    """What still has its name, though perhaps in another file or under a renamed owner."""
    gone: dict[Entry, Successor | None] = field(default_factory=dict)
    added: list[Entry] = field(default_factory=list)

    @property
    def renamed(self) -> dict[Entry, Entry]:
        return {old: new.entry for old, new in self.gone.items() if new and new.is_proved}


def pair_entries(before: Version, after: Version, moved_files: Mapping[str, str]) -> Pairing:
    """`moved_files` gives the new path for an old one."""
    names: dict[str, str] = {}
    for _ in range(MAX_ROUNDS):
        pairing = _Matcher(before, after, moved_files, names).pair()
        proved = {old.name: new.name for old, new in pairing.renamed.items()}
        if proved == names or len(pairing.renamed) == len(pairing.gone):
            break
        names = proved
    return pairing


def _depth(entry: Entry) -> int:
    return entry.owner.count(".") + bool(entry.owner)


def _family(entry: Entry) -> Kind:
    """An attribute that becomes a property, or a function that becomes an alias, is still there."""
    return Kind.CONSTANT if entry.kind in DEFINITIONS else entry.kind


class _Matcher:
    def __init__(
        self, before: Version, after: Version, files: Mapping[str, str], names: Mapping[str, str]
    ) -> None:
        self._before, self._after, self._files, self._names = before, after, files, names
        self._homes: dict[_Home, _Home] = {}
        self._free = {(e.path, e.owner, _family(e), e.name): e for e in after.entries}
        self._pairing = Pairing()

    def pair(self) -> Pairing:
        """Owners come first, as their members follow them."""
        for depth, level in groupby(sorted(self._before.entries, key=_depth), key=_depth):
            olds = list(level)
            for old in olds:
                self._keep(old, self._free.get((*self._home(old), _family(old), old.name)))
            if not depth:
                self._follow_moves(olds)
            self._find_renames(olds)
        self._pairing.added = list(self._free.values())
        return self._pairing

    def _home(self, entry: Entry) -> _Home:
        """Where its owner is now."""
        owner = entry.owner
        while owner and (entry.path, owner) not in self._homes:
            owner = owner.rpartition(".")[0]
        moved = self._files.get(entry.path, entry.path), ""
        path, now = self._homes.get((entry.path, owner), moved)
        return path, now + entry.owner[len(owner) :]

    def _keep(self, old: Entry, new: Entry | None) -> None:
        if new:
            self._pairing.kept[old] = new
            self._link(old, new)

    def _link(self, old: Entry, new: Entry) -> None:
        self._free.pop((new.path, new.owner, _family(new), new.name), None)
        if old.kind in DEFINITIONS:
            self._homes[old.path, old.qualified_name] = new.path, new.qualified_name

    def _follow_moves(self, olds: list[Entry]) -> None:
        arrivals: dict[tuple[Kind, str], list[Entry]] = {}
        for new in self._free.values():
            if not new.owner and new.kind is not Kind.EXPORT:
                arrivals.setdefault((new.kind, new.name), []).append(new)
        for old in olds:
            kept, found = self._pairing.kept.get(old), arrivals.get((old.kind, old.name), [])
            if len(found) == 1 and (kept is None or kept.kind is Kind.EXPORT):
                self._keep(old, found.pop())

    def _find_renames(self, olds: list[Entry]) -> None:
        kept = self._pairing.kept
        siblings: dict[tuple[_Home, Kind], list[Entry]] = {}
        for old in olds:
            siblings.setdefault((self._home(old), old.kind), []).append(old)
        free = set(self._free.values())
        for (home, kind), group in siblings.items():
            gone = _positions(group, {old for old in group if old not in kept})
            now = [new for new in self._after.owned(*home) if new.kind is kind] if gone else []
            added = _positions(now, free)
            found = successors(self._before, self._after, gone, added, self._names)
            for old in gone:
                successor = self._pairing.gone[old] = found.get(old)
                if successor and successor.is_proved:
                    self._link(old, successor.entry)


def _positions(siblings: Iterable[Entry], unpaired: set[Entry]) -> dict[Entry, object]:
    """For each unpaired one: the paired sibling before it, and its place in the run after that."""
    positions: dict[Entry, object] = {}
    anchor = ""
    for is_unpaired, group in groupby(siblings, key=unpaired.__contains__):
        run = list(group)
        if is_unpaired:
            positions.update((entry, (anchor, n, len(run))) for n, entry in enumerate(run))
        else:
            anchor = run[-1].name
    return positions
