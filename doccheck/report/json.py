"""The report for programs. Fields are spelt out, so that the models can change and they stay."""

import io
import json
import re
from dataclasses import asdict
from typing import Any

from doccheck.models import Claim, Evidence, Span, TruthfulnessReport, VerificationResult, Vote
from doccheck.report.overview import by_document
from doccheck.report.phrases import SERVICE_MESSAGE
from doccheck.version import __version__

FORMAT_VERSION = 1
_ACTS_IN_A_LOG = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]|" + SERVICE_MESSAGE)


def to_json(value: object) -> str:
    """JSON in which nothing is a command to a terminal or a CI runner."""
    # `dumps` would first list every token, which takes many times the memory of the text.
    json.dump(value, buffer := io.StringIO(), indent=2, ensure_ascii=False)
    text = buffer.getvalue()
    return _ACTS_IN_A_LOG.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


class JsonFormatter:
    """Lists every verdict in scope. Those with a `level` are the findings."""

    def file_extension(self) -> str:
        return ".json"

    def format(self, report: TruthfulnessReport) -> str:
        usage = report.usage
        return to_json(
            {
                "format_version": FORMAT_VERSION,
                "doccheck_version": __version__,
                "summary": _summary(report),
                "results": [_result(report, result) for result in report.results],
                "sections": _sections(report),
                "notices": [
                    {"message": notice.message, "path": notice.path, "fatal": notice.fatal}
                    for notice in report.notices
                ],
                "skipped": [
                    {"reason": skipped.reason, "where": skipped.where, "files": skipped.files}
                    for skipped in report.skipped
                ],
                "related": [
                    {"path": p.path, "line": p.line, "text": p.text, "definition": p.definition}
                    for p in report.related
                ],
                "usage": usage
                and {
                    "calls": usage.calls,
                    "cached_calls": usage.cached_calls,
                    "tokens": usage.tokens,
                },
            }
        )


def _summary(report: TruthfulnessReport) -> dict[str, Any]:
    tally = report.tally
    return {
        "scope": report.scope,
        "passed": report.passed,
        "complete": report.complete,
        "confidence": report.confidence,
        "threshold": report.threshold,
        "errors": len(report.errors),
        "warnings": len(report.warnings),
        "suppressed": sum(1 for result in report.results if result.suppressed),
        "documents": report.documents,
        "claims": tally.found,
        "supported": tally.supported,
        "refuted": tally.refuted,
        "undecided": tally.undecided,
        "coverage": report.coverage,
        "mean_truth": report.mean_truth,
        "history_missing": report.history_missing,
    }


def _result(report: TruthfulnessReport, result: VerificationResult) -> dict[str, Any]:
    return {
        "rule": result.rule,
        "level": report.level(result) if result.refuted and not result.suppressed else None,
        "verdict": result.verdict.value,
        "confidence": result.confidence,
        "truth": result.truth,
        "message": result.explanation,
        "reason": result.why_undecided,
        "excuses": [{"name": each.name, "words": each.words} for each in result.claim.excuses],
        "cause": result.cause or None,
        "hint": result.hint,
        "fix": result.fix,
        "suppressed": result.suppressed,
        "contested": result.contested,
        "screened": result.screened,
        "reviewed": result.reviewed,
        "claim": _claim(result.claim),
        "evidence": [_evidence(item) for item in result.evidence],
        "votes": [_vote(vote) for vote in result.votes],
    }


def _sections(report: TruthfulnessReport) -> list[dict[str, Any]]:
    return [
        {
            "path": document.path,
            "title": section.title or None,
            "status": section.status,
            "confidence": section.confidence,
            "claims": len(section.results),
            "overlooked": section.overlooked,
        }
        for document in sorted(by_document(report), key=lambda document: document.path)
        for section in document.sections.values()
    ]


def _claim(claim: Claim) -> dict[str, Any]:
    return {
        "id": claim.id,
        "fingerprint": claim.fingerprint,
        "text": claim.text,
        "path": claim.source_path,
        "span": _span(claim.span),
        "kind": claim.kind.value,
        "section": claim.section or None,
        "statement": claim.statement or None,
        "triplet": claim.triplet,
        "scope": claim.scope or None,
        "depends_on": claim.depends_on,
    }


def _evidence(evidence: Evidence) -> dict[str, Any]:
    return {
        "status": evidence.status.value,
        "channel": evidence.channel,
        "source": evidence.source or None,
        "span": _span(evidence.span),
        "content": evidence.content,
        "summary": evidence.summary,
        "historical": evidence.commit is not None,
        "commit": evidence.commit or None,
    }


def _vote(vote: Vote) -> dict[str, Any]:
    return {
        "model": vote.model,
        "round": vote.round,
        "verdict": vote.verdict.value,
        "confidence": vote.confidence,
        "weight": vote.weight,
        "explanation": vote.explanation,
    }


def _span(span: Span | None) -> dict[str, int] | None:
    return asdict(span) if span else None
