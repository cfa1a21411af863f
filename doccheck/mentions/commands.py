"""Finds the commands that a page tells its reader to run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from doccheck.documents import Block, Code, Document
from doccheck.patterns import regex
from doccheck.syntax.located import Located
from doccheck.syntax.shell_lexer import split_line

SHELL_LANGUAGES = frozenset(
    "sh bash zsh fish ksh shell shellscript powershell pwsh ps1 ps bat batch cmd".split()
)
_SESSION_LANGUAGES = frozenset(
    "console shell-session shellsession sh-session terminal termynal doscon ps1con"
    " commandline pwsh-session no-highlight".split()
)
_STEP_LANGUAGES = frozenset({"docker", "dockerfile", "yaml", "yml"})
_PLAIN_LANGUAGES = frozenset({"", "text", "txt", "plain", "plaintext", "none"})

_PROMPT = regex(
    r"[ \t]*(?:\([\w. -]+\) ?)?"
    r"(?:(?:\[[^\]\n]*\]|[\w.-]+@[\w.-]+(?:[: ][^\s$#]*)? ?)[$#%]|(?:~[\w/.-]* ?)?[$%❯➜λ]"
    r"|PS[^>\n]*>|[A-Z]:\\[^>\n]*>)[ \t]+"
)
_STEP = regex(r"^[ \t]*(?:RUN|(?:- )?run:) +(?=\w)", re.M)
_ANGLE_PROMPT = regex(r"[ \t]*>>? +(?=[\w.])")
_PYTHON_PROMPT = regex(r"[ \t]*>>> +(?!import |from )(?=[\w./-]+(?: +[^=\s]|$))", re.M)
_NOT_SHELL = regex(r"^[ \t]*(?:>>> |import \w|from [\w.]+ import |def \w|class \w)", re.M)
_ASSIGNMENT = regex(r"(?:\$env:)?([A-Za-z_]\w*)=")

_KEYWORDS = frozenset("if then else elif do while until ! { time exec nohup".split())
_RUNNER_VALUES = frozenset(
    "--with --with-editable --with-requirements --python -p --extra --group --only-group"
    " --no-group --package --project --directory --env-file --from --spec --index --index-url"
    " --pip-args -w -n --name -e --environment --prefix".split()
)
_WRAPPERS: dict[tuple[str, ...], frozenset[str]] = {
    # Each with those of its options that take a value.
    ("sudo",): frozenset({"-u", "-g"}),
    ("env",): frozenset({"-u", "-C"}),
    ("uvx",): _RUNNER_VALUES,
    ("uv", "tool", "run"): _RUNNER_VALUES,
    **{
        (runner, "run"): _RUNNER_VALUES
        for runner in "uv poetry pipx pipenv pdm hatch rye pixi conda mamba micromamba".split()
    },
}


@dataclass(slots=True)
class Command:
    """One simple command."""

    block: Block
    words: list[Located] = field(default_factory=list)
    """The program and its arguments, unquoted. Empty if the line only sets variables."""
    variables: list[Located] = field(default_factory=list)
    """The names that it sets, by `NAME=value` or `export`."""
    wrappers: list[list[Located]] = field(default_factory=list)
    """What it is run through, such as `uv run --extra docs` or `sudo`."""
    outputs: list[Located] = field(default_factory=list)
    """The files that it writes by redirection."""
    code: Code | None = None
    """Set if it is inline code."""
    is_certain: bool = True
    """False with neither a prompt nor a shell's fence: it may be output, or no command at all."""

    @property
    def program(self) -> str:
        return self.words[0].text if self.words else ""


def commands_in(document: Document) -> list[Command]:
    """Every command of a document, in the order written."""
    return document.derived(_read_commands)


def _read_commands(document: Document) -> list[Command]:
    commands: list[Command] = []
    for block in document.blocks:
        if block.kind == "code":
            commands += _in_code_block(block)
        for code in block.codes:
            commands += _in_inline_code(block, code)
    return commands


def _in_code_block(block: Block) -> Iterator[Command]:
    text, language = block.text.text, block.language
    is_shell = language in SHELL_LANGUAGES
    if not (is_shell or language in _SESSION_LANGUAGES or language in _PLAIN_LANGUAGES):
        yield from _in_other_language(block)
        return
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    prompts = [match for start in line_starts if (match := _PROMPT.match(text, start))]
    if not prompts and _ANGLE_PROMPT.match(text):
        prompts = [match for start in line_starts if (match := _ANGLE_PROMPT.match(text, start))]
    if not prompts and is_shell:
        prompts = [match for start in line_starts if (match := _PYTHON_PROMPT.match(text, start))]
    if not prompts and not is_shell and _NOT_SHELL.search(text):
        return
    position = 0
    for start in [match.end() for match in prompts] or line_starts:
        if start >= position:
            commands, position = _read_line(block, block.text, start)
            for command in commands:
                command.is_certain = is_shell or bool(prompts)
                yield command


def _in_other_language(block: Block) -> Iterator[Command]:
    """The steps of a Dockerfile or a CI job that give a program options."""
    for step in _STEP.finditer(block.text.text) if block.language in _STEP_LANGUAGES else ():
        commands, _ = _read_line(block, block.text, step.end())
        yield from (c for c in commands if any(word.text[:2] == "--" for word in c.words))


def _in_inline_code(block: Block, code: Code) -> Iterator[Command]:
    text = code.text.text
    if code.role not in ("", "command", "code", "samp"):
        return
    if " " not in text and "\n" not in text and not _ASSIGNMENT.match(text):
        return
    source = code.text
    if "\n" in text:
        pieces = []
        for line in source.lines():
            words = line.strip(" \t\n>")
            pieces += [words, Located(" ", words.end)]
        source = Located.join(pieces)
    prompt = _PROMPT.match(source.text)
    for command in _read_line(block, source, prompt.end() if prompt else 0)[0]:
        command.code, command.is_certain = code, prompt is not None
        yield command


def _read_line(block: Block, source: Located, position: int) -> tuple[list[Command], int]:
    """The commands of one logical line, and where the next line begins."""
    simple, end = split_line(source, position)
    commands = [Command(block, each.words, outputs=each.outputs) for each in simple]
    for command in commands:
        _unwrap(command)
    return [command for command in commands if command.words or command.variables], end


def _unwrap(command: Command) -> None:
    """Moves what stands before the program out of `words`."""
    words = command.words
    while words:
        first = words[0].text
        if assignment := _ASSIGNMENT.match(first):
            command.variables.append(words[0].group(assignment, 1))
            del words[0]
        elif first in _KEYWORDS or (
            first in ("export", "set") and len(words) > 1 and _ASSIGNMENT.match(words[1].text)
        ):
            del words[0]
        elif length := _wrapper_length([word.text for word in words]):
            command.wrappers.append(words[:length])
            del words[:length]
        else:
            return


def _wrapper_length(words: list[str]) -> int:
    """0 unless the words begin with a wrapper and go on to a program."""
    length = next((size for size in (1, 2, 3) if tuple(words[:size]) in _WRAPPERS), 0)
    if not length:
        return 0
    takes_value = _WRAPPERS[tuple(words[:length])]
    while length < len(words) and words[length].startswith("-"):
        length += 2 if words[length] in takes_value else 1
    return length if length < len(words) else 0
