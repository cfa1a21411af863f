"""The claims of `misspelt-name` about a name that is wrong by a whole part, or by its form.

Many real names are that alike, so the page must show that it means ours: it has the real name as
well, says what kind of definition the word names, or uses it as only such a definition is used.
"""

from collections import Counter
from collections.abc import Callable

from doccheck.documents import Document, is_python
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.project import Project
from doccheck.index.python.references import is_anyones
from doccheck.index.sites.sphinx_targets import declaring_file
from doccheck.index.spelling import (
    Likeness,
    folded,
    is_reordered,
    likeness,
    parts_of,
    shared_parts,
    style_of,
)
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
from doccheck.mentions.excuses import excuses_at, guess_excuses
from doccheck.mentions.foreign_use import may_be_foreign, may_be_inherited, names_other_project
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.wording import FOR_EXAMPLE
from doccheck.models import Claim, Evidence
from doccheck.rules.project.kindred_classes import kindred_classes
from doccheck.rules.project.prefixed_settings import meant_setting
from doccheck.rules.project.stray_names import stray_names
from doccheck.rules.project.word_uses import (
    anothers_words,
    has_other_notation,
    is_at_hand,
    is_english_number,
    is_slip_here,
    is_used_as,
    is_used_as_name,
    may_be_sibling,
    overriding_words,
)
from doccheck.rules.query import FOREIGN, Query, absent

_MOST_REPEATS = 4
"""A word that a page has more often is one of its terms, whatever the code calls the thing."""


class CompoundWords(Query):
    """The identifiers of a document. It gives way to a claim for each one that is misremembered."""

    words: str
    named: tuple[str, ...] = ()
    """Those that the page calls a method, a setting or the like."""

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        path, unused = claim.source_path, unused_words(project, self.words)
        if not unused or is_in_foreign_package(project, path):
            return []
        used = sorted(set(self.words.split()).difference(unused))
        claims = self._resembling(claim, project, read, unused, used)
        taken = {each.text for each in claims}
        odd = [word for word in unused if not is_anyones(word)]
        strays = stray_names(project, path, read, odd, used)
        for mention, real in (*strays, *kindred_classes(project, path, read, odd)):
            is_other = mention.word in taken or _is_declared_apart(
                project, path, mention.word, real
            )
            if not (is_other or meant_entry(project, mention.word)):
                query = Misremembered(word=mention.word, meant=real)
                where, block = mention.where, mention.block
                claims += [read().claim(claim.rule, where, block, query, excuses=claim.excuses)]
        return claims

    def _resembling(
        self,
        claim: Claim,
        project: Project,
        read: Callable[[], Document],
        unused: list[str],
        used: list[str],
    ) -> list[Claim]:
        path = claim.source_path
        near = near_misses(project, " ".join(unused)) if unused else {}
        # A plain misspelling is a claim already.
        odd = [w for w in unused if not (is_anyones(w) or (w in near and meant_entry(project, w)))]
        # English and commands have hyphens too, so such a word must be used as its like is.
        names = [word for word in odd if word.isidentifier()]
        slips = _slips(project, path, names, used)
        rest = (word for word in names if word not in slips and word not in near)
        meant = slips | {
            word: real for word in rest if (real := self._meant(project, path, word, used))
        }
        far = {
            word: real for word in odd if word not in meant and (real := _far(project, word, used))
        }
        meant |= far
        settings = {
            word: real
            for word in names
            if word not in meant and (real := meant_setting(project, path, word))
        }
        meant |= settings
        meant = {
            w: real for w, real in meant.items() if not _is_declared_apart(project, path, w, real)
        }
        if not meant:
            return []
        document = read()
        mentions = list(occurrences(document, meant))
        counts = Counter(each.word for each in mentions)
        overriding = overriding_words(project, mentions, meant)
        own = anothers_words(project, document, mentions) - overriding - settings.keys()
        # Prose goes on to speak of the columns and labels that an example has made up.
        own |= {each.word for each in mentions if _is_label(each) and each.word not in slips}

        def is_telling(mention: Mention) -> bool:
            word, real = mention.word, meant[mention.word]
            if word in overriding:
                return True
            if is_english_number(mention, real) or has_other_notation(mention, real):
                return False
            if word in settings:
                return True
            if may_be_sibling(project, mention, real):
                return False
            if word not in slips and (
                counts[word] > _MOST_REPEATS or names_other_project(project, path, mention)
            ):
                return False
            holder = mention.block.docstring.owner if mention.block.docstring else ""
            is_start = real.startswith(f"{word}_") and not mention.is_statement
            if is_start and may_be_inherited(project, path, holder, word):
                return False
            if mention.block.kind == "term" and mention.block.references and mention.opens_block:
                return True
            if word in far and not (word.isidentifier() and is_reordered(word, real)):
                return is_used_as(mention, entry_named(project, real, may_be_string=True))
            if mention.block.docstring and mention.form is Form.PROSE and word[0].isupper():
                # Prose calls a thing by the start of its class's name, or by what the class does.
                is_english = real.startswith(word) or word.endswith("ing")
                is_close = likeness(word, real) is Likeness.CLOSE and not is_english
                if is_close and path in files_defining(project, real):
                    return mention.block.is_prose
            return is_used_as_name(mention, real) or (
                word in slips and is_slip_here(project, mention, real)
            )

        return [
            document.claim(
                claim.rule,
                mention.where,
                mention.block,
                Misremembered(word=mention.word, meant=meant[mention.word]),
                excuses=claim.excuses
                + excuses_at(document, mention.block, mention.where)
                + guess_excuses(mention.block, mention.where, FOR_EXAMPLE)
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
        is_telling = word.islower() or (is_python(path) and len(parts_of(word)) > 2)
        least = Likeness.DISTANT if is_named and is_telling else Likeness.CLOSE
        first, *_, last = parts_of(word)
        alike = (each for each in on_page if first in each.lower() or last in each.lower())
        found = [each for each in alike if likeness(word, each) >= least]
        if is_named or is_python(path):
            close = close_words(project, word)
            found += (each for each in close if is_named or file_uses(project, path, each))
        if not found:
            return None
        is_exact = is_named and (
            any(is_reordered(word, each) for each in found) or style_of(word).case == "Aa"
        )
        if not is_exact and _may_be_derived(project, word):
            return None
        return nearest(word, [each for each in found if entry_named(project, each)], least=0)

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def _is_declared_apart(project: Project, path: str, word: str, real: str) -> bool:
    """A manual declares the names that code makes up. In a real one's place, that is the slip."""
    page = declaring_file(project, word)
    return bool(page) and (page != path or bool(declaring_file(project, real)))


def _is_label(mention: Mention) -> bool:
    is_string = mention.form is Form.QUOTED and mention.block in mention.page.snippets
    return is_string and mention.after[1:2] != ":"


def _slips(project: Project, path: str, unused: list[str], on_page: list[str]) -> dict[str, str]:
    """The words that are a letter away from one that the document has, or from a definition."""

    def is_meant(word: str, real: str) -> bool:
        if real == f"{word}s" and not entry_named(project, real):
            return False  # Code names its lists after what they hold.
        if word.isupper():
            is_given = real in on_page or declaring_file(project, word) == path
            return is_given and not _may_be_derived(project, word)
        if is_at_hand(project, path, real, on_page):
            return True
        # Another letter, or an ending less, too often makes another project's name.
        is_within = len(word) != len(real) and not real.startswith(word)
        return word.startswith("__") or (is_within and bool(files_defining(project, real)))

    near = words_a_letter_off(project, " ".join(unused)) if unused else {}
    return {
        word: real
        for word, reals in near.items()
        for real in reversed(reals)
        if is_meant(word, real)
    }


def _may_be_derived(project: Project, word: str) -> bool:
    """Code and docs each leave out prefixes that the other has, and spell a name in many ways."""
    return is_used_without_prefix(project, word) or has_any_spelling(project, folded(word))


def _far(project: Project, word: str, on_page: list[str]) -> str | None:
    """An entry that a word is close to, or one on the page that differs in one part of three."""
    # Much that is someone else's has the name that one of ours begins with.
    near = [] if word.isupper() else close_words(project, word)
    close = [each for each in near if parts_of(each)[:-1] != parts_of(word)]
    if word.islower() and word.isidentifier() and (size := len(parts_of(word))) > 2:
        alike = (each for each in on_page if shared_parts(word, each) == size - 1)
        close += (each for each in alike if len(parts_of(each)) == size)
    if not close or _may_be_derived(project, word):
        return None
    declared = [each for each in close if entry_named(project, each, may_be_string="-" in word)]
    return nearest(word, declared, least=0)


class Misremembered(Query):
    word: str
    meant: str

    def look_up(self, project: Project) -> Evidence:
        string = entry_named(project, self.meant, may_be_string=True)
        return in_place_of(self.word, used_name(project, self.meant) or string)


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
