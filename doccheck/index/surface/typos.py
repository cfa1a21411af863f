"""Finds typos: words that are neither English nor the repository's, and nearly one of its words.

Such a word is wrong whoever has the name, so it needs less context than other near misses do.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from doccheck.index.lexicon import Lexicon
from doccheck.index.project import Project, lasting, look_up
from doccheck.index.spelling import SHORTEST_STEM, differing_parts, folded, mistyped_parts, parts_of
from doccheck.index.surface.evident_slips import (
    has_case_astray,
    has_hump_astray,
    has_letter_astray,
    has_underscore_astray,
)
from doccheck.index.words import vocabulary
from doccheck.models import digest

_SHORTEST_WORD = 5
_LONG_WORD = 8


class _Words:
    def __init__(self, known: set[str]) -> None:
        self._known, self._lexicon = known, Lexicon(known)
        self._near: dict[str, list[str]] = {}

    def near(self, words: list[str]) -> Iterator[tuple[str, list[str]]]:
        unknown = [w for w in words if len(w) >= _SHORTEST_WORD and w not in self._known]
        # Code puts some names together, and then only the docs have them.
        beside = Lexicon(word for word in unknown if "_" in word)
        for word in unknown:
            if word not in self._near:
                self._near[word] = self._corrections(word, self._lexicon)
            if near := self._near[word] or self._corrections(word, beside):
                yield word, near

    def evident(self, word: str) -> list[str]:
        near = self._lexicon.within(word, 1) if word not in self._known else ()
        return sorted(
            real
            for real in near
            if has_case_astray(word, real)
            or has_underscore_astray(word, real)
            or has_hump_astray(word, real)
            or has_letter_astray(word, real, self._parts)
        )

    def _corrections(self, word: str, lexicon: Lexicon) -> list[str]:
        return sorted(
            real
            for real in lexicon.within(word, 1 + (len(word) >= _LONG_WORD))
            if (parts := mistyped_parts(word, real))
            and not self._parts.issuperset(parts)
            and self._parts.issuperset(parts_of(real))
            and not (len(parts_of(word)) == 1 and self._is_run_together(word.lower(), real.lower()))
        )

    def _is_run_together(self, word: str, real: str) -> bool:
        """Whether a plain word is two of the repository's, or one and a letter, as `wfile` is."""
        if sorted(word) == sorted(real) or word == real + real[-1]:
            return False
        cuts = (sorted((word[:at], word[at:]), key=len) for at in range(1, len(word)))
        return any(
            len(long) >= SHORTEST_STEM + (len(short) < SHORTEST_STEM)
            and long in self._parts
            and (len(short) == 1 or short in self._parts)
            for short, long in cuts
        )

    @cached_property
    def _parts(self) -> frozenset[str]:
        return frozenset(parts_of(" ".join(self._known)))


@lasting
def _known_words(project: Project) -> set[str]:
    used = vocabulary(project)
    in_paths = re.findall(r"[\w-]+", " ".join(project.snapshot.files))
    return used.in_python.union(used.in_tests, used.elsewhere, in_paths)


@look_up
def _digest_of_words(project: Project, _: str) -> str:
    return digest(*sorted(_known_words(project)))


@lasting
def _words(project: Project) -> _Words:
    _digest_of_words(project, "")
    with project.unrecorded():
        return _Words(_known_words(project))


@look_up
def _near_words(project: Project, words: str) -> dict[str, list[str]]:
    return dict(_words(project).near(words.split()))


def typos_among(project: Project, words: str) -> dict[str, str]:
    """The typos among some words, each with its correction. One of those words is preferred."""
    near, beside = _near_words(project, words), set(words.split())
    typos = {}
    for word, reals in near.items():
        meant = [real for real in reals if not is_english(project, mistyped_parts(word, real))]
        if meant:
            typos[word] = min(meant, key=lambda real: real not in beside)
    return typos


@look_up
def _evident_words(project: Project, words: str) -> dict[str, list[str]]:
    return {word: near for word in words.split() if (near := _words(project).evident(word))}


def evident_slips(project: Project, words: str) -> dict[str, list[str]]:
    """Those of some words that nobody spells so on purpose, each with the words that it is like."""

    def is_slip(word: str, real: str) -> bool:
        if folded(word) == folded(real):
            return True
        (wrong,), (right,) = differing_parts(word, real)
        # A letter before a word tells like things apart, as in `xlabel` and `zlabel`.
        readings = [wrong] if wrong[0] == right[0] else [wrong, wrong[1:]]
        return not any(is_english(project, [each]) for each in readings)

    near = _evident_words(project, words).items()
    slips = {word: [real for real in reals if is_slip(word, real)] for word, reals in near}
    return {word: reals for word, reals in slips.items() if reals}


def is_english(project: Project, parts: list[str]) -> bool:
    """Answers are kept, since the dictionary takes longer to load than a small change to check."""
    key = f"english:{' '.join(parts)}"
    if (known := project.cache.get(key)) is None:
        # The dictionary is American.
        spellings = ({part, part.replace("our", "or").replace("ise", "ize")} for part in parts)
        known = "yes" if all(each & _dictionary() for each in spellings) else "no"
        project.cache.set(key, known)
    return known == "yes"


@cache
def _dictionary() -> frozenset[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker().word_frequency.dictionary)
