"""Reads the words of a command line as the program would."""

from dataclasses import dataclass, field
from typing import Literal

from doccheck.index.commands.model import ANY_NUMBER, Command, Option, Program, named, options_at
from doccheck.patterns import regex

PLACEHOLDER = "<>"
"""Stands for a word that the reader is to fill in."""

_NEGATIVE_NUMBER = regex(r"-[\d.]")
_FORWARDED = frozenset({"args", "argv", "command", "cmd", "rest", "remainder", "extra_args"})


@dataclass
class Reading:
    """What one word is to the program."""

    role: Literal["command", "option", "value", "argument"]
    chain: list[Command]
    """The commands that it stands under, outermost first."""
    words: list[str]
    """The names of those, after the program's own."""
    name: str = ""
    """The option or command as written; of a cluster such as `-xvf`, the letter at fault."""
    command: Command | None = None
    option: Option | None = None
    """The option or argument that the word names, or gives a value to."""
    is_owed_value: bool = False
    """Whether it is an option whose value must follow."""
    arguments: int = 0
    """How many its command has been given, up to and with this word."""


@dataclass
class _Parser:
    program: Program
    chain: list[Command]
    words: list[str] = field(default_factory=list)
    arguments: int = 0
    pending: Option | None = None
    owed: int = 0
    """How many values `pending` still takes."""
    is_lost: bool = False

    def read(self, word: str) -> Reading:
        reading = Reading("argument", list(self.chain), list(self.words), word)
        is_option = word.startswith("-") and len(word) > 1 and not _NEGATIVE_NUMBER.match(word)
        if word == "--":
            self.is_lost = True
        elif self.owed > 0:
            self.owed -= 1
            reading.role, reading.option = "value", self.pending
        elif is_option:
            self._option(word, reading)
        elif self.owed != ANY_NUMBER or word in self.chain[-1].commands:
            self.owed = 0
            self._positional(word, reading)
        else:
            # It may be a value, or a command with options of its own.
            self.is_lost = self.chain[-1].is_group or self._forwards()
        reading.is_owed_value = reading.role == "option" and self.owed > 0
        reading.arguments = self.arguments
        return reading

    def _option(self, word: str, reading: Reading) -> None:
        name, equals, _ = word.partition("=")
        reading.role, reading.name = "option", name
        option = reading.option = self._find(name)
        has_value = bool(equals)
        if option is None and not name.startswith("--"):
            for index, letter in enumerate(name[1:], start=2):
                reading.name = f"-{letter}"
                option = reading.option = self._find(reading.name)
                if option is None or option.values:
                    has_value |= index < len(name)
                    break
        self.pending = option
        self.is_lost |= option is not None and option.takes_rest
        self.owed = 0 if has_value else option.values if option else ANY_NUMBER

    def _find(self, name: str) -> Option | None:
        options = options_at(self.chain)
        matches = named(options, name)
        if not matches and self.chain[-1].abbreviates and len(name) > 2:
            matches = [each for each in options if any(n.startswith(name) for n in each.names)]
        if len(matches) > 1:
            # Branches of the code declare it differently.
            values = {each.values for each in matches}
            return Option(
                [name], matches[0].origin, values.pop() if len(values) == 1 else ANY_NUMBER
            )
        return matches[0] if matches else None

    def _positional(self, word: str, reading: Reading) -> None:
        if len(self.chain) > 1 and self.chain[-2].is_chain and word in self.chain[-2].commands:
            del self.chain[-1], self.words[-1]
        command = self.chain[-1]
        if word in command.commands or (
            command.is_group and self.arguments >= len(command.arguments)
        ):
            reading.role, reading.command = "command", command.commands.get(word)
            self.is_lost = reading.command is None
            self.chain += filter(None, [reading.command])
            self.words.append(word)
            self.arguments = 0
            return
        before = command.arguments[: self.arguments + 1]
        if len(before) > self.arguments and all(each.values == 1 for each in before):
            reading.option = before[-1]
        self.arguments += 1
        self.is_lost = (
            self._forwards()
            or word in self.program.doubtful
            or (command.is_group and (reading.option is None or word == PLACEHOLDER))
        )
        # A command that declares no arguments may hand them to a parser that wasn't found.
        self.is_lost |= command.open_commands and not command.arguments

    def _forwards(self) -> bool:
        command = self.chain[-1]
        last = command.arguments[-1] if command.arguments else None
        return command.passes_on or bool(
            last and last.values == ANY_NUMBER and last.key in _FORWARDED
        )


def read_last_word(program: Program, words: tuple[str, ...]) -> Reading | None:
    """`None` if an earlier word leaves it unclear what the last one is."""
    parser = _Parser(program, [program.root])
    reading = None
    for word in words:
        if parser.is_lost:
            return None
        reading = parser.read(word)
    return reading
