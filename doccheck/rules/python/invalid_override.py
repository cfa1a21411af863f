"""A method in an example that can't be called as the one that it overrides is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.documents import Document
from doccheck.index.project import FactReader, Project
from doccheck.index.python.callees import CalleeReference, resolve_callee
from doccheck.index.python.references import Trust, is_distinctive
from doccheck.index.python.signature import Signature, Slot
from doccheck.index.python.values import Unknown
from doccheck.index.type_check.diagnostics import Diagnostic, Fault
from doccheck.index.words import file_uses, files_using
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.python.type_checked import Suspect, TypeChecked, check_types
from doccheck.rules.query import Query, absent, found, listed, unknown, unresolved
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.brackets import Brackets
from doccheck.syntax.python_lexer import lex


def find(document: Document) -> Iterator[Claim]:
    return OverridesFit.claims(RULE.id, document)


def _read_self_calls(text: str, path: str) -> dict[str, list[tuple[str, ...]]]:
    """For each method, the keyword of each argument in each `self.method(...)`, or else ""."""
    code = lex(text).masked
    brackets, calls = Brackets(code), defaultdict(set)
    for call in re.finditer(r"\bself\.(\w+)\(", code):
        group = brackets.around(call.end())
        items = list(filter(None, group.items)) if group else []
        if not any(code.startswith("*", item.start) for item in items):
            calls[call[1]].add(tuple(item.keyword for item in items))
    return {method: sorted(each) for method, each in calls.items()}


_SELF_CALLS = FactReader(
    "self-calls", dict[str, list[tuple[str, ...]]], _read_self_calls, is_quiet=True
)


class _Parameter(NamedTuple):
    name: str
    takes_position: bool
    is_required: bool


class OverridesFit(TypeChecked):
    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        if diagnostic.fault is not Fault.OVERRIDE or diagnostic.call is None:
            return
        written = [self.words(diagnostic, each.extent) for each in diagnostic.call.arguments]
        if written[:1] not in (["self"], ["cls"]):
            names = tuple(re.split(r"\W", text)[0] for text in written)
            yield Suspect(
                diagnostic.extent, HasReceiver(callee=self.callee(diagnostic), names=names)
            )
            return
        parameters, is_open, takes_position = [], False, True
        for text in written[1:]:
            if text.startswith("*"):
                is_open, takes_position = is_open or text != "*", False
            elif text != "/":
                name = text.partition("=")[0].partition(":")[0].strip()
                parameters.append(_Parameter(name, takes_position, "=" not in text))
        query = OverrideFits(
            callee=self.callee(diagnostic), parameters=tuple(parameters), is_open=is_open
        )
        yield Suspect(diagnostic.extent, query)


class HasReceiver(Query):
    """An override whose first parameter is not called `self`."""

    callee: CalleeReference
    names: tuple[str, ...]

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        real = tuple(each.name for each in target.signatures[-1].definition.parameters)
        if real != ("self", *self.names):
            return unknown("its receiver may have another name", Reason.AMBIGUOUS)
        summary = f"{target.label} also takes `self`, which this override lacks"
        return absent(summary, target.place(project), inferred=True)


class OverrideFits(Query):
    """Only the parameters count. Examples narrow and leave out types freely."""

    callee: CalleeReference
    parameters: tuple[_Parameter, ...]
    is_open: bool
    """Whether the override has `*args` or `**kwargs`."""

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        base = target.signatures[-1]
        if base.decorators:
            tail = base.decorators[0].tail
            return unknown(f"`@{tail}` may change its arguments", Reason.OPAQUE_DECORATOR)
        if any(slot.kind in ("*", "**") for slot in base.slots):
            return unknown(f"{target.label} leaves its arguments open", Reason.OPEN_ARGUMENTS)
        place, is_guess = target.place(project), target.trust < Trust.SURE
        if needed := self._never_passed(base):
            if _is_looked_for(project, needed[-1]):
                return unknown("the code may pass it to those who take it", Reason.USED_ELSEWHERE)
            summary = f"{target.label} has no parameter `{needed[-1]}`, which this override needs"
            return absent(summary, place, inferred=is_guess)
        if left_out := self._left_out(base):
            names = listed(slot.name for slot in left_out)
            # The project may never pass what is optional.
            is_optional = not any(slot.is_required for slot in left_out)
            if self._fits_a_call(project, base):
                return unknown("the project also calls it without them", Reason.AMBIGUOUS)
            if is_optional and not self._may_be_passed(project, base):
                return unknown("nothing is known to pass them", Reason.AMBIGUOUS)
            # Callers often adapt to an override that takes less.
            summary = f"{target.label} also takes {names}, which this override lacks"
            return absent(summary, place, inferred=True)
        return found(place)

    def _fits_a_call(self, project: Project, base: Signature) -> bool:
        """Whether the base's file has a call that is meant for an override like this one."""
        names = {parameter.name for parameter in self.parameters}
        required = sum(slot.is_required for slot in base.slots)
        calls = project.facts(_SELF_CALLS, base.path) or {}
        return any(
            names.issuperset(filter(None, call))
            and len(call) <= len(names)
            # Another call may pass what is optional by position.
            and (len(call) < required or (call and all(call)))
            for call in calls.get(base.definition.name, ())
        )

    def _may_be_passed(self, project: Project, base: Signature) -> bool:
        """Where the base's file doesn't call it, a method with a plain name may be a new one."""
        name = base.definition.name
        calls = (project.facts(_SELF_CALLS, base.path) or {}).get(name)
        return all(calls) if calls else is_distinctive(name)

    def _never_passed(self, base: Signature) -> list[str]:
        room = sum(slot.takes_position for slot in base.slots)
        return [
            parameter.name
            for position, parameter in enumerate(self.parameters)
            if parameter.is_required
            and not (parameter.takes_position and position < room)
            and not base.slot(parameter.name)
        ]

    def _left_out(self, base: Signature) -> list[Slot]:
        """A parameter that goes by position may have any name."""
        names = {parameter.name for parameter in self.parameters}
        room = sum(parameter.takes_position for parameter in self.parameters)
        is_short = room < sum(slot.takes_position for slot in base.slots)
        unmatched = [slot for slot in base.slots if slot.name not in names and not self.is_open]
        return [slot for slot in unmatched if is_short or not slot.takes_position]


def _is_looked_for(project: Project, parameter: str) -> bool:
    """Whether a module that has a parameter's name also inspects signatures."""
    paths = files_using(project, parameter) if is_distinctive(parameter) else ()
    return any(
        file_uses(project, p, word) for p in paths for word in ("signature", "getfullargspec")
    )


RULE = Rule(
    id="invalid-override",
    summary="A method in an example doesn't take the arguments of the one that it overrides.",
    explanation="""
        Compares the parameters of a method in an example's class with those of the project's method
        that it overrides. Their types and the names of positional ones don't count, and neither
        does `__init__`. An error if the override needs more, and a warning if it lacks `self`, or
        parameters that may be passed. There is no finding if the project also calls the method
        without those that it lacks.
    """,
    example=Example(
        files={"kiln/__init__.py": "class Oven:\n    def on_done(self, pot, minutes): ..."},
        wrong="""
            ```python
            from kiln import Oven

            class LoudOven(Oven):
                def on_done(self, pot):
                    print(pot)
            ```
        """,
        right="""
            ```python
            from kiln import Oven

            class LoudOven(Oven):
                def on_done(self, pot, minutes):
                    print(pot)
            ```
        """,
    ),
    find=find,
    prepare=check_types,
)
