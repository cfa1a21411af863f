"""An option, a short form or a choice that the project's command line doesn't have."""

import re
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.commands.flags import place_of
from doccheck.index.commands.model import Program, named
from doccheck.index.commands.parsing import Reading
from doccheck.index.project import Project
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.options import Mention, mentions_in
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.runs import Run, runs_in
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.commands.invocation import Invocation, judge_choice, missing_option
from doccheck.rules.commands.named_options import OptionMention
from doccheck.rules.query import FOREIGN, absent, found, unknown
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
    for mention in mentions_in(document):
        yield from _in_mention(document, mention)


def _in_run(document: Document, run: Run) -> Iterator[Claim]:
    block, name = run.command.block, run.program.text
    for index, word in enumerate(run.words):
        option = _OPTION.fullmatch(word.text)
        value: Located | None = None
        if option:
            excuses = run.excuses + placeholder_excuses(option[1], "option")
            use = OptionUse(**run.query(document.path, index), is_guess=run.is_guess)
            yield document.claim(
                RULE.id, word.group(option, 1), block, use, f"{name} {option[1]}", excuses=excuses
            )
            value = word.group(option, 2) if option[2] else None
        elif index and (before := _OPTION.fullmatch(run.words[index - 1].text)) and not before[2]:
            value = word
        if value and _VALUE.fullmatch(value.text):
            choice = ValueUse(**run.query(document.path, index), is_guess=run.is_guess)
            yield document.claim(
                RULE.id, value, block, choice, f"{name} {value.text}", excuses=run.excuses
            )


def _in_mention(document: Document, mention: Mention) -> Iterator[Claim]:
    block, first = mention.block, mention.flags[0].text
    excuses = excuses_at(document, block, mention.flags[0])
    for flag in mention.flags:
        query = OptionMention(**mention.query, flag=flag.text)
        yield document.claim(
            RULE.id, flag, block, query, excuses=excuses + placeholder_excuses(flag.text, "option")
        )
    if len(mention.flags) > 1 or not mention.is_entry:
        return
    for short in mention.shorts:
        form = ShortForm(**mention.query, flag=first, short=short.text)
        yield document.claim(RULE.id, short, block, form, f"{first} {short.text}", excuses=excuses)
    for text in mention.description:
        if listing := _CHOICES.search(text.text):
            values = text.group(listing, 1)
            for match in re.finditer(r"""(?<=[`'"])\w[\w.+-]*(?=[`'"])""", values.text):
                choice = ListedChoice(**mention.query, flag=first, value=match[0])
                yield document.claim(
                    RULE.id,
                    values.group(match),
                    block,
                    choice,
                    f"{first} {match[0]}",
                    excuses=excuses,
                )


class OptionUse(Invocation):
    def judge(self, project: Project, program: Program, reading: Reading, title: str) -> Evidence:
        if reading.role != "option":
            return FOREIGN
        if reading.option:
            return found(place_of(project, reading.option.origin, reading.name))
        return missing_option(project, program, reading.chain, reading.name, title)


class ValueUse(Invocation):
    """A word that the option before it may have choices for."""

    def judge(self, project: Project, program: Program, reading: Reading, title: str) -> Evidence:
        if reading.option is None or reading.role == "argument":
            return FOREIGN
        return judge_choice(project, reading.option, self.words[-1].rpartition("=")[2])


class ShortForm(OptionMention):
    """`-s` given as the short form of `--flag`."""

    short: str

    def look_up(self, project: Project) -> Evidence:
        options, is_meant = self.declarations(project)
        if not options:
            return unknown(
                "the long form is not one of this project's options", Reason.MAY_BE_FOREIGN
            )
        place = place_of(project, options[0].origin, self.flag)
        if named(options, self.short):
            return found(place)
        subject = self.subject(project)
        keys = {option.key for option in options} - {""}
        if subject is None or any(each.key in keys for each in named(subject.options, self.short)):
            return unknown("the two may be declared apart", Reason.AMBIGUOUS)
        shorts = [name for name in options[0].names if not name.startswith("--")]
        summary = f"is `{shorts[0]}`" if shorts else "doesn't exist"
        return absent(
            f"the short form of `{self.flag}` {summary}",
            place,
            inferred=not (is_meant and subject.is_named),
            suggestion=shorts[0] if shorts else None,
        )


class ListedChoice(OptionMention):
    value: str

    def look_up(self, project: Project) -> Evidence:
        options, is_meant = self.declarations(project)
        if not options or any(option.choices is None for option in options):
            return unknown("the option has no fixed choices", Reason.UNDECLARED)
        option = next((each for each in options if each.allows(self.value)), options[0])
        evidence = judge_choice(project, option, self.value)
        return evidence.model_copy(update={"inferred": not is_meant})


RULE = Rule(
    id="unknown-option",
    summary="An option, its short form or a value is not one that the command line accepts.",
    explanation="""
        Options are read from argparse, click, typer and cleo declarations, without running them.
        They are checked in shell blocks, in inline code, and in option references: lists, tables
        and headings that begin with a flag. So are short forms, and values against `choices`.

        It is an error when the page runs one of the project's programs with the option, or lists
        it under that command's heading. A flag on its own in prose may be anyone's. It is a
        warning only if history shows that the project removed it, or if it nearly spells one of
        the project's options, and no other program is named beside it.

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
