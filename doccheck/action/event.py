"""What started the workflow."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from doccheck.errors import DoccheckError, describe


@dataclass(frozen=True)
class Event:
    name: str
    ref: str
    payload: Any

    @classmethod
    def from_environment(cls) -> Self:
        file = os.environ.get("GITHUB_EVENT_PATH")
        try:
            payload = json.loads(Path(file).read_bytes()) if file else {}
        except (OSError, ValueError) as error:
            raise DoccheckError(f"cannot read the event's payload: {describe(error)}") from error
        return cls(
            os.environ.get("GITHUB_EVENT_NAME", ""), os.environ.get("GITHUB_REF", ""), payload
        )

    def text(self, dotted_key: str) -> str:
        """A string from the payload, or an empty one."""
        value = self.payload
        for key in dotted_key.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value if isinstance(value, str) else ""

    @property
    def default_branch(self) -> str:
        return self.text("repository.default_branch")

    @property
    def is_on_default_branch(self) -> bool:
        return self.ref == f"refs/heads/{self.default_branch}"

    @property
    def is_on_pull_request_ref(self) -> bool:
        """Whether the ref is one that GitHub made for a pull request, and no branch or tag."""
        return self.ref.startswith("refs/pull/")

    @property
    def is_pull_request(self) -> bool:
        return self.name in ("pull_request", "pull_request_target")

    @property
    def gets_no_secrets(self) -> bool:
        """GitHub withholds them from forks and from Dependabot."""
        origin = self.text("pull_request.head.repo.full_name")
        is_fork = self.name == "pull_request" and origin != self.text("repository.full_name")
        return is_fork or os.environ.get("GITHUB_ACTOR") == "dependabot[bot]"
