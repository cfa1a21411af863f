"""A documented parameter that doesn't exist."""

from collections.abc import Iterator
from itertools import takewhile
from typing import ClassVar

from doccheck.documents import Document
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python.callees import Callee, CalleeReference, has_member, resolve_callee
from doccheck.index.python.decorators import is_property
from doccheck.index.python.inference import member
from doccheck.index.python.missing_parameters import missing_parameter, parameter_removal, slip_of
from doccheck.index.python.references import Reference, Trust
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import ClassValue, Found, FunctionValue, Instance, Unknown
from doccheck.index.spelling import folded, is_abbreviation, shared_parts
from doccheck.index.surface.entry import Kind, Nature
from doccheck.index.surface.table import python_entries
from doccheck.mentions.entries import candidates, entries
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.loose_entries import loose_entries
from doccheck.mentions.placeholders import is_placeholder
from doccheck.mentions.prose_names import named_parameters
from doccheck.models import Claim, Evidence, Lookup, Reason
from doccheck.rules.query import (
    FOREIGN,
    Query,
    absent,
    as_inference,
    found,
    history_clause,
    unknown,
    unresolved,
)
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    for entry in entries(document):
        block = entry.block
        if block.section in ("parameters", "keywords"):
            documented = ParameterDocumented(
                callee=entry.callee(document),
                name=entry.name.text.replace("\\", ""),
                position=entry.position,
                is_repeated=entry.is_repeated,
            )
            yield document.claim(RULE.id, entry.name, block, documented)
        elif entry.callees:
            listed = ParameterListed(callee=entry.callee(document), name=entry.plain_name)
            excuses = excuses_at(document, block, entry.name)
            yield document.claim(RULE.id, entry.name, block, listed, excuses=excuses)
    for name, block, owner, siblings in loose_entries(document):
        callee = CalleeReference(document.path, owner, siblings=siblings)
        yield document.claim(RULE.id, name, block, ParameterAmong(callee=callee, name=name.text))
    for page, block, name in named_parameters(document):
        if callees := candidates(document, page, block):
            named = ParameterNamed(path=document.path, callees=callees, name=name.text)
            excuses = excuses_at(document, block, name)
            yield document.claim(RULE.id, name, block, named, excuses=excuses)


class ParameterDocumented(Query):
    """An entry in a docstring's list of parameters."""

    callee: CalleeReference
    name: str
    """With its stars."""
    position: int = 0
    """How many of the siblings stand before it."""
    is_repeated: bool = False
    repeats_by_word: ClassVar[bool] = True

    def look_up(self, project: Project) -> Evidence:
        target, name = resolve_callee(project, self.callee), self.name.lstrip("*")
        if isinstance(target, Unknown):
            return unresolved(target)
        is_real = name in target.parameter_names
        if is_real and self.is_repeated and len(target.signatures) == 1:
            return self._repeated(project, target, name)
        if is_real or self._is_starred(target, name):
            return found(target.place(project, name))
        if self.name.startswith("**") and _is_interface(project, target):
            return unknown("it may stand for the keywords of subclasses", Reason.SUBCLASS)
        if _is_receiver(target, name):
            return unknown("it is the receiver", Reason.GUESSED_OWNER)
        bases = target.value.definition.bases if isinstance(target.value, ClassValue) else ()
        if any(base.tail == name for base in bases):
            return unknown("it is a base class, which some editors list", Reason.GUESSED_OWNER)
        evidence = self._doubt(project, target, name) or no_such_parameter(
            project, target, name, self.callee.siblings
        )
        if evidence.status is Lookup.UNKNOWN:
            displaced = self._displaced(project, target, name, evidence.reason)
            return (
                displaced
                or self._misspelt(project, target, name)
                or self._out_of_place(project, target, name, evidence.reason)
                or evidence
            )
        if evidence.replacement and name != self.name:
            return evidence.model_copy(update={"replacement": None})
        return evidence

    def _is_starred(self, target: Callee, name: str) -> bool:
        """Docs may call `*args` and `**kwargs` by any name."""
        has_stars = name != self.name or name in ("args", "kwargs")
        return has_stars and any(signature.starred for signature in target.signatures)

    def _repeated(self, project: Project, target: Callee, name: str) -> Evidence:
        meant = self._in_its_place(target)
        summary = f"`{name}` of {target.label} is documented twice"
        summary += f", and `{meant}` is not" if meant else ""
        return absent(
            summary, target.place(project, meant or name), inferred=True, suggestion=meant
        )

    def _displaced(
        self, project: Project, target: Callee, name: str, doubt: Reason | None
    ) -> Evidence | None:
        """An entry in an undocumented parameter's place is that one's, in spite of a doubt."""
        later = self.callee.siblings[self.position :]
        is_inside = any(slot.kind != "**" for other in later for slot in target.slots(other))
        meant = self._in_its_place(target) if target.trust > Trust.GUESS else None
        if meant is None or meant.startswith("_"):
            return None
        strangers = set(self.callee.siblings) - target.parameter_names
        has_other_use = (doubt is Reason.OPAQUE_DECORATOR and words.users_of(project, name)) or (
            doubt is Reason.USED_ELSEWHERE
            and any(has_member(project, target, s) for s in strangers)
        )
        has_other_use = has_other_use or self._is_of_a_method(target, name)
        if has_other_use and not shared_parts(name, meant):
            return None
        # At the end of the list stand the things that the starred parameters take.
        is_open = not is_inside and any(signature.starred for signature in target.signatures)
        if is_open and (words.users_of(project, name) or not shared_parts(name, meant)):
            return None
        summary = f"{target.label} has no parameter `{name}`: in its place it takes `{meant}`"
        return absent(summary, target.place(project, meant), inferred=True)

    def _out_of_place(
        self, project: Project, target: Callee, name: str, doubt: Reason | None
    ) -> Evidence | None:
        """The keys of `**kwargs` are listed after the parameters, or else several in a row."""
        siblings, (signature, *overloads) = self.callee.siblings, target.signatures
        if doubt is not Reason.OPEN_ARGUMENTS or overloads or "**" not in signature.starred:
            return None
        later = (signature.slot(other) for other in siblings[self.position :])
        is_inside = any(slot and slot.takes_position and slot.is_required for slot in later)
        if not is_inside or not target.parameter_names.issuperset(siblings):
            return None
        summary = f"{target.label} has no parameter `{name}`"
        return absent(summary, target.place(project), inferred=True)

    def _misspelt(self, project: Project, target: Callee, name: str) -> Evidence | None:
        """Whatever else a function takes, it is hardly a word that no code has, so like another."""
        left_out = target.parameter_names.difference(self.callee.siblings)
        if (meant := slip_of(project, name, left_out)) is None:
            return None
        summary, place = f"{target.label} has no parameter `{name}`", target.place(project, meant)
        return absent(summary, place, inferred=True, suggestion=meant)

    def _in_its_place(self, target: Callee) -> str | None:
        """The parameter at this entry's place, if the list has the signature's order."""
        siblings, names = self.callee.siblings, target.parameter_names
        before = list(takewhile(lambda other: other not in names, siblings[: self.position][::-1]))
        after = list(takewhile(lambda other: other not in names, siblings[self.position :]))
        first, last = self.position - len(before) - 1, self.position + len(after)
        slots = [slot for slot in target.signatures[-1].slots if not slot.is_forwarded]
        order = {slot.name: index for index, slot in enumerate(slots)}
        start = order.get(siblings[first], len(slots)) + 1 if first >= 0 else 0
        end = order.get(siblings[last], 0) if last < len(siblings) else len(slots)
        gap = [slot for slot in slots[start:end] if slot.name not in siblings and slot.kind != "**"]
        if len(gap) != len(before) + 1 + len(after) or any(slot.kind == "*" for slot in gap):
            return None
        return gap[len(before)].name

    def _doubt(self, project: Project, target: Callee, name: str) -> Evidence | None:
        value = target.value
        if self._may_be_in_args(target) and not parameter_removal(project, target, name):
            return unknown("it may be one of the values in `*args`", Reason.OPEN_ARGUMENTS)
        if isinstance(value, FunctionValue):
            if _is_key_of_argument(project, target, value, name):
                return unknown("the function reads a key of that name", Reason.USED_ELSEWHERE)
            return _doubt_about_function(value, name)
        if not isinstance(value, ClassValue):
            return None
        if self._is_of_a_method(target, name):
            return unknown("one of its methods has the listed parameters", Reason.GUESSED_OWNER)
        return _doubt_about_class(project, target, value, name)

    def _is_of_a_method(self, target: Callee, name: str) -> bool:
        """A class that inherits its constructor may list the parameters of its main method."""
        members = target.value.definition.members if isinstance(target.value, ClassValue) else {}
        return "__init__" not in members and any(
            {each.name for each in method.parameters} >= {name, *self.callee.siblings}
            for methods in members.values()
            for method in methods
        )

    def _may_be_in_args(self, target: Callee) -> bool:
        """Not if `*args` has an entry of its own, or if a parameter before it is listed later."""
        siblings = self.callee.siblings
        starred = (s.starred["*"].name for s in target.signatures if "*" in s.starred)
        later = (slot for other in siblings[self.position :] for slot in target.slots(other))
        return any(name not in siblings for name in starred) and not any(
            slot.takes_position for slot in later
        )


def _is_interface(project: Project, target: Callee) -> bool:
    """Whether it is a method without work of its own, or a constructor, that subclasses replace."""
    value, body = target.value, target.signatures[-1].definition.body
    owner = value.owner if isinstance(value, FunctionValue) and body and body.is_empty else value
    return isinstance(owner, ClassValue) and bool(
        words.subclasses_of(project, owner.definition.name)
    )


def _is_receiver(target: Callee, name: str) -> bool:
    firsts = (p.name for s in target.signatures for p in s.definition.parameters[:1])
    return name in ("self", "cls", *firsts)


def _doubt_about_function(function: FunctionValue, name: str) -> Evidence | None:
    if is_property(function):
        return unknown(
            "a property's docstring may describe the call of what it returns", Reason.GUESSED_OWNER
        )
    makers = (outer for outer in function.definitions if outer.body and outer.body.returns_inner)
    nested = (inner for outer in makers for found in outer.members.values() for inner in found)
    if any(parameter.name == name for inner in nested for parameter in inner.parameters):
        return unknown("the function that it returns takes it", Reason.GUESSED_OWNER)
    return None


def _is_key_of_argument(
    project: Project, target: Callee, function: FunctionValue, name: str
) -> bool:
    """Docs list the keys of a dict that is passed as they do parameters."""
    is_read = any(
        entry.kind is Kind.KEY
        and entry.name == name
        and entry.owner == function.name
        and Nature.LOOSE in entry.nature
        for entry in python_entries(project, function.path) or ()
    )
    return is_read and not parameter_removal(project, target, name)


def _doubt_about_class(
    project: Project, target: Callee, owner: ClassValue, name: str
) -> Evidence | None:
    if has_member(project, target, name):
        return unknown("the class has it as an attribute", Reason.USED_ELSEWHERE)
    if _reads_as_key(project, owner, name) and not parameter_removal(project, target, name):
        return unknown("the class reads an option of that name", Reason.USED_ELSEWHERE)
    if not target.parameter_names and words.subclasses_of(project, owner.definition.name):
        return unknown("a base class may describe its subclasses", Reason.SUBCLASS)
    # PyTorch's modules are called through `forward`.
    forward = member(project, Instance(owner), "forward")
    called = signatures_of(
        project, forward.value if isinstance(forward, Found) else Instance(owner)
    )
    if not isinstance(called, Unknown) and any(signature.slot(name) for signature in called):
        return unknown("its instances take it when they are called", Reason.GUESSED_OWNER)
    return None


def _reads_as_key(project: Project, owner: ClassValue, name: str) -> bool:
    """Not if the key only fills an attribute that is spelt another way, as those of JSON do."""
    attributes = {*owner.definition.members, *owner.definition.attributes}
    return folded(name) not in map(folded, attributes) and any(
        entry.kind is Kind.KEY and entry.name == name and entry.owner.startswith(f"{owner.name}.")
        for entry in python_entries(project, owner.path) or ()
    )


class ParameterListed(Query):
    """An item in a page's list or table of what may be a callable's parameters."""

    callee: CalleeReference
    name: str

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee, self.name)
        if isinstance(target, Unknown):
            return unresolved(target)
        if self.name in target.parameter_names:
            return found(target.place(project, self.name), inferred=True)
        matching = len(target.parameter_names.intersection(self.callee.siblings))
        if has_member(project, target, self.name) or matching * 3 < len(self.callee.siblings) * 2:
            return unknown(
                f"the list may not be of the parameters of {target.label}", Reason.GUESSED_OWNER
            )
        is_evident = matching >= 2 and "product" not in words.users_of(project, self.name)
        trust = Trust.LIKELY if is_evident else Trust.GUESS
        return no_such_parameter(
            project, target._replace(trust=trust), self.name, self.callee.siblings
        )


class ParameterAmong(Query):
    """A line of a docstring that is written like those about its parameters."""

    callee: CalleeReference
    name: str

    def look_up(self, project: Project) -> Evidence:
        last = len(self.callee.siblings)
        entry = ParameterDocumented(callee=self.callee, name=self.name, position=last)
        return as_inference(entry.look_up(project), True)


class ParameterNamed(Query):
    """A keyword in a sentence. It is ours only if it garbles one of a callable named nearby."""

    path: str
    callees: tuple[Reference, ...]
    name: str

    def look_up(self, project: Project) -> Evidence:
        for callee in () if words.users_of(project, self.name) else self.callees:
            target = resolve_callee(project, CalleeReference(self.path, candidates=(callee,)))
            if isinstance(target, Unknown) or any(s.is_open for s in target.signatures):
                continue
            for meant in sorted(target.parameter_names):
                if is_abbreviation(self.name, meant):
                    summary = f"{target.label} has no parameter `{self.name}`"
                    place = target.place(project, meant)
                    return absent(summary, place, inferred=True, suggestion=meant)
        return FOREIGN


def no_such_parameter(
    project: Project, target: Callee, name: str, taken: tuple[str, ...] = ()
) -> Evidence:
    """The verdict on a name that is not among a callable's parameters."""
    missing = missing_parameter(project, target, name, taken)
    if isinstance(missing, Unknown):
        return unresolved(missing)
    trust, removal, renamed_to, near_miss = missing
    if not removal and trust < Trust.SURE and is_placeholder(name, "name"):
        return unknown("it looks like a placeholder", Reason.PLACEHOLDER)
    return absent(
        f"{target.label} has no parameter `{name}`{history_clause(removal, renamed_to)}",
        target.place(project, renamed_to or near_miss),
        inferred=trust < Trust.SURE,
        suggestion=renamed_to or near_miss,
        replacement=renamed_to,
    )


RULE = Rule(
    id="unknown-parameter",
    summary="A documented parameter doesn't exist.",
    explanation="""
        Checks the parameters that a docstring lists, in Google, NumPy or Sphinx style or as
        Markdown bullets under a label, against the function or the class's constructor. That is
        an error. Lines in any other style give a warning, if most of their like name a parameter.
        A list or table on a page is checked if most of it matches a callable that the
        page names nearby, and gives a warning. So does a keyword in a sentence that no code has,
        if it shortens or reorders the words of a parameter of such a callable.

        Keys of `**kwargs` and values in `*args` may be documented as parameters. But an entry that
        stands in the very place of an undocumented parameter gives a warning, as does a lone one
        before a required parameter, and a second entry for one name. A parameter that isn't
        documented is never a finding.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(pot):
                """Fire a pot.

                Args:
                    vase: What to fire.
                """
        ''',
        right='''
            def fire(pot):
                """Fire a pot.

                Args:
                    pot: What to fire.
                """
        ''',
    ),
    find=find,
)
