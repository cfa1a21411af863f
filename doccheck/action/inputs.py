"""The Action's inputs, which `action.yml` passes as `INPUT_*` variables."""

import os
from dataclasses import dataclass, field
from typing import Self

from doccheck.errors import SettingsError


@dataclass(frozen=True, kw_only=True)
class Inputs:
    paths: list[str]
    whole_repository: bool
    changed_since: str
    threshold: str
    cache: bool
    upload_sarif: bool
    models: list[str]
    base_url: str
    api_key: str = field(repr=False)
    token: str = field(repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        whole_repository = _choice("scope", "change", "repository") == "repository"
        if whole_repository and _text("changed-since"):
            raise SettingsError("`changed-since` and `scope: repository` can't be combined")
        return cls(
            paths=[line.strip() for line in _text("paths").splitlines() if line.strip()],
            whole_repository=whole_repository,
            changed_since=_text("changed-since"),
            threshold=_text("threshold"),
            cache=_choice("cache", "true", "false") == "true",
            upload_sarif=_choice("upload-sarif", "false", "true") == "true",
            models=_text("model").replace(",", " ").split(),
            base_url=_text("base-url"),
            api_key=_text("api-key"),
            token=_text("token"),
        )


def _text(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _choice(name: str, default: str, other: str) -> str:
    value = _text(name).lower() or default
    if value not in (default, other):
        raise SettingsError(f"the input `{name}` must be {default} or {other}, not {_text(name)!r}")
    return value
