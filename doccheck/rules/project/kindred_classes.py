"""Finds a class that a docstring names and no code has, among the project's classes of its kind.

A page's `CachedPotStore` may be the reader's own subclass. A docstring hardly ever makes one up.
"""

import re
from collections.abc import Callable, Iterator

from doccheck.documents import Document, is_python
from doccheck.index.project import Project, look_up
from doccheck.index.spelling import folded, is_plural_of, parts_of, style_of
from doccheck.index.surface.candidate_files import has_any_spelling
from doccheck.index.words import file_uses, nearest, vocabulary
from doccheck.mentions.occurrences import Mention, occurrences
from doccheck.patterns import regex
from doccheck.rules.project.word_uses import anothers_words, is_accounted_for

_FEWEST_PARTS = 3
_STATEMENT = regex(r"\s*(?:class |return |[\w.]+ = |[\w.]+\()")
"""The start of a line in an example that has no markup."""


def kindred_classes(
    project: Project, path: str, read: Callable[[], Document], unused: list[str]
) -> Iterator[tuple[Mention, str]]:
    """Each mention of one of the `unused` words, with the class that it is most like."""
    words = filter(_is_long_class, unused if is_python(path) else ())
    meant = {word: real for word in words if (real := _likeliest(project, path, word))}
    if not meant:
        return
    document = read()
    mentions = list(occurrences(document, meant))
    own = anothers_words(project, document, mentions)
    own |= {each.word for each in mentions if _STATEMENT.match(each.before)}
    for each in mentions:
        is_module = re.match(r"\.[A-Z]", each.after) is not None
        is_named = each.block.is_prose and each.word not in own and not is_module
        if is_named and not is_accounted_for(project, document, each):
            yield each, meant[each.word]


def _is_long_class(word: str) -> bool:
    """A part of one letter is a blank, as in `LinearXSolver`, or a library's mark, as Qt's `Q`."""
    parts = parts_of(word)
    is_spelt_out = all(len(part) > 1 for part in parts)
    return style_of(word) == ("", "Aa", "") and len(parts) >= _FEWEST_PARTS and is_spelt_out


def _likeliest(project: Project, path: str, word: str) -> str | None:
    kin = _kin_of(project, word)
    if not kin or has_any_spelling(project, folded(word)):
        return None
    return nearest(word, [each for each in kin if file_uses(project, path, each)] or kin, least=0)


@look_up
def _kin_of(project: Project, word: str) -> list[str]:
    """The classes that end as a word does, and share its first part or its last but one.

    There are none if it is the start of a class's name, or a plural.
    """
    classes, (first, *_, inner, last) = vocabulary(project).classes, parts_of(word)
    if any(each.startswith(word) or is_plural_of(word, each) for each in classes):
        return []
    ending = ((each, parts_of(each)) for each in classes if each.lower().endswith(last))
    return sorted(
        each
        for each, parts in ending
        if len(parts) > 1
        and parts[-1] == last
        and (parts[-2] == inner or parts[0] == first != "py")
    )
