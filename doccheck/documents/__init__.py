"""What the docs say: Markdown and docstrings, as blocks that know where they stand."""

from doccheck.documents.blocks import Block, Code, Docstring, Document, Link
from doccheck.documents.located import Located
from doccheck.documents.reading import is_markdown, is_python, read_document

__all__ = [
    "Block",
    "Code",
    "Docstring",
    "Document",
    "Link",
    "Located",
    "is_markdown",
    "is_python",
    "read_document",
]
