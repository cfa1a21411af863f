"""File names as git has them, in UTF-8, and as Python has them, in the locale's encoding."""

import os
import sys
import unicodedata

_IS_UTF_8 = sys.getfilesystemencoding() == "utf-8"


def for_disk(path: str) -> str:
    return path if _IS_UTF_8 else os.fsdecode(path.encode("utf-8", "surrogateescape"))


def from_disk(path: str) -> str:
    return path if _IS_UTF_8 else os.fsencode(path).decode("utf-8", "surrogateescape")


def loosely(path: str) -> str:
    """Equal for the spellings that some disks take for one name."""
    return unicodedata.normalize("NFC", path).casefold()
