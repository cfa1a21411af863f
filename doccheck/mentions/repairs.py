"""Small repairs of an example that doesn't parse.

An example is called wrong only if one of these makes all of it parse. A fragment, a template or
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

MAX_REPAIRS = 12
_HEADER = regex(r"\s*(?:async\s+)?(?:def|class|for|while|if|elif|else|try|except|finally|with)\b")
_WITH_NO_AS = regex(r"\s*(?:async\s+)?with\s.*\)( +)\w+:")
_AWAITED_TARGET = regex(r"\s*(await +)[\w.]+ *=(?!=)")
_IMPORTED_CALL = regex(r"\s*(?:from [\w.]+ )?import [\w., ]+\w\(\)")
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


def repairs(code: Located) -> Iterator[tuple[Flaw, Located]]:
    for at, removed, inserted, description in islice(_edits(code.text), MAX_REPAIRS):
        line = code.slice(
            code.text.rfind("\n", 0, at) + 1, (code.text + "\n").find("\n", at)
        ).strip()
        patch = Located(inserted, code.offset(at))
        yield (
            Flaw(line, description),
            Located.join([code.slice(0, at), patch, code.slice(at + removed)]),
        )


def _edits(text: str) -> Iterator[_Edit]:
    lexed = lex(text)
    for start, end in lexed.strings:
        literal = text[start:end]
        if len(literal) > 1 and literal[-1] != literal[0] and "\n" not in literal:
            # The brackets at the end of the line may be inside the string or after it.
            for at in range(start + len(literal.rstrip(")]},: ")), end + 1)[:4]:
                yield _Edit(at, 0, literal[0], "a string is never closed")
    lines = [(m.start(), m[0].rstrip()) for m in re.finditer(r"(?m)^[^\S\n]*+\S.*", lexed.masked)]
    opened: list[str] = []
    is_unbalanced = sum(map(lexed.masked.count, "([{")) > sum(map(lexed.masked.count, ")]}"))
    for (start, line), (_, following) in pairwise([*lines, (0, "")]):
        end = start + len(line)
        ends_level = bool(following) and indent_of(following) <= indent_of(line)
        for index, char in enumerate(line):
            if char in _CLOSERS:
                opened.append(_CLOSERS[char])
            elif char in ")]}" and (closer := opened.pop() if opened else "") != char:
                if line.strip() != char:
                    yield _Edit(start + index, 1, "", f"`{char}` closes nothing")
                if closer:
                    yield _Edit(start + index, 1, closer, f"`{char}` stands for `{closer}`")
        if awaited := _AWAITED_TARGET.match(line):
            yield _Edit(
                start + awaited.start(1), len(awaited[1]), "", "`await` stands before a target"
            )
        if line.lstrip().startswith("@") and line.endswith(":") and not opened:
            yield _Edit(end - 1, 1, "", "a decorator ends with a colon")
        if _IMPORTED_CALL.fullmatch(line):
            yield _Edit(end - 2, 2, "", "an imported name has parentheses")
        if missing := _WITH_NO_AS.match(line):
            yield _Edit(start + missing.start(1), 0, " as", "`as` is missing")
        if (
            _HEADER.match(line)
            and not opened
            and line[-1] != ":"
            and indent_of(following) > indent_of(line)
        ):
            yield _Edit(end, 0, ":", "a colon is missing")
        if is_unbalanced and line[-1] in _CLOSERS and ends_level:
            yield _Edit(end, 0, opened[-1], f"a closing `{opened[-1]}` is missing")
        if opened and re.search(r'[\w")\]}]$', line):
            if _NEXT_ITEM.match(following):
                yield _Edit(end, 0, ",", "a comma is missing")
            if is_unbalanced and (following or line.count(opened[-1]) or len(lines) == 1):
                yield _Edit(end, 0, opened[-1], f"a closing `{opened[-1]}` is missing")
        if not opened and re.match(r'\s*print +"', line):
            at = start + line.index("print") + len("print")
            yield _Edit(at, 1, ",", "`print` needs parentheses")
