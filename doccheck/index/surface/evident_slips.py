"""Tells the slips in a name that nobody makes on purpose."""

from collections.abc import Container

from doccheck.index.spelling import (
    LONG_STEM,
    SHORTEST_PART,
    SHORTEST_STEM,
    differing_parts,
    is_one_edit,
    parts_of,
    style_of,
)


def has_letter_astray(written: str, real: str, known_parts: Container[str]) -> bool:
    """Whether one letter turns a part of a name into one that no name has. It may be English."""
    ours, theirs = differing_parts(written, real)
    if not is_one_edit(written, real) or (len(ours), len(theirs)) != (1, 1):
        return False
    (wrong,), (right,) = ours, theirs
    if min(len(wrong), len(right)) < SHORTEST_STEM or not (wrong + right).isalpha():
        return False
    shorter, longer = sorted((wrong, right), key=len)
    is_inflected = longer[:-1] == shorter and longer[-1] in "sdr" and not longer.endswith("ss")
    if wrong in known_parts or is_inflected:
        return False
    if wrong[0] != right[0]:
        return len(right) > SHORTEST_PART and wrong[1:] not in known_parts and wrong != right[1:]
    # A letter after a short word makes the name of a like thing, as `randn` is of `rand`.
    return not wrong.startswith(right) or len(right) >= LONG_STEM


def has_case_astray(written: str, real: str) -> bool:
    """Whether a name with underscores has letters in the other case, as `to_dasK` has.

    In a short name, a whole part in capitals is an acronym or a blank, as in `check_NAME`.
    """
    # A plural adds a small letter to capitals.
    if "_" not in real or written.lower() != real.lower() or written == f"{real[:-1]}s":
        return False
    if is_one_edit(written, real) or not (real.islower() or real.isupper()):
        return is_one_edit(written, real)
    parts = [part for part in written.removesuffix("s").split("_") if len(part) > 1]
    cases = {"a" if part[1:].islower() else "A" if part.isupper() else "" for part in parts}
    is_mixed = any(not (part.isupper() or part[1:] == part[1:].lower()) for part in parts)
    return is_mixed or (len(parts) > 3 and {"a", "A"} <= cases)


def has_underscore_astray(written: str, real: str) -> bool:
    """Whether a special or private name has one too many or too few at an end, as `_name__` has."""
    is_marked = written.startswith("_") and real.startswith("_") and written.endswith("_")
    return is_marked and written.strip("_") == real.strip("_") and is_one_edit(written, real)


def has_hump_astray(written: str, real: str) -> bool:
    """Whether the name of a class has other capitals inside it, as `RunTimeError` has."""
    is_class = style_of(written) == style_of(real) == ("", "Aa", "")
    return is_class and written.lower() == real.lower() and len(parts_of(real)) > 1
