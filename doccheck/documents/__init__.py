"""What the docs say: Markdown and docstrings, as blocks that know where they stand."""

from doccheck.documents.blocks import Block, Code, Docstring, Document, Link
from doccheck.documents.readers import is_markdown, is_python, read_document
from doccheck.syntax.located import Located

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
