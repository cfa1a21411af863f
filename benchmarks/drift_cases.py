"""Reads a file of real documentation errors, and opens the commits that they stand in.

Each line is a JSON object with `id`; `repo` (owner/name); the commits `stale` and `fixed`; `path`
and `lines` (first, last) of the error at `stale`; `evidence` (path:line) of the code that
contradicts it; and `reach`, which is `semantic` if no rule can decide it.
"""

import argparse
import json
import subprocess
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, fields
from pathlib import Path

from doccheck.errors import DoccheckError
from doccheck.repo.checkout import Checkout, open_checkout
from doccheck.repo.snapshot import Snapshot, of_commit


@dataclass(frozen=True)
class Case:
    id: str
    repo: str
    stale: str
    fixed: str
    path: str
    lines: tuple[int, int]
    evidence: str
    reach: str


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("cases", type=Path, help="the case file")
    options.add_argument("--clones", required=True, help="such as 'clones/{owner}/{name}'")
    options.add_argument("--only", nargs="+", default=[""], help="the beginnings of some ids")
    options.add_argument("--all", action="store_true", help="also the cases that rules can decide")
    return options


class Clones(ExitStack):
    """Clones each repository on first use, so that the user's own clone is never written to."""

    def __init__(self, pattern: str) -> None:
        super().__init__()
        self._pattern = pattern
        self._checkouts: dict[str, Checkout] = {}

    def snapshot(self, repo: str, commit: str) -> Snapshot:
        if repo not in self._checkouts:
            self._checkouts[repo] = self._clone(repo)
        git = self._checkouts[repo].git
        assert git
        return of_commit(git, commit)

    def _clone(self, repo: str) -> Checkout:
        owner, name = repo.split("/")
        origin = self._pattern.format(owner=owner, name=name)
        folder = self.enter_context(tempfile.TemporaryDirectory())
        clone = ["git", "clone", "-q", "--shared", "--no-checkout", origin, folder]
        if subprocess.run(clone, check=False).returncode:
            raise DoccheckError(f"no clone of {repo} at {origin}")
        return self.enter_context(open_checkout(Path(folder)))


def chosen_cases(options: argparse.Namespace) -> list[Case]:
    try:
        rows = map(json.loads, filter(str.strip, options.cases.read_text("utf-8").splitlines()))
        cases = [Case(**{field.name: row[field.name] for field in fields(Case)}) for row in rows]
    except (OSError, ValueError, KeyError) as error:
        raise DoccheckError(f"cannot read {options.cases}: {error!r}") from error
    chosen = [
        case
        for case in cases
        if case.id.startswith(tuple(options.only)) and (options.all or case.reach == "semantic")
    ]
    if not chosen:
        raise DoccheckError("no case was chosen")
    return chosen
