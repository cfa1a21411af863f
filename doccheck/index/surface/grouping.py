"""Groups a file's entries into the collections that docs may list."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from doccheck.index.project import Project, remembered
from doccheck.index.spelling import folded
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.index.surface.table import entries_in
from doccheck.patterns import regex

_STRING = r"""(?:"[^"\\\n]*"|'[^'\\\n]*')"""
_STRINGS = regex(rf"(?:\w+\()?[\[({{]\s*(?:{_STRING}\s*,\s*)++(?:{_STRING}\s*)?[\])}}]\)?")
_ONE_STRING = regex(_STRING)
_NOUNS = {
    Kind.CLASS: "member",
    Kind.FUNCTION: "member",
    Kind.METHOD: "member",
    Kind.CONSTANT: "member",
    Kind.ATTRIBUTE: "member",
    Kind.EXPORT: "member",
    Kind.STRING: "key",
}
_SCATTERED = (Kind.KEY, Kind.STRING, Kind.FLAG, Kind.COMMAND, Kind.VARIABLE)
"""The kinds that a file may also declare or read one by one, anywhere in it."""


@dataclass(eq=False)
class Collection:
    """A signature, a class's or a module's members, a dict's or a schema's keys, and so on."""

    noun: str
    """What one of its entries is called."""
    path: str
    owner: str
    """Empty for all of a file's entries of one kind."""
    entries: dict[str, Entry] = field(default_factory=dict)
    """By their folded names."""

    @property
    def title(self) -> str:
        return f"`{self.owner or self.path}`"


@remembered
def collections_in(project: Project, path: str) -> tuple[Collection, ...]:
    groups: dict[tuple[str, str], Collection] = {}

    def add(entry: Entry, owner: str, name: str) -> None:
        noun = _NOUNS.get(entry.kind, entry.kind.value)
        if (noun, owner) not in groups:
            groups[noun, owner] = Collection(noun, path, owner)
        entries, letters = groups[noun, owner].entries, folded(name)
        if letters not in entries or (entry.value and not entries[letters].value):
            entries[letters] = entry

    for entry in entries_in(project, path) or ():
        if Nature.LOOSE not in entry.nature and entry.kind is not Kind.REQUIREMENT:
            add(entry, entry.owner, entry.name)
        if entry.kind in _SCATTERED:
            add(entry, "", entry.name)
        for value in _values_of(entry):
            add(value, value.owner, value.name)
    return tuple(group for group in groups.values() if len(group.entries) > 1)


def _values_of(entry: Entry) -> Iterator[Entry]:
    """The strings in a list, or the one that an enum's member stands for."""
    if _STRINGS.fullmatch(entry.value):
        owner = entry.qualified_name
    elif entry.kind is Kind.ATTRIBUTE and _ONE_STRING.fullmatch(entry.value):
        owner = entry.owner
    else:
        return
    for string in _ONE_STRING.findall(entry.value):
        yield replace(entry, kind=Kind.CHOICE, name=string[1:-1], owner=owner, value="", type="")
