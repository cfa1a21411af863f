"""Splits the inside of a call or a signature that prose writes, which need not be Python."""

import re
from typing import NamedTuple

from doccheck.documents import Located
from doccheck.mentions.prose_names import ProseName
from doccheck.patterns import regex
from doccheck.syntax.expressions import RECEIVERS

_TOKEN = regex(r""""[^"]*"|'[^']*'|\blambda\b[\w\s,*]*:|[()\[\]{},]""")
_PARAMETER = regex(
    r"(?P<stars>\*{0,2})(?P<name>[^\W\d]\w*)\s*(?P<type>:[^=]+)?(?:=(?!=)\s*(?P<default>.+))?$",
    re.DOTALL,
)


class Written(NamedTuple):
    text: str
    name: Located | None = None
    """`None` for a value, `...`, `*` or `/`."""
    stars: str = ""
    default: Located | None = None
    is_typed: bool = False
    is_bracketed: bool = False
    """As in `read([size])`."""


def split_parameters(inside: Located) -> list[Written]:
    text = inside.text
    parts = []
    opened: list[bool] = []  # Whether each open bracket only marks what is optional.
    start = 0
    for token in _TOKEN.finditer(text + ","):
        char = token[0]
        marks_optional = (
            char == "["
            and all(opened)
            and (
                not text[start : token.start()].strip()
                or text[token.end() :].lstrip().startswith(",")
            )
        )
        if char in "([{" and not marks_optional:
            opened.append(False)
        elif char in ")]}" and opened and not opened[-1]:
            opened.pop()
        elif char in "[]," and all(opened):
            if (part := inside.slice(start, token.start()).strip()).text:
                parts.append(_written(part, bool(opened)))
            start = token.end()
            opened = [*opened, True] if char == "[" else opened[:-1] if char == "]" else opened
    return parts


def _written(part: Located, is_bracketed: bool) -> Written:
    match = _PARAMETER.match(part.text)
    if not match or match["name"] in ("None", "True", "False"):
        return Written(part.text)
    default = part.group(match, "default") if match["default"] else None
    return Written(
        part.text,
        part.group(match, "name"),
        match["stars"],
        default,
        bool(match["type"]),
        is_bracketed,
    )


def has_receiver(parameters: list[Written]) -> bool:
    return bool(parameters) and parameters[0].text in RECEIVERS


def is_signature(name: ProseName, parameters: list[Written]) -> bool:
    """Whether prose declares a callable here, rather than calling it."""
    if not all(p.name or p.text in ("*", "/", "...") for p in parameters) or name.code is None:
        return False
    if name.is_declaration or any(p.is_typed or p.text in ("*", "/") for p in parameters):
        return True
    if has_receiver(parameters) and len(name.parts) == 1:
        return True
    is_labelled = re.search(
        r"(?i)\bsignature\W*(?:is\W*)?$", name.block.text.text[: name.code.start]
    )
    return bool(is_labelled) or (name.block.kind == "heading" and name.opens_entry)
