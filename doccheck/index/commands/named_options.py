"""Finds the command that an option belongs to, where a page names it apart from a command line."""

from dataclasses import dataclass
from typing import NamedTuple

from doccheck.index.commands.flags import spellings
from doccheck.index.commands.model import Command, Option, Program, named, options_at
from doccheck.index.commands.programs import programs_for
from doccheck.index.packaging.distributions import normalise, own_names
from doccheck.index.project import Project


class OptionContext(NamedTuple):
    """What a page says around an option."""

    page: str
    others: tuple[str, ...] = ()
    """The programs that the page names beside the flag, or runs with it."""
    is_readers: bool = False
    """Whether the page shows how to write a program, which may be the one with the flag."""
    is_listed: bool = False
    """Whether it is an entry of an option reference, or one refers to it."""
    headings: tuple[str, ...] = ()
    siblings: tuple[str, ...] = ()
    """The long options of the other entries under the same heading."""
    enumerated: tuple[str, ...] = ()
    """The long options that a sentence gives in one row with it."""


@dataclass
class DescribedCommand:
    """The command that a part of an option reference describes."""

    title: str
    program: Program
    chain: list[Command]
    is_named: bool
    """Whether a heading names it. If not, the options of every command count."""

    @property
    def options(self) -> list[Option]:
        if not self.is_named:
            return self.program.options()
        below = (option for _, command in self.chain[-1].walk() for option in command.options)
        return [*options_at(self.chain), *(o for c in self.chain[:-1] for o in c.options), *below]


def described_command(project: Project, context: OptionContext) -> DescribedCommand | None:
    if not context.is_listed or context.is_readers:
        return None
    programs = programs_for(project, context.page)
    for name, program in programs.items():
        chain, words, is_exact = _under_headings(name, program, context.headings)
        command = DescribedCommand(" ".join([name, *words]), program, chain, is_named=True)
        if chain and _fits(context.siblings, command, is_exact):
            return command
    for name, program in programs.items():
        command = DescribedCommand(name, program, [program.root], is_named=False)
        if len(context.siblings) > 1 and _fits(context.siblings, command, is_exact=False):
            return command
    return None


def may_be_foreign(project: Project, context: OptionContext) -> bool:
    ours = own_names(project, context.page)
    return context.is_readers or any(normalise(other) not in ours for other in context.others)


def declarations(project: Project, context: OptionContext, flag: str) -> tuple[list[Option], bool]:
    """The options that a flag may be, and whether the page shows that they are meant."""
    if command := described_command(project, context):
        own = named(options_at(command.chain), flag) if command.is_named else []
        return own or named(command.options, flag), True
    if may_be_foreign(project, context) or len(context.siblings) > 1:
        return [], False
    programs = programs_for(project, context.page).values()
    return [each for program in programs for each in named(program.options(), flag)], False


def _fits(siblings: tuple[str, ...], command: DescribedCommand, is_exact: bool) -> bool:
    """Whether enough of the other entries are options of a command."""
    known = len(set(siblings) & set(spellings(command.options)))
    if is_exact:
        return 2 * known >= len(siblings) - 1
    return 3 * known >= 2 * len(siblings) > 0


def _under_headings(
    name: str, program: Program, headings: tuple[str, ...]
) -> tuple[list[Command], list[str], bool]:
    """The innermost command that headings name, its words, and whether they spell it exactly."""
    best: tuple[list[Command], list[str], bool] = ([], [], False)
    for heading in headings:
        written = [word for word in heading.split() if word.lower() not in ("$", "the", "command")]
        words = [word.lower() for word in written]
        is_qualified = words[:1] == [name]
        words = words[is_qualified:]
        for path in ([*best[1], *words], words):
            chain = _descend(program.root, path)
            if chain and (words or is_qualified):
                is_exact = bool(words) and (is_qualified or written == words)
                best = chain, path, is_exact
                break
    # A page that is only titled after the program may describe any of its commands.
    return best if best[1] or not program.root.is_group else ([], [], False)


def _descend(root: Command, words: list[str]) -> list[Command]:
    chain = [root]
    for word in words:
        if word not in chain[-1].commands:
            return []
        chain.append(chain[-1].commands[word])
    return chain
