"""Picks, from a page's commands, those that may run one of the project's own programs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from doccheck.documents import Document
from doccheck.index.commands.command_lines import CommandLine
from doccheck.index.commands.parsing import PLACEHOLDER
from doccheck.index.commands.programs import Launch
from doccheck.mentions.commands import Command, commands_in
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.placeholders import is_template
from doccheck.mentions.wording import Excuses
from doccheck.models import Excuse
from doccheck.patterns import regex
from doccheck.syntax.located import Located

MAX_WORDS = 200
"""Each word's claim holds all the words before it."""
FOREIGN_PROGRAMS = frozenset(
    """alias apk apt apt-get awk aws az bash brew bun cargo cat cd chmod choco chown cmake conda cp
    curl cut deno df diff dnf docker docker-compose du echo env eval exit export find for gcc gcloud
    gh git go gradle grep head helm java jq kill kubectl less ln ls make man mkdir mv mvn node npm
    npx open pacman pip pip3 pnpm podman printf ps psql pushd pwd rm rsync ruby rustup scoop scp sed
    set sh sleep sort source ssh sudo systemctl tail tar tee terraform test touch tree type unset
    unzip uv uvx vim wc wget where which winget xargs yarn yum zip zsh""".split()
)
PYTHON = regex(r"(?:.*/)?(?:python|pypy|py)[\d.]*(?:\.exe)?")

_IN_ENVIRONMENT = regex(r"(?:.*/)?\.?v?env/bin/")
_MODULE = regex(r"\w+(?:\.\w+)*")
_PROGRAM = regex(r"[A-Za-z][\w-]*")
_PROSE_WORDS = frozenset(
    """a an the is are was were has have had does did will can cannot could should not that this
    your you of to in on it its and but if when""".split()
)
_DEFINES_PROGRAM = regex(
    r"\bargparse\b|\badd_argument\(|\b(?:click|typer)\.\w|\bimport (?:typer|click)\b"
)
_OPTIONAL_FLAG = regex(r"\[(--?[A-Za-z][\w-]*)[\] =]")


@dataclass
class Run:
    """A program, and what it is given."""

    command: Command
    program: Located
    launch: Launch
    words: list[Located]
    excuses: Excuses = ()

    def up_to(self, index: int, page: str) -> CommandLine:
        """The command line that ends with one of the words."""
        words = tuple(_as_typed(word.text) for word in self.words[: index + 1])
        return CommandLine(page, self.program.text, self.launch, words)

    @property
    def is_guess(self) -> bool:
        """A file's bare name may be that of the reader's own."""
        return self.launch == "file" and "/" not in self.program.text


def _as_typed(word: str) -> str:
    name, equals, value = word.partition("=")
    if word.startswith("-") and not is_template(name):
        return name + equals + (PLACEHOLDER if is_template(value) else value)
    return PLACEHOLDER if is_template(word) else word


def command_excuses(document: Document, command: Command) -> Excuses:
    """Why a command may not be shown as something that works."""
    first = (command.words or command.variables)[0]
    return excuses_at(document, command.block, first) + _prose_excuses(command)


def _prose_excuses(command: Command) -> Excuses:
    """Output and sentences begin with a program's name too."""
    if command.code is None and command.is_certain and command.block.text.text.lstrip()[:1] == "$":
        return ()
    for word in command.words[1:]:
        if word.text in _PROSE_WORDS or re.fullmatch(r"[A-Za-z]+[.,:!?]|-|---|[–—=]", word.text):
            return (Excuse(name="reads-as-prose", words=word.text, is_weak=True),)
    return ()


def shows_own_program(document: Document) -> bool:
    """Whether a page teaches its reader to write a command line."""
    return document.derived(_shows_own_program)


def _shows_own_program(document: Document) -> bool:
    code = (block.text.text for block in document.blocks if block.kind == "code")
    return any(_DEFINES_PROGRAM.search(text) for text in code)


def runs_in(document: Document) -> list[Run]:
    return document.derived(_runs_in)


def _runs_in(document: Document) -> list[Run]:
    commands = commands_in(document)
    has_moved = any(command.program == "cd" for command in commands)
    runs = [run for command in commands for run in _runs_of(command)]
    for run in runs:
        run.excuses = command_excuses(document, run.command)
        if run.launch == "file" and (has_moved or shows_own_program(document)):
            run.excuses += (Excuse(name="readers-own", words=run.program.text),)
        pins = [word.text for words in run.command.wrappers for word in words if "==" in word.text]
        run.excuses += tuple(Excuse(name="other-version", words=pin) for pin in pins[:1])
    return runs


def _runs_of(command: Command) -> Iterator[Run]:
    for first, *rest in filter(None, [*command.wrappers, command.words]):
        launch: Launch = "script"
        if first in command.words[:1] and _runs_module(command):
            launch = "module"
        elif PYTHON.fullmatch(first.text) and rest:
            is_module = rest[0].text == "-m" and len(rest) > 1
            first, *rest = rest[is_module:]
            launch = "module" if is_module else "file"
        elif first.text.endswith(".py"):
            launch = "file"
        elif installed := _IN_ENVIRONMENT.match(first.text):
            first = first.slice(installed.end())
        if len(rest) <= MAX_WORDS and _is_candidate(first.text, launch):
            words = [_without_brackets(word) for word in rest]
            yield Run(command, first, launch, words)


def _runs_module(command: Command) -> bool:
    """As `uv run -m name` does."""
    return any(word.text in ("-m", "--module") for words in command.wrappers[-1:] for word in words)


def _is_candidate(program: str, launch: Launch) -> bool:
    if launch == "file":
        return program.endswith(".py") and not is_template(program)
    pattern = _MODULE if launch == "module" else _PROGRAM
    return program not in FOREIGN_PROGRAMS and pattern.fullmatch(program) is not None


def _without_brackets(word: Located) -> Located:
    """A synopsis writes `[--flag VALUE]`."""
    match = _OPTIONAL_FLAG.match(word.text)
    if match is None:
        return word
    flag = word.group(match, 1)
    return Located.join([flag, Located(f"={PLACEHOLDER}", flag.end)])
