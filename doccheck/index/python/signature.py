"""What a callable accepts."""

from dataclasses import dataclass

from doccheck.index.python.facts import Definition, Parameter
from doccheck.index.python.values import ClassValue
from doccheck.syntax.expressions import Expr


@dataclass(frozen=True, slots=True)
class Slot:
    """A parameter, or a field that becomes one."""

    name: str
    kind: str
    path: str
    source: Parameter | Definition
    default: Expr | None = None
    annotation: Expr | None = None
    is_required: bool = False
    owner: ClassValue | None = None
    is_rebound: bool = False
    """Whether the function assigns to it, as one does to replace a sentinel."""

    @property
    def takes_position(self) -> bool:
        return self.kind in ("ordinary", "positional-only")

    @property
    def takes_keyword(self) -> bool:
        return self.kind in ("ordinary", "keyword-only")


@dataclass(frozen=True, slots=True)
class Signature:
    name: str
    path: str
    definition: Definition
    slots: tuple[Slot, ...]
    """Without `self`; with what `**kwargs` is known to pass on."""
    keys: frozenset[str] = frozenset()
    """Further keywords that are read from `**kwargs`."""
    is_open: bool = False
    """Whether any keyword at all may mean something."""
    ignores_others: bool = False
    """Whether an unknown keyword is accepted, to no effect."""
    decorators: tuple[Expr, ...] = ()
    """Those that may have changed all this."""

    def slot(self, name: str) -> Slot | None:
        return next((slot for slot in self.slots if slot.name == name), None)
