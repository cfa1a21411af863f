"""Checks what documentation says against the code.

The names in `__all__` are the public interface. They load on first use, to keep start-up short.
"""

import importlib
from typing import TYPE_CHECKING, Any

from doccheck.version import __version__

if TYPE_CHECKING:
    from doccheck.config import EvaluatorConfig
    from doccheck.documents import Document
    from doccheck.errors import DoccheckError
    from doccheck.index.project import Project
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
    from doccheck.protocols import (
        ClaimExtractor,
        ClaimVerifier,
        EvidenceGatherer,
        ReportFormatter,
        WorkflowConfig,
    )
    from doccheck.report.html import HtmlFormatter
    from doccheck.report.json import JsonFormatter
    from doccheck.report.markdown import MarkdownFormatter
    from doccheck.report.sarif import SarifFormatter
    from doccheck.rules.query import Query
    from doccheck.rules.rule import Example, Rule
    from doccheck.web.gatherer import WebSearchGatherer
    from doccheck.workflows.adapters import InternalVerifier, RuleExtractor
    from doccheck.workflows.api import check
    from doccheck.workflows.builder import WorkflowBuilder
    from doccheck.workflows.checkpoints import open_checkpoints
    from doccheck.workflows.composites import CompositeExtractor, CompositeGatherer, RoutingVerifier
    from doccheck.workflows.filesystem_gatherer import FilesystemGatherer
    from doccheck.workflows.graphs import (
        create_internal_verification_graph,
        create_truthfulness_graph,
    )
    from doccheck.workflows.nodes import (
        WorkflowState,
        extract_claims,
        generate_report,
        review_verdicts,
        search_evidence,
        verify_claim,
    )
    from doccheck.workflows.presets import create_internal_config
    from doccheck.workflows.registry import WorkflowRegistry, register_builtin_presets

_EXPORTS = {
    "config": ["EvaluatorConfig"],
    "documents": ["Document"],
    "errors": ["DoccheckError"],
    "workflows.filesystem_gatherer": ["FilesystemGatherer"],
    "rules.query": ["Query"],
    "index.project": ["Project"],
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
    "workflows.composites": ["CompositeExtractor", "CompositeGatherer", "RoutingVerifier"],
    "protocols": [
        "ClaimExtractor",
        "ClaimVerifier",
        "EvidenceGatherer",
        "ReportFormatter",
        "WorkflowConfig",
    ],
    "report.html": ["HtmlFormatter"],
    "report.json": ["JsonFormatter"],
    "report.markdown": ["MarkdownFormatter"],
    "report.sarif": ["SarifFormatter"],
    "workflows.adapters": ["InternalVerifier", "RuleExtractor"],
    "rules.rule": ["Example", "Rule"],
    "web.gatherer": ["WebSearchGatherer"],
    "workflows.api": ["check"],
    "workflows.builder": ["WorkflowBuilder"],
    "workflows.checkpoints": ["open_checkpoints"],
    "workflows.graphs": ["create_internal_verification_graph", "create_truthfulness_graph"],
    "workflows.nodes": [
        "WorkflowState",
        "extract_claims",
        "generate_report",
        "review_verdicts",
        "search_evidence",
        "verify_claim",
    ],
    "workflows.presets": ["create_internal_config"],
    "workflows.registry": ["WorkflowRegistry", "register_builtin_presets"],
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
    "Document",
    "EvaluatorConfig",
    "Evidence",
    "EvidenceGatherer",
    "Example",
    "FilesystemGatherer",
    "HtmlFormatter",
    "InternalVerifier",
    "JsonFormatter",
    "Lens",
    "Lookup",
    "MarkdownFormatter",
    "Project",
    "Query",
    "ReportFormatter",
    "RoutingVerifier",
    "Rule",
    "RuleExtractor",
    "SarifFormatter",
    "SimpleExtractor",
    "SingleModelVerifier",
    "Span",
    "TripletExtractor",
    "TruthfulnessReport",
    "Verdict",
    "VerificationResult",
    "WebSearchGatherer",
    "WorkflowBuilder",
    "WorkflowConfig",
    "WorkflowRegistry",
    "WorkflowState",
    "__version__",
    "check",
    "create_internal_config",
    "create_internal_verification_graph",
    "create_truthfulness_graph",
    "extract_claims",
    "generate_report",
    "open_checkpoints",
    "register_builtin_presets",
    "review_verdicts",
    "search_evidence",
    "verify_claim",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
