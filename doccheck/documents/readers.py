"""Chooses the reader for a file. Readers load on first use, as a cached run needs none."""

from functools import lru_cache

from doccheck.documents.blocks import Block, Document
from doccheck.repo.encoding import PYTHON_SUFFIXES

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
MAX_PROSE_LENGTH = 10_000
"""A longer paragraph is data, and rules that weigh each word by its sentence would crawl on it."""


def is_markdown(path: str) -> bool:
    return path.lower().endswith(MARKDOWN_SUFFIXES)


def is_python(path: str) -> bool:
    return path.endswith(PYTHON_SUFFIXES)


@lru_cache(maxsize=1)
def read_document(text: str, path: str) -> Document:
    """Raises `UnreadableFileError`. Whatever is not Python is read as Markdown."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if is_python(path):
        from doccheck.documents.docstrings.docstring_reader import read_docstrings

        document = read_docstrings(text, path)
    else:
        from doccheck.documents.markdown.markdown_reader import read_markdown

        document = read_markdown(text, path)
    for blocks in (document.blocks, *(docstring.blocks for docstring in document.docstrings)):
        blocks[:] = filter(_is_readable, blocks)
    return document


def _is_readable(block: Block) -> bool:
    return not block.is_prose or len(block.text.text) <= MAX_PROSE_LENGTH
