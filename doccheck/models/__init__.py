"""The records that pass between the pipeline's steps."""

from doccheck.models.claim import CellPlace, Claim, ClaimKind, Excuse, Payload, Span, digest
from doccheck.models.reasons import Reason
from doccheck.models.report import (
    Notice,
    RelatedParagraph,
    RuleHelp,
    Skipped,
    Tally,
    TruthfulnessReport,
    Unsent,
    Usage,
)
from doccheck.models.verdict import (
    INFERENCE,
    PROOF,
    STATEMENT_RULE,
    Evidence,
    Lookup,
    Verdict,
    VerificationResult,
    Vote,
)

__all__ = [
    "INFERENCE",
    "PROOF",
    "STATEMENT_RULE",
    "CellPlace",
    "Claim",
    "ClaimKind",
    "Evidence",
    "Excuse",
    "Lookup",
    "Notice",
    "Payload",
    "Reason",
    "RelatedParagraph",
    "RuleHelp",
    "Skipped",
    "Span",
    "Tally",
    "TruthfulnessReport",
    "Unsent",
    "Usage",
    "Verdict",
    "VerificationResult",
    "Vote",
    "digest",
]
