"""Finds the entry that a word, which the repository has nowhere, is a slip away from."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, permutations, takewhile

from doccheck.documents import is_python
from doccheck.index.lexicon import Lexicon
from doccheck.index.paths import paths_named
from doccheck.index.project import Project, lasting, look_up
from doccheck.index.spelling import (
    SHORTEST_STEM,
    Likeness,
    differs_in_one_part,
    folded,
    is_cut_within,
    is_letter_off,
    is_mistyped,
    is_reordered,
    likeness,
    parts_of,
    shared_parts,
    style_of,
)
from doccheck.index.surface.candidate_files import files_with_word, surface_words
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.table import entries_in, has_surface
from doccheck.index.surface.typos import is_english
from doccheck.index.words import users_of, vocabulary
from doccheck.models import digest

MOST_SLIPS = 2
_LEAST_LIKENESS = 0.75
_SHORTEST_ANAGRAM = 14
SHORTEST_PLAIN_WORD = 6
SHORTEST_PLAIN_TYPO = 8
"""A shorter word that is one letter away from a name is too often English."""


class _Speller:
    def __init__(self, project: Project) -> None:
        self._offered = Lexicon(_offered_words(project))
        used = vocabulary(project)
        self._used = (used.in_python, used.in_tests, used.elsewhere)
        self._meant: dict[str, list[str]] = {}

    def meant_by(self, word: str) -> list[str]:
        if word not in self._meant:
            self._meant[word] = sorted(set(self._candidates(word)))
        return self._meant[word]

    def unused(self, words: list[str]) -> list[str]:
        first, *others = (set(words) - used for used in self._used)
        return sorted(first.intersection(*others))

    def close_to(self, word: str) -> list[str]:
        parts = parts_of(word)
        alike = self._starting_with(parts[0][:SHORTEST_STEM])
        # All but one of the parts are in a close word as they are.
        near = (each for each in alike if sum(part not in each for part in parts) <= 1)
        swapped = "".join(reversed(parts))
        spelt = (
            real for each in {*near, swapped} for real in self._offered.spellings.get(each, ())
        )
        fitting = (real for real in spelt if len(parts_of(real)) - len(parts) in (-1, 0, 1))
        return sorted(real for real in fitting if likeness(word, real) is Likeness.CLOSE)

    def part_off(self, word: str) -> list[str]:
        parts = parts_of(word)
        size = len(parts)
        return sorted(
            real
            for each in self._starting_with(parts[0])
            for real in self._offered.spellings[each]
            if (len(parts_of(real)), shared_parts(word, real))
            in ((size, size - 1), (size + 1, size))
        )

    def alike(self, word: str) -> dict[str, float]:
        from rapidfuzz import process
        from rapidfuzz.distance import Indel

        scorer, least = Indel.normalized_similarity, _LEAST_LIKENESS
        scored = process.extract(
            folded(word), self._sorted, scorer=scorer, score_cutoff=least, limit=None
        )
        return {
            real: round(score, 3)
            for letters, score, _ in scored
            for real in sorted(self._offered.spellings[letters])
            if "." not in real and differs_in_one_part(word, real)
        }

    def letter_off(self, word: str) -> list[str]:
        return sorted(real for real in self._offered.within(word, 1) if is_letter_off(word, real))

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._offered.spellings)

    def _starting_with(self, stem: str) -> Iterator[str]:
        first = bisect_left(self._sorted, stem)
        return takewhile(lambda each: each.startswith(stem), self._sorted[first:])

    def _candidates(self, word: str) -> Iterator[str]:
        letters = folded(word)
        if word.isalpha() and len(word) < SHORTEST_PLAIN_WORD:
            return
        if word.endswith("T") and word[-2].islower():
            return  # A type variable.
        if letters in self._offered.spellings:
            yield from (
                real for real in self._offered.spellings[letters] if _is_respelt(word, real)
            )
            return
        parts = parts_of(word)
        if len(parts) == 1 and len(word) < SHORTEST_PLAIN_TYPO:
            return
        for real in self._offered.within(word, MOST_SLIPS):
            if (
                is_mistyped(word, real, self._is_word)
                or _is_long_and_close(word, real)
                or is_cut_within(word, real)
            ):
                yield real
        if len(parts) > 2 and len(letters) >= _SHORTEST_ANAGRAM:
            yield from self._anagrams(word)
        for order in _other_orders(parts):
            reordered = self._offered.spellings.get("".join(order), ())
            yield from (real for real in reordered if style_of(real) == style_of(word))

    def _anagrams(self, word: str) -> Iterator[str]:
        """Names that have its syllables in another order, as `A_USERNAME_FIELD` has."""
        letters, (first, *rest) = sorted(folded(word)), parts_of(word)
        for each in self._starting_with(first):
            if len(each) == len(letters) and sorted(each) == letters:
                for real in self._offered.spellings[each]:
                    is_regrouped = sorted(parts_of(real)[1:]) != sorted(rest)
                    if is_regrouped and style_of(real) == style_of(word) and each.isalpha():
                        yield real

    def _is_word(self, part: str) -> bool:
        """The parts of all the repository's names stand in for the words of its language."""
        text, lowered = self._all_used
        at = -1
        while (at := lowered.find(part, at + 1)) >= 0:
            if part in parts_of(text[text.rfind(" ", 0, at) + 1 : text.find(" ", at)]):
                return True
        return False

    @cached_property
    def _all_used(self) -> tuple[str, str]:
        text = " ".join(filter(str.isascii, chain(*self._used, [""])))
        return text, text.lower()


def _other_orders(parts: list[str]) -> Iterator[Sequence[str]]:
    """Any of three parts, and of more, those with two neighbours exchanged."""
    if not {"and", "or"}.isdisjoint(parts[1:-1]):
        return
    if len(parts) == 3:
        yield from permutations(parts)
    for at in range(len(parts) - 1) if len(parts) > 3 else ():
        if (parts[at] + parts[at + 1]).isalpha():
            yield [*parts[:at], parts[at + 1], parts[at], *parts[at + 2 :]]


def _is_long_and_close(written: str, real: str) -> bool:
    """Two projects seldom share all of three words but for one's ending."""
    parts, others = parts_of(written), parts_of(real)
    if not (written.islower() and written.isidentifier() and len(parts) == len(others) > 2):
        return False
    is_inflected = all(
        a.startswith(b) or b.startswith(a) for a, b in zip(parts, others, strict=True)
    )
    return is_inflected and likeness(written, real) is Likeness.CLOSE


def _is_respelt(written: str, real: str) -> bool:
    """Whether the same letters are wrongly spelt, rather than derived by a common convention."""
    (lead, case, joint), (real_lead, real_case, real_joint) = style_of(written), style_of(real)
    if "." in real:
        return False
    if real_case == "A" and written.upper() == real and sum(map(str.islower, written)) == 1:
        return True
    if (lead, case, joint) == ("", "Aa", "-") and written.lower() == real.lower():
        return False  # The headers of HTTP and mail have no case.
    if (lead, real_lead) == ("-", "--"):
        return written == real[1:]
    if written.startswith("_") and written[1:] == real and len(parts_of(real)) > 2:
        return True  # It has been made public. Prose freely leaves an underscore out, though.
    if (lead, case) != (real_lead, real_case):
        return False
    # Code turns `a-b` into the identifier `a_b`, but has no need of the opposite.
    return joint != "-" or real_joint == "-" or lead == "--"


@lasting
def _speller(project: Project) -> _Speller:
    _all_words(project, "")
    with project.unrecorded():
        return _Speller(project)


@look_up
def _all_words(project: Project, _: str) -> str:
    """A hash of all that the speller knows. Most edits bring no word that no file had."""
    used = vocabulary(project)
    groups = (used.in_python | used.in_tests | used.elsewhere, _offered_words(project))
    return digest(*(" ".join(sorted(words)) for words in groups))


@lasting
def _offered_words(project: Project) -> set[str]:
    return set(" ".join(surface_words(project).values()).split())


@look_up
def near_misses(project: Project, words: str) -> dict[str, list[str]]:
    """Those of some words that are a slip away from words of the product, each with these."""
    speller = _speller(project)
    unused = speller.unused(words.split())
    return {word: meant for word in unused if (meant := speller.meant_by(word))}


@look_up
def unused_words(project: Project, words: str) -> list[str]:
    """Those of some words that no code has."""
    return _speller(project).unused(words.split())


@look_up
def close_words(project: Project, word: str) -> list[str]:
    """The product's words that differ from this one in the form of a part, or have one more."""
    return _speller(project).close_to(word)


@look_up
def words_a_part_off(project: Project, word: str) -> list[str]:
    """The product's words that begin like this one, and have one other part or one more."""
    return _speller(project).part_off(word)


@look_up
def alike_words(project: Project, word: str) -> dict[str, float]:
    """The product's words that have one other part and mostly the same letters, with that share."""
    return _speller(project).alike(word)


@look_up
def words_a_letter_off(project: Project, words: str) -> dict[str, list[str]]:
    """Those of some words that differ in one letter from words of the product, each with these."""
    speller = _speller(project)
    return {word: near for word in words.split() if (near := speller.letter_off(word))}


def meant_entry(project: Project, word: str) -> Entry | None:
    """A plain typo may be of any name that the product uses, other slips only of what it offers."""
    near = near_misses(project, word).get(word, ())
    for meant in near:
        # Any string may be spelt like an identifier that is meant for something else.
        if entry := entry_named(project, meant, may_be_string=folded(meant) != folded(word)):
            return entry
    # A brand is spelt in small letters too.
    if not near or users_of(project, word.lower()):
        return None
    if word.isalpha() and word.islower() and is_english(project, [word]):
        return None
    is_rare = style_of(word).case == "Aa" or len(parts_of(word)) > 3
    typos = (
        each for each in near if is_mistyped(word, each) or (is_rare and is_reordered(word, each))
    )
    return next(filter(None, (used_name(project, meant) for meant in typos)), None)


def used_name(project: Project, name: str) -> Entry | None:
    """Its entry, or else a file whose Python has the name, such as one that it imports."""
    paths = filter(is_python, files_with_word(project, name) if name.isidentifier() else ())
    return entry_named(project, name) or next((Entry(Kind.WORD, name, p) for p in paths), None)


def entry_named(project: Project, name: str, may_be_string: bool = False) -> Entry | None:
    vague = (Kind.REQUIREMENT,) if may_be_string else (Kind.REQUIREMENT, Kind.STRING)
    for path in files_with_word(project, name):
        for entry in entries_in(project, path) or ():
            if entry.name == name and entry.kind not in vague:
                return entry
    modules = (path for path in paths_named(project, f"{name}.py") if has_surface(project, path))
    return next((Entry(Kind.MODULE, name, path) for path in modules), None)
