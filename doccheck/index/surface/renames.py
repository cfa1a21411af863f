"""Decides whether an entry that came is one that went, under a new name.

That is proved only for the same owner and the same definition, whose body, uses or position carry
over. Anything less is a hint, which `--fix` never writes.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from doccheck.documents import is_python
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.patterns import regex
from doccheck.syntax.python_lexer import lex, logical_lines

MAX_PAIRS = 2_500
"""Where more went and came in one place, only those in the same position are compared."""
LEAST_SIMILARITY = 0.7
"""Of an edited body, if its callers were carried over."""
SHORTEST_TELLING_BODY = 10
"""Tokens. Many functions have the same `return None`."""
_TOKEN = regex(r"""\w+|[^\s,'"]""")
_LISTING = regex(r"""\s*(?:from |import |__all__|["']?\w+["']?,?\s*$)""")
_HAVE_BODIES = (Kind.CLASS, Kind.FUNCTION, Kind.METHOD)
_UNPROVABLE = (Kind.EXPORT, Kind.EXTRA, Kind.REQUIREMENT)
_SELF = "\N{OBJECT REPLACEMENT CHARACTER}"

Tokens = tuple[str, ...]


class Successor(NamedTuple):
    entry: Entry
    is_proved: bool


class Version:
    """Some files on one side of a change."""

    def __init__(self, entries: Sequence[Entry], text: Callable[[str], str | None]) -> None:
        self.entries = entries
        self._text = text
        self._code: dict[str, list[str]] = {}
        self._paths = list(dict.fromkeys(entry.path for entry in entries))
        self._owned: dict[tuple[str, str], list[Entry]] = {}
        for entry in entries:
            self._owned.setdefault((entry.path, entry.owner), []).append(entry)

    def owned(self, path: str, owner: str) -> list[Entry]:
        return self._owned.get((path, owner), [])

    def owner(self, entry: Entry) -> Entry | None:
        above, _, name = entry.owner.rpartition(".")
        return next((e for e in self.owned(entry.path, above) if e.name == name), None)

    def code(self, path: str) -> list[str]:
        """A file's lines, without comments and docstrings."""
        if path not in self._code:
            text = self._text(path) or ""
            self._code[path] = (without_prose(text) if is_python(path) else text).split("\n")
        return self._code[path]

    def definition(self, entry: Entry, *, with_prose: bool = False) -> str:
        lines = (self._text(entry.path) or "").split("\n") if with_prose else self.code(entry.path)
        return "\n".join(lines[entry.lines[0] - 1 : entry.lines[1]])

    def uses(self, entry: Entry) -> Iterator[str]:
        """The lines that have its name, apart from its definition and from lists of names."""
        function = self.owner(entry) if entry.kind is Kind.PARAMETER else None
        if function:
            parameters = (e for e in self.owned(entry.path, entry.owner) if e.kind is entry.kind)
            header = max(parameter.lines[1] for parameter in parameters)
            lines = self.code(entry.path)[header : function.lines[1]]
        else:
            first, last = entry.lines
            lines = [
                line
                for path in self._paths
                for number, line in enumerate(self.code(path), 1)
                if entry.name in line and not (path == entry.path and first <= number <= last)
                if not _LISTING.match(line)
            ]
        return filter(_word(entry.name).search, lines)


def without_prose(text: str) -> str:
    """Python with its comments and docstrings blanked out."""
    lexed = lex(text)
    statements = {end: start for start, end in logical_lines(lexed.masked)}
    docstrings = [(a, b) for a, b in lexed.strings if a - statements.get(b, -2) in (0, 1)]
    pieces, position = [], 0
    for start, end in sorted([*lexed.comments, *docstrings]):
        pieces += [text[position:start], re.sub(r"[^\n]", " ", text[start:end])]
        position = end
    return "".join(pieces) + text[position:]


def successors(
    before: Version,
    after: Version,
    gone: Mapping[Entry, object],
    added: Mapping[Entry, object],
    renamed: Mapping[str, str],
) -> dict[Entry, Successor]:
    """Pairs siblings of one kind, each with its position. `renamed` is what is proved so far."""
    in_place = {position: entry for entry, position in added.items()}
    found: dict[Entry, Successor] = {}
    for old, position in gone.items():
        neighbour = in_place.get(position)
        candidates = added if len(gone) * len(added) <= MAX_PAIRS else filter(None, [neighbour])
        proved = [
            new
            for new in candidates
            if _Comparison(before, after, old, new, renamed).proves(new is neighbour)
        ]
        if neighbour in proved or len(proved) == 1:
            found[old] = Successor(neighbour if neighbour in proved else proved[0], True)
        elif neighbour and Nature.VARIADIC not in old.nature ^ neighbour.nature:
            found[old] = Successor(neighbour, False)
    heirs = [successor.entry for successor in found.values() if successor.is_proved]
    return {
        old: successor
        for old, successor in found.items()
        if heirs.count(successor.entry) == successor.is_proved
    }


class _Comparison:
    def __init__(
        self, before: Version, after: Version, old: Entry, new: Entry, renamed: Mapping[str, str]
    ) -> None:
        self._before, self._after, self._old, self._new = before, after, old, new
        self._renamed = renamed

    def proves(self, is_in_place: bool) -> bool:
        old, new = self._old, self._new
        if old.kind in _UNPROVABLE:
            return False
        if old.kind in _HAVE_BODIES:
            return self._body_carries_over(is_in_place)
        if old.kind is Kind.PARAMETER:
            was, now = (f"{e.type} = {e.value} {sorted(e.nature)}" for e in (old, new))
        else:
            was, now = self._before.definition(old), self._after.definition(new)
        if self._tokens(was) != self._tokens(now):
            return False
        carried = self._uses_carry_over()
        # One allowed value, or one string in a body, takes another's place all the time.
        needs_uses = old.kind is Kind.CHOICE or {Nature.LOOSE, Nature.LOCAL} <= old.nature
        return is_in_place and not needs_uses if carried is None else carried

    def _body_carries_over(self, is_in_place: bool) -> bool:
        from rapidfuzz.distance import Indel

        was = self._tokens(self._before.definition(self._old))
        now = self._tokens(self._after.definition(self._new))
        if was != now:
            is_similar = Indel.normalized_similarity(was, now) >= LEAST_SIMILARITY
            return is_similar and (self._only_renames_within(was, now) or self._has_same_callers())
        if Nature.STUB not in self._old.nature and len(was) >= SHORTEST_TELLING_BODY:
            return True
        written = self._tokens(self._before.definition(self._old, with_prose=True))
        return self._has_same_callers() or (
            is_in_place
            and written == self._tokens(self._after.definition(self._new, with_prose=True))
        )

    def _only_renames_within(self, was: Tokens, now: Tokens) -> bool:
        """Whether all that differs is the names of a function's parameters."""
        swaps = {(a, b) for a, b in zip(was, now, strict=False) if a != b}
        own = set(zip(self._old.signature, self._new.signature, strict=False))
        is_one_for_one = len(dict(swaps)) == len(swaps) and len(was) == len(now)
        return is_one_for_one and swaps <= own and Nature.STUB not in self._old.nature

    def _has_same_callers(self) -> bool:
        return self._uses_carry_over() is True

    def _uses_carry_over(self) -> bool | None:
        """Whether most of the lines that used the old name now use the new. `None` if none did."""
        was = [self._tokens(line) for line in self._before.uses(self._old)]
        now = {self._tokens(line) for line in self._after.uses(self._new)}
        carried = sum(line in now for line in was)
        return 2 * carried >= len(was) if was else None

    def _tokens(self, code: str) -> Tokens:
        """The same for code that differs only in this name, in proved ones and in its layout."""
        names = [name for entry in (self._old, self._new) for name in _variants(entry.name)]
        blanked = _word(*names).sub(_SELF, code)
        return tuple(self._renamed.get(token, token) for token in _TOKEN.findall(blanked))


def _variants(name: str) -> list[str]:
    """A flag's `dest` and a parameter's private attribute are renamed with it."""
    plain = name.strip("-_").replace("-", "_")
    return [name, plain, f"_{plain}"] if plain else [name]


def _word(*names: str) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
