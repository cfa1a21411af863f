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
_VALUE_OPENS = regex(r"""[(\[{"']""")
_ATTRIBUTE = regex(r"\.(\w+)\s*[:=]")
_TOKEN = regex(r"\w+|\S")
_QUOTED = regex(r""""[^"\n]*"|'[^'\n]*'|["']""")
_IMPORT = regex(r"(?s)(.*?\bimport\b)(.*)")


class Declaration(NamedTuple):
    names: list[str]
    """Whoever uses one of these may depend on it."""
    text: str
    """With the headers around it."""
    uses: str | None = None
    """The part of the text that refers to other names, if not all of it does."""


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
            rest = whole[len(own) :]
            uses = f"{around}{_used_by_header(code, statement)} {_ATTRIBUTE.sub('', rest)}"
            yield Declaration(name + _ATTRIBUTE.findall(rest), around + whole, uses)
        elif statement.body:
            yield Declaration(owner or [EVERY_NAME], around + own)
            if statement.kind in ("for", "with"):
                yield Declaration(_WORD.findall(own), around + own)
            yield from _scope(code, statement.body, f"{around}{own}\n", owner, is_protocol)
        else:
            for names, text, _ in _small(statement, own):
                yield Declaration(names + owner or [EVERY_NAME], around + text)


def _used_by_header(code: str, function: Outline) -> str:
    """Its decorators, annotations and defaults. Its name and its parameters' refer to nothing."""
    start, end = function.own[-1]
    used, depth, before = [code[function.own[0][0] : start]], 0, ""
    for token in _TOKEN.findall(_QUOTED.sub("", code[start:end])):
        depth += (token in "([{") - (token in ")]}")
        if before != "def" and not (depth == 1 and before in ("(", ",", "*")):
            used.append(token)
        before = token
    # A string may be an annotation.
    return " ".join([*used, *_QUOTED.findall(code, start, end)])


def _small(statement: Outline, own: str) -> Iterator[Declaration]:
    """A list of names is taken apart, so that one of them doesn't lead to all the others."""
    if statement.kind == "import" and (match := _IMPORT.match(own)):
        for alias in match[2].split(","):
            if alias := " ".join(alias.strip("()\\ \t\n").split()):
                yield Declaration(_WORD.findall(alias.replace(" as ", " ")), f"{match[1]} {alias}")
    elif own.startswith("__all__"):
        rest = re.sub(r"""["']\w+["']|[\s,]""", "", own)
        yield Declaration([], rest)
        yield from (Declaration([name], rest) for name in re.findall(r"""["'](\w+)["']""", own))
    elif statement.kind in ("assign", "augment", "alias"):
        # The keywords and strings of a large table would each lead to all of it.
        value = _VALUE_OPENS.search(own, max(0, own.find("=")))
        targets = _TARGETS.findall(own[: value.start()] if value else own)
        yield Declaration(_WORD.findall(" ".join(targets)), own)
    else:
        yield Declaration([], own)
