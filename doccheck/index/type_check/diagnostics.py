"""What goes to the type checker, and what comes back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from doccheck.index.python.references import Reference
from doccheck.syntax.call_sites import CallSite, Extent


class Borrowed(NamedTuple):
    """A name that an example takes from an earlier one, or `*` for its star imports."""

    name: str
    example: int
    is_import: bool


class ExampleModule(NamedTuple):
    """One example as a module of its own, so that a slip or a `raise` in it spoils no other."""

    code: str
    borrowed: tuple[Borrowed, ...] = ()
    free: tuple[str, ...] = ()
    """The names that its page leaves to the reader."""
    is_guessed: bool = False
    """Whether it takes a variable from so far above that the page may now mean another."""
    is_sketch: bool = False
    """Whether its block doesn't say that it is Python."""


class Fault(StrEnum):
    MEMBER = "member"
    KEY = "key"
    """A typed dictionary lacks it."""
    ARGUMENTS = "arguments"
    ARGUMENT_TYPE = "argument-type"
    CALL = "call"
    ITERATION = "iteration"
    ASYNC_ITERATION = "async-iteration"
    UNPACKING_ITEMS = "unpacking-items"
    """Either a `for` can't go over the value, or it can't unpack what it gets."""
    SUBSCRIPT = "subscript"
    AWAIT = "await"
    WITH = "with"
    ASYNC_WITH = "async-with"
    DISCARDED_COROUTINE = "discarded-coroutine"
    OVERRIDE = "override"
    DEPRECATED = "deprecated"


class InferredType(NamedTuple):
    name: str
    reference: Reference | None = None
    """If the project defines it."""


@dataclass(frozen=True)
class Diagnostic:
    """An objection of the type checker's, with the project's symbols that it involves."""

    fault: Fault
    extent: Extent
    """The words at fault."""
    example: int = 0
    origin: int = 0
    """The offset at which the example's code begins, after the imports that were added to it."""
    symbol: Reference | None = None
    """What is called or overridden; or the function or attribute that gave the misused value."""
    types: tuple[InferredType, ...] = ()
    """What the misused value may be."""
    call: CallSite | None = None
    """The call of `symbol`, or the header of its override."""
    parameter: str = ""
    """The one that refuses its argument."""
    is_guessed: bool = False
    """Whether it depends on what a name that the page doesn't bind nearby stands for."""

    def in_example(self, extent: Extent) -> Extent:
        """Where one of its extents lies in the example's own code."""
        return Extent(extent.start - self.origin, extent.end - self.origin)

    @property
    def own_class(self) -> Reference | None:
        """The project's class that the misused value has whenever it is not `None`."""
        types = [kind for kind in self.types if kind.name != "NoneType"]
        return types[0].reference if len(types) == 1 else None

    @property
    def is_about_coroutine(self) -> bool:
        is_misused = self.fault not in (Fault.ARGUMENT_TYPE, Fault.AWAIT)
        return is_misused and self.types == (InferredType("CoroutineType"),)
