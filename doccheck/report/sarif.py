"""SARIF 2.1.0, within what GitHub code scanning requires and accepts."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

import attrs
import sarif_om as sarif

from doccheck.models import Notice, RuleHelp, Span, TruthfulnessReport, VerificationResult
from doccheck.report.json import to_json
from doccheck.report.messages import is_in_head, message, origin, shortened
from doccheck.report.phrases import notice_line, skipped_lines
from doccheck.version import __version__

SCHEMA_URI = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
FINGERPRINT_KEY = "doccheckFinding/v1"
"""Not `primaryLocationLineHash`: GitHub computes that itself, and warns about any other value."""
MAX_RESULTS = 25_000
MAX_DESCRIPTION = 1024
MAX_MESSAGE = 2000
MAX_RELATED = 10
_START_OF_FILE = Span(1, 1, 1, 1)


class SarifFormatter:
    """One result for each finding. Suppressed ones are left out, since GitHub would show them."""

    def file_extension(self) -> str:
        return ".sarif"

    def format(self, report: TruthfulnessReport) -> str:
        rules = _rules(report)
        results = list(_results(report, [rule.id for rule in rules]))
        notifications = list(_notifications(report))
        if len(results) > MAX_RESULTS:
            left_out = f"{len(results) - MAX_RESULTS:,} findings are left out, warnings first"
            notifications.append(_notification(Notice(message=left_out)))
            results = sorted(results, key=lambda result: result.level != "error")[:MAX_RESULTS]
        driver = sarif.ToolComponent(
            name="doccheck", version=__version__, rules=[_descriptor(rule) for rule in rules]
        )
        invocation = sarif.Invocation(
            execution_successful=report.complete,
            tool_execution_notifications=notifications or None,
        )
        run = sarif.Run(
            tool=sarif.Tool(driver=driver),
            column_kind="unicodeCodePoints",
            invocations=[invocation],
            results=results,
            properties={"confidence": report.confidence, "threshold": report.threshold},
        )
        return to_json(_plain(sarif.SarifLog(schema_uri=SCHEMA_URI, version="2.1.0", runs=[run])))


def _rules(report: TruthfulnessReport) -> list[RuleHelp]:
    """The report's rules, and a stand-in for each that only a model or a custom verifier names."""
    summary = "The evidence contradicts a statement in the documentation."
    stand_ins = {
        found.rule: RuleHelp(id=found.rule, summary=summary, explanation=summary)
        for found in report.findings
    }
    rules = stand_ins | {rule.id: rule for rule in report.rules}
    return [rules[rule_id] for rule_id in sorted(rules)]


def _descriptor(rule: RuleHelp) -> Any:
    summary = rule.summary or rule.id
    explanation = rule.explanation or summary
    opening = " ".join(explanation.partition("\n\n")[0].split())
    return sarif.ReportingDescriptor(
        id=rule.id,
        name=rule.id.title().replace("-", ""),
        short_description=_description(summary),
        full_description=_description(opening or summary),
        help=sarif.MultiformatMessageString(
            text=_braces(explanation), markdown=_braces(explanation)
        ),
        properties={"tags": ["documentation"]},
    )


def _description(text: str) -> Any:
    room = MAX_DESCRIPTION - min(text.count("{") + text.count("}"), MAX_DESCRIPTION // 2)
    return sarif.MultiformatMessageString(text=_braces(shortened(text, room)))


def _results(report: TruthfulnessReport, rule_ids: list[str]) -> Iterator[Any]:
    occurrences: Counter[str] = Counter()
    for finding in report.findings:
        claim = finding.claim
        occurrences[claim.fingerprint] += 1
        text, related = _message_and_related(finding)
        yield sarif.Result(
            rule_id=finding.rule,
            rule_index=rule_ids.index(finding.rule),
            level=report.level(finding),
            message=sarif.Message(text=text),
            locations=[sarif.Location(physical_location=_place(claim.source_path, claim.span))],
            related_locations=related or None,
            partial_fingerprints={
                FINGERPRINT_KEY: f"{claim.fingerprint}:{occurrences[claim.fingerprint]}"
            },
            fixes=_fixes(finding),
            properties={"confidence": finding.confidence},
        )


def _message_and_related(finding: VerificationResult) -> tuple[str, list[Any]]:
    """GitHub shows a related location only where the message links to it."""
    distinct = {(e.source, e.span, e.commit): e for e in finding.evidence if e.source}
    related: list[Any] = []
    references = []
    for evidence in list(distinct.values())[:MAX_RELATED]:
        if not is_in_head(evidence):
            references.append(_literal(origin(evidence, with_line=False)))
            continue
        label = _literal(shortened(evidence.summary or evidence.source, MAX_MESSAGE))
        related.append(
            sarif.Location(
                id=len(related) + 1,
                physical_location=_place(evidence.source, evidence.span),
                message=sarif.Message(text=label),
            )
        )
        link_text = _braces(re.sub(r"[][\\]", r"\\\g<0>", evidence.source))
        references.append(f"[{link_text}]({len(related)})")
    text = _literal(shortened(message(finding), MAX_MESSAGE))
    return (f"{text} See {'; '.join(references)}." if references else text), related


def _fixes(finding: VerificationResult) -> list[Any] | None:
    claim = finding.claim
    if finding.fix is None or claim.span is None:
        return None
    replacement = sarif.Replacement(
        deleted_region=_region(claim.span),
        inserted_content=sarif.ArtifactContent(text=finding.fix),
    )
    change = sarif.ArtifactChange(
        artifact_location=_artifact(claim.source_path), replacements=[replacement]
    )
    description = sarif.Message(text=_literal(f"Replace `{claim.text}` with `{finding.fix}`."))
    return [sarif.Fix(description=description, artifact_changes=[change])]


def _notifications(report: TruthfulnessReport) -> Iterator[Any]:
    yield from map(_notification, report.notices)
    notes = skipped_lines(report)
    if report.history_missing:
        notes.append("History was missing in this shallow clone")
    for note in notes:
        yield sarif.Notification(level="note", message=sarif.Message(text=_literal(note)))


def _notification(notice: Notice) -> Any:
    place = notice.path and sarif.PhysicalLocation(artifact_location=_artifact(notice.path))
    return sarif.Notification(
        level="error" if notice.fatal else "warning",
        message=sarif.Message(text=_literal(notice_line(notice))),
        locations=[sarif.Location(physical_location=place)] if place else None,
    )


def _place(path: str, span: Span | None) -> Any:
    return sarif.PhysicalLocation(
        artifact_location=_artifact(path), region=_region(span or _START_OF_FILE)
    )


def _artifact(path: str) -> Any:
    uri = quote(path or ".", errors="surrogateescape")
    return sarif.ArtifactLocation(uri=uri, uri_base_id="%SRCROOT%")


def _region(span: Span) -> Any:
    return sarif.Region(
        start_line=span.line,
        start_column=span.column,
        end_line=span.end_line,
        end_column=span.end_column,
    )


def _braces(text: str) -> str:
    """Single braces are SARIF's placeholders."""
    return text.replace("{", "{{").replace("}", "}}")


def _literal(text: str) -> str:
    """Quoted words that hold neither a placeholder nor a link."""
    return _braces(re.sub(r"\[([^][]*)\](?=\()", r"\\[\1\\]", text).replace("]](", "]\\]("))


def _plain(value: Any) -> Any:
    """sarif-om has no serialiser. Defaults are dropped, except a level, which readers look for."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not attrs.has(type(value)):
        return value
    plain = {}
    for field in attrs.fields(type(value)):
        item, default = getattr(value, field.name), field.default
        is_default = item == (default.factory() if hasattr(default, "factory") else default)
        if item is not None and (not is_default or field.name == "level"):
            plain[field.metadata["schema_property_name"]] = _plain(item)
    return plain
