"""Chooses the reader for a file. Readers load on first use, as a cached run needs none."""

from doccheck.documents.blocks import Document
from doccheck.repo.encoding import PYTHON_SUFFIXES

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")


def is_markdown(path: str) -> bool:
    return path.lower().endswith(MARKDOWN_SUFFIXES)


def is_python(path: str) -> bool:
    return path.endswith(PYTHON_SUFFIXES)


def read_document(text: str, path: str) -> Document:
    """Raises `UnreadableFileError`. Whatever is not Python is read as Markdown."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if is_python(path):
        from doccheck.documents.docstrings import read_docstrings

        return read_docstrings(text, path)
    from doccheck.documents.markdown import read_markdown

    return read_markdown(text, path)
