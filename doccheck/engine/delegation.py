"""Lets a workflow's parts say what they come to for the claims of rules.

The engine then runs those rules itself, with its cache and workers, and calls only the parts that
do something of their own. The mark is on the method, so a subclass that overrides it loses it.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

Method = TypeVar("Method", bound=Callable[..., Any])

LOOK_UP = object()
"""Stands for the engine's own look-up of a claim's query."""


def delegates(to: Callable[[Any], Iterable[object]]) -> Callable[[Method], Method]:
    """Marks a protocol's method. `to` takes the part, and gives other parts, rules or `LOOK_UP`."""

    def mark(method: Method) -> Method:
        method.__dict__["delegates_to"] = to
        return method

    return mark


def ignores_rules(method: Method) -> Method:
    """Marks a method that has nothing to add to a rule's claim."""
    return delegates(lambda part: ())(method)


def leaves(parts: Iterable[object], method_name: str) -> list[Any]:
    """What is left when each part is replaced by those that it delegates to."""
    found: list[Any] = []
    for part in parts:
        to = getattr(getattr(part, method_name, None), "delegates_to", None)
        found += leaves(to(part), method_name) if to else [part]
    return found
