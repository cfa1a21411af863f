"""What a dry run prints."""

from collections.abc import Iterator, Sequence

from doccheck.models import TruthfulnessReport, Unsent
from doccheck.report.phrases import counted, notice_line, printable


def preview(requests: Sequence[Unsent], report: TruthfulnessReport, *, in_full: bool) -> str:
    """The passages and the estimate, after each request if `in_full`."""
    lines = [*(_requests(requests) if in_full else ()), *_passages(requests)]
    lines += (f"note: {notice_line(notice)}" for notice in report.notices)
    cached = report.usage.cached_calls if report.usage else 0
    lines.append(
        f"Nothing was sent. A run would make about {counted(len(requests), 'call')} of "
        f"{counted(sum(request.tokens for request in requests), 'token')} in all, "
        f"and take {counted(cached, 'answer')} from the cache."
    )
    if requests:
        lines.append("Calls that follow from a model's answers come on top.")
        lines += [] if in_full else ["--show-requests prints each request."]
    return "".join(f"{printable(line)}\n" for line in lines)


def _passages(requests: Sequence[Unsent]) -> Iterator[str]:
    starts: dict[str, set[int]] = {}
    for request in requests:
        for path, line in request.passages:
            starts.setdefault(path, set()).add(line)
    for path, lines in sorted(starts.items()):
        where = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, sorted(lines)))}"
        yield f"{path}: {counted(len(lines), 'passage')}, at {where}"


def _requests(requests: Sequence[Unsent]) -> Iterator[str]:
    shown: dict[str, int] = {}
    for number, request in enumerate(requests, 1):
        yield (
            f"Request {number} to {request.model}: {request.purpose.lower()} for "
            f"{request.document}, about {counted(request.tokens, 'token')}"
        )
        for label, text in (("instructions", request.instructions), ("prompt", request.prompt)):
            if shown.setdefault(text, number) == number:
                yield from (f"  | {line}".rstrip() for line in text.split("\n"))
            else:
                yield f"  (the {label} of request {shown[text]})"
        yield ""
