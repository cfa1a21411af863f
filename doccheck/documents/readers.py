"""The table of readers. Each loads on first use, as a cached run needs none."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pkgutil import resolve_name

from doccheck.documents.blocks import Block, Document
from doccheck.documents.conventions import DEFAULTS, Conventions
from doccheck.documents.density import refuse_if_dense, refuse_if_full_of_examples
from doccheck.repo.encoding import PYTHON_SUFFIXES
from doccheck.syntax.located import Located

MAX_PROSE_LENGTH = 10_000
"""A longer paragraph is data, and rules that weigh each word by its sentence would crawl on it."""


@dataclass(frozen=True)
class Reader:
    name: str
    suffixes: tuple[str, ...]
    function: str
    """`module:name` under `doccheck.documents`. It makes a document of a text and a path."""
    is_page: bool = True
    """Whether the whole file is documentation, rather than code that holds some."""
    escape: Callable[[str], str] = str
    """Gives text in the form in which the file must hold it."""
    has_conventions: bool = False
    """Whether a site's settings change its meaning. The function then takes them as well."""

    def read(self, text: str, path: str, conventions: Conventions) -> Document:
        read: Callable[..., Document] = resolve_name(f"{__package__}.{self.function}")
        return read(text, path, conventions) if self.has_conventions else read(text, path)


MARKDOWN = Reader(
    "Markdown", (".md", ".markdown", ".mdx"), "markdown.markdown_reader:read_markdown"
)
PYTHON = Reader(
    "Python", PYTHON_SUFFIXES, "docstrings.docstring_reader:read_docstrings", is_page=False
)
NOTEBOOK = Reader(
    "Jupyter",
    (".ipynb",),
    "notebook.notebook_reader:read_notebook",
    escape=lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
)
RST = Reader("reStructuredText", (".rst",), "rst.rst_reader:read_rst", has_conventions=True)
READERS = (MARKDOWN, RST, PYTHON, NOTEBOOK)
_BY_SUFFIX = {suffix: reader for reader in READERS for suffix in reader.suffixes}


def reader_for(path: str) -> Reader | None:
    """A page's suffix may be in any case. Python imports only files with its own, exactly."""
    suffix = path[path.rfind(".") :]
    reader = _BY_SUFFIX.get(suffix.lower())
    return reader if reader and (reader.is_page or suffix in reader.suffixes) else None


def is_page(path: str) -> bool:
    reader = reader_for(path)
    return reader is not None and reader.is_page


def is_markdown(path: str) -> bool:
    """For the site generators, which each build from certain formats. No rule asks this."""
    return reader_for(path) is MARKDOWN


def is_notebook(path: str) -> bool:
    """For the site generators, like `is_markdown`."""
    return reader_for(path) is NOTEBOOK


def is_python(path: str) -> bool:
    return path.endswith(PYTHON_SUFFIXES)


@lru_cache(maxsize=1)
def read_document(text: str, path: str, conventions: Conventions = DEFAULTS) -> Document:
    """Raises `UnreadableFileError`. What has no reader of its own is read as Markdown."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    reader = RST if conventions.is_rst else reader_for(path) or MARKDOWN
    if reader.is_page and reader is not NOTEBOOK:
        refuse_if_dense(text)
    document = reader.read(text, path, conventions)
    if reader.is_page:
        refuse_if_full_of_examples(document)
    document.too_long = [block for block in document.blocks if not _is_readable(block)]
    for blocks in (document.blocks, *(docstring.blocks for docstring in document.docstrings)):
        blocks[:] = filter(_is_readable, blocks)
    if conventions.is_script:
        document.script = Block("code", Located(text), language="python")
    return document


def _is_readable(block: Block) -> bool:
    return not block.is_prose or len(block.text.text) <= MAX_PROSE_LENGTH
