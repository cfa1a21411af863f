"""The outcome of a run, and the gate."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from doccheck.models.claim import Record
from doccheck.models.verdict import VerificationResult

DEFAULT_THRESHOLD = 0.2
HARM_WEIGHT = 3


class Notice(Record):
    """Something that the run could not do, or that the user should know."""

    message: str
    path: str | None = None
    fatal: bool = False
    """Whether the run is incomplete, so that it can neither pass nor fail."""


class Skipped(Record):
    """Documents that were left unread."""

    reason: str
    where: str
    """A file, a folder or a suffix."""
    files: int


class RelatedParagraph(Record):
    """Prose about a function whose behaviour a change edited. It is no finding."""

    path: str
    line: int
    text: str
    definition: str
    """The function's dotted name within its module."""


class RuleHelp(Record):
    id: str
    summary: str
    explanation: str
    """Markdown, with a wrong and a right example."""


class Usage(Record):
    """What the models cost."""

    calls: int = 0
    cached_calls: int = 0
    tokens: int = 0


class Unsent(NamedTuple):
    """A request of a dry run."""

    model: str
    document: str
    purpose: str
    instructions: str
    prompt: str
    tokens: int
    passages: tuple[tuple[str, int], ...] = ()
    """The path and the first line of each that it has a model read."""


class Tally(Record):
    """A count of claims by how they came out."""

    supported: int = 0
    refuted: int = 0
    undecided: int = 0

    @classmethod
    def of(cls, results: Iterable[VerificationResult]) -> "Tally":
        supported = refuted = undecided = 0
        for result in results:
            if result.truth is None:
                undecided += 1
            elif result.refuted:
                refuted += 1
            else:
                supported += 1
        return cls(supported=supported, refuted=refuted, undecided=undecided)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            supported=self.supported + other.supported,
            refuted=self.refuted + other.refuted,
            undecided=self.undecided + other.undecided,
        )

    @property
    def decided(self) -> int:
        return self.supported + self.refuted

    @property
    def found(self) -> int:
        return self.decided + self.undecided


class TruthfulnessReport(Record):
    """Every verdict in scope, in the order of paths and lines, and what they add up to."""

    results: tuple[VerificationResult, ...] = ()
    unlisted: Tally = Tally.model_construct()
    """Claims that were checked, are no findings, and are only counted."""
    of_change: Tally | None = None
    """Of all the claims, those that a change edited or made false. `None` if it is no change."""
    threshold: float = DEFAULT_THRESHOLD
    scope: str = ""
    """What was checked, in words."""
    documents: int = 0
    notices: tuple[Notice, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    related: tuple[RelatedParagraph, ...] = ()
    """The paragraphs to reread, best first, if they were asked for."""
    history_missing: bool = False
    rules: tuple[RuleHelp, ...] = ()
    usage: Usage | None = None

    @property
    def findings(self) -> list[VerificationResult]:
        """The refutations that count."""
        return [result for result in self.results if result.refuted and not result.suppressed]

    def level(self, finding: VerificationResult) -> Literal["error", "warning"]:
        truth = finding.truth
        return "error" if truth is not None and truth < self.threshold else "warning"

    @property
    def errors(self) -> list[VerificationResult]:
        return [finding for finding in self.findings if self.level(finding) == "error"]

    @property
    def warnings(self) -> list[VerificationResult]:
        return [finding for finding in self.findings if self.level(finding) == "warning"]

    @property
    def tally(self) -> Tally:
        return Tally.of(self.results) + self.unlisted

    @property
    def confidence(self) -> float | None:
        """The lowest truth among the findings: 1 with none, `None` if nothing was decided."""
        truths = [finding.truth for finding in self.findings if finding.truth is not None]
        return min(truths, default=1.0 if self.tally.decided else None)

    @property
    def coverage(self) -> float | None:
        """The share of the claims that were decided."""
        tally = self.tally
        return round(tally.decided / tally.found, 3) if tally.found else None

    @property
    def mean_truth(self) -> float | None:
        """The mean truth of `results`, weighted by confidence and harm. It never gates."""
        refuted_ids = {result.claim.id for result in self.results if result.refuted}
        total = weights = 0.0
        for result in self.results:
            # A claim that rests on a refuted one would count the same error twice.
            if result.truth is None or refuted_ids.intersection(result.claim.depends_on):
                continue
            weight = result.confidence * (HARM_WEIGHT if result.claim.harmful else 1)
            total += weight * result.truth
            weights += weight
        return round(total / weights, 3) if weights else None

    @property
    def complete(self) -> bool:
        return not any(notice.fatal for notice in self.notices)

    @property
    def passed(self) -> bool:
        return self.complete and not self.errors

    @property
    def exit_code(self) -> int:
        if not self.complete:
            return 2
        return 1 if self.errors else 0
