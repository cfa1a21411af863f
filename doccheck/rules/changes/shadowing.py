"""Finds where a page has a thing of its own by a name that the product lost."""

import re
from collections.abc import Mapping
from functools import cached_property

from doccheck.index import words
from doccheck.index.surface.entry import DEFINITIONS, Kind, Nature
from doccheck.mentions.occurrences import Form, Mention
from doccheck.patterns import regex
from doccheck.rules.changes.binding import Binding
from doccheck.rules.changes.losses import MEMBERS, SETTINGS, TOP_LEVEL, Loss

_CLASS = regex(r"^\W*class (\w+)(.*)", re.MULTILINE)
_BINDING_FORMS = (Form.DEFINED, Form.ASSIGNED, Form.PARAMETER)


class OwnDefinitions:
    """Those among a page's mentions of one word. An override or a setting is none."""

    def __init__(self, loss: Loss, bindings: Mapping[Mention, Binding]) -> None:
        self._loss, self._entry, self._bindings = loss, loss.main.entry, bindings
        self._own = [mention for mention in bindings if self._is_own_definition(mention)]

    def _is_own_definition(self, mention: Mention) -> bool:
        entry, holder = self._entry, mention.holder
        if mention.form is Form.MEMBER:
            return (
                mention.qualifier == "self"
                and re.match(r" *[:=](?!=)", mention.after) is not None
                and not self._overrides()
            )
        if mention.form not in _BINDING_FORMS or self._bindings[mention].entry:
            return False
        if mention.form is Form.PARAMETER:
            return mention.function not in {e.owner.rpartition(".")[2] for e in self._loss.entries}
        if holder:
            is_shown = holder.name in {each.owner_name for each in self._loss.entries}
            is_looked_up = entry.kind not in DEFINITIONS and entry.kind is not Kind.PARAMETER
            is_override = entry.kind in MEMBERS and self._has_unknown_base(mention)
            is_options = holder.is_nested and (
                mention.form is Form.ASSIGNED or entry.kind is Kind.METHOD
            )
            return not (is_shown or is_options or is_override or (is_looked_up and holder.bases))
        is_subject = any(mention.word in each.plain for each in mention.block.headings[-1:])
        if mention.form is Form.ASSIGNED:
            return not (mention.word.isupper() and (entry.kind in SETTINGS or is_subject))
        return not (is_subject or (Nature.STUB in entry.nature and entry.kind is Kind.METHOD))

    def _overrides(self) -> bool:
        """Whether the page subclasses, or shows, the class that had the name."""
        owners = {entry.owner_name for entry in self._loss.entries if entry.kind in MEMBERS}
        return any(owners & {name, *bases} for name, bases in self._classes_shown.items())

    @cached_property
    def _classes_shown(self) -> dict[str, set[str]]:
        """The page's classes, each with the words in the list of its bases."""
        classes: dict[str, set[str]] = {}
        for block in next(iter(self._bindings)).page.blocks:
            for name, bases in _CLASS.findall(block.text.text):
                classes.setdefault(name, set()).update(re.findall(r"\w+", bases))
        return classes

    def _has_unknown_base(self, mention: Mention) -> bool:
        """Whether its class may derive from one of ours, in a way that the index can't follow."""
        holder, direct = (mention.holder.name, mention.holder.bases) if mention.holder else ("", ())
        # A mixin's methods override those of the bases that it is mixed with.
        mixed = (each for each in self._classes_shown.values() if holder in each)
        bases = [*direct, *sorted(set().union(*mixed) - {holder, *direct})]
        for base in bases:
            bases += sorted(self._classes_shown.get(base, set()).difference(bases))
        owners = {entry.owner_name for entry in self._loss.entries}
        return any(
            words.files_with_class(self._loss.change.base, base)
            if base not in mention.page.own_names
            else base in owners and base not in direct
            for base in bases
        )

    def shadows(self, mention: Mention) -> bool:
        if mention in self._own:
            return True
        members = [own for own in self._own if own.holder or own.form is Form.MEMBER]
        if mention.form is Form.MEMBER:
            return any(own.form is not Form.PARAMETER for own in members)
        if mention.form is Form.KEYWORD:
            return any(own.form is Form.PARAMETER or own in members for own in self._own)
        is_imported = any(each.is_import for each in mention.page.bindings.get(mention.word, ()))
        return bool(self._own) or (is_imported and self._entry.kind not in TOP_LEVEL)
