"""An option, a short form or a choice that the project's command line doesn't have."""

import re
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.commands.command_lines import CommandLine, Invocation, resolve_command_line
from doccheck.index.commands.flags import (
    flag_removal,
    flag_sharing_a_word,
    literal_flag_like,
    misspelt_flag,
    place_of,
    similar_flag,
    spellings,
)
from doccheck.index.commands.model import Command, Option, Program, named, options_at
from doccheck.index.commands.named_options import (
    OptionContext,
    declarations,
    described_command,
    may_be_foreign,
)
from doccheck.index.commands.programs import programs_for
from doccheck.index.project import Project
from doccheck.index.python.removed_names import was_mentioned
from doccheck.index.python.values import Unknown
from doccheck.index.words import nearest, users_of
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.help_output import helps_in
from doccheck.mentions.options import Mention, mentions_in
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.runs import Run, runs_in
from doccheck.models import Claim, Evidence, Lookup, Reason
from doccheck.patterns import regex
from doccheck.rules.commands.argument_counts import count_claims
from doccheck.rules.query import (
    FOREIGN,
    Query,
    absent,
    as_inference,
    found,
    listed,
    removed,
    unknown,
    unresolved,
)
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.located import Located

_OPTION = regex(r"(--?[A-Za-z](?:[\w.-]*\w)?)(?:=(.*))?", re.DOTALL)
_VALUE = regex(r"[a-z0-9][\w.-]*")
_QUOTED_VALUE = r"""[*_]*(?:`["']?[\w.+-]+["']?`|'[\w.+-]+'|"[\w.+-]+")[*_]*"""
_CHOICES = regex(
    r"\b(?:(?:options|choices|(?:possible|allowed|valid|accepted|supported) values)(?:\W*:| are:?)"
    r"|one of:?)[\s*_]*"
    rf"({_QUOTED_VALUE}(?:(?:[\s,|/]|\bor\b|\band\b)+{_QUOTED_VALUE})+)",
    re.IGNORECASE,
)


def find(document: Document) -> Iterator[Claim]:
    for run in runs_in(document):
        yield from _in_run(document, run)
        yield from count_claims(RULE.id, document, run)
    for mention in mentions_in(document):
        yield from _in_mention(document, mention)
    for pasted in helps_in(document):
        for flag in pasted.flags:
            query = OptionUse(line=pasted.with_word(flag.text, document.path), is_guess=True)
            excuses = excuses_at(document, pasted.block, flag)
            subject = f"{pasted.words[0]} {flag.text}"
            yield document.claim(RULE.id, flag, pasted.block, query, subject, excuses=excuses)


def _in_run(document: Document, run: Run) -> Iterator[Claim]:
    block, name = run.command.block, run.program.text
    for index, word in enumerate(run.words):
        option = _OPTION.fullmatch(word.text)
        value: Located | None = None
        if option:
            excuses = run.excuses + placeholder_excuses(option[1], "option")
            use = OptionUse(line=run.up_to(index, document.path), is_guess=run.is_guess)
            yield document.claim(
                RULE.id, word.group(option, 1), block, use, f"{name} {option[1]}", excuses=excuses
            )
            value = word.group(option, 2) if option[2] else None
        elif index and (before := _OPTION.fullmatch(run.words[index - 1].text)) and not before[2]:
            value = word
        if value and _VALUE.fullmatch(value.text):
            choice = ValueUse(line=run.up_to(index, document.path), is_guess=run.is_guess)
            yield document.claim(
                RULE.id, value, block, choice, f"{name} {value.text}", excuses=run.excuses
            )


def _in_mention(document: Document, mention: Mention) -> Iterator[Claim]:
    block, first = mention.block, mention.flags[0].text
    excuses = excuses_at(document, block, mention.flags[0])
    for flag in mention.flags:
        shorts = tuple(short.text for short in mention.shorts)
        query = OptionMention(context=mention.context, flag=flag.text, shorts=shorts)
        yield document.claim(
            RULE.id, flag, block, query, excuses=excuses + placeholder_excuses(flag.text, "option")
        )
    if len(mention.flags) > 1:
        return
    for short in mention.shorts:
        form = ShortForm(context=mention.context, flag=first, short=short.text)
        yield document.claim(RULE.id, short, block, form, f"{first} {short.text}", excuses=excuses)
    for text in mention.description if mention.is_entry else ():
        if listing := _CHOICES.search(text.text):
            values = text.group(listing, 1)
            for match in re.finditer(r"""(?<=[`'"])\w[\w.+-]*(?=[`'"])""", values.text):
                choice = ListedChoice(context=mention.context, flag=first, value=match[0])
                yield document.claim(
                    RULE.id,
                    values.group(match),
                    block,
                    choice,
                    f"{first} {match[0]}",
                    excuses=excuses,
                )


class OptionUse(Query):
    line: CommandLine
    is_guess: bool = False
    """Whether the program may be the reader's own."""

    def form_and_target(self) -> tuple[str, str]:
        return f"arguments given to `{self.line.program}`", ""

    def look_up(self, project: Project) -> Evidence:
        invocation = resolve_command_line(project, self.line)
        if isinstance(invocation, Unknown):
            is_ours = invocation.reason is not Reason.FOREIGN
            return (is_ours and self._by_name_alone(project)) or unresolved(invocation)
        return as_inference(self._judge(project, invocation), self.is_guess)

    def _by_name_alone(self, project: Project) -> Evidence | None:
        """Where the command is not known, history still tells of an option that is gone."""
        flag = self.line.words[-1].partition("=")[0]
        # A framework may make the option from a parameter.
        spelt = (flag, flag.lstrip("-").replace("-", "_"))
        is_unused = flag.startswith("--") and not any(users_of(project, each) for each in spelt)
        removal = flag_removal(project, flag) if is_unused else None
        if removal and was_mentioned(project, self.line.page, flag, removal):
            return removed(f"the option `{flag}`", removal)
        if is_unused and (like := literal_flag_like(project, flag)):
            summary = f"no code here has the option `{flag}`"
            return absent(summary, like.place, inferred=True, suggestion=like.name)
        return None

    def _judge(self, project: Project, invocation: Invocation) -> Evidence:
        program, reading, title = invocation
        if reading.role != "option":
            return FOREIGN
        if reading.option:
            return found(place_of(project, reading.option.origin, reading.name))
        return _missing_option(project, program, reading.chain, reading.name, title)


class ValueUse(OptionUse):
    """A word that the option before it may have choices for."""

    def _by_name_alone(self, project: Project) -> None:
        return None

    def _judge(self, project: Project, invocation: Invocation) -> Evidence:
        reading = invocation.reading
        if reading.option is None or reading.role == "argument":
            return FOREIGN
        return judge_choice(project, reading.option, self.line.words[-1].rpartition("=")[2])


class OptionMention(Query):
    """A long option in prose, or in an option reference."""

    context: OptionContext
    flag: str
    shorts: tuple[str, ...] = ()
    """Those that are given as its short forms."""

    def look_up(self, project: Project) -> Evidence:
        subject = described_command(project, self.context)
        if subject is None:
            return self._anywhere(project)
        if options := named(subject.options, self.flag):
            return found(place_of(project, options[0].origin, self.flag))
        if subject.is_named:
            return _missing_option(
                project, subject.program, subject.chain, self.flag, subject.title
            )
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

    def _anywhere(self, project: Project) -> Evidence:
        users = users_of(project, self.flag)
        if "product" in users:
            return found(inferred=True)
        if "other" in users or may_be_foreign(project, self.context):
            return unknown("it may be another program's", Reason.MAY_BE_FOREIGN)
        programs = programs_for(project, self.context.page).values()
        options = [option for program in programs for option in program.options()]
        commands = [command for program in programs for _, command in program.root.walk()]
        if declared := named(options, self.flag):
            return found(place_of(project, declared[0].origin, self.flag))
        if any(self.flag in program.doubtful for program in programs):
            return unknown("the program's code mentions it", Reason.USED_ELSEWHERE)
        if self.flag.startswith("--no-") and "product" in users_of(project, f"--{self.flag[5:]}"):
            return unknown("it may be derived from its opposite", Reason.COMPUTED)
        if removal := flag_removal(project, self.flag, (each.function for each in commands)):
            if not was_mentioned(project, self.context.page, self.flag, removal):
                return unknown("the page took it up after its removal", Reason.MAY_BE_FOREIGN)
            new = removal.renamed_to
            still_there = new is not None and (new in spellings(options) or users_of(project, new))
            return removed(
                f"the option `{self.flag}`", removal, replacement=new if still_there else None
            )
        if not users and "product" in users_of(project, whole := f"-{self.flag}"):
            return absent(f"the option `{self.flag}` lacks a dash", inferred=True, suggestion=whole)
        paired = [option for short in self.shorts for option in named(options, short)]
        meant = misspelt_flag(self.flag, options) or flag_sharing_a_word(self.flag, paired)
        if meant and not users:
            place = place_of(project, named(options, meant)[0].origin, meant)
            return absent(
                f"there is no option `{self.flag}`", place, inferred=True, suggestion=meant
            )
        if not users and self._is_among_ours(project):
            return absent(f"no code here has the option `{self.flag}`", inferred=True)
        return unknown("it may be another program's", Reason.MAY_BE_FOREIGN)

    def _is_among_ours(self, project: Project) -> bool:
        """Whether the options in a row with it are the project's, and no parameter may make it."""
        others = self.context.enumerated
        are_ours = bool(others) and all("product" in users_of(project, each) for each in others)
        return are_ours and not users_of(project, self.flag.lstrip("-").replace("-", "_"))


class ShortForm(OptionMention):
    """`-s` given as the short form of `--flag`."""

    short: str

    def look_up(self, project: Project) -> Evidence:
        options, is_meant = declarations(project, self.context, self.flag)
        if not options:
            return unknown(
                "the long form is not one of this project's options", Reason.MAY_BE_FOREIGN
            )
        place = place_of(project, options[0].origin, self.flag)
        if named(options, self.short) or named(options, f"{self.short}="):
            return found(place)
        subject = described_command(project, self.context)
        keys = {option.key for option in options} - {""}
        programs = programs_for(project, self.context.page).values()
        others = subject.options if subject else [o for each in programs for o in each.options()]
        if any(each.key in keys for each in named(others, self.short)):
            return unknown("the two may be declared apart", Reason.AMBIGUOUS)
        shorts = [name for name in options[0].names if not name.startswith("--")]
        # A sentence also lists options that are alternatives.
        if subject is None and self.short.lower() not in map(str.lower, shorts):
            return unknown("the two may be different options", Reason.AMBIGUOUS)
        summary = f"is `{shorts[0]}`" if shorts else "doesn't exist"
        return absent(
            f"the short form of `{self.flag}` {summary}",
            place,
            inferred=not (is_meant and subject and subject.is_named),
            suggestion=shorts[0] if shorts else None,
        )


class ListedChoice(OptionMention):
    value: str

    def look_up(self, project: Project) -> Evidence:
        options, is_meant = declarations(project, self.context, self.flag)
        if not options or any(option.choices is None for option in options):
            return unknown("the option has no fixed choices", Reason.UNDECLARED)
        option = next((each for each in options if each.allows(self.value)), options[0])
        evidence = judge_choice(project, option, self.value)
        return as_inference(evidence, not is_meant)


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


def _missing_option(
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


RULE = Rule(
    id="unknown-option",
    summary="An option, its short form or a value is not one that the command line accepts.",
    explanation="""
        Options are read from argparse, optparse, click, typer and cleo, without running them.
        They are checked in shell blocks, in inline code, and in option references: lists, tables
        and headings that begin with a flag. So are short forms, and values against `choices`.
        An option in the pasted output of `--help` that its command lacks is a warning. So is a
        command in a shell block that ends without an option's value, or has too many arguments.

        It is an error when the page runs one of the project's programs with the option, or lists
        it under that command's heading. A flag on its own in prose may be anyone's. It is a
        warning only if history shows that the project removed it, or if it nearly spells one of
        the project's options, is given with that one's short form or in a row of them, and no other
        program is named beside it. For a program whose declarations can't be read, it takes
        history, or a flag in the code that is much like it.

        Commands that pass unknown options on, flags that scripts or code in another language use,
        and pages that teach the reader to write a command line are left alone.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
                scripts = { shop = "shop:main" }
            """,
            "shop.py": """
                import argparse

                def main():
                    parser = argparse.ArgumentParser()
                    parser.add_argument("--currency")
                    parser.parse_args()
            """,
        },
        wrong="Run `shop --money EUR`.",
        right="Run `shop --currency EUR`.",
    ),
    find=find,
)
