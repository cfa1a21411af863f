"""What a dry run prints."""

from collections.abc import Iterator, Sequence

from doccheck.models import TruthfulnessReport, Unsent
from doccheck.report.phrases import counted, notice_line, printable


def preview(requests: Sequence[Unsent], report: TruthfulnessReport) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(requests, report))


def _lines(requests: Sequence[Unsent], report: TruthfulnessReport) -> Iterator[str]:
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
    yield from (f"note: {notice_line(notice)}" for notice in report.notices)
    cached = report.usage.cached_calls if report.usage else 0
    yield (
        f"Nothing was sent. A run would make about {counted(len(requests), 'call')} of "
        f"{counted(sum(request.tokens for request in requests), 'token')} in all, "
        f"and take {counted(cached, 'answer')} from the cache."
    )
    if requests:
        yield "Until a model has read a passage, its sentences stand in for its claims."
