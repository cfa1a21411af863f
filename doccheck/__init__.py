"""Checks what Markdown and docstrings say against the code.

The names in `__all__` are the public interface. They load on first use, to keep start-up short.
"""

import importlib
from typing import TYPE_CHECKING, Any

from doccheck.version import __version__

if TYPE_CHECKING:
    from doccheck.config import EvaluatorConfig
    from doccheck.errors import DoccheckError
    from doccheck.evidence.composite import CompositeGatherer
    from doccheck.evidence.filesystem import FilesystemGatherer
    from doccheck.models import (
        Claim,
        Evidence,
        Lookup,
        Span,
        TruthfulnessReport,
        Verdict,
        VerificationResult,
    )
    from doccheck.protocols import (
        ClaimExtractor,
        ClaimVerifier,
        EvidenceGatherer,
        ReportFormatter,
        WorkflowConfig,
    )
    from doccheck.rules.adapters import InternalVerifier, RuleExtractor
    from doccheck.workflows.api import check
    from doccheck.workflows.presets import create_internal_config

_EXPORTS = {
    "config": ["EvaluatorConfig"],
    "errors": ["DoccheckError"],
    "evidence.composite": ["CompositeGatherer"],
    "evidence.filesystem": ["FilesystemGatherer"],
    "models": [
        "Claim",
        "Evidence",
        "Lookup",
        "Span",
        "TruthfulnessReport",
        "Verdict",
        "VerificationResult",
    ],
    "protocols": [
        "ClaimExtractor",
        "ClaimVerifier",
        "EvidenceGatherer",
        "ReportFormatter",
        "WorkflowConfig",
    ],
    "rules.adapters": ["InternalVerifier", "RuleExtractor"],
    "workflows.api": ["check"],
    "workflows.presets": ["create_internal_config"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = [
    "Claim",
    "ClaimExtractor",
    "ClaimVerifier",
    "CompositeGatherer",
    "DoccheckError",
    "EvaluatorConfig",
    "Evidence",
    "EvidenceGatherer",
    "FilesystemGatherer",
    "InternalVerifier",
    "Lookup",
    "ReportFormatter",
    "RuleExtractor",
    "Span",
    "TruthfulnessReport",
    "Verdict",
    "VerificationResult",
    "WorkflowConfig",
    "__version__",
    "check",
    "create_internal_config",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
