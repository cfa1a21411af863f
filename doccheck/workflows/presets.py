"""The workflows that doccheck comes with."""

from dataclasses import replace
from pathlib import Path

from doccheck.config import EvaluatorConfig
from doccheck.evidence.filesystem import FilesystemGatherer
from doccheck.pipeline.tiers import CompositeExtractor, RoutingVerifier
from doccheck.protocols import WorkflowConfig
from doccheck.rules.adapters import InternalVerifier, RuleExtractor
from doccheck.rules.registry import enabled_rules


def create_internal_config(
    root_path: str | Path = ".", settings: EvaluatorConfig | None = None
) -> WorkflowConfig:
    """The default workflow, which checks the docs against the repository.

    The rules run first, then any model that `settings` name.
    """
    settings = settings or EvaluatorConfig()
    rules = enabled_rules(settings)
    config = WorkflowConfig(
        name="internal",
        description="Checks the docs against the repository.",
        extractor=RuleExtractor(rules),
        gatherers=[FilesystemGatherer(root_path)],
        verifier=InternalVerifier(rules),
    )
    if not settings.models:
        return config
    from doccheck.llm.tier import create_model_tier

    tier = create_model_tier(settings)
    return replace(
        config,
        extractor=CompositeExtractor([config.extractor, tier.extractor]),
        gatherers=[
            FilesystemGatherer(
                root_path, explorer=tier.explorer, max_evidence=settings.max_evidence
            )
        ],
        verifier=RoutingVerifier(config.verifier, tier.verifier),
    )
