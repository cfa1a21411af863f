"""The claims of `misspelt-name` about a slip that is wrong wherever it stands.

Other near misses may be the reader's names or another project's. Nobody spells one of those
`INSTALLED_APS` or `to_dasK` beside the real name.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from doccheck.documents import Document
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.project import Project
from doccheck.index.spelling import (
    LONG_STEM,
    SHORTEST_STEM,
    differing_parts,
    folded,
    is_one_edit,
)
from doccheck.index.surface.evident_slips import has_hump_astray, has_underscore_astray
from doccheck.index.surface.typos import evident_slips, is_english
from doccheck.index.words import users_of
from doccheck.mentions.code_words import identifiers
from doccheck.mentions.foreign_use import may_be_foreign
from doccheck.mentions.name_cues import is_type
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.slip_excuses import typo_excuses
from doccheck.models import Claim, Evidence
from doccheck.rules.project.listed import whole_document
from doccheck.rules.project.typo_claims import Typo
from doccheck.rules.project.word_uses import (
    anothers_words,
    has_other_notation,
    is_at_hand,
    may_be_sibling,
)
from doccheck.rules.query import FOREIGN, Query


def evident_claims(rule: str, document: Document) -> Iterator[Claim]:
    if words := identifiers(document):
        yield whole_document(rule, document, Identifiers(words=" ".join(sorted(words))))


class Identifiers(Query):
    """All those of a document. It gives way to a claim for each evident slip."""

    words: str

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        path, beside = claim.source_path, set(self.words.split())
        slips = evident_slips(project, self.words)
        pairs = [(word, real) for word, reals in slips.items() for real in reversed(reals)]
        at_hand = {word: real for word, real in pairs if is_at_hand(project, path, real, beside)}
        meant = {word: real for word, real in pairs if _is_plain(project, word, real)} | at_hand
        if not meant or is_in_foreign_package(project, path):
            return []
        document = read()
        mentions = list(occurrences(document, meant))
        others, variables = anothers_words(project, document, mentions), _variables(mentions)

        def is_wrong(mention: Mention) -> bool:
            word, real = mention.word, meant[mention.word]
            return _is_name(mention, real) and not (
                word in variables
                or (word in others and word not in at_hand)
                or may_be_sibling(project, mention, real)
                or may_be_foreign(project, path, mention)
                or (has_hump_astray(word, real) and mention.block.links)
            )

        # One finding a document is enough to have a word searched for.
        first = {each.word: each for each in filter(is_wrong, reversed(mentions))}
        return [
            document.claim(
                claim.rule,
                each.where,
                each.block,
                Typo(path=path, word=word, meant=meant[word]),
                excuses=claim.excuses + typo_excuses(document, each, meant[word]),
            )
            for word, each in first.items()
        ]

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def _is_plain(project: Project, word: str, real: str) -> bool:
    """Whether a slip shows without the real name beside it. A short word may be abbreviated."""
    right = differing_parts(word, real)[1]
    if folded(word) == folded(real):
        # One capital may be meant, as in `T_max` or `GitLab`, but not at the end of a word.
        is_doubtful = is_one_edit(word, real) and word[:-1] != real[:-1]
        is_plain = has_underscore_astray(word, real) or not (
            has_hump_astray(word, real) or is_doubtful
        )
    else:
        is_plain = len("".join(right)) >= LONG_STEM and is_english(project, right)
    return is_plain and "product" in users_of(project, real)


def _variables(mentions: list[Mention]) -> set[str]:
    """An example that defines a name, or sets and uses it, works, however it is spelt."""
    counts = Counter(each.word for each in mentions if each.block.kind == "code")
    defined = {each.word for each in mentions if each.form is Form.DEFINED}
    return defined | {word for word, count in counts.items() if count > 1 and word[0].islower()}


def _is_name(mention: Mention, real: str) -> bool:
    word, is_marked = mention.word, mention.form is not Form.PROSE
    if mention.is_plural or has_other_notation(mention, real):
        return False
    if has_hump_astray(word, real):
        is_output = mention.block.kind == "code" and not mention.is_statement
        # Brands have capitals of their own, which the code need not keep.
        is_title = mention.block.kind == "heading" and mention.block.plain.strip() == word
        is_given = is_marked or is_title or is_type(mention)
        return is_given and not is_output
    if len(word) == len(real) and len("".join(differing_parts(word, real)[1])) == SHORTEST_STEM:
        # Examples are full of indices and acronyms, such as `ijl` beside `ijk`.
        return mention.block.kind != "code"
    # In reStructuredText, an underscore after a word makes a link.
    return is_marked or not word.endswith("_") or word.startswith("__")
