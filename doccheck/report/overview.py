"""A report summed up by document and by section, for the formats that people read."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, get_args

from doccheck.models import Span, TruthfulnessReport, VerificationResult
from doccheck.report.messages import shortened

Standing = Literal["error", "warning", "contested", "suppressed", "supported", "undecided"]
STANDINGS: tuple[Standing, ...] = get_args(Standing)
SectionStatus = Literal["refuted", "contested", "vetted", "not enough evidence"]
SECTION_STATUSES: tuple[SectionStatus, ...] = get_args(SectionStatus)
MAX_HIGHLIGHTS = 3


def standing(report: TruthfulnessReport, result: VerificationResult) -> Standing:
    if result.contested:
        return "contested"
    if result.truth is None:
        return "undecided"
    if not result.refuted:
        return "supported"
    return "suppressed" if result.suppressed else report.level(result)


@dataclass
class Section:
    title: str
    """Empty for what stands before the first heading, or in a module's own docstring."""
    results: list[VerificationResult] = field(default_factory=list)

    @property
    def status(self) -> SectionStatus:
        if any(result.refuted and not result.suppressed for result in self.results):
            return "refuted"
        if any(result.contested for result in self.results):
            return "contested"
        return "vetted" if self._truths else "not enough evidence"

    @property
    def confidence(self) -> float | None:
        """The lowest truth of its claims; 0 if one is contested, and `None` if none is decided."""
        if any(result.contested for result in self.results):
            return 0.0
        return min(self._truths, default=None)

    @property
    def overlooked(self) -> bool:
        """Whether it held a claim that only a second reading found."""
        return any(result.claim.overlooked for result in self.results)

    @property
    def _truths(self) -> list[float]:
        return [r.truth for r in self.results if r.truth is not None and not r.suppressed]


@dataclass
class DocumentSummary:
    path: str
    counts: Counter[Standing] = field(default_factory=Counter)
    sections: dict[str, Section] = field(default_factory=dict)

    @property
    def decided(self) -> int:
        return self.counts.total() - self.counts["undecided"] - self.counts["contested"]


def by_document(report: TruthfulnessReport) -> list[DocumentSummary]:
    """The documents that make a claim, those in most need of attention first."""
    documents: dict[str, DocumentSummary] = {}
    for result in report.results:
        path, title = result.claim.source_path, result.claim.section
        if path not in documents:
            documents[path] = DocumentSummary(path)
        documents[path].counts[standing(report, result)] += 1
        documents[path].sections.setdefault(title, Section(title)).results.append(result)

    def urgency(document: DocumentSummary) -> tuple[int, ...]:
        counts = document.counts
        return -counts["error"], -counts["warning"], -counts["contested"], -counts.total()

    return sorted(documents.values(), key=urgency)


def totals(report: TruthfulnessReport) -> Counter[Standing]:
    counts = Counter(standing(report, result) for result in report.results)
    counts["supported"] += report.unlisted.supported
    counts["undecided"] += report.unlisted.undecided
    return counts


def in_dispute(report: TruthfulnessReport) -> list[VerificationResult]:
    """The errors, then the warnings, then the contested claims."""
    return [*report.errors, *report.warnings, *(r for r in report.results if r.contested)]


def highlights(report: TruthfulnessReport) -> list[VerificationResult]:
    """What the opening panels set side by side: the worst claims, or else some that hold."""
    examples: dict[str, VerificationResult] = {}
    for result in in_dispute(report):
        examples.setdefault(result.claim.text, result)
    if not examples:
        for result in report.results:
            if standing(report, result) == "supported" and any(e.content for e in result.evidence):
                examples.setdefault(result.rule, result)
    return list(examples.values())[:MAX_HIGHLIGHTS]


def outcome(report: TruthfulnessReport) -> str:
    if not report.complete:
        return "Incomplete"
    if report.confidence is None:
        return "Nothing decided"
    return "Passed" if report.passed else "Failed"


def what_was_found(result: VerificationResult) -> str:
    """What the evidence shows, in a sentence."""
    if result.explanation:
        return result.explanation
    if result.truth is None or result.refuted:
        return ""
    source = next((item.source for item in result.evidence if item.source), None)
    return f"found in `{source}`" if source else "found"


def in_context(result: VerificationResult, room: int, limit: int) -> tuple[str, str, str]:
    """What stands before the claim on its lines, the claim, and what stands after it."""
    span, excerpt = result.claim.shown_span, result.excerpt
    before = after = ""
    if span and excerpt:
        before = excerpt[: span.column - 1].lstrip()
        after = excerpt.rpartition("\n")[2][span.end_column - 1 :].rstrip()
    before = before if len(before) <= room else f"...{before[-room:]}"
    return before, shortened(result.claim.text, limit), shortened(after, room)


def place(path: str, span: Span | None) -> str:
    return f"{path}:{span.line}" if span else path


def one_line(text: str, limit: int) -> str:
    return shortened(" ".join(text.split()), limit)


def number(value: float | None) -> str:
    return "none" if value is None else f"{value:g}"
