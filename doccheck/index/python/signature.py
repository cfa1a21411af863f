"""What a callable accepts."""

from dataclasses import dataclass
from functools import cached_property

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
    is_tested: bool = False
    """Whether the function looks if it is `None` or false."""
    among: Expr | None = None
    """The collection outside which the function refuses it."""
    is_forwarded: bool = False
    """Whether it belongs to what `**kwargs` is passed to."""

    @property
    def takes_position(self) -> bool:
        return self.kind in ("ordinary", "positional-only")

    @property
    def takes_keyword(self) -> bool:
        return self.kind in ("ordinary", "keyword-only")


@dataclass(frozen=True)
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
        return self._by_name.get(name)

    @cached_property
    def names(self) -> frozenset[str]:
        """Those of its parameters and of its further keywords."""
        return self.keys.union(self._by_name) - {""}

    @cached_property
    def starred(self) -> dict[str, Slot]:
        """Its `*args` and `**kwargs`, by their stars."""
        return {slot.kind: slot for slot in self.slots if slot.kind in ("*", "**")}

    @cached_property
    def _by_name(self) -> dict[str, Slot]:
        return {slot.name: slot for slot in reversed(self.slots)}
