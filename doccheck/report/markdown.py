"""The report for a pull request or a job summary."""

from collections.abc import Iterable, Iterator
from textwrap import dedent

from doccheck.models import TruthfulnessReport, VerificationResult
from doccheck.report import overview
from doccheck.report.markdown_text import code, fenced, prose
from doccheck.report.messages import origin, shortened
from doccheck.report.overview import DocumentSummary, number, one_line
from doccheck.report.phrases import closing_line, counted, notice_line, skipped_lines, usage_line

# Bytes. Together they stay under the 1 MiB above which GitHub drops a job summary.
ROOM_FOR_FINDINGS = 400_000
ROOM_FOR_SECTIONS = 500_000
ROOM_FOR_NOTES = 50_000
MAX_LINES = 12
MAX_LINE = 1000
MAX_WIDTH = 200


class MarkdownFormatter:
    """Shows each finding with both its sides, and how each section of each document stands."""

    def file_extension(self) -> str:
        return ".md"

    def format(self, report: TruthfulnessReport) -> str:
        blocks = [f"# doccheck: {overview.outcome(report).lower()}", _panels(report)]
        blocks += _verdict(report)
        if disputed := overview.in_dispute(report):
            findings = [_finding(report, result) for result in disputed]
            blocks += ["## Findings", *_fitting(findings, ROOM_FOR_FINDINGS, "finding")]
        if documents := overview.by_document(report):
            rows = "\n".join(_fitting(map(_document_row, documents), ROOM_FOR_SECTIONS, "document"))
            blocks += [
                "## Sections",
                f"<details><summary>{counted(len(documents), 'document')}</summary>",
                "| Document | Claims decided | Sections, with their confidence "
                f"|\n|---|--:|---|\n{rows}",
                "</details>",
            ]
        notes = [
            f"- {'Error' if n.fatal else 'Note'}: {prose(notice_line(n))}" for n in report.notices
        ]
        notes += [f"- Note: {prose(line)}" for line in skipped_lines(report)]
        if report.usage:
            notes.insert(0, f"- {usage_line(report)}")
        if notes:
            blocks += ["## Notes", "\n".join(_fitting(notes, ROOM_FOR_NOTES, "note"))]
        return "\n\n".join(blocks) + "\n"


def _panels(report: TruthfulnessReport) -> str:
    counts = overview.totals(report)
    shown = {
        "supported": counts["supported"],
        "refuted": counts["error"] + counts["warning"],
        "contested": counts["contested"],
        "suppressed": counts["suppressed"],
        "undecided": counts["undecided"],
    }
    summary = ", ".join(f"{n:,} {name}" for name, n in shown.items() if n or name == "refuted")
    claims = f"{counted(report.tally.found, 'claim')} in {counted(report.documents, 'document')}"
    rows = ["| What the docs say | What the code shows |", "|---|---|"]
    rows.append(f"| **{claims}** | **{summary}** |")
    for result in overview.highlights(report):
        claim = result.claim
        said = code("".join(overview.in_context(result, MAX_WIDTH // 3, MAX_WIDTH)), in_table=True)
        where = code(overview.place(claim.source_path, claim.span), in_table=True)
        found = prose(one_line(overview.what_was_found(result), 2 * MAX_WIDTH), in_table=True)
        rows.append(f"| {said} in {where} | {found} |")
    return "\n".join(rows)


def _verdict(report: TruthfulnessReport) -> list[str]:
    coverage = "none" if report.coverage is None else f"{report.coverage:.0%}"
    return [
        f"**{overview.outcome(report)}.** {prose(closing_line(report))}",
        "| Confidence | Threshold | Mean truth | Coverage |\n|--:|--:|--:|--:|\n"
        f"| {number(report.confidence)} | {report.threshold:g} | {number(report.mean_truth)} "
        f"| {coverage} |",
    ]


def _finding(report: TruthfulnessReport, result: VerificationResult) -> str:
    claim, level = result.claim, overview.standing(report, result).capitalize()
    blocks = [
        f"### {level} in {code(overview.place(claim.source_path, claim.span))}",
        f"{code(result.rule)}: {prose(result.explanation)}",
        _listing(result.excerpt or claim.text),
    ]
    for item in result.evidence:
        if item.source:
            blocks.append(f"Evidence: {code(origin(item))}")
        if item.content:
            blocks.append(_listing(item.content))
    if result.hint:
        blocks.append(f"Hint: {prose(result.hint)}")
    if result.votes:
        votes = (
            f"- {code(vote.model)}, round {vote.round}: {code(vote.verdict)} at "
            f"{vote.confidence:g}. {prose(vote.explanation)}"
            for vote in result.votes
        )
        blocks.append("\n".join(votes))
    return "\n\n".join(blocks)


def _listing(text: str) -> str:
    lines = dedent(text).split("\n")
    shown = [shortened(line, MAX_LINE) for line in lines[:MAX_LINES]]
    return fenced("\n".join([*shown, "..."] if len(lines) > MAX_LINES else shown))


def _document_row(document: DocumentSummary) -> str:
    named: dict[str, list[str]] = {status: [] for status in overview.SECTION_STATUSES}
    for section in document.sections.values():
        name = code(one_line(section.title, MAX_WIDTH), in_table=True) or "(top)"
        if section.confidence is not None:
            name += f" {section.confidence:g}"
        if section.overlooked:
            name += " (a claim was overlooked at first)"
        named[section.status].append(name)
    sections = "<br>".join(
        f"**{status.capitalize()}:** {', '.join(names)}" for status, names in named.items() if names
    )
    path = code(document.path, in_table=True)
    return f"| {path} | {document.decided:,} of {document.counts.total():,} | {sections} |"


def _fitting(blocks: Iterable[str], room: int, noun: str) -> Iterator[str]:
    """The blocks that fit, and then a count of those that didn't."""
    left_out = 0
    for block in blocks:
        room -= len(block.encode("utf-8", "replace")) + 2
        if room < 0:
            left_out += 1
        else:
            yield block
    if left_out:
        yield f"\nLeft out for size: {counted(left_out, noun)}. The HTML report has them all."
