"""Where a report goes, and in which formats."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from doccheck.cli import console
from doccheck.cli.overwriting import refuse_to_overwrite
from doccheck.errors import DoccheckError
from doccheck.models import TruthfulnessReport
from doccheck.protocols import ReportFormatter, WorkflowConfig
from doccheck.repo.writing import write_atomically
from doccheck.report.concise import ConciseFormatter
from doccheck.report.formats import FORMATS
from doccheck.report.text import TextFormatter
from doccheck.workflows.presets import BuiltInFormatter

_TEXT, _CONCISE = BuiltInFormatter("text"), BuiltInFormatter("concise")


class Outputs:
    """Made before the run, so that a wrong name costs no work."""

    def __init__(self, workflow: WorkflowConfig, format_name: str, targets: Sequence[str]) -> None:
        self._workflow = workflow
        self._own = {_suffix(formatter): formatter for formatter in workflow.formatters}
        self._printed = self._named(format_name)
        self._files = dict(pair for target in targets for pair in self._files_for(target))

    @property
    def list_all(self) -> bool:
        """Whether any of them shows the claims that are no findings."""
        return any(
            not isinstance(formatter, BuiltInFormatter) or FORMATS[formatter.name].lists_all
            for formatter in (self._printed, *self._files.values())
        )

    def print(self, report: TruthfulnessReport, *, show_undecided: bool, quiet: bool) -> None:
        if self._printed == _TEXT:
            colour = console.wants_colour()
            text = TextFormatter(colour=colour, show_undecided=show_undecided, quiet=quiet)
            click.echo(text.format(report), nl=False, color=colour)
        elif self._printed == _CONCISE:
            click.echo(ConciseFormatter(quiet=quiet).format(report), nl=False)
        else:
            console.write_data(self._printed.format(report))

    def write_files(self, report: TruthfulnessReport) -> None:
        for file, formatter in self._files.items():
            write_atomically(file, formatter.format(report).encode("utf-8", "replace"))

    def _named(self, name: str) -> ReportFormatter:
        # The terminal's text is never a workflow's `.txt`: it is what a run prints by default.
        suffixes = FORMATS[name].suffixes if name in FORMATS else (f".{name}",)
        own = next((self._own[suffix] for suffix in suffixes if suffix in self._own), None)
        if own and name != "text":
            return own
        if name in FORMATS:
            return BuiltInFormatter(name)
        extra = [suffix[1:] for suffix in self._own if suffix not in _built_in_by_suffix()]
        raise DoccheckError(f"unknown format `{name}`; there are: {', '.join([*FORMATS, *extra])}")

    def _files_for(self, target: str) -> list[tuple[Path, ReportFormatter]]:
        path, by_suffix = Path(target), _built_in_by_suffix() | self._own
        fitting = [suffix for suffix in by_suffix if path.name.lower().endswith(suffix)]
        if target.endswith(("/", os.sep)) or (path.is_dir() and not fitting):
            if not self._own:
                raise DoccheckError(f"the workflow `{self._workflow.name}` has no reports to write")
            files = [(path / f"report{suffix}", own) for suffix, own in self._own.items()]
            for file, _ in files:
                # Nothing tells a report in a plugin's own format, but for this name.
                if file.suffix in _built_in_by_suffix():
                    refuse_to_overwrite(file)
            return files
        if not fitting:
            known = ", ".join(by_suffix)
            raise DoccheckError(f"cannot tell the format of {path}; end its name in one of {known}")
        refuse_to_overwrite(path)
        return [(path, by_suffix[max(fitting, key=len)])]


def _built_in_by_suffix() -> dict[str, ReportFormatter]:
    return {
        suffix: BuiltInFormatter(name)
        for name, known in FORMATS.items()
        for suffix in known.suffixes
    }


def _suffix(formatter: ReportFormatter) -> str:
    return "." + formatter.file_extension().lower().removeprefix(".")
