"""The entries whose value a change altered, by itself or through a constant that it names."""

from collections.abc import Iterator
from typing import NamedTuple

from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.comparison import spell
from doccheck.index.python.constants import Constant, constant, literal
from doccheck.index.python.values import ClassValue
from doccheck.index.surface.definitions import plain_value
from doccheck.index.surface.difference import Difference, Kept
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.survival import whole_word
from doccheck.index.surface.table import entries_in
from doccheck.syntax.expressions import OTHER, Expr

MAX_FILES = 40
"""A word that more files use is not followed into them."""


class Value(NamedTuple):
    expr: Expr
    constant: Constant | None
    spelling: str
    """As the code writes the literal, behind any names: `0o644`, not 420."""

    @property
    def name(self) -> str:
        """The constant or the enum member that stands for it."""
        return self.expr.tail if self.expr.dotted and literal(self.expr) is None else ""

    def equals(self, other: "Value") -> bool:
        if self.constant and other.constant:
            return self.constant.value == other.constant.value
        return self.expr == other.expr or bool(self.name and self.name == other.name)


class ChangedValue(NamedTuple):
    old: Entry
    new: Entry
    was: Value
    now: Value


def changed_values(base: Project, head: Project, difference: Difference) -> list[ChangedValue]:
    renamed = {each.entry.name: each.new_name for each in difference.removed if each.new_name}
    edited = [
        pair
        for pair in difference.kept
        if pair.old.value and pair.old.value != pair.new.value
        if renamed.get(pair.old.value.strip("'\"").rpartition(".")[2], "\n") not in pair.new.value
        if pair.new.value or pair.new.kind is Kind.PARAMETER
    ]
    changes = list(_compared(base, head, edited))
    constants = [each.new for each in changes if each.new.kind in (Kind.CONSTANT, Kind.ATTRIBUTE)]
    dependants = {pair for named in constants for pair in _naming(head, difference, named)}
    ordered = sorted(dependants - set(edited), key=lambda pair: (pair.new.path, pair.new.lines))
    return changes + list(_compared(base, head, ordered))


def _compared(base: Project, head: Project, pairs: list[Kept]) -> Iterator[ChangedValue]:
    for old, new in pairs:
        was, now = value_of(base, old), value_of(head, new)
        if not was.equals(now):
            yield ChangedValue(old, new, was, now)


def _naming(head: Project, difference: Difference, named: Entry) -> Iterator[Kept]:
    """The entries whose value has a constant's name in it."""
    former = {pair.new: pair.old for pair in difference.kept}
    added, pattern = set(difference.added), whole_word(named.name)
    for entry in entries_near(head, named.name) or ():
        if entry not in added and pattern.search(entry.value):
            yield Kept(former.get(entry, entry), entry)


def entries_near(project: Project, word: str) -> list[Entry] | None:
    """Those of the files that use a word. `None` if too many do."""
    paths = words.files_using(project, word)
    if len(paths) > MAX_FILES:
        return None
    return [entry for path in paths for entry in entries_in(project, path) or ()]


def value_of(project: Project, entry: Entry) -> Value:
    expr = plain_value(_parsed(entry.value))
    if not entry.path.endswith((".py", ".pyi")) or literal(expr):
        return Value(expr, literal(expr), expr.render())
    holder = entry.owner.rpartition(".")[0] if entry.kind is Kind.PARAMETER else entry.owner
    found = resolving.owner_of_docstring(project, entry.path, holder)
    owner = found if isinstance(found, ClassValue) else None
    known = constant(project, entry.path, expr, owner)
    return Value(expr, known, (spell(known) or repr(known.value)) if known else expr.render())


def _parsed(source: str) -> Expr:
    from doccheck.syntax.python_source import parse_expression

    return (parse_expression(f"({source}\n)") if source else None) or OTHER
