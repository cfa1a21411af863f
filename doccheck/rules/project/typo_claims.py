"""The claims of `misspelt-name` about a typo, which may be in a plain word or a test's name."""

from collections import Counter
from collections.abc import Callable, Container, Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python.references import is_anyones, is_distinctive
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.near_misses import used_name
from doccheck.index.surface.typos import typos_among
from doccheck.index.words import files_with_class, users_of
from doccheck.mentions.foreign_use import may_be_foreign
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.slip_excuses import typo_excuses
from doccheck.models import Claim, Evidence
from doccheck.rules.project.misremembered import in_place_of
from doccheck.rules.project.word_uses import anothers_words, has_other_notation, may_be_sibling
from doccheck.rules.query import Query

_MOST_REPEATS = 3
"""A word that a page has more often is one of its terms."""


def typo_claims(
    claim: Claim, project: Project, read: Callable[[], Document], words: str, taken: Container[str]
) -> Iterator[Claim]:
    """`taken` are the words that are claims already."""
    typos = typos_among(project, words)
    meant = {
        word: real
        for word, real in typos.items()
        if not (word in taken or is_anyones(word) or users_of(project, word.lower()))
    }
    if not meant:
        return
    document = read()
    mentions = list(occurrences(document, meant))
    counts = Counter(each.word for each in mentions)
    own = anothers_words(project, document, mentions)
    beside = set(words.split())
    for each in mentions:
        real = meant[each.word]
        # What is set under one spelling and read under another is no name of the example's own.
        is_set_for = each.form is Form.ASSIGNED and counts[each.word] == 1 and real in beside
        # And a sketch of one of the project's classes is meant to have its name.
        is_sketch = each.form is Form.DEFINED and files_with_class(project, real)
        if is_distinctive(real) and (is_set_for or is_sketch):
            own.discard(each.word)
    for each in mentions:
        if (
            each.word not in own
            and counts[each.word] <= _MOST_REPEATS
            and _is_code(each)
            and not has_other_notation(each, meant[each.word])
            and not may_be_sibling(project, each, meant[each.word])
            and (
                _is_jumbled_keyword(each, meant[each.word])
                or not may_be_foreign(project, document.path, each)
            )
        ):
            query = Typo(path=document.path, word=each.word, meant=meant[each.word])
            excuses = claim.excuses + typo_excuses(document, each, meant[each.word])
            yield document.claim(claim.rule, each.where, each.block, query, excuses=excuses)


def _is_jumbled_keyword(mention: Mention, real: str) -> bool:
    """No other project's function takes `max_lenght` either."""
    is_jumbled = is_distinctive(mention.word) and sorted(mention.word) == sorted(real)
    return is_jumbled and mention.form is Form.KEYWORD


def _is_code(mention: Mention) -> bool:
    """Blocks also hold comments, messages and data, whose spelling is no claim about the code."""
    if mention.is_plural or mention.before.endswith(("-", "\\")):
        return False
    if mention.word.isidentifier() and is_distinctive(mention.word):
        return True
    if mention.code:
        return " " not in mention.code.text.text or mention.form is not Form.NAME
    if mention.block.kind != "code":
        return mention.form is Form.NAME
    if mention.before.endswith("= ") and not mention.after:
        return False  # The value of a setting, in a block that only looks like Python.
    opens_line = mention.word.islower() and not mention.before.strip(" \t\"'-")
    is_key = opens_line and mention.after.lstrip("\"' ").startswith((":", "="))
    return is_key or mention.is_statement or mention.word.startswith("--")


class Typo(Query):
    path: str
    word: str
    meant: str

    def look_up(self, project: Project) -> Evidence:
        entry = used_name(project, self.meant) or Entry(Kind.WORD, self.meant, self.path)
        return in_place_of(self.word, entry)
