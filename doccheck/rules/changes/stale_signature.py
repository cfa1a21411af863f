"""A signature, a call or a type that agreed with a definition before the change reshaped it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from doccheck.documents import Block, Document, Located
from doccheck.index import words
from doccheck.index.python.references import is_distinctive
from doccheck.index.python.values import Found
from doccheck.index.surface.difference import Kept
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.index.surface.value_changes import entries_near
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.shown_text import raw_text
from doccheck.models import VerificationResult
from doccheck.patterns import regex
from doccheck.rules.change import Cause, Change
from doccheck.rules.changes.binding import is_entry, references_of, resolve
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.brackets import Brackets
from doccheck.syntax.expressions import RECEIVERS

LONGEST_SIGNATURE = 2000
_FUNCTIONS = (Kind.FUNCTION, Kind.METHOD)
_WAYS_TO_USE = frozenset({Nature.ASYNC, Nature.PROPERTY, Nature.DEPRECATED})
_AWAITS = regex(r"\b(?:await|async|return|yield|lambda)\b")
_PARAMETER = regex(r"\\?\*?\\?\*?(\w+)\s*(?:$|[:=])")
_SAYS_NOTHING = regex(r"(?i)\b(?:none|nothing)\b")
_SCALARS = frozenset("str bytes int float bool list dict set tuple".split())


@dataclass
class _Reshaped:
    """A function whose parameters, or the way to use it, changed."""

    old: Entry
    new: Entry
    now_required: list[str]
    now_optional: list[str]

    @property
    def name(self) -> str:
        return self.new.owner_name if self.new.name == "__init__" else self.new.name

    @property
    def is_used_otherwise(self) -> bool:
        return not _WAYS_TO_USE.isdisjoint(self.old.nature ^ self.new.nature)


def find_stale(change: Change) -> Iterator[VerificationResult]:
    by_name: dict[str, list[_Reshaped]] = {}
    for function in _reshaped(change):
        by_name.setdefault(function.name, []).append(function)

    def may_be_stale(path: str, name: str) -> bool:
        text = raw_text(change.head, path).replace("\\_", "_")
        return any(
            function.is_used_otherwise or all(old in text for old in function.old.signature)
            for function in by_name[name]
        )

    for path, names in change.search(by_name, may_be_stale):
        document = change.document(path)
        for mention in occurrences(document, names):
            for function in by_name[mention.word]:
                fault = _in_signature(mention, function) or _in_use(mention, function)
                if fault and _means(change, document, mention, function):
                    where, how, is_sure = fault
                    place = document, mention.block, where
                    cause = Cause(f"{function.new.label} {how}", function.new)
                    yield change.refute(RULE.id, place, cause, is_sure=is_sure)
                    break
    for pair in change.difference.kept:
        if pair.old.type != pair.new.type and pair.new.path in change.documents:
            yield from _in_own_docstring(change, pair)


def _reshaped(change: Change) -> Iterator[_Reshaped]:
    difference = change.difference
    heirs = {each.successor.entry for each in difference.removed if each.successor}
    required: dict[tuple[str, str], list[str]] = {}
    optional: dict[tuple[str, str], list[str]] = {}
    for new in difference.added:
        if Nature.REQUIRED in new.nature and new not in heirs:
            required.setdefault((new.path, new.owner), []).append(new.name)
    for old, new in difference.kept:
        if Nature.REQUIRED in old.nature - new.nature:
            optional.setdefault((new.path, new.owner), []).append(new.name)
    for old, new in difference.kept:
        if {old.kind, new.kind} <= set(_FUNCTIONS) and not new.is_private:
            key = new.path, new.qualified_name
            found = _Reshaped(old, new, required.get(key, []), optional.get(key, []))
            has_lost = not set(old.signature) <= set(new.signature)
            if found.now_required or found.now_optional or found.is_used_otherwise or has_lost:
                yield found


def _in_signature(mention: Mention, function: _Reshaped) -> tuple[Located, str, bool] | None:
    """A written signature, or an override, that has just the parameters of the base."""
    is_declared = mention.form is Form.DEFINED
    if not mention.is_called or (mention.is_statement and not is_declared):
        return None
    written = _written_parameters(mention)
    names = tuple(name for name in written if name not in RECEIVERS)
    if not (written or is_declared) or names != function.old.signature:
        return None
    if function.now_required:
        return mention.where, f"now requires `{function.now_required[0]}`", True
    if len(names) > len(function.new.signature) and mention.code:
        lost = next(name for name in names if name not in function.new.signature)
        if not any(name.endswith(("args", "options")) for name in function.new.signature[-1:]):
            return mention.where, f"no longer takes `{lost}`", True
    shows_defaults = any("=" in text for text in written.values())
    optional = [name for name in function.now_optional if "=" not in written.get(name, "=")]
    if optional and shows_defaults and ":" in mention.before + mention.after:
        return mention.where, f"no longer requires `{optional[0]}`", False
    return None


def _written_parameters(mention: Mention) -> dict[str, str]:
    """The text of each by its name. An argument that is no name makes it a call."""
    text = mention.block.text.text[mention.end : mention.end + LONGEST_SIGNATURE]
    group = Brackets(text).around(1)
    starts = [0, *group.stops] if group else []
    parts = [text[start + 1 : end].strip(" \t\n.") for start, end in pairwise(starts)]
    named = [(_PARAMETER.match(part), part) for part in parts if part.strip("*/\\")]
    return {match[1] if match else "?": part for match, part in named}


def _in_use(mention: Mention, function: _Reshaped) -> tuple[Located, str, bool] | None:
    """A call or an attribute in an example, written for what the function was."""
    gained, lost = (
        function.new.nature - function.old.nature,
        function.old.nature - function.new.nature,
    )
    is_use = mention.is_statement and mention.form in (Form.NAME, Form.MEMBER)
    if Nature.PROPERTY in gained and mention.is_called and (is_use or mention.code):
        return mention.where, "is now a property", True
    if mention.form is Form.DEFINED and Nature.ASYNC in gained and "async " not in mention.before:
        return mention.where, "is now async", True
    if not is_use or function.new.name == "__init__":
        return None
    if Nature.PROPERTY in lost and not mention.is_called:
        return mention.where, "is no longer a property", True
    is_passed_on = mention.function or _AWAITS.search(mention.before)
    if Nature.ASYNC in gained and mention.is_called and not is_passed_on:
        return mention.where, "is now async", True
    if Nature.ASYNC in lost and re.search(r"\bawait [\w.]*\Z", mention.before):
        is_plain = function.new.type == function.old.type != ""
        return (mention.where, "is no longer async", True) if is_plain else None
    return (mention.where, "is now deprecated", False) if Nature.DEPRECATED in gained else None


def _means(change: Change, document: Document, mention: Mention, function: _Reshaped) -> bool:
    """By what the page imports or inherits, or else as the only function of that name and form."""
    old, path = function.old, change.former_path(document.path) or document.path
    for reference in references_of(mention):
        found = resolve(change.base, path, reference)
        if isinstance(found, Found):
            return is_entry(found, old) or (old.name == "__init__" and found.path == old.path)
    is_own = mention.form is Form.DEFINED and not (mention.holder and mention.holder.bases)
    if is_own or (mention.word in mention.page.bindings and not mention.holder):
        return False
    if not is_distinctive(mention.word) and (mention.is_statement or len(old.signature) < 2):
        return False
    near = entries_near(change.head, mention.word)
    return near is not None and not any(
        (other.signature, other.nature & _WAYS_TO_USE) == (old.signature, old.nature & _WAYS_TO_USE)
        for other in near
        if other.name == old.name and other.kind in _FUNCTIONS and other is not function.new
        if old.name != "__init__" or other.owner == old.owner
        # A method of one class may be described under the name of another.
        if not _is_page_about(mention, function.new)
    )


def _is_page_about(mention: Mention, entry: Entry) -> bool:
    lead = mention.block.lead.text.text if mention.block.lead else ""
    titles = [lead, *(heading.plain for heading in mention.block.headings)]
    return bool(entry.owner) and any(entry.owner_name in title for title in titles)


def _in_own_docstring(change: Change, pair: Kept) -> Iterator[VerificationResult]:
    """The entry on a parameter or a result, which still has a type that its annotation dropped."""
    old, new = pair
    is_result = new.kind in _FUNCTIONS
    is_void = is_result and new.type == "None" and old.type not in ("", "Any")
    dropped = _dropped_types(change, old.type, new.type)
    if not (is_void or dropped):
        return
    document = change.document(new.path)
    owners = [new.qualified_name] if is_result else [new.owner, new.owner.removesuffix(".__init__")]
    for block in document.blocks:
        if not (block.docstring and block.docstring.owner in owners):
            continue
        if is_void and _gives_result(block) and not _SAYS_NOTHING.search(block.text.text):
            cause = Cause(f"{new.label} no longer returns anything", new)
            where = block.text.strip().lines()[0].strip()
            yield change.refute(RULE.id, (document, block, where), cause, is_sure=True)
        elif block.section == "returns" if is_result else new.name in [n.text for n in block.names]:
            typed = block.annotation or Located("")
            stale = (match for match in re.finditer(r"\w+", typed.text) if match[0] in dropped)
            if match := next(stale, None):
                cause = Cause(f"the type of {new.label} changed to `{new.type}`", new)
                place = document, block, typed.group(match)
                yield change.refute(RULE.id, place, cause, is_sure=False)


def _gives_result(block: Block) -> bool:
    """An entry under "Returns", or the paragraph that stands there if no type is written."""
    title = block.lead.plain if block.lead and block.is_prose else ""
    return block.section == "returns" or title in ("Return", "Returns")


def _dropped_types(change: Change, old: str, new: str) -> set[str]:
    """None if the new annotation has an alias or a protocol, which may cover the old type."""

    def is_concrete(name: str) -> bool:
        return name in _SCALARS or bool(words.files_with_class(change.base, name))

    was, now = (
        {
            name.lower() if name.lower() in _SCALARS else name
            for name in re.findall(r"\w+(?![\w.])", text)
        }
        - {"Optional", "Union", "None"}
        for text in (old, new)
    )
    if not (now and was - now) or not all(name in _SCALARS for name in now):
        return set()
    return {name for name in was - now if is_concrete(name) and (name, now) != ("int", {"float"})}


RULE = Rule(
    id="stale-signature",
    summary="A signature, a call or a type is written for what a function was before the change.",
    explanation="""
        Runs only on a change. It reports a written signature or an override that has just the old
        parameters, where the function has since lost one or requires another. It also reports a
        call of what became async or a property, the reverse of those, and a "Returns" section of
        what no longer returns anything. These are errors.

        A warning for an example that uses what the change deprecated, for a parameter that has
        become optional, and for a type that a docstring keeps and the annotation dropped.
    """,
    example=Example(
        earlier={"kiln/__init__.py": "class Oven:\n    def get_plan(self, pot): ..."},
        files={"kiln/__init__.py": "class Oven:\n    def get_plan(self, pot, shelf): ..."},
        wrong="* `get_plan(self, pot)`",
        right="* `get_plan(self, pot, shelf)`",
    ),
    find=lambda document: (),
    find_stale=find_stale,
)
