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
    from doccheck.llm.extractors import SimpleExtractor, TripletExtractor
    from doccheck.llm.lenses import Lens
    from doccheck.llm.verifiers import ConsensusVerifier, SingleModelVerifier
    from doccheck.models import (
        Claim,
        Evidence,
        Lookup,
        Span,
        TruthfulnessReport,
        Verdict,
        VerificationResult,
    )
    from doccheck.pipeline.tiers import CompositeExtractor, RoutingVerifier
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
    "llm.extractors": ["SimpleExtractor", "TripletExtractor"],
    "llm.lenses": ["Lens"],
    "llm.verifiers": ["ConsensusVerifier", "SingleModelVerifier"],
    "models": [
        "Claim",
        "Evidence",
        "Lookup",
        "Span",
        "TruthfulnessReport",
        "Verdict",
        "VerificationResult",
    ],
    "pipeline.tiers": ["CompositeExtractor", "RoutingVerifier"],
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
    "CompositeExtractor",
    "CompositeGatherer",
    "ConsensusVerifier",
    "DoccheckError",
    "EvaluatorConfig",
    "Evidence",
    "EvidenceGatherer",
    "FilesystemGatherer",
    "InternalVerifier",
    "Lens",
    "Lookup",
    "ReportFormatter",
    "RoutingVerifier",
    "RuleExtractor",
    "SimpleExtractor",
    "SingleModelVerifier",
    "Span",
    "TripletExtractor",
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
