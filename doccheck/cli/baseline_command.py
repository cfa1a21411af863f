"""`doccheck baseline`."""

from collections import Counter
from pathlib import Path

import click

from doccheck.cli import console
from doccheck.engine import baseline
from doccheck.engine.run import RunOptions
from doccheck.engine.scope import Scope
from doccheck.engine.session import open_session
from doccheck.engine.workers import available_cores
from doccheck.errors import DoccheckError
from doccheck.repo.checkout import real_path
from doccheck.repo.names import for_disk
from doccheck.repo.writing import write_atomically
from doccheck.report.phrases import counted, notice_line, printable
from doccheck.workflows.registry import choose_workflow
from doccheck.workflows.workflow_run import WorkflowRun


@click.command("baseline")
@click.option("--prune", is_flag=True, help="Only drop the entries that no longer apply.")
@console.root_option
@console.no_cache_option
@console.cache_dir_option
def command(prune: bool, root: Path | None, no_cache: bool, cache_dir: Path | None) -> None:
    """Record today's findings, so that only new ones fail."""
    flags = {"cache": False if no_cache else None, "cache_dir": cache_dir}
    with open_session(Scope(), root, flags) as session, console.progress_bar() as progress:
        name, folder = session.settings.baseline, session.checkout.root
        stored, file = session.stored_file(name), real_path(folder / for_disk(name))
        if not file.is_relative_to(folder) or ".git" in file.relative_to(folder).parts:
            raise DoccheckError(f"the baseline {name} would be outside the repository")
        if prune and stored is None:
            raise DoccheckError(f"there is no {name} to prune; run `doccheck baseline` first")
        config = choose_workflow(folder, session.settings)
        run = WorkflowRun(
            session,
            config,
            RunOptions(
                list_all=False, fold_floods=False, workers=available_cores(), progress=progress
            ),
        )
        report = run.report()
    if failure := next((notice for notice in report.notices if notice.fatal), None):
        raise DoccheckError(f"the baseline was left as it is: {notice_line(failure)}")
    added = Counter(() if prune else map(baseline.Key.of, report.findings))
    entries = (
        run.engine.baseline.matched
        + (run.engine.baseline.unmatched - run.engine.baseline.stale)
        + added
    )
    write_atomically(file, baseline.serialise(entries).encode())
    for notice in report.notices:
        if notice.path != name:
            console.remark(f"note: {notice_line(notice)}")
    if report.history_missing:
        console.remark("note: this clone lacks history, so a full one may find more")
    click.echo(
        f"{printable(name)} holds {counted(entries.total(), 'finding')}: "
        f"{added.total()} added, {run.engine.baseline.stale.total()} dropped. Commit it."
    )
