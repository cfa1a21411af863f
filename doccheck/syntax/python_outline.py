"""Shortens a module for the parser, which is most of a cold run.

Docstrings and the index need few of the statements inside functions as trees. Each of the others
is replaced by a stand-in of one logical line, so every statement keeps its place and its text.
Comments and blank lines are left out.
"""

import re

from doccheck.patterns import regex

WORTH_SHORTENING = 4_000
"""Characters."""
_FUNCTION = regex(r"(?:async\s+)?def\b")
_TESTED = regex(r"(if|elif|while)\b")
_NEEDED = regex(
    r"""(?:return|raise|def|async|class|with|try|except|else|finally|match|case)\b|@|\w{0,2}\"""",
)
_RETURNED_NAME = regex(r"\breturn +(\w+) *$", re.MULTILINE)
_TARGETS = regex(r"for\b(.*?)\bin\b|((?:[^(]|^\()*)=", re.DOTALL)
_ATTRIBUTE_OR_NAME = regex(r"\.\w+\b(?![\[.])|\w+\b(?![\[.])")


def shortened(text: str, masked: str, lines: list[tuple[int, int]]) -> str:
    if len(text) < WORTH_SHORTENING:
        return text
    returned = set(_RETURNED_NAME.findall(masked))
    kept = []
    scopes: list[tuple[int, bool]] = []  # The indentation of each, and whether it is a function.
    for start, end in lines:
        code = masked[start:end].rstrip()
        margin = masked[masked.rfind("\n", 0, start) + 1 : start]
        while scopes and scopes[-1][0] >= len(margin):
            scopes.pop()
        stand_in = None
        if _FUNCTION.match(code) or code.startswith("class "):
            scopes.append((len(margin), code[0] != "c"))
        elif scopes and scopes[-1][1]:
            stand_in = _stand_in(code, returned)
        kept.append(margin + (stand_in or text[start : start + len(code)]))
    return "\n".join(kept)


def _stand_in(code: str, returned: set[str]) -> str | None:
    """`None` for what returns, raises, forwards keywords, or sets an attribute or a result."""
    if _NEEDED.match(code) or "**" in code or ";" in code:
        return None
    is_header = code.endswith(":")
    if tested := _TESTED.match(code):
        return f"{tested[1]} _:" if is_header else None
    targets = _TARGETS.match(code)
    names = _ATTRIBUTE_OR_NAME.findall(targets[1] or targets[2] or "") if targets else []
    if any(name[0] == "." or name in returned for name in names) or (":" in code and not targets):
        return None
    if code.startswith(("for ", "for(")):
        return "while _:" if is_header else None
    return None if is_header else "_"
