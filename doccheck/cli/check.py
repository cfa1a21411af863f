"""`doccheck check`, the default command."""

import asyncio
from pathlib import Path

import click

from doccheck.cli import console, model_options
from doccheck.errors import DoccheckError
from doccheck.models import TruthfulnessReport
from doccheck.pipeline import fixing
from doccheck.pipeline.run import Run, RunOptions
from doccheck.pipeline.scope import Scope
from doccheck.pipeline.session import open_session
from doccheck.pipeline.workers import available_cores
from doccheck.repo.writing import write_atomically
from doccheck.report.formats import FORMATS, format_of
from doccheck.report.preview import preview
from doccheck.report.text import TextFormatter
from doccheck.report.wording import counted
from doccheck.workflows.presets import create_internal_config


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
    type=click.Choice(list(FORMATS)),
    default="text",
    help="What to print.",
)
@click.option(
    "--output",
    "outputs",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also write a report here, in the format of its extension. Repeatable.",
)
@click.option(
    "--threshold", type=float, metavar="X", help="Fail when confidence is below X. [default: 0.2]"
)
@click.option(
    "--show-undecided", is_flag=True, help="List the claims that were not decided, and why."
)
@click.option("--fix", is_flag=True, help="Apply the repairs that are certain.")
@click.option("--diff", is_flag=True, help="Print those repairs as a patch, and change nothing.")
@model_options.model
@model_options.extraction_model
@model_options.base_url
@model_options.dry_run
@console.root_option
@console.no_cache_option
@console.cache_dir_option
def command(
    paths: tuple[Path, ...],
    changed_since: str | None,
    staged: bool,
    hook: bool,
    format_name: str,
    outputs: tuple[Path, ...],
    threshold: float | None,
    show_undecided: bool,
    fix: bool,
    diff: bool,
    models: tuple[str, ...],
    extraction_model: str | None,
    base_url: str | None,
    dry_run: bool,
    root: Path | None,
    no_cache: bool,
    cache_dir: Path | None,
) -> None:
    """Check these files or folders; with none, the repository."""
    if diff and (fix or format_name != "text"):
        raise DoccheckError("--diff prints a patch, so it can't be combined with --fix or --format")
    if dry_run and (fix or diff or outputs or format_name != "text"):
        raise DoccheckError("--dry-run makes no report, so it takes no option for one")
    files = {file: format_of(file) for file in outputs}
    list_all = show_undecided or any(
        chosen.lists_all for chosen in (FORMATS[format_name], *files.values())
    )
    # A path is relative to the current folder, or failing that to the root.
    paths = tuple(
        root / path if root and not path.exists() and (root / path).exists() else path
        for path in paths
    )
    scope = Scope(paths=paths, changed_since=changed_since, staged=staged, hook=hook)
    flags = {
        "threshold": threshold,
        "cache": False if no_cache else None,
        "cache_dir": cache_dir,
        "models": models or None,
        "extraction_model": extraction_model,
        "base_url": base_url,
        "dry_run": dry_run or None,
    }

    def check() -> tuple[TruthfulnessReport, Run]:
        with open_session(scope, root, flags) as session, console.progress_bar() as progress:
            if (
                session.settings.dry_run or extraction_model or base_url
            ) and not session.settings.models:
                raise DoccheckError("--dry-run, --extraction-model and --base-url need --model")
            config = create_internal_config(session.checkout.root, session.settings)
            options = RunOptions(list_all=list_all, workers=available_cores(), progress=progress)
            run = Run(session, config, options)
            return asyncio.run(run.report()), run

    report, run = check()
    folder = run.session.checkout.root
    if run.session.settings.dry_run:
        click.echo(preview(run.ledger.unsent, report), nl=False)
        return
    if fix and _apply_fixes(report, folder):
        report, _ = check()
    if diff:
        console.write_data(
            "".join(repair.diff() for repair in fixing.plan(folder, report.findings))
        )
    elif format_name == "text":
        text = TextFormatter(colour=console.wants_colour(), show_undecided=show_undecided).format(
            report
        )
        click.echo(text, nl=False, color=console.wants_colour())
    else:
        console.write_data(FORMATS[format_name].create().format(report))
    for file, chosen in files.items():
        write_atomically(file, chosen.create().format(report).encode("utf-8", "replace"))
    click.get_current_context().exit(report.exit_code)


def _apply_fixes(report: TruthfulnessReport, root: Path) -> bool:
    repairs = list(fixing.plan(root, report.findings))
    for repair in repairs:
        repair.write(root)
        console.remark(f"Fixed {counted(repair.count, 'finding')} in {repair.path}.")
    return bool(repairs)
