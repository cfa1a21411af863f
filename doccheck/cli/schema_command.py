"""`doccheck schema`."""

import json

import click

from doccheck.cli import console
from doccheck.config.settings import UNTRACKED_ONLY, EvaluatorConfig


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of the settings file."""
    schema = EvaluatorConfig.model_json_schema()
    for name in UNTRACKED_ONLY:
        del schema["properties"][name.replace("_", "-")]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "doccheck",
    }
    console.write_data(json.dumps(schema, indent=2) + "\n")
