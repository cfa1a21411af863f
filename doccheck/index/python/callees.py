"""Finds the callable, and the parameter of it, that a claim is about."""

from typing import NamedTuple

from doccheck.index.project import Project, remembered
from doccheck.index.python import classes, resolving
from doccheck.index.python.references import Reference, Trust, resolve_reference
from doccheck.index.python.signature import Signature, Slot
from doccheck.index.python.signatures import function_signatures, signatures_of
from doccheck.index.python.values import (
    ClassValue,
    Found,
    FunctionValue,
    Instance,
    Missing,
    Unknown,
    Value,
)
from doccheck.models import Reason, Span


class Callee(NamedTuple):
    value: Value
    signatures: tuple[Signature, ...]
    trust: Trust

    def slots(self, name: str) -> list[Slot]:
        return [slot for signature in self.signatures if (slot := signature.slot(name))]

    @property
    def parameter_names(self) -> frozenset[str]:
        first, *others = (signature.names for signature in self.signatures)
        return first.union(*others) if others else first

    @property
    def inherits_constructor(self) -> bool:
        """Its docstring may then narrow what the base, which serves many classes, declares."""
        own = self.value.definition.members if isinstance(self.value, ClassValue) else None
        maker = self.signatures[-1].definition
        return own is not None and maker.kind == "function" and maker.name not in own

    @property
    def label(self) -> str:
        return f"`{self.signatures[-1].name}()`"

    def place(self, project: Project, parameter: str | None = None) -> tuple[str, Span | None]:
        if slots := self.slots(parameter or "-"):
            return resolving.place_of(project, slots[-1].path, slots[-1].source)
        return resolving.place_of(project, self.signatures[-1].path, self.signatures[-1].definition)


def has_member(project: Project, target: Callee, name: str) -> bool:
    value = target.value
    owner = value.of if isinstance(value, Instance) else value
    return isinstance(owner, ClassValue) and isinstance(
        classes.class_member(project, owner, name), Found
    )


class CalleeReference(NamedTuple):
    """How a document points at a callable: by being its docstring, or by naming it."""

    path: str
    """The document."""
    owner: str | None = None
    """The definition whose docstring it is."""
    candidates: tuple[Reference, ...] = ()
    """What a page may mean, the likeliest first."""
    siblings: tuple[str, ...] = ()
    """The other names in the same list, which tell the candidates apart."""


def resolve_callee(
    project: Project, reference: CalleeReference, parameter: str | None = None
) -> Callee | Unknown:
    """Of several candidates, the one that has most of the listed names and `parameter`."""
    if reference.owner is not None:
        return _owner(project, reference.path, reference.owner)
    targets = [_candidate(project, reference.path, each) for each in reference.candidates]
    if not targets:
        return Unknown("the page doesn't say what it belongs to", Reason.UNBOUND_NAME)
    wanted = {*reference.siblings, parameter}
    known = [target for target in targets if isinstance(target, Callee)]
    return max(known, key=lambda each: len(wanted & each.parameter_names)) if known else targets[0]


def _candidate(project: Project, path: str, reference: Reference) -> Callee | Unknown:
    outcome, trust = resolve_reference(project, path, reference)
    if isinstance(outcome, Missing):
        return Unknown(f"`{outcome.name}` doesn't exist", Reason.FOLLOWS_UNKNOWN)
    return outcome if isinstance(outcome, Unknown) else _callee(project, outcome.value, trust)


@remembered
def _owner(project: Project, path: str, owner: str) -> Callee | Unknown:
    value = resolving.owner_of_docstring(project, path, owner)
    if isinstance(value, FunctionValue):
        return Callee(value, function_signatures(project, value), Trust.SURE)
    return _callee(project, value, Trust.SURE)


def _callee(project: Project, value: Value, trust: Trust) -> Callee | Unknown:
    signatures = signatures_of(project, value)
    return signatures if isinstance(signatures, Unknown) else Callee(value, signatures, trust)
