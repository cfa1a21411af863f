"""The claims of `unknown-parameter` about the entries of a docstring, whose owner is known."""

from itertools import chain, takewhile
from typing import ClassVar

from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python.callees import Callee, CalleeReference, has_member, resolve_callee
from doccheck.index.python.decorators import decorator_value, is_property
from doccheck.index.python.inference import NOT_OURS, member
from doccheck.index.python.missing_parameters import parameter_removal, slip_of
from doccheck.index.python.references import Trust
from doccheck.index.python.resolving import owner_of_docstring
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    FunctionValue,
    Instance,
    Unknown,
    Value,
)
from doccheck.index.spelling import folded, shared_parts
from doccheck.index.surface.entry import Kind, Nature
from doccheck.index.surface.table import python_entries
from doccheck.models import Evidence, Lookup, Reason
from doccheck.rules.python.parameter_evidence import no_such_parameter
from doccheck.rules.query import (
    Query,
    absent,
    as_inference,
    found,
    unknown,
    unresolved,
)
from doccheck.syntax.expressions import RECEIVERS, Expr

_PACKED = {"args", "params", "options", "config"}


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
        # Each group of further keywords may have a `**kwargs` for its title.
        is_repeated = self.is_repeated and not self._is_starred(target, name)
        if is_real and is_repeated and len(target.signatures) == 1:
            return self._repeated(project, target, name)
        if is_real or self._is_starred(target, name):
            return found(target.place(project, name))
        if (self.name[0] == "*" or name in ("args", "kwargs")) and _is_interface(project, target):
            return unknown("it may stand for the arguments of subclasses", Reason.SUBCLASS)
        if self.name[0] == "*" and _inherits_constructor(target):
            return unknown("it may stand for the arguments of its base", Reason.GUESSED_OWNER)
        if _is_receiver(target, name):
            return unknown("it is the receiver", Reason.GUESSED_OWNER)
        if _is_of_enclosing_function(project, target.value, name):
            return unknown("the function around it takes it", Reason.GUESSED_OWNER)
        bases = target.value.definition.bases if isinstance(target.value, ClassValue) else ()
        if any(base.tail == name for base in bases):
            return unknown("it is a base class, which some editors list", Reason.GUESSED_OWNER)
        if (other := self._other_subject(target)) and not parameter_removal(project, target, name):
            return unknown(f"the list may be about {other}", Reason.GUESSED_OWNER)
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

    def _other_subject(self, target: Callee) -> str | None:
        """What a list may describe that has none of the parameters."""
        names, listed = target.parameter_names, set(self.callee.siblings)
        if not listed or listed & (names - {"kwargs"}):
            return None
        members = target.value.definition.members if isinstance(target.value, ClassValue) else {}
        if "__call__" in members and "__init__" not in members:
            return "calls of its instances"
        is_packed = len(names) == 1 and names <= _PACKED
        return "the parts of its argument" if is_packed else None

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
        is_of_value = isinstance(target.value, FunctionValue) and is_property(target.value)
        if meant is None or meant.startswith("_") or is_of_value:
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
        if overloads or not target.parameter_names.issuperset(siblings):
            return None
        later = [slot for other in siblings[self.position :] if (slot := signature.slot(other))]
        if doubt is Reason.OPAQUE_DECORATOR and signature.decorators and not signature.is_open:
            is_out_of_place = all(
                _is_foreign_to(project, signature.path, each, name) for each in signature.decorators
            )
        elif doubt is Reason.OPEN_ARGUMENTS and "**" in signature.starred:
            is_out_of_place = any(not slot.is_forwarded and slot.kind != "*" for slot in later)
            is_out_of_place &= "*" not in signature.starred or any(s.is_required for s in later)
        else:
            return None
        summary = f"{target.label} has no parameter `{name}`"
        return absent(summary, target.place(project), inferred=True) if is_out_of_place else None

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
            if set(self._in_its_place(target) or "") == {"_"}:
                return unknown("the parameter in its place has no name", Reason.GUESSED_OWNER)
            if _is_key_of_argument(project, target, value, name):
                return unknown("the function reads a key of that name", Reason.USED_ELSEWHERE)
            if not target.parameter_names and _reads_command_line(project, value.path, name):
                return unknown("it may be an argument of the program", Reason.USED_ELSEWHERE)
            if _is_interface(project, target) and _is_taken_by_override(project, value, name):
                return unknown("a subclass's method takes it", Reason.SUBCLASS)
            return _doubt_about_function(value, name)
        if not isinstance(value, ClassValue):
            return None
        if self._is_of_a_method(target, name):
            return unknown("one of its methods has the listed parameters", Reason.GUESSED_OWNER)
        return _doubt_about_class(project, target, value, name)

    def _is_of_a_method(self, target: Callee, name: str) -> bool:
        """A class may list the parameters of its main method, beside its constructor's or alone."""
        members = target.value.definition.members if isinstance(target.value, ClassValue) else {}
        listed = {name, *self.callee.siblings}
        if "__init__" in members:
            listed -= target.parameter_names
            if len(listed) < 3:
                return False
        is_alone = "__init__" not in members and listed.isdisjoint(target.parameter_names)
        for method in chain.from_iterable(members.values()):
            taken = listed.intersection(each.name for each in method.parameters)
            takes_any = any(each.kind == "**" for each in method.parameters)
            if taken == listed or (taken and takes_any and is_alone):
                return True
        return False

    def _may_be_in_args(self, target: Callee) -> bool:
        """Not if `*args` has an entry of its own, or if a parameter before it is listed later."""
        siblings = self.callee.siblings
        starred = (s.starred["*"].name for s in target.signatures if "*" in s.starred)
        later = (slot for other in siblings[self.position :] for slot in target.slots(other))
        return any(name not in siblings for name in starred) and not any(
            slot.takes_position for slot in later
        )


def _is_foreign_to(project: Project, path: str, decorator: Expr, name: str) -> bool:
    """Whether a decorator is another project's, and was not told of a name."""
    value = decorator_value(project, path, decorator)
    is_told = any(name in part.text for part in decorator.walk())
    return (isinstance(value, Foreign) or value == NOT_OURS) and not is_told


def _is_interface(project: Project, target: Callee) -> bool:
    """Whether it is a method without work of its own, or a constructor, that subclasses replace."""
    value, body = target.value, target.signatures[-1].definition.body
    owner = value.owner if isinstance(value, FunctionValue) and body and body.is_empty else value
    return isinstance(owner, ClassValue) and bool(
        words.subclasses_of(project, owner.definition.name)
    )


def _inherits_constructor(target: Callee) -> bool:
    owner = target.value.definition if isinstance(target.value, ClassValue) else None
    return bool(owner and "__init__" not in owner.members and target.parameter_names)


def _is_taken_by_override(project: Project, method: FunctionValue, name: str) -> bool:
    called = method.name.rpartition(".")[2]
    return any(
        entry.kind is Kind.PARAMETER and entry.name == name and entry.owner_name == called
        for path in words.files_defining(project, called)
        if words.file_uses(project, path, name)
        for entry in python_entries(project, path) or ()
    )


def _reads_command_line(project: Project, path: str, name: str) -> bool:
    return all(words.file_uses(project, path, word) for word in ("add_argument", name))


def _is_receiver(target: Callee, name: str) -> bool:
    firsts = (p.name for s in target.signatures for p in s.definition.parameters[:1])
    return name in (*RECEIVERS, *firsts)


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


def _is_of_enclosing_function(project: Project, function: Value, name: str) -> bool:
    if not isinstance(function, FunctionValue):
        return False
    outer = owner_of_docstring(project, function.path, function.name.rpartition(".")[0])
    definitions = outer.definitions if isinstance(outer, FunctionValue) else ()
    return any(each.name == name for definition in definitions for each in definition.parameters)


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


class ParameterAmong(Query):
    """A line of a docstring that is written like those about its parameters."""

    callee: CalleeReference
    name: str

    def look_up(self, project: Project) -> Evidence:
        last = len(self.callee.siblings)
        entry = ParameterDocumented(callee=self.callee, name=self.name, position=last)
        return as_inference(entry.look_up(project), True)
