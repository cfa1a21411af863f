"""`doccheck explain`."""

import click

from doccheck.rules.catalogue import catalogue, find_rule


def _rule_ids(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [rule_id for rule_id in catalogue().rules if rule_id.startswith(typed)]


@click.command("explain")
@click.argument("rule", shell_complete=_rule_ids)
def command(rule: str) -> None:
    """Say what a rule checks, with examples."""
    about = find_rule(rule).help
    click.echo(f"# {about.id}\n\n{about.summary}\n\n{about.explanation}")
