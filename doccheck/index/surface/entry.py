"""One row of the surface."""

from dataclasses import dataclass
from enum import StrEnum

from doccheck.index.places import Place
from doccheck.models import Span


class Kind(StrEnum):
    """The value is the word for it in a message."""

    MODULE = "module"
    CLASS = "class"
    FUNCTION = "function"
    METHOD = "method"
    CONSTANT = "constant"
    """Any variable of a module."""
    ATTRIBUTE = "attribute"
    """Also a field and an enum's member."""
    PARAMETER = "parameter"
    EXPORT = "exported name"
    """A name that a package imports for its users."""
    FLAG = "option"
    COMMAND = "command"
    VARIABLE = "environment variable"
    KEY = "key"
    CHOICE = "value"
    STRING = "string"
    """Any other string that is spelt like a name."""
    WORD = "word"
    """Anything else that the code has. No file has it among its entries."""
    SCRIPT = "script"
    EXTRA = "extra"
    REQUIREMENT = "requirement"
    PATH = "file"


DEFINITIONS = frozenset(
    {Kind.CLASS, Kind.FUNCTION, Kind.METHOD, Kind.CONSTANT, Kind.ATTRIBUTE, Kind.EXPORT}
)
"""The kinds that are names in a module or a class."""


class Nature(StrEnum):
    ASYNC = "async"
    PROPERTY = "property"
    DEPRECATED = "deprecated"
    STUB = "stub"
    """A function with no body, for others to implement."""
    REQUIRED = "required"
    KEYWORD_ONLY = "keyword-only"
    VARIADIC = "variadic"
    LOCAL = "local"
    """It stands in a function's body."""
    LOOSE = "loose"
    """A string that the code uses, but may not own: a flag of a program that it runs."""


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    kind: Kind
    name: str
    path: str
    owner: str = ""
    """The dotted name, within the file, of what holds it. Empty at the top level."""
    span: Span | None = None
    """Where its name stands."""
    lines: tuple[int, int] = (0, 0)
    """The first and last line of its whole definition."""
    aliases: tuple[str, ...] = ()
    """Its other spellings."""
    value: str = ""
    """Its value or default, as Python source."""
    type: str = ""
    """Its annotation, or what it returns."""
    signature: tuple[str, ...] = ()
    """A function's parameters, without `self`."""
    nature: frozenset[Nature] = frozenset()

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    @property
    def qualified_name(self) -> str:
        """What it is called as an owner."""
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def owner_name(self) -> str:
        """What a reader calls its owner: a constructor goes by its class."""
        return self.owner.removesuffix(".__init__").removesuffix(".__new__").rpartition(".")[2]

    @property
    def label(self) -> str:
        """For a message: "the parameter `heat` of `fire()`"."""
        if self.kind is Kind.PARAMETER:
            return f"the parameter `{self.name}` of `{self.owner.removesuffix('.__init__')}()`"
        name = self.qualified_name if self.kind in DEFINITIONS else self.name
        is_guess = self.kind is Kind.VARIABLE and Nature.LOOSE in self.nature
        return f"the {Kind.STRING if is_guess else self.kind} `{name}`"

    @property
    def place(self) -> Place:
        return self.path, self.span

    @property
    def is_private(self) -> bool:
        names = self.qualified_name.split(".")
        return any(name.startswith("_") and not name.endswith("__") for name in names)
