"""Finds what a word means that has the prefix of the project's settings, and is none of them."""

from doccheck.index.packaging.distributions import own_names
from doccheck.index.project import Project
from doccheck.index.spelling import parts_of
from doccheck.index.surface.near_misses import entry_named, words_a_part_off
from doccheck.index.words import is_used_without_prefix, nearest, users_of

_FEWEST_PARTS = 3


def meant_setting(project: Project, path: str, word: str) -> str | None:
    """The one that differs in a single part, as `KILN_TOP_HEAT` does from `KILN_MAX_HEAT`."""
    parts = parts_of(word)
    if not word.isupper() or len(parts) < _FEWEST_PARTS or "__" in word:
        return None
    own = {part for name in own_names(project, path) for part in parts_of(name)}
    if parts[0] not in own - {"django", "flask", "python", "pytest", "sphinx"}:
        return None
    # Code derives such names from those of its fields and options.
    endings = ("_".join(parts[start:]) for start in range(len(parts) - 1))
    if is_used_without_prefix(project, word) or any(users_of(project, each) for each in endings):
        return None
    near = [
        real
        for real in words_a_part_off(project, word)
        # In the place of the rest of the project's name, a part names a sister project.
        if parts_of(real)[1] == parts[1] or parts_of(real)[1] not in own
        if parts_of(real)[:-1] != parts and entry_named(project, real, may_be_string=True)
    ]
    return nearest(word, near, least=0)
