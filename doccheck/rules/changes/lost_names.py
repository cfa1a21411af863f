"""Finds every mention of a name that a change took away, for `stale-name`."""

import re
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index import words
from doccheck.index.packaging.packages import project_of
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.python.references import is_distinctive
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.index.surface.spellings import own_prefixes
from doccheck.index.surface.survival import Use, whole_word
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.models import VerificationResult
from doccheck.patterns import regex
from doccheck.rules.change import Cause, Change
from doccheck.rules.changes import lost_commands, lost_modules
from doccheck.rules.changes.binding import Binding, Outcome, bind
from doccheck.rules.changes.certainty import Certainty
from doccheck.rules.changes.losses import TOP_LEVEL, Loss, losses_of
from doccheck.rules.changes.shadowing import OwnDefinitions

SHORTEST_PLAIN_WORD = 4
_RULE = "stale-name"
_OTHER_LANGUAGES = frozenset(
    "c c# c++ cpp csharp go graphql java javascript js jsx kotlin php proto ruby rust sql swift ts"
    " tsx typescript".split()
)
_HUMP = regex(r"[A-Z][a-z]")
_CALLED_SOMETHING_ELSE = regex(
    r"`*(?:\s+(?:and|or)\s+`+\w+`+)?\s+(command|package|library|table|column|header|folder"
    r"|directory|branch|extra)s?\b"
)


def find_removed(change: Change) -> Iterator[VerificationResult]:
    losses = losses_of(change)
    for path, wanted in change.search(losses, lambda path, word: losses[word].may_be_in(path)):
        if is_in_foreign_package(change.head, path):
            continue
        document = change.document(path)
        by_page: dict[tuple[int, str], list[Mention]] = {}
        for mention in occurrences(document, wanted):
            by_page.setdefault((id(mention.page), mention.word), []).append(mention)
        for (_, word), mentions in by_page.items():
            yield from _Page(change, document, losses[word], mentions).results()


class _Page:
    """The mentions of one word on one page, which may have a thing of its own by that name."""

    def __init__(
        self, change: Change, document: Document, loss: Loss, mentions: list[Mention]
    ) -> None:
        self._change, self._document, self._loss = change, document, loss
        self._entry = loss.main.entry
        self._bindings = {
            mention: bind(change, document, mention, loss.entries) for mention in mentions
        }
        self._own = OwnDefinitions(loss, self._bindings)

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
        if self._own.shadows(mention):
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
        is_by_context = (
            mention.form in (Form.NAME, Form.PROSE) and not mention.function and entry.owner
        )
        if is_by_context and loss.uses and self._owner_still_uses(entry):
            return Certainty.NONE
        if outcome is Outcome.LOST:
            return Certainty.SURE
        if loss.is_anyones and entry.kind not in TOP_LEVEL:
            return Certainty.NONE
        if entry.kind in TOP_LEVEL:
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
            not kinds.isdisjoint(TOP_LEVEL)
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
            heir = self._loss.main.successor
            is_kept = heir is not None and word in heir.entry.name and len(_HUMP.findall(word)) < 3
            if is_kept or words.users_of(head, word.lower()):
                return Certainty.NONE
            is_alone = not re.search(r"\w", mention.before + mention.after)
            is_long = len(_HUMP.findall(word)) > 2
            if not (is_alone or is_long or heir):
                return Certainty.LIKELY
        return Certainty.SURE

    def _of_plain(self, mention: Mention) -> Certainty:
        entry, word = self._entry, mention.word
        if len(word) < SHORTEST_PLAIN_WORD or mention.form is Form.PROSE or entry.is_private:
            return Certainty.NONE
        is_minor = entry.kind is not Kind.COMMAND and entry.nature & {Nature.LOOSE, Nature.LOCAL}
        noun = _CALLED_SOMETHING_ELSE.match(mention.after)
        if (is_minor and not self._loss.main.new_name) or (noun and noun[1] != entry.kind):
            return Certainty.NONE
        is_alone = mention.code is not None and " " not in mention.code.text.text.partition("(")[0]
        if is_alone and (mention.form is not Form.QUOTED or entry.kind is Kind.CHOICE):
            is_unique = mention.is_called or not words.users_of(self._change.head, word)
            return Certainty.SURE if is_unique else Certainty.LIKELY
        if mention.is_statement and entry.kind in TOP_LEVEL and word[0].isupper():
            return Certainty.SURE
        is_key = not mention.before.strip() and re.match(r" *[:=]", mention.after) is not None
        if is_key and "-" in word:
            return Certainty.SURE
        is_used = mention.form is (Form.KEYWORD if entry.kind is Kind.PARAMETER else Form.MEMBER)
        return Certainty.LIKELY if is_used or is_key else Certainty.NONE

    def _is_doubtful(self, mention: Mention) -> bool:
        loss, entry, path = self._loss, self._entry, self._document.path
        if loss.main.new_name is None:
            is_ours = entry.name.startswith(tuple(own_prefixes(self._change.base, entry.path)))
            is_borrowed = Nature.LOOSE in entry.nature or entry.kind is Kind.VARIABLE
            if is_borrowed and not is_ours and not loss.main.successor:
                return True
            if entry.is_private and path != entry.path and not mention.word.startswith("_"):
                return True
        if entry.is_private and mention.block.kind == "code" and not mention.is_statement:
            return True  # A pasted traceback shows what was, and nobody relies on it.
        home = project_of(self._change.base, entry.path)
        page_home = project_of(self._change.head, path)
        return (
            loss.may_be_inherited
            or loss.was_a_wrapper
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
