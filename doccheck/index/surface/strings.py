"""The entries that a module has as strings: flags, commands, variables, keys and allowed values.

What a string is comes from the brackets around it, so it matters little which library reads it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from doccheck.index.surface.entry import DEFINITIONS, Entry, Kind, Nature
from doccheck.models import Span
from doccheck.patterns import regex
from doccheck.syntax.brackets import Brackets, Group, Item
from doccheck.syntax.located import LineTable
from doccheck.syntax.python_lexer import lex, logical_lines

LONGEST_VALUE = 400
_NAME = regex(r"[^\W\d]\w*(?:[.-]\w+)*")
_FLAGS = regex(r"(?:--?[A-Za-z][\w-]*=?[/, |]*)+")
_FLAG = regex(r"(?<![\w-])--?[A-Za-z][\w-]*")
_DECLARES_OPTION = regex(r"(?i)opt|arg(?!s\b|v\b)|flag|switch|param")
_DECLARES_COMMAND = regex(r"(?i)(?:^|[._])(?:command|add_parser|add_typer)$")
_READS_ENVIRONMENT = regex(r"(?i)env")
_READS_KEY = regex(r"(?:^|\.)(?:get\w*|pop|setdefault|_\w*setting)$")
_LISTS_CHOICES = regex(r"(?i)^literal$|choices?$")
_NAMED_STRING = regex(r"""^([A-Z][A-Z0-9_]*)(?: *:[^=\n]+)? = ["']([\w.-]+)["']$""", re.MULTILINE)
_DICT_CALL = regex(r"dict\((?<![\w.]dict\()")
_NAMED_KEY = regex(r"(?<![\w.])[A-Z][A-Z0-9_]+(?=:)")


@dataclass(slots=True)
class StringUse:
    kind: Kind
    name: str
    holder: str = ""
    """What holds it within its statement: an outer key, an option or a parser."""
    aliases: tuple[str, ...] = ()
    value: str = ""
    is_loose: bool = False


@dataclass
class Strings:
    uses: list[StringUse] = field(default_factory=list)
    places: list[tuple[int, int, int, int]] = field(default_factory=list)
    """For each use its line and column, and the first and last line of its declaration."""


def read_strings(text: str, path: str) -> Strings:
    source, lines, strings = _Source(text), LineTable(text), Strings()
    for use, at, (first, last) in sorted(source.uses(), key=lambda found: found[1]):
        span = lines.span(at, at)
        strings.uses.append(use)
        strings.places.append((span.line, span.column, lines.line(first), lines.line(last)))
    return strings


def string_entries(strings: Strings, defined: list[Entry], path: str) -> Iterator[Entry]:
    """Each belongs to the innermost definition around it, and is listed there once."""
    owners: dict[int, Entry] = {}
    for entry in defined:
        if entry.kind in DEFINITIONS:
            owners.update(dict.fromkeys(range(entry.lines[0], entry.lines[1] + 1), entry))
    entries: dict[tuple[Kind, str, str], Entry] = {}
    for use, (line, column, first, last) in zip(strings.uses, strings.places, strict=True):
        around = owners.get(line)
        if around and around.name == "__all__":
            continue
        owner = ".".join(filter(None, (around.qualified_name if around else "", use.holder)))
        is_local = around is not None and around.kind in (Kind.FUNCTION, Kind.METHOD)
        natures = {Nature.LOOSE: use.is_loose, Nature.LOCAL: is_local}
        known = entries.get((use.kind, owner, use.name))
        if known is None or (use.value and not known.value):
            entries[use.kind, owner, use.name] = Entry(
                use.kind,
                use.name,
                path,
                owner,
                Span(line, column, line, column + len(use.name)),
                (first, last),
                use.aliases,
                use.value,
                nature=frozenset(nature for nature, has_it in natures.items() if has_it),
            )
    return iter(entries.values())


class _Source:
    def __init__(self, text: str) -> None:
        self._text, self._lexed = text, lex(text)
        self._masked = self._lexed.masked
        self._brackets = Brackets(self._masked)
        self._statements = set(logical_lines(self._masked))

    def uses(self) -> Iterator[tuple[StringUse, int, tuple[int, int]]]:
        """Each with its offset, and the extent of what declares it."""
        for start, end in self._lexed.strings:
            word = self._text[start + 1 : end - 1]
            if self._masked[start - 1 : start].isalpha() or (start, end) in self._statements:
                continue
            group = self._brackets.around(start)
            if _FLAGS.fullmatch(word):
                call = _call_around(group)
                for use in self._flags(word, start, call):
                    yield use, start + 1 + max(0, word.find(use.name)), _extent(call, start)
            elif _NAME.fullmatch(word) and (found := self._named(word, start, end, group)):
                is_call = group is not None and group.opener == "(" and found.kind != Kind.CHOICE
                yield found, start + 1, _extent(group if is_call else None, start)
        constants = dict(_NAMED_STRING.findall(self._text))
        for key in _NAMED_KEY.finditer(self._masked) if constants else ():
            group = self._brackets.around(key.start())
            if key[0] in constants and group and group.opener == "{":
                yield self._pair(constants[key[0]], key.end(), group), key.start(), key.span()
        for opening in _DICT_CALL.finditer(self._masked):
            yield from self._keywords(self._brackets.around(opening.end()))

    def _keywords(self, call: Group | None) -> Iterator[tuple[StringUse, int, tuple[int, int]]]:
        """The keys of `dict(a=1)`."""
        for item in filter(None, call.items) if call else ():
            if item.keyword:
                at = self._masked.rindex(item.keyword, 0, item.start)
                yield StringUse(Kind.KEY, item.keyword, value=self._source(item)), at, (at, at)

    def _flags(self, word: str, start: int, call: Group | None) -> Iterator[StringUse]:
        """Short flags are only other spellings of the long ones."""
        if call is None or not (_DECLARES_OPTION.search(call.callee) or call.keyword("help")):
            names, is_loose, holder, value = _FLAG.findall(word), True, "", ""
        elif (item := call.item(call.index(start))) and item.keyword in ("default", "help"):
            return
        else:
            names, is_loose = self._declared_flags(call), False
            holder = call.callee.rpartition(".")[0] if ".add_" in call.callee else ""
            value = self._source(call.keyword("default"))
        for name in _FLAG.findall(word):
            if name.startswith("--"):
                short = tuple(other for other in names if other[1] != "-")
                yield StringUse(Kind.FLAG, name, holder, short, value, is_loose)

    def _declared_flags(self, call: Group) -> list[str]:
        items = filter(None, call.items)
        written = (self._source(item) for item in items if not item.keyword)
        return [flag for text in written if " " not in text for flag in _FLAG.findall(text)]

    def _named(self, word: str, start: int, end: int, group: Group | None) -> StringUse | None:
        item = group.item(group.index(start)) if group else None
        if group and item and item.start == start:
            if group.opener == "{" and self._masked[end : item.end].lstrip().startswith(":"):
                return self._pair(word, end, group)
            if item.end == end and (use := self._argument(word, group, item)):
                return use
        if word.isupper() and "_" in word:
            return StringUse(Kind.VARIABLE, word, is_loose=True)
        return StringUse(Kind.STRING, word, is_loose=True) if re.search(r"\w[_-]\w", word) else None

    def _pair(self, key: str, end: int, group: Group) -> StringUse:
        item = group.item(group.index(end))
        start = self._masked.index(":", end) + 1
        value = self._source(item._replace(start=start)) if item else ""
        return StringUse(Kind.KEY, key, self._outer_keys(group), value=value)

    def _outer_keys(self, group: Group) -> str:
        outer = group.parent
        item = outer.item(outer.index(group.start)) if outer and outer.opener == "{" else None
        key = _NAME.match(self._text, item.start + 1) if item else None
        return f"{self._outer_keys(outer)}.{key[0]}".lstrip(".") if outer and key else ""

    def _argument(self, word: str, group: Group, item: Item) -> StringUse | None:
        if holder := self._choices_of(group):
            return StringUse(Kind.CHOICE, word, holder.strip("."))
        callee, is_first = group.callee, group.index(item.start) == 0 and not item.keyword
        default = group.keyword("default") if group.opener == "(" else None
        second = group.item(1) if is_first and group.opener == "(" else None
        fallback = default or (second if second and not second.keyword else None)
        if word.isupper() and _READS_ENVIRONMENT.search(callee if is_first else item.keyword):
            return StringUse(Kind.VARIABLE, word, value=self._source(fallback))
        if callee == "getattr" and group.index(item.start) == 1 and word.isupper():
            return StringUse(Kind.KEY, word, value=self._source(group.item(2)), is_loose=True)
        if not is_first and item.keyword != "name":
            return None
        if _DECLARES_COMMAND.search(callee):
            return StringUse(Kind.COMMAND, word)
        if default or _READS_KEY.search(callee):
            return StringUse(Kind.KEY, word, value=self._source(fallback), is_loose=not default)
        if not callee and second and "default=" in self._masked[second.start : second.end]:
            return StringUse(Kind.KEY, word, value=self._source(second))
        return StringUse(Kind.KEY, word, is_loose=True) if callee and group.opener == "[" else None

    def _choices_of(self, group: Group) -> str:
        """What a list of allowed values belongs to, or a dot if that is unseen."""
        outer = group.parent
        item = outer.item(outer.index(group.start)) if outer else None
        labels = [group.callee] if group.callee or not outer else [outer.callee]
        labels += [item.keyword] if item and not group.callee else []
        if not any(_LISTS_CHOICES.search(label.rpartition(".")[2]) for label in labels):
            return ""
        while outer and (item := outer.item(outer.index(group.start))):
            if parameter := re.match(r"(\w+) *:", self._masked[item.start : item.end]):
                return parameter[1]
            if flags := [flag for flag in self._declared_flags(outer) if flag[1] == "-"]:
                return flags[0]
            outer = outer.parent
        return "."

    def _source(self, item: Item | None) -> str:
        fits = item is not None and item.end - item.start <= LONGEST_VALUE
        return self._text[item.start : item.end].strip() if item and fits else ""


def _call_around(group: Group | None) -> Group | None:
    """The call that is given a string, by itself or in a list."""
    if group and not group.callee:
        group = group.parent
    return group if group and group.callee and group.opener == "(" else None


def _extent(group: Group | None, offset: int) -> tuple[int, int]:
    return (group.start, group.stops[-1]) if group and group.stops else (offset, offset)
