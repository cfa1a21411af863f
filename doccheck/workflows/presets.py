"""The workflows that doccheck comes with. The first line of each docstring is its description."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from doccheck.config import EvaluatorConfig
from doccheck.engine.delegation import delegates
from doccheck.errors import SettingsError
from doccheck.models import Claim, Evidence, TruthfulnessReport
from doccheck.protocols import EvidenceGatherer, WorkflowConfig
from doccheck.report.formats import FORMATS
from doccheck.rules.catalogue import enabled_rules
from doccheck.workflows.adapters import InternalVerifier, RuleExtractor
from doccheck.workflows.composites import CompositeExtractor, RoutingVerifier
from doccheck.workflows.filesystem_gatherer import FilesystemGatherer

if TYPE_CHECKING:
    from doccheck.llm.tier import ModelTier

QUICK_RESULTS = 2


@dataclass(frozen=True)
class BuiltInFormatter:
    """One of doccheck's formats, whose libraries load only if a report is written in it."""

    name: str

    def file_extension(self) -> str:
        return FORMATS[self.name].suffixes[0]

    def format(self, report: TruthfulnessReport) -> str:
        return FORMATS[self.name].create().format(report)


@dataclass(frozen=True)
class _AboutTheRepository:
    """Leaves claims about the world to another gatherer."""

    gatherer: EvidenceGatherer

    @delegates(lambda self: [self.gatherer])
    async def gather(self, claim: Claim, context: dict[str, Any]) -> list[Evidence]:
        return [] if claim.external else await self.gatherer.gather(claim, context)


def create_internal_config(
    root_path: str | Path = ".", settings: EvaluatorConfig | None = None
) -> WorkflowConfig:
    """Checks the docs against the repository: the rules, then any named model."""
    settings = settings or EvaluatorConfig()
    tier = _model_tier("internal", settings, None) if settings.models else None
    parts = _on_the_repository(root_path, settings, tier, screening=settings.screening)
    return _preset("internal", parts, "json", "markdown", "sarif")


def _quick(root: Path, settings: EvaluatorConfig) -> WorkflowConfig:
    """Checks prose against two web pages, with one model."""
    tier = _model_tier("quick", settings, consensus=False)
    return _preset("quick", _on_the_web(tier, _web(settings, QUICK_RESULTS)), "json")


def _external(root: Path, settings: EvaluatorConfig) -> WorkflowConfig:
    """Checks prose against the web, by a consensus of models."""
    tier = _model_tier("external", settings, consensus=True)
    parts = _on_the_web(tier, _web(settings, settings.web_results))
    return _preset("external", parts, "json", "markdown")


def _both(root: Path, settings: EvaluatorConfig) -> WorkflowConfig:
    """Sends each claim to the repository or to the web, by what it is about."""
    parts = _on_the_repository(root, settings, _model_tier("both", settings, consensus=True))
    web = _web(settings, settings.web_results, only_external=True)
    parts = replace(parts, gatherers=[*map(_AboutTheRepository, parts.gatherers), web])
    return _preset("both", parts, "json", "markdown", "html")


def _full(root: Path, settings: EvaluatorConfig) -> WorkflowConfig:
    """Checks all prose against both the repository and the web, by a consensus of models."""
    parts = _on_the_repository(root, settings, _model_tier("full", settings, consensus=True))
    parts = replace(parts, gatherers=[*parts.gatherers, _web(settings, settings.web_results)])
    return _preset("full", parts, "json", "markdown", "html")


PRESETS: dict[str, Callable[[Path, EvaluatorConfig], WorkflowConfig]] = {
    "internal": create_internal_config,
    "quick": _quick,
    "external": _external,
    "both": _both,
    "full": _full,
}


def _preset(name: str, parts: WorkflowConfig, *formats: str) -> WorkflowConfig:
    formatters = [BuiltInFormatter(format_name) for format_name in formats]
    return replace(parts, name=name, description=PRESETS[name].__doc__ or "", formatters=formatters)


def _on_the_repository(
    root: str | Path, settings: EvaluatorConfig, tier: "ModelTier | None", screening: bool = False
) -> WorkflowConfig:
    rules = enabled_rules(settings)
    extractor, verifier = RuleExtractor(rules), InternalVerifier(rules)
    explorer = tier.explorer if tier else None
    return WorkflowConfig(
        name="",
        extractor=CompositeExtractor([extractor, tier.extractor]) if tier else extractor,
        gatherers=[FilesystemGatherer(root, explorer=explorer, max_evidence=settings.max_evidence)],
        verifier=RoutingVerifier(verifier, tier.screener if screening else tier.verifier)
        if tier
        else verifier,
    )


def _on_the_web(tier: "ModelTier", web: EvidenceGatherer) -> WorkflowConfig:
    return WorkflowConfig(
        name="", extractor=tier.extractor, gatherers=[web], verifier=tier.verifier
    )


def _model_tier(name: str, settings: EvaluatorConfig, consensus: bool | None) -> "ModelTier":
    from doccheck.llm.tier import create_model_tier

    if not settings.models:
        raise SettingsError(
            f"the workflow `{name}` needs a model: name one with --model or DOCCHECK_MODELS"
        )
    return create_model_tier(settings, consensus=consensus)


def _web(settings: EvaluatorConfig, results: int, only_external: bool = False) -> EvidenceGatherer:
    from doccheck.web.gatherer import WebSearchGatherer

    return WebSearchGatherer(
        results,
        searxng_url=settings.searxng_url,
        allow=settings.web_allow,
        timeout=settings.web_timeout,
        max_bytes=settings.web_max_bytes,
        cache_hours=settings.web_cache_hours,
        only_external=only_external,
        dry_run=settings.dry_run,
    )
