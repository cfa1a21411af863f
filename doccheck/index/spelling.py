"""Compares the spellings of names: their parts, their styles, and the slips between them."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from doccheck.patterns import regex

SHORTEST_STEM = 3
LONG_STEM = 6
LONG_ENDING = 5
SHORTEST_PART = 4
LONG_PART = 8
"""Beside other parts, one of this length is still recognised after two slips."""
VERY_LONG_PART = 10
"""A word this long that differs in one letter is the same word, spelt another way."""
_PART = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_SMALL_LETTERS = regex(r"[a-z]+")
_DOUBLED = regex(r"([a-z])\1")
_ENDINGS = ("s", "es", "d", "ed", "r", "er", "or", "ing", "y", "ies", "ied", "ly", "e", "al", "n")


class Style(NamedTuple):
    lead: str
    """The dashes or underscores that a name begins with."""
    case: str
    joint: str
    """What stands between its parts."""


def folded(text: str) -> str:
    """What is left of names without their case and their separators."""
    return text.lower().replace("-", "").replace("_", "").replace(".", "")


def parts_of(text: str) -> list[str]:
    """`http`, `error` and `404` of `HTTPError_404`."""
    return [part.lower() for part in _PART.findall(text)]


def other_case(name: str) -> str:
    """`addClass` for `add_class`, and the other way round."""
    first, *rest = parts_of(name) or [name]
    return first + "".join(map(str.title, rest)) if "_" in name else "_".join([first, *rest])


def style_of(name: str) -> Style:
    bare = name.lstrip("-_")
    mixed = "Aa" if bare[:1].isupper() else "aA"
    case = "a" if bare.islower() else "A" if bare.isupper() else mixed
    return Style(name.removesuffix(bare), case, "-" if "-" in bare else "_" if "_" in bare else "")


def _is_short(part: str) -> bool:
    """Without a dictionary, what is one letter away from a short word is taken for a word too."""
    return len(part) <= SHORTEST_PART


def is_mistyped(written: str, real: str, is_word: Callable[[str], bool] = _is_short) -> bool:
    """Whether two names differ in one place, by a slip that makes no word in its own right."""
    if style_of(written) != style_of(real):
        return False
    ours, theirs = differing_parts(written, real)
    is_compound = len(parts_of(written)) > 1
    if 1 not in (len(ours), len(theirs)):
        return False
    wrong, right = "".join(ours), "".join(theirs)
    if is_compound and len(right) >= VERY_LONG_PART and _is_slip(wrong, right, most=1):
        return True
    if is_compound and len(right) >= SHORTEST_PART and _is_stumble(wrong, right):
        return not is_word(wrong)
    if is_compound and len(right) >= SHORTEST_STEM and _is_shuffled(wrong, right):
        return not is_word(wrong)
    # Two letters in the place of two others tend to make another word.
    is_long = is_compound and len(right) >= LONG_PART and len(wrong) != len(right)
    return _is_slip(wrong, right, most=2 if is_long else 1) and not all(map(is_word, ours))


def mistyped_parts(written: str, real: str) -> list[str]:
    """The parts of a name that are a slip of the fingers for another's. They may be words."""
    from rapidfuzz.distance import OSA, Indel

    ours, theirs = differing_parts(written, real)
    wrong, right = "".join(ours), "".join(theirs)
    if style_of(written) != style_of(real) or not (wrong + right).isalpha() or not wrong:
        return []
    if wrong[0] != right[:1] or wrong[1:] == right:
        return []  # A first letter often tells like things apart, as in `xscale` and `xxlarge`.
    is_plain = len(parts_of(real)) == 1
    if (
        len(ours) != len(theirs)
        or len(right) < SHORTEST_PART + is_plain
        or len(wrong) < SHORTEST_PART
    ):
        return []
    if _are_related(wrong, right):
        # A letter more at the end of a plain word makes the name of a tool, such as `createdb`.
        is_named_after = is_plain and wrong[:-1] == right and wrong[-1] != right[-1]
        return ours if _is_stumble(wrong, right) and not is_named_after else []
    is_long = len(right) >= LONG_PART and Indel.distance(wrong, right) == 2
    return ours if is_long or OSA.distance(wrong, right) == 1 else []


class Likeness(IntEnum):
    NONE = 0
    DISTANT = 1
    CLOSE = 2


def likeness(written: str, real: str) -> Likeness:
    """How readily one compound name is misremembered as another, a whole part at a time."""
    parts, (ours, theirs) = parts_of(written), differing_parts(written, real)
    shared, wrong, right = shared_parts(written, real), "".join(ours), "".join(theirs)
    if len(parts) == 2 and parts[::-1] == parts_of(real) and style_of(written) == style_of(real):
        return Likeness.CLOSE
    if not shared or not (wrong + right).isalpha():
        return Likeness.NONE
    if len(ours) == len(theirs) == 1:
        if min(len(wrong), len(right)) < SHORTEST_STEM:
            return Likeness.NONE
        if _are_forms(wrong, right) or is_one_edit(wrong, right) or is_mistyped(written, real):
            is_plural = written[0].isupper() and is_plural_of(written, real)
            return Likeness.NONE if is_plural else Likeness.CLOSE
        if shared > 1 and len(right) >= LONG_STEM and _is_slip(wrong, right, most=2):
            return Likeness.CLOSE
        is_rhyme = wrong[-LONG_ENDING:] == right[-LONG_ENDING:]
        return Likeness.DISTANT if shared > 1 or is_rhyme else Likeness.NONE
    # Code often adds a prefix to the name that its users write, and users name theirs after ours.
    is_left_out = not ours and parts_of(real)[0] == parts[0]
    is_put_in = not theirs and ours[0] not in (parts[0], parts[-1])
    is_one_part = len(ours) + len(theirs) == 1 and shared > 1
    return Likeness.CLOSE if is_one_part and (is_left_out or is_put_in) else Likeness.NONE


def differs_in_one_part(written: str, real: str) -> bool:
    """Whether one word of a compound name or an option is exchanged, left out or put in."""
    ours, theirs = differing_parts(written, real)
    is_compound = written.startswith("--") or min(len(parts_of(written)), len(parts_of(real))) > 1
    is_one = max(len(ours), len(theirs)) == 1 and "".join(ours + theirs).isalpha()
    return is_one and is_compound and style_of(written) == style_of(real)


def is_derived_from(written: str, real: str) -> bool:
    """Whether a name is another with a part before or after it, or without its first part."""
    ours, theirs = parts_of(written), parts_of(real)
    return theirs in (ours[1:], ours[:-1]) or ours == theirs[1:]


def has_other_half(written: str, real: str) -> bool:
    """Whether two names of two parts have one in common, and the others are unrelated words."""
    is_pair = len(parts_of(written)) == len(parts_of(real)) == 2
    return is_pair and likeness(written, real) < Likeness.CLOSE


def is_plural_of(word: str, one: str) -> bool:
    return word in (f"{one}s", f"{one}es", f"{one.removesuffix('y')}ies")


def shared_parts(one: str, other: str) -> int:
    """How many parts two names of one style begin and end with alike."""
    if style_of(one) != style_of(other):
        return 0
    return len(parts_of(one)) - len(differing_parts(one, other)[0])


def shares_long_half(one: str, other: str) -> bool:
    """Whether two names of two parts have one in common, and not a short one such as `get`."""
    pairs = list(zip(parts_of(one), parts_of(other), strict=False))
    is_pair = len(parts_of(one)) == len(parts_of(other)) == 2 and style_of(one) == style_of(other)
    return is_pair and any(a == b and len(a) > SHORTEST_PART for a, b in pairs)


def _are_forms(one: str, other: str) -> bool:
    """Whether two words have one stem, or one is the other cut short."""
    from rapidfuzz.distance import Prefix

    stem, short = Prefix.similarity(one, other), min(one, other, key=len).removesuffix("s")
    has_other_ending = len(short) - stem <= 2 and max(len(one), len(other)) - stem < LONG_ENDING
    return stem >= max(min(len(short), LONG_STEM), SHORTEST_STEM) or (
        stem >= SHORTEST_PART and has_other_ending
    )


def differing_parts(one: str, other: str) -> tuple[list[str], list[str]]:
    """What is left of two names without the parts that they begin and end with alike."""
    ours, theirs = parts_of(one), parts_of(other)
    for end in (0, -1):
        while ours and theirs and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    return ours, theirs


def is_cut_within(written: str, real: str) -> bool:
    """Whether letters are missing from a part that stands between others: `Zero(O)More`."""
    from rapidfuzz.distance import LCSseq

    parts, (ours, theirs) = parts_of(written), differing_parts(written, real)
    if (len(ours), len(theirs)) != (1, 1) or style_of(written) != style_of(real):
        return False
    (wrong,), (right,) = ours, theirs
    is_inner = wrong in parts[1:-1] and wrong[0] == right[0]
    is_form = len(wrong) >= SHORTEST_STEM and _are_related(wrong, right)
    # Short numbers tell versions and sizes apart.
    is_form |= wrong.isdigit() and len(wrong) <= SHORTEST_PART
    return is_inner and not is_form and LCSseq.similarity(wrong, right) == len(wrong) < len(right)


def is_reordered(written: str, real: str) -> bool:
    ours, theirs = parts_of(written), parts_of(real)
    return ours != theirs and sorted(ours) == sorted(theirs)


def is_abbreviation(written: str, real: str) -> bool:
    """Whether each of a name's parts begins one of another's: `own_port` for `port_owner`."""
    ours, theirs = parts_of(written), parts_of(real)
    return 1 < len(ours) <= len(theirs) <= len(ours) + 1 and all(
        any(other.startswith(part) for other in theirs) for part in ours
    )


def is_one_edit(written: str, real: str) -> bool:
    """Whether one letter tells two names apart. Case alone tells an object from its class."""
    from rapidfuzz.distance import OSA

    return len(real) >= SHORTEST_PART and written[0] == real[0] and OSA.distance(written, real) == 1


def is_letter_off(written: str, real: str) -> bool:
    """Whether a letter too many, too few or astray is all that tells two compounds apart.

    The result may be a word. A plural is none of these, nor is another letter in a short part, nor
    a capital among small letters.
    """
    if not is_one_edit(written, real) or style_of(written) != style_of(real):
        return False
    if written.isupper():
        return is_letter_off(written.lower(), real.lower())
    if _SMALL_LETTERS.sub("", written) != _SMALL_LETTERS.sub("", real):
        return False
    ours, theirs = differing_parts(written, real)
    if len(parts_of(real)) < 2 or (len(ours), len(theirs)) != (1, 1) or written == f"{real}s":
        return False
    is_replaced = len(written) == len(real) and sorted(written) != sorted(real)
    shortest = SHORTEST_PART + 1 if is_replaced else SHORTEST_STEM
    return len(theirs[0]) >= shortest


def is_typo_of(written: str, real: str) -> bool:
    """The wider test, for where the name that was meant is known beforehand."""
    return is_mistyped(written, real) or is_letter_off(written, real)


def _is_stumble(wrong: str, right: str) -> bool:
    """Whether a last letter that is no ending was dropped or added, or another letter doubled."""
    if right[:-1] == wrong:
        return right.endswith("ss") or not right.endswith(("s", "d", "er"))
    if wrong[:-1] == right:
        return wrong[-1].isalpha() and (wrong[-1] == right[-1] != "s" or wrong[-1] not in _ENDINGS)
    return wrong != right and _DOUBLED.sub(r"\1", wrong) == _DOUBLED.sub(r"\1", right)


def _is_shuffled(wrong: str, right: str) -> bool:
    from rapidfuzz.distance import OSA

    is_anagram = wrong[:1] == right[0] and sorted(wrong) == sorted(right) and wrong.isalpha()
    return is_anagram and 0 < OSA.distance(wrong, right) <= 2


def _is_slip(wrong: str, right: str, most: int) -> bool:
    from rapidfuzz.distance import OSA

    if len(right) < SHORTEST_PART or wrong[:1] != right[0] or not (wrong + right).isalpha():
        return False
    return not _are_related(wrong, right) and OSA.distance(wrong, right) <= most


def _are_related(one: str, other: str) -> bool:
    """Whether two words are forms of the same one, or one has letters before or after the other."""
    if {one[-2:], other[-2:]} == {"er", "or"}:
        return False  # These are two spellings of one form.
    shorter, longer = sorted((one, other), key=len)
    is_extended = longer.startswith(shorter) or longer.endswith(shorter)
    return is_extended or not _stems(one).isdisjoint(_stems(other))


def _stems(word: str) -> set[str]:
    return {word, *(word.removesuffix(ending) for ending in _ENDINGS)}
