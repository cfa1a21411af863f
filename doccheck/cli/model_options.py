"""The options that turn models on."""

import click

model = click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME",
    help="Have this language model judge prose. Repeat it for a vote.",
)
extraction_model = click.option(
    "--extraction-model", metavar="NAME", help="A cheaper model to find the claims."
)
base_url = click.option(
    "--base-url", metavar="URL", help="The OpenAI-compatible server that runs the models."
)
dry_run = click.option(
    "--dry-run", is_flag=True, help="Show what the models would read and cost. Send nothing."
)
show_requests = click.option(
    "--show-requests", is_flag=True, help="With --dry-run, print each request in full."
)
