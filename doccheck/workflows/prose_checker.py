"""Has models check the prose, after the rules and never against them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from doccheck.config import EvaluatorConfig
from doccheck.documents import is_python, read_document
from doccheck.documents.passages import Passage
from doccheck.engine.checker import Assignment, Checker, Outcome, Request, recheck
from doccheck.errors import UnreadableFileError
from doccheck.index.project import Project
from doccheck.index.sites.discovery import conventions_of
from doccheck.llm.ledger import current_ledger
from doccheck.llm.precedence import deferring_to, overlaps_any, with_premises
from doccheck.llm.prose_scope import ProseScope
from doccheck.models import Claim, VerificationResult
from doccheck.protocols import WorkflowConfig
from doccheck.workflows import steps
from doccheck.workflows.composites import PassageReader


@dataclass
class ProseChecker:
    config: WorkflowConfig
    readers: Sequence[PassageReader]
    rules: Sequence[Checker]
    """The checkers that come before the models."""
    settings: EvaluatorConfig
    wait: steps.Wait
    check_document: steps.DocumentChecker
    follows_change = True

    def __post_init__(self) -> None:
        self._carried: dict[tuple[Project, str], list[Claim]] = {}
        """The refuted claims that a base is asked about too, by its code and their former path."""

    def check(self, assignment: Assignment) -> dict[str, Outcome]:
        project = assignment.project
        scope = ProseScope(project, assignment.parents, self.settings.max_evidence)
        # Pages come before docstrings, so that a budget goes to what most people read.
        ordered = sorted(assignment.paths, key=lambda path: (is_python(path), "/" in path))
        chosen = {path: found for path in ordered if (found := _passages(project, scope, path))}
        by_rules = recheck(self.rules, project, [Request(path) for path in chosen])
        extractors = {
            path: _InScope(
                self.readers, passages, scope, [r for r in by_rules[path] if r.claim.rule]
            )
            for path, passages in chosen.items()
        }
        outcomes = self.wait(self._outcomes(assignment, extractors))
        for parent in assignment.parents:
            for path, outcome in outcomes.items():
                if former := parent.base.former_path(path):
                    self._carried[parent.project, former] = [
                        result.claim.model_copy(update={"source_path": former, "span": None})
                        for result in outcome.results
                        if result.refuted and not scope.is_edited(result.claim)
                    ]
        return outcomes

    def recheck(
        self, project: Project, requests: Sequence[Request]
    ) -> dict[str, list[VerificationResult]]:
        """A claim is carried over to a base, and not extracted again."""
        context = {"project": project, "tier": "models"}
        return {
            request.path: self.wait(steps.check_claims(self.config, claims, context))
            for request in requests
            if (claims := self._carried.get((project, request.path)))
        }

    async def _outcomes(
        self, assignment: Assignment, extractors: dict[str, "_InScope"]
    ) -> dict[str, Outcome]:
        """Few documents at a time, so that a budget leaves few half done."""
        slots, project = asyncio.Semaphore(self.settings.model_concurrency), assignment.project
        outcomes = {}

        async def check(path: str, extractor: _InScope) -> None:
            config, text = replace(self.config, extractor=extractor), project.text(path) or ""
            context: steps.Context = {"project": project, "notices": [], "tier": "models"}
            async with slots:
                results = await self.check_document(config, text, path, context)
            results = with_premises([deferring_to(extractor.by_rules, each) for each in results])
            outcomes[path] = Outcome(results=tuple(results), notices=tuple(context["notices"]))
            assignment.progress("Asking", len(outcomes), len(extractors))

        await asyncio.gather(*(check(*item) for item in extractors.items()))
        return outcomes


def _passages(project: Project, scope: ProseScope, path: str) -> list[Passage]:
    text = project.text(path) if scope.may_reach(path) else None
    try:
        conventions = conventions_of(project, path)
        return scope.passages(read_document(text, path, conventions)) if text else []
    except UnreadableFileError:
        return []  # The rules have said so.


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
                if overlaps_any(claim.span, reported):
                    current_ledger().count(source_path, "claim", "left to a rule's finding")
                elif self.scope.holds(claim):
                    claims.append(claim)
        return claims
