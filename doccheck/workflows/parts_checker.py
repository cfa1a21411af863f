"""Checks whole documents with a workflow's own extractors."""

from collections.abc import Sequence
from dataclasses import dataclass

from doccheck.engine.checker import Assignment, Outcome, Request, unreadable
from doccheck.engine.overlaps import counted_once
from doccheck.errors import UnreadableFileError
from doccheck.index.project import Project
from doccheck.models import VerificationResult
from doccheck.protocols import WorkflowConfig
from doccheck.workflows import steps


@dataclass
class PartsChecker:
    config: WorkflowConfig
    wait: steps.Wait
    wrapper: steps.DocumentChecker | None = None
    follows_change = False

    def check(self, assignment: Assignment) -> dict[str, Outcome]:
        outcomes = {}
        for done, path in enumerate(assignment.paths, 1):
            outcomes[path] = self._outcome(assignment.project, path)
            assignment.progress("Checking", done, len(assignment.paths))
        return outcomes

    def recheck(
        self, project: Project, requests: Sequence[Request]
    ) -> dict[str, list[VerificationResult]]:
        return {request.path: self.wait(self._recheck(project, request)) for request in requests}

    def _outcome(self, project: Project, path: str) -> Outcome:
        try:
            text = project.snapshot.text(path)
        except UnreadableFileError as error:
            return Outcome(notices=(unreadable(path, error),))
        context: steps.Context = {"project": project, "notices": []}
        check = self.wrapper or steps.check_document
        with project.recording() as look_ups:
            results = self.wait(check(self.config, text, path, context)) if text else []
        needed = (unreadable(*item) for item in project.unreadable(look_ups).items())
        return Outcome(
            results=tuple(counted_once(results)),
            notices=(*context["notices"], *needed),
        )

    async def _recheck(self, project: Project, request: Request) -> list[VerificationResult]:
        context: steps.Context = {"project": project}
        text = project.text(request.path) if request.text is None else request.text
        claims = await steps.extract(self.config, text, request.path, context) if text else []
        return await steps.check_claims(self.config, list(filter(request.matches, claims)), context)
