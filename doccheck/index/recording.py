"""Keeps track of the look-ups behind each piece of work."""

from collections.abc import Iterator
from contextlib import contextmanager


class Trail:
    """The look-ups of work that is done once, and that much other work then rests on."""

    __slots__ = ("steps",)

    def __init__(self, steps: "set[Step]") -> None:
        self.steps = tuple(steps)


Step = str | Trail
"""The key of one look-up, or those of many."""


class Recorder:
    """The snapshots of a run share one, as they share the facts that report to it."""

    def __init__(self) -> None:
        self.made: set[Step] = set()
        """The look-ups of the innermost work under way."""

    def record(self, key: str) -> None:
        self.made.add(key)

    def begin(self) -> set[Step]:
        """Starts a piece of work. Gives what `end` needs."""
        outer, self.made = self.made, set()
        return outer

    def end(self, outer: set[Step]) -> Step | None:
        """Adds the look-ups of a piece of work to those of the work around it, and gives them."""
        inner, self.made = self.made, outer
        if not inner:
            return None
        step = Trail(inner) if len(inner) > 1 else inner.pop()
        outer.add(step)
        return step

    @contextmanager
    def diverted(self, steps: set[Step]) -> Iterator[None]:
        outer, self.made = self.made, steps
        try:
            yield
        finally:
            self.made = outer


def keys_of(step: Step | None) -> list[str]:
    """Sorted."""
    seen, pending = {step}, [step]
    for each in pending:
        if isinstance(each, Trail):
            new = set(each.steps) - seen
            seen |= new
            pending += new
    return sorted(each for each in pending if isinstance(each, str))
