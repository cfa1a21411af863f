"""Do a call's arguments, or a written signature, fit the real one?"""

from typing import NamedTuple

from doccheck.evidence.parameters import no_such_parameter
from doccheck.evidence.query import absent, found, unknown
from doccheck.evidence.references import Trust
from doccheck.evidence.targets import CallableQuery, Target
from doccheck.index.project import Project
from doccheck.index.python.signature import Signature
from doccheck.index.python.values import FunctionValue, Instance, Unknown
from doccheck.models import Evidence


class _Misfit(NamedTuple):
    summary: str
    may_be_abridged: bool = False


class ArgumentsFit(CallableQuery):
    """The number of arguments. Each keyword is a claim of its own."""

    positional: int = 0
    keywords: tuple[str, ...] = ()
    is_abridged: bool = False
    """Whether `...` or an unpacking stands for further arguments."""

    def look_up(self, project: Project) -> Evidence:
        target = self.target(project)
        if isinstance(target, Unknown):
            return unknown(target.reason)
        misfits = [self._misfit(signature) for signature in target.signatures]
        misfit = misfits[-1]
        if misfit is None or None in misfits:
            return found(target.place(project), inferred=target.trust < Trust.SURE)
        if decorated := next((s for s in target.signatures if s.decorators), None):
            return unknown(f"`@{decorated.decorators[0].tail}` may change its arguments")
        if target.trust is Trust.GUESS or _may_be_overridden(target):
            return unknown(f"it doesn't fit {target.label}, but the page may mean something else")
        inferred = target.trust < Trust.SURE or misfit.may_be_abridged
        return absent(f"{target.label} {misfit.summary}", target.place(project), inferred=inferred)

    def _misfit(self, signature: Signature) -> _Misfit | None:
        by_position = [slot for slot in signature.slots if slot.takes_position]
        if self.positional > len(by_position) and not any(s.kind == "*" for s in signature.slots):
            noun = "argument" if len(by_position) == 1 else "arguments"
            return _Misfit(f"takes {len(by_position)} positional {noun}, not {self.positional}")
        filled = by_position[: self.positional]
        if twice := next((s for s in filled if s.name in self.keywords and s.takes_keyword), None):
            return _Misfit(f"is given `{twice.name}` twice")
        # A wrong keyword is most likely the missing argument, and is reported by itself.
        if self.is_abridged or not all(
            signature.slot(name) or signature.is_open for name in self.keywords
        ):
            return None
        needed = [
            s
            for s in signature.slots
            if s.is_required and s not in filled and s.name not in self.keywords
        ]
        if not needed:
            return None
        names = ", ".join(f"`{slot.name}`" for slot in needed)
        return _Misfit(f"also needs {names}", may_be_abridged=True)


def _may_be_overridden(target: Target) -> bool:
    method = target.value
    if not isinstance(method, FunctionValue) or not isinstance(method.receiver, Instance):
        return False
    body = method.definitions[-1].body
    return not method.receiver.is_exact and body is not None and body.is_empty


class SignatureHas(CallableQuery):
    """One parameter of a written signature."""

    name: str
    position: int | None = None
    """Among the positional parameters, unless the signature leaves some out on purpose."""
    previous: str = ""

    def look_up(self, project: Project) -> Evidence:
        target = self.target(project)
        if isinstance(target, Unknown):
            return unknown(target.reason)
        signature = target.signatures[-1]
        by_position = [slot.name for slot in signature.slots if slot.takes_position]
        if self.name not in target.parameter_names:
            return self._about_absent(project, target)
        is_ordered = (
            self.position is not None and len(target.signatures) == 1 and not signature.decorators
        )
        if (
            is_ordered
            and self.name in by_position
            and self.previous in by_position
            and target.trust > Trust.GUESS
        ):
            real_previous = ["", *by_position][by_position.index(self.name)]
            if real_previous != self.previous:
                where = f"after `{real_previous}`" if real_previous else "first"
                summary = f"{target.label} takes `{self.name}` {where}, not after `{self.previous}`"
                return absent(
                    summary, target.place(project, real_previous or self.name), inferred=True
                )
        return found(target.place(project, self.name), inferred=target.trust < Trust.SURE)

    def _about_absent(self, project: Project, target: Target) -> Evidence:
        slots = target.signatures[-1].slots
        if self.position is not None:
            in_place = [slot for slot in slots if slot.takes_position][
                self.position : self.position + 1
            ]
            if any(slot.kind == "*" for slot in slots) or (
                in_place and in_place[0].kind == "positional-only"
            ):
                return unknown("it names a value that is only passed by position")
            if in_place and in_place[0].is_required and in_place[0].name not in self.siblings:
                # Docs often give a required argument a name of their own.
                target = target._replace(trust=Trust.GUESS)
        return no_such_parameter(project, target, self.name, self.siblings)
