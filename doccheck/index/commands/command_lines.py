"""Follows a command line that a page gives into one of the project's programs."""

from typing import NamedTuple

from doccheck.index.commands.model import Program
from doccheck.index.commands.parsing import Reading, read_last_word
from doccheck.index.commands.programs import (
    Launch,
    file_program,
    module_program,
    providers,
    script_program,
)
from doccheck.index.project import Project
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.python.values import Unknown
from doccheck.models import Reason

_FINDERS = {"script": script_program, "module": module_program, "file": file_program}


class CommandLine(NamedTuple):
    """A command line, up to the word in question."""

    page: str
    program: str
    launch: Launch
    words: tuple[str, ...]


class Invocation(NamedTuple):
    program: Program
    reading: Reading
    """What the program takes the last word for."""
    title: str
    """The program's name with the subcommands that lead to that word."""


def resolve_command_line(project: Project, line: CommandLine) -> Invocation | Unknown:
    program = _FINDERS[line.launch](project, line.program, line.page)
    if program is None:
        if line.launch == "script" and providers(project, line.program, line.page):
            return Unknown(f"`{line.program}`'s options can't be read off", Reason.COMPUTED)
        return NOT_OURS
    reading = read_last_word(program, line.words)
    if reading is None:
        return Unknown("an earlier word leaves it unclear what this one is", Reason.FOLLOWS_UNKNOWN)
    return Invocation(program, reading, " ".join([line.program, *reading.words]))
