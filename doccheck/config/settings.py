"""The settings model."""

from pathlib import Path

import platformdirs
from pydantic import BaseModel, ConfigDict, Field

from doccheck.models.report import DEFAULT_THRESHOLD

UNTRACKED_ONLY = frozenset({"cache_dir"})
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

    @property
    def cache_location(self) -> Path:
        if self.cache_dir:
            return self.cache_dir.expanduser().absolute()
        return platformdirs.user_cache_path("doccheck", appauthor=False)
