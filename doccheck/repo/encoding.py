"""Turns a file's bytes into text, the way its author's editor would."""

import codecs
import re

from doccheck.errors import UnreadableFileError

MAX_FILE_BYTES = 4 * 2**20
PYTHON_SUFFIXES = (".py", ".pyi")

# UTF-32's little-endian mark starts with UTF-16's, so it has to be tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_COOKIE = re.compile(
    rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
)
_EMACS_SUFFIX = re.compile(r"-(?:unix|dos|mac|sig)$")
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


def detect(data: bytes, path: str) -> tuple[bytes, str]:
    """The byte-order mark, which may be empty, and the encoding of what follows it."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, encoding
    if path.lower().endswith(PYTHON_SUFFIXES) and (cookie := _COOKIE.match(data[:1024])):
        return b"", _EMACS_SUFFIX.sub("", cookie[1].decode("ascii"))
    if b"\0" in data:
        # In UTF-16 without a mark, every ASCII character comes with a NUL byte.
        for encoding in ("utf-16-le", "utf-16-be"):
            if len(data) % 2 == 0 and _is_mostly_ascii(data[:512].decode(encoding, "replace")):
                return b"", encoding
        raise UnreadableFileError("it holds NUL bytes, so it is not text")
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        # Read as Windows-1252, its real characters would be garbled, and links to them break.
        if _is_mostly_utf_8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise UnreadableFileError(
                f"it is UTF-8, but for a stray byte in line {line}"
            ) from error
        return b"", "cp1252"
    return b"", "utf-8"


def decode(data: bytes, path: str) -> str:
    """The text of a file, with every line ended by a line feed alone."""
    if data.startswith(_LFS_POINTER):
        raise UnreadableFileError("it is a Git LFS pointer")
    mark, encoding = detect(data, path)
    try:
        text = data[len(mark) :].decode(encoding)
        text.encode("utf-8")  # Some codecs let lone surrogates through, which no parser takes.
    except LookupError as error:
        raise UnreadableFileError(f"it declares the unknown encoding {encoding}") from error
    except UnicodeError as error:
        tried = "UTF-8 or Windows-1252" if encoding == "cp1252" else encoding
        raise UnreadableFileError(f"it is not valid {tried}") from error
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def refuse_if_large(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableFileError(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB")


def _is_mostly_utf_8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text.count("\ufffd") <= beyond_ascii / 2


def _is_mostly_ascii(text: str) -> bool:
    return "\0" not in text and sum(char.isascii() for char in text) > len(text) / 2
