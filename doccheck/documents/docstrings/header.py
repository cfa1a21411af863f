"""Finds what a Python file says of itself before its code begins."""

from doccheck.documents.blocks import Document
from doccheck.patterns import regex

_FIRST_DEFINITION = regex(r"(?m)^(?:def |async def |class |@|from \S+ import |import \w)|\Z")


def header_comments(module: Document) -> list[str]:
    """The comments above the first import or definition."""
    code = _FIRST_DEFINITION.search(module.text)
    return [comment.text for comment in module.comments if code and comment.start < code.start()]
