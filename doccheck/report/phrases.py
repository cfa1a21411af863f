"""Sentences that every format shares."""

import re

from doccheck.models import Notice, Skipped, TruthfulnessReport

ROUTINE_SKIPS = ("tests", "test data", "template")
"""Files that nobody expects to be checked. Every other tree is named, in case it was misjudged."""
MAX_NAMED_TREES = 4
SERVICE_MESSAGE = r"(?<=#)#(?=[A-Za-z]*\[)"
"""The second sign of `##[`, `##vso[` or `##teamcity[`, which runners obey anywhere in a line."""
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """One line that neither a terminal nor a CI runner takes for a command. Its length is kept."""
    text = re.sub(SERVICE_MESSAGE, "\uff03", _UNPRINTABLE.sub("\ufffd", text))
    return re.sub(r"^(\s*):(?=:)", "\\1\uff1a", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def notice_line(notice: Notice) -> str:
    return f"{notice.path}: {notice.message}" if notice.path else notice.message


def closing_line(report: TruthfulnessReport) -> str:
    """The findings, the claims that they are among, and the gate."""
    tally, confidence = report.of_change or report.tally, report.confidence
    if confidence is None:
        why = "no claim could be checked" if report.tally.found else "there is no claim to check"
        line = f"Nothing was decided in {report.scope or 'the documents'}: {why}"
    else:
        claims = counted(tally.found, "claim")
        line = (
            f"{counted(len(report.errors), 'error')}, {counted(len(report.warnings), 'warning')} "
            f"in {claims}{' of this change' if report.of_change else ''}: confidence {confidence:g}"
        )
    if report.errors:
        line += f", below the threshold of {report.threshold:g}"
    suppressed = sum(1 for result in report.results if result.suppressed)
    remarks = [
        f"{tally.undecided:,} undecided" if tally.undecided else "",
        f"{suppressed:,} suppressed" if suppressed else "",
        "history was missing in this shallow clone" if report.history_missing else "",
        "" if report.complete else "the run is incomplete",
    ]
    return f"{line} ({'; '.join(filter(None, remarks))})." if any(remarks) else f"{line}."


def usage_line(report: TruthfulnessReport) -> str:
    """What the models cost, or nothing if none was asked for."""
    usage = report.usage
    if usage is None:
        return ""
    return (
        f"Models: {counted(usage.calls, 'call')}, {counted(usage.tokens, 'token')}, "
        f"{counted(usage.cached_calls, 'answer')} from the cache."
    )


def skipped_lines(report: TruthfulnessReport) -> list[str]:
    """What a run left unread: one line for the routine, and one for each other reason."""
    by_reason: dict[str, list[Skipped]] = {}
    for skipped in report.skipped:
        by_reason.setdefault(skipped.reason, []).append(skipped)
    lines = []
    for reason, phrase in (
        ("unsupported", "not checked"),
        ("excluded", "excluded by the settings"),
    ):
        trees = by_reason.pop(reason, [])
        if trees and report.of_change:
            lines.append(_named(trees, phrase, MAX_NAMED_TREES))
        elif reason == "unsupported":
            lines += [f"{counted(tree.files, f'{tree.where} file')} {phrase}" for tree in trees]
        else:
            lines += [f"{counted(tree.files, 'file')} {phrase}" for tree in trees]
    routine = [skipped for reason in ROUTINE_SKIPS for skipped in by_reason.pop(reason, [])]
    if routine:
        lines.append(_skipped_as(routine, MAX_NAMED_TREES))
    lines += [_skipped_as(trees, len(trees)) for trees in by_reason.values()]
    if routine or by_reason:
        lines[-1] += " (the setting `extend-include` brings skipped files back)"
    return lines


def _skipped_as(trees: list[Skipped], limit: int) -> str:
    reasons = " or ".join(dict.fromkeys(tree.reason for tree in trees))
    return _named(trees, f"skipped as {reasons}", limit)


def _named(trees: list[Skipped], phrase: str, limit: int) -> str:
    largest = sorted(trees, key=lambda tree: -tree.files)[:limit]
    more = f" and {len(trees) - limit} more" if len(trees) > limit else ""
    files = counted(sum(tree.files for tree in trees), "file")
    return f"{files} {phrase}: {', '.join(tree.where for tree in largest)}{more}"
