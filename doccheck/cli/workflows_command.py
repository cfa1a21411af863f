"""`doccheck workflows`."""

import click

from doccheck.cli import workflow_options
from doccheck.report.phrases import printable
from doccheck.workflows.registry import WorkflowRegistry, description_of


@click.command("workflows")
def command() -> None:
    """List the workflows."""
    with workflow_options.plain_warnings():
        names = WorkflowRegistry.list_workflows()
    width = max(map(len, names), default=0)
    for name in names:
        click.echo(printable(f"{name:{width}}  {description_of(name)}".rstrip()))
