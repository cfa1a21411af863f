"""The four parts of a workflow, and the bundle that the pipeline runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from doccheck.errors import SettingsError
from doccheck.models import Claim, Evidence, TruthfulnessReport, VerificationResult


@runtime_checkable
class ClaimExtractor(Protocol):
    async def extract(
        self, document: str, source_path: str, *, max_claims: int | None = None
    ) -> list[Claim]:
        """The claims in a file, from nothing but its text and its path."""


@runtime_checkable
class EvidenceGatherer(Protocol):
    async def gather(self, claim: Claim, context: dict[str, Any]) -> list[Evidence]:
        """What bears on a claim. `context["project"]` is the snapshot being checked."""


@runtime_checkable
class ClaimVerifier(Protocol):
    async def verify(self, claim: Claim, evidence: list[Evidence]) -> VerificationResult:
        """The verdict that the evidence warrants."""


@runtime_checkable
class ReportFormatter(Protocol):
    def format(self, report: TruthfulnessReport) -> str:
        """The whole report as text."""

    def file_extension(self) -> str:
        """The suffix of a file in this format, with its dot."""


@dataclass(frozen=True, kw_only=True)
class WorkflowConfig:
    """How claims are found, looked up, decided and reported."""

    name: str
    description: str = ""
    extractor: ClaimExtractor
    gatherers: Sequence[EvidenceGatherer]
    verifier: ClaimVerifier
    formatters: Sequence[ReportFormatter] = ()
    max_claims: int | None = None
    """The most claims to take from one document."""
    enable_human_review: bool = False
    human_review_threshold: float = 0.6

    def __post_init__(self) -> None:
        parts: list[tuple[str, object, type]] = [
            ("extractor", self.extractor, ClaimExtractor),
            *(("gatherer", part, EvidenceGatherer) for part in self.gatherers),
            ("verifier", self.verifier, ClaimVerifier),
            *(("formatter", part, ReportFormatter) for part in self.formatters),
        ]
        for role, part, protocol in parts:
            if isinstance(part, type):
                self._refuse(f"the {role} {part.__name__} is a class; pass an instance")
            if not isinstance(part, protocol):
                self._refuse(f"the {role} {type(part).__name__} is no {protocol.__name__}")
        if self.max_claims is not None and self.max_claims < 1:
            self._refuse("max_claims must be at least 1")
        if not 0 <= self.human_review_threshold <= 1:
            self._refuse("human_review_threshold must be between 0 and 1")

    def _refuse(self, reason: str) -> None:
        raise SettingsError(f"workflow {self.name!r}: {reason}")
