"""Searches many names by their letters."""

from collections.abc import Iterable
from functools import cached_property

from doccheck.index.spelling import folded


class Lexicon:
    """Finds the names, among many, whose letters are nearly those of another."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """The names by their folded form."""
        spellings: dict[str, list[str]] = {}
        all_letters = folded(" ".join(self._names)).split(" ")
        for name, letters in zip(self._names, all_letters, strict=False):
            spellings.setdefault(letters, []).append(name)
        return spellings

    def within(self, name: str, slips: int) -> list[str]:
        """Those with the same first letter that some slips make of a name, when both are folded."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        letters = folded(name)
        lengths = range(len(letters) - slips, len(letters) + slips + 1)
        groups = filter(None, (self._by_outline.get((letters[:1], each)) for each in lengths))
        return [
            real
            for group in groups
            for near, *_ in process.extract(
                letters, group, scorer=OSA.distance, score_cutoff=slips, limit=None
            )
            for real in self.spellings[near]
        ]

    @cached_property
    def _by_outline(self) -> dict[tuple[str, int], list[str]]:
        """By first letter and length, so that a word is compared with few others."""
        groups: dict[tuple[str, int], list[str]] = {}
        for letters in self.spellings:
            groups.setdefault((letters[:1], len(letters)), []).append(letters)
        return groups
