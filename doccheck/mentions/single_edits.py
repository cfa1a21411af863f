"""The edits of one sign that may mend a line of Python, the likeliest first."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.patterns import regex
from doccheck.syntax.located import indent_of
from doccheck.syntax.python_lexer import lex

_CLOSERS = dict(zip("([{", ")]}", strict=True))
_HEADER = regex(r"\s*(?:async\s+)?(?:def|class|for|while|if|elif|else|try|except|finally|with)\b")
_DEFINITION = regex(r"\s*(?:@|(?:async +)?def |class )")
_CLAUSE = regex(r"\s*(?:elif|else|except|finally)\b")
_INDENT = 4
_VALUE_END = regex(r'(?<=\w)(?!\w)|(?<=")(?!")|(?<=[)\]}])')
_EDGE = regex(r"(?<=\S)(?=[:,)\]}])|(?<=[ (\[{=])(?=\w)|(?=\.format\()")
_LEFT_OVER = regex(r"(?<=\S)[;:!`]|(?<=[^\s\d])\.|(?<=[(,]) ?,|(?<== )=")
_NAMES = {",": "a comma", ":": "a colon", "`": "a backtick", ";": "a semicolon", ".": "a dot"}


class Edit(NamedTuple):
    at: int
    removed: int
    inserted: str
    description: str
    is_of_margin: bool = False

    def applied(self, text: str) -> str:
        return text[: self.at] + self.inserted + text[self.at + self.removed :]


class Line(NamedTuple):
    start: int
    code: str
    """Masked, and without the blanks at its end."""
    open: str
    """The brackets that are open where it starts."""
    following: str

    @property
    def end(self) -> int:
        return self.start + len(self.code)

    @property
    def has_body(self) -> bool:
        return bool(self.following) and indent_of(self.following) > indent_of(self.code)

    def open_at(self, index: int) -> str:
        return _still_open(self.open, self.code[:index])


def code_lines(text: str) -> list[Line]:
    found = list(re.finditer(r"(?m)^[^\S\n]*+\S.*", lex(text).masked))
    lines, opened = [], ""
    for match, after in zip(found, [*found[1:], None][: len(found)], strict=True):
        lines.append(Line(match.start(), match[0].rstrip(), opened, after[0] if after else ""))
        opened = _still_open(opened, match[0])
    return lines


def _still_open(opened: str, code: str) -> str:
    for char in re.findall(r"[()\[\]{}]", code):
        opened = opened + char if char in _CLOSERS else opened[:-1]
    return opened


def quote_edits(text: str, start: int, end: int) -> Iterator[Edit]:
    """For a string that is never closed. Its quote may as well be the one that closes another."""
    literal, quote = text[start:end].partition("\n")[0].rstrip(), text[start]
    flaw = "a string is never closed"
    if literal.startswith(quote * 3):
        if len(literal) > 4 and literal.endswith(quote):
            yield Edit(start + len(literal), 0, quote, flaw)
        return
    for other in re.finditer(r"""["']""", literal[1:]):
        yield Edit(start + 1 + other.start(), 1, quote, flaw)
    if not literal[1:].strip(")]}, "):
        yield Edit(start, 1, "", "a quote is doubled")
    for edge in _EDGE.finditer(text, start + 1, start + len(literal)):
        if text[edge.start() - 1] not in " ([{=":
            yield Edit(edge.start(), 0, quote, flaw)
    yield Edit(start + len(literal), 0, quote, flaw)
    for edge in _EDGE.finditer(text, text.rfind("\n", 0, start) + 1, start):
        yield Edit(edge.start(), 0, quote, "a quote is missing")


def closer_edits(line: Line) -> Iterator[Edit]:
    """For the brackets of a line that close none, or one of another kind."""
    for closer in re.finditer(r"[)\]}]", line.code):
        at, char = line.start + closer.start(), closer[0]
        expected = _CLOSERS.get(line.open_at(closer.start())[-1:], "")
        if expected == char:
            continue
        if line.code.strip() != char:
            yield Edit(at, 1, "", f"`{char}` closes nothing")
        if expected:
            yield Edit(at, 1, expected, f"`{char}` stands for `{expected}`")
            yield Edit(at, 0, expected, f"a closing `{expected}` is missing")
            if (late := line.code.find(expected, closer.end())) >= 0:
                between = line.code[closer.start() : late]
                if not between.strip(")]}"):
                    swapped = expected + between
                    yield Edit(at, len(swapped), swapped, "its brackets close in the wrong order")


def closing_edits(line: Line) -> Iterator[Edit]:
    """For a bracket that is never closed. An example may break off within one."""
    code = line.code.removesuffix(":")
    opener = line.open_at(len(code))[-1:]
    goes_on = line.following and not (code[-1:] in _CLOSERS and line.has_body)
    is_whole = not line.open and code[-1:] not in _CLOSERS
    if opener and not code.endswith(",") and (goes_on or is_whole or _CLOSERS[opener] in code):
        closer = _CLOSERS[opener]
        yield Edit(line.start + len(code), 0, closer, f"a closing `{closer}` is missing")


def sign_edits(line: Line) -> Iterator[Edit]:
    """For a line whose strings and brackets are in order."""
    start, code = line.start, line.code
    if _HEADER.match(code) and line.has_body:
        yield Edit(line.end, 0, ":", "a colon is missing")
    if code[-1] in ".;" and line.open_at(len(code)):
        yield Edit(line.end - 1, 1, ",", f"`{code[-1]}` stands for a comma")
    for sign in re.finditer(r"(?<![=!<>])=(?!=)", code):
        # Outside any test and any brackets, several such signs only list values.
        is_tested = line.open_at(sign.start()) or re.search(r"\b(?:assert|if|elif|while) ", code)
        operand = r"(?:\w\.\w+|^\s*(?:assert|if|elif|while) [\w.]+) ?$"
        if is_tested and re.search(operand, code[: sign.start()]):
            yield Edit(start + sign.start(), 0, "=", "`=` stands for `==`")
    for value in _VALUE_END.finditer(code):
        if line.open_at(value.start()) and not _may_be_words(line, value.start()):
            yield Edit(start + value.start(), 0, ",", "a comma is missing")
    for key in re.finditer(r'(?:^|[{,]) *(?:"+|\w+(?==))( ?=(?!=)|(?= +[\w"]))', code):
        if line.open_at(key.start(1)).endswith("{"):
            yield Edit(start + key.start(1), len(key[1]), ":", "a colon is missing")
    for sign in re.finditer(r"(?<=\w)-(?=\w)", code):
        if line.open_at(sign.start()):
            yield Edit(start + sign.start(), 1, "=", "`-` stands for `=`")
    for sign in _LEFT_OVER.finditer(code):
        if sign[0] != ":" or _ends_plain_statement(code, sign.end()):
            name = _NAMES.get(sign[0][-1], f"`{sign[0]}`")
            yield Edit(start + sign.end() - 1, 1, "", f"{name} is left over")


def _may_be_words(line: Line, at: int) -> bool:
    """Two words side by side may describe a value, and two numbers may be an array's output."""
    before = re.split(r"[(\[{,=:]", line.code[:at])[-1].strip()
    after = re.split(r"[)\]},=:]", line.code[at:])[0].strip()
    return bool(re.fullmatch(r"[A-Za-z]+|[-\d.e]+", before) and re.fullmatch(r"[\w .-]+", after))


def _ends_plain_statement(code: str, end: int) -> bool:
    """Elsewhere a colon may end a signature, or give a parameter's type."""
    callee, _, arguments = code.lstrip().partition("(")
    is_plain = callee[:1] == "@" or " = " in callee or " == " in code or arguments[:1] == '"'
    return end == len(code) and is_plain and not _HEADER.match(code)


def margin_edits(before: Line, line: Line) -> Iterator[Edit]:
    """For a statement that is out of line. Definitions are often listed without their bodies."""
    margin, above = indent_of(line.code), indent_of(before.code)
    if line.open or not re.match(r"\s*(?!_$)[\w@]", line.code) or "\t" in before.code + line.code:
        return
    if before.code.endswith(":") and _HEADER.match(before.code):
        is_listed = _DEFINITION.match(line.code) or _CLAUSE.match(line.code)
        if margin == above and not is_listed:
            yield Edit(line.start, 0, " ", "the line should be indented", is_of_margin=True)
    elif 0 < abs(margin - above) < _INDENT and not before.open:
        flaw = "its margin differs from that of the line above"
        yield Edit(line.start, margin, " " * above, flaw, is_of_margin=True)
