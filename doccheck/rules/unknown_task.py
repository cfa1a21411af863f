"""A make target, tox environment or nox session that the repository doesn't define."""

import re
from collections.abc import Iterator
from itertools import takewhile

from doccheck.documents import Document
from doccheck.documents.located import Located
from doccheck.evidence.tasks import Task
from doccheck.index.tasks import Runner
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.reading.audience import folders_entered, is_for_contributors
from doccheck.rules.reading.invocations import PYTHON, reads_as_prose, stands_today
from doccheck.rules.reading.shell import Command, commands_in
from doccheck.rules.rule import Example, Rule

_NAME = regex(r"[a-z0-9][\w.-]*")
_STAND_IN = regex(
    r"targets?|sure|env|envname|name|session|foo|xxx|\d+|(?:my|your|some)[-_].*|py\w*[XY]\w*"
)
_GENERATES_MAKEFILE = regex(r"\./configure|\bcmake\b|\bqmake\b|sphinx-quickstart|cookiecutter")
_ELSEWHERE = regex(
    r"\b(?:in|from|inside) (?:the )?`[^`]+`(?:\s+(?:sub(?:module|folder|directory)|folder"
    r"|directory|repo|branch)|(?<=/`))"
)
_OTHER_FILE = frozenset({"-f", "--file", "-c", "--conf", "--noxfile", "--directory"})


def find(document: Document) -> Iterator[Claim]:
    commands = commands_in(document)
    uses = [
        (index, runner, name)
        for index, command in enumerate(commands)
        for runner, name in _tasks_of(command)
        if _NAME.fullmatch(name.text) and not _STAND_IN.fullmatch(name.text)
    ]
    for index, runner, name in uses:
        command = commands[index]
        if reads_as_prose(command) or not stands_today(command):
            continue
        if command.block.is_prose and _ELSEWHERE.search(command.block.text.text):
            continue
        words = [word.text for word in command.words]
        entered = words[words.index("-C") + 1 :][:1] if "-C" in words else []
        others = {other.text for _, its_runner, other in uses if its_runner == runner}
        query = Task(
            page=document.path,
            runner=runner,
            name=name.text,
            folders=(*folders_entered(commands, index), *entered),
            neighbours=tuple(sorted(others - {name.text})),
            is_for_contributors=is_for_contributors(document.path, command.block),
        )
        yield document.claim(RULE.id, name, command.block, query, f"{runner} {name.text}")


def _tasks_of(command: Command) -> Iterator[tuple[Runner, Located]]:
    words = command.words
    if len(words) > 2 and words[1].text == "-m" and PYTHON.fullmatch(command.program):
        words = words[2:]
    if not words or words[0].text not in ("make", "tox", "nox"):
        return
    program, *arguments = takewhile(lambda word: word.text != "--", words)
    if any(word.text.partition("=")[0] in _OTHER_FILE for word in arguments):
        return
    for before, word in zip([program, *arguments], arguments, strict=False):
        if program.text == "make":
            if before.text not in ("-C", "-I") and not _GENERATES_MAKEFILE.search(
                command.block.text.text
            ):
                yield "make", word
        elif program.text == "tox" and before.text == "-e" and "{" not in word.text:
            yield from (("tox", word.group(match)) for match in re.finditer(r"[^,]+", word.text))
        elif program.text == "nox" and re.fullmatch(r"-[rR]?[se]|--sessions?", before.text):
            yield "nox", word


RULE = Rule(
    id="unknown-task",
    summary="A command runs a make target, tox environment or nox session that isn't defined.",
    explanation="""
        `make TARGET`, `tox -e ENVIRONMENT` and `nox -s SESSION` are checked against the files
        beside or above the page, with `cd` and `make -C` honoured.

        It is an error on a page for contributors whose other tasks do exist, and a warning if only
        one of the two holds. Otherwise the command may be meant for the reader's own project.

        Includes, pattern rules, generated makefiles and tox's factors are allowed for.
    """,
    example=Example(
        path="CONTRIBUTING.md",
        files={"Makefile": "test:\n\tpytest\n"},
        wrong="Run `make check` before you push.",
        right="Run `make test` before you push.",
    ),
    find=find,
)
