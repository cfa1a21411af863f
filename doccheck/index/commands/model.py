"""A command line, whichever framework declares it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from doccheck.syntax.expressions import Expr

ANY_NUMBER = -1


class Origin(NamedTuple):
    """The lines of the statement that declares something."""

    path: str
    first: int
    last: int


@dataclass(eq=False)
class Option:
    names: list[str]
    """With their dashes."""
    origin: Origin | None = None
    values: int = 0
    """How many words it takes; `ANY_NUMBER` if that varies or isn't known."""
    is_single: bool = False
    """Whether it is an argument that surely takes one word at most."""
    takes_rest: bool = False
    """Whether all later words are its values, options too."""
    choices: list[str] | None = None
    ignores_case: bool = False
    default: Expr | None = None
    """A literal, if it is known."""
    key: str = ""
    """The name that the program gets its value by."""

    def allows(self, value: str) -> bool:
        choices = self.choices or ()
        return value in choices or (self.ignores_case and value.lower() in map(str.lower, choices))


@dataclass(eq=False)
class Command:
    origin: Origin | None = None
    options: list[Option] = field(default_factory=list)
    inherited: list[Option] = field(default_factory=list)
    """Options that hold here and for every command below."""
    arguments: list[Option] = field(default_factory=list)
    commands: dict[str, "Command"] = field(default_factory=dict)
    is_group: bool = False
    open_options: bool = False
    """Whether it may take options that are not listed."""
    open_commands: bool = False
    abbreviates: bool = False
    """Whether the beginning of a long option stands for it."""
    takes_more: bool = False
    """Whether it takes words beyond those of its arguments."""
    is_chain: bool = False
    passes_on: bool = False
    """Whether all that follows its first argument is left to another program."""
    variable_prefix: str = ""
    """Set if every option can also be given by an environment variable."""
    function: str = ""
    """Set if its options are the parameters of a function."""

    def open(self) -> None:
        self.open_options = self.open_commands = True

    def walk(self) -> Iterator[tuple[tuple[str, ...], "Command"]]:
        """This command and each one below it, with the words that lead there."""
        pending: list[tuple[tuple[str, ...], Command]] = [((), self)]
        seen = {self}
        for words, command in pending:
            yield words, command
            for name, below in command.commands.items():
                if below not in seen:
                    seen.add(below)
                    pending.append(((*words, name), below))


@dataclass(eq=False)
class Program:
    root: Command
    doubtful: frozenset[str] = frozenset()
    """Words that its code may accept somewhere, although no command was seen to."""

    def options(self) -> list[Option]:
        commands = (command for _, command in self.root.walk())
        return [option for command in commands for option in command.options + command.inherited]


def options_at(chain: list[Command]) -> list[Option]:
    """The options that hold for the last of some nested commands."""
    return [*chain[-1].options, *(option for command in chain for option in command.inherited)]


def named(options: list[Option], name: str) -> list[Option]:
    return [option for option in options if name in option.names]
