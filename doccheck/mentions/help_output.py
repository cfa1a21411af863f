"""Finds the options and commands in the pasted output of `--help`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from doccheck.documents import Block, Document, Located
from doccheck.index.commands.command_lines import CommandLine
from doccheck.mentions.runs import PYTHON
from doccheck.patterns import regex

_USAGE = regex(
    r"^[ \t]*(?i:usage):\s+(?P<stated>\w[\w.-]*(?: (?:-m|[a-z][\w.-]*))*)"
    r"|^(?:[$%>] )?(?P<run>\w[\w.-]*(?: (?:-m|[a-z][\w.-]*))*) (?:--help|-h)$",
    re.MULTILINE,
)
_MARGIN = r"[ \t│|*]*"
_OPTIONS = regex(rf"{_MARGIN}(?P<row>--?[A-Za-z](?:\S| (?! )| +(?=--?[A-Za-z]))*)")
_FLAG = regex(r"(?:^|(?<=[,/] )|(?<=  )|(?<=/))--?[A-Za-z](?:[\w-]*\w)?(?![\w\[<{-])")
_COMMAND = regex(rf"(?=[ │]){_MARGIN}(?P<row>[a-z][\w-]*)\*?  +\S")
_LONGEST_SHORT_FORM = 6


@dataclass
class Help:
    block: Block
    words: list[str]
    """The program and its subcommands."""
    flags: list[Located] = field(default_factory=list)
    commands: list[Located] = field(default_factory=list)
    """Positional arguments look the same."""

    def with_word(self, word: str, page: str) -> CommandLine:
        program, *rest = self.words
        if PYTHON.fullmatch(program) and len(rest) > 1 and rest[0] == "-m":
            return CommandLine(page, rest[1], "module", (*rest[2:], word))
        return CommandLine(page, program, "script", (*rest, word))


def helps_in(document: Document) -> list[Help]:
    return document.derived(_read_helps)


def _read_helps(document: Document) -> list[Help]:
    return [each for block in document.blocks if block.kind == "code" for each in _in_block(block)]


def _in_block(block: Block) -> Iterator[Help]:
    starts = list(_USAGE.finditer(block.text.text))
    for usage, following in zip_longest(starts, starts[1:]):
        output = block.text.slice(usage.end(), following.start() if following else None)
        # A usage's own further lines come before the first blank one, and a prompt ends it all.
        start, end = output.text.find("\n\n"), f"{output.text}\n$ ".find("\n$ ")
        lines = output.slice(start, end).lines() if 0 <= start < end else []
        flags = [row.group(m) for row in _rows(lines, _OPTIONS) for m in _FLAG.finditer(row.text)]
        if flags:
            words = (usage["stated"] or usage["run"]).split()
            yield Help(block, words, flags, list(_rows(lines, _COMMAND)))


def _rows(lines: list[Located], pattern: re.Pattern[str]) -> Iterator[Located]:
    """The rest of a wrapped description may look like a row, but it is indented further."""
    matches = [(line, match) for line in lines if (match := pattern.match(line.text))]
    margin = min((match.start("row") for _, match in matches), default=0)
    for line, match in matches:
        if match.start("row") <= margin + _LONGEST_SHORT_FORM:
            yield line.group(match, "row")
