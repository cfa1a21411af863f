"""Finds a name that stands alone among the project's real ones, and is one part away from one.

Unknown names that are right come in company: another project's, a service's, or those that code
puts together. A wrong one is written once, in a passage that is otherwise right.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from doccheck.documents import Document, is_python
from doccheck.index.packaging.distributions import has_own_prefix
from doccheck.index.paths import paths_with_stem
from doccheck.index.project import Project
from doccheck.index.spelling import (
    has_other_half,
    is_derived_from,
    is_plural_of,
    parts_of,
    shared_parts,
    style_of,
)
from doccheck.index.surface.entry import DEFINITIONS, Kind, Nature
from doccheck.index.surface.near_misses import alike_words, entry_named
from doccheck.index.words import file_uses, files_with_class, is_used_without_prefix
from doccheck.mentions.excuses import excuses_at, guess_excuses
from doccheck.mentions.foreign_use import may_be_foreign, names_other_project
from doccheck.mentions.name_cues import is_introduced, looks_like_name, may_be_label
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.placeholders import is_placeholder
from doccheck.mentions.wording import FOR_EXAMPLE
from doccheck.rules.project.word_uses import (
    anothers_words,
    has_other_notation,
    is_english_number,
    is_used_as_name,
)

_MOST_STRANGERS = 2
"""Further unknown names in one passage."""
_DECLARED = DEFINITIONS | {Kind.PARAMETER, Kind.FLAG, Kind.SCRIPT, Kind.MODULE, Kind.COMMAND}
_ALIKE = 0.75
"""The share of their letters that two names have in common. With strong signs, less will do."""
_AT_HAND = 0.08
"""What it adds to a real name's likeness that the document has it too."""


def stray_names(
    project: Project, path: str, read: Callable[[], Document], unused: list[str], used: list[str]
) -> Iterator[tuple[Mention, str]]:
    """Each mention, with the name that it stands for.

    `unused` are the document's words that no code has, and `used` the others.
    """
    alike = {word: near for word in _loners(unused) if (near := alike_words(project, word))}
    if not alike:
        return
    document, on_page = read(), set(used)
    mentions = list(occurrences(document, alike))
    counts = Counter(each.word for each in mentions)
    own = anothers_words(project, document, mentions)

    def is_at_hand(real: str) -> bool:
        return real in on_page or (is_python(path) and file_uses(project, path, real))

    for mention in (each for each in mentions if counts[each.word] == 1 and each.word not in own):
        near = alike[mention.word]
        ranks = {each: share + _AT_HAND * is_at_hand(each) for each, share in near.items()}
        real = max(ranks, key=ranks.__getitem__)
        at_hand = is_at_hand(real)
        if (
            (near[real] >= _ALIKE or (at_hand and is_introduced(mention)))
            and _stands_for(project, mention, real, at_hand)
            and not _has_company(mention, unused)
            and not _may_get_prefix(project, path, mention.word, real)
            and not _is_accounted_for(project, document, mention)
        ):
            yield mention, real


def _loners(unused: list[str]) -> Iterator[str]:
    """Those that no other is a part away from. A part of one letter is an index or a unit."""
    split = {word: parts_of(word) for word in unused}
    ends = Counter(end for parts in split.values() for end in {*parts[:1], *parts[-1:]})
    for word, parts in split.items():
        is_name = word.startswith("--") or (word.isidentifier() and "__" not in word.strip("_"))
        if is_name and parts and all(len(part) > 1 for part in parts):
            others = unused if max(ends[parts[0]], ends[parts[-1]]) > 1 else ()
            least = max(1, len(parts) - 1)
            if not any(other != word and shared_parts(word, other) >= least for other in others):
                yield word


def _has_company(mention: Mention, unused: list[str]) -> bool:
    strangers = set(re.findall(r"[\w-]+", mention.block.text.text)).intersection(unused)
    return len(strangers - {mention.word}) > _MOST_STRANGERS


def _may_get_prefix(project: Project, path: str, word: str, real: str) -> bool:
    """Not if the real name shows that the code spells the prefix out."""
    is_spelt_out = parts_of(word)[0] == parts_of(real)[0]
    is_prefixed = is_used_without_prefix(project, word) or has_own_prefix(project, path, word)
    return is_prefixed and not is_spelt_out


def _is_accounted_for(project: Project, document: Document, mention: Mention) -> bool:
    word, block = mention.word, mention.block
    return bool(
        mention.is_plural
        or may_be_label(mention)
        or is_placeholder(word, "name")
        or paths_with_stem(project, word)
        or excuses_at(document, block, mention.where)
        or guess_excuses(block, mention.where, FOR_EXAMPLE)
        or may_be_foreign(project, document.path, mention)
        or names_other_project(project, document.path, mention)
    )


def _stands_for(project: Project, mention: Mention, real: str, is_at_hand: bool) -> bool:
    """It takes two signs: the real name is at hand, it is declared, the word is given as a name."""
    word = mention.word
    if has_other_notation(mention, real) or (has_other_half(word, real) and not is_at_hand):
        return False
    if mention.block.kind == "code":
        return _is_called_for(project, mention, real, is_at_hand)
    # Prose calls a thing by a piece of its name.
    is_shortened = word in real and not is_plural_of(real, word)
    if is_shortened or is_plural_of(word, real) or is_english_number(mention, real):
        return False
    if mention.code and not is_used_as_name(mention, real):
        return False
    if is_introduced(mention):
        return is_at_hand or _is_declared(project, real)
    is_marked = looks_like_name(mention)
    if is_derived_from(word, real) or (is_plural_of(real, word) and not is_marked):
        return False
    return (is_at_hand and is_marked) or ((is_at_hand or is_marked) and _is_declared(project, real))


def _is_called_for(project: Project, mention: Mention, real: str, is_at_hand: bool) -> bool:
    """An example has many variables and strings of the reader's own, but few callables.

    It hardly ever makes an instance of a class that it neither imports nor defines.
    """
    if not (mention.is_statement and mention.is_called):
        return False
    if mention.form is Form.NAME and style_of(real).case == "Aa":
        return bool(files_with_class(project, real))
    return is_at_hand and not is_derived_from(mention.word, real) and _is_declared(project, real)


def _is_declared(project: Project, name: str) -> bool:
    """A key in capitals is a setting. Other keys are as often a service's or a file format's."""
    if (entry := entry_named(project, name)) is None:
        return False
    is_setting = name.isupper() and entry.kind in (Kind.KEY, Kind.VARIABLE)
    return is_setting or (entry.kind in _DECLARED and Nature.LOCAL not in entry.nature)
