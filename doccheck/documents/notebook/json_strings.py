"""Finds where the values of a valid JSON text stand, and locates the characters of its strings."""

import json
from collections.abc import Iterator

from doccheck.patterns import regex
from doccheck.syntax.located import Located

_DECODER = json.JSONDecoder()
_PUNCTUATION = regex(r"[\s,:]*")
_SURROGATE = regex("[\ud800-\udfff]")
_ESCAPE = regex(r"\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|.)")


def members(text: str, start: int) -> dict[str, int]:
    """The offset of each value of the object at `start`, by its key."""
    offsets = list(elements(text, start))
    pairs = zip(offsets[::2], offsets[1::2], strict=True)
    return {_DECODER.raw_decode(text, key)[0]: value for key, value in pairs}


def elements(text: str, start: int) -> Iterator[int]:
    """The offset of each value of the array at `start`."""
    position = start + 1
    while (gap := _PUNCTUATION.match(text, position)) and text[gap.end()] not in "]}":
        yield gap.end()
        position = _DECODER.raw_decode(text, gap.end())[1]


def string_at(text: str, start: int) -> Located:
    """The string whose opening quote is at `start`. An escape stands where its backslash does."""
    value, end = _DECODER.raw_decode(text, start)
    surplus = start + 1
    runs = {0: surplus}
    for escape in _ESCAPE.finditer(text, start, end - 1):
        surplus += len(escape[0]) - 1
        runs[escape.end() - surplus] = escape.end()
    runs.pop(len(value) or -1, None)
    return Located.of_runs(_SURROGATE.sub("\ufffd", value), runs)


def end_of_character(text: str, start: int) -> int:
    """The offset after the character of a string that is written at `start`."""
    escape = _ESCAPE.match(text, start)
    return escape.end() if escape else start + 1
