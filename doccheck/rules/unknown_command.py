"""A subcommand, a script or a runnable module that the project doesn't have."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.evidence.invocations import CommandUse
from doccheck.evidence.launches import ModuleRun, ScriptUse
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.reading.invocations import Run, runs_in
from doccheck.rules.rule import Example, Rule

MAX_DEPTH = 3
_COMMAND = regex(r"[a-z][a-z0-9_:-]*[a-z0-9]")
_STAND_IN = regex(r"(?:sub-?)?command|cmd|foo|bar|xyz|xxx|(?:my|your|some)[-_]?\w.*")
_PLUGIN = regex(r"plug-?in|extension|add-?on|alias", re.IGNORECASE)


def find(document: Document) -> Iterator[Claim]:
    for run in runs_in(document):
        command, name = run.command, run.program.text
        if run.launch == "module":
            query = ModuleRun(page=document.path, module=name)
            yield document.claim(RULE.id, run.program, command.block, query)
        elif run.launch == "script" and _is_surely_a_program(run):
            script = ScriptUse(page=document.path, script=name)
            yield document.claim(RULE.id, run.program, command.block, script)
        candidates = [i for i, word in enumerate(run.words) if _COMMAND.fullmatch(word.text)]
        for index in candidates[:MAX_DEPTH]:
            word = run.words[index]
            if not _STAND_IN.fullmatch(word.text):
                use = CommandUse(
                    **run.query(document.path, index),
                    is_guess=run.is_guess or not command.is_certain,
                    speaks_of_plugins=_section(command.block) in document.derived(_about_plugins),
                )
                yield document.claim(RULE.id, word, command.block, use, f"{name} {word.text}")


def _is_surely_a_program(run: Run) -> bool:
    has_option = any(word.text.startswith("--") for word in run.words)
    return (run.command.is_certain or has_option) and run.program.text.islower()


def _section(block: Block) -> Block | None:
    return block.headings[-1] if block.headings else None


def _about_plugins(document: Document) -> set[Block | None]:
    return {
        _section(block)
        for block in document.blocks
        if any(_PLUGIN.search(each.text.text) for each in (block, *block.headings))
    }


RULE = Rule(
    id="unknown-command",
    summary="A command line runs a subcommand, script or module that the project doesn't have.",
    explanation="""
        Commands in shell blocks and inline code are checked against the project's scripts, and
        against the subcommands that they declare with argparse, click, typer or cleo. So are
        `python -m package.module` and `python path/to/script.py`. No code is run.

        A missing subcommand or module is an error. It is a warning where the words may be no
        command, as in inline code or a block without a language or a prompt. A script is reported,
        as a warning, only if it is named after the project or nearly as one of its scripts.

        Where plugins or a custom group may add commands, only a misspelling or a command that
        history shows was removed is reported. Other programs and program output are left alone.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
                scripts = { shop = "shop:main" }
            """,
            "shop.py": """
                import click

                @click.group()
                def main(): ...

                @main.command()
                def restock(): ...
            """,
        },
        wrong="""
            ```sh
            shop refill
            ```
        """,
        right="""
            ```sh
            shop restock
            ```
        """,
    ),
    find=find,
)
