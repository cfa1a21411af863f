"""Finds a name that stands alone among the project's real ones, and is one part away from one.

Unknown names that are right come in company: another project's, a service's, or those that code
puts together. A wrong one is written once, in a passage that is otherwise right.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, combinations_with_replacement
from typing import NamedTuple

from doccheck.documents import Document
from doccheck.index.packaging.distributions import has_own_prefix
from doccheck.index.project import Project
from doccheck.index.spelling import (
    Style,
    has_other_half,
    is_derived_from,
    is_plural_of,
    parts_of,
    style_of,
)
from doccheck.index.surface.entry import DEFINITIONS, Kind, Nature
from doccheck.index.surface.near_misses import alike_words, entry_named
from doccheck.index.words import files_with_class, is_used_without_prefix
from doccheck.mentions.name_cues import is_introduced, looks_like_name, may_be_label
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.rules.project.word_uses import (
    anothers_words,
    has_other_notation,
    is_accounted_for,
    is_at_hand,
    is_english_number,
    is_used_as_name,
)

_MOST_STRANGERS = 2
"""Further unknown names in one passage."""
_DECLARED = DEFINITIONS | {Kind.PARAMETER, Kind.FLAG, Kind.SCRIPT, Kind.MODULE, Kind.COMMAND}
_AT_HAND = 0.08
"""What it adds to a real name's likeness that the document has it too."""


def stray_names(
    project: Project, path: str, read: Callable[[], Document], unused: list[str], used: list[str]
) -> Iterator[tuple[Mention, str]]:
    """Each mention, with the name that it stands for.

    `unused` are the document's words that no code has, and `used` the others.
    """
    on_page, unknown = set(used), set(unused)
    meant = {w: real for w in _loners(unused) if (real := _likeliest(project, path, w, on_page))}
    if not meant:
        return
    document = read()
    mentions = list(occurrences(document, meant))
    counts = Counter(each.word for each in mentions)
    strangers = cache(lambda block: unknown.intersection(re.findall(r"[\w-]+", block.text.text)))
    single = (each for each in mentions if counts[each.word] == 1)
    lone = [each for each in single if len(strangers(each.block) - {each.word}) <= _MOST_STRANGERS]
    fitting = [each for each in lone if _stands_for(project, each, meant[each.word])]
    own = anothers_words(project, document, mentions) if fitting else set()
    for mention in fitting:
        is_made_up = mention.word in own or may_be_label(mention)
        if not (is_made_up or is_accounted_for(project, document, mention)):
            yield mention, meant[mention.word].name


class _Real(NamedTuple):
    name: str
    likeness: float
    at_hand: bool
    """Whether the document, or the code of its module, has it."""


def _likeliest(project: Project, path: str, word: str, on_page: set[str]) -> _Real | None:
    reals = (
        _Real(name, share, is_at_hand(project, path, name, on_page))
        for name, share in alike_words(project, word).items()
    )
    real = max(reals, key=lambda each: each.likeness + _AT_HAND * each.at_hand, default=None)
    if real is None or is_plural_of(word, real.name) or is_derived_from(word, real.name):
        return None
    is_far = has_other_half(word, real.name)
    is_prefixed = is_used_without_prefix(project, word) or has_own_prefix(project, path, word)
    return None if is_prefixed or (is_far and not real.at_hand) else real


def _loners(unused: list[str]) -> Iterator[str]:
    """Those that no other is a part away from. A part of one letter is an index or a unit."""
    own = {word: list(_frames(word)) for word in unused}
    frames = Counter(chain.from_iterable(own.values()))
    for word in unused:
        parts = parts_of(word)
        is_name = word.startswith("--") or (word.isidentifier() and "__" not in word.strip("_"))
        if is_name and parts and all(len(part) > 1 for part in parts):
            telling = (f for f in own[word] if len(f.start + f.end) >= len(parts) - 1)
            if all(frames[frame] == 1 for frame in telling):
                yield word


class _Frame(NamedTuple):
    style: Style
    start: tuple[str, ...]
    end: tuple[str, ...]


def _frames(word: str) -> Iterator[_Frame]:
    """Each way to begin and end as a word does. The names of a family have one in common."""
    parts, style = tuple(parts_of(word)), style_of(word)
    for first, last in combinations_with_replacement(range(len(parts) + 1), 2):
        if first or last < len(parts):
            yield _Frame(style, parts[:first], parts[last:])


def _stands_for(project: Project, mention: Mention, meant: _Real) -> bool:
    """It takes two signs: the real name is at hand, it is declared, the word is given as a name."""
    word, (real, _, at_hand) = mention.word, meant
    if has_other_notation(mention, real):
        return False
    if mention.block.kind == "code":
        return _is_called_for(project, mention, real, at_hand)
    # Prose calls a thing by a piece of its name.
    is_shortened = word in real and not is_plural_of(real, word)
    if is_shortened or is_english_number(mention, real):
        return False
    if mention.code and not is_used_as_name(mention, real):
        return False
    if is_introduced(mention):
        return at_hand or _is_declared(project, real)
    is_marked = looks_like_name(mention)
    if is_plural_of(real, word) and not is_marked:
        return False
    return (at_hand and is_marked) or ((at_hand or is_marked) and _is_declared(project, real))


def _is_called_for(project: Project, mention: Mention, real: str, at_hand: bool) -> bool:
    """An example has many variables and strings of the reader's own, but few callables.

    It hardly ever makes an instance of a class that it neither imports nor defines.
    """
    if not (mention.is_statement and mention.is_called):
        return False
    if mention.form is Form.NAME and style_of(real).case == "Aa":
        return bool(files_with_class(project, real))
    return at_hand and _is_declared(project, real)


def _is_declared(project: Project, name: str) -> bool:
    """A key in capitals is a setting. Other keys are as often a service's or a file format's."""
    if (entry := entry_named(project, name)) is None:
        return False
    is_setting = name.isupper() and entry.kind in (Kind.KEY, Kind.VARIABLE)
    return is_setting or (entry.kind in _DECLARED and Nature.LOCAL not in entry.nature)
