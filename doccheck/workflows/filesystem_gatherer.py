"""Evidence from the repository itself."""

from pathlib import Path
from typing import Any, Protocol

from doccheck.engine import rule_steps
from doccheck.engine.delegation import LOOK_UP, delegates
from doccheck.index.opening import open_project
from doccheck.index.project import Project
from doccheck.models import Claim, ClaimKind, Evidence
from doccheck.rules.query import Query


class Explorer(Protocol):
    async def explore(
        self, claim: Claim, evidence: list[Evidence], project: Project
    ) -> list[Evidence]:
        """What else the repository has on a claim, if `evidence` is not enough."""


class FilesystemGatherer:
    """Returns the definitions and files that a claim is about.

    Args:
        root_path: The repository to read when the context holds no project.
        explorer: Looks further where retrieval is not enough for a claim that no rule decides.
        max_evidence: The most items for such a claim.
    """

    def __init__(
        self,
        root_path: str | Path = ".",
        *,
        explorer: Explorer | None = None,
        max_evidence: int = 5,
    ) -> None:
        self._root, self._explorer, self._limit = Path(root_path), explorer, max_evidence

    @delegates(lambda self: [LOOK_UP])
    async def gather(self, claim: Claim, context: dict[str, Any]) -> list[Evidence]:
        if "project" not in context:
            context["project"] = open_project(self._root)
        project: Project = context["project"]
        if not isinstance(claim.payload, Query):
            explorer = self._explorer if context.get("research", True) else None
            return [] if claim.rule else await self._for_prose(claim, project, explorer)
        return rule_steps.look_up(claim, project)

    async def _for_prose(
        self, claim: Claim, project: Project, explorer: Explorer | None
    ) -> list[Evidence]:
        from doccheck.llm.retrieval.merging import best_of
        from doccheck.llm.retrieval.retriever import retriever

        if claim.kind is ClaimKind.EVALUATIVE:
            return []
        evidence = retriever(project).retrieve(claim, self._limit)
        if explorer:
            evidence += await explorer.explore(claim, evidence, project)
        return best_of(evidence, self._limit)
