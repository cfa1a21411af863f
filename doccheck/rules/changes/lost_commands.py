"""Tells whether a mention means a script, a command or a flag that a change took away."""

import posixpath
import re

from doccheck.documents import Document
from doccheck.index.commands.programs import programs_for, providers, script_program
from doccheck.index.packaging.distributions import distributions_for, normalise, own_names
from doccheck.index.project import Project
from doccheck.index.surface.difference import Removed
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.index.surface.survival import uses_of
from doccheck.mentions.commands import Command, commands_in
from doccheck.mentions.occurrences import Mention
from doccheck.mentions.options import mentions_in
from doccheck.mentions.runs import FOREIGN_PROGRAMS
from doccheck.mentions.sentences import sentence_around
from doccheck.rules.change import Change
from doccheck.rules.changes.certainty import Certainty


def certainty(change: Change, document: Document, mention: Mention, removed: Removed) -> Certainty:
    command = _command_with(document, mention)
    if removed.entry.kind is Kind.SCRIPT:
        return _of_script(change, document.path, mention, command)
    if removed.entry.kind is Kind.COMMAND:
        return _of_command(change, document.path, mention, removed.entry)
    if command is None and _is_said_of_another(change, document, mention):
        return Certainty.NONE
    return _of_flag(change, document.path, mention, command, removed)


def _is_said_of_another(change: Change, document: Document, mention: Mention) -> bool:
    """Whether another program is named before a flag, in its sentence."""
    own = own_names(change.base, document.path)
    first, _ = sentence_around(mention.block, mention.start)
    before = re.findall(r"[\w-]+", mention.block.text.text[first : mention.start].lower())
    return any(
        other in before and normalise(other) not in own
        for named in mentions_in(document)
        if any(flag.start == mention.where.start for flag in named.flags)
        for other in named.context.others
    )


def _command_with(document: Document, mention: Mention) -> Command | None:
    at = mention.where.start
    return next(
        (
            command
            for command in commands_in(document)
            if command.block is mention.block
            and any(word.start <= at < word.end for word in command.words)
        ),
        None,
    )


def _of_script(change: Change, path: str, mention: Mention, command: Command | None) -> Certainty:
    head = change.head
    is_unseen = any(found.computes("scripts") for found in distributions_for(head, path))
    if is_unseen or providers(head, mention.word, path):
        return Certainty.NONE
    if command and command.words[0].start == mention.where.start:
        return Certainty.SURE if command.is_certain or command.code else Certainty.NONE
    is_alone = mention.code is not None and mention.code.text.text == mention.word
    is_only_a_script = normalise(mention.word) not in own_names(head, path)
    is_meant = is_alone and is_only_a_script and not uses_of(head, mention.word)
    return Certainty.SURE if is_meant else Certainty.NONE


def _of_command(change: Change, path: str, mention: Mention, entry: Entry) -> Certainty:
    """By the words between the script's name and the mention, whatever stands around them."""
    written = [*mention.before.replace("`", " ").split(), mention.word]
    scripts = [name for name in written[:-1] if providers(change.base, name, path)]
    if not scripts or any(mention.word == new.name for new in change.difference.added):
        return Certainty.NONE
    after = written[len(written) - written[::-1].index(scripts[-1]) :]
    words = [word for word in after if not word.startswith("-")]
    if _has_command(change.head, scripts[-1], path, words):
        return Certainty.NONE
    # Where the program can't be traced, a group's commands are mostly in a file of its name.
    is_in_group = len(words) == 2 and words[0] == posixpath.basename(entry.path).removesuffix(".py")
    is_meant = is_in_group or _has_command(change.base, scripts[-1], path, words)
    return Certainty.SURE if is_meant else Certainty.NONE


def _has_command(project: Project, script: str, path: str, words: list[str]) -> bool:
    program = script_program(project, script, path)
    command = program.root if program else None
    for word in words:
        command = command.commands.get(word) if command else None
    return command is not None


def _of_flag(
    change: Change, path: str, mention: Mention, command: Command | None, removed: Removed
) -> Certainty:
    flag, entry = mention.word, removed.entry
    if _is_offered(change, path, flag) or (command and _is_foreign(change, path, command, removed)):
        return Certainty.NONE
    if flag not in entry.spellings:
        is_run = command is not None and not command.program.startswith("-")
        is_known = is_run or _has_option(change.base, path, flag)
        return Certainty.SURE if is_known else Certainty.LIKELY
    if Nature.LOOSE not in entry.nature or _has_option(change.base, path, flag):
        return Certainty.SURE
    return Certainty.SURE if removed.new_name else Certainty(removed.successor is not None)


def _is_offered(change: Change, path: str, flag: str) -> bool:
    """As a string, as the negation of one, or derived from a name that the change brought."""
    head = change.head
    names = {flag[2:].replace("-", "_"), flag.removeprefix("--no-").replace("-", "_"), flag[2:]}
    added = (entry for entry in change.difference.added if entry.kind is not Kind.STRING)
    return bool(
        uses_of(head, flag)
        or any(entry.name in names or flag in entry.spellings for entry in added)
        or _has_option(head, path, flag)
    )


def _has_option(project: Project, path: str, flag: str) -> bool:
    programs = programs_for(project, path).values()
    return any(flag in option.names for program in programs for option in program.options())


def _is_foreign(change: Change, path: str, command: Command, removed: Removed) -> bool:
    """A plugin's flags are given to its host, such as pytest, which its code names."""
    own = own_names(change.base, path)
    words = [word.text for word in command.words if not word.text.startswith("-")]
    if command.program.startswith("-") or not (command.is_certain or command.code):
        return command.program in FOREIGN_PROGRAMS
    if normalise(command.program.rpartition("/")[2]) in own:
        return False
    if command.program in FOREIGN_PROGRAMS:
        return not (command.program in ("docker", "podman") and "run" in words)
    if any(normalise(word.partition(".")[0]) in own or word.endswith(".py") for word in words):
        return False
    return f"import {command.program}" not in (change.base.text(removed.entry.path) or "") and any(
        found.scripts for found in distributions_for(change.base, path)
    )
