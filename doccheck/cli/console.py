"""What the commands share: options, output and the progress bar."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from doccheck.report.phrases import printable

PROGRESS_AFTER_SECONDS = 1.0

root_option = click.option(
    "--root",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The repository. By default, the one around the current folder.",
)
cache_dir_option = click.option(
    "--cache-dir", type=click.Path(path_type=Path), metavar="DIR", help="Where to keep the cache."
)
no_cache_option = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (
        sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    )


def write_data(text: str) -> None:
    """Output that a program reads is UTF-8, whatever the console's encoding."""
    if sys.stdout.isatty():
        text = "\n".join(map(printable, text.replace("\r\n", "\n").split("\n")))
    try:
        data = text.encode("utf-8", "surrogateescape")  # A patch keeps its file's own bytes.
    except UnicodeEncodeError:
        data = text.encode("utf-8", "replace")
    sys.stdout.flush()
    # Unbuffered, a write to a pipe may take only a part.
    remaining = memoryview(data)
    while remaining:
        remaining = remaining[sys.stdout.buffer.write(remaining) :]
    sys.stdout.buffer.flush()


def remark(text: str) -> None:
    click.echo(printable(text), err=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Shown on standard error, if that is a terminal and the run turns out to be long."""
    show_from = time.monotonic() + PROGRESS_AFTER_SECONDS if sys.stderr.isatty() else None
    bar: Any = None
    with ExitStack() as stack:

        def update(stage: str, done: int, total: int) -> None:
            nonlocal bar
            if show_from is None or time.monotonic() < show_from:
                return
            if bar is None:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(
                    Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
                )
                bar.add_task(stage)
            bar.update(bar.task_ids[0], description=stage, completed=done, total=total)

        yield update
