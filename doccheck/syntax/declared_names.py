"""Which statements of a module's interface each name leads to, and which names they lead on to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.patterns import regex
from doccheck.syntax.outline import Outline, outline
from doccheck.syntax.python_lexer import lex, logical_lines

EVERY_NAME = "*"
"""Stands for a statement that may bear on any name, as a star import does."""
_WORD = regex(r"[^\W\d]\w*")
_DEFINED = regex(r"(?:def|class)[\s\\]+(\w+)")
_TARGETS = regex(r"^[\w\s,.()\[\]*]+(?=[^\w\s]*[:=])|\w+(?=\s*=)")
_ATTRIBUTE = regex(r"\.(\w+)\s*[:=]")
_IMPORT = regex(r"(?s)(.*?\bimport\b)(.*)")


class Declaration(NamedTuple):
    names: list[str]
    """Whoever uses one of these may depend on it."""
    text: str
    """With the headers around it."""


def declarations(interface: str) -> Iterator[Declaration]:
    """Raises `UnreadableFileError`."""
    masked = lex(interface).masked
    return _scope(interface, outline(masked, logical_lines(masked)), "", [], False)


def words_in(text: str) -> set[str]:
    return set(_WORD.findall(text))


def _scope(
    code: str, body: list[Outline], around: str, owner: list[str], is_protocol: bool
) -> Iterator[Declaration]:
    """A class's name leads to what Python calls without naming it: its fields and its dunders."""
    for statement in body:
        own = code[statement.own[0][0] : statement.own[-1][1]]
        if statement.kind == "class":
            name = _DEFINED.findall(code, *statement.own[-1])[:1]
            yield Declaration(name + owner, around + own)
            # The bases are in the class's own declaration. A member needs only to say whose it is.
            inside = f"{around}class {''.join(name)}:\n"
            yield from _scope(code, statement.body, inside, name, "Protocol" in own)
        elif statement.kind == "def":
            name = _DEFINED.findall(code, *statement.own[-1])[:1]
            whole = code[statement.own[0][0] : statement.body[-1].line[1]]
            if is_protocol or "".join(name).endswith("__"):
                name += owner or [EVERY_NAME]
            yield Declaration(name + _ATTRIBUTE.findall(whole, len(own)), around + whole)
        elif statement.body:
            yield Declaration(owner or [EVERY_NAME], around + own)
            if statement.kind in ("for", "with"):
                yield Declaration(_WORD.findall(own), around + own)
            yield from _scope(code, statement.body, f"{around}{own}\n", owner, is_protocol)
        else:
            for names, text in _small(statement, own):
                yield Declaration(names + owner or [EVERY_NAME], around + text)


def _small(statement: Outline, own: str) -> Iterator[Declaration]:
    """A list of names is taken apart, so that one of them doesn't lead to all the others."""
    if statement.kind == "import" and (match := _IMPORT.match(own)):
        for alias in match[2].split(","):
            if alias := " ".join(alias.strip("()\\ \t\n").split()):
                yield Declaration(_WORD.findall(alias), f"{match[1]} {alias}")
    elif own.startswith("__all__"):
        rest = re.sub(r"""["']\w+["']|[\s,]""", "", own)
        yield Declaration([], rest)
        yield from (Declaration([name], rest) for name in re.findall(r"""["'](\w+)["']""", own))
    elif statement.kind in ("assign", "augment", "alias"):
        yield Declaration(_WORD.findall(" ".join(_TARGETS.findall(own))), own)
    else:
        yield Declaration([], own)
