"""Workflow commands, which GitHub Actions turns into annotations."""

from doccheck.models import Notice, TruthfulnessReport, VerificationResult
from doccheck.report.causes import one_of_each_first
from doccheck.report.messages import message, origin, shortened
from doccheck.report.phrases import closing_line, notice_line, printable, skipped_lines

ANNOTATIONS_PER_LEVEL = 10
"""GitHub shows no more for one step. The rest appear only in the log."""
MAX_MESSAGE = 4096
MAX_CODE_LINES = 4
MAX_LINE_WIDTH = 200


class GithubFormatter:
    """Annotates what kept the run from finishing, then errors, then warnings."""

    def file_extension(self) -> str:
        return ".txt"

    def format(self, report: TruthfulnessReport) -> str:
        errors, warnings = report.errors, report.warnings
        lines = [_notice(notice) for notice in report.notices if notice.fatal]
        is_over_limit = max(len(lines) + len(errors), len(warnings)) > ANNOTATIONS_PER_LEVEL
        lines += [_finding("error", finding) for finding in one_of_each_first(errors)]
        lines += [_finding("warning", finding) for finding in one_of_each_first(warnings)]
        lines += [_notice(notice) for notice in report.notices if not notice.fatal]
        notes = skipped_lines(report)
        if is_over_limit:
            notes.append(f"GitHub annotates only the first {ANNOTATIONS_PER_LEVEL} of each level")
        lines += [printable(f"note: {note}") for note in notes]
        return "\n".join([*lines, printable(closing_line(report))]) + "\n"


def annotation(level: str, *lines: str, **properties: str | int) -> str:
    """One workflow command, in which no text can start another."""
    listed = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    )
    text = shortened("\n".join(map(printable, lines)), MAX_MESSAGE)
    return f"::{level}{' ' if listed else ''}{listed}::{_escaped(text)}"


def _finding(level: str, finding: VerificationResult) -> str:
    path, span = finding.claim.source_path, finding.claim.span
    place: dict[str, str | int] = {"file": path}
    if span:
        place |= {"line": span.line, "endLine": span.end_line}
        if span.line == span.end_line:
            place |= {"col": span.column, "endColumn": max(span.column, span.end_column - 1)}
    # The log shows a command's message without its properties, so the place is repeated there.
    lines = [f"{path}:{span.line}: " if span else f"{path}: "]
    lines[0] += " ".join(message(finding).split("\n"))
    for evidence in [item for item in finding.evidence if item.source][:2]:
        lines.append(f"See {origin(evidence)}")
        quoted = evidence.content.split("\n")[:MAX_CODE_LINES] if evidence.content else []
        lines += [f"  | {shortened(line, MAX_LINE_WIDTH)}" for line in quoted]
    return annotation(level, *lines, **place, title=f"doccheck ({finding.rule})")


def _notice(notice: Notice) -> str:
    place = {"file": notice.path} if notice.path else {}
    level = "error" if notice.fatal else "notice"
    return annotation(level, notice_line(notice), **place, title="doccheck")


def _escaped(text: str) -> str:
    lines = text.replace("%", "%25").replace("\r", "%0D").split("\n")
    return "%0A".join(map(printable, lines))
