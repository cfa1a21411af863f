"""GitLab's Code Quality report, which a merge request compares with that of its target."""

from collections import Counter
from typing import Any

from doccheck.models import Notice, TruthfulnessReport, VerificationResult, digest
from doccheck.report.json import to_json
from doccheck.report.messages import message, origin

SEVERITIES = {"error": "major", "warning": "minor"}


class GitlabFormatter:
    """An issue for each finding, and for each notice, since the format has no other place."""

    def file_extension(self) -> str:
        return ".codequality.json"

    def format(self, report: TruthfulnessReport) -> str:
        issues = [_finding(finding, report.level(finding)) for finding in report.findings]
        issues += map(_notice, report.notices)
        # GitLab shows only one of the issues that share a fingerprint.
        occurrences: Counter[str] = Counter()
        for issue in issues:
            shared = issue["fingerprint"]
            occurrences[shared] += 1
            issue["fingerprint"] = f"{shared}:{occurrences[shared]}"
        return to_json(issues)


def _finding(finding: VerificationResult, level: str) -> dict[str, Any]:
    claim, span = finding.claim, finding.claim.span
    code = next((f" See {origin(item)}." for item in finding.evidence if item.source), "")
    lines = {"begin": span.line, "end": span.end_line} if span else {"begin": 1}
    return {
        "check_name": f"doccheck/{finding.rule}",
        "description": message(finding) + code,
        "fingerprint": claim.fingerprint,
        "severity": SEVERITIES[level],
        "location": {"path": claim.source_path or ".", "lines": lines},
    }


def _notice(notice: Notice) -> dict[str, Any]:
    return {
        "check_name": "doccheck/notice",
        "description": notice.message,
        "fingerprint": digest(notice.path or "", notice.message),
        "severity": "blocker" if notice.fatal else "info",
        "location": {"path": notice.path or ".", "lines": {"begin": 1}},
    }
