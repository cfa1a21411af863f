"""Finds the parameters that a function only reads entries from."""

import re

from doccheck.index.project import FactReader
from doccheck.patterns import regex
from doccheck.syntax.python_lexer import lex

_FUNCTION = regex(r"^def (\w+)\(([^()]*)\)[^:\n]*:((?:.*\n)(?:[ \t].*\n|\n)*)", re.MULTILINE)
_READ = r"\.(?:items|keys|values|get)\("


def _read(text: str, path: str) -> list[str]:
    found = []
    for function, parameters, body in _FUNCTION.findall(lex(text).masked + "\n"):
        plain = re.sub(r"\[[^=]*?\]+", "", parameters)
        for name in re.findall(r"(?:^|,)\s*(\w+)", plain):
            uses = re.findall(rf"(?<![\w.]){name}\b({_READ})?", body)
            found += [f"{function} {name}"] if uses and all(uses) else []
    return found


READ_ONLY = FactReader("read-only-parameters", list[str], _read, is_quiet=True)
"""`function parameter` for each, of the top-level functions of a file."""
