"""The claims of `misspelt-name` about a name that is wrong by a whole part, or by its form.

Many real names are that alike, so the page must show that it means ours: it has the real name as
well, says what kind of definition the word names, or uses it as only such a definition is used.
"""

from collections import Counter
from collections.abc import Callable

from doccheck.documents import Document, is_python
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.project import Project
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.inference import member
from doccheck.index.python.references import is_distinctive
from doccheck.index.python.resolving import only_class
from doccheck.index.python.values import Found
from doccheck.index.spelling import Likeness, folded, likeness, parts_of, style_of
from doccheck.index.surface.candidate_files import has_any_spelling
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.near_misses import (
    close_words,
    entry_named,
    meant_entry,
    near_misses,
    unused_words,
    used_name,
    words_a_letter_off,
)
from doccheck.index.words import (
    file_uses,
    files_defining,
    is_used_without_prefix,
    nearest,
)
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.foreign_use import may_be_foreign, names_other_project, readers_words
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence
from doccheck.rules.query import FOREIGN, Query, absent

_MOST_REPEATS = 4
"""A word that a page has more often is one of its terms, whatever the code calls the thing."""
_KEYS = (Kind.KEY, Kind.PARAMETER, Kind.ATTRIBUTE)
"""A dict often holds the arguments of a call, or the fields of an object."""


class CompoundWords(Query):
    """The identifiers of a document. It gives way to a claim for each one that is misremembered."""

    words: str
    named: tuple[str, ...] = ()
    """Those that the page calls a method, a setting or the like."""

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        path, unused = claim.source_path, unused_words(project, self.words)
        used = sorted(set(self.words.split()).difference(unused))
        slips = _slips(project, path, unused, used)
        meant = {word: real for word in unused if (real := self._meant(project, path, word, used))}
        meant |= slips
        far = {word: real for word in unused if word not in meant and (real := _far(project, word))}
        meant |= far
        if not meant or is_in_foreign_package(project, path):
            return []
        document = read()
        mentions = list(occurrences(document, meant))
        counts = Counter(each.word for each in mentions)
        overriding = overriding_words(project, mentions, meant)
        own = readers_words(project, document, mentions) - overriding

        def is_telling(mention: Mention) -> bool:
            word, real = mention.word, meant[mention.word]
            if word in overriding:
                return True
            if word not in slips and (
                counts[word] > _MOST_REPEATS or names_other_project(project, path, mention)
            ):
                return False
            if word in far:
                return _is_used_as(mention, entry_named(project, real))
            return _is_used_as_name(mention, real) or (
                word in slips and _is_slip_here(project, mention, real)
            )

        return [
            document.claim(
                claim.rule,
                mention.where,
                mention.block,
                Misremembered(word=mention.word, meant=meant[mention.word]),
                excuses=claim.excuses
                + excuses_at(document, mention.block, mention.where)
                + placeholder_excuses(mention.word, "name"),
            )
            for mention in mentions
            if mention.word not in own
            and not mention.is_plural
            and is_telling(mention)
            and not may_be_foreign(project, path, mention)
        ]

    def _meant(self, project: Project, path: str, word: str, on_page: list[str]) -> str | None:
        is_named = word in self.named
        # Code puts the names of variables and settings together.
        if word.isupper() and not is_named:
            return None
        least = Likeness.DISTANT if is_named and word.islower() else Likeness.CLOSE
        first, *_, last = parts_of(word)
        alike = (each for each in on_page if first in each.lower() or last in each.lower())
        found = [each for each in alike if likeness(word, each) >= least]
        if is_named or is_python(path):
            close = close_words(project, word)
            found += (each for each in close if is_named or file_uses(project, path, each))
        if not found or is_anyones(word) or near_misses(project, word):
            return None
        is_reordered = any(sorted(parts_of(each)) == sorted(parts_of(word)) for each in found)
        is_exact = is_named and (is_reordered or style_of(word).case == "Aa")
        if not is_exact and _may_be_derived(project, word):
            return None
        return nearest(word, [each for each in found if entry_named(project, each)], least=0)

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def is_anyones(word: str) -> bool:
    """Projects make up special names too, but those of one word are Python's."""
    return is_standard_name(word) and not (word.startswith("__") and is_distinctive(word))


def _slips(project: Project, path: str, unused: list[str], on_page: list[str]) -> dict[str, str]:
    """The words that are a letter away from one that the document has, or from a definition."""

    def is_meant(word: str, real: str) -> bool:
        if real == f"{word}s" and not entry_named(project, real):
            return False  # Code names its lists after what they hold.
        if real in on_page or (is_python(path) and file_uses(project, path, real)):
            return True
        # Another letter, or an ending less, too often makes another project's name.
        is_within = len(word) != len(real) and not real.startswith(word)
        return word.startswith("__") or (is_within and bool(files_defining(project, real)))

    near = words_a_letter_off(project, " ".join(unused)) if unused else {}
    return {
        word: real
        for word, reals in near.items()
        if not (word.isupper() or is_anyones(word) or meant_entry(project, word))
        for real in reversed(reals)
        if is_meant(word, real)
    }


def _may_be_derived(project: Project, word: str) -> bool:
    """Code and docs each leave out prefixes that the other has, and spell a name in many ways."""
    return is_used_without_prefix(project, word) or has_any_spelling(project, folded(word))


def _far(project: Project, word: str) -> str | None:
    """The entry that a word is close to, though the document doesn't have that one."""
    # Much that is someone else's has the name that one of ours begins with.
    near = [] if word.isupper() else close_words(project, word)
    close = [each for each in near if parts_of(each)[:-1] != parts_of(word)]
    if (
        not close
        or is_anyones(word)
        or meant_entry(project, word)
        or _may_be_derived(project, word)
    ):
        return None
    return nearest(word, [each for each in close if entry_named(project, each)], least=0)


def _is_used_as(mention: Mention, entry: Entry | None) -> bool:
    """Whether a word has the place in its text that the entry would have."""
    kind = entry.kind if entry else None
    if mention.form is Form.QUOTED:
        return (
            kind in _KEYS and mention.after[1:2] == ":" and mention.block in mention.page.snippets
        )
    if mention.form is Form.KEYWORD:
        return kind in (Kind.PARAMETER, Kind.ATTRIBUTE)
    if mention.form is Form.MEMBER and mention.is_statement and mention.qualifier != "self":
        return kind in (Kind.METHOD, Kind.ATTRIBUTE, Kind.FUNCTION, Kind.CLASS)
    is_name = mention.code and mention.code.text.text == mention.word and not mention.code.link
    return kind in (Kind.CLASS, Kind.EXPORT) and mention.word[0].isupper() and bool(is_name)


def overriding_words(project: Project, mentions: list[Mention], meant: dict[str, str]) -> set[str]:
    """What a subclass in an example declares and never uses, while it inherits the meant name."""
    counts = Counter(each.word for each in mentions if each.is_statement)
    lone = (each for each in mentions if counts[each.word] == 1)
    return {each.word for each in lone if _overrides(project, each, meant[each.word])}


def _overrides(project: Project, mention: Mention, real: str) -> bool:
    if mention.holder is None or mention.form not in (Form.ASSIGNED, Form.DEFINED):
        return False
    names = (base.rpartition(".")[2] for base in mention.holder.bases)
    bases = filter(None, (only_class(project, name) for name in names))
    return any(isinstance(member(project, base.value, real), Found) for base in bases)


def _is_slip_here(project: Project, mention: Mention, real: str) -> bool:
    """An example's strings and variables are often named after something in the code.

    Prose has other forms of words, and brands that are like those which the code imports.
    """
    is_cut_short, is_entry = real.startswith(mention.word), entry_named(project, real) is not None
    if (is_cut_short or not is_entry) and not (mention.code or mention.is_statement):
        return False
    is_variable = mention.is_statement and mention.word.islower() and not mention.is_called
    is_variable = (is_variable and mention.form is Form.NAME) or mention.after.startswith(" = ")
    return mention.form is not Form.QUOTED and not is_variable


def _is_used_as_name(mention: Mention, meant: str) -> bool:
    """An example has many short names of the reader's own."""
    if mention.code:
        text = mention.code.text.text
        is_string = mention.form is Form.QUOTED or text.startswith(("'", '"'))
        is_in_sketch = text.startswith(("(", "["))
        return not (is_string or is_in_sketch or mention.code.link or "/" in text)
    is_used = mention.form in (Form.MEMBER, Form.KEYWORD) or mention.is_called
    return mention.is_statement and is_used and len(parts_of(meant)) > 2


class Misremembered(Query):
    word: str
    meant: str

    def look_up(self, project: Project) -> Evidence:
        return in_place_of(self.word, used_name(project, self.meant))


def in_place_of(word: str, entry: Entry | None) -> Evidence:
    if entry is None:
        return FOREIGN
    what = "" if entry.kind is Kind.WORD else f"the {entry.kind} "
    return absent(
        f"no code here has the word `{word}`, but there is {what}`{entry.name}`",
        entry.place,
        inferred=True,
        suggestion=entry.name,
    )
