"""Finds the callable, and the parameter of it, that a claim is about."""

from typing import NamedTuple

from doccheck.index.project import Project
from doccheck.index.python import classes, resolving
from doccheck.index.python.references import Trust
from doccheck.index.python.signature import Signature, Slot
from doccheck.index.python.values import ClassValue, Found, Instance, Value
from doccheck.models import Span


class Callee(NamedTuple):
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


def has_member(project: Project, target: Callee, name: str) -> bool:
    value = target.value
    owner = value.of if isinstance(value, Instance) else value
    return isinstance(owner, ClassValue) and isinstance(
        classes.class_member(project, owner, name), Found
    )
