"""The statements of a Python file, nested by indentation.

Retrieval reads every file, tests too, and needs no more than where definitions begin and end.
Lexing gives that at a small part of the cost of parsing, also for a file that doesn't parse.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from doccheck.patterns import regex
from doccheck.syntax.python_lexer import lex

MAX_DEPTH = 100
_DEFINITION = regex(r"(?:async +)?(def|class) +(\w+)")
_ASSIGNMENT = regex(r"(\w+) *(?:=(?!=)|: *\S)")
_STRING = regex(r'[rRuU]?"{6,}')


@dataclass
class Statement:
    first: int
    """With its decorators."""
    last: int
    """With its body."""
    indent: int
    kind: str = ""
    """`def`, `class`, `variable`, `docstring` or `decorator`."""
    name: str = ""
    body: list["Statement"] = field(default_factory=list)

    def walk(self) -> Iterator["Statement"]:
        for statement in self.body:
            yield statement
            yield from statement.walk()


def nest_statements(text: str) -> Statement:
    """The module, as the statement that holds all others."""
    module = Statement(1, 1, -1)
    enclosing = [module]
    for statement in _statements(text):
        while statement.indent <= enclosing[-1].indent or len(enclosing) > MAX_DEPTH:
            enclosing.pop()
        siblings = enclosing[-1].body
        if siblings and siblings[-1].kind == "decorator":
            statement.first = siblings.pop().first
        siblings.append(statement)
        for outer in enclosing:
            outer.last = statement.last
        enclosing.append(statement)
    return module


def _statements(text: str) -> Iterator[Statement]:
    masked = lex(text).masked
    start = end = depth = 0
    first = 1
    for number, line in enumerate(text.split("\n"), 1):
        code = masked[end : end + len(line) + 1]
        end += len(line) + 1
        depth = max(0, depth + sum(map(code.count, "([{")) - sum(map(code.count, ")]}")))
        is_in_a_string = len(code) > len(line) and code[-1] != "\n"
        if not (depth or is_in_a_string or code.endswith("\\\n")):
            if (whole := masked[start:end]).strip():
                indent = len(whole) - len(whole.lstrip())
                yield Statement(first, number, indent, *_classified(whole.strip()))
            start, first = end, number + 1


def _classified(code: str) -> tuple[str, str]:
    if match := _DEFINITION.match(code):
        return match[1], match[2]
    if match := _ASSIGNMENT.match(code):
        return "variable", match[1]
    if _STRING.fullmatch(code):
        return "docstring", ""
    return "decorator" if code.startswith("@") else "", ""
