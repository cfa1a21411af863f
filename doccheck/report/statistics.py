"""Counts a report's claims by rule, and the undecided ones by reason and by excuse."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from doccheck.models import Reason, TruthfulnessReport, VerificationResult
from doccheck.report.phrases import printable

_OUTCOMES = ("error", "warning", "suppressed", "supported", "undecided")


def statistics(report: TruthfulnessReport) -> str:
    """Up to three tables, each with its largest row first."""
    outcomes = Counter((result.rule, _outcome(report, result)) for result in report.results)
    rules = Counter(result.rule for result in report.results)
    undecided = [result for result in report.results if result.truth is None]
    by_rule: list[tuple[str | int, ...]] = [
        (rule, *(outcomes[rule, outcome] for outcome in _OUTCOMES)) for rule in _by_count(rules)
    ]
    by_reason = _breakdown((result.why_undecided, result.rule) for result in undecided)
    by_excuse = _breakdown(
        (name, result.rule)
        for result in undecided
        if result.reason is Reason.EXCUSED
        for name in {excuse.name for excuse in result.claim.excuses}
    )
    tables: list[tuple[Sequence[str], Sequence[Sequence[str | int]]]] = [
        (("rule", "errors", "warnings", *_OUTCOMES[2:]), by_rule),
        (("reason", "undecided", "rules"), by_reason),
        (("excuse", "refutations", "rules"), by_excuse),
    ]
    return "".join(line for header, rows in tables if rows for line in _table(header, rows))


def _outcome(report: TruthfulnessReport, result: VerificationResult) -> str:
    if result.refuted:
        return "suppressed" if result.suppressed else report.level(result)
    return "undecided" if result.truth is None else "supported"


def _by_count(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda name: (-counts[name], name))


def _breakdown(pairs: Iterable[tuple[str | None, str]]) -> list[tuple[str, int, str]]:
    """For each name, how often it occurs, and with which rules."""
    rules: dict[str, Counter[str]] = {}
    for name, rule in pairs:
        rules.setdefault(str(name), Counter())[rule] += 1
    totals = Counter({name: counts.total() for name, counts in rules.items()})
    return [
        (name, totals[name], ", ".join(f"{r} {rules[name][r]:,}" for r in _by_count(rules[name])))
        for name in _by_count(totals)
    ]


def _table(header: Sequence[str], rows: Sequence[Sequence[str | int]]) -> Iterator[str]:
    cells = [header, *([f"{c:,}" if isinstance(c, int) else c for c in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        aligned = (
            text.rjust(width) if isinstance(sample, int) else text.ljust(width)
            for text, width, sample in zip(row, widths, rows[0], strict=True)
        )
        yield printable("  ".join(aligned).rstrip()) + "\n"
    yield "\n"
