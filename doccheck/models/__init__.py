"""The records that pass between the pipeline's steps."""

from doccheck.models.claim import Claim, ClaimKind, Payload, Span, digest
from doccheck.models.report import Notice, RuleHelp, Skipped, Tally, TruthfulnessReport, Usage
from doccheck.models.verdict import (
    INFERENCE,
    PROOF,
    Evidence,
    Lookup,
    Verdict,
    VerificationResult,
    Vote,
)

__all__ = [
    "INFERENCE",
    "PROOF",
    "Claim",
    "ClaimKind",
    "Evidence",
    "Lookup",
    "Notice",
    "Payload",
    "RuleHelp",
    "Skipped",
    "Span",
    "Tally",
    "TruthfulnessReport",
    "Usage",
    "Verdict",
    "VerificationResult",
    "Vote",
    "digest",
]
