"""What `doccheck check` was given, and the scope and settings that follow from it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from doccheck.engine.scope import Scope
from doccheck.errors import DoccheckError


@dataclass(frozen=True, kw_only=True)
class CheckArguments:
    paths: tuple[Path, ...]
    changed_since: str | None
    staged: bool
    hook: bool
    format_name: str
    outputs: tuple[str, ...]
    threshold: float | None
    select: tuple[str, ...]
    disable: tuple[str, ...]
    quiet: bool
    show_undecided: bool
    show_related: bool
    statistics: bool
    fix: bool
    diff: bool
    workflow: str | None
    mode: str | None
    review: bool
    resume: bool
    review_threshold: float | None
    models: tuple[str, ...]
    extraction_model: str | None
    base_url: str | None
    dry_run: bool
    show_requests: bool
    root: Path | None
    no_cache: bool
    cache_dir: Path | None

    def __post_init__(self) -> None:
        has_format = self.format_name != "text"
        if self.diff and (self.fix or has_format):
            raise DoccheckError(
                "--diff prints a patch, so it can't be combined with --fix or --format"
            )
        if self.dry_run and (self.fix or self.diff or self.outputs or has_format or self.reviews):
            raise DoccheckError("--dry-run makes no report, so it takes no option for one")
        if self.statistics and (self.diff or self.format_name not in ("text", "concise")):
            raise DoccheckError("--statistics prints text, so it takes no --diff or other --format")
        if self.workflow and self.mode:
            raise DoccheckError("--mode is short for --workflow, so give only one of them")

    @property
    def reviews(self) -> bool:
        return self.review or self.resume

    @property
    def hides_a_clean_change(self) -> bool:
        """pre-commit shows whatever the hook prints, so that a warning is not lost."""
        wants_more = self.show_undecided or self.show_related or self.statistics
        return self.hook and self.format_name in ("text", "concise") and not wants_more

    @property
    def scope(self) -> Scope:
        # A path is relative to the current folder, or failing that to the root.
        root = self.root
        paths = tuple(
            root / path if root and not path.exists() and (root / path).exists() else path
            for path in self.paths
        )
        return Scope(
            paths=paths, changed_since=self.changed_since, staged=self.staged, hook=self.hook
        )

    @property
    def settings(self) -> dict[str, Any]:
        return {
            "threshold": self.threshold,
            "select": _listed(self.select),
            "disable": _listed(self.disable),
            "cache": False if self.no_cache else None,
            "cache_dir": self.cache_dir,
            "workflow": self.workflow or self.mode,
            "review_threshold": self.review_threshold,
            "models": self.models or None,
            "extraction_model": self.extraction_model,
            "base_url": self.base_url,
            "dry_run": self.dry_run or None,
        }


def _listed(given: tuple[str, ...]) -> tuple[str, ...] | None:
    """The names in a repeatable option whose values may hold commas, or `None` without it."""
    return tuple(" ".join(given).replace(",", " ").split()) if given else None
