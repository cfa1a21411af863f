"""Whether the product still has a word in its code, after a change took a definition of it.

A comment, a message, a test and an example keep no name alive. Nor does setting an attribute of
that name on some other object.
"""

import re
from collections.abc import Iterator
from enum import Flag, auto
from functools import lru_cache

from doccheck.documents import is_python
from doccheck.index import words
from doccheck.index.code_files import code_files
from doccheck.index.project import Project, remembered
from doccheck.index.roles import Role, role_of
from doccheck.patterns import regex
from doccheck.syntax.python_lexer import lex

_SHIPPED = (Role.PRODUCT, Role.GENERATED, Role.VENDORED, Role.TEMPLATE)
_COMMENT = regex(r"(?:^|\s)(?:#|//|<!--|/\*|\* )")
_STORE = regex(r" *=(?!=)")
_OWN_RECEIVER = regex(r"\b(?:self|cls)\.\Z")
_FIELD_OPENING = regex(r"(?:\{[{%]?[ \w.]*|%\(|\$)\Z")


class Use(Flag):
    NONE = 0
    VALUE = auto()
    CALLABLE = auto()
    """Called, defined, imported, or a string that may be looked up."""


@remembered
def uses_of(project: Project, word: str) -> Use:
    found = Use.NONE
    for path in _files_with(project, word):
        text = project.text(path) or ""
        for use in _in_python(text, word) if is_python(path) else _in_other(text, word):
            found |= use
            if Use.CALLABLE in found:
                return found
    return found


def _files_with(project: Project, word: str) -> Iterator[str]:
    if not words.users_of(project, word):
        return
    for path in code_files(project):
        is_hidden = path.startswith(".") or "/." in path
        is_shipped = not is_hidden and role_of(project, path) in _SHIPPED
        if is_shipped and word in words.words_of(project, path).used:
            yield path


def whole_word(word: str) -> re.Pattern[str]:
    edge = r"[\w-]" if "-" in word else r"\w"
    return re.compile(rf"(?<!{edge}){re.escape(word)}(?!{edge})")


@lru_cache(maxsize=64)
def _code_and_strings(text: str) -> tuple[str, list[str]]:
    lexed = lex(text)
    return lexed.masked, [text[start:end] for start, end in lexed.strings]


def _in_python(text: str, word: str) -> Iterator[Use]:
    code, strings = _code_and_strings(text)
    pattern = whole_word(word)
    for match in pattern.finditer(code) if word in code else ():
        before = code[code.rfind("\n", 0, match.start()) + 1 : match.start()]
        is_stored = _STORE.match(code, match.end()) is not None
        if is_stored and before.endswith(".") and not _OWN_RECEIVER.search(before):
            continue
        is_bound = (is_stored and not before.strip()) or "import " in before
        is_listed = not before.strip() and code.startswith(",", match.end())
        is_called = code.startswith("(", match.end()) or before.endswith(("class ", "@"))
        yield Use.CALLABLE if is_bound or is_listed or is_called else Use.VALUE
    for string in (string for string in strings if word in string):
        is_sentence = len(string.split()) > 2
        for match in pattern.finditer(string):
            if not is_sentence or _FIELD_OPENING.search(string[: match.start()][-40:]):
                yield Use.CALLABLE


def _in_other(text: str, word: str) -> Iterator[Use]:
    for match in whole_word(word).finditer(text):
        start = max(text.rfind("\n", 0, match.start()) + 1, match.start() - 200)
        if not _COMMENT.search(text[start : match.start()]):
            yield Use.CALLABLE
