"""Splits a line of a shell, POSIX or Windows, into simple commands and their words."""

import re
from dataclasses import dataclass, field

from doccheck.patterns import regex
from doccheck.syntax.located import Located

_TOKEN = regex(
    r"""(?P<space>[ \t]+|[\\^`][ \t]*\n(?:[ \t]*> (?=[ \t]*-))?)
    |(?P<newline>\n)
    |(?P<comment>\#.*|//[ ].*)
    |(?P<heredoc><<-?[ ]*["']?(?P<terminator>[A-Za-z_]\w*)["']?)
    |(?P<separator>&&|\|\||\|&?|;+|&(?!>)|[()])
    |(?P<duplication>\d?>&[\d-])
    |(?P<word>(?:<\w[^<>\n]{0,60}(?<![ ])>|\[[^\[\]\n]{0,200}\]|[$<]\((?:[^()\n]|\([^()\n]*\))*\)
        |"(?:\\.|\\\n|[^"\\]){0,2000}"|(?<![A-Za-z])'[^']{0,2000}'|\\\S|\|(?=[\w-])|`[^`\n]+`
        |(?!\d[<>])[^\s|&;()<>\\^`]|[\\^`](?![ \t]*\n))+)
    |(?P<redirection>[\d&]?(?:>>?|<{1,3}))
    |.""",
    re.VERBOSE,
)
_QUOTED = regex(r"""(["'])(.*?)\1""", re.DOTALL)


@dataclass(slots=True)
class SimpleCommand:
    words: list[Located] = field(default_factory=list)
    """Unquoted."""
    outputs: list[Located] = field(default_factory=list)
    """The files that it writes by redirection."""


def split_line(source: Located, position: int) -> tuple[list[SimpleCommand], int]:
    """The commands of one logical line, and where the next line begins."""
    text = source.text
    commands = [SimpleCommand()]
    redirection = terminator = ""
    end = len(text)
    for token in _TOKEN.finditer(text, position):
        match token.lastgroup:
            case "newline":
                end = token.end()
                break
            case "word" if redirection:
                if ">" in redirection:
                    commands[-1].outputs.append(_unquoted(source.group(token)))
                redirection = ""
            case "word":
                commands[-1].words.append(_unquoted(source.group(token)))
            case "separator":
                commands.append(SimpleCommand())
            case "redirection":
                redirection = token[0]
            case "heredoc":
                terminator = token["terminator"]
    if terminator:
        closing = re.compile(rf"^[ \t>]*{terminator}[ \t]*$", re.MULTILINE).search(text, end)
        end = closing.end() if closing else len(text)
    return commands, end


def _unquoted(word: Located) -> Located:
    pieces, position = [], 0
    for match in _QUOTED.finditer(word.text):
        pieces += [word.slice(position, match.start()), word.group(match, 2)]
        position = match.end()
    unquoted = Located.join([*pieces, word.slice(position)]) if pieces else word
    return unquoted if unquoted.text else word
