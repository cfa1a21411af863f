"""Sentences that every format shares."""

import re

from doccheck.models import Notice, TruthfulnessReport

MAX_NAMED_TREES = 6
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def printable(text: str) -> str:
    """One line that neither a terminal nor a CI runner takes for a command. Its length is kept."""
    text = (
        _UNPRINTABLE.sub("\ufffd", text).replace("##[", "#\uff03[").replace("##vso[", "#\uff03vso[")
    )
    return re.sub(r"^(\s*):(?=:)", "\\1\uff1a", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def notice_line(notice: Notice) -> str:
    return f"{notice.path}: {notice.message}" if notice.path else notice.message


def closing_line(report: TruthfulnessReport) -> str:
    tally, confidence = report.tally, report.confidence
    if confidence is None:
        why = "no claim could be checked" if tally.found else "there is no claim to check"
        line = f"Nothing was decided in {report.scope or 'the documents'}: {why}"
    else:
        line = (
            f"{counted(tally.decided, 'claim')} checked: {counted(len(report.errors), 'error')}, "
            f"{counted(len(report.warnings), 'warning')}, confidence {confidence:g}"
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
    """What a run left unread, a line for each reason."""
    by_reason: dict[str, list[tuple[str, int]]] = {}
    for skipped in report.skipped:
        by_reason.setdefault(skipped.reason, []).append((skipped.where, skipped.files))
    lines = [
        f"{counted(files, f'{suffix} file')} not checked"
        for suffix, files in by_reason.pop("unsupported", [])
    ]
    if excluded := by_reason.pop("excluded", None):
        lines.append(f"{counted(excluded[0][1], 'file')} excluded by the settings")
    for reason, places in by_reason.items():
        # Tests are expected to be skipped; every other tree is named, in case it was misjudged.
        limit = MAX_NAMED_TREES if reason in ("tests", "test data") else len(places)
        named = ", ".join(where for where, _ in places[:limit])
        more = f" and {len(places) - limit} more" if len(places) > limit else ""
        lines.append(
            f"{counted(sum(n for _, n in places), 'file')} skipped as {reason}: {named}{more}"
        )
    if by_reason:
        lines.append("The setting `extend-include` brings skipped files back")
    return lines
