"""Works out all that `--fix` changes, in rounds, before any file is written."""

import difflib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from doccheck.engine import fixing
from doccheck.engine.session import Session
from doccheck.errors import DoccheckError, UnreadableFileError
from doccheck.models import TruthfulnessReport, VerificationResult
from doccheck.repo import encoding
from doccheck.repo.checkout import real_path
from doccheck.repo.names import for_disk
from doccheck.repo.overlay import Overlay
from doccheck.repo.writing import write_atomically

MAX_ROUNDS = 10
"""Each round only mends what the one before it broke or uncovered, so few are ever needed."""


@dataclass(frozen=True)
class Repair:
    """The fixes for one file."""

    path: str
    count: int
    before: bytes
    after: bytes

    def diff(self) -> str:
        """A patch for `git apply`. Bytes that aren't UTF-8 are escaped as lone surrogates."""
        old, new = (
            re.findall(r".*\n|.+", _for_a_patch(data, self.path))
            for data in (self.before, self.after)
        )
        lines = difflib.unified_diff(old, new, _quoted(f"a/{self.path}"), _quoted(f"b/{self.path}"))
        return "".join(
            line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            for line in lines
        )

    def write(self, root: Path) -> None:
        write_atomically(root / for_disk(self.path), self.after)


def _for_a_patch(data: bytes, path: str) -> str:
    """No patch applies to UTF-16, which is only shown."""
    return encoding.decode(data, path) if b"\0" in data else data.decode("utf-8", "surrogateescape")


def _quoted(name: str) -> str:
    escaped = re.sub(r'[\x00-\x1f"\\]', lambda match: f"\\{ord(match[0]):03o}", name)
    if escaped != name:
        return f'"{escaped}"'
    return f"{name}\t" if " " in name else name


def plan(
    session: Session, report: TruthfulnessReport, check: Callable[[Session], TruthfulnessReport]
) -> list[Repair]:
    """The repair of each file on the disk that doesn't have its fixes yet.

    One fix can call for another, as a renamed heading does for the links to it. So the fixed
    files are checked again, in memory, until nothing more can be mended.

    Raises:
        DoccheckError: If a file on the disk is not as it was checked.
    """
    head = session.target.head
    contents: dict[str, bytes] = {}
    rounds: dict[str, list[list[VerificationResult]]] = {}
    for _ in range(MAX_ROUNDS):
        fixable = [finding for finding in report.findings if finding.fix is not None]
        if not fixable:
            break
        for path, group in groupby(fixable, key=lambda finding: finding.claim.source_path):
            fixes = fixing.compatible(list(group))
            contents[path] = fixing.apply(contents.get(path) or head.read(path), path, fixes)
            rounds.setdefault(path, []).append(fixes)
        fixed = replace(session.target, head=Overlay(head, contents))
        report = check(replace(session, target=fixed))
    repairs = []
    for path in sorted(rounds):
        before = after = _on_disk(session.checkout.root, path)
        # A staged file stays stale until the author stages what an earlier run wrote.
        if not _is_same_text(before, contents[path], path):
            for fixes in rounds[path]:
                after = fixing.apply(after, path, fixes)
            repairs.append(Repair(path, sum(map(len, rounds[path])), before, after))
    return repairs


def _on_disk(root: Path, path: str) -> bytes:
    """Nothing if a link is on the way, since a fix is never written through one."""
    file = root / for_disk(path)
    try:
        return file.read_bytes() if real_path(file) == file else b""
    except OSError as error:
        raise DoccheckError(f"cannot fix {path}: {error.strerror}") from error


def _is_same_text(one: bytes, other: bytes, path: str) -> bool:
    with suppress(UnreadableFileError):
        return encoding.decode(one, path) == encoding.decode(other, path)
    return False
