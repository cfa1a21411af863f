"""Applies the repairs that are certain."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from doccheck.documents import is_python
from doccheck.documents.python_lexer import lex
from doccheck.errors import DoccheckError, UnreadableFileError
from doccheck.models import Claim, VerificationResult
from doccheck.pipeline.judge import Judge
from doccheck.repo import encoding
from doccheck.repo.writing import write_atomically

_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Repair:
    """The fixes for one file."""

    path: str
    count: int
    before: str
    after: str
    data: bytes

    def diff(self) -> str:
        old, new = (re.findall(r".*\n|.+", text) for text in (self.before, self.after))
        lines = difflib.unified_diff(old, new, f"a/{self.path}", f"b/{self.path}")
        return "".join(
            line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            for line in lines
        )

    def write(self, root: Path) -> None:
        write_atomically(root / self.path, self.data)


async def confirm(
    judge: Judge, path: str, results: Sequence[VerificationResult]
) -> list[VerificationResult]:
    """Withdraws each fix that would touch code, or after which its claim would still be false."""
    text = judge.project.snapshot.text(path) or ""
    return [
        result
        if result.fix is None or await _holds(judge, text, result)
        else result.model_copy(update={"fix": None})
        for result in results
    ]


async def _holds(judge: Judge, text: str, result: VerificationResult) -> bool:
    claim, fixed = result.claim, _replace(text, [result])
    if fixed is None or (is_python(claim.source_path) and _code_of(fixed) != _code_of(text)):
        return False

    def stands_there(other: Claim) -> bool:
        here, there = claim.span, other.span
        if here is None or there is None or other.rule != claim.rule:
            return False
        return (there.line, there.column) == (here.line, here.column)

    again = await judge.some(claim.source_path, stands_there, text=fixed)
    return not any(other.refuted for other in again)


def _code_of(text: str) -> str:
    return re.sub('"+', '"', lex(text).masked)


def plan(root: Path, findings: Sequence[VerificationResult]) -> Iterator[Repair]:
    """Raises `DoccheckError` if a file is no longer as it was checked."""
    fixable = [finding for finding in findings if finding.fix is not None]
    for path, group in groupby(fixable, key=lambda finding: finding.claim.source_path):
        fixes = list({finding.claim.span: finding for finding in group}.values())
        try:
            data = (root / path).read_bytes()
            mark, codec = encoding.detect(data, path)
            before = data[len(mark) :].decode(codec)
            after = _replace(before, fixes)
            if after is None or (root / path).is_symlink() or mark + before.encode(codec) != data:
                raise DoccheckError(f"cannot fix {path}: it differs from what was checked")
            yield Repair(path, len(fixes), before, after, mark + after.encode(codec))
        except UnicodeEncodeError as error:
            raise DoccheckError(
                f"cannot fix {path}: its encoding can't hold the new text"
            ) from error
        except (OSError, UnicodeError, UnreadableFileError) as error:
            raise DoccheckError(f"cannot fix {path}: {error}") from error


def _replace(text: str, fixes: Sequence[VerificationResult]) -> str | None:
    """`None` if a claim isn't where it should be. Line endings may be of any kind."""
    line_starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
    limit = len(text)
    for result in reversed(fixes):
        span, old = result.claim.span, result.claim.text
        if span is None or result.fix is None or span.line > len(line_starts):
            return None
        start = line_starts[span.line - 1] + span.column - 1
        if start + len(old) > limit or not text.startswith(old, start):
            return None
        text, limit = text[:start] + result.fix + text[start + len(old) :], start
    return text
