"""Composes a workflow one part at a time."""

from dataclasses import fields
from typing import Any, Self

from doccheck.errors import SettingsError
from doccheck.protocols import (
    ClaimExtractor,
    ClaimVerifier,
    EvidenceGatherer,
    ReportFormatter,
    WorkflowConfig,
)


class WorkflowBuilder:
    """Builds a `WorkflowConfig` fluently.

    Args:
        name: The new workflow's name.
        base: A workflow whose parts to start from.
    """

    def __init__(self, name: str, base: WorkflowConfig | None = None) -> None:
        inherited = {part.name: getattr(base, part.name) for part in fields(base)} if base else {}
        self._parts: dict[str, Any] = {"gatherers": (), "formatters": (), **inherited, "name": name}

    def description(self, text: str) -> Self:
        return self._set(description=text)

    def extractor(self, extractor: ClaimExtractor) -> Self:
        return self._set(extractor=extractor)

    def gatherer(self, gatherer: EvidenceGatherer) -> Self:
        """Add a gatherer to those that are there."""
        return self._set(gatherers=(*self._parts["gatherers"], gatherer))

    def verifier(self, verifier: ClaimVerifier) -> Self:
        return self._set(verifier=verifier)

    def formatter(self, formatter: ReportFormatter) -> Self:
        """Add a formatter to those that are there."""
        return self._set(formatters=(*self._parts["formatters"], formatter))

    def max_claims(self, count: int | None) -> Self:
        return self._set(max_claims=count)

    def human_review(self, threshold: float = WorkflowConfig.human_review_threshold) -> Self:
        """Have verdicts with less confidence than `threshold` reviewed."""
        return self._set(enable_human_review=True, human_review_threshold=threshold)

    def build(self) -> WorkflowConfig:
        for role in ("extractor", "verifier"):
            if role not in self._parts:
                raise SettingsError(f"workflow {self._parts['name']!r}: it has no {role}")
        return WorkflowConfig(**self._parts)

    def _set(self, **parts: Any) -> Self:
        self._parts.update(parts)
        return self
