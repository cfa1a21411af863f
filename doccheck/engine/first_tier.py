"""The first tier of a run: each document's verdicts, before any model reads its prose."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from doccheck.engine import suppression
from doccheck.engine.attribution import Identity, Parent
from doccheck.engine.decisions import Decisions
from doccheck.engine.judge import Judge, Outcome
from doccheck.engine.workers import read_ahead
from doccheck.errors import UnreadableFileError
from doccheck.index.project import FactReader
from doccheck.models import Tally, VerificationResult

_HAS_COMMENTS = FactReader(
    "comments", bool, lambda text, path: suppression.MARKER.search(text) is not None, is_quiet=True
)


@dataclass
class FirstTier:
    judge: Judge
    running: set[str]
    """The ids of the rules that run."""
    decisions: Decisions
    list_all: bool

    async def outcomes(
        self, paths: Sequence[str], workers: int, progress: Callable[[str, int, int], None]
    ) -> dict[str, Outcome]:
        """With decisions and comments applied."""
        remembered = {} if self.list_all else {path: self._remembered(path) for path in paths}
        unread = [path for path in paths if remembered.get(path) is None]
        done = 0

        def advance(files: int) -> None:
            nonlocal done
            done += files
            progress("Reading", done, len(unread))

        await read_ahead(self.judge, unread, workers, advance)
        outcomes = {}
        for index, path in enumerate(paths, 1):
            outcomes[path] = remembered.get(path) or await self._judged(path)
            progress("Checking", index, len(paths))
            await asyncio.sleep(0)  # Lets Ctrl-C in.
        return outcomes

    async def verdicts_before(
        self, parent: Parent, path: str, identities: set[Identity]
    ) -> list[VerificationResult]:
        text = parent.judge.project.text(path) or ""
        if not suppression.MARKER.search(text):
            known = parent.judge.remembered(path)
            if known and identities <= {result.claim.identity for result in known.results}:
                return self.decisions.apply(path, known.results)
            some = await parent.judge.some(path, lambda claim: claim.identity in identities)
            return self.decisions.apply(path, some)
        results = self.decisions.apply(path, (await parent.judge.in_full(path)).results)
        return suppression.apply_comments(text, path, results, self.running)

    def with_decisions(self, outcome: Outcome) -> Outcome:
        """The second tier's outcome for a document, as it was ruled."""
        path = outcome.results[0].claim.source_path if outcome.results else ""
        if not self.decisions.concern(path):
            return outcome
        results = self.decisions.apply(path, outcome.results)
        # A ruling can make a finding of a claim that a comment covers.
        results = suppression.apply_comments(self._text(path), path, results, running=set())
        return outcome.model_copy(update={"results": tuple(results)})

    def _remembered(self, path: str) -> Outcome | None:
        # Comments and decisions need the other claims too, which the cache only counts.
        if self.decisions.concern(path) or self.judge.project.facts(_HAS_COMMENTS, path):
            return None
        return self.judge.remembered(path)

    async def _judged(self, path: str) -> Outcome:
        outcome = await self.judge.in_full(path)
        results = self.decisions.apply(path, outcome.results)
        if suppression.MARKER.search(text := self._text(path)):
            running = self.running if is_whole(outcome, path) else set()
            results = suppression.apply_comments(text, path, results, running)
        if self.list_all:
            return Outcome(results=tuple(results), notices=outcome.notices)
        return Outcome(
            results=tuple(result for result in results if result.refuted),
            unlisted=Tally.of(result for result in results if not result.refuted),
            notices=outcome.notices,
        )

    def _text(self, path: str) -> str:
        try:
            return self.judge.project.snapshot.text(path) or ""
        except UnreadableFileError:
            return ""


def is_whole(outcome: Outcome, path: str) -> bool:
    """Whether every claim of a document was found and looked up."""
    return not any(notice.path == path for notice in outcome.notices)
