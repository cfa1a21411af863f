"""Is this one of the values that a parameter allows?"""

from doccheck.documents.expressions import Expr
from doccheck.evidence.query import absent, found, unknown
from doccheck.evidence.references import Trust
from doccheck.evidence.targets import CallableQuery
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import classes, resolving
from doccheck.index.python.constants import constant
from doccheck.index.python.inference import alternatives
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.values import ClassValue, Unknown, Variable
from doccheck.models import Evidence

MAX_ALIAS_DEPTH = 6
MAX_LISTED = 8
_NO_STRINGS = frozenset({"None", "bool", "int", "float"})


class ValueAllowed(CallableQuery):
    name: str
    value: str
    is_listed: bool = False
    """Whether prose lists it, where an enum's member may go by its name or its value."""

    def look_up(self, project: Project) -> Evidence:
        target = self.target(project, self.name)
        if isinstance(target, Unknown):
            return unknown(target.reason)
        slots = target.slots(self.name)
        options = [
            _strings(project, slot.path, slot.annotation, 0) if slot.annotation else None
            for slot in slots
        ]
        if not options or None in options or not any(options):
            return unknown(f"the code doesn't list the values of `{self.name}`")
        allowed = {value for listed in options for value in listed or ()}
        if self.value.lower() in {value.lower() for value in allowed}:
            return found(target.place(project, self.name), inferred=target.trust < Trust.SURE)
        if target.trust is Trust.GUESS or (
            words.file_uses(project, slots[-1].path, self.value) and not self.is_listed
        ):
            return unknown("the code may take more values than it declares")
        shown = ", ".join(f"`{value}`" for value in sorted(allowed)[:MAX_LISTED])
        return absent(
            f"`{self.name}` of {target.label} is one of "
            f"{shown}{', ...' * (len(allowed) > MAX_LISTED)}, not `{self.value}`",
            resolving.place_of(project, slots[-1].path, slots[-1].source),
            inferred=target.trust < Trust.SURE or self.is_listed,
            suggestion=words.nearest(self.value, allowed),
        )


def _strings(project: Project, path: str, annotation: Expr, depth: int) -> set[str] | None:
    """The strings that a type admits, or `None` if it may admit any."""
    allowed: set[str] = set()
    for option in alternatives(annotation):
        if option.kind == "index" and option.tail == "Literal":
            if not all(
                part.kind in ("str", "number") or part.is_name("None", "True", "False")
                for part in option.parts[1:]
            ):
                return None
            allowed.update(part.text for part in option.parts[1:] if part.kind == "str")
        elif not option.is_name(*_NO_STRINGS):
            named = _of_named(project, path, option, depth)
            if named is None:
                return None
            allowed |= named
    return allowed


def _of_named(project: Project, path: str, name: Expr, depth: int) -> set[str] | None:
    value = evaluate(project, path, name)
    if isinstance(value, Variable) and len(value.definitions) == 1 and depth < MAX_ALIAS_DEPTH:
        aliased = value.definitions[0].value
        return _strings(project, value.path, aliased, depth + 1) if aliased else None
    if not isinstance(value, ClassValue) or not classes.is_enum(project, value):
        return None
    if "_missing_" in value.definition.members:
        return None
    members = [
        found[0] for found in value.definition.members.values() if found[0].kind == "variable"
    ]
    values = [
        constant(project, value.path, member.value, value) for member in members if member.value
    ]
    return {member.name for member in members} | {str(found.value) for found in values if found}
