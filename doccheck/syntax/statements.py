"""What a Python statement consists of, as plain values."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from doccheck.syntax.expressions import Expr

StatementKind = Literal[
    "def", "class", "import", "assign", "augment", "alias", "expression", "return", "raise",
    "for", "with", "try", "except", "finally", "case", "other",
]  # fmt: skip
"""`alias` is `type X = ...`. `other` includes `if`, `else`, `while`, `match` and `assert`."""


class Param(NamedTuple):
    name: str
    kind: str
    """`ordinary`, `positional-only`, `keyword-only`, `*` or `**`."""
    annotation: Expr | None
    default: Expr | None


class Alias(NamedTuple):
    """One of the names that an import lists."""

    name: Expr
    renamed: str | None

    @property
    def bound(self) -> str:
        return self.renamed or (self.name.dotted or "").partition(".")[0]


@dataclass(slots=True)
class Parts:
    """The expressions of one statement, without those of its body."""

    targets: tuple[Expr, ...] = ()
    """What an assignment, a `for` or an `except` binds."""
    annotation: Expr | None = None
    """A variable's type, or a function's return type."""
    value: Expr | None = None
    """What is assigned, returned, raised, caught, iterated or tested."""
    operator: str = ""
    """That of an augmented assignment, without its `=`."""
    items: tuple[tuple[Expr, Expr | None], ...] = ()
    """The context managers of a `with`, each with its target."""
    decorators: tuple[Expr, ...] = ()
    bases: tuple[Expr, ...] = ()
    """With the class's keywords."""
    parameters: tuple[Param, ...] = ()
    is_async: bool = False
    module: Expr | None = None
    """What a `from` import reads from."""
    level: int = 0
    """The number of dots before it."""
    aliases: tuple[Alias, ...] = ()
    """Empty for `import *`."""

    @property
    def origin(self) -> str:
        """A `from` import's module, with its leading dots. Empty for a plain `import`."""
        return "." * self.level + ((self.module.dotted or "") if self.module else "")
