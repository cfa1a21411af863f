"""What traced code computes with, beside strings, numbers, lists and dicts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from doccheck.index.commands.model import Origin
from doccheck.index.commands.trace_steps import Step
from doccheck.syntax.expressions import Expr

Value = Any


class _Unknown:
    def __repr__(self) -> str:
        return "UNKNOWN"


UNKNOWN = _Unknown()
"""As an element of a list or a key of a dict, it stands for any number of them."""


@dataclass(frozen=True)
class Imported:
    """A dotted name that has not been followed, or that leads out of the repository."""

    dotted: str


@dataclass(eq=False)
class Scope:
    path: str
    module: str
    outer: "Scope | None" = None
    names: dict[str, Value] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)
    returned: list[Value] = field(default_factory=list)
    branches: int = 0
    """How many conditions the current step stands under."""


@dataclass(eq=False)
class Function:
    step: Step
    scope: Scope
    origin: Origin
    owner: "Class | None" = None
    wrapped: "Function | None" = None
    """Set by `functools.wraps`."""
    declared: list[Value] = field(default_factory=list)
    """The options and arguments that decorators have put on it."""
    is_altered: bool = False
    """Whether a decorator that can't be traced has had it."""

    @property
    def original(self) -> "Function":
        return self.wrapped or self


@dataclass(eq=False)
class Class:
    name: str
    bases: list[Value]
    members: dict[str, Value]
    origin: Origin


@dataclass(eq=False)
class Instance:
    of: Class
    attributes: dict[str, Value] = field(default_factory=dict)
    base: "Declaration | None" = None
    """The parser that it is, if its class extends one."""


@dataclass(eq=False)
class Bound:
    function: Function
    receiver: Value


@dataclass(eq=False)
class Super:
    instance: Instance
    after: Class


@dataclass
class Call:
    origin: Origin
    positional: list[Value] = field(default_factory=list)
    keywords: dict[Any, Value] = field(default_factory=dict)

    def get(self, name: str, position: int | None = None, default: Value = None) -> Value:
        if position is not None and position < len(self.positional):
            return self.positional[position]
        return self.keywords.get(name, UNKNOWN if UNKNOWN in self.keywords else default)

    def values(self) -> list[Value]:
        return [*self.positional, *self.keywords.values()]


@dataclass(eq=False)
class Native:
    """A framework's function or method."""

    run: Callable[[Call], Value]


class Declaration:
    """A framework's object that is, or leads to, a part of a command line."""

    is_program = False
    """Whether it was made to stand alone, and not as a command of another."""

    def attribute(self, name: str) -> Value:
        return UNKNOWN

    def call(self, call: Call) -> Value:
        return UNKNOWN

    def escape(self) -> None:
        """Code that can't be traced gets hold of it."""


def declarations_in(value: Value, depth: int = 3) -> Iterator[Declaration]:
    if isinstance(value, Declaration):
        yield value
    elif depth:
        for part in _parts(value):
            yield from declarations_in(part, depth - 1)


def _parts(value: Value) -> list[Value]:
    if isinstance(value, Instance):
        return [value.base, *value.attributes.values()]
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def is_constant(value: Value) -> bool:
    return value is None or isinstance(value, str | int | float)


def as_literal(value: Value) -> Expr | None:
    if isinstance(value, bool):
        return Expr("name", str(value))
    if isinstance(value, int | float):
        number = Expr("number", repr(abs(value)))
        return number if value >= 0 else Expr("operator", "-", (number,))
    return Expr("str", value) if isinstance(value, str) else None


def as_words(value: Value) -> list[str] | None:
    """The elements of a collection as they would be typed, if all are known."""
    if not isinstance(value, list | dict) or not value:
        return None
    return [str(item) for item in value] if all(map(is_constant, value)) else None
