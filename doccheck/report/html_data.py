"""The claims as the HTML report's script reads them.

A large repository makes tens of thousands. So each text is stored once and named by its index,
each claim is a row, and only a claim in dispute keeps long listings.
"""

import json
from textwrap import dedent
from typing import Any

from doccheck.models import Evidence, TruthfulnessReport, VerificationResult
from doccheck.report import overview
from doccheck.report.messages import origin, shortened
from doccheck.report.overview import DocumentSummary
from doccheck.report.phrases import printable

# The characters on each side of a claim, and in one listing of evidence.
ROOM_IN_DISPUTE = (400, 4000)
ROOM_OTHERWISE = (60, 240)
MAX_CLAIM = 1000


class _Texts:
    def __init__(self) -> None:
        self.indexes: dict[str, int] = {"": 0}

    def __call__(self, text: str | None) -> int:
        return self.indexes.setdefault(text or "", len(self.indexes))


def script_data(report: TruthfulnessReport, documents: list[DocumentSummary]) -> str:
    """JSON that is safe inside a script element. `report.js` names the columns."""
    text = _Texts()
    claims = [_claim_row(report, result, text) for result in report.results]
    sections = [
        [
            [
                text(section.title),
                overview.SECTION_STATUSES.index(section.status),
                section.confidence,
                len(section.results),
                int(section.overlooked),
            ]
            for section in document.sections.values()
        ]
        for document in documents
    ]
    data = {
        "standings": overview.STANDINGS,
        "statuses": overview.SECTION_STATUSES,
        "claims": claims,
        "paths": [text(document.path) for document in documents],
        "sections": sections,
        "texts": ["\n".join(map(printable, entry.split("\n"))) for entry in text.indexes],
    }
    compact = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return compact.replace("<", "\\u003c")


def _claim_row(report: TruthfulnessReport, result: VerificationResult, text: _Texts) -> list[Any]:
    claim = result.claim
    is_disputed = result.refuted or result.contested or not claim.rule
    around, listing = ROOM_IN_DISPUTE if is_disputed else ROOM_OTHERWISE
    row = [
        overview.STANDINGS.index(overview.standing(report, result)),
        text(claim.source_path),
        claim.span.line if claim.span else 0,
        text(result.rule),
        text(claim.section),
        *map(text, overview.in_context(result, around, MAX_CLAIM)),
        text(overview.what_was_found(result)),
        text(_remarks(result)),
        [_evidence_row(item, listing, text) for item in result.evidence if item.source],
    ]
    if result.votes:
        row.append(
            [
                text(
                    f"{v.model}, round {v.round}: {v.verdict} at {v.confidence:g}. {v.explanation}"
                )
                for v in result.votes
            ]
        )
    return row


def _remarks(result: VerificationResult) -> str:
    remarks = [
        f"Hint: {result.hint}" if result.hint else "",
        f"Read as: {result.claim.statement}" if result.claim.statement else "",
        f"Suppressed by: {result.suppressed}" if result.suppressed else "",
        "Reviewed" if result.reviewed else "",
        f"Confidence {result.confidence:g}" if result.confidence else "",
    ]
    return " · ".join(filter(None, remarks))


def _evidence_row(item: Evidence, room: int, text: _Texts) -> list[int]:
    return [text(origin(item)), text(shortened(dedent(item.content), room))]
