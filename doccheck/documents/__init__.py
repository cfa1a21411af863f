"""What the docs say: pages and docstrings, as blocks that know where they stand."""

from doccheck.documents.blocks import Block, Docstring, Document
from doccheck.documents.markup import Code, CrossReference, Include, Link
from doccheck.documents.readers import (
    is_markdown,
    is_notebook,
    is_page,
    is_python,
    read_document,
    reader_for,
)
from doccheck.syntax.located import Located

__all__ = [
    "Block",
    "Code",
    "CrossReference",
    "Docstring",
    "Document",
    "Include",
    "Link",
    "Located",
    "is_markdown",
    "is_notebook",
    "is_page",
    "is_python",
    "read_document",
    "reader_for",
]
