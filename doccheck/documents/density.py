"""The limits on one page that bound the memory which its parsers take."""

from doccheck.documents.blocks import Document
from doccheck.errors import UnreadableFileError

MAX_MARKS = 200_000
MAX_EXAMPLE_CHARACTERS = 500_000
_MARKS = "\n`*_[(<|\\&"


def refuse_if_dense(source: str) -> None:
    if len(source) > MAX_MARKS and sum(map(source.count, _MARKS)) > MAX_MARKS:
        raise UnreadableFileError(f"it has more than {MAX_MARKS:,} lines and marks of markup")


def refuse_if_full_of_examples(document: Document) -> None:
    """The syntax trees of a page's examples are all kept while it is checked."""
    code = (block for block in document.blocks if block.kind == "code")
    python = (block for block in code if "py" in block.language or ">>>" in block.text.text)
    if sum(len(block.text.text) for block in python) > MAX_EXAMPLE_CHARACTERS:
        raise UnreadableFileError(
            f"its Python examples have more than {MAX_EXAMPLE_CHARACTERS:,} characters"
        )
