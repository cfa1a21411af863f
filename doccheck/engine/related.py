"""Finds the paragraphs that describe a function whose behaviour a change edited."""

import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from doccheck.documents import Block, Document, is_python, read_document
from doccheck.engine.checker import Parent
from doccheck.errors import UnreadableFileError
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.sites.discovery import conventions_of
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.index.surface.table import entries_in
from doccheck.mentions.excuses import section_excuses
from doccheck.models import RelatedParagraph
from doccheck.syntax.expressions import RECEIVERS
from doccheck.syntax.python_lexer import lex

MAX_PARAGRAPHS = 5
MAX_FOR_ONE_FUNCTION = 3
SHORTEST_DESCRIPTION = 5
"""Words. A shorter paragraph only leads in to an example."""

_OWN_DOCSTRING, _UNDER_ITS_HEADING, _NAMES_IT = 3, 3, 2
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_NO_TOPIC = frozenset({*map(str.lower, keyword.kwlist), *RECEIVERS, "the"}) - {"none", "raise"}


@dataclass(frozen=True)
class _Edit:
    """A function whose code differs, and the terms of the lines that do."""

    function: Entry
    terms: frozenset[str]
    is_unique: bool
    """Whether no other file defines its name."""


def related_paragraphs(
    head: Project, parent: Parent, documents: Sequence[str]
) -> tuple[RelatedParagraph, ...]:
    """The likeliest to be out of date first. Those that the change edited are left out."""
    edits = list(_edits(head, parent))
    scored: list[tuple[int, RelatedParagraph]] = []
    for path in documents if edits else ():
        text = head.text(path) or ""
        named = [edit for edit in edits if _name_of(edit.function) in text]
        if is_python(path):
            named = [edit for edit in named if edit.function.path == path]
        try:
            document = read_document(text, path, conventions_of(head, path)) if named else None
        except UnreadableFileError:
            continue
        if document:
            scored += _paragraphs(document, named, parent.base.changed_lines(path))
    best: list[RelatedParagraph] = []
    for _, paragraph in sorted(scored, key=lambda pair: (-pair[0], pair[1].path, pair[1].line)):
        if sum(other.definition == paragraph.definition for other in best) < MAX_FOR_ONE_FUNCTION:
            best.append(paragraph)
        if len(best) == MAX_PARAGRAPHS:
            break
    return tuple(best)


def _edits(head: Project, parent: Parent) -> Iterator[_Edit]:
    for path in sorted(filter(is_python, parent.base.changed_paths)):
        if not head.snapshot.is_file(path) or not (former := parent.base.former_path(path)):
            continue
        before = _functions(parent.project, former)
        for name, (function, code) in _functions(head, path).items():
            if name in before and code != (old := before[name][1]):
                is_unique = len(words.files_defining(head, _name_of(function))) <= 1
                yield _Edit(function, _terms(" ".join({*code} ^ {*old})), is_unique)


def _functions(project: Project, path: str) -> dict[str, tuple[Entry, list[str]]]:
    """Each function, with its lines of code less comments, docstrings and layout."""
    text = project.text(path) or ""
    lexed = lex(text)
    blanked = list(text)
    docstrings = (
        (start, end)
        for start, end in lexed.strings
        if text.startswith(('"""', "'''"), start)
        and not text[text.rfind("\n", 0, start) + 1 : start].strip(" \trRuU")
    )
    for start, end in (*lexed.comments, *docstrings):
        blanked[start:end] = re.sub(r".", " ", text[start:end])
    lines = [line.strip() for line in "".join(blanked).split("\n")]
    return {
        entry.qualified_name: (
            entry,
            list(filter(None, lines[entry.lines[0] - 1 : entry.lines[1]])),
        )
        for entry in entries_in(project, path) or ()
        if entry.kind in (Kind.FUNCTION, Kind.METHOD) and Nature.LOCAL not in entry.nature
    }


def _name_of(function: Entry) -> str:
    """What docs call it. A special method goes by the name of its class."""
    is_special = function.owner and function.name.startswith("__")
    return function.owner.rpartition(".")[2] if is_special else function.name


def _paragraphs(
    document: Document, edits: Sequence[_Edit], changed_lines: set[int]
) -> Iterator[tuple[int, RelatedParagraph]]:
    for block in document.blocks:
        text = block.text.text
        if not block.is_prose or len(text.split()) < SHORTEST_DESCRIPTION:
            continue
        first, last = document.lines_of(block)
        if not changed_lines.isdisjoint(range(first, last + 1)):
            continue
        scores = [
            (tie + len(edit.terms & _terms(text)), edit.function.qualified_name)
            for edit in edits
            if (tie := _tie(block, edit))
        ]
        if scores and not section_excuses(document, block):
            score, definition = max(scores)
            line = document.line_table.line(block.text.start)
            yield (
                score,
                RelatedParagraph(
                    path=document.path,
                    line=line,
                    text=" ".join(text.split()),
                    definition=definition,
                ),
            )


def _tie(block: Block, edit: _Edit) -> int:
    """How closely a paragraph is bound to a function: 0 if it is not about it."""
    function, name = edit.function, _name_of(edit.function)
    if block.docstring:
        owners = (function.qualified_name, *([function.owner] if name != function.name else []))
        return _OWN_DOCSTRING if block.docstring.owner in owners else 0
    titles = [heading.plain for heading in block.headings]
    codes = [code.text.text for code in block.codes]
    owner = function.owner.rpartition(".")[2]
    if not edit.is_unique and not (owner and _has(" ".join([*titles, *codes]), owner)):
        return 0
    if titles and _has(titles[-1], name):
        return _UNDER_ITS_HEADING
    return _NAMES_IT if any(_has(code, name) for code in codes) else 0


def _has(text: str, name: str) -> bool:
    return name in re.findall(r"\w+", text)


def _terms(text: str) -> frozenset[str]:
    """The words of prose and the parts of identifiers, so that the two can meet."""
    found = {word.lower() for word in _WORD.findall(text)} - _NO_TOPIC
    return frozenset(word.removesuffix("s") for word in found if len(word) > 2 or word.isdigit())
