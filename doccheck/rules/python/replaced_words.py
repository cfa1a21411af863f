"""The claims of `stale-name` about a word that a commit renamed, or replaced with one like it.

That the code has the new word, and the page had the old one while the code did, is sure enough for
any form of mention: a key, a value, a heading or plain prose.
"""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from doccheck.documents import is_python
from doccheck.index.packaging.packages import project_of
from doccheck.index.paths import paths_with_stem, renamed_modules
from doccheck.index.project import Project
from doccheck.index.python.references import is_anyones
from doccheck.index.python.removed_names import was_mentioned
from doccheck.index.roles import is_product_code
from doccheck.index.spelling import folded, parts_of
from doccheck.index.words import users_of
from doccheck.mentions.occurrences import Form, Mention
from doccheck.models import Evidence
from doccheck.patterns import regex
from doccheck.repo.removals import Kind, Removal
from doccheck.rules.query import FOREIGN, Query, removed

_DECORATED = regex(r"@\w[^\n]*\n[^\n]*\Z")
_KINDS: tuple[Kind, ...] = ("name", "parameter", "key", "word")
"""All but the last are renames that the two versions of a module prove."""


def replacements(project: Project, page: str, unused: Iterable[str]) -> dict[str, Removal]:
    """How those of a page's words that no code has were replaced, if they were."""
    return {word: removal for word in unused if (removal := _replacement(project, page, word))}


def means_replaced(page: str, mention: Mention, removal: Removal) -> bool:
    """Whether a mention is of the code's word, and no variable of an example or plain English."""
    is_variable = mention.is_variable and mention.word.islower()
    return not (is_variable or _may_be_english(page, mention, removal))


def follows_definition(mention: Mention, removal: Removal) -> bool:
    """Whether an example defines a function as the code did, to override it or to register it."""
    if mention.form is not Form.DEFINED or f"def {mention.word}(" not in removal.text:
        return False
    if mention.holder is None:
        return _DECORATED.search(mention.block.text.text, 0, mention.start) is not None
    code = "\n".join(block.text.text for block in mention.page.snippets)
    return not set(re.findall(r"\bclass (\w+)", code)).issuperset(mention.holder.bases)


def living_successor(project: Project, removal: Removal) -> str | None:
    new = removal.renamed_to
    return new if new and "product" in users_of(project, new) else None


def _renamed_module(project: Project, page: str, word: str) -> Removal | None:
    """The move that gave a module of this name another."""
    home = project_of(project, page)
    for path in renamed_modules(project, word):
        removal = project.removals("path", path)[0]
        moved = removal.renamed_to or ""
        if not (
            path.startswith(home) and is_product_code(project, moved) and project.is_file(moved)
        ):
            continue
        # A file that was moved may have been its own page.
        is_meant = moved == page or was_mentioned(project, page, word, removal)
        new = PurePosixPath(moved).stem
        return (
            removal._replace(name=word, renamed_to=new) if is_meant and new != "__init__" else None
        )
    return None


def _replacement(project: Project, page: str, word: str) -> Removal | None:
    removal = _renamed_module(project, page, word) or _replaced_in_code(project, page, word)
    return None if removal is None or paths_with_stem(project, word) else removal


def _replaced_in_code(project: Project, page: str, word: str) -> Removal | None:
    home = project_of(project, page)
    for removal in (each for kind in _KINDS for each in project.removals(kind, word)[:1]):
        if not (removal.path.startswith(home) and (new := living_successor(project, removal))):
            continue
        is_alike = not set(parts_of(word)).isdisjoint(parts_of(new))
        if removal.kind != "word" or (is_alike and _was_declared(project, word, removal)):
            is_meant = not is_anyones(word) and was_mentioned(project, page, word, removal)
            return removal if is_meant else None
    return None


def _was_declared(project: Project, word: str, removal: Removal) -> bool:
    """Code also moves on from other projects' names, which the docs may still use rightly."""
    declaration = re.compile(
        rf"\b(?:def|class) {word}\b|\bdef .*[(, ]{word}[,=:)]|[\"']{word}[\"']"
        rf"|^\s*(?:self\.{word} =|{word}(?:: |=None\b))|^ {{0,4}}{word} ="
    )
    earlier = project.history.lines_before(removal.commit or "", word) or ()
    return any(is_python(path) and declaration.search(text) for path, text in earlier)


def _may_be_english(page: str, mention: Mention, removal: Removal) -> bool:
    """Prose has brands that classes are named for, and gives private names without their mark."""
    is_brand = "_" not in mention.word and removal.path != page
    is_loose = is_brand or folded(mention.word) == folded(removal.renamed_to or "")
    return mention.is_plural or mention.is_symbol or (is_loose and mention.form is Form.PROSE)


class WasReplaced(Query):
    path: str
    word: str

    def look_up(self, project: Project) -> Evidence:
        removal = _replacement(project, self.path, self.word)
        if removal is None:
            return FOREIGN
        if removal.kind != "word":
            return removed(f"`{self.word}`", removal, replacement=removal.renamed_to)
        # One line that has another word in its place doesn't prove a rename.
        evidence = removed(f"`{self.word}`", removal)
        return evidence.model_copy(update={"suggestion": removal.renamed_to})
