"""Tells pages about working on the repository from pages about the reader's own project."""

import re

from doccheck.documents import Block
from doccheck.index.paths import is_for_agents
from doccheck.mentions.commands import Command
from doccheck.patterns import regex

_CONTRIBUTORS_PAGE = regex(
    r"(?:^|[/_-])(?:contribut|develop(?:ment|ing)?[./]|hacking|maintain|releasing"
    r"|release[-_]process|architecture\.|internals?/|\.github/)",
    re.IGNORECASE,
)
_CONTRIBUTORS_HEADING = regex(
    r"\b(?:contribut\w+|^develop(?:ment|ing)$|hacking|from source|running (?:the )?tests"
    r"|(?:repo\w*|project|code|source) (?:layout|structure))\b",
    re.IGNORECASE,
)
_CONTRIBUTORS_HEADING_IN_README = regex(r"develop|\btest(?:s|ing)\b", re.IGNORECASE)


def is_for_contributors(path: str, block: Block) -> bool:
    """Whether a block is addressed to someone who has this repository checked out."""
    if block.docstring:
        return block.docstring.kind == "module"
    if is_for_agents(path) or _CONTRIBUTORS_PAGE.search(path):
        return True
    titles = [heading.plain for heading in block.headings]
    if is_readme(path) and (
        "/" in path or any(map(_CONTRIBUTORS_HEADING_IN_README.search, titles))
    ):
        return True
    return any(map(_CONTRIBUTORS_HEADING.search, titles))


def is_readme(path: str) -> bool:
    return path.rpartition("/")[2].lower().startswith("readme")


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
