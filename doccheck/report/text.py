"""The report for a terminal, in the manner of rustc."""

from collections.abc import Iterable, Iterator
from itertools import islice

import click
from rich.cells import cell_len

from doccheck.models import Claim, Evidence, Span, TruthfulnessReport, VerificationResult
from doccheck.report.causes import by_cause
from doccheck.report.messages import position, shortened
from doccheck.report.phrases import (
    closing_line,
    counted,
    notice_line,
    printable,
    skipped_lines,
    usage_line,
)

MAX_LINE_WIDTH = 110
MAX_LINES_SHOWN = 4
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


class TextFormatter:
    """Shows each finding with the doc's line, the code's line and a hint.

    Args:
        colour: Whether to use terminal colours.
        show_undecided: Whether to list the claims that were not decided, with the reasons.
        quiet: Whether to leave out the skipped files, the models' cost and the closing line.
    """

    def __init__(
        self, *, colour: bool = False, show_undecided: bool = False, quiet: bool = False
    ) -> None:
        self._colour, self._show_undecided, self._quiet = colour, show_undecided, quiet

    def file_extension(self) -> str:
        return ".txt"

    def format(self, report: TruthfulnessReport) -> str:
        lines: list[str] = []
        for first, *others in by_cause(report.findings):
            if others:
                lines += [*self._cause(report, [first, *others]), ""]
            else:
                lines += [*self.finding(first, report.level(first)), ""]
        lines += self._related(report)
        for result in report.results:
            if result.contested or (self._show_undecided and result.truth is None):
                lines.append(self._undecided(result))
        lines += self._remarks(report)
        if not self._quiet:
            lines.append(self._style(printable(closing_line(report)), bold=True))
        return "".join(f"{line}\n" for line in lines)

    def answer(self, report: TruthfulnessReport) -> str:
        """The verdict on a report's only claim, which stands in no document."""
        (result,) = report.results
        word = "Contested" if result.contested else "Undecided"
        if result.truth is not None:
            word = f"{'No' if result.refuted else 'Yes'} (confidence {result.confidence:g})"
        width = max(
            (len(str(item.span.end_line)) for item in result.evidence if item.span), default=1
        )
        lines = [
            printable(result.claim.text),
            self._style(printable(f"{word}: {result.explanation}"), bold=True),
            *self._evidence(result.evidence, width),
            *self._votes(result, width),
            *self._remarks(report),
        ]
        return "\n".join(lines) + "\n"

    def finding(self, result: VerificationResult, level: str) -> Iterator[str]:
        claim = result.claim
        evidence = [item for item in result.evidence if item.source][:2]
        spans = [claim.shown_span, *(item.span for item in evidence)]
        width = max((len(str(span.end_line)) for span in spans if span), default=1)
        title = self._style(f"{level}[{printable(result.rule)}]", _COLOURS.get(level), bold=True)
        yield f"{title}: {self._style(printable(result.explanation), bold=True)}"
        yield self._pointer("-->", _place(claim), width)
        yield from self._excerpt(result, level, width)
        yield from self._evidence(evidence, width)
        yield from self._votes(result, width)
        if result.hint:
            fixable = " (`--fix` applies this)" if result.fix is not None else ""
            yield self._aside("hint", result.hint + fixable, width)

    def _cause(self, report: TruthfulnessReport, places: list[VerificationResult]) -> Iterator[str]:
        """What changed in the code, and then each place that it made stale."""
        evidence = [item for place in places for item in place.evidence if item.source][:1]
        spans = [*(place.claim.shown_span for place in places), *(item.span for item in evidence)]
        width = max((len(str(span.end_line)) for span in spans if span), default=1)
        worst = "error" if any(report.level(place) == "error" for place in places) else "warning"
        headline = f"{places[0].cause}, and {counted(len(places), 'place')} are stale"
        yield (
            f"{self._style(worst, _COLOURS[worst], bold=True)}: "
            f"{self._style(printable(headline), bold=True)}"
        )
        yield from self._evidence(evidence, width)
        for place in places:
            level = report.level(place)
            label = self._style(f"{level}[{printable(place.rule)}]", _COLOURS[level])
            yield f"{self._pointer('-->', _place(place.claim), width)} {label}"
            yield from islice(self._excerpt(place, level, width), 1, None)
        if fixable := sum(place.fix is not None for place in places):
            share = "all of them" if fixable == len(places) else f"{fixable:,} of them"
            yield self._aside("hint", f"`--fix` mends {share}", width)
        elif hint := next((place.hint for place in places if place.hint), None):
            yield self._aside("hint", hint, width)

    def _related(self, report: TruthfulnessReport) -> Iterator[str]:
        if report.related:
            yield self._style("Docs to reread, as the code that they describe changed:", bold=True)
            for paragraph in report.related:
                yield printable(f"  {paragraph.path}:{paragraph.line}, on `{paragraph.definition}`")
                yield printable(f"    | {shortened(paragraph.text, MAX_LINE_WIDTH)}")
            yield ""

    def _excerpt(self, result: VerificationResult, level: str, width: int) -> Iterator[str]:
        span = result.claim.shown_span if result.excerpt else None
        text = result.excerpt or result.claim.text
        return self._snippet(text, span, width, "^", _COLOURS.get(level))

    def _aside(self, label: str, text: str, width: int) -> str:
        return f"{' ' * width} {self._style(f'= {label}:', 'blue', bold=True)} {printable(text)}"

    def _evidence(self, evidence: Iterable[Evidence], width: int) -> Iterator[str]:
        for item in evidence:
            # rustc's `:::` won't do: a CI runner takes two leading colons for a command.
            yield self._pointer("...", _origin(item), width)
            if item.content:
                yield from self._snippet(item.content, item.span, width, "-", "blue")

    def _votes(self, result: VerificationResult, width: int) -> Iterator[str]:
        last_round = max((vote.round for vote in result.votes), default=0)
        votes = [f"{v.model} {v.verdict}" for v in result.votes if v.round == last_round]
        if votes:
            label = f"votes in round {last_round}" if last_round > 1 else "votes"
            yield self._aside(label, ", ".join(votes), width)

    def _remarks(self, report: TruthfulnessReport) -> Iterator[str]:
        for notice in report.notices:
            yield self._labelled("error" if notice.fatal else "note", notice_line(notice))
        if self._quiet:
            return
        yield from (self._labelled("note", line) for line in skipped_lines(report))
        if report.usage:
            yield usage_line(report)

    def _undecided(self, result: VerificationResult) -> str:
        claim = result.claim
        label = "contested" if result.contested else "undecided"
        words = " ".join(claim.text.split())[:MAX_LINE_WIDTH]
        line = f"{_place(claim)}: `{words}`: {result.explanation}"
        return f"{self._style(f'{label}[{printable(result.rule)}]', 'cyan')} {printable(line)}"

    def _pointer(self, arrow: str, place: str, width: int) -> str:
        return f"{' ' * width}{self._style(arrow, 'blue', bold=True)} {printable(place)}"

    def _snippet(
        self, text: str, span: Span | None, width: int, mark: str, colour: str | None
    ) -> Iterator[str]:
        lines = text.split("\n")
        blank = self._style(f"{' ' * width} |", "blue", bold=True)
        yield blank
        for index, line in enumerate(lines[:MAX_LINES_SHOWN]):
            start = span.column - 1 if span and index == 0 else len(line) - len(line.lstrip())
            end = span.end_column - 1 if span and index == len(lines) - 1 else len(line)
            before, marked, after = _window(line, start, max(start, end))
            number = str(span.line + index if span else "").rjust(width)
            gutter = self._style(f"{number} |", "blue", bold=True)
            yield f"{gutter} {before}{marked}{after}".rstrip()
            if span and (len(lines) == 1 or (mark == "^" and marked)):
                underline = self._style(mark * max(1, cell_len(marked)), colour, bold=True)
                yield f"{blank} {' ' * cell_len(before)}{underline}"
        if len(lines) > MAX_LINES_SHOWN:
            yield f"{blank} ..."

    def _labelled(self, label: str, text: str) -> str:
        return f"{self._style(label, _COLOURS[label], bold=True)}: {printable(text)}"

    def _style(self, text: str, colour: str | None = None, bold: bool | None = None) -> str:
        return click.style(text, fg=colour, bold=bold) if self._colour else text


def _place(claim: Claim) -> str:
    in_file, cell = position(claim.source_path, claim.span), claim.cell
    return f"{in_file} (cell {cell.number}, line {cell.span.line})" if cell else in_file


def _origin(evidence: Evidence) -> str:
    place = position(evidence.source, evidence.span)
    if evidence.commit is None:
        return place
    return f"{place}, before {evidence.commit[:8] or 'this change'}"


def _window(line: str, start: int, end: int) -> tuple[str, str, str]:
    """The parts of a line before, in and after a stretch, cut to fit a terminal."""
    line = printable(line)
    before, marked, after = (
        part.replace("\t", "    ") for part in (line[:start], line[start:end], line[end:])
    )
    if len(marked) > MAX_LINE_WIDTH:
        marked, after = marked[:MAX_LINE_WIDTH], "..."
    room = max(20, MAX_LINE_WIDTH - len(marked))
    kept_before = max(room // 2, room - len(after))
    if len(before) > kept_before:
        before = "..." + before[-kept_before:]
    kept_after = max(10, room - len(before))
    return before, marked, after if len(after) <= kept_after else after[:kept_after] + "..."
