"""The workflows that doccheck comes with."""

from pathlib import Path

from doccheck.config import EvaluatorConfig
from doccheck.evidence.filesystem import FilesystemGatherer
from doccheck.protocols import WorkflowConfig
from doccheck.rules.adapters import InternalVerifier, RuleExtractor
from doccheck.rules.registry import enabled_rules


def create_internal_config(
    root_path: str | Path = ".", settings: EvaluatorConfig | None = None
) -> WorkflowConfig:
    """The default workflow, which checks the docs against the repository."""
    rules = enabled_rules(settings or EvaluatorConfig())
    return WorkflowConfig(
        name="internal",
        description="Checks the docs against the repository.",
        extractor=RuleExtractor(rules),
        gatherers=[FilesystemGatherer(root_path)],
        verifier=InternalVerifier(rules),
    )
