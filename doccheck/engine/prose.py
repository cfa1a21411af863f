"""The second tier of a run: models check the prose, after the rules and never against them."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from doccheck.config import EvaluatorConfig
from doccheck.documents import is_python, read_document
from doccheck.documents.passages import Passage, find_quote
from doccheck.engine import steps, suppression
from doccheck.engine.attribution import Parent
from doccheck.engine.judge import Judge, Outcome
from doccheck.engine.prose_scope import ProseScope
from doccheck.engine.tiers import PassageReader
from doccheck.errors import UnreadableFileError
from doccheck.llm.ledger import current_ledger
from doccheck.models import PROOF, Claim, Span, Verdict, VerificationResult
from doccheck.protocols import WorkflowConfig
from doccheck.syntax.located import LineTable


@dataclass
class ProseTier:
    config: WorkflowConfig
    readers: Sequence[PassageReader]
    rules: Judge
    parents: Sequence[Parent]
    settings: EvaluatorConfig
    checker: steps.DocumentChecker

    def __post_init__(self) -> None:
        self._project = self.rules.project
        self._scope = ProseScope(self._project, self.parents, self.settings.max_evidence)

    async def outcomes(
        self, paths: Sequence[str], progress: Callable[[str, int, int], None]
    ) -> list[Outcome]:
        """Pages come before docstrings, and few at a time, so a budget leaves few half done."""
        slots, done = asyncio.Semaphore(self.settings.model_concurrency), 0

        async def outcome(path: str) -> Outcome:
            nonlocal done
            async with slots:
                result = await self._outcome(path)
            done += 1
            progress("Asking", done, len(paths))
            return result

        ordered = sorted(paths, key=lambda path: (is_python(path), "/" in path))
        return await asyncio.gather(*map(outcome, ordered))

    async def _outcome(self, path: str) -> Outcome:
        text = self._project.text(path) if self._scope.may_reach(path) else None
        try:
            chosen = self._scope.passages(read_document(text, path)) if text else []
        except UnreadableFileError:
            chosen = []  # The first tier has said so.
        if not text or not chosen:
            return Outcome()
        by_rules = await self.rules.some(path, lambda claim: claim.rule is not None)
        extractor = _InScope(self.readers, chosen, self._scope, by_rules)
        context: steps.Context = {"project": self._project, "notices": [], "tier": "models"}
        results = await self.checker(replace(self.config, extractor=extractor), text, path, context)
        results = _with_premises([_deferring_to(by_rules, result) for result in results])
        if suppression.MARKER.search(text):
            results = suppression.apply_comments(text, path, results, running=set())
        results = [result for result in results if not await self._is_older(result)]
        return Outcome(results=tuple(results), notices=tuple(context["notices"]))

    async def _is_older(self, result: VerificationResult) -> bool:
        """Whether a base refutes the claim too. The claim is carried over, not extracted again."""
        if not (self.parents and result.refuted) or result.suppressed:
            return False
        if self._scope.is_edited(result.claim):
            return False
        for parent in self.parents:
            if former := parent.base.former_path(result.claim.source_path):
                claim = result.claim.model_copy(update={"source_path": former, "span": None})
                context = {"project": parent.judge.project, "tier": "models"}
                (before,) = await steps.check_claims(self.config, [claim], context)
                if before.refuted:
                    return True
        return False


@dataclass
class _InScope:
    """The extractor for one document: only its chosen passages, and nothing a rule has reported."""

    readers: Sequence[PassageReader]
    chosen: Sequence[Passage]
    scope: ProseScope
    by_rules: Sequence[VerificationResult]

    async def extract(
        self, document: str, source_path: str, *, max_claims: int | None = None
    ) -> list[Claim]:
        reported = [result.claim.span for result in self.by_rules if result.refuted]
        claims = []
        for reader in self.readers:
            for claim in await reader.extract_from(self.chosen, max_claims):
                if _overlaps(claim.span, reported):
                    current_ledger().count(source_path, "claim", "left to a rule's finding")
                elif self.scope.holds(claim):
                    claims.append(claim)
        return claims


def _overlaps(span: Span | None, others: Sequence[Span | None]) -> bool:
    return any(span and other and span.overlaps(other) for other in others)


def _deferring_to(
    by_rules: Sequence[VerificationResult], result: VerificationResult
) -> VerificationResult:
    if not result.refuted:
        return result
    disputed = _disputed_span(result)
    for proof in by_rules:
        is_proof = proof.verdict is Verdict.SUPPORTS and proof.confidence >= PROOF
        if is_proof and _overlaps(disputed, [proof.claim.span]):
            reason = f"the model disputes `{proof.claim.text}`, which the rule {proof.rule} proved"
            return _undecided(result, reason)
    return result


def _disputed_span(result: VerificationResult) -> Span | None:
    """All of the claim, unless the model named some words of it."""
    span, text = result.claim.span, result.claim.text
    match = find_quote(result.disputed, text)
    if span is None or match is None:
        return span
    # With the claim put back in its place, the words' place is theirs in the document.
    above = "\n" * (span.line - 1) + " " * (span.column - 1)
    return LineTable(above + text).span(len(above) + match.start(), len(above) + match.end())


def _with_premises(results: list[VerificationResult]) -> list[VerificationResult]:
    """A claim isn't supported while one that it rests on is refuted. Premises come first."""
    fallen: set[str] = set()
    settled = []
    for result in results:
        is_undermined = not fallen.isdisjoint(result.claim.depends_on)
        if result.refuted or is_undermined:
            fallen.add(result.claim.id)
        is_overruled = is_undermined and result.verdict is Verdict.SUPPORTS
        settled.append(
            _undecided(result, "it rests on a refuted claim") if is_overruled else result
        )
    return settled


def _undecided(result: VerificationResult, reason: str) -> VerificationResult:
    update = {"verdict": Verdict.NOT_ENOUGH_INFO, "confidence": 0.0, "explanation": reason}
    return result.model_copy(update=update)
