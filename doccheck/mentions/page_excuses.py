"""Recognises a page that calls itself a plan, or says that a tool wrote it."""

import re

from doccheck.documents import Document
from doccheck.documents.markdown.front_matter import front_matter_fields
from doccheck.mentions.wording import Excuses
from doccheck.models import Excuse
from doccheck.patterns import regex

_OPENING_BLOCKS = 8
_OPENING_LENGTH = 600
_DRAFT = regex(
    r"^\W*status\W+(?:draft|proposed|proposal|planned|planning|rejected|superseded|abandoned)\b",
    re.IGNORECASE | re.MULTILINE,
)
_WHOLE = r"(?:file|page|document\w*|README|code|module|(?:API )?client|SDK|Python package)"
_GENERATED_NOTE = regex(
    rf"(?:^\W*(?:(?:note|warning)\W+)?|[.:!-] +)(?:(?:this )?{_WHOLE} (?:is |was |has been )?)?"
    r"(?:(?:automatically |auto-?|@)generated"
    r"|generated(?: automatically)?(?: by| from| with| file|:))"
    rf"|\bdo not (?:edit|modify)(?: this {_WHOLE}| by hand| manually| directly| *(?:[.!,]|$))",
    re.IGNORECASE | re.MULTILINE,
)
_ABOUT_A_PART = regex(
    r"\b(?:toc|doctoc|contents|section|block|table|list|badges?|start|begin)\b", re.IGNORECASE
)
_GENERATED_STATEMENT = regex(
    rf"^[>*_ ]*This {_WHOLE} (?:is|was|has been) (?:automatically |auto-?)?generated"
    r" (?:automatically )?(?:by|from|with)\b(?!.{0,40}(?:template|cookiecutter|copier))",
    re.IGNORECASE | re.MULTILINE,
)


def page_excuses(document: Document) -> Excuses:
    """The excuses for every claim of a document, whichever rule makes it."""
    return document.derived(_generated_excuses)


def draft_excuses(document: Document) -> Excuses:
    """A plan may name what is not built yet. Its links should still work."""
    if document.docstrings:
        return ()
    match = _DRAFT.search("\n".join([*_front_matter(document), *_opening_prose(document)]))
    return (Excuse(name="draft-page", words=" ".join(match[0].split())),) if match else ()


def _generated_excuses(document: Document) -> Excuses:
    """A mistake in a generated page can't be mended there."""
    if document.docstrings:
        return ()
    notes = [line for line in document.front_matter.splitlines() if line.startswith("#")]
    notes += (field for field in _front_matter(document) if "generated" in field.partition(":")[0])
    end = len(document.front_matter) + _OPENING_LENGTH
    notes += (comment.text for comment in document.comments if comment.start < end)
    matches = [
        *(_GENERATED_NOTE.search(note) for note in notes if not _ABOUT_A_PART.search(note)),
        *map(_GENERATED_STATEMENT.search, _opening_prose(document)),
    ]
    match = next(filter(None, matches), None)
    return (Excuse(name="generated-page", words=match[0].strip("#>*_.:!- \n")),) if match else ()


def _front_matter(document: Document) -> list[str]:
    """Each field that isn't turned off, as `key: value`."""
    fields = document.derived(_fields)
    return [f"{key}: {value}" for key, value in fields.items() if value.lower() != "false"]


def _fields(document: Document) -> dict[str, str]:
    return front_matter_fields(document.text) if document.front_matter else {}


def _opening_prose(document: Document) -> list[str]:
    return [block.text.text for block in document.blocks[:_OPENING_BLOCKS] if block.is_prose]
