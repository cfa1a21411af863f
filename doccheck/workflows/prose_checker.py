"""Has models check the prose, after the rules and never against them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from doccheck.config import EvaluatorConfig
from doccheck.documents import Document, is_python, read_document
from doccheck.engine.checker import Assignment, Checker, Outcome, Request, recheck
from doccheck.errors import UnreadableFileError
from doccheck.index.project import Project
from doccheck.index.sites.discovery import conventions_of
from doccheck.llm.prose_scope import ProseScope
from doccheck.models import Claim, VerificationResult
from doccheck.protocols import WorkflowConfig
from doccheck.workflows import steps
from doccheck.workflows.composites import PassageReader
from doccheck.workflows.passage_check import PassageCheck, screener_of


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
        project, screener = assignment.project, screener_of(self.config)
        scope = ProseScope(project, assignment.parents, self.settings.max_evidence)
        # Pages come before docstrings, so that a budget goes to what most people read.
        ordered = sorted(assignment.paths, key=lambda path: (is_python(path), "/" in path))
        documents = (_read(project, path) for path in ordered if scope.may_reach(path))
        chosen = self.wait(
            scope.choose(list(filter(None, documents)), screener.model if screener else None)
        )
        by_rules = recheck(self.rules, project, [Request(path) for path in chosen])
        checks = {
            path: PassageCheck(
                self.config,
                self.readers,
                passages,
                [result for result in by_rules[path] if result.claim.rule],
                scope.holds,
            )
            for path, passages in chosen.items()
        }
        outcomes = self.wait(self._outcomes(assignment, checks))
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
            request.path: self.wait(PassageCheck(self.config, (), ()).judge(claims, context))
            for request in requests
            if (claims := self._carried.get((project, request.path)))
        }

    async def _outcomes(
        self, assignment: Assignment, checks: dict[str, PassageCheck]
    ) -> dict[str, Outcome]:
        """Few documents at a time, so that a budget leaves few half done."""
        slots, project = asyncio.Semaphore(self.settings.model_concurrency), assignment.project
        outcomes = {}

        async def run(path: str, check: PassageCheck) -> None:
            context: steps.Context = {"project": project, "notices": [], "tier": "models"}
            async with slots:
                results = await check.run(context, self.check_document)
            outcomes[path] = Outcome(results=tuple(results), notices=tuple(context["notices"]))
            assignment.progress("Asking", len(outcomes), len(checks))

        await asyncio.gather(*(run(*item) for item in checks.items()))
        return outcomes


def _read(project: Project, path: str) -> Document | None:
    text = project.text(path)
    try:
        return read_document(text, path, conventions_of(project, path)) if text else None
    except UnreadableFileError:
        return None  # The rules have said so.
