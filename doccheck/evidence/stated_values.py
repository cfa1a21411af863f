"""Compares a value as docs write it with one from the code."""

import math
import re

from doccheck.documents.expressions import Expr
from doccheck.index.python.constants import Constant, literal

_WORDS = {"none": None, "null": None, "true": True, "false": False}
_SWITCHES = {"on": True, "yes": True, "enabled": True, "off": False, "no": False, "disabled": False}


def same_value(stated: Expr, real: Constant) -> bool | None:
    """`None` if the two can't be compared. A bare word counts as the string that it spells."""
    written = (
        Constant(stated.text)
        if stated.kind == "name" and literal(stated) is None
        else literal(stated)
    )
    if real.member and (stated.tail or stated.text).lower() == real.member.lower():
        return True
    if written is None:
        return None
    ours, theirs = written.value, real.value
    if isinstance(ours, str) and not isinstance(theirs, str):
        spelt = ours.lower()
        if spelt in _WORDS or (spelt in _SWITCHES and isinstance(theirs, bool)):
            return {**_WORDS, **_SWITCHES}[spelt] == theirs
        if theirs is None:
            return False
        number = literal(Expr("number", ours)) if re.fullmatch(r"[\d.]+", ours) else None
        return _equal(number.value, theirs) if number else None
    if isinstance(theirs, str) and not isinstance(ours, str):
        return (
            True
            if str(ours).lower() == theirs.lower() or stated.text == theirs
            else False
            if theirs
            else None
        )
    if isinstance(theirs, str) and isinstance(ours, str):
        if _loosely(ours) == _loosely(theirs):
            return True
        # White space and escapes have too many spellings, and a bare word may be a description.
        is_word = stated.kind == "name" and not (theirs.isidentifier() or "-" in theirs)
        return (
            None
            if is_word
            or not theirs.isprintable()
            or not ours.isprintable()
            or "\\" in ours + theirs
            else False
        )
    if isinstance(theirs, tuple | dict) and theirs and not isinstance(ours, tuple | dict):
        return True if theirs == (ours,) else None
    return _equal(ours, theirs)


def spell(real: Constant) -> str | None:
    """Python source for a plain value."""
    value = real.value
    if isinstance(value, str):
        return Expr("str", value).render()
    return repr(value) if value is None or isinstance(value, int | float) else None


def _loosely(text: str) -> str:
    return text.strip().lower().replace("utf-8", "utf8")


def _equal(ours: object, theirs: object) -> bool:
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        try:
            return math.isclose(ours, theirs, rel_tol=1e-6)
        except OverflowError:
            return ours == theirs
    if isinstance(ours, tuple) and isinstance(theirs, tuple):
        return len(ours) == len(theirs) and (
            all(map(_equal, ours, theirs)) or sorted(map(repr, ours)) == sorted(map(repr, theirs))
        )
    return ours == theirs or (ours in ((), {}) and theirs in ((), {}))
