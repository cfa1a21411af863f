"""Finds the docstrings of a module, with those of attributes and `Doc("...")` annotations."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from doccheck.documents.blocks import Docstring, Document
from doccheck.documents.docstrings.doc_comments import doc_comment
from doccheck.documents.docstrings.splitting import read_blocks
from doccheck.patterns import regex
from doccheck.syntax.located import Located
from doccheck.syntax.python_source import PythonSource, Statement, parse_module, walk

_ESCAPE = regex(r"\\[\n\\'\"nt]")
_UNESCAPED = {"\n": "", "n": "\n", "t": "\t"}
_DOC_ANNOTATION = regex(r'\bDoc\(\s*[rRuU]?(?=")')
_DOC_OF_PROPERTY = regex(r'(?s)= ?property\(.*?\bdoc ?= ?[rRuU]?(?=")')
_GIVEN_DOC = regex(r'(\w+)\.__doc__ ?= ?[rRuU]?("+)\s*')
_TARGET = regex(r"(self\.|)([^\W\d]\w*+)\s*[:=]")
_NEXT_ASSIGNMENT = regex(r"[ \t]*\n[ \t]*[\w.]+ *[:=]")
_MARGIN = 200


class _Holder(NamedTuple):
    """The module or the class that gets the names which some statements assign."""

    prefix: str
    receiver: str = ""
    """What stands before such a name."""

    def docstrings(
        self, source: PythonSource, assignment: Statement, texts: Iterable[Located]
    ) -> Iterator[Docstring]:
        target = _TARGET.match(source.lexed.masked, assignment.start, assignment.end)
        if target and target[1] == self.receiver:
            yield from (Docstring(self.prefix + target[2], "attribute", text) for text in texts)


def read_docstrings(text: str, path: str) -> Document:
    source = parse_module(text)
    docstrings = []
    if source.body and (own := _string_statement(source, source.body[0])):
        docstrings.append(Docstring("", "module", own))
    docstrings += _in_scope(source, source.body, "", _Holder(""))
    docstrings.sort(key=lambda docstring: docstring.text.start)
    for docstring in docstrings:
        docstring.blocks = read_blocks(docstring, path)
    blocks = [block for docstring in docstrings for block in docstring.blocks]
    comments = [Located(text[start + 1 : end], start + 1) for start, end in source.lexed.comments]
    return Document(path, text, blocks, docstrings, comments=comments)


def _in_scope(
    source: PythonSource, body: list[Statement], prefix: str, holder: _Holder | None
) -> Iterator[Docstring]:
    assignment = None
    defined: dict[str, Statement] = {}
    for statement in walk(body):
        if statement.kind in ("def", "class"):
            owner, defined[statement.name] = prefix + statement.name, statement
            if own := _string_statement(source, statement.body[0]):
                yield _of_definition(statement, owner, own)
            inner: _Holder | None = _Holder(f"{owner}.")
            if statement.kind == "def":
                yield from _annotations(source, statement, owner)
                inner = _Holder(prefix, "self.") if statement.name == "__init__" else None
            yield from _in_scope(source, statement.body, f"{owner}.", inner)
        elif holder and assignment and (text := _string_statement(source, statement)):
            is_own = not _stands_before(source, statement)
            yield from holder.docstrings(source, assignment, [text] if is_own else [])
        assignment = statement if statement.kind == "assign" else None
        if holder and assignment:
            yield from holder.docstrings(source, assignment, _beside(source, assignment))
            given = _GIVEN_DOC.fullmatch(source.lexed.masked, statement.start, statement.end)
            if given and given[1] in defined:
                text = _string_at(source, given.start(2))
                yield _of_definition(defined[given[1]], prefix + given[1], text)


def _stands_before(source: PythonSource, string: Statement) -> bool:
    """Whether a blank line parts a string from what is above it, and none from what is below."""
    above = source.text[max(0, string.start - _MARGIN) : string.start]
    is_parted = above[len(above.rstrip()) :].count("\n") > 1
    return is_parted and _NEXT_ASSIGNMENT.match(source.lexed.masked, string.end) is not None


def _of_definition(definition: Statement, owner: str, text: Located) -> Docstring:
    if definition.kind == "class":
        return Docstring(owner, "class", text)
    return Docstring(owner, "function", text, _parameters(definition))


def _parameters(function: Statement) -> tuple[str, ...]:
    return tuple(param.name for param in function.parts.parameters)


def _beside(source: PythonSource, assignment: Statement) -> Iterator[Located]:
    """What an assignment's `#:` comments, `Doc(...)` or `property(doc=...)` say of its target."""
    if comment := doc_comment(source, assignment):
        yield comment
    code = source.code(assignment)
    for pattern in (_DOC_ANNOTATION, _DOC_OF_PROPERTY) if '"' in code else ():
        for match in pattern.finditer(code):
            yield _string_at(source, assignment.start + match.end())


def _annotations(source: PythonSource, function: Statement, owner: str) -> Iterator[Docstring]:
    for match in _DOC_ANNOTATION.finditer(source.lexed.masked, function.start, function.end):
        before = [param for param, at in source.parameters(function) if at < match.start()]
        if before and "->" not in source.lexed.masked[function.start : match.start()]:
            text = _string_at(source, match.end())
            yield Docstring(f"{owner}.{before[-1].name}", "parameter", text, _parameters(function))


def _string_statement(source: PythonSource, statement: Statement) -> Located | None:
    pieces = [_string_at(source, quote) for quote in source.quotes(statement)]
    return Located.join(pieces) if any(piece.text for piece in pieces) else None


def _string_at(source: PythonSource, offset: int) -> Located:
    """The value of the string whose quote is at an offset. Rare escapes stay as written."""
    strings = source.lexed.strings
    start, end = strings[min(bisect_left(strings, (offset, 0)), len(strings) - 1)]
    quotes = 3 if source.text.startswith(('"""', "'''"), start) else 1
    raw = Located(source.text[start + quotes : end - quotes], start + quotes)
    if "\\" not in raw.text or source.text[start - 1 : start] in ("r", "R"):
        return raw
    pieces = []
    position = 0
    for escape in _ESCAPE.finditer(raw.text):
        value = _UNESCAPED.get(escape[0][1], escape[0][1])
        pieces += [
            raw.slice(position, escape.start()),
            Located(value, raw.offset(escape.end() - 1)),
        ]
        position = escape.end()
    return Located.join([*pieces, raw.slice(position)])
