"""The strings that a type or a parameter allows."""

from doccheck.index.project import FactReader, Project
from doccheck.index.python import classes
from doccheck.index.python.constants import constant
from doccheck.index.python.inference import alternatives
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.signature import Slot
from doccheck.index.python.values import ClassValue, Variable
from doccheck.patterns import regex
from doccheck.syntax.expressions import Expr

MAX_ALIAS_DEPTH = 6
_STRING = regex(r"""["']([\w-]++)["']""")
_COMPARISON = regex(
    r"""\b_?([a-z]\w*+) (?:[=!]=|(?:not )?in) ([(\[{]?(?:\s*+["'][\w-]++["'],?)++)"""
)
_NO_STRINGS = frozenset({"None", "bool", "int", "float", "Callable", "dict", "Dict", "Mapping"})


def strings_for(project: Project, slot: Slot) -> set[str] | None:
    """By its type, or else by the check that the function makes. `None` if it may take any."""
    typed = strings_of(project, slot.path, slot.annotation) if slot.annotation else None
    if typed or slot.among is None:
        return typed
    listed = constant(project, slot.path, slot.among)
    values = listed.value if listed else None
    return {v for v in values if isinstance(v, str)} if isinstance(values, tuple) else None


def compared_strings(project: Project, slot: Slot) -> list[str]:
    """Those that its file compares a variable or an attribute of that name with."""
    return (project.facts(_COMPARED, slot.path) or {}).get(slot.name, [])


def _read_compared(text: str, path: str) -> dict[str, list[str]]:
    compared: dict[str, set[str]] = {}
    for name, others in _COMPARISON.findall(text):
        compared.setdefault(name, set()).update(_STRING.findall(others))
    return {name: sorted(strings) for name, strings in compared.items()}


_COMPARED = FactReader("compared", dict[str, list[str]], _read_compared, is_quiet=True)


def strings_of(project: Project, path: str, annotation: Expr, depth: int = 0) -> set[str] | None:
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
        elif option.tail not in _NO_STRINGS:
            named = _of_named(project, path, option, depth)
            if named is None:
                return None
            allowed |= named
    return allowed


def _of_named(project: Project, path: str, name: Expr, depth: int) -> set[str] | None:
    value = evaluate(project, path, name)
    if isinstance(value, Variable) and len(value.definitions) == 1 and depth < MAX_ALIAS_DEPTH:
        aliased = value.definitions[0].value
        return strings_of(project, value.path, aliased, depth + 1) if aliased else None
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
