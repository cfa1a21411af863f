"""Puts a repository's words into Markdown so that they stay words."""

import re

from doccheck.report.phrases import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$!]")
# GitHub makes links of these whatever is escaped in them, but not inside code.
_CODE_OR_LINKED = re.compile(r"`([^`]+)`|((?<!\S)\S*?(?:://|www\.|@|#\d)\S*)")


def code(text: str, *, in_table: bool = False) -> str:
    text = printable(" ".join(text.split()))
    if not text:
        return ""
    ticks = "`" * (_longest_ticks(text) + 1)
    padded = f" {text} " if "`" in text else text
    return ticks + (padded.replace("|", "\\|") if in_table else padded) + ticks


def prose(text: str, *, in_table: bool = False) -> str:
    """A sentence whose backticks mark code. It must not begin a line, where more is markup."""
    text = printable(" ".join(text.split()))
    parts, position = [], 0
    for match in _CODE_OR_LINKED.finditer(text):
        between = _MARKUP.sub(r"\\\g<0>", text[position : match.start()])
        # Two spans that touch would read as one longer run of backticks.
        parts += [between or " ", code(match[1] or match[2], in_table=in_table)]
        position = match.end()
    return "".join([*parts, _MARKUP.sub(r"\\\g<0>", text[position:])]).strip()


def fenced(text: str) -> str:
    fence = "`" * max(3, _longest_ticks(text) + 1)
    return "\n".join([f"{fence}text", *map(printable, text.split("\n")), fence])


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
