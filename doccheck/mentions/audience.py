"""Tells pages about working on the repository from pages about the reader's own project."""

import re

from doccheck.documents import Block
from doccheck.mentions.commands import Command
from doccheck.patterns import regex

_CONTRIBUTORS_PAGE = regex(
    r"contribut|develop|hacking|maintain|releasing|(?:^|/)(?:agents|claude|gemini|copilot-instructions)\.md$",
    re.IGNORECASE,
)
_CONTRIBUTORS_HEADING = regex(
    r"contribut|develop|hacking|from source|\btest(?:s|ing)\b", re.IGNORECASE
)


def is_for_contributors(path: str, block: Block) -> bool:
    """Whether commands in a block are meant to be run in a checkout of this repository."""
    if block.docstring:
        return False
    if _CONTRIBUTORS_PAGE.search(path):
        return True
    is_readme = path.rpartition("/")[2].lower().startswith("readme")
    return is_readme and any(_CONTRIBUTORS_HEADING.search(each.plain) for each in block.headings)


def folders_entered(commands: list[Command], index: int) -> tuple[str, ...]:
    """Where `cd` has gone, under the same heading, before one of a page's commands."""
    headings = commands[index].block.headings
    folders = []
    for command in reversed(commands[:index]):
        if command.block.headings != headings:
            break
        if command.program in ("cd", "pushd") and len(command.words) > 1:
            folders.append(command.words[-1].text)
    return tuple(reversed(folders))
