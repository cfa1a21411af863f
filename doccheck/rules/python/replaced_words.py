"""The claims of `stale-name` about a word that a commit renamed, or replaced with one like it.

That the code has the new word, and the page had the old one while the code did, is sure enough for
any form of mention: a key, a value, a heading or plain prose.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from doccheck.documents import Document, is_python
from doccheck.index.packaging.packages import project_of
from doccheck.index.paths import is_in_foreign_package, paths_with_stem
from doccheck.index.project import Project
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.removed_names import was_mentioned
from doccheck.index.spelling import folded, parts_of
from doccheck.index.words import users_of
from doccheck.mentions.excuses import excuses_at, guess_excuses
from doccheck.mentions.foreign_use import may_be_foreign, names_other_project, readers_words
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence
from doccheck.repo.removals import Kind, Removal
from doccheck.rules.query import FOREIGN, Query, removed

_KINDS: tuple[Kind, ...] = ("name", "parameter", "key", "word")
"""All but the last are renames that the two versions of a module prove."""


def replaced_words(
    claim: Claim, project: Project, read: Callable[[], Document], unused: Iterable[str]
) -> Iterator[Claim]:
    """`unused` are the document's identifiers that no code has."""
    path = claim.source_path
    gone = {word: removal for word in unused if (removal := _replacement(project, path, word))}
    if not gone or is_in_foreign_package(project, path):
        return
    document = read()
    mentions = list(occurrences(document, gone))
    own = readers_words(project, document, mentions)
    for mention in mentions:
        if (
            mention.word not in own
            and not _is_variable(mention)
            and not _may_be_english(mention, gone[mention.word])
            and not may_be_foreign(project, path, mention)
            and not names_other_project(project, path, mention)
        ):
            yield claim_on_word(claim, document, mention, WasReplaced(path=path, word=mention.word))


def claim_on_word(claim: Claim, document: Document, mention: Mention, query: Query) -> Claim:
    """One of those that a claim on all of a document's words gives way to."""
    return document.claim(
        claim.rule,
        mention.where,
        mention.block,
        query,
        # That the same word held in backticks before a change proves nothing about this.
        f"{mention.word} as a word",
        excuses=claim.excuses
        + excuses_at(document, mention.block, mention.where)
        + guess_excuses(mention.block, mention.where)
        + placeholder_excuses(mention.word, "name"),
    )


def _replacement(project: Project, page: str, word: str) -> Removal | None:
    home = project_of(project, page)
    for removal in (each for kind in _KINDS for each in project.removals(kind, word)[:1]):
        new = removal.renamed_to
        if not (new and removal.path.startswith(home) and "product" in users_of(project, new)):
            continue
        is_alike = not set(parts_of(word)).isdisjoint(parts_of(new))
        if removal.kind != "word" or (is_alike and _was_declared(project, word, removal)):
            is_free = not (is_standard_name(word) or paths_with_stem(project, word))
            return removal if is_free and was_mentioned(project, page, word, removal) else None
    return None


def _was_declared(project: Project, word: str, removal: Removal) -> bool:
    """Code also moves on from other projects' names, which the docs may still use rightly."""
    declaration = re.compile(
        rf"\b(?:def|class) {word}\b|\bdef .*[(, ]{word}[,=:)]|[\"']{word}[\"']"
        rf"|^\s*(?:self\.{word} =|{word}(?:: |=None\b))|^ {{0,4}}{word} ="
    )
    earlier = project.history.lines_before(removal.commit or "", word) or ()
    return any(is_python(path) and declaration.search(text) for path, text in earlier)


def _is_variable(mention: Mention) -> bool:
    is_bare = mention.is_statement and mention.form is Form.NAME and not mention.is_called
    return is_bare and mention.word.islower()


def _may_be_english(mention: Mention, removal: Removal) -> bool:
    """Prose has brands that classes are named for, and gives private names without their mark."""
    is_loose = "_" not in mention.word or folded(mention.word) == folded(removal.renamed_to or "")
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
