"""`doccheck check`, the default command."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from doccheck.cli import console, model_options, workflow_options
from doccheck.cli.check_arguments import CheckArguments
from doccheck.cli.outputs import Outputs
from doccheck.engine import patching
from doccheck.engine.run import RunOptions
from doccheck.engine.scope import ResolvedScope
from doccheck.engine.session import Session, open_session
from doccheck.engine.workers import available_cores
from doccheck.errors import DoccheckError
from doccheck.models import TruthfulnessReport
from doccheck.protocols import WorkflowConfig
from doccheck.report.formats import FORMATS
from doccheck.report.overview import in_dispute
from doccheck.report.phrases import counted
from doccheck.report.preview import preview
from doccheck.report.statistics import statistics
from doccheck.workflows.registry import choose_workflow
from doccheck.workflows.workflow_run import WorkflowRun


@click.command("check")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--changed-since", metavar="REF", help="Check what changed since the merge base with REF."
)
@click.option("--staged", is_flag=True, help="Check the index, as it would be committed.")
@click.option("--hook", is_flag=True, help="Take the scope from pre-commit.")
@click.option(
    "--format",
    "format_name",
    metavar=f"[{'|'.join(FORMATS)}]",
    shell_complete=lambda context, option, typed: [n for n in FORMATS if n.startswith(typed)],
    default="text",
    help="What to print.",
)
@click.option(
    "--output",
    "outputs",
    multiple=True,
    type=click.Path(readable=False),
    metavar="FILE",
    help=(
        "Also write a report here, in the format of its extension. A folder gets each report of "
        "the workflow. Repeatable."
    ),
)
@click.option(
    "--threshold", type=float, metavar="X", help="Fail when confidence is below X. [default: 0.2]"
)
@click.option(
    "--select", multiple=True, metavar="RULE,...", help="Run only these rules. Repeatable."
)
@click.option(
    "--disable", multiple=True, metavar="RULE,...", help="Don't run these rules. Repeatable."
)
@click.option(
    "--quiet", "-q", is_flag=True, help="Print only the findings, and what could not be checked."
)
@click.option(
    "--show-undecided", is_flag=True, help="List the claims that were not decided, and why."
)
@click.option(
    "--show-related", is_flag=True, help="List the paragraphs about code that the change edited."
)
@click.option("--statistics", is_flag=True, help="Count the claims by rule, reason and excuse.")
@click.option("--fix", is_flag=True, help="Apply the repairs that are certain.")
@click.option("--diff", is_flag=True, help="Print those repairs as a patch, and change nothing.")
@workflow_options.workflow
@workflow_options.mode
@workflow_options.review
@workflow_options.resume
@workflow_options.review_threshold
@model_options.model
@model_options.extraction_model
@model_options.base_url
@model_options.dry_run
@model_options.show_requests
@console.root_option
@console.no_cache_option
@console.cache_dir_option
def command(**given: Any) -> None:
    """Check these files or folders; with none, the repository."""
    arguments = CheckArguments(**given)
    with open_session(arguments.scope, arguments.root, arguments.settings) as session:
        workflow, root = _workflow(session, arguments), session.checkout.root
        outputs = Outputs(workflow, arguments.format_name, arguments.outputs)
        options = RunOptions(
            list_all=arguments.show_undecided or arguments.statistics or outputs.list_all,
            list_related=arguments.show_related,
            workers=available_cores(),
        )
        if session.settings.dry_run:
            run = WorkflowRun(session, workflow, options)
            report = run.report()
            click.echo(
                preview(run.ledger.unsent, report, in_full=arguments.show_requests), nl=False
            )
            return
        if arguments.reviews or (workflow.enable_human_review and workflow_options.has_terminal()):
            from doccheck.cli.review_dialogue import reviewed_report

            report = reviewed_report(session, workflow, options, resume=arguments.resume)
        else:
            report = _report(session, workflow, options)
        repairs = []
        if arguments.fix or arguments.diff:
            brief = replace(options, list_all=False, list_related=False)
            repairs = patching.plan(session, report, lambda fixed: _report(fixed, workflow, brief))
    if arguments.fix and repairs:
        _write(repairs, root, is_staged=not session.target.is_work_tree)
        with open_session(arguments.scope, arguments.root, arguments.settings) as session:
            report = _report(session, workflow, options)
    if arguments.diff:
        console.write_data("".join(repair.diff() for repair in repairs))
    elif not (arguments.hides_a_clean_change and _is_clean_change(report, session.target)):
        if arguments.statistics:
            click.echo(statistics(report), nl=False)
        outputs.print(report, show_undecided=arguments.show_undecided, quiet=arguments.quiet)
    outputs.write_files(report)
    click.get_current_context().exit(report.exit_code)


def _workflow(session: Session, arguments: CheckArguments) -> WorkflowConfig:
    settings = session.settings
    if (
        settings.dry_run or arguments.extraction_model or arguments.base_url
    ) and not settings.models:
        raise DoccheckError("--dry-run, --extraction-model and --base-url need --model")
    if arguments.show_requests and not settings.dry_run:
        raise DoccheckError("--show-requests needs --dry-run")
    with workflow_options.plain_warnings():
        return choose_workflow(session.checkout.root, settings)


def _report(session: Session, workflow: WorkflowConfig, options: RunOptions) -> TruthfulnessReport:
    with console.progress_bar() as progress:
        return WorkflowRun(session, workflow, replace(options, progress=progress)).report()


def _is_clean_change(report: TruthfulnessReport, target: ResolvedScope) -> bool:
    """Whether its author has nothing to read. A note on a file that they left alone is not news."""
    has_news = any(n.fatal or n.path is None or target.touches(n.path) for n in report.notices)
    return bool(target.bases) and not has_news and not in_dispute(report)


def _write(repairs: list[patching.Repair], root: Path, *, is_staged: bool) -> None:
    for repair in repairs:
        repair.write(root)
        console.remark(f"Fixed {counted(repair.count, 'finding')} in {repair.path}.")
    if is_staged:
        console.remark("The fixes are in the work tree, and count once they are staged.")
