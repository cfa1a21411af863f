"""A stated default that differs from the code's."""

import re
from collections.abc import Iterator
from dataclasses import replace

from doccheck.documents import Document
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.callees import Callee, CalleeReference, resolve_callee
from doccheck.index.python.classes import is_enum
from doccheck.index.python.comparison import same_value, spell
from doccheck.index.python.constants import Constant, constant, literal, variable_named
from doccheck.index.python.default_slots import (
    ALWAYS_SENTINELS,
    attribute_slots,
    is_sentinel,
    names_unset,
    slots_anywhere,
    spelt_default,
)
from doccheck.index.python.inference import alternatives
from doccheck.index.python.references import Trust, is_distinctive
from doccheck.index.python.signature import Slot
from doccheck.index.python.values import ClassValue, FunctionValue, Unknown, Value, Variable
from doccheck.index.spelling import parts_of
from doccheck.index.surface.definitions import plain_value
from doccheck.index.surface.facets import Facet
from doccheck.index.surface.key_defaults import class_key_defaults, key_defaults
from doccheck.mentions.default_statements import default_statements, optional_entries
from doccheck.models import Claim, Evidence, Lookup, Reason
from doccheck.patterns import regex
from doccheck.rules.query import Query, absent, found, unknown, unresolved
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import Expr

_MESSAGE_KEY = regex(r"[a-z][\w-]*(?:\.\w+)+")


def find(document: Document) -> Iterator[Claim]:
    for stated, block, name, about, excuses, is_source in default_statements(document):
        query = DefaultIs(
            callee=about,
            name=name,
            stated=stated.value,
            written=stated.where.text,
            has_unit=stated.has_unit,
            is_in_signature=is_source,
            is_attribute=block.section == "attributes"
            or (block.docstring is not None and block.docstring.kind == "attribute"),
        )
        subject = f"{name}={stated.where.text}"
        yield document.claim(RULE.id, stated.where, block, query, subject, excuses=excuses)
    for word, entry in optional_entries(document):
        optional = IsOptional(callee=entry.callee(document), name=entry.plain_name)
        yield document.claim(RULE.id, word, entry.block, optional, f"{entry.plain_name}: optional")


class IsOptional(Query):
    """A docstring's entry marked `optional`."""

    callee: CalleeReference
    name: str

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        if not (slots := target.slots(self.name)):
            return unknown(f"{target.label} doesn't declare it", Reason.FOLLOWS_UNKNOWN)
        if not all(slot.is_required for slot in slots):
            return found(target.place(project, self.name))
        return _required(project, target, self.name, "optional")


def _required(project: Project, target: Callee, name: str, claimed: str) -> Evidence:
    """The verdict on docs by which a required parameter may be left out."""
    if decorated := next((s for s in target.signatures if s.decorators), None):
        return unknown(f"`@{decorated.decorators[0].tail}` may supply it", Reason.OPAQUE_DECORATOR)
    if (body := target.signatures[-1].definition.body) and body.is_empty and body.ends_by_raising:
        return unknown("its implementations may have a default", Reason.SUBCLASS)
    if target.inherits_constructor:
        return unknown("its base class serves others too", Reason.SUBCLASS)
    if len(target.slots(name)) < len(target.signatures):
        return unknown("an overload does without it", Reason.AMBIGUOUS)
    if target.signatures[-1].path.endswith(".pyi"):
        return unknown("the stub may leave its default out", Reason.USED_ELSEWHERE)
    if claimed != "optional" and parts_of(target.signatures[-1].definition.name)[:1] == ["set"]:
        return unknown("the docs may give the value before it is set", Reason.GUESSED_OWNER)
    if any(_may_be_none(slot) for slot in target.slots(name)):
        return unknown("the docs may mean that it can be `None`", Reason.NOT_COMPARABLE)
    summary = f"`{name}` of {target.label} is required, not {claimed}"
    return absent(summary, target.place(project, name), inferred=True)


def _may_be_none(slot: Slot) -> bool:
    if slot.annotation is None:
        return slot.is_rebound or slot.is_tested
    return any(option.tail in ("None", "Any") for option in alternatives(slot.annotation))


class DefaultIs(Query):
    callee: CalleeReference
    name: str
    stated: Expr
    written: str
    has_unit: bool = False
    """Whether a unit follows the number, which the code may count differently."""
    is_in_signature: bool = False
    """Whether a directive gives it as source, rather than words that say what it comes to."""
    is_attribute: bool = False
    """Whether it is said of an attribute, which whatever makes the object may fill in."""

    def look_up(self, project: Project) -> Evidence:
        if not self.is_attribute and (required := self._if_required(project)):
            return required
        slots, holder, trust = self._slots(project)
        answer = self._among(project, slots, holder, trust)
        if answer.status is Lookup.ABSENT and holder and self._may_be_of_settings(project, slots):
            return unknown("a class has a field with this default", Reason.AMBIGUOUS)
        is_bound = bool(holder) or self.callee.owner is not None
        if answer.status is Lookup.FOUND or (is_bound and (slots or self.callee.owner is None)):
            return answer
        return self._as_key(project, answer)

    def _may_be_of_settings(self, project: Project, parameters: list[Slot]) -> bool:
        """A page's list may be of the settings that a function is called with."""
        if self.callee.owner is not None or self.is_in_signature or not self.callee.siblings:
            return False
        if any(slot.owner for slot in parameters):
            return False
        others = slots_anywhere(project, self.name, self.callee.siblings)
        fields = [slot for slot in others if slot.owner]
        return self._among(project, fields, "", Trust.LIKELY).status is Lookup.FOUND

    def _facets(self, project: Project) -> list[Facet]:
        if self.callee.owner is not None:
            return class_key_defaults(project, self.callee.path, self.callee.owner, self.name)
        is_specific = is_distinctive(self.name.replace("-", "_"))
        return key_defaults(project, self.name) if is_specific else []

    def _as_key(self, project: Project, otherwise: Evidence) -> Evidence:
        """A name that is no parameter may be a key of the settings, or a variable."""
        facets = self._facets(project)
        compared = [(f, same_value(self.stated, f.value) if f.value else None) for f in facets]
        if agreeing := next((facet for facet, is_same in compared if is_same), None):
            return found(agreeing.entry.place, inferred=True)
        if not facets or otherwise.reason not in (Reason.UNDECLARED, Reason.COMPUTED):
            return otherwise
        facet, is_same = compared[0]
        if any(other.value != facet.value for other in facets):
            return unknown("it has several defaults", Reason.AMBIGUOUS)
        if is_same is None or self.has_unit or self.stated.tail.isupper():
            return unknown("the two can't be compared", Reason.NOT_COMPARABLE)
        # `None` says that the key is not set, whatever the code then falls back to.
        if facet.value is None or is_sentinel(facet.value) or self.stated.is_name("None"):
            return unknown("the code's default may stand for the stated one", Reason.COMPUTED)
        real = spell(facet.value) or facet.source.render()
        summary = f"`{self.name}` defaults to `{real}`, not `{self.written}`"
        return absent(summary, facet.entry.place, inferred=True)

    def _among(self, project: Project, slots: list[Slot], holder: str, trust: Trust) -> Evidence:
        answers = [self._compare(project, slot, holder, trust) for slot in slots if slot.default]
        for status in (Lookup.FOUND, Lookup.UNKNOWN):
            if answer := next((answer for answer in answers if answer.status is status), None):
                return answer
        if len({spelt_default(project, slot) for slot in slots if slot.default}) > 1:
            return unknown("it has several defaults", Reason.AMBIGUOUS)
        return (
            answers[-1]
            if answers
            else unknown(f"no default of `{self.name}` was found", Reason.UNDECLARED)
        )

    def _if_required(self, project: Project) -> Evidence | None:
        target = resolve_callee(project, self.callee) if self.callee.owner is not None else None
        slots = target.slots(self.name) if isinstance(target, Callee) else []
        if isinstance(target, Callee) and slots and all(slot.is_required for slot in slots):
            return _required(project, target, self.name, f"`{self.written}` by default")
        return None

    def _slots(self, project: Project) -> tuple[list[Slot], str, Trust]:
        target = resolve_callee(project, self.callee, self.name)
        if isinstance(target, Callee) and (slots := target.slots(self.name)):
            if any(self.name in each.keys for each in target.signatures):
                # The function takes it out of `**kwargs` with a default of its own.
                slots = [slot for slot in slots if not slot.is_forwarded]
            is_confirmed = len(target.parameter_names.intersection(self.callee.siblings)) >= 2
            trust = Trust.SURE if is_confirmed else max(target.trust, Trust.LIKELY)
            if self.callee.owner is None and not is_confirmed and len(self.callee.candidates) > 1:
                trust = Trust.LIKELY
            if (
                isinstance(target.value, ClassValue)
                and self.callee.siblings
                and not self.callee.owner
            ):
                # A page's table may be of the class's attributes, rather than of its parameters.
                attributes = attribute_slots(target.value, self.name)
                slots += [
                    replace(s, default=plain_value(s.default)) for s in attributes if s.default
                ]
            return (
                [s for s in slots if s.default and s.default.kind != "ellipsis"],
                f" of {target.label}",
                trust,
            )
        if self.callee.owner is not None:
            owner = resolving.owner_of_docstring(project, self.callee.path, self.callee.owner)
            if not isinstance(owner, ClassValue) or is_enum(project, owner):
                return [], "", Trust.SURE
            return attribute_slots(owner, self.name), "", Trust.SURE
        # A plain word is anyone's, unless its neighbours in the list stand beside it in the code.
        beside = () if is_distinctive(self.name) else self.callee.siblings
        # A directive says which function it means, and that is not one of ours.
        is_worth_a_search = (is_distinctive(self.name) or beside) and not self.is_in_signature
        return (
            slots_anywhere(project, self.name, beside) if is_worth_a_search else [],
            "",
            Trust.LIKELY,
        )

    def _compare(self, project: Project, slot: Slot, holder: str, trust: Trust) -> Evidence:
        assert slot.default is not None
        place = resolving.place_of(project, slot.path, slot.source)
        real = constant(project, slot.path, slot.default, slot.owner)
        if real and real.value == self.written:
            same: bool | None = True  # A string without its quotes may look like arithmetic.
        elif self._is_named:
            same = self._names_the_same(project, slot, slot.default, real)
        else:
            same = same_value(self.stated, real) if real else None
        if same or (real and self._is_respelt(real)):
            return found(place, inferred=trust < Trust.SURE)
        is_english = self.written == "none" and real is not None and not real.value
        if same is None or self.has_unit or is_english or self._may_be_translated(real):
            return unknown("the two can't be compared", Reason.NOT_COMPARABLE)
        if names_unset(slot.default) or (
            real and is_sentinel(real) and self._may_stand_for(project, slot, real)
        ):
            return unknown("the code's default may stand for the stated one", Reason.COMPUTED)
        # One kind of nothing for another is a small slip, and a sentinel may yet be replaced.
        is_slight = real and not real.value and (self.stated.is_name("None") or real.value != 0)
        is_plain = real and not real.member and not (self._is_named and slot.default.dotted)
        spelt = spell(real) if real and is_plain else None
        named = slot.default.dotted if self._is_named else None
        return absent(
            f"`{self.name}`{holder} defaults to `{spelt or slot.default.render()}`, not "
            f"`{self.written}`",
            place,
            inferred=trust < Trust.SURE or bool(is_slight),
            replacement=self._requoted(spelt) if spelt else named,
        )

    def _is_respelt(self, real: Constant) -> bool:
        """A docstring that is filled in with `%` or `format` has those signs twice.

        And American English puts a sentence's stop or comma inside the quotes.
        """
        stated = literal(self.stated)
        if stated is None or not isinstance(real.value, str):
            return False
        escaped = real.value.replace("%", "%%"), real.value.replace("{", "{{").replace("}", "}}")
        punctuated = [real.value + mark for mark in ".,"] if real.value[-1:].isalnum() else []
        return stated.value in (*escaped, *punctuated)

    def _may_be_translated(self, real: Constant | None) -> bool:
        """Docs give the words that a message's dotted key is shown as."""
        is_key = real is not None and _MESSAGE_KEY.fullmatch(str(real.value)) is not None
        return is_key and self.stated.kind == "str" and " " in self.stated.text

    @property
    def _is_named(self) -> bool:
        """Whether the doc gives a constant's name, or a bare word."""
        return self.stated.dotted is not None and literal(self.stated) is None

    def _names_the_same(
        self, project: Project, slot: Slot, default: Expr, real: Constant | None
    ) -> bool | None:
        stated = self.stated
        if default.dotted and stated.tail == default.tail:
            return True
        if stated.tail in ("nan", "NaN") and real and type(real.value) in (int, float):
            return False
        ours = variable_named(project, slot.path, stated, slot.owner)
        theirs = variable_named(project, slot.path, default, slot.owner)
        if isinstance(ours, Variable):
            value = constant(project, slot.path, stated, slot.owner)
            if value and real:
                return value.value == real.value
            return False if _are_different_objects(ours, theirs) else None
        if isinstance(ours, FunctionValue | ClassValue) and type(ours) is type(theirs):
            return ours == theirs
        if isinstance(theirs, Variable) and (other := _sibling(project, theirs, stated)):
            return other.value == real.value if real else None
        same = same_value(stated, real) if real else None
        # A word in capitals names a constant, unless the values themselves are written so.
        is_constant = stated.text.isupper() and not (real and str(real.value).isupper())
        is_bare_word = stated.kind == "name" and isinstance(ours, Unknown) and not is_constant
        return same if same or is_bare_word else None

    def _may_stand_for(self, project: Project, slot: Slot, real: Constant) -> bool:
        """Docs rightly give what `None` or an empty string turns into, wherever that happens."""
        stated = literal(self.stated)
        if slot.is_rebound or stated is None or real.value in ALWAYS_SENTINELS:
            return True
        if self.is_in_signature and real.value is None:
            return self.stated.kind in ("list", "dict") and not self.stated.parts
        if real.value == "" and isinstance(stated.value, str) and stated.value:
            parts = re.findall(r"[^\W\d]\w*", stated.value)
            return all(words.file_uses(project, slot.path, part) for part in parts)
        if real.value is not None:
            return real.value != 0 and is_sentinel(stated)
        word = stated.value
        if self.callee.owner is None or not isinstance(word, str) or not word.isidentifier():
            return True
        was_the_default = project.removals("default", f"{self.name}={word}")
        if not was_the_default or words.file_uses(project, slot.path, word):
            return True
        # It may have moved to the package's compiled code, or to the settings that it ships.
        return slot.path.partition("/")[0] in words.folders_using_beyond_python(project, word)

    def _requoted(self, source: str) -> str | None:
        """A value with the quotes that the doc uses, unless it would need escapes."""
        if not source.startswith('"'):
            return source
        text = source[1:-1]
        if self.written[0] in "'\"":
            return (
                self.written[0] + text + self.written[0]
                if re.fullmatch(r"[\w./: -]+", text)
                else None
            )
        if not re.fullmatch(r"[\w./-]+", text):
            return None
        return text if self._is_named or self.stated.kind == "str" else source


def _sibling(project: Project, default: Variable, stated: Expr) -> Constant | None:
    """The stated name, taken for another constant of the enum, class or module of the default."""
    return constant(project, default.path, Expr("name", stated.tail), default.owner)


def _are_different_objects(ours: Variable, theirs: Value) -> bool:
    """Two constants of one module, neither of which is another's alias."""
    if not isinstance(theirs, Variable) or ours.path != theirs.path:
        return False
    return not any(d.value and d.value.dotted for d in (*ours.definitions, *theirs.definitions))


RULE = Rule(
    id="wrong-default",
    summary="A stated default differs from the code's.",
    explanation="""
        Checks defaults in docstrings, `Doc("...")` annotations, written signatures, option lists,
        tables and sentences. Values are compared rather than spellings, through constants, enum
        members and simple arithmetic. A key of the settings or an environment variable has the
        default that the code reads it with, or that a table of defaults gives it.

        Docs may state what `None` or another sentinel turns into, and a default with a condition
        or a unit is not refuted. An error if it is certain whose parameter is meant, and a warning
        otherwise.

        A docstring that calls a required parameter `optional`, or gives it a default, gets a
        warning, unless the parameter can be `None`.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(degrees=900):
                """Fire a pot.

                Args:
                    degrees: The heat. Defaults to 1200.
                """
        ''',
        right='''
            def fire(degrees=900):
                """Fire a pot.

                Args:
                    degrees: The heat. Defaults to 900.
                """
        ''',
    ),
    find=find,
)
