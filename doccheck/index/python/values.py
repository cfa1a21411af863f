"""What a name can turn out to be."""

from dataclasses import dataclass, field
from typing import Literal

from doccheck.index.python.facts import Definition
from doccheck.models import Reason


@dataclass(frozen=True, slots=True)
class Unknown:
    """A look-up that can't tell, and why."""

    summary: str
    reason: Reason
    but_for_doubt: "Missing | None" = field(default=None, compare=False)
    """What it would come to otherwise, if the doubt is one that seldom accounts for a name."""


@dataclass(frozen=True, slots=True)
class Foreign:
    """Something from outside the repository, such as `builtins.str` or `pydantic.BaseModel`."""

    name: str


@dataclass(frozen=True, slots=True)
class ModuleValue:
    stems: tuple[str, ...]
    """Its path without a suffix. A namespace package has one for each portion."""


@dataclass(frozen=True, slots=True)
class ClassValue:
    path: str
    name: str
    definition: Definition


@dataclass(frozen=True, slots=True)
class Instance:
    of: ClassValue
    is_exact: bool = True
    """If not, it may be of a subclass."""


@dataclass(frozen=True, slots=True)
class FunctionValue:
    path: str
    name: str
    definitions: tuple[Definition, ...]
    """Several for overloads, properties and conditional definitions."""
    owner: ClassValue | None = None
    receiver: ClassValue | Instance | None = None
    """What a method was reached through."""


@dataclass(frozen=True, slots=True)
class Variable:
    path: str
    name: str
    definitions: tuple[Definition, ...]
    owner: ClassValue | None = None


@dataclass(frozen=True, slots=True)
class Wrapped:
    """Something that gives `inner` when it is awaited, entered or iterated."""

    by: Literal["await", "with", "for"]
    inner: "Value"


Value = Unknown | Foreign | ModuleValue | ClassValue | Instance | FunctionValue | Variable | Wrapped


@dataclass(frozen=True, slots=True)
class Found:
    """A name that exists, even if its value is unknown."""

    value: Value
    path: str = ""
    definition: Definition | None = None


@dataclass(frozen=True, slots=True)
class Missing:
    """A name that certainly isn't in a module or a class."""

    name: str
    holder: ModuleValue | ClassValue


Resolution = Found | Missing | Unknown
