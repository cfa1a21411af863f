"""Finds every mention of a name that a change took away, for `stale-name`."""

import builtins
import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from doccheck.documents import Document
from doccheck.index import words
from doccheck.index.packaging.packages import project_of
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.python import classes, resolving
from doccheck.index.python.foreign import attributes_of, is_standard_name
from doccheck.index.python.references import is_distinctive
from doccheck.index.python.values import ClassValue
from doccheck.index.surface.difference import Removed
from doccheck.index.surface.entry import DEFINITIONS, Entry, Kind, Nature
from doccheck.index.surface.survival import Use, uses_of, whole_word
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.models import VerificationResult
from doccheck.patterns import regex
from doccheck.rules.change import Cause, Change
from doccheck.rules.changes import lost_commands, lost_modules
from doccheck.rules.changes.binding import Binding, Outcome, bind
from doccheck.rules.changes.certainty import Certainty

SHORTEST_PLAIN_WORD = 4
_RULE = "stale-name"
_TOP_LEVEL = (Kind.CLASS, Kind.FUNCTION, Kind.CONSTANT, Kind.EXPORT)
_MEMBERS = (Kind.METHOD, Kind.ATTRIBUTE)
_SETTINGS = (Kind.ATTRIBUTE, Kind.PARAMETER, Kind.KEY, Kind.STRING, Kind.VARIABLE)
_BINDING_FORMS = (Form.DEFINED, Form.ASSIGNED, Form.PARAMETER)
_OTHER_LANGUAGES = frozenset(
    "c c# c++ cpp csharp go graphql java javascript js jsx kotlin php proto ruby rust sql swift ts"
    " tsx typescript".split()
)
_CALLED_SOMETHING_ELSE = regex(
    r"`*(?:\s+(?:and|or)\s+`+\w+`+)?\s+(?:command|package|library|table|column|header|folder"
    r"|directory|branch|extra)s?\b"
)


def find_removed(change: Change) -> Iterator[VerificationResult]:
    losses = _losses(change)
    for path, spellings in change.search(losses):
        wanted = [word for word in spellings if losses[word].may_be_in(path)]
        if not wanted or is_in_foreign_package(change.head, path):
            continue
        document = change.document(path)
        by_page: dict[tuple[int, str], list[Mention]] = {}
        for mention in occurrences(document, wanted):
            by_page.setdefault((id(mention.page), mention.word), []).append(mention)
        for (_, word), mentions in by_page.items():
            yield from _Page(change, document, losses[word], mentions).results()


def _losses(change: Change) -> dict[str, "_Loss"]:
    losses: dict[str, _Loss] = {}
    elsewhere = lost_modules.now_dependencies(change)
    for removed in change.difference.removed:
        entry = removed.entry
        if entry.kind in (Kind.REQUIREMENT, Kind.EXTRA) or entry.name.endswith("__"):
            continue
        if not entry.path.startswith(elsewhere):
            for spelling in _spellings(entry):
                losses.setdefault(spelling, _Loss(change, spelling)).removed.append(removed)
    return losses


def _spellings(entry: Entry) -> list[str]:
    """A library may offer a field as `max-size` in a settings file, or as `--max-size`."""
    dashed = entry.name.replace("_", "-")
    has_dashed = entry.kind in _SETTINGS and dashed != entry.name and not entry.is_private
    derived = [dashed, f"--{dashed}"] if has_dashed and dashed.islower() else []
    long_aliases = [alias for alias in entry.aliases if alias.startswith("--")]
    return list(dict.fromkeys([entry.name, *long_aliases, *derived]))


@dataclass
class _Loss:
    """All that a change removed under one spelling."""

    change: Change
    word: str
    removed: list[Removed] = field(default_factory=list)

    @cached_property
    def entries(self) -> list[Entry]:
        return [each.entry for each in self.removed]

    @cached_property
    def main(self) -> Removed:
        """What a bare mention is taken to mean."""

        def rank(each: Removed) -> tuple[bool, ...]:
            entry = each.entry
            is_minor = entry.kind is Kind.EXPORT or Nature.LOOSE in entry.nature
            is_derived = self.word not in entry.spellings
            return is_derived, is_minor, entry.is_private, not each.new_name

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
        if entry.kind not in _MEMBERS or self.main.new_name:
            return False
        owner = resolving.owner_of_docstring(base, entry.path, entry.owner)
        foreign = classes.foreign_bases(base, owner) if isinstance(owner, ClassValue) else ()
        return any(self.word in (attributes_of(name) or {self.word}) for name in foreign)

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
        if self.main.entry.kind in (Kind.MODULE, Kind.PATH, Kind.SCRIPT, Kind.COMMAND):
            return True
        if Use.CALLABLE not in self.uses:
            return True
        text = self.change.head.text(path) or ""
        return any(
            path == entry.path
            or (not entry.is_private and entry.owner_name.lower() in text.lower())
            for entry in self.entries
            if entry.kind in DEFINITIONS or entry.kind in (Kind.PARAMETER, Kind.CHOICE)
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
        if self.word == entry.name:
            return name
        return "--" * self.word.startswith("--") + name.replace("_", "-")


def _is_its_own_thing(removed: Removed) -> bool:
    """Not a mere use of a name, nor a part of something that went as a whole."""
    entry = removed.entry
    is_declared = entry.kind in DEFINITIONS or entry.kind is Kind.PARAMETER
    return is_declared and entry.kind is not Kind.EXPORT and bool(removed.owner or not entry.owner)


class _Page:
    """The mentions of one word on one page, which may have a thing of its own by that name."""

    def __init__(
        self, change: Change, document: Document, loss: _Loss, mentions: list[Mention]
    ) -> None:
        self._change, self._document, self._loss = change, document, loss
        self._entry = loss.main.entry
        self._bindings = {
            mention: bind(change, document, mention, loss.entries) for mention in mentions
        }
        self._own = [mention for mention in mentions if self._is_own_definition(mention)]

    def results(self) -> Iterator[VerificationResult]:
        for mention, binding in self._bindings.items():
            if certainty := self._certainty(mention, binding):
                yield self._result(mention, binding.entry, certainty)

    def _result(
        self, mention: Mention, meant: Entry | None, certainty: Certainty
    ) -> VerificationResult:
        loss = self._loss
        removed = next((each for each in loss.removed if each.entry is meant), loss.main)
        entry, successor = removed.entry, removed.successor
        if successor and successor.is_proved:
            how = "moved" if entry.kind is Kind.PATH else "renamed"
            cause = Cause(f"{entry.label} was {how} to `{removed.new_name}`", successor.entry)
        else:
            cause = Cause(f"{entry.label} was removed", entry, is_at_base=True)
        fix = loss.new_word(removed, is_bound=meant is not None)
        if fix and _would_clash(mention, fix):
            fix = None
        return self._change.refute(
            _RULE,
            (self._document, mention.block, mention.where),
            cause,
            is_sure=certainty is Certainty.SURE,
            fix=fix,
            suggestion=loss.respell(entry, successor.entry.name) if successor else None,
        )

    def _certainty(self, mention: Mention, binding: Binding) -> Certainty:
        change, loss, entry = self._change, self._loss, self._entry
        if entry.kind in (Kind.MODULE, Kind.PATH):
            return lost_modules.certainty(change, mention, entry)
        if entry.kind in (Kind.SCRIPT, Kind.COMMAND) or mention.word.startswith("--"):
            if found := lost_commands.certainty(change, self._document, mention, loss.main):
                return found if loss.word in entry.spellings or not loss.uses else Certainty.NONE
            if entry.kind is not Kind.COMMAND:
                return Certainty.NONE
        if binding.outcome is Outcome.OTHER:
            return Certainty.NONE
        if binding.entry:
            return self._of_bound(mention, binding.outcome, binding.entry)
        if self._is_shadowed(mention):
            return Certainty.NONE
        if choice := self._of_choice(mention):
            return choice
        is_call = mention.is_called and entry.kind in (Kind.FUNCTION, Kind.METHOD, Kind.CLASS)
        if (Use.CALLABLE in loss.uses if is_call else loss.uses) or loss.is_anyones:
            return Certainty.NONE
        if not self._fits_kind(mention):
            return Certainty.NONE
        is_telling = is_distinctive(loss.word) or self._names_owner(mention)
        found = self._of_distinctive(mention) if is_telling else self._of_plain(mention)
        return min(found, Certainty.LIKELY) if self._is_doubtful(mention) else found

    def _of_bound(self, mention: Mention, outcome: Outcome, entry: Entry) -> Certainty:
        loss = self._loss
        is_by_context = mention.form is Form.NAME and not mention.function and entry.owner
        if is_by_context and loss.uses and self._owner_still_uses(entry):
            return Certainty.NONE
        if outcome is Outcome.LOST:
            return Certainty.SURE
        if loss.is_anyones and entry.kind not in _TOP_LEVEL:
            return Certainty.NONE
        if entry.kind in _TOP_LEVEL:
            is_replaced = any(loss.word in new.spellings for new in self._change.difference.added)
            is_exported = entry.kind is Kind.EXPORT and loss.uses
            return Certainty.NONE if is_replaced or is_exported else Certainty.SURE
        if loss.uses or loss.may_be_passed_on:
            return Certainty.NONE
        return Certainty.LIKELY if loss.may_be_inherited else Certainty.SURE

    def _owner_still_uses(self, entry: Entry) -> bool:
        """As a function does whose parameter became an attribute, a key or a local variable."""
        owner = next((each.owner for each in self._loss.removed if each.entry is entry), None)
        if owner is None:
            return True
        code = self._change.difference.after.definition(owner)
        return whole_word(entry.name).search(code) is not None

    def _of_choice(self, mention: Mention) -> Certainty:
        """`finish="gloss"`, or the word in the entry on `finish`."""
        for removed in self._loss.removed:
            entry = removed.entry
            holder = re.escape(entry.owner.rpartition(".")[2])
            if entry.kind is not Kind.CHOICE or mention.form is Form.PROSE or not holder:
                continue
            is_given = re.search(rf"(?<!\w){holder}\W{{1,5}}\Z", mention.before)
            is_described = re.match(rf"\W*{holder}\b", mention.block.text.text)
            if (is_given or is_described) and not self._is_still_allowed(entry):
                return Certainty.SURE
        return Certainty.NONE

    def _is_still_allowed(self, choice: Entry) -> bool:
        """The list may have moved into an alias, or another function may have such a parameter."""
        change, name = self._change, choice.owner.rpartition(".")[2]
        if not self._loss.uses:
            return False
        paths = words.files_using(change.head, choice.name)
        is_added = any(choice.name == entry.name for entry in change.difference.added)
        return is_added or any(words.file_uses(change.head, path, name) for path in paths)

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
            is_override = entry.kind in _MEMBERS and self._has_unknown_base(mention)
            is_options = holder.is_nested and mention.form is Form.ASSIGNED
            return not (is_shown or is_options or is_override or (is_looked_up and holder.bases))
        if mention.form is Form.ASSIGNED:
            return not (mention.word.isupper() and entry.kind in _SETTINGS)
        is_subject = any(mention.word in each.plain for each in mention.block.headings[-1:])
        return not (is_subject or (Nature.STUB in entry.nature and entry.kind is Kind.METHOD))

    def _overrides(self) -> bool:
        """Whether the page subclasses, or shows, the class that had the name."""
        owners = {entry.owner_name for entry in self._loss.entries if entry.kind in _MEMBERS}
        classes_shown = (
            re.findall(r"^\W*class .*", block.text.text, re.MULTILINE)
            for block in next(iter(self._bindings)).page.blocks
        )
        return any(
            owners & set(re.findall(r"\w+", line)) for found in classes_shown for line in found
        )

    def _has_unknown_base(self, mention: Mention) -> bool:
        """Whether its class has a base that the page doesn't import, and that may be ours."""
        bases = mention.holder.bases if mention.holder else ()
        return any(
            base not in mention.page.own_names and words.files_with_class(self._change.base, base)
            for base in bases
        )

    def _is_shadowed(self, mention: Mention) -> bool:
        if mention in self._own:
            return True
        members = [own for own in self._own if own.holder or own.form is Form.MEMBER]
        if mention.form is Form.MEMBER:
            return any(own.form is not Form.PARAMETER for own in members)
        if mention.form is Form.KEYWORD:
            return any(own.form is Form.PARAMETER or own in members for own in self._own)
        is_imported = any(each.is_import for each in mention.page.bindings.get(mention.word, ()))
        return bool(self._own) or (is_imported and self._entry.kind not in _TOP_LEVEL)

    def _fits_kind(self, mention: Mention) -> bool:
        """A variable of an example is no parameter, and a keyword is no function."""
        kinds = {entry.kind for entry in self._loss.entries}
        if mention.form is Form.KEYWORD and mention.function:
            return not kinds <= {Kind.CLASS, Kind.FUNCTION, Kind.EXPORT}
        if mention.form is not Form.NAME or not mention.is_statement:
            return True
        is_parameter = any(
            other.form is Form.PARAMETER and other.block is mention.block
            for other in self._bindings
        )
        owners = {entry.owner_name for entry in self._loss.entries if entry.owner}
        return bool(
            not kinds.isdisjoint(_TOP_LEVEL)
            or is_parameter
            or mention.word.isupper()
            or (mention.is_called and Kind.METHOD in kinds)
            or mention.function.rpartition(".")[2] in owners
        )

    def _names_owner(self, mention: Mention) -> bool:
        """As `Oven.heat` and `Oven(heat=2)` do, whether or not the index can follow `Oven`."""
        written = mention.function if mention.form is Form.KEYWORD else mention.qualifier
        last = written.removesuffix("()").rpartition(".")[2]
        return bool(last) and any(last == entry.owner_name for entry in self._loss.entries)

    def _of_distinctive(self, mention: Mention) -> Certainty:
        word, head = mention.word, self._change.head
        if mention.form is Form.PROSE and "_" not in word and not mention.is_called:
            # A class may be named for a product, such as `GitHub`, which prose goes on naming.
            is_kept = any(word in entry.name for entry in self._change.difference.added)
            if is_kept or words.users_of(head, word.lower()):
                return Certainty.NONE
            is_alone = not re.search(r"\w", mention.before + mention.after)
            is_long = len(re.findall(r"[A-Z][a-z]", word)) > 2
            if not (is_alone or is_long or self._loss.main.successor):
                return Certainty.LIKELY
        return Certainty.SURE

    def _of_plain(self, mention: Mention) -> Certainty:
        entry, word = self._entry, mention.word
        if len(word) < SHORTEST_PLAIN_WORD or mention.form is Form.PROSE or entry.is_private:
            return Certainty.NONE
        is_minor = not entry.nature.isdisjoint((Nature.LOOSE, Nature.LOCAL))
        if (is_minor and not self._loss.main.new_name) or _CALLED_SOMETHING_ELSE.match(
            mention.after
        ):
            return Certainty.NONE
        is_alone = mention.code is not None and " " not in mention.code.text.text.partition("(")[0]
        if (is_alone and mention.form is not Form.QUOTED) or (
            is_alone and entry.kind is Kind.CHOICE
        ):
            is_unique = mention.is_called or not words.users_of(self._change.head, word)
            return Certainty.SURE if is_unique else Certainty.LIKELY
        if mention.is_statement and entry.kind in _TOP_LEVEL and word[0].isupper():
            return Certainty.SURE
        is_key = not mention.before.strip() and re.match(r" *[:=]", mention.after) is not None
        if is_key and "-" in word:
            return Certainty.SURE
        is_used = mention.form is (Form.KEYWORD if entry.kind is Kind.PARAMETER else Form.MEMBER)
        return Certainty.LIKELY if is_used or is_key else Certainty.NONE

    def _is_doubtful(self, mention: Mention) -> bool:
        loss, entry, path = self._loss, self._entry, self._document.path
        if loss.main.new_name is None:
            is_ours = entry.name.lower().startswith(tuple(lost_modules.prefixes(self._change)))
            is_borrowed = Nature.LOOSE in entry.nature or entry.kind is Kind.VARIABLE
            if is_borrowed and not is_ours and not loss.main.successor:
                return True
            if entry.is_private and path != entry.path and not mention.word.startswith("_"):
                return True
        home = project_of(self._change.base, entry.path)
        page_home = project_of(self._change.head, path)
        return (
            loss.may_be_inherited
            or loss.may_be_passed_on
            or mention.block.language in _OTHER_LANGUAGES
            or bool(home and page_home and home != page_home and not is_distinctive(mention.word))
        )


def _would_clash(mention: Mention, new: str) -> bool:
    """Whether the call has that keyword already, or the example a thing of that name."""
    text = mention.block.text.text
    if mention.form in (Form.KEYWORD, Form.PARAMETER):
        return new in mention.keywords
    is_bare = mention.is_statement and mention.form is not Form.MEMBER
    return (is_bare and new in mention.page.own_names) or (
        mention.block.is_prose and whole_word(new).search(text) is not None
    )
