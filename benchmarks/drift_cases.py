"""Reads a file of real documentation errors, and opens the commits that they stand in.

Each line is a JSON object with `id`; `repo` (owner/name); the commits `stale` and `fixed`; `path`
and `lines` (first, last) of the error at `stale`; `evidence` (path:line) of the code that
contradicts it; and `reach`, which is `semantic` if no rule can decide it.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import groupby
from pathlib import Path

from doccheck.errors import DoccheckError
from doccheck.models import Span
from doccheck.repo.checkout import Checkout, open_checkout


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


def checkouts(options: argparse.Namespace) -> Iterator[tuple[Case, Checkout]]:
    """Each chosen case, with a clone of its own, so that the user's is never written to."""
    for repo, cases in groupby(_chosen(options), lambda case: case.repo):
        owner, name = repo.split("/")
        origin = options.clones.format(owner=owner, name=name)
        with tempfile.TemporaryDirectory() as folder:
            clone = ["git", "clone", "-q", "--shared", "--no-checkout", origin, folder]
            if subprocess.run(clone, check=False).returncode:
                raise DoccheckError(f"no clone of {repo} at {origin}")
            with open_checkout(Path(folder)) as checkout:
                yield from ((case, checkout) for case in cases)


def touches(span: Span | None, lines: tuple[int, int]) -> bool:
    return span is not None and span.line <= lines[1] and lines[0] <= span.end_line


def _chosen(options: argparse.Namespace) -> list[Case]:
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
