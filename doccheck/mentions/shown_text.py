"""All that a reader sees of a repository, searched for some words before anything is parsed.

Beside pages and docstrings, that is help texts and the files of examples.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from doccheck.documents import Block, Document, Located, is_python, read_document
from doccheck.documents.readers import is_page
from doccheck.errors import MissingObjectError, UnreadableFileError
from doccheck.index.project import Project, remembered
from doccheck.index.roles import Role, role_of
from doccheck.index.sites.discovery import conventions_of
from doccheck.patterns import regex
from doccheck.syntax.brackets import Brackets
from doccheck.syntax.python_lexer import lex

HELP = "help"
"""The `container` of a block that is a help text."""
FEW_WORDS = 40
"""Up to here, a search for each word is faster than splitting the text."""
_EXAMPLE_SUFFIXES = (".py", ".sh", ".toml", ".yaml", ".yml", ".ini", ".cfg", ".env")
_HELP_KEYWORDS = ("help", "short_help", "help_text", "description", "epilog", "doc")
_WORD = regex(r"\w+")

Filter = Callable[[str, str], bool]
"""Whether a word is worth looking for in a file. It takes the path and the word."""


def shown_paths(project: Project, documents: Iterable[str]) -> list[str]:
    examples = (
        path
        for path in project.snapshot.files
        if path.endswith(_EXAMPLE_SUFFIXES) and role_of(project, path) is Role.EXAMPLE
    )
    return sorted({*documents, *examples})


def search(
    project: Project, paths: Iterable[str], wanted: Collection[str], matters: Filter
) -> Iterator[tuple[str, set[str]]]:
    """Each file whose shown text may have some of the words, with those words."""
    parts = {word: _WORD.findall(word) for word in wanted}
    for path in paths if wanted else ():
        text = raw_text(project, path).replace("\\_", "_")
        if len(wanted) > FEW_WORDS:
            known = set(_WORD.findall(text))
            found = {word for word in wanted if known.issuperset(parts[word]) and word in text}
        else:
            found = {word for word in wanted if word in text}
        found = {word for word in found if matters(path, word)}
        if found and is_python(path) and not _is_example(project, path):
            sentences = _sentences(project, path)
            found = {word for word in found if word in sentences}
        if found:
            yield path, found


def raw_text(project: Project, path: str) -> str:
    try:
        return project.text(path) or ""
    except MissingObjectError:
        return ""


@remembered
def _sentences(project: Project, path: str) -> str:
    """The strings of a module that may be docstrings or help texts."""
    text = raw_text(project, path)
    try:
        strings = (text[start:end] for start, end in lex(text).strings)
        return "\n".join(string for string in strings if " " in string or "\n" in string)
    except UnreadableFileError:
        return ""


def _is_example(project: Project, path: str) -> bool:
    return not is_page(path) and role_of(project, path) is Role.EXAMPLE


@remembered
def shown_document(project: Project, path: str) -> Document:
    """A file that can't be read is empty here. The check of that file reports it."""
    text = re.sub(r"\r\n?", "\n", raw_text(project, path).removeprefix("\ufeff"))
    if _is_example(project, path):
        language = "python" if is_python(path) else path.rpartition(".")[2]
        return Document(path, text, [Block("code", Located(text), language=language)])
    try:
        document = read_document(text, path, conventions_of(project, path))
    except UnreadableFileError:
        return Document(path, text, [])
    if is_python(path) and (helps := list(_help_texts(text))):
        return replace(document, blocks=[*document.blocks, *helps], _derived={})
    return document


def _help_texts(text: str) -> Iterator[Block]:
    lexed = lex(text)
    brackets = Brackets(lexed.masked)
    pieces: dict[int, list[Located]] = {}
    for start, end in lexed.strings:
        group = brackets.around(start)
        if group and group.parent and not group.callee:
            group = group.parent
        item = group.item(group.index(start)) if group else None
        if item and item.keyword in _HELP_KEYWORDS:
            quotes = 3 if text.startswith(('"""', "'''"), start) else 1
            piece = Located(text[start + quotes : end - quotes], start + quotes)
            pieces.setdefault(item.start, []).append(piece)
    for parts in pieces.values():
        yield Block("paragraph", Located.join(parts), container=HELP)
