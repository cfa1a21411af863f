"""What a change removed, by spelling, and what is left of each word in the product."""

import builtins
import keyword
import re
from dataclasses import dataclass, field
from functools import cached_property

from doccheck.index.python import classes, resolving
from doccheck.index.python.foreign import attributes_of, is_standard_name
from doccheck.index.python.values import ClassValue
from doccheck.index.surface.difference import Removed
from doccheck.index.surface.entry import DEFINITIONS, Entry, Kind, Nature
from doccheck.index.surface.spellings import spellings_of
from doccheck.index.surface.survival import Use, uses_of
from doccheck.mentions.shown_text import raw_text
from doccheck.rules.change import Change
from doccheck.rules.changes import lost_modules

TOP_LEVEL = (Kind.CLASS, Kind.FUNCTION, Kind.CONSTANT, Kind.EXPORT)
MEMBERS = (Kind.METHOD, Kind.ATTRIBUTE)
SETTINGS = (Kind.ATTRIBUTE, Kind.PARAMETER, Kind.KEY, Kind.STRING, Kind.VARIABLE)
"""The kinds that a reader may set by name."""
_STRINGS = (Kind.STRING, Kind.KEY, Kind.VARIABLE, Kind.FLAG)
_TOLD_BY_PLACE = (Kind.MODULE, Kind.PATH, Kind.SCRIPT, Kind.COMMAND)


def losses_of(change: Change) -> dict[str, "Loss"]:
    losses: dict[str, Loss] = {}
    elsewhere = lost_modules.now_dependencies(change)
    for removed in change.difference.removed:
        entry = removed.entry
        if entry.kind in (Kind.REQUIREMENT, Kind.EXTRA) or entry.name.endswith("__"):
            continue
        if not entry.path.startswith(elsewhere):
            for spelling in spellings_of(change.base, entry):
                losses.setdefault(spelling, Loss(change, spelling)).removed.append(removed)
    # Editing a function's body drops strings that the file still has. That needs no search.
    kept = {pair.new.name for pair in change.difference.kept}
    return {word: loss for word, loss in losses.items() if loss.has_owners or word not in kept}


@dataclass
class Loss:
    """All that a change removed under one spelling."""

    change: Change
    word: str
    removed: list[Removed] = field(default_factory=list)

    @cached_property
    def entries(self) -> list[Entry]:
        return [each.entry for each in self.removed]

    @property
    def has_owners(self) -> bool:
        """Whether a mention can be told from a namesake's, as that of a mere string can't."""
        return any(entry.kind not in _STRINGS for entry in self.entries)

    @cached_property
    def main(self) -> Removed:
        """What a bare mention is taken to mean."""

        def rank(each: Removed) -> tuple[bool, ...]:
            entry = each.entry
            is_minor = entry.kind is Kind.EXPORT or Nature.LOOSE in entry.nature
            is_derived = self.word not in entry.spellings
            return (
                entry.kind is not Kind.COMMAND,
                is_derived,
                is_minor,
                entry.is_private,
                not each.new_name,
            )

        return min(self.removed, key=rank)

    @cached_property
    def uses(self) -> Use:
        """What is left of the word in the product."""
        head, entry = self.change.head, self.main.entry
        if any(self.word in added.spellings for added in self.change.difference.added):
            return Use.CALLABLE
        is_derived = self.word not in entry.spellings
        return uses_of(head, self.word) | (uses_of(head, entry.name) if is_derived else Use.NONE)

    @cached_property
    def is_anyones(self) -> bool:
        """Whether the name lives on outside the product: in Python, a base class or a helper."""
        entry = self.main.entry
        if is_standard_name(self.word) or hasattr(builtins, self.word):
            return True
        if keyword.iskeyword(self.word) or all(e.kind is Kind.EXPORT for e in self.entries):
            return True
        was = self.change.base.text(entry.path) or ""
        return (f"super().{self.word}(" in was and self.may_be_inherited) or self._has_moved_out()

    def _has_moved_out(self) -> bool:
        change = self.change
        defines = re.compile(rf"\b(?:def|class) {re.escape(self.word)}\b")
        return any(
            defines.search(change.head.text(path) or "")
            and not defines.search(change.base.text(path) or "")
            for path in change.changed_paths
            if path.endswith(".py")
        )

    @cached_property
    def may_be_inherited(self) -> bool:
        """Whether it was a member that a foreign base class may have too."""
        entry, base = self.main.entry, self.change.base
        if entry.kind not in MEMBERS or self.main.new_name:
            return False
        owner = resolving.owner_of_docstring(base, entry.path, entry.owner)
        foreign = classes.foreign_bases(base, owner) if isinstance(owner, ClassValue) else ()
        return any(self.word in (attributes_of(name) or {self.word}) for name in foreign)

    @cached_property
    def was_a_wrapper(self) -> bool:
        """Whether it only stood in front of a namesake, as `class build(other.build)` does."""
        entry = self.main.entry
        if entry.kind not in (*TOP_LEVEL, Kind.METHOD) or self.main.new_name:
            return False
        namesake = re.compile(rf"(?<!self)(?<!cls)\.{re.escape(entry.name)}\b")
        is_only_one = sum(each.kind in DEFINITIONS for each in self.entries) == 1
        return is_only_one and bool(
            namesake.search(self.change.difference.before.definition(entry))
        )

    @cached_property
    def may_be_passed_on(self) -> bool:
        """Whether it was a parameter whose function takes any keyword now."""
        owner = self.main.owner
        if self.main.entry.kind is not Kind.PARAMETER or owner is None or self.main.successor:
            return False
        difference = self.change.difference
        return any(
            entry.nature >= {Nature.VARIADIC, Nature.KEYWORD_ONLY}
            and entry.owner == owner.qualified_name
            for entry in (*difference.added, *(pair.new for pair in difference.kept))
        )

    def may_be_in(self, path: str) -> bool:
        """A word that the product still has counts only where its owner is named too."""
        if self.main.entry.kind in _TOLD_BY_PLACE:
            return True
        if Use.CALLABLE not in self.uses:
            return True
        text = raw_text(self.change.head, path)
        return any(
            path == entry.path
            or (not entry.is_private and entry.owner_name.lower() in text.lower())
            for entry in self.entries
            if entry.kind not in _STRINGS
        )

    def new_word(self, removed: Removed, is_bound: bool) -> str | None:
        """The proved new name, in this spelling. An unbound mention may mean any of the entries."""
        rivals = {
            each.successor.entry.name.strip("-").replace("-", "_") if each.successor else None
            for each in ([removed] if is_bound else self.removed)
            if each is removed or each.successor or _is_its_own_thing(each)
        }
        new = removed.new_name if len(rivals) == 1 else None
        return self.respell(removed.entry, new) if new else None

    def respell(self, entry: Entry, name: str) -> str:
        return spellings_of(self.change.base, entry)[self.word](name)


def _is_its_own_thing(removed: Removed) -> bool:
    """Not a mere use of a name, nor a part of something that went as a whole."""
    entry = removed.entry
    is_declared = entry.kind in DEFINITIONS or entry.kind is Kind.PARAMETER
    return is_declared and entry.kind is not Kind.EXPORT and bool(removed.owner or not entry.owner)
