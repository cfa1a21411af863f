"""Dispatches to a subcommand, and is the one place where errors become exit codes."""

import gc
import importlib
import io
import os
import sys
from typing import TYPE_CHECKING, NoReturn

import click

from doccheck.errors import DoccheckError, describe
from doccheck.version import __version__

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

COMMANDS = (
    "check",
    "ask",
    "baseline",
    "cache",
    "completion",
    "explain",
    "rules",
    "schema",
    "workflows",
)
"""Each is the `command` of the module of that name, which loads only when it is run."""
COULD_NOT_RUN = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"doccheck.cli.{cmd_name}_command")
        command: click.Command = module.command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_completing_a_command = ctx.resilient_parsing and not args
        if not is_completing_a_command and (
            not args or args[0] not in (*COMMANDS, "-h", "--help", "--version")
        ):
            args = ["check", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        """The first word may also be an option or a path of the default command."""
        from click.shell_completion import CompletionItem

        check = self.get_command(ctx, "check")
        assert check is not None
        of_check = check.shell_complete(click.Context(check, parent=ctx), incomplete)
        offered = {
            item.value: item for item in (*super().shell_complete(ctx, incomplete), *of_check)
        }
        return list(offered.values()) or [CompletionItem(incomplete, type="file")]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        check = self.get_command(ctx, "check")
        assert check is not None
        with formatter.section("Options of check"):
            formatter.write_dl([row for p in check.params if (row := p.get_help_record(ctx))])
        super().format_options(ctx, formatter)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # Without this, Python complains when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="doccheck")
def doccheck() -> None:
    """Check what documentation says against the code.

    With no command, `check` runs. Exit codes: 0 passed, 1 failed, 2 could not check.
    """


def main() -> NoReturn:
    # A run makes millions of objects and few cycles. Still rarer sweeps cost a large run memory.
    gc.set_threshold(200_000, 5, 100)
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(doccheck.main(prog_name="doccheck", standalone_mode=False) or 0)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except click.ClickException as error:
        _fail(error.format_message())
    except DoccheckError as error:
        _fail(str(error))
    except Exception as error:
        if os.environ.get("DOCCHECK_DEBUG"):
            raise
        _fail(f"{describe(error)} (set DOCCHECK_DEBUG=1 for a traceback)")
    finally:
        gc.freeze()  # Spares the interpreter a last walk over all of them.


def _fail(message: str) -> NoReturn:
    from doccheck.report.phrases import printable

    click.echo(f"doccheck: error: {printable(message)}", err=True)
    sys.exit(COULD_NOT_RUN)
