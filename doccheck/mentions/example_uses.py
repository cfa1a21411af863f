"""The names and calls that a page's examples use."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from doccheck.documents import Block, Located
from doccheck.index.python.references import Reference, Trust
from doccheck.syntax.call_sites import made_instances
from doccheck.syntax.expressions import Expr

if TYPE_CHECKING:
    from doccheck.mentions.snippets import Snippet


class NameUse(NamedTuple):
    where: Located
    block: Block
    reference: Reference
    binds: str = ""
    """The name that an import of it puts on the page."""


class CallUse(NamedTuple):
    where: Located
    block: Block
    callee: Reference
    positional: int
    keywords: list[tuple[Located, Expr, Located | None]]
    """Each name, its value, and where the value stands if it is a string."""
    is_abridged: bool


class Binding(NamedTuple):
    reference: Reference | None
    """`None` for something of the reader's own, or of a type that can't be followed."""
    block: Block
    is_import: bool = False
    source: str = ""
    """The imported module out of whose value it was unpacked, indexed or iterated."""


@dataclass
class Page:
    blocks: list[Block]
    names: list[NameUse] = field(default_factory=list)
    calls: list[CallUse] = field(default_factory=list)
    unbound: list[tuple[Located, Block]] = field(default_factory=list)
    """Each use of a name that nothing above it binds."""
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    """Each top-level binding of each name, in order."""
    own_names: set[str] = field(default_factory=set)
    """Whatever the examples define, assign or import, and what a docstring calls its results."""
    has_star_import: bool = False
    snippets: dict[Block, "Snippet"] = field(default_factory=dict)

    def is_ambiguous(self, name: str, block: Block) -> bool:
        """Whether an earlier example took an import's name for a variable, which this may not."""
        bindings = self.bindings.get(name, ())
        above = [each.is_import for each in bindings if each.block.text.start < block.text.start]
        return any(above) and not above[-1]

    def is_reused(self, name: str, block: Block) -> bool:
        """Whether the page gives a variable several meanings, and doesn't say which holds here.

        It doesn't if none is given in this section, or if the last two are alternatives.
        """
        bindings = self.bindings.get(name, [])
        above = [each for each in bindings if each.block.text.start < block.text.start]
        if not above or above[-1].is_import:
            return False
        if above[-1].block.nearest_heading is block.nearest_heading:
            return len(above) > 1 and self._are_alternatives(name, *above[-2:])
        return len({each.reference for each in above}) > 1 or len(self._makers.get(name, ())) > 1

    @cached_property
    def _makers(self) -> dict[str, set[str]]:
        """The classes of which the examples make each variable, those not yet walked included."""
        makers: dict[str, set[str]] = {}
        for block in self.blocks:
            for variable, maker in made_instances(block.text.text) if block.kind == "code" else ():
                makers.setdefault(variable, set()).add(maker)
        return makers

    def _are_alternatives(self, name: str, first: Binding, second: Binding) -> bool:
        """Whether one is the other's `async` twin, or is made before the page has used that."""
        if first.reference == second.reference:
            return False
        makers = self._makers.get(name, set())
        if any(f"Async{each}" in makers for each in makers):
            return True
        start, end = first.block.text.start, second.block.text.start
        between = (each.text.text for each in self.snippets if start <= each.text.start < end)
        return len(re.findall(rf"(?<![\w.]){name}\b", "\n".join(between))) == 1

    def meaning(self, name: str, block: Block) -> Reference | None:
        """What a name in prose stands for: its latest binding above, or else its first below."""
        bindings = self.bindings.get(name)
        if not bindings:
            return None if name in self.own_names else Reference("free", name)
        above = [binding for binding in bindings if binding.block.text.start < block.text.start]
        reference, _, is_import, _ = above[-1] if above else bindings[0]
        is_sure = is_import and not self.is_imported_variously(name)
        return reference if is_sure or reference is None else reference.at_most(Trust.GUESS)

    def is_imported_variously(self, name: str) -> bool:
        """Whether the examples take one name from several modules."""
        return len({each.reference for each in self.bindings.get(name, ()) if each.is_import}) > 1
