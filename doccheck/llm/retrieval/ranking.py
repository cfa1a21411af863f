"""Ranked search (BM25) in which prose finds identifiers: "follows redirects" `follow_redirects`."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise

SATURATION = 1.2
LENGTH_PENALTY = 0.5
_WORD = re.compile(r"\w+(?:[-.]\w+)*")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ated?|ates|ing|ies|ied|ed|ers?|es|ly|(?<!s)s|e|y)$")
_DOUBLED = re.compile(r"(?<=\w\w([a-z]))\1$")
_FILLER = frozenset(
    """a about also an and any are as at be been but by can could def did do does each either for
    from had has have how if in into is it its may more most must no not of on one only or other
    our return self should so some such than that the their them then there these they this those
    to use used uses using was we were what when where whether which while will with would you
    your""".split()
)


def terms(text: str) -> list[str]:
    return [term for word in _WORD.findall(text) for term in _terms_of(word)]


@lru_cache(maxsize=200_000)
def _terms_of(word: str) -> tuple[str, ...]:
    """The stem of each part of a word, and each two neighbouring stems together."""
    parts = [part.lower() for part in _PART.findall(word)]
    stems = [_DOUBLED.sub("", _ENDING.sub("", part)) for part in parts if part not in _FILLER]
    return (*stems, *map("_".join, pairwise(stems)))


def phrases(text: str) -> list[str]:
    """The terms that neighbouring words would have if they were one identifier."""
    joined = _terms_of("_".join(_WORD.findall(text)))
    return [term for term in joined if "_" in term]


class SearchIndex:
    def __init__(self, documents: Iterable[list[str]]) -> None:
        counts = [Counter(document) for document in documents]
        self._size = len(counts)
        mean_length = max(1.0, sum(count.total() for count in counts) / max(1, self._size))
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        for number, count in enumerate(counts):
            damping = SATURATION * (
                1 - LENGTH_PENALTY + LENGTH_PENALTY * count.total() / mean_length
            )
            for term, times in count.items():
                self._postings[term][number] = times / (times + damping)

    def scores(self, query: Mapping[str, float]) -> dict[int, float]:
        """By the number of each document that has one of the weighted terms."""
        scores: dict[int, float] = defaultdict(float)
        for term, weight in query.items():
            postings = self._postings.get(term, {})
            rarity = math.log(1 + (self._size - len(postings) + 0.5) / (len(postings) + 0.5))
            for number, strength in postings.items():
                scores[number] += weight * rarity * strength
        return scores
