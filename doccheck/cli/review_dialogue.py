"""`--review`: the dialogue in the terminal. It goes to standard error, beside any report."""

import sys
from contextlib import ExitStack
from dataclasses import replace

import click

from doccheck.cli import console, workflow_options
from doccheck.config.extras import require_extra
from doccheck.engine.run import RunOptions
from doccheck.engine.session import Session
from doccheck.models import TruthfulnessReport, Verdict, VerificationResult
from doccheck.protocols import WorkflowConfig
from doccheck.report.messages import origin, shortened
from doccheck.report.overview import place
from doccheck.report.phrases import counted, printable
from doccheck.workflows.nodes import rulings_by_answer
from doccheck.workflows.review import Review, doubtful
from doccheck.workflows.workflow_run import WorkflowRun

MAX_LINES = 15
MAX_WIDTH = 300
_VERDICTS = {Verdict.SUPPORTS: "the claim is true", Verdict.REFUTES: "the claim is false"}


def reviewed_report(
    session: Session, workflow: WorkflowConfig, options: RunOptions, *, resume: bool
) -> TruthfulnessReport:
    threshold = workflow.human_review_threshold
    if not workflow_options.has_terminal():
        report = WorkflowRun(session, workflow, replace(options, list_all=True)).report()
        if waiting := doubtful(report, threshold):
            console.remark(f"No terminal, so {counted(len(waiting), 'verdict')} went unreviewed.")
        return report
    require_extra("graph", "a review")
    review = Review(session, workflow, options)
    if resume and not review.folder.exists():
        console.remark("There is no review to resume, so a new one starts.")
    try:
        with ExitStack() as bar:
            review.progress = bar.enter_context(console.progress_bar())

            def ask(result: VerificationResult, number: int, total: int) -> str:
                bar.close()  # It would draw over the question.
                return _ask(result, number, total)

            report = review.run(ask, resume=resume)
    except (KeyboardInterrupt, click.Abort):
        click.echo(err=True)
        console.remark("Stopped. Decisions so far are saved; add --resume to go on.")
        raise
    if review.recorded:
        name = session.settings.decisions
        console.remark(f"Recorded {counted(review.recorded, 'decision')} in {name}. Commit it.")
    elif not doubtful(report, threshold):
        console.remark(_nothing_to_review(report, threshold))
    return report


def _nothing_to_review(report: TruthfulnessReport, threshold: float) -> str:
    line = f"No verdict under {threshold:g} awaits review."
    if any(not finding.reviewed for finding in report.findings):
        line += " `--review-threshold 0.8` takes in the warnings, and 1 the errors too."
    return line


def _ask(result: VerificationResult, number: int, total: int) -> str:
    _show(result, f"[{number}/{total}]")
    answers = list(rulings_by_answer(result))
    if "overrule" in answers:
        answers = ["approve", "overrule", "skip"]
    menu = ", ".join(f"[{answer[0]}]{answer[1:]}" for answer in answers)
    while True:
        click.echo(f"{menu}? ", err=True, nl=False)
        if not (line := sys.stdin.readline()):
            raise click.Abort
        typed = line.strip().lower()
        if typed and (chosen := next((a for a in answers if a.startswith(typed)), None)):
            return chosen


def _show(result: VerificationResult, counter: str) -> None:
    claim = result.claim
    click.echo(err=True)
    _heading(f"{counter} {place(claim.source_path, claim.span)} ({result.rule})")
    _quote(result.excerpt or claim.text)
    console.remark(f"Claim: {' '.join((claim.statement or claim.text).split())}")
    for item in result.evidence:
        if item.source:
            console.remark(f"Evidence: {origin(item)}")
        _quote(item.content)
    held = _VERDICTS.get(result.verdict, "the evidence decides nothing")
    contested = ", contested" if result.contested else ""
    _heading(f"Verdict: {held} (confidence {result.confidence:g}{contested})")
    if result.explanation:
        console.remark(f"Reason: {' '.join(result.explanation.split())}")


def _heading(text: str) -> None:
    click.secho(printable(text), err=True, bold=console.wants_colour() or None)


def _quote(text: str) -> None:
    lines = text.splitlines()
    for line in lines[:MAX_LINES]:
        console.remark(f"  | {shortened(line, MAX_WIDTH)}")
    if len(lines) > MAX_LINES:
        console.remark(f"  | ... {counted(len(lines) - MAX_LINES, 'more line')}")
