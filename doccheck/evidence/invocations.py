"""Whether a program accepts the words that a page gives it."""

import re
from typing import Literal

from doccheck.evidence.declarations import (
    flag_removal,
    listed,
    misspelt_flag,
    place_of,
    similar_flag,
    spellings,
)
from doccheck.evidence.query import Query, absent, found, removed, unknown
from doccheck.index.commands.model import Command, Option, Program, named, options_at
from doccheck.index.commands.parsing import Reading, read_last_word
from doccheck.index.commands.programs import file_program, module_program, providers, script_program
from doccheck.index.project import Project
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.words import NEAR_MISS, files_with_class, nearest, users_of
from doccheck.models import Evidence

Launch = Literal["script", "module", "file"]
_FINDERS = {"script": script_program, "module": module_program, "file": file_program}


class Invocation(Query):
    """A command line, up to the word in question."""

    page: str
    program: str
    launch: Launch = "script"
    words: tuple[str, ...]
    is_guess: bool = False
    """Whether the words may be something other than a command to run."""

    def look_up(self, project: Project) -> Evidence:
        program = _FINDERS[self.launch](project, self.program, self.page)
        if program is None:
            is_ours = self.launch == "script" and providers(project, self.program, self.page)
            return unknown(
                f"`{self.program}`'s options can't be read off" if is_ours else NOT_OURS.reason
            )
        reading = read_last_word(program, self.words)
        if reading is None:
            return unknown("an earlier word leaves it unclear what this one is")
        title = " ".join([self.program, *reading.words])
        evidence = self.judge(project, program, reading, title)
        return evidence.model_copy(update={"inferred": True}) if self.is_guess else evidence

    def judge(self, project: Project, program: Program, reading: Reading, title: str) -> Evidence:
        raise NotImplementedError


class OptionUse(Invocation):
    def judge(self, project: Project, program: Program, reading: Reading, title: str) -> Evidence:
        if reading.role != "option":
            return unknown(NOT_OURS.reason)
        if reading.option:
            return found(place_of(project, reading.option.origin, reading.name))
        return missing_option(project, program, reading.chain, reading.name, title)


class ValueUse(Invocation):
    """A word that the option before it may have choices for."""

    def judge(self, project: Project, program: Program, reading: Reading, title: str) -> Evidence:
        if reading.option is None or reading.role == "argument":
            return unknown(NOT_OURS.reason)
        return judge_choice(project, reading.option, self.words[-1].rpartition("=")[2])


class CommandUse(Invocation):
    speaks_of_plugins: bool = False

    def judge(self, project: Project, program: Program, reading: Reading, title: str) -> Evidence:
        word, group = reading.name, reading.chain[-1]
        if reading.command:
            return found(place_of(project, reading.command.origin, word))
        if word in program.doubtful:
            return unknown("the program's code mentions it")
        if reading.role != "command":
            if reading.role == "argument" and reading.option and reading.option.choices:
                return judge_choice(project, reading.option, word)
            return unknown(NOT_OURS.reason)
        summary, place = f"`{title}` has no command `{word}`", place_of(project, group.origin)
        if not group.open_commands:
            return absent(summary, place, suggestion=nearest(word, group.commands))
        gone = None if self.speaks_of_plugins else _removed_command(project, reading, title)
        if gone and not self._depends_on_plugin(project, word):
            return gone
        is_abbreviation = any(name.startswith(word) for name in group.commands)
        meant = None if is_abbreviation else nearest(word, group.commands, NEAR_MISS)
        if meant and not users_of(project, word):
            return absent(summary, place, inferred=True, suggestion=meant)
        return unknown(f"`{title}` may get commands at run time")

    def _depends_on_plugin(self, project: Project, command: str) -> bool:
        """A command that has left the code may have moved to a dependency named after it."""
        name = re.compile(rf"\b{re.escape(self.program)}[\w-]*[-_]{re.escape(command)}\b")
        owners = providers(project, self.program, self.page)
        return any(
            name.search(project.text(path) or "") for each in owners for path in each.manifests
        )


def _removed_command(project: Project, reading: Reading, title: str) -> Evidence | None:
    """For commands that are classes, which are named after their words."""
    for words in ([*reading.words, reading.name], [reading.name]):
        name = "".join(part.title() for word in words for part in word.split("-")) + "Command"
        for removal in project.removals("name", name):
            if not files_with_class(project, name):
                return removed(f"the command `{title} {reading.name}`", removal)
    return None


def judge_choice(project: Project, option: Option, value: str) -> Evidence:
    if option.choices is None:
        return unknown(NOT_OURS.reason)
    name = max(option.names, key=len, default=option.key)
    place = place_of(project, option.origin, name)
    if option.allows(value):
        return found(place)
    if value.lower().replace("-", "_") in (option.key, *option.key.split("_")):
        return unknown("it is a placeholder")
    summary = f"`{name}` takes {listed(option.choices)}, not `{value}`"
    return absent(summary, place, suggestion=nearest(value, option.choices))


def missing_option(
    project: Project, program: Program, chain: list[Command], flag: str, title: str
) -> Evidence:
    """The verdict on a flag that a command does not list."""
    command, options = chain[-1], options_at(chain)
    if flag in program.doubtful:
        return unknown("the program's code mentions it")
    is_long = flag.startswith("--")
    users = users_of(project, flag) if is_long else []
    is_elsewhere = bool(named(program.options(), flag))
    removal = flag_removal(project, flag, [command.function]) if is_long else None
    renamed = removal.renamed_to if removal and removal.renamed_to in spellings(options) else None
    summary, place = f"`{title}` has no option `{flag}`", place_of(project, command.origin)
    if command.open_options:
        if is_elsewhere or not is_long or {"product", "other"} & set(users):
            return unknown(f"`{title}` may take options that it doesn't declare")
        if removal:
            return removed(f"the option `{flag}`", removal, replacement=renamed)
        if not users and (meant := misspelt_flag(flag, options)):
            return absent(summary, place, inferred=True, suggestion=meant)
        return unknown(f"`{title}` may take options that it doesn't declare")
    if "other" in users and not (removal or is_elsewhere):
        return unknown("code in another language uses it")
    suggestion = renamed or similar_flag(flag, options)
    if suggestion:
        place = place_of(
            project, named(options, suggestion)[0].origin or command.origin, suggestion
        )
    is_above = any(named(above.options, flag) for above in chain[:-1])
    if is_above:
        summary += "; it goes before the command"
    is_in_code = "product" in users and not (removal or is_elsewhere)
    return absent(
        summary,
        place,
        inferred=is_above or is_in_code,
        suggestion=None if is_above else suggestion,
        replacement=renamed,
    )
