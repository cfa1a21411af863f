"""Finds the callable, and the parameter of it, that a claim is about."""

from typing import NamedTuple

from doccheck.evidence.references import PythonQuery, Reference, Trust
from doccheck.index.project import Project
from doccheck.index.python import classes, resolving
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
from doccheck.models import Span


class Target(NamedTuple):
    value: Value
    signatures: tuple[Signature, ...]
    trust: Trust

    def slots(self, name: str) -> list[Slot]:
        return [slot for signature in self.signatures if (slot := signature.slot(name))]

    @property
    def parameter_names(self) -> set[str]:
        slots = (slot.name for signature in self.signatures for slot in signature.slots)
        return {*slots, *(key for signature in self.signatures for key in signature.keys)} - {""}

    @property
    def label(self) -> str:
        return f"`{self.signatures[-1].name}()`"

    def place(self, project: Project, parameter: str | None = None) -> tuple[str, Span | None]:
        if slots := self.slots(parameter or "-"):
            return resolving.place_of(project, slots[-1].path, slots[-1].source)
        return resolving.place_of(project, self.signatures[-1].path, self.signatures[-1].definition)


class CallableQuery(PythonQuery):
    """About a docstring's owner, or about what a page names."""

    owner: str | None = None
    callees: tuple[Reference, ...] = ()
    """What the page may mean, the likeliest first."""
    siblings: tuple[str, ...] = ()
    """The other names in the same list, which tell the candidates apart."""

    def target(self, project: Project, parameter: str | None = None) -> Target | Unknown:
        if self.owner is not None:
            return self._owner(project, self.owner)
        targets = [self._callee(project, callee) for callee in self.callees]
        known = [target for target in targets if isinstance(target, Target)]
        if not known:
            return targets[0] if targets else Unknown("the page doesn't say what it belongs to")
        wanted = {*self.siblings, parameter}
        return max(known, key=lambda target: len(wanted & target.parameter_names))

    def _callee(self, project: Project, reference: Reference) -> Target | Unknown:
        outcome, trust = self.reach(project, reference)
        if not isinstance(outcome, Found):
            return (
                Unknown(f"`{outcome.name}` doesn't exist")
                if isinstance(outcome, Missing)
                else outcome
            )
        signatures = signatures_of(project, outcome.value)
        return (
            signatures
            if isinstance(signatures, Unknown)
            else Target(outcome.value, signatures, trust)
        )

    def _owner(self, project: Project, owner: str) -> Target | Unknown:
        value = resolving.owner_of_docstring(project, self.path, owner)
        if isinstance(value, FunctionValue):
            return Target(value, function_signatures(project, value), Trust.SURE)
        signatures = signatures_of(project, value)
        return (
            signatures if isinstance(signatures, Unknown) else Target(value, signatures, Trust.SURE)
        )


def has_member(project: Project, target: Target, name: str) -> bool:
    value = target.value
    owner = value.of if isinstance(value, Instance) else value
    return isinstance(owner, ClassValue) and isinstance(
        classes.class_member(project, owner, name), Found
    )
