"""Compares a value as docs write it with one from the code."""

import math
import re

from doccheck.index.python.constants import Constant, literal
from doccheck.patterns import regex
from doccheck.syntax.expressions import Expr

_WORDS: dict[str, bool | None] = {"none": None, "null": None, "true": True, "false": False}
_SWITCHES = {"on": True, "yes": True, "enabled": True, "off": False, "no": False, "disabled": False}
_PHRASE = regex(r"[A-Za-z]+(?: [a-z]+){2,}")


def same_value(stated: Expr, real: Constant) -> bool | None:
    """`None` if the two can't be compared. A bare word counts as the string that it spells."""
    if real.member and (stated.tail or stated.text).lower() == real.member.lower():
        return True
    written = literal(stated)
    if written is None and stated.kind == "name":
        is_word = isinstance(real.value, str) and (real.value.isidentifier() or "-" in real.value)
        same = _same_as_string(stated.text, real.value)
        # Unless the real value is a word too, a word that differs may only describe it.
        return same if same or is_word or stated.text.lower() in _SWITCHES else None
    if written is None:
        return None
    ours, theirs = written.value, real.value
    if isinstance(ours, str) and real.source == f"0o{ours.removeprefix('0')}":
        return True  # A file's mode is given as text, and kept as a number.
    if isinstance(ours, str):
        return _same_as_string(ours, theirs)
    if ours == (theirs,) or (isinstance(ours, tuple) and theirs == (ours,)):
        return None  # Code often puts a single item in a list.
    if isinstance(theirs, str):
        spellings = (str(ours).lower(), stated.text, f"0{ours}", stated.text.removesuffix(".0"))
        return theirs.lower() in spellings if theirs else None
    if isinstance(theirs, tuple | dict) and theirs and not isinstance(ours, tuple | dict):
        return True if theirs == (ours,) else None
    return _equal(ours, theirs)


def _same_as_string(written: str, real: object) -> bool | None:
    spelt = written.lower()
    if isinstance(real, str):
        # White space and escapes have too many spellings.
        is_plain = (written + real).isprintable() and "\\" not in written + real
        is_plain &= not _may_spell_out(written, real)
        return _loosely(written) == _loosely(real) or (False if is_plain else None)
    if spelt in _WORDS or (spelt in _SWITCHES and isinstance(real, bool)):
        return (_WORDS | _SWITCHES)[spelt] == real
    if real is None:
        return False
    number = literal(Expr("number", written)) if re.fullmatch(r"[\d.]+", written) else None
    return _equal(number.value, real) if number else None


def _may_spell_out(written: str, real: str) -> bool:
    """As "left to right" does `LR`, and "red" does `r`."""
    is_initial = written.isalpha() and written[0] == real
    return is_initial or (real.isalnum() and _PHRASE.fullmatch(written) is not None)


def spell(real: Constant) -> str | None:
    """Python source for a plain value."""
    value = real.value
    if isinstance(value, str):
        return Expr("str", value).render()
    return real.source or repr(value) if value is None or isinstance(value, int | float) else None


def _loosely(text: str) -> str:
    """A folder is the same with a slash at its end, and a formula or a quantity with spaces."""
    tight = re.sub(r"(?<=\w)/$| (?=\W)|(?<=[\W\d]) ", "", text.strip())
    return tight.lower().replace("utf-8", "utf8")


def _is_rounded(stated: float, real: float) -> bool:
    """As 0.031 is of 1/32. A single digit, or a single one less, is more likely an older value."""
    digits, all_digits = (
        len(f"{each:.8e}".partition("e")[0].strip("-0")) - 1 for each in (stated, real)
    )
    is_shorter = isinstance(stated, float) and 2 <= digits <= all_digits - 2
    return is_shorter and float(f"{real:.{digits}g}") == stated


def _equal(ours: object, theirs: object) -> bool:
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        try:
            return math.isclose(ours, theirs, rel_tol=1e-6) or _is_rounded(ours, theirs)
        except OverflowError:
            return ours == theirs
    if isinstance(ours, dict) and isinstance(theirs, tuple) and theirs:
        # A default is written as pairs to keep it immutable.
        pairs = [each for each in theirs if isinstance(each, tuple) and len(each) == 2]
        return len(pairs) == len(theirs) and ours == {repr(key): value for key, value in pairs}
    if isinstance(ours, tuple) and isinstance(theirs, tuple):
        return len(ours) == len(theirs) and (
            all(map(_equal, ours, theirs)) or sorted(map(repr, ours)) == sorted(map(repr, theirs))
        )
    return ours == theirs or (ours in ((), {}) and theirs in ((), {}))
