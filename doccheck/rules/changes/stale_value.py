"""A name given with the value that it had before the change."""

import re
from collections.abc import Iterator
from functools import cached_property

from doccheck.documents import Block, Document
from doccheck.index.python.references import is_distinctive
from doccheck.index.surface.entry import Kind, Nature
from doccheck.index.surface.renames import without_prose
from doccheck.index.surface.spellings import spellings_of
from doccheck.index.surface.survival import uses_of
from doccheck.index.surface.table import entries_in
from doccheck.index.surface.value_changes import (
    ChangedValue,
    Value,
    changed_values,
    entries_near,
    value_of,
)
from doccheck.mentions.descriptions import (
    Description,
    StatedValue,
    descriptions_of,
    stated_values,
    whole,
)
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.shown_text import HELP, raw_text
from doccheck.models import Span, VerificationResult
from doccheck.rules.change import Cause, Change
from doccheck.rules.changes.binding import callee_in, callees_of, takes
from doccheck.rules.changes.raised_requirements import find_raised
from doccheck.rules.rule import Example, Rule

LONGEST_DECLARATION = 12
"""Lines between a name and its help text."""
_STANDS_ALONE = r"(?= *(?:[^\w\s]|$|\n|by default))"
"""After an English word that is meant as a value: not "by default on Windows"."""
_WORDS = {
    True: f"true|enabled|(?:yes|on){_STANDS_ALONE}",
    False: f"false|disabled|(?:no|off){_STANDS_ALONE}",
    None: f"(?-i:None)|null|none{_STANDS_ALONE}",
}
_END = r"(?:(?![\w/]|[.,-]\w)|(?<=\d)(?=(?:m?s|[kKMG]i?B|px|-[a-z]+)\b))"
_NOT_DEFAULTS = (Kind.SCRIPT, Kind.EXTRA, Kind.REQUIREMENT)


def find_stale(change: Change) -> Iterator[VerificationResult]:
    changes = changed_values(change.base, change.head, change.difference)
    yield from find_raised(change, RULE.id, changes)
    checks = [
        _Check(change, each, pattern)
        for each in changes
        if each.new.kind not in _NOT_DEFAULTS and not each.new.name.endswith("__")
        if (pattern := _pattern(each.was, each.now))
    ]
    spellings = {spelling for check in checks for spelling in check.spellings}
    named = dict(change.search(spellings))
    # A constant comes before the defaults that name it, and is the cause that is given.
    by_place: dict[tuple[str, Span | None], VerificationResult] = {}
    for check in checks:
        own = [check.entry.path] if check.entry.path in change.documents else []
        others = [path for path, found in named.items() if not found.isdisjoint(check.spellings)]
        for path in dict.fromkeys(own + others):
            for result in check.results(path):
                by_place.setdefault((path, result.claim.span), result)
    yield from by_place.values()


def _pattern(value: Value, other: Value) -> re.Pattern[str] | None:
    """Matches the ways in which docs may write a value, as far as they differ from another's."""
    forms = [re.escape(value.name)] if value.name and value.name != other.name else []
    if value.constant:
        forms += _forms(value.constant.value, value.spelling)
    elif value.expr.kind == "call" and "..." not in value.spelling:
        forms.append(re.escape(value.spelling).replace(r"\ ", " ?").replace('"', "['\"]"))
    return re.compile(rf"(?<![\w/-])(?<!\d[.,])(?:{'|'.join(forms)}){_END}") if forms else None


def _forms(value: object, spelling: str) -> list[str]:
    if value is None or isinstance(value, bool):
        return [f"(?i:{_WORDS[value]})"]
    if isinstance(value, int | float):
        number = int(value) if isinstance(value, float) and value.is_integer() else value
        spelt = sorted({spelling, str(value), str(number), f"{number:,}"}, key=len, reverse=True)
        return list(map(re.escape, spelt))
    if isinstance(value, str):
        return (
            [re.escape(value) + _STANDS_ALONE * value.isalpha()] if value.strip() else ["\"\"|''"]
        )
    if isinstance(value, tuple) and all(isinstance(part, str | int | float) for part in value):
        parts = r"""['"`]*,\s*(?:and )?['"`]*""".join(re.escape(str(part)) for part in value)
        return [rf"""[\[({{]\s*['"]?{parts}['"]?,?\s*[\])}}]""", *[parts] * (len(value) > 1)]
    return []


class _Check:
    """The search for one entry's old value."""

    def __init__(self, change: Change, changed: ChangedValue, old: re.Pattern[str]) -> None:
        self._change, self._changed, self._old = change, changed, old
        self._new = _pattern(changed.now, changed.was)
        self.entry = changed.new
        # A flag that the code spells out has a default of its own.
        self.spellings = {
            spelling
            for spelling in spellings_of(change.head, self.entry)
            if spelling in self.entry.spellings or not uses_of(change.head, spelling)
        }

    def results(self, path: str) -> Iterator[VerificationResult]:
        if not self._old.search(raw_text(self._change.head, path)):
            return
        document = self._change.document(path)
        own = [whole(block) for block in document.blocks if self._describes(document, block)]
        for stated in self._stale_in(own, Form.NAME, is_named=True):
            yield self._result(document, stated, is_sure=True)
        for mention in occurrences(document, self.spellings):
            is_bound = self._is_bound(document, mention)
            if is_bound or (is_bound is None and self._may_mean_it(mention)):
                found = list(descriptions_of(document, mention))
                is_named = bool(is_bound) or is_distinctive(mention.word.replace("-", "_"))
                for stated in self._stale_in(found, mention.form, is_named=is_named):
                    yield self._result(document, stated, is_sure=is_bound or not self._rivals)

    def _describes(self, document: Document, block: Block) -> bool:
        """Whether a block is the entry's own docstring or help text."""
        entry = self.entry
        if document.path != entry.path or entry.span is None:
            return False
        if block.docstring:
            return block.docstring.owner == entry.qualified_name
        line, first = document.line_table.line(block.text.start), entry.span.line
        if block.container != HELP or not first <= line <= first + LONGEST_DECLARATION:
            return False
        is_in_call = entry.kind is Kind.PARAMETER or line <= entry.lines[1]
        return is_in_call and not any(
            other.span and first < other.span.line <= line
            for other in entries_in(self._change.head, entry.path) or ()
            if other.kind in (Kind.PARAMETER, Kind.FUNCTION, Kind.METHOD)
        )

    def _is_bound(self, document: Document, mention: Mention) -> bool | None:
        """Whether the page says that it means this entry, or another. `None` if it doesn't say."""
        entry, docstring = self.entry, mention.block.docstring
        owners = (entry.owner, entry.owner.removesuffix(".__init__")) if entry.owner else ()
        if docstring and document.path == entry.path and docstring.owner in owners:
            return True
        if docstring and mention.word in docstring.parameters:
            return False
        if entry.kind in (Kind.PARAMETER, Kind.ATTRIBUTE):
            for reference in callees_of(document, mention):
                callee = callee_in(self._change.head, reference)
                if callee and callee.slots(entry.name):
                    return takes(callee, entry) or (None if self._rivals == set() else False)
        return None

    def _may_mean_it(self, mention: Mention) -> bool:
        entry = self.entry
        is_marked = mention.form is not Form.PROSE or mention.opens_block
        if not is_distinctive(mention.word.replace("-", "_")):
            is_inner = entry.kind is Kind.KEY and Nature.LOCAL in entry.nature
            if not is_marked or entry.is_private or is_inner:
                return False
        return self._rivals is not None and entry.kind not in self._rivals

    @cached_property
    def _rivals(self) -> set[Kind] | None:
        """The kinds of the namesakes with the old value. `None` if there are too many."""
        head, entry = self._change.head, self.entry
        near = entries_near(head, entry.name)
        kinds = {
            other.kind
            for other in near or ()
            if other.name == entry.name and other.value and other.is_private <= entry.is_private
            # `self.size = None` in a constructor says nothing about a default.
            if (other.kind, other.value) != (Kind.ATTRIBUTE, "None")
            if value_of(head, other).equals(self._changed.was)
        }
        return None if near is None else kinds

    def _stale_in(
        self, descriptions: list[Description], form: Form, *, is_named: bool
    ) -> list[StatedValue]:
        """Beside a name that can mean nothing else, the old value needs no "default"."""

        def stated(pattern: re.Pattern[str] | None) -> list[StatedValue]:
            names = self.spellings
            found = (stated_values(d, pattern, names, form) for d in descriptions if pattern)
            return [value for values in found for value in values]

        old, new = stated(self._old), stated(self._new)
        if not old or any(value.is_default for value in new) or self._may_still_apply():
            return []
        defaults = [value for value in old if value.is_default]
        return defaults or (old[:1] if is_named and not new and self._is_telling() else [])

    def _is_telling(self) -> bool:
        """Whether the old value can't stand beside the name by chance, or as one of its choices."""
        was = self._changed.was.constant
        if was is None or isinstance(was.value, bool):
            return False
        if isinstance(was.value, str):
            return len(was.value) > 3 and not was.value.isalpha() and not self._is_left_in_code()
        return isinstance(was.value, int | float) and was.value not in (-1, 0, 1, 2)

    def _may_still_apply(self) -> bool:
        """Whether the new value is a sentinel or computed, and the old one has only moved."""
        now = self._changed.now
        is_plain = now.constant is not None and now.constant.value not in (None, "", ())
        return not is_plain and Nature.REQUIRED not in self.entry.nature and self._has_moved()

    def _has_moved(self) -> bool:
        was, change = self._changed.was, self._change
        if was.constant and (was.constant.value is None or was.constant.value is False):
            return self._changed.now.constant is None or was.constant.value is False
        return self._is_left_in_code() or any(
            self._old.search(entry.value) for entry in change.difference.added
        )

    def _is_left_in_code(self) -> bool:
        text = raw_text(self._change.head, self.entry.path)
        if self.entry.path.endswith(".py"):
            text = without_prose(text)
        owner = self._change.difference.after.owner(self.entry)
        lines = text.split("\n")[owner.lines[0] - 1 : owner.lines[1]] if owner else [text]
        return any(map(self._old.search, lines))

    def _result(
        self, document: Document, stated: StatedValue, *, is_sure: bool
    ) -> VerificationResult:
        entry, was, now = self.entry, self._changed.was, self._changed.now
        what = "value" if entry.kind is Kind.CONSTANT else "default"
        old, new = (
            each.spelling if was.name == now.name else each.expr.render() for each in (was, now)
        )
        how = f"changed from `{old}` to `{new}`" if entry.value else f"is no longer `{old}`"
        is_sentinel = now.constant is None or now.constant.value is None
        is_named = bool(now.name and now.constant is None and stated.where.text == was.name)
        return self._change.refute(
            RULE.id,
            (document, stated.block, stated.where),
            Cause(f"the {what} of {entry.label} {how}", entry),
            is_sure=is_sure and (not is_sentinel or is_named or Nature.REQUIRED in entry.nature),
            fix=self._respelt(stated.where.text),
        )

    def _respelt(self, written: str) -> str | None:
        """The new value as the code spells it, if it is of the same sort as what the doc has."""
        was, now = self._changed.was, self._changed.now
        if written == was.name:
            return now.name or None
        if not (was.constant and now.constant) or now.constant.member:
            return None
        old, new = was.constant.value, now.constant.value
        if isinstance(old, bool) and isinstance(new, bool):
            spellings = {str(old): str(new), str(old).lower(): str(new).lower()}
            return spellings.get(written)
        if isinstance(old, str) and isinstance(new, str):
            return new if old and re.fullmatch(r"[\w./:~ -]+", new) else None
        return now.spelling if {type(old), type(new)} <= {int, float} else None


RULE = Rule(
    id="stale-value",
    summary="A name is given with the value that it had before the change.",
    explanation="""
        Runs only on a change. It takes each default, constant, setting and lowest version of a
        requirement that the change altered, and looks for the old value in the entry, row, item,
        section, sentence or help text about that name. The wording doesn't matter.

        A value that an example passes is left alone. So is a name whose namesake still has the old
        value, unless the page says which it means. A warning if the new default is `None` or
        computed, as it may come to the same; otherwise an error.
    """,
    example=Example(
        earlier={"kiln/__init__.py": 'SETTINGS = {"cool_down_minutes": 45}'},
        files={"kiln/__init__.py": 'SETTINGS = {"cool_down_minutes": 60}'},
        wrong="* `cool_down_minutes`: The oven stays shut for 45 minutes.",
        right="* `cool_down_minutes`: The oven stays shut for 60 minutes.",
    ),
    find=lambda document: (),
    find_stale=find_stale,
)
