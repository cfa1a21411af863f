"""Evidence from the repository itself."""

from pathlib import Path
from typing import Any

from doccheck.evidence.query import Query, unknown
from doccheck.index.opening import open_project
from doccheck.index.project import CircularLookupError, Project
from doccheck.models import Claim, Evidence


class FilesystemGatherer:
    """Returns the definitions and files that a claim is about.

    Args:
        root_path: The repository to read when the context holds no project.
    """

    def __init__(self, root_path: str | Path = ".") -> None:
        self._root = Path(root_path)

    async def gather(self, claim: Claim, context: dict[str, Any]) -> list[Evidence]:
        if "project" not in context:
            context["project"] = open_project(self._root)
        project: Project = context["project"]
        if not isinstance(claim.payload, Query):
            return []
        try:
            evidence = claim.payload.look_up(project)
        except CircularLookupError:
            return [unknown("its definition goes round in a circle")]
        if evidence.span and evidence.commit is None and not evidence.content:
            content = project.lines(evidence.source, evidence.span.line, evidence.span.end_line)
            evidence = evidence.model_copy(update={"content": content})
        return [evidence]
