"""Whether a program accepts the words that a page gives it."""

from doccheck.index.commands.flags import (
    flag_removal,
    misspelt_flag,
    place_of,
    similar_flag,
    spellings,
)
from doccheck.index.commands.model import Command, Option, Program, named, options_at
from doccheck.index.commands.parsing import Reading, read_last_word
from doccheck.index.commands.programs import (
    Launch,
    file_program,
    module_program,
    providers,
    script_program,
)
from doccheck.index.project import Project
from doccheck.index.words import nearest, users_of
from doccheck.models import Evidence, Reason
from doccheck.rules.query import FOREIGN, Query, absent, found, listed, removed, unknown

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
            if self.launch == "script" and providers(project, self.program, self.page):
                return unknown(f"`{self.program}`'s options can't be read off", Reason.COMPUTED)
            return FOREIGN
        reading = read_last_word(program, self.words)
        if reading is None:
            return unknown(
                "an earlier word leaves it unclear what this one is", Reason.FOLLOWS_UNKNOWN
            )
        title = " ".join([self.program, *reading.words])
        evidence = self.judge(project, program, reading, title)
        return evidence.model_copy(update={"inferred": True}) if self.is_guess else evidence

    def judge(self, project: Project, program: Program, reading: Reading, title: str) -> Evidence:
        raise NotImplementedError


def judge_choice(project: Project, option: Option, value: str) -> Evidence:
    if option.choices is None:
        return FOREIGN
    name = max(option.names, key=len, default=option.key)
    place = place_of(project, option.origin, name)
    if option.allows(value):
        return found(place)
    if value.lower().replace("-", "_") in (option.key, *option.key.split("_")):
        return unknown("it is a placeholder", Reason.PLACEHOLDER)
    summary = f"`{name}` takes {listed(option.choices)}, not `{value}`"
    return absent(summary, place, suggestion=nearest(value, option.choices))


def missing_option(
    project: Project, program: Program, chain: list[Command], flag: str, title: str
) -> Evidence:
    """The verdict on a flag that a command does not list."""
    command, options = chain[-1], options_at(chain)
    if flag in program.doubtful:
        return unknown("the program's code mentions it", Reason.USED_ELSEWHERE)
    is_long = flag.startswith("--")
    users = users_of(project, flag) if is_long else []
    is_elsewhere = bool(named(program.options(), flag))
    removal = flag_removal(project, flag, [command.function]) if is_long else None
    renamed = removal.renamed_to if removal and removal.renamed_to in spellings(options) else None
    summary, place = f"`{title}` has no option `{flag}`", place_of(project, command.origin)
    if command.open_options:
        if is_elsewhere or not is_long or {"product", "other"} & set(users):
            return unknown(
                f"`{title}` may take options that it doesn't declare", Reason.OPEN_COMMAND
            )
        if removal:
            return removed(f"the option `{flag}`", removal, replacement=renamed)
        if not users and (meant := misspelt_flag(flag, options)):
            return absent(summary, place, inferred=True, suggestion=meant)
        return unknown(f"`{title}` may take options that it doesn't declare", Reason.OPEN_COMMAND)
    if "other" in users and not (removal or is_elsewhere):
        return unknown("code in another language uses it", Reason.USED_ELSEWHERE)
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
