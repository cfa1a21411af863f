"""A change, as a rule that starts from the code sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from doccheck.index.project import Project


@dataclass(frozen=True, kw_only=True)
class Change:
    """The head, and one base that it is measured against."""

    head: Project
    base: Project
    changed_paths: frozenset[str]
    """What was added, edited or deleted."""
    former_path: Callable[[str], str | None]
    """What a file of the head was called at the base, or `None` if it is new."""
    changed_lines: Callable[[str], set[int]]
    """The lines of a file of the head that are new, or that border on a deletion."""
    documents: Sequence[str]
    """The head's documents that are in scope."""
