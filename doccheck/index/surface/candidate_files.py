"""Finds, from their words alone, the few files whose entries are worth reading."""

import sys

from doccheck.index.code_files import code_files
from doccheck.index.project import Project, lasting, look_up
from doccheck.index.spelling import folded
from doccheck.index.surface.table import has_surface
from doccheck.index.words import files_defining, words_of

MOST_FILES = 5


@lasting
def surface_words(project: Project) -> dict[str, str]:
    """The words of each file that has entries. Only for use inside a look-up."""
    paths = (path for path in code_files(project) if has_surface(project, path))
    return {path: words_of(project, path).used for path in paths}


@lasting
def _folded_words(project: Project) -> dict[str, frozenset[str]]:
    return {
        path: frozenset(map(sys.intern, folded(used).split()))
        for path, used in surface_words(project).items()
    }


@look_up
def files_with_most(project: Project, words: str) -> list[str]:
    """The files that have the most of some folded words, and half at least. Small ones first."""
    wanted = frozenset(words.split())
    ranked = sorted(
        (-count, len(has), path)
        for path, has in _folded_words(project).items()
        if 2 * (count := len(wanted & has)) >= len(wanted)
    )[:MOST_FILES]
    # A file that has far fewer of the words than the first can't hold the best fit.
    return [path for count, _, path in ranked if 4 * count <= 3 * ranked[0][0]]


@look_up
def files_with_all(project: Project, words: str) -> list[str]:
    wanted = frozenset(words.split())
    return [path for path, has in _folded_words(project).items() if wanted <= has]


@look_up
def files_with_word(project: Project, word: str) -> list[str]:
    """Some of the files that have a word exactly. Those that define it come first."""
    having = [path for path, used in surface_words(project).items() if f" {word} " in f" {used} "]
    defining = [path for path in files_defining(project, word) if path in having]
    return list(dict.fromkeys([*defining, *having]))[:MOST_FILES]


@look_up
def has_any_spelling(project: Project, letters: str) -> bool:
    """Whether a word of the product, or a file's name, ends in these letters when it is folded.

    Docs may leave out a prefix that the code has.
    """
    return f"{letters} " in _all_letters(project)


@lasting
def _all_letters(project: Project) -> str:
    names = (part.partition(".")[0] for path in project.snapshot.files for part in path.split("/"))
    return " ".join([*set(map(folded, set(names))).union(*_folded_words(project).values()), ""])
