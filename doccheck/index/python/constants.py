"""Evaluates expressions that are constant, through named constants and enum members."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from doccheck.index.project import Project
from doccheck.index.python import classes
from doccheck.index.python.namespaces import bind, evaluate
from doccheck.index.python.values import ClassValue, Value, Variable
from doccheck.syntax.expressions import Expr

MAX_DEPTH = 12
MAX_OPERAND = 2**64
_NAMED = {"None": None, "True": True, "False": False}
_EMPTY: dict[str, object] = {"list": (), "tuple": (), "set": (), "frozenset": (), "dict": {}}
_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "//": operator.floordiv, "**": operator.pow, "<<": operator.lshift, "|": operator.or_,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Constant:
    value: object
    """Lists, tuples and sets are all tuples: docs don't tell them apart."""
    member: str = ""
    """The name of the enum member that has this value."""
    source: str = field(default="", compare=False)
    """A number as the code spells it."""


def literal(expr: Expr) -> Constant | None:
    """The value of an expression that names nothing."""
    return _fold(expr, lambda name: None)


def constant(
    project: Project, path: str, expr: Expr, owner: ClassValue | None = None, depth: int = 0
) -> Constant | None:
    """`owner` is the class in whose body the expression stands."""

    def named(name: Expr) -> Constant | None:
        variable = variable_named(project, path, name, owner)
        if (
            not isinstance(variable, Variable)
            or len(variable.definitions) != 1
            or depth > MAX_DEPTH
        ):
            return None
        definition = variable.definitions[0]
        found = (
            constant(project, variable.path, definition.value, variable.owner, depth + 1)
            if definition.value
            else None
        )
        if variable.owner and classes.is_enum(project, variable.owner):
            return Constant(found.value if found else definition.name.lower(), definition.name)
        return found

    return _fold(expr, named)


def variable_named(project: Project, path: str, name: Expr, owner: ClassValue | None) -> Value:
    if owner and name.kind == "name" and name.text in owner.definition.members:
        siblings = owner.definition.members[name.text]
        # In `timeout = timeout`, the right side is the module's.
        if siblings[0].value != name and siblings[0].kind == "variable":
            return bind(project, path, name.text, siblings, owner).value
    return evaluate(project, path, name)


def _fold(expr: Expr, named: Callable[[Expr], Constant | None]) -> Constant | None:
    if expr.kind == "str":
        return Constant(expr.text)
    if expr.kind == "number":
        return None if expr.number is None else Constant(expr.number, source=expr.text)
    if expr.is_name(*_NAMED):
        return Constant(_NAMED[expr.text])
    if expr.dotted:
        return named(expr)
    if expr.kind == "call":
        is_empty = len(expr.parts) == 1 and expr.parts[0].is_name(*_EMPTY)
        return Constant(_EMPTY[expr.tail]) if is_empty else None
    if expr.kind not in ("list", "tuple", "set", "dict", "pair", "operator"):
        return None
    folded = [_fold(part, named) for part in expr.parts]
    values = [part.value for part in folded if part]
    if len(values) < len(folded):
        return None
    if expr.kind == "operator":
        return _arithmetic(expr.text, values)
    if expr.kind == "dict":
        return Constant({repr(pair[0]): pair[1] for pair in values if isinstance(pair, tuple)})
    return Constant(tuple(sorted(values, key=repr) if expr.kind == "set" else values))


def _arithmetic(symbol: str, values: list[Any]) -> Constant | None:
    if not all(isinstance(value, int | float) and abs(value) <= MAX_OPERAND for value in values):
        return None
    if len(values) == 1:
        return Constant(-values[0]) if symbol == "-" else None
    if symbol not in _BINARY or (symbol in ("**", "<<") and abs(values[1]) > 128):
        return None
    try:
        return Constant(_BINARY[symbol](*values))
    except (ArithmeticError, TypeError, ValueError):
        return None
