"""Finds the code that a sentence is about, with no model."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from doccheck.index.project import Project, remembered
from doccheck.index.roles import Role
from doccheck.llm.retrieval.chunks import Chunk, chunks_of
from doccheck.llm.retrieval.ranking import SearchIndex, phrases, terms
from doccheck.llm.retrieval.sources import sources
from doccheck.models import Claim, Evidence

# What a chunk gains over its search score, which is 1 for the best match.
OWNER, NAMED, IN_HEADING, ITS_CONSTANT = 3.0, 0.8, 0.4, 0.5
USED_BY_OWNER, USED_BY_BEST_MATCH = 0.6, 0.15
# How much better a match is in the docstring's own file, or in one named like the page or heading.
SAME_FILE, SAME_NAME = 1.3, 1.3
# How much words count beside a claim's plain ones.
AS_CODE, HEADING, CONTEXT = 1.5, 0.6, 0.35
BESIDE_THE_PRODUCT = 0.6
SAME_SPELLING = 1.3
"""For a chunk that has one of the claim's flags or compound names, letter for letter."""
CLOSELY_READ = 30
MAX_OWNER_CHUNKS = 3
MAX_NAMESAKES = 4
CANDIDATES_PER_PLACE = 3
LEAST_SHARE = 0.25
"""A chunk that scores less than this share of the best match would only cost tokens."""
_NAME = re.compile(r"[^\W\d]\w*")
_WRITTEN_AS_CODE = re.compile(r"`+([^`]+)`+|(\w+_\w+|\w*[a-z][A-Z]\w*|\w+(?=\())")
_LITERAL = re.compile(r"--[a-z][\w-]+|\b[A-Za-z]\w*_[A-Za-z]+")
_CONSTANT = re.compile(r"\b_?[A-Z][A-Z\d_]{2,}\b")
_USED = re.compile(rf"\b[^\W\d]\w*(?=\()|{_CONSTANT.pattern}")


class Retriever:
    def __init__(self, project: Project) -> None:
        self.sources = sources(project)
        self.chunks = [c for source in self.sources.values() for c in chunks_of(source)]
        self._index = SearchIndex(map(_terms_of, self.chunks))
        self._standing = [_standing(chunk) for chunk in self.chunks]
        self._file_names = {path: set(terms(PurePosixPath(path).stem)) for path in self.sources}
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
        own = _names_in(f"{claim.text}\n{claim.statement}")
        named = self._defining(own, claim.source_path)
        for number, share in self._defining(
            _names_in(f"`{claim.section}`"), claim.source_path
        ).items():
            scores[number] += IN_HEADING * share
        for number, share in named.items():
            scores[number] += NAMED * share
        subjects = owners or _best(named, scores, MAX_OWNER_CHUNKS)
        gain = USED_BY_OWNER if owners else USED_BY_BEST_MATCH
        for number, share in self._used_by(owners or _best(scores, scores, 3), _USED).items():
            scores[number] += gain * share
        for number, share in self._used_by(subjects, _CONSTANT).items():
            scores[number] += ITS_CONSTANT * share
        for number in owners:
            scores[number] += OWNER
        return self._pick(scores, limit)

    def definitions_of(self, name: str) -> list[Chunk]:
        """The chunks that define a name, which may be dotted or follow `def` or `class`."""
        wanted = re.sub(r"^(?:def|class) +|\(.*", "", name.strip())
        chunks = [self.chunks[n] for n in self._definers.get(wanted.rpartition(".")[2], ())]
        return [chunk for chunk in chunks if wanted in chunk.defines] or chunks

    def _matches(self, claim: Claim) -> dict[int, float]:
        own = f"{claim.text}\n{claim.statement}"
        query: dict[str, float] = {}
        weights = {claim.context: CONTEXT, claim.section: HEADING, own: 1.0}
        for text, weight in (*weights.items(), *((name, AS_CODE) for name in _names_in(own))):
            query |= dict.fromkeys([*terms(text), *phrases(text)], weight)
        scores = {n: score * self._standing[n] for n, score in self._index.scores(query).items()}
        topics = {*terms(claim.section), *terms(PurePosixPath(claim.source_path).stem)}
        for number in scores:
            path = self.chunks[number].source.path
            if path == claim.source_path:
                scores[number] *= SAME_FILE
            elif self._file_names[path] and self._file_names[path] <= topics:
                scores[number] *= SAME_NAME
        for number in _best(scores, scores, CLOSELY_READ):
            if any(literal in self.chunks[number].text for literal in _LITERAL.findall(own)):
                scores[number] *= SAME_SPELLING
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

    def _used_by(self, users: list[int], use: re.Pattern[str]) -> dict[int, float]:
        """The chunks that define the names that they use."""
        shares: dict[int, float] = {}
        for chunk in (self.chunks[number] for number in reversed(users)):
            own = {name.rpartition(".")[2] for name in chunk.defines}
            shares |= self._defining(set(use.findall(chunk.text)) - own, chunk.source.path)
        return shares

    def _defining(self, names: Iterable[str], seen_from: str) -> dict[int, float]:
        """The chunks that define the names. A name with several definitions points less surely."""
        shares: dict[int, float] = {}
        for name in names:
            definers = self._definers.get(name, [])
            definers = [n for n in definers if self.chunks[n].source.path == seen_from] or definers
            if len(definers) <= MAX_NAMESAKES:
                for number in definers:
                    share = self._standing[number] / len(definers) ** 0.5
                    shares[number] = max(shares.get(number, 0), share)
        return shares

    def _pick(self, scores: dict[int, float], limit: int) -> list[Evidence]:
        """The best chunks, and one test at most. A runner-up joins a neighbour if both fit."""
        worthy = [number for number, score in scores.items() if score >= LEAST_SHARE]
        code = (n for n in worthy if self.chunks[n].source.channel == "code")
        tests = (n for n in worthy if self.chunks[n].source.channel == "tests")
        candidates = [*_best(code, scores, limit * CANDIDATES_PER_PLACE), *_best(tests, scores, 1)]
        picked: dict[int, Chunk] = {}
        for number in _best(candidates, scores, len(candidates)):
            chunk = self.chunks[number]
            host = next((n for n, other in picked.items() if other.has_room_for(chunk)), None)
            if host is not None:
                picked[host] = picked[host].extended_to(chunk)
            elif len(picked) < limit:
                picked[number] = chunk
        return [
            chunk.evidence(round(scores[n] / (1 + scores[n]), 3)) for n, chunk in picked.items()
        ]


@remembered
def retriever(project: Project) -> Retriever:
    return Retriever(project)


def _best(numbers: Iterable[int], scores: dict[int, float], count: int) -> list[int]:
    return heapq.nsmallest(count, numbers, key=lambda number: (-scores.get(number, 0), number))


def _terms_of(chunk: Chunk) -> list[str]:
    return [*terms(chunk.text), *terms(chunk.owner) * 2, *terms(chunk.source.path)]


def _standing(chunk: Chunk) -> float:
    return 1.0 if chunk.source.role is Role.PRODUCT else BESIDE_THE_PRODUCT


def _names_in(text: str) -> list[str]:
    return [
        name for found in _WRITTEN_AS_CODE.findall(text) for name in _NAME.findall("".join(found))
    ]
