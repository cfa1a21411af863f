"""The settings model."""

from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, SecretStr

from doccheck.models.report import DEFAULT_THRESHOLD

UNTRACKED_ONLY = frozenset(
    {"api_key", "base_url", "cache_dir", "dry_run", "extraction_model", "models", "workflow"}
    | {"searxng_url", "web_allow", "web_cache_hours", "web_max_bytes", "web_results", "web_timeout"}
)
"""Settings that a file in the repository may not give, because the repository is untrusted."""


class Section(BaseModel):
    """A table of settings. Keys are spelt with hyphens in files and underscores in Python."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        alias_generator=lambda name: name.replace("_", "-"),
        populate_by_name=True,
    )


class EvaluatorConfig(Section):
    """doccheck's settings. Path patterns are written as in `.gitignore`."""

    threshold: float = Field(
        default=DEFAULT_THRESHOLD, ge=0, le=1, description="Fail when confidence is below this."
    )
    include: tuple[str, ...] = Field(default=(), description="Check only these paths.")
    exclude: tuple[str, ...] = Field(
        default=(), description="Don't check these paths. They still serve as evidence."
    )
    extend_include: tuple[str, ...] = Field(
        default=(), description="Check these paths although they would be skipped by their layout."
    )
    select: tuple[str, ...] = Field(default=(), description="Run only these rules.")
    disable: tuple[str, ...] = Field(default=(), description="Don't run these rules.")
    ignore: dict[str, tuple[str, ...]] = Field(
        default={}, description="Rules whose findings don't count, by path pattern. `*` is all."
    )
    warn_only: tuple[str, ...] = Field(
        default=(), description="Paths whose findings are warnings at most."
    )
    history_depth: int = Field(
        default=1000, ge=0, description="How many commits to search for removed names."
    )
    baseline: str = Field(
        default=".doccheck-baseline.json", description="The baseline file, relative to the root."
    )
    include_explanations: bool = Field(
        default=True, description="Keep the explanations of verdicts that are no findings."
    )
    include_model_votes: bool = Field(default=True, description="Keep each model's vote.")
    cache: bool = Field(default=True, description="Keep results between runs.")
    cache_dir: Path | None = Field(default=None, description="Where the cache is kept.")

    models: tuple[str, ...] = Field(default=(), description="The models that judge prose.")
    extraction_model: str | None = Field(
        default=None, description="The model that finds claims, if not the first of `models`."
    )
    base_url: str | None = Field(default=None, description="The server that runs the models.")
    api_key: SecretStr | None = Field(default=None, description="The key for that server.")
    dry_run: bool = Field(default=False, description="Show what would be sent, and send nothing.")
    extraction: Literal["simple", "triplet"] = Field(
        default="simple", description="Whether claims also get a subject, a relation and an object."
    )
    screening: bool = Field(
        default=True, description="Have models vote only on the claims that one call suspects."
    )
    model_weights: dict[str, PositiveFloat] = Field(
        default={}, description="The weight of a model's vote, by its name. Others have 1."
    )
    voting: Literal["simple", "weighted"] = Field(
        default="weighted", description="Whether `model-weights` count."
    )
    model_runs: int = Field(
        default=2, ge=1, le=9, description="How often a lone model judges each claim."
    )
    consensus_rounds: int = Field(
        default=3, ge=1, le=9, description="The most rounds in which several models vote."
    )
    max_evidence: int = Field(default=5, ge=1, description="Pieces of code shown for each claim.")
    max_rounds_per_scope: int = Field(
        default=3, ge=0, description="Research rounds for one lens on one document."
    )
    max_rounds_per_document: int = Field(
        default=5, ge=0, description="Research rounds for one document in all."
    )
    max_tokens_per_document: int = Field(
        default=100_000, ge=0, description="Tokens for one document, cached answers included."
    )
    max_tokens_per_run: int = Field(
        default=1_000_000, ge=0, description="Tokens that one run may spend."
    )
    max_tokens_per_reply: int = Field(default=4096, ge=1, description="The longest reply.")
    model_timeout: float = Field(default=120, gt=0, description="Seconds to wait for a reply.")
    model_retries: int = Field(
        default=3, ge=0, le=10, description="How often to repeat a request that may yet succeed."
    )
    model_concurrency: int = Field(default=4, ge=1, description="Requests in flight at once.")

    workflow: str = Field(default="internal", description="The workflow to run, by its name.")
    decisions: str = Field(
        default=".doccheck-decisions.json",
        description="The file of reviewers' decisions, relative to the root.",
    )
    review_threshold: float | None = Field(
        default=None, ge=0, le=1, description="Takes the place of the workflow's review threshold."
    )
    searxng_url: str | None = Field(
        default=None, description="A SearXNG server to ask in place of DuckDuckGo."
    )
    web_allow: tuple[str, ...] = Field(
        default=(), description="Private addresses or networks that pages may come from."
    )
    web_results: int = Field(default=5, ge=1, description="Pages to read for one claim.")
    web_timeout: float = Field(default=15, gt=0, description="Seconds for a search or a page.")
    web_max_bytes: int = Field(default=2_000_000, ge=1, description="The largest page to read.")
    web_cache_hours: float = Field(
        default=24, ge=0, description="How long searches and pages are kept."
    )

    @property
    def cache_location(self) -> Path:
        if self.cache_dir:
            return self.cache_dir.expanduser().absolute()
        return platformdirs.user_cache_path("doccheck", appauthor=False)
