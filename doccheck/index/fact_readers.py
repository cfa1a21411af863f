"""Turns a file into plain facts, in the forms that the cache keeps."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from doccheck.models import digest

T = TypeVar("T")

READERS: dict[str, "FactReader[Any]"] = {}


class Parting(Protocol[T]):
    """Splits facts into parts, so that work depends only on those that it touches."""

    def describe(self, facts: T) -> tuple[str, dict[str, str]]:
        """The rest of the facts, and each part by its name, as text without positions."""

    def watched(self, facts: T, on_touch: Callable[[str], None]) -> T:
        """A copy whose parts give their names when they are touched."""


@dataclass(eq=False)
class FactReader(Generic[T]):
    """Its facts are cached by the file's content.

    If the facts keep their positions in a field called `places`, moved lines invalidate nothing.
    """

    name: str
    type: type[T]
    read: Callable[[str, str], T]
    """Takes the text and the path. May raise `UnreadableFileError`."""
    is_quiet: bool = field(default=False, kw_only=True)
    """Whether a file that it can't read goes without a notice."""
    parting: Parting[T] | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        READERS[self.name] = self

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    def keys(self, path: str, content_id: str) -> tuple[str, str]:
        """Where the cache keeps the facts, and where their shape."""
        key = f"{self.name}:{digest(path, content_id)}"
        return f"facts:{key}", f"shape:{key}"

    def stored_forms(self, facts: T) -> tuple[str, str]:
        """The facts, and their shape: a hash without positions, then a line with the parts'."""
        text = shapeless = self.adapter.dump_json(facts, exclude_defaults=True).decode()
        if self.parting:
            rest, parts = self.parting.describe(facts)
            hashes = {name: digest(part) for name, part in parts.items()}
            return text, f"{digest(rest)}\n{json.dumps(hashes)}"
        if hasattr(facts, "places"):
            shapeless = self.adapter.dump_json(
                facts, exclude_defaults=True, exclude={"places"}
            ).decode()
        return text, digest(shapeless)

    def entries(self, text: str, path: str, content_id: str) -> dict[str, str]:
        """What the cache would hold for a file."""
        forms = self.stored_forms(self.read(text, path))
        return dict(zip(self.keys(path, content_id), forms, strict=True))
