"""The names and calls that a page's examples use."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from doccheck.documents import Block, Located
from doccheck.index.python.references import Reference, Trust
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


@dataclass
class Page:
    blocks: list[Block]
    names: list[NameUse] = field(default_factory=list)
    calls: list[CallUse] = field(default_factory=list)
    unbound: list[tuple[Located, Block]] = field(default_factory=list)
    """Each use of a name that nothing above it binds."""
    flaws: list[tuple[Located, Block, str]] = field(default_factory=list)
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
        """Whether earlier sections gave a variable several meanings, and this one gives none."""
        bindings = self.bindings.get(name, ())
        above = [each for each in bindings if each.block.text.start < block.text.start]
        is_far = bool(above) and above[-1].block.nearest_heading is not block.nearest_heading
        return is_far and not above[-1].is_import and len({each.reference for each in above}) > 1

    def meaning(self, name: str, block: Block) -> Reference | None:
        """What a name in prose stands for: its latest binding above, or else its first below."""
        bindings = self.bindings.get(name)
        if not bindings:
            return None if name in self.own_names else Reference("free", name)
        above = [binding for binding in bindings if binding.block.text.start < block.text.start]
        reference, _, is_import = above[-1] if above else bindings[0]
        return reference if is_import or reference is None else reference.at_most(Trust.GUESS)
