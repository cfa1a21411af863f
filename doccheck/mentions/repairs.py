"""Small repairs of an example that doesn't parse.

An example is called wrong only if a few of these make all of it parse. A fragment, a template or
pseudo-code stays broken, and is left alone.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from doccheck.documents import Located
from doccheck.patterns import regex
from doccheck.syntax.located import indent_of
from doccheck.syntax.python_lexer import lex

MAX_REPAIRS = 24
MAX_FLAWS = 4
_HEADER = regex(r"\s*(?:async\s+)?(?:def|class|for|while|if|elif|else|try|except|finally|with)\b")
_WITH_NO_AS = regex(r"\s*(?:async\s+)?with\s.*\)( +)\w+:")
_AWAITED_TARGET = regex(r"\s*(await +)[\w.]+ *=(?!=)")
_IMPORTED_CALL = regex(r"\s*(?:from [\w.]+ )?import [\w., ]+\w\(\)")
_IMPORT_WITH_COMMA = regex(r"\s*(?:from [\w.]+ )?import [\w., ]+,")
_DECORATOR_WITH_COLON = regex(r"\s*@.*:")
_BARE_DEF = regex(r"\s*(?:async )?def \w+:")
_GLUED_KEYWORD = regex(r'[")\]}](?= ?[a-z_]\w*=[^=])')
_MINUS_FOR_EQUALS = regex(r"=[^=(),]+, [a-z_]\w*-")
_KEYWORDS_IN_BRACES = regex(r"(?<=\()\{(\w+=[^=].*)\}(?=\))")
_LIKE_IMPORT = regex(r"(?=.*\b(?:import\b|[A-Z]))(?:from|import) [\w., ]+")
_NAMES = r"\w++(?:\.\w++)*+(?: as \w+)?(?:, ?\w++(?:\.\w++)*+(?: as \w+)?)*"
_IMPORT = regex(rf"(?:from [\w.]+ )?import(?: {_NAMES},?)?")
_ASSIGNMENT_WITH_COLON = regex(r"\s*[\w.]+ = .*\):")
_TEST_WITH_EQUALS = regex(r"\s*(?:assert|if|elif|while) [\w.]+ (?== )")
_DOTTED_KEYWORD = regex(r"[(,] ?\w+\.[\w.]+ ?(?==[^=])")
_NEXT_VALUE = r'(?!(?:for|if|else|in|is|and|or|not|async|as)\b|[a-zA-Z]{1,2}")\w'
_GLUED_VALUE = regex(rf'[")\]}}](?= {_NEXT_VALUE})')
_NEXT_CALL = regex(rf"\s*(?={_NEXT_VALUE})[\w.]+\(")
_OPEN_FIELD = regex(r"""\bf(["'])[^"'{\n]*\{[\w.]+(?=\1)""")
_WORD_EDGE = regex(r"(?<=\w)(?=[:,)\]}])|(?<=[ (\[{=])(?=\w)")
_WITH_REVERSED = regex(r"\s*(?:async +)?with (\w+ as )[\w.]+\(.*\):")
_NEXT_ITEM = regex(r'\s*(?:\w+=[^=]|"+\s*:)')
_CLOSERS = dict(zip("([{", ")]}", strict=True))


class Flaw(NamedTuple):
    line: Located
    description: str


class _Edit(NamedTuple):
    at: int
    removed: int
    inserted: str
    description: str
    is_evident: bool = False
    """Whether the example needs it, whatever else is wrong."""


def repairs(code: Located) -> Iterator[tuple[list[Flaw], Located]]:
    """The code with one edit, and then with one more after each that it evidently needs."""
    flaws: list[Flaw] = []
    for _ in range(MAX_FLAWS):
        edits = list(islice(_edits(code.text), MAX_REPAIRS))
        for edit in edits:
            yield [*flaws, _flaw(code, edit)], _edited(code, edit)
        if (evident := next((edit for edit in edits if edit.is_evident), None)) is None:
            return
        flaws.append(_flaw(code, evident))
        code = _edited(code, evident)


def _flaw(code: Located, edit: _Edit) -> Flaw:
    start, end = code.text.rfind("\n", 0, edit.at) + 1, (code.text + "\n").find("\n", edit.at)
    return Flaw(code.slice(start, end).strip(), edit.description)


def _edited(code: Located, edit: _Edit) -> Located:
    patch = Located(edit.inserted, code.offset(edit.at))
    return Located.join([code.slice(0, edit.at), patch, code.slice(edit.at + edit.removed)])


def _edits(text: str) -> Iterator[_Edit]:
    lexed = lex(text)
    for start, end in lexed.strings:
        literal = text[start:end]
        if len(literal) > 1 and literal[-1] != literal[0] and "\n" not in literal:
            yield from _closing_quotes(literal, start)
            yield from _earlier_quotes(text, start)
    lines = [(m.start(), m[0].rstrip()) for m in re.finditer(r"(?m)^[^\S\n]*+\S.*", lexed.masked)]
    opened: list[str] = []
    is_unbalanced = sum(map(lexed.masked.count, "([{")) > sum(map(lexed.masked.count, ")]}"))
    for field in _OPEN_FIELD.finditer(text):
        yield _Edit(field.end(), 0, "}", "a closing `}` is missing")
    for (start, line), (_, following) in pairwise([*lines, (0, "")]):
        end = start + len(line)
        ends_level = bool(following) and indent_of(following) <= indent_of(line)
        if not opened:
            yield from _in_statement(line, start, following)
        for index, char in enumerate(line):
            if char in _CLOSERS:
                opened.append(_CLOSERS[char])
            elif char in ")]}" and (closer := opened.pop() if opened else "") != char:
                yield from _for_stray_closer(line, index, start, closer)
        if _HEADER.match(line) and not opened and line[-1] != ":" and not ends_level and following:
            yield _Edit(end, 0, ":", "a colon is missing", is_evident=True)
        if is_unbalanced and line[-1] in _CLOSERS and ends_level:
            yield _Edit(end, 0, opened[-1], f"a closing `{opened[-1]}` is missing")
        yield from _among_arguments(text, line, start)
        if opened and re.search(r'[")\]}][.;]$', line) and _NEXT_ITEM.match(following):
            yield _Edit(end - 1, 1, ",", f"`{line[-1]}` stands for a comma", is_evident=True)
        if opened and re.search(r'[\w")\]}]$', line):
            if _NEXT_ITEM.match(following) or (line[-1] == ")" and _NEXT_CALL.match(following)):
                yield _Edit(end, 0, ",", "a comma is missing", is_evident=not is_unbalanced)
            if is_unbalanced and (following or line.count(opened[-1]) or len(lines) == 1):
                yield _Edit(end, 0, opened[-1], f"a closing `{opened[-1]}` is missing")


def _among_arguments(text: str, line: str, start: int) -> Iterator[_Edit]:
    """The slips that one line shows by itself. `line` is masked, and `text` is all of the code."""
    for keyword in _DOTTED_KEYWORD.finditer(line):
        yield _Edit(start + keyword.end(), 0, "=", "`=` stands for `==`", is_evident=True)
    for value in _GLUED_VALUE.finditer(line):
        if line.count("(", 0, value.end()) > line.count(")", 0, value.end()):
            yield _Edit(start + value.end(), 0, ",", "a comma is missing")
    if line.endswith(")`") and line.count("`") == 1:
        yield _Edit(start + len(line) - 1, 1, "", "a backtick is left over", is_evident=True)
    for glued in _GLUED_KEYWORD.finditer(line):
        yield _Edit(start + glued.end(), 0, ",", "a comma is missing", is_evident=True)
    for typo in _MINUS_FOR_EQUALS.finditer(line):
        yield _Edit(start + typo.end() - 1, 1, "=", "`-` stands for `=`")
    for braced in _KEYWORDS_IN_BRACES.finditer(line):
        keywords = text[start + braced.start(1) : start + braced.end(1)]
        flaw = "keywords stand in braces"
        yield _Edit(start + braced.start(), len(braced[0]), keywords, flaw)


def _closing_quotes(literal: str, start: int) -> Iterator[_Edit]:
    quote, flaw = literal[0], "a string is never closed"
    others = [match.start() for match in re.finditer(r"""["']""", literal[1:])]
    if len(others) == 1:
        yield _Edit(start + 1 + others[0], 1, quote, flaw, is_evident=True)
    if literal[1:].strip(")]}, ") == "":
        yield _Edit(start, 1, "", "a quote is doubled", is_evident=True)
    if (method := literal.rfind(".format(")) > 0:
        yield _Edit(start + method, 0, quote, flaw, is_evident=True)
    # The brackets at the end of the line may be inside the string or after it.
    for at in range(len(literal.rstrip(")]},: ")), len(literal) + 1)[:4]:
        yield _Edit(start + at, 0, quote, flaw, is_evident=literal[at:] == ",")


def _earlier_quotes(text: str, start: int) -> Iterator[_Edit]:
    """The quote that seems to open a string may close one, whose own stands further left."""
    line, quote = text.rfind("\n", 0, start) + 1, text[start]
    for edge in _WORD_EDGE.finditer(text, line, start):
        yield _Edit(edge.start(), 0, quote, "a quote is missing")


def _for_stray_closer(line: str, index: int, start: int, expected: str) -> Iterator[_Edit]:
    at, char = start + index, line[index]
    if line.strip() != char:
        yield _Edit(at, 1, "", f"`{char}` closes nothing")
    if expected:
        yield _Edit(at, 1, expected, f"`{char}` stands for `{expected}`")
        yield _Edit(at, 0, expected, f"a closing `{expected}` is missing")


def _in_statement(line: str, start: int, following: str) -> Iterator[_Edit]:
    """The slips that the first line of a statement shows."""
    end = start + len(line)
    if awaited := _AWAITED_TARGET.match(line):
        yield _Edit(start + awaited.start(1), len(awaited[1]), "", "`await` stands before a target")
    if _DECORATOR_WITH_COLON.fullmatch(line):
        yield _Edit(end - 1, 1, "", "a decorator ends with a colon")
    if _IMPORTED_CALL.fullmatch(line):
        yield _Edit(end - 2, 2, "", "an imported name has parentheses")
    if _IMPORT_WITH_COMMA.fullmatch(line) and indent_of(following) <= indent_of(line):
        yield _Edit(end - 1, 1, "", "an import ends with a comma", is_evident=True)
    if _BARE_DEF.fullmatch(line):
        yield _Edit(end - 1, 0, "()", "`def` needs parentheses", is_evident=True)
    code = " ".join(line.split())
    if _LIKE_IMPORT.fullmatch(code) and not _IMPORT.fullmatch(code):
        margin = indent_of(line)
        yield _Edit(start + margin, len(line) - margin, "pass", "the import is malformed", True)
    if _ASSIGNMENT_WITH_COLON.fullmatch(line) and indent_of(following) <= indent_of(line):
        yield _Edit(end - 1, 1, "", "an assignment ends with a colon", is_evident=True)
    if tested := _TEST_WITH_EQUALS.match(line):
        yield _Edit(start + tested.end(), 0, "=", "`=` stands for `==`", is_evident=True)
    if turned := _WITH_REVERSED.fullmatch(line):
        yield _Edit(start + turned.start(1), len(turned[1]), "", "the name comes after `as`")
    if missing := _WITH_NO_AS.match(line):
        yield _Edit(start + missing.start(1), 0, " as", "`as` is missing")
    if re.match(r'\s*print +"', line):
        yield _Edit(start + line.index("print") + len("print"), 1, ",", "`print` needs parentheses")
