"""The limit on the markup in one page, which bounds the memory that its parser takes."""

from doccheck.errors import UnreadableFileError

MAX_MARKS = 200_000
_MARKS = "\n`*_[(<|\\&"


def refuse_if_dense(source: str) -> None:
    if len(source) > MAX_MARKS and sum(map(source.count, _MARKS)) > MAX_MARKS:
        raise UnreadableFileError(f"it has more than {MAX_MARKS:,} lines and marks of markup")
