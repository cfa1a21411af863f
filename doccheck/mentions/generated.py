"""Recognises a page that says that a tool wrote it. A mistake there can't be mended there."""

import re

from doccheck.documents import Document
from doccheck.patterns import regex

_OPENING = 600
_FRONT_MATTER_NOTE = regex(r"^(?:#|[\w-]*generated[\w-]*:(?! *false)).*", re.MULTILINE)
_GENERATED = regex(
    r"auto-?generated|automatically generated|generated(?: by| from| file|:)|do not edit",
    re.IGNORECASE,
)
_ABOUT_A_PART = regex(
    r"\b(?:toc|doctoc|contents|section|block|table|list|badges?|start|begin)\b", re.IGNORECASE
)
_STATEMENT = regex(
    r"^[>*_ ]*This (?:file|page|document\w*|README|(?:API )?client|SDK|Python package)"
    r" (?:is|was|has been) (?:automatically |auto-?)?generated (?:automatically )?(?:by|from"
    r"|with)\b"
    r"(?!.{0,40}(?:template|cookiecutter|copier))",
    re.IGNORECASE | re.MULTILINE,
)


def is_generated(document: Document) -> bool:
    if document.docstrings:
        return False
    top = document.text[: len(document.front_matter) + _OPENING]
    comments = (comment.text for comment in document.comments if comment.start < len(top))
    notes = (*_FRONT_MATTER_NOTE.findall(document.front_matter), *comments)
    return _STATEMENT.search(top) is not None or any(
        _GENERATED.search(note) and not _ABOUT_A_PART.search(note) for note in notes
    )
