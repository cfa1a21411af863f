"""What is kept of a module once it is parsed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from doccheck.models import Span
from doccheck.syntax.expressions import Expr


class Position(NamedTuple):
    line: int
    """Where the name stands."""
    column: int
    first_line: int
    """The extent of the whole definition, with its decorators."""
    last_line: int


@dataclass(slots=True, eq=False)
class Parameter:
    name: str
    place: int
    """An index into `Module.places`."""
    kind: str = "ordinary"
    """Or `positional-only`, `keyword-only`, `*` or `**`."""
    default: Expr | None = None
    annotation: Expr | None = None


@dataclass(slots=True, eq=False)
class Forward:
    """A call that is given a function's `**kwargs`."""

    callee: Expr
    positional: int = 0
    keywords: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Body:
    """What a function does, as far as claims about it depend on that."""

    is_empty: bool = False
    """It is abstract or a stub."""
    is_generator: bool = False
    returns: tuple[str, ...] = ()
    """The built-in type of each returned value, or `self`; `?` where that isn't plain."""
    returned_call: Expr | None = None
    """What is called for the result, if every `return` calls the same thing."""
    returns_inner: bool = False
    """Whether a function or a class that is defined in it may be its result."""
    raises: tuple[str, ...] = ()
    """The last name of each raised class; `?` for anything else."""
    messages: tuple[tuple[str, str], ...] = ()
    """The class and the text of each `raise` that has a message."""
    swallows: tuple[str, ...] = ()
    """The classes that a `try` around all its work catches, and doesn't raise again."""
    deprecation: str = ""
    """The message of a deprecation warning that every call gives."""
    ends_by_raising: bool = False
    calls_nothing: bool = False
    """Whether `raises` is all that it can plausibly raise."""
    rebound: tuple[str, ...] = ()
    """The parameters that are assigned to."""
    tested: tuple[str, ...] = ()
    """Those that are compared with `None`, or taken for a truth value."""
    among: dict[str, Expr] = field(default_factory=dict)
    """For a parameter, the collection outside which every call raises."""
    keyword_keys: tuple[str, ...] = ()
    """The keys that are read from `**kwargs`."""
    forwards: tuple[Forward, ...] = ()
    keywords_escape: bool = False
    """Whether `**kwargs` is used in any other way, so that any key may matter."""
    unpacks_attribute: bool = False
    """Whether it passes on keywords that its object has stored, as in `**self.options`."""
    as_decorator: Literal["", "keeps", "makes"] = ""
    """`keeps` leaves a signature as it is; `makes` returns such a decorator."""
    sets_any_attribute: bool = False

    @property
    def returns_a_value(self) -> bool:
        return any(each != "None" for each in self.returns)


@dataclass(slots=True, eq=False)
class Definition:
    """One binding of a name."""

    kind: Literal["function", "class", "variable", "import"]
    name: str
    place: int
    annotation: Expr | None = None
    """A variable's type, or a function's return type."""
    value: Expr | None = None
    decorators: tuple[Expr, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    is_async: bool = False
    body: Body | None = None
    bases: tuple[Expr, ...] = ()
    """With the class's keywords."""
    members: dict[str, list["Definition"]] = field(default_factory=dict)
    """A class's own names, or the definitions nested in a function."""
    attributes: dict[str, list["Definition"]] = field(default_factory=dict)
    """What a class's methods set on `self` or `cls`."""
    is_dynamic: bool = False
    """Whether a class or an object gets attributes whose names can't be read off the code."""
    module: str = ""
    """What an import reads from, with its leading dots."""
    imported: str = ""
    """The name taken from that module; empty for the module itself."""
    is_fallback: bool = False
    """Whether it is made only where an import has failed, or where no type checker looks."""


@dataclass(slots=True, eq=False)
class Module:
    names: dict[str, list[Definition]] = field(default_factory=dict)
    stars: tuple[str, ...] = ()
    """The modules of its `from ... import *`."""
    exports: tuple[str, ...] | None = None
    """The names that are plainly in `__all__`."""
    exports_are_partial: bool = False
    """Whether `__all__` is also extended in ways that can't be read off."""
    lazy_names: tuple[str, ...] | None = None
    """The names that a module-level `__getattr__` may serve, if they are listed in it."""
    lazy_hints: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each of those, the strings beside it in its table, which may say where it lives."""
    handed_names: tuple[str, ...] = ()
    """Those in a table that it hands to some helper, which may make them its attributes."""
    is_dynamic: bool = False
    """Whether any name at all may turn up in it."""
    globals_handed_to: tuple[tuple[str, int], ...] = ()
    """The functions that it calls with `globals()`, each with that argument's position."""
    extends_path: bool = False
    places: list[Position] = field(default_factory=list)

    def span(self, named: Definition | Parameter) -> Span:
        line, column, *_ = self.places[named.place]
        return Span(line, column, line, column + len(named.name))

    def definitions(self) -> Iterator[tuple[str, Definition]]:
        """Everything that is defined here, at any depth, with its dotted name."""
        scopes = [("", self.names)]
        for prefix, names in scopes:
            for name, definitions in names.items():
                for definition in definitions:
                    if definition.kind != "import":
                        yield prefix + name, definition
                    if definition.members:
                        scopes.append((f"{prefix}{name}.", definition.members))
