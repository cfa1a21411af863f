"""Turns a file's bytes into text, the way its author's editor would."""

import codecs
import json
import tokenize
from contextlib import suppress

from doccheck.errors import UnreadableFileError

MAX_FILE_BYTES = 4 * 2**20
MAX_NOTEBOOK_BYTES = 100 * 2**20
"""The most that GitHub takes. Outputs fill such a file, so its reader limits the cells alone."""
PYTHON_SUFFIXES = (".py", ".pyi")

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""A short page gives too little to tell one legacy encoding from another."""
_MARKS = {
    "utf-8-sig": {codecs.BOM_UTF8: "utf-8"},
    "utf-16": {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"},
    "utf-32": {codecs.BOM_UTF32_LE: "utf-32-le", codecs.BOM_UTF32_BE: "utf-32-be"},
}
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


def _encoding(data: bytes, path: str) -> str:
    if path.lower().endswith(PYTHON_SUFFIXES):
        with suppress(SyntaxError):
            declared, _ = tokenize.detect_encoding(iter(data.splitlines(True)).__next__)
            if declared != "utf-8":
                return declared
    if _is_notebook(path):
        return json.detect_encoding(data)
    if b"\0" not in data and not data.startswith(codecs.BOM_UTF8):
        with suppress(UnicodeError):
            data.decode("utf-8")
            return "utf-8"  # There is nothing to detect, and chardet takes 0.15 s to load.
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES, compat_names=False
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes, path: str) -> str:
    """The text of a file, with every line ended by a line feed alone."""
    if data.startswith(_LFS_POINTER):
        raise UnreadableFileError("it is a Git LFS pointer")
    encoding = _encoding(data, path)
    try:
        text = data.decode(encoding)
        text.encode("utf-8")  # Some codecs let lone surrogates through, which no parser takes.
    except (UnicodeError, LookupError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise UnreadableFileError(f"line {line} is not valid {encoding}") from error
    if "\0" in text:
        raise UnreadableFileError("it holds NUL bytes, so it is not text")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def detect(data: bytes, path: str) -> tuple[bytes, str]:
    """The byte-order mark, which may be empty, and the codec that writes the rest back as it is."""
    encoding = _encoding(data, path)
    marks = _MARKS.get(encoding, {}).items()
    return next(((mark, codec) for mark, codec in marks if data.startswith(mark)), (b"", encoding))


def refuse_if_large(size: int, path: str) -> None:
    limit = MAX_NOTEBOOK_BYTES if _is_notebook(path) else MAX_FILE_BYTES
    if size > limit:
        raise UnreadableFileError(f"it is larger than {limit // 2**20} MiB")


def _is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")
