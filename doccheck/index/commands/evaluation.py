"""Traces expressions."""

from abc import ABC, abstractmethod

from doccheck.index.commands import operations
from doccheck.index.commands.model import Origin
from doccheck.index.commands.traced_values import (
    UNKNOWN,
    Bound,
    Call,
    Class,
    Declaration,
    Function,
    Imported,
    Instance,
    Native,
    Scope,
    Super,
    Value,
    declarations_in,
    is_constant,
)
from doccheck.syntax.expressions import Expr

MAX_WORK = 400_000
_KEYWORDS = {"None": None, "True": True, "False": False}
_PROSE_ARGUMENTS = frozenset({"help", "description", "epilog", "metavar", "usage", "short_help"})


class TooComplexError(Exception):
    """Tracing was given up."""


class Evaluator(ABC):
    def __init__(self) -> None:
        self.origin = Origin("", 0, 0)
        """The statement being traced."""
        self.understood: set[int] = set()
        """The ids of the calls that reached a framework."""
        self._work = 0

    @abstractmethod
    def force(self, value: Value, *, cheaply: bool = False) -> Value:
        """Follows an import; `cheaply`, only into files that may declare a command line."""

    @abstractmethod
    def call(self, callee: Value, call: Call) -> Value: ...

    def escape(self, values: list[Value]) -> None:
        for value in values:
            for declaration in declarations_in(self.force(value, cheaply=True)):
                declaration.escape()

    def evaluate(self, expr: Expr, scope: Scope) -> Value:
        self._work += 1
        if self._work > MAX_WORK:
            raise TooComplexError
        match expr.kind:
            case "str":
                return expr.text
            case "number":
                return operations.number(expr)
            case "name":
                return (
                    _KEYWORDS.get(expr.text)
                    if expr.text in _KEYWORDS
                    else self.name(expr.text, scope)
                )
            case "attr":
                return self.attribute(self.evaluate(expr.parts[0], scope), expr.text)
            case "call":
                return self._evaluate_call(expr, scope)
            case "list" | "tuple" | "set":
                return self._sequence(expr.parts, scope)
            case "dict":
                return self._mapping(expr.parts, scope)
            case "comprehension" if expr.text != "dict":
                return self._comprehension(expr.parts[0], expr.parts[1:], scope)
            case "lambda":
                return UNKNOWN
            case "template" | "operator" | "index":
                return self._operate(expr, scope)
        parts = [self.evaluate(part, scope) for part in expr.parts]
        self.escape([part for part in parts if not isinstance(part, Imported)])
        return UNKNOWN

    def _operate(self, expr: Expr, scope: Scope) -> Value:
        parts = [self.force(self.evaluate(part, scope), cheaply=True) for part in expr.parts]
        if expr.kind == "template":
            return operations.interpolate(parts)
        if expr.kind == "operator":
            return operations.operate(expr.text, parts)
        if parts[0] in (Imported("typing.Annotated"), Imported("typing_extensions.Annotated")):
            return ["Annotated", *parts[1:]]
        return operations.item(parts[0], parts[-1])

    def name(self, name: str, scope: Scope) -> Value:
        while name not in scope.names and scope.outer:
            scope = scope.outer
        if name in scope.names:
            return scope.names[name]
        for star in scope.stars:
            value = self.force(Imported(f"{star}.{name}"), cheaply=True)
            if value is not UNKNOWN and not isinstance(value, Imported):
                return value
        return Imported(name)

    def attribute(self, value: Value, name: str) -> Value:
        match value:
            case Imported():
                return Imported(f"{value.dotted}.{name}")
            case Declaration():
                return value.attribute(name)
            case Instance() if name in value.attributes:
                return value.attributes[name]
            case Instance():
                return self._member(self.lineage(value.of), name, value)
            case Super():
                classes = self.lineage(value.instance.of)
                start = classes.index(value.after) + 1 if value.after in classes else len(classes)
                return self._member(classes[start:], name, value.instance)
            case Class():
                return self._member(self.lineage(value), name, value)
            case str() | list() | dict():
                return operations.method(value, name)
        return UNKNOWN

    def lineage(self, of: Class) -> list[Value]:
        """A class and its ancestors, with whatever stands for those that can't be followed."""
        classes: list[Value] = [of]
        for each in classes:
            for base in map(self.force, each.bases if isinstance(each, Class) else ()):
                if base not in classes:
                    classes.append(base)
        return classes

    def _member(self, classes: list[Value], name: str, receiver: Class | Instance) -> Value:
        for owner in classes:
            if isinstance(owner, Class) and name in owner.members:
                member = owner.members[name]
                if not isinstance(member, Function):
                    return member
                decorators = {decorator.tail for decorator in member.step.targets}
                if decorators & {"property", "cached_property"}:
                    return self.call(Bound(member, receiver), Call(self.origin))
                is_bound = isinstance(receiver, Instance) or "classmethod" in decorators
                return (
                    Bound(member, receiver)
                    if is_bound and "staticmethod" not in decorators
                    else member
                )
        if isinstance(receiver, Instance) and receiver.base:
            return receiver.base.attribute(name)
        return UNKNOWN

    def assign(self, target: Expr, value: Value, scope: Scope) -> None:
        if target.kind == "name":
            if scope.branches and target.text in scope.names:
                value = _either(scope.names[target.text], value)
            scope.names[target.text] = value
        elif target.kind in ("tuple", "list"):
            fits = isinstance(value, list) and len(value) == len(target.parts)
            for index, part in enumerate(target.parts):
                self.assign(part, value[index] if fits else UNKNOWN, scope)
        elif target.kind in ("attr", "index"):
            self._store(target, value, scope)

    def _store(self, target: Expr, value: Value, scope: Scope) -> None:
        holder = self.force(self.evaluate(target.parts[0], scope), cheaply=True)
        if isinstance(holder, Instance) and target.kind == "attr":
            holder.attributes[target.text] = value
        elif isinstance(holder, dict):
            key = self.evaluate(target.parts[-1], scope)
            holder[key if is_constant(key) else UNKNOWN] = value
        elif isinstance(holder, Function):
            holder.is_altered = True
        elif not isinstance(value, Imported):
            self.escape([value])

    def _sequence(self, parts: tuple[Expr, ...], scope: Scope) -> list[Value]:
        values: list[Value] = []
        for part in parts:
            if part.kind != "star":
                values.append(self.evaluate(part, scope))
            elif (unpacked := self.force(self.evaluate(part.parts[0], scope))) != []:
                values += operations.elements(unpacked)
        return values

    def _mapping(self, parts: tuple[Expr, ...], scope: Scope) -> dict[Value, Value]:
        mapping: dict[Value, Value] = {}
        for part in parts:
            if part.kind == "star":
                unpacked = self.force(self.evaluate(part.parts[0], scope))
                mapping.update(unpacked if isinstance(unpacked, dict) else {UNKNOWN: UNKNOWN})
            elif part.kind == "keyword":
                if part.text not in _PROSE_ARGUMENTS:
                    mapping[part.text] = self.evaluate(part.parts[0], scope)
            elif part.kind == "pair":
                key, value = (self.evaluate(each, scope) for each in part.parts)
                mapping[key if is_constant(key) else UNKNOWN] = value
            else:
                mapping[UNKNOWN] = UNKNOWN
        return mapping

    def _comprehension(self, element: Expr, loops: tuple[Expr, ...], scope: Scope) -> list[Value]:
        """Tests are left out, which can only add to what a command accepts."""
        if not loops:
            return [self.evaluate(element, scope)]
        inner = Scope(scope.path, scope.module, scope)
        values = []
        for value in operations.elements(self.force(self.evaluate(loops[0].parts[1], scope))):
            self.assign(loops[0].parts[0], value, inner)
            values += self._comprehension(element, loops[1:], inner)
        return values

    def _evaluate_call(self, expr: Expr, scope: Scope) -> Value:
        function, *arguments = expr.parts
        if function.is_name("super"):
            return self.name("super()", scope)
        by_name = tuple(
            part for part in arguments if part.kind == "keyword" or part[:2] == ("star", "**")
        )
        by_place = tuple(part for part in arguments if part not in by_name)
        callee = self.force(self.evaluate(function, scope), cheaply=True)
        call = Call(self.origin, self._sequence(by_place, scope), self._mapping(by_name, scope))
        if isinstance(callee, Native):
            self.understood.add(id(expr))
        return self.call(callee, call)


def _either(before: Value, after: Value) -> Value:
    """What a name holds once it has been assigned under a condition."""
    if isinstance(before, Declaration) and isinstance(after, Declaration) and after.is_program:
        return before  # A new parser is only for when none was given.
    if (
        before is None
        or before == after
        or not (is_constant(after) or isinstance(after, list | dict))
    ):
        return UNKNOWN if before is None and is_constant(after) else after
    return [*before, *after] if isinstance(before, list) and isinstance(after, list) else UNKNOWN
