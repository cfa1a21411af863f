"""A line for each finding, in the form that editors know from compilers."""

from doccheck.models import Notice, TruthfulnessReport, VerificationResult
from doccheck.report.messages import message, position
from doccheck.report.phrases import closing_line, printable, skipped_lines


class ConciseFormatter:
    """Writes `path:line:column: level: message [rule]`.

    Args:
        quiet: Whether to leave out the skipped files and the closing line.
    """

    def __init__(self, *, quiet: bool = False) -> None:
        self._quiet = quiet

    def file_extension(self) -> str:
        return ".txt"

    def format(self, report: TruthfulnessReport) -> str:
        lines = [finding_line(finding, report.level(finding)) for finding in report.findings]
        lines += map(_notice, report.notices)
        if not self._quiet:
            lines += [*(f"note: {line}" for line in skipped_lines(report)), closing_line(report)]
        return "".join(f"{printable(line)}\n" for line in lines)


def finding_line(finding: VerificationResult, level: str) -> str:
    place = position(finding.claim.source_path, finding.claim.span)
    return f"{place}: {level}: {' '.join(message(finding).splitlines())} [{finding.rule}]"


def _notice(notice: Notice) -> str:
    place = f"{notice.path}: " if notice.path else ""
    return f"{place}{'error' if notice.fatal else 'note'}: {notice.message}"
