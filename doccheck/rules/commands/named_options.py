"""Options that a page names apart from any command line: in prose, and in option references."""

from dataclasses import dataclass

from doccheck.index.commands.flags import (
    flag_removal,
    misspelt_flag,
    place_of,
    similar_flag,
    spellings,
)
from doccheck.index.commands.model import Command, Option, Program, named, options_at
from doccheck.index.commands.programs import programs_for
from doccheck.index.packaging.distributions import normalise, own_names
from doccheck.index.project import Project
from doccheck.index.words import users_of
from doccheck.models import Evidence, Lookup, Reason
from doccheck.rules.commands.invocation import missing_option
from doccheck.rules.query import Query, absent, found, removed, unknown


@dataclass
class _Subject:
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


class OptionMention(Query):
    page: str
    flag: str
    others: tuple[str, ...] = ()
    """The programs that the page names beside the flag, or runs with it."""
    is_readers: bool = False
    """Whether the page shows how to write a program, which may be the one with the flag."""
    is_listed: bool = False
    """Whether it is an entry of an option reference, or one refers to it."""
    headings: tuple[str, ...] = ()
    siblings: tuple[str, ...] = ()
    """The long options of the other entries under the same heading."""

    def look_up(self, project: Project) -> Evidence:
        subject = self.subject(project)
        if subject is None:
            return self._anywhere(project)
        if options := named(subject.options, self.flag):
            return found(place_of(project, options[0].origin, self.flag))
        if subject.is_named:
            return missing_option(project, subject.program, subject.chain, self.flag, subject.title)
        evidence = self._anywhere(project)
        is_open = any(command.open_options for _, command in subject.program.root.walk())
        is_known = self.flag in subject.program.doubtful or users_of(project, self.flag)
        if evidence.status is not Lookup.UNKNOWN or is_open or is_known:
            return evidence
        return absent(
            f"`{subject.title}` has no option `{self.flag}`",
            place_of(project, subject.program.root.origin),
            inferred=True,
            suggestion=similar_flag(self.flag, subject.options),
        )

    def subject(self, project: Project) -> _Subject | None:
        if not self.is_listed or self.is_readers:
            return None
        programs = programs_for(project, self.page)
        for name, program in programs.items():
            chain, words, is_exact = _under_headings(name, program, self.headings)
            subject = _Subject(" ".join([name, *words]), program, chain, is_named=True)
            if chain and self._fits(subject, is_exact):
                return subject
        for name, program in programs.items():
            subject = _Subject(name, program, [program.root], is_named=False)
            if len(self.siblings) > 1 and self._fits(subject, is_exact=False):
                return subject
        return None

    def _fits(self, subject: _Subject, is_exact: bool) -> bool:
        """Whether the other entries bear out that they describe this command."""
        known = len(set(self.siblings) & set(spellings(subject.options)))
        if is_exact:
            return 2 * known >= len(self.siblings) - 1
        return 3 * known >= 2 * len(self.siblings) > 0

    def is_foreign(self, project: Project) -> bool:
        ours = own_names(project, self.page)
        return self.is_readers or any(normalise(other) not in ours for other in self.others)

    def _anywhere(self, project: Project) -> Evidence:
        users = users_of(project, self.flag)
        if "product" in users:
            return found(inferred=True)
        if "other" in users or self.is_foreign(project):
            return unknown("it may be another program's", Reason.MAY_BE_FOREIGN)
        programs = programs_for(project, self.page).values()
        options = [option for program in programs for option in program.options()]
        commands = [command for program in programs for _, command in program.root.walk()]
        if declared := named(options, self.flag):
            return found(place_of(project, declared[0].origin, self.flag))
        if any(self.flag in program.doubtful for program in programs):
            return unknown("the program's code mentions it", Reason.USED_ELSEWHERE)
        if self.flag.startswith("--no-") and "product" in users_of(project, f"--{self.flag[5:]}"):
            return unknown("it may be derived from its opposite", Reason.COMPUTED)
        if removal := flag_removal(project, self.flag, (each.function for each in commands)):
            new = removal.renamed_to
            still_there = new is not None and (new in spellings(options) or users_of(project, new))
            return removed(
                f"the option `{self.flag}`", removal, replacement=new if still_there else None
            )
        if not users and (meant := misspelt_flag(self.flag, options)):
            place = place_of(project, named(options, meant)[0].origin, meant)
            return absent(
                f"there is no option `{self.flag}`", place, inferred=True, suggestion=meant
            )
        return unknown("it may be another program's", Reason.MAY_BE_FOREIGN)

    def declarations(self, project: Project) -> tuple[list[Option], bool]:
        """The options that the flag may be, and whether the page shows that they are meant."""
        if subject := self.subject(project):
            own = named(options_at(subject.chain), self.flag) if subject.is_named else []
            return own or named(subject.options, self.flag), True
        if self.is_foreign(project) or len(self.siblings) > 1:
            return [], False
        programs = programs_for(project, self.page).values()
        return [each for program in programs for each in named(program.options(), self.flag)], False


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
