"""Applies what people have said about verdicts: reviewers' decisions, and comments."""

from collections.abc import Sequence
from dataclasses import dataclass

from doccheck.engine import suppression
from doccheck.engine.decisions import Decisions
from doccheck.errors import UnreadableFileError
from doccheck.index.project import FactReader, Project
from doccheck.index.sites.discovery import conventions_of
from doccheck.models import VerificationResult

HAS_COMMENTS = FactReader(
    "comments", bool, lambda text, path: suppression.MARKER.search(text) is not None, is_quiet=True
)


@dataclass
class Marker:
    decisions: Decisions
    running: set[str]
    """The ids of the rules whose silence shows that a comment is of no use."""

    def needs_every_result(self, project: Project, path: str) -> bool:
        """Comments and decisions also bear on claims that are not refuted."""
        return self.decisions.concern(path) or bool(project.facts(HAS_COMMENTS, path))

    def with_comments(
        self, project: Project, path: str, results: Sequence[VerificationResult], is_whole: bool
    ) -> list[VerificationResult]:
        """`is_whole` says that `results` has every claim of the document."""
        if not project.facts(HAS_COMMENTS, path):
            return list(results)
        try:
            text = project.snapshot.text(path) or ""
        except UnreadableFileError:
            return list(results)
        running = self.running if is_whole else set()
        return suppression.apply_comments(
            text, path, results, running, conventions_of(project, path)
        )
