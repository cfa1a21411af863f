"""The options that choose a workflow and have its verdicts reviewed."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from doccheck.cli import console

workflow = click.option(
    "--workflow", metavar="NAME", help="Run this workflow; `doccheck workflows` lists them."
)
mode = click.option(
    "--mode",
    type=click.Choice(["internal", "external", "both"]),
    help="Check against the code, the web, or whichever a claim is about.",
)
review = click.option(
    "--review", is_flag=True, help="Ask about each doubtful verdict, and record the decisions."
)
resume = click.option("--resume", is_flag=True, help="Go on with a review that was stopped.")
review_threshold = click.option(
    "--review-threshold",
    type=float,
    metavar="X",
    help="Review the verdicts with less confidence than X. [default: 0.6]",
)


def has_terminal() -> bool:
    """Whether a reviewer can be asked a question."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Shows a plugin's warning as one line, without Python's file and source."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: console.remark(f"warning: {message}")
        yield
