"""`doccheck completion`."""

import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print the completion script for a shell."""
    completer = get_completion_class(shell)
    assert completer is not None
    program = click.get_current_context().find_root().command
    click.echo(completer(program, {}, "doccheck", "_DOCCHECK_COMPLETE").source())
