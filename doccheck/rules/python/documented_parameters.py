"""The claims of `unknown-parameter` about the entries of a docstring, whose owner is known."""

from itertools import takewhile
from typing import ClassVar

from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python.callees import Callee, CalleeReference, has_member, resolve_callee
from doccheck.index.python.decorators import decorator_value, is_property
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.python.missing_parameters import parameter_removal, slip_of
from doccheck.index.python.references import Trust
from doccheck.index.python.values import Foreign, FunctionValue, Unknown
from doccheck.index.spelling import shared_parts
from doccheck.models import Evidence, Lookup, Reason
from doccheck.rules.python.parameter_doubts import (
    is_of_a_method,
    other_meaning,
    other_taker,
)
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


class ParameterDocumented(Query):
    """An entry in a docstring's list of parameters."""

    callee: CalleeReference
    name: str
    """With its stars."""
    position: int = 0
    """How many of the siblings stand before it."""
    is_repeated: bool = False
    section: tuple[str, ...] = ()
    """The names of its section, if that is one for keywords or other parameters."""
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
        if meaning := other_meaning(project, target, self.name, self.callee.siblings, self.section):
            return meaning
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
        is_of_value = isinstance(target.value, FunctionValue) and is_property(target.value)
        if meant is None or meant.startswith("_") or meant in RECEIVERS or is_of_value:
            return None
        strangers = set(self.callee.siblings) - target.parameter_names
        has_other_use = (doubt is Reason.OPAQUE_DECORATOR and words.users_of(project, name)) or (
            doubt is Reason.USED_ELSEWHERE
            and any(has_member(project, target, s) for s in strangers)
        )
        has_other_use = bool(has_other_use) or is_of_a_method(target, name, self.callee.siblings)
        # A list with none of the parameters has no places.
        if doubt is Reason.USED_ELSEWHERE and strangers == set(self.callee.siblings):
            has_other_use |= words.nearest(name, [meant]) is None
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
        if self._may_be_in_args(target) and not parameter_removal(project, target, name):
            return unknown("it may be one of the values in `*args`", Reason.OPEN_ARGUMENTS)
        is_function = isinstance(target.value, FunctionValue)
        if is_function and set(self._in_its_place(target) or "") == {"_"}:
            return unknown("the parameter in its place has no name", Reason.GUESSED_OWNER)
        return other_taker(project, target, name, self.callee.siblings)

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


class ParameterAmong(Query):
    """A line of a docstring that is written like those about its parameters."""

    callee: CalleeReference
    name: str

    def look_up(self, project: Project) -> Evidence:
        last = len(self.callee.siblings)
        entry = ParameterDocumented(callee=self.callee, name=self.name, position=last)
        return as_inference(entry.look_up(project), True)
