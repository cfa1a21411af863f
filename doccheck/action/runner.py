"""How a step speaks to the runner: commands on standard output, and two files."""

import os
import secrets
import sys
from pathlib import Path

from doccheck.report.github import annotation


def log(text: str) -> None:
    """The runner reads UTF-8, whatever the console's encoding."""
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    sys.stdout.buffer.flush()


def annotate(level: str, text: str) -> None:
    log(annotation(level, text, title="doccheck") + "\n")


def set_outputs(outputs: dict[str, str]) -> None:
    delimiter = secrets.token_hex(16)
    entries = (f"{name}<<{delimiter}\n{value}\n{delimiter}\n" for name, value in outputs.items())
    _append("GITHUB_OUTPUT", "".join(entries))


def add_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def _append(variable: str, text: str) -> None:
    if file := os.environ.get(variable):
        with Path(file).open("ab") as stream:
            stream.write(text.encode("utf-8", "replace"))
