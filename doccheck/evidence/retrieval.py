"""Finds the code that a sentence is about, with no model."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable

from doccheck.documents import is_python
from doccheck.evidence.chunks import Chunk, chunks_of
from doccheck.evidence.ranking import SearchIndex, phrases, terms
from doccheck.evidence.sources import sources
from doccheck.index.project import Project, remembered
from doccheck.models import Claim, Evidence
from doccheck.repo.removals import is_product_code

# What a chunk gains over its search score, which is 1 for the best match.
OWNER, NAMED, USED, SAME_FILE = 3.0, 0.6, 0.35, 0.2
# How much the words around a claim count beside its own.
HEADING, CONTEXT = 0.6, 0.35
BESIDE_THE_PRODUCT = 0.6
MAX_OWNER_CHUNKS = 3
MAX_NAMESAKES = 4
LEAST_SHARE = 0.25
"""A chunk that scores less than this share of the best match would only cost tokens."""
_NAME = re.compile(r"[^\W\d]\w*")
_WRITTEN_AS_CODE = re.compile(r"`+([^`]+)`+|(\w+_\w+|\w*[a-z][A-Z]\w*|\w+(?=\())")
_USED = re.compile(r"\b(?:[^\W\d]\w*(?=\()|_?[A-Z][A-Z\d_]{2,}\b)")


class Retriever:
    def __init__(self, project: Project) -> None:
        self.sources = sources(project)
        self.chunks = [c for source in self.sources.values() for c in chunks_of(project, source)]
        self._index = SearchIndex(map(_terms_of, self.chunks))
        self._standing = [_standing(chunk) for chunk in self.chunks]
        self._in_file: dict[str, list[int]] = defaultdict(list)
        self._definers: dict[str, list[int]] = defaultdict(list)
        for number, chunk in enumerate(self.chunks):
            self._in_file[chunk.source.path].append(number)
            if chunk.source.channel == "code":
                for name in {name.rpartition(".")[2] for name in chunk.defines}:
                    self._definers[name].append(number)

    def retrieve(self, claim: Claim, limit: int) -> list[Evidence]:
        """The docstring's owner, named definitions, what those use, the best matches, a test."""
        scores = self._matches(claim)
        owners = self._owners(claim, scores)
        named = self._defining(_names_in(f"{claim.text}\n{claim.statement}\n`{claim.section}`"))
        for number in self._in_file.get(claim.source_path, ()):
            scores[number] *= 1 + SAME_FILE
        for number, share in named.items():
            scores[number] += NAMED * share
        leading = owners or _best(scores, scores, 2)
        used = self._defining(n for at in leading for n in _USED.findall(self.chunks[at].text))
        for number, share in used.items():
            scores[number] += USED * share * min(1.0, 0.5 + scores[number])
        for number in owners:
            scores[number] += OWNER
        return [
            self.chunks[number].evidence(round(scores[number] / (1 + scores[number]), 3))
            for number in self._pick(scores, limit)
        ]

    def _matches(self, claim: Claim) -> dict[int, float]:
        own = f"{claim.text}\n{claim.statement}"
        query: dict[str, float] = {}
        for text, weight in ((claim.context, CONTEXT), (claim.section, HEADING), (own, 1.0)):
            query |= dict.fromkeys([*terms(text), *phrases(text)], weight)
        scores = {n: score * self._standing[n] for n, score in self._index.scores(query).items()}
        best = max(scores.values(), default=1.0)
        return defaultdict(float, {number: score / best for number, score in scores.items()})

    def _owners(self, claim: Claim, scores: dict[int, float]) -> list[int]:
        """The chunks of the definition whose docstring holds the claim, or of its constructor."""
        names = {claim.owner, f"{claim.owner}.__init__"} if claim.owner else set()
        parts = [
            number
            for number in self._in_file.get(claim.source_path, ())
            if self.chunks[number].owner in names or names.intersection(self.chunks[number].defines)
        ]
        return _best(parts, scores, MAX_OWNER_CHUNKS)

    def _defining(self, names: Iterable[str]) -> dict[int, float]:
        """The chunks that define the names. A name with several definitions points less surely."""
        shares: dict[int, float] = {}
        for name in names:
            definers = self._definers.get(name, [])
            if len(definers) <= MAX_NAMESAKES:
                for number in definers:
                    share = self._standing[number] / len(definers) ** 0.5
                    shares[number] = max(shares.get(number, 0), share)
        return shares

    def _pick(self, scores: dict[int, float], limit: int) -> list[int]:
        """One place goes to a test, as a second opinion, if it matches nearly as well as code."""
        worthy = [number for number, score in scores.items() if score >= LEAST_SHARE]
        code = _best((n for n in worthy if self.chunks[n].source.channel == "code"), scores, limit)
        test = _best((n for n in worthy if self.chunks[n].source.channel == "tests"), scores, 1)
        return _best([*code, *test], scores, limit)


@remembered
def retriever(project: Project) -> Retriever:
    return Retriever(project)


def _best(numbers: Iterable[int], scores: dict[int, float], count: int) -> list[int]:
    return heapq.nsmallest(count, numbers, key=lambda number: (-scores.get(number, 0), number))


def _terms_of(chunk: Chunk) -> list[str]:
    return [*terms(chunk.text), *terms(chunk.owner) * 2, *terms(chunk.source.path)]


def _standing(chunk: Chunk) -> float:
    path = chunk.source.path
    is_product = chunk.source.channel == "code" and is_product_code(
        path if is_python(path) else f"{path}.py"
    )
    return 1.0 if is_product else BESIDE_THE_PRODUCT


def _names_in(text: str) -> list[str]:
    return [
        name for found in _WRITTEN_AS_CODE.findall(text) for name in _NAME.findall("".join(found))
    ]
