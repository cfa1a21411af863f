"""What the rules about command lines share: places in the code, and history's word on a flag."""

import re
from collections.abc import Iterable

from doccheck.index.commands.marks import has_mark
from doccheck.index.commands.model import Option, Origin
from doccheck.index.places import NOWHERE, Place
from doccheck.index.project import Project, look_up
from doccheck.index.spelling import folded, parts_of
from doccheck.index.surface.candidate_files import has_any_spelling
from doccheck.index.surface.entry import Entry
from doccheck.index.surface.near_misses import entry_named
from doccheck.index.words import NEAR_MISS, nearest, users_of, vocabulary
from doccheck.models import Span
from doccheck.repo.removals import Removal

_SHARED = ("opt", "option")


def place_of(project: Project, origin: Origin | None, word: str = "") -> Place:
    """Where a declaration spells a word, or else its first line."""
    if origin is None:
        return NOWHERE
    lines = project.lines(origin.path, origin.first, origin.last).split("\n")
    bare = "[-_]".join(map(re.escape, word.lstrip("-").split("-")))
    patterns = [rf"""(?<=["'/])-*{bare}(?=["'/])""", rf"\b{bare}\b"] if bare else []
    for pattern in (*patterns, r"\S.*"):
        for number, line in enumerate(lines, start=origin.first):
            if match := re.search(pattern, line):
                return origin.path, Span(number, match.start() + 1, number, match.end() + 1)
    return origin.path, None


def spellings(options: Iterable[Option]) -> list[str]:
    return sorted({name for option in options for name in option.names})


def similar_flag(flag: str, options: Iterable[Option]) -> str | None:
    """The long option that is worth suggesting in a flag's place."""
    known = [name[2:] for name in spellings(options) if name.startswith("--")]
    similar = nearest(flag[2:], known, 0.7) if flag.startswith("--") else None
    return f"--{similar}" if similar else None


def misspelt_flag(flag: str, options: Iterable[Option]) -> str | None:
    """The long option that a flag differs from by a slip, or by one word among three."""
    name = flag.removeprefix("--")
    parts = name.split("-")
    known = [
        other[2:]
        for other in spellings(options)
        # Another program may well have the opposite of one of ours.
        if other.startswith("--") and other.startswith("--no-") == flag.startswith("--no-")
    ]
    slip = nearest(name, known, NEAR_MISS) if len(name) > 4 else None
    swapped = (
        other
        for other in known
        if len(parts) == other.count("-") + 1 > 2 + (parts[0] == "no")
        and sum(a != b for a, b in zip(parts, other.split("-"), strict=True)) == 1
    )
    meant = slip or next(swapped, None)
    return f"--{meant}" if meant else None


def flag_sharing_a_word(flag: str, options: Iterable[Option]) -> str | None:
    own = set(parts_of(flag)) - {"no"}
    longs = (name for name in spellings(options) if name.startswith("--"))
    return next((name for name in longs if own.intersection(parts_of(name))), None)


def literal_flag_like(project: Project, flag: str) -> Entry | None:
    """A flag in the code that nearly spells one which no code has, or differs in its last word."""
    if has_any_spelling(project, folded(flag)):
        return None
    first = flag.rpartition("-")[0]
    flags = flags_in_code(project, "")
    siblings = (each for each in flags if first.strip("-") and each.rpartition("-")[0] == first)
    meant = nearest(flag, flags, NEAR_MISS) or nearest(flag, siblings, least=0)
    return entry_named(project, meant) if meant else None


@look_up
def flags_in_code(project: Project, _: str) -> list[str]:
    return sorted(word for word in vocabulary(project).in_python if word.startswith("--"))


def flag_removal(project: Project, flag: str, functions: Iterable[str] = ()) -> Removal | None:
    """`functions` are those whose parameters are options."""
    removal = _last_declaration(project, flag, functions)
    if removal is None or not removal.commit:
        return removal
    # If the tests have gone on passing a flag, it is now declared in a way that can't be read.
    is_still_passed = "tests" in users_of(project, flag)
    name = flag.removeprefix("--").replace("-", "_")
    # Options that several programs share are decorators, often from a package of their own.
    is_shared = any("product" in users_of(project, f"{name}_{end}") for end in _SHARED)
    return None if is_still_passed or is_shared else removal


def _last_declaration(project: Project, flag: str, functions: Iterable[str]) -> Removal | None:
    for removal in project.removals("flag", flag):
        if _was_declared(project, removal):
            return removal
    name = flag.removeprefix("--").replace("-", "_")
    owners = {f"{function}.{name}" for function in functions if function}
    for removal in project.removals("parameter", name) if owners else ():
        if removal.name in owners or re.search(r"\bOption\b", removal.text):
            new = removal.renamed_to and f"--{removal.renamed_to.replace('_', '-')}"
            return removal._replace(renamed_to=new)
    return None


def _was_declared(project: Project, removal: Removal) -> bool:
    """A flag on a line of its own may as well have been an argument for another program."""
    if re.search(r"(?:add_argument|[oO]ption)\(", removal.text):
        return True
    if project.is_file(removal.path):
        return has_mark(project, removal.path, "declares")
    return re.search(r"cli|main|command|cmd|arg", removal.path) is not None
