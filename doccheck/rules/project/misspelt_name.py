"""A word of code that the repository has nowhere, and that is a slip away from one that it has."""

from collections import Counter
from collections.abc import Callable, Iterator

from doccheck.documents import Document
from doccheck.index.paths import is_in_foreign_package, paths_named
from doccheck.index.project import Project
from doccheck.index.python.references import is_anyones, is_distinctive
from doccheck.index.spelling import folded, is_mistyped, is_plural_of, parts_of, style_of
from doccheck.index.surface.near_misses import entry_named, meant_entry, near_misses
from doccheck.index.words import users_of
from doccheck.mentions.code_words import code_words, named_words
from doccheck.mentions.excuses import guess_excuses
from doccheck.mentions.foreign_use import is_dependency, is_foreign, is_in_foreign_path
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.sample_keys import format_of
from doccheck.mentions.slip_excuses import sentence_excuses, typo_excuses
from doccheck.mentions.wording import Excuses
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.project.evident_claims import evident_claims
from doccheck.rules.project.listed import whole_document
from doccheck.rules.project.misremembered import CompoundWords, in_place_of
from doccheck.rules.project.package_slips import package_slips
from doccheck.rules.project.typo_claims import typo_claims
from doccheck.rules.project.unbound_slips import unbound_slips
from doccheck.rules.project.word_uses import (
    anothers_words,
    has_other_notation,
    may_be_sibling,
    overriding_words,
)
from doccheck.rules.query import FOREIGN, Query
from doccheck.rules.rule import Example, Rule

_COMMENT = regex(r"(?:^|\s)(?:#|//) ")
_RESPELL_OPTIONS = ("option_strings", "token_normalize_func")
"""What a program uses to give argparse's or click's options further spellings."""
_MARKUP = ("html", "xml", "svg", "css")
"""Languages whose own vocabulary is of words run together, such as `itemprop` and `tabindex`."""


def find(document: Document) -> Iterator[Claim]:
    if words := code_words(document):
        yield whole_document(RULE.id, document, CodeWords(words=" ".join(sorted(words))))
    if compounds := sorted(filter(_is_compound, words)):
        named = tuple(sorted(named_words(document).intersection(compounds)))
        query = CompoundWords(words=" ".join(compounds), named=named)
        yield whole_document(RULE.id, document, query)
    yield from evident_claims(RULE.id, document)
    yield from package_slips(RULE.id, document)
    yield from unbound_slips(RULE.id, document)


def _is_compound(word: str) -> bool:
    """An option counts too, since no English is spelt like one."""
    return word.startswith("--") or is_distinctive(word.replace("-", "_"))


class CodeWords(Query):
    """All the words of a document. It gives way to a claim for each one that is misspelt."""

    words: str

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        if is_in_foreign_package(project, claim.source_path):
            return []
        slips = self._slips(claim, project, read)
        taken = {each.text for each in slips}
        return [*slips, *typo_claims(claim, project, read, self.words, taken)]

    def _slips(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        meant = {
            word: entry.name
            for word in near_misses(project, self.words)
            if not (is_anyones(word) or paths_named(project, f"{word}.py"))
            and (entry := meant_entry(project, word))
        }
        if any("product" in users_of(project, hook) for hook in _RESPELL_OPTIONS):
            meant = {word: real for word, real in meant.items() if not _is_same_option(word, real)}
        if not meant:
            return []
        document = read()
        mentions = list(occurrences(document, meant))
        own = anothers_words(project, document, mentions)
        own -= _settings_among(mentions, meant, self.words)
        own -= overriding_words(project, mentions, meant)
        return [
            document.claim(
                RULE.id,
                mention.where,
                mention.block,
                Spelling(word=mention.word),
                excuses=claim.excuses + _excuses(document, mention, meant[mention.word]),
            )
            for mention in _without_repeats_in_prose(mentions)
            if mention.word not in own
            and not _is_anothers(project, document.path, mention, meant[mention.word])
            and not may_be_sibling(project, mention, meant[mention.word])
            and _is_written_as_code(mention, meant[mention.word], self.words)
            and _may_stand_for(mention, meant[mention.word], self.words)
        ]

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def _is_anothers(project: Project, path: str, mention: Mention, meant: str) -> bool:
    """Another project's member is misspelt only if it is like one that we declare."""
    if folded(mention.word) == folded(meant) and (
        is_in_foreign_path(project, path, mention)
        or is_dependency(project, path, mention.qualifier)
    ):
        return True
    is_only_used = mention.form is Form.MEMBER and entry_named(project, meant) is None
    return (mention.form is Form.KEYWORD or is_only_used) and is_foreign(project, path, mention)


def _settings_among(mentions: list[Mention], meant: dict[str, str], words_on_page: str) -> set[str]:
    """What an example assigns and never uses is a setting, if the page has the real one too."""
    counts, on_page = Counter(each.word for each in mentions), set(words_on_page.split())
    return {
        each.word
        for each in mentions
        if each.form is Form.ASSIGNED
        and counts[each.word] == 1
        and meant[each.word] in on_page
        and sorted(parts_of(each.word)) != sorted(parts_of(meant[each.word]))
        and folded(each.word) != folded(meant[each.word])
    }


def _without_repeats_in_prose(mentions: list[Mention]) -> list[Mention]:
    """An unmarked word misleads nobody's code, so one finding a page will do."""
    first = {each.word: each for each in reversed(mentions) if each.form is Form.PROSE}
    return [each for each in mentions if each.form is not Form.PROSE or first[each.word] is each]


def _is_same_option(word: str, real: str) -> bool:
    return word.startswith("--") and real.startswith("--") and folded(word) == folded(real)


def _is_written_as_code(mention: Mention, meant: str, words_on_page: str) -> bool:
    word = mention.word
    is_in_path = word[0] != "-" and "/" in (mention.before[-1:], mention.after[:1])
    is_part = mention.before.endswith(("-", "++")) or mention.after.startswith("\\_")
    if is_in_path or is_part or mention.is_plural:
        return False
    if mention.form is Form.PROSE or (not mention.code and _COMMENT.search(mention.before)):
        return _is_unlike_prose(word, meant)
    is_variable = mention.is_statement and mention.form is Form.NAME and not mention.is_called
    if is_variable and word.islower() and sorted(parts_of(word)) == sorted(parts_of(meant)):
        return False
    # `stale-name` judges the functions that an example calls unbound, which may be the reader's.
    is_helper = mention.is_statement and mention.form is Form.NAME and mention.is_called
    is_evident = meant in words_on_page.split() or len(parts_of(word)) > 3
    return is_evident or not (is_helper and word.islower())


def _is_unlike_prose(word: str, meant: str) -> bool:
    """A brand has capitals of its own, which a class that is named after it need not keep."""
    if not (word.isidentifier() and is_distinctive(word)):
        return False
    if folded(word) == folded(meant):
        if "_" in word + meant:
            return word.isupper() and style_of(word) == style_of(meant)
        return word[0].isupper() and max(len(parts_of(word)), len(parts_of(meant))) > 2
    is_brand = "_" not in word and len(parts_of(meant)) == 1
    return not (is_brand or is_plural_of(word, meant) or word == f"{meant[:-1]}s")


def _may_stand_for(mention: Mention, meant: str, words_on_page: str) -> bool:
    """A small difference may make English, or another project's name, unless its use shows more."""
    word = mention.word
    if word.startswith("--"):
        return True
    if has_other_notation(mention, meant):
        return False
    joint, real_joint = style_of(word).joint, style_of(meant).joint
    if folded(word) == folded(meant) and joint != real_joint:
        is_key = mention.code or mention.after.lstrip("\"' ").startswith((":", "="))
        is_passed = (mention.function or mention.code) and not mention.function.endswith("dict")
        is_keyword = mention.form is Form.KEYWORD and is_passed
        is_alone = mention.code is not None and mention.code.text.text == word
        is_beside = is_alone and meant in words_on_page.split()
        is_in_sample = is_key and mention.block.kind == "code" and not mention.is_statement
        opens_line = bool(format_of(mention.block)) and not mention.before.strip(" -\"'")
        is_parted = (
            is_in_sample and opens_line and word.islower() and (joint, real_joint) == ("", "_")
        )
        return bool(
            is_keyword or is_beside or is_parted or (is_key and joint and real_joint == "-")
        )
    if len(parts_of(word)) > 1:
        return True
    if mention.block.language in _MARKUP:
        return False
    if word.startswith("-"):
        return meant in words_on_page.split()
    opens_code = mention.code is not None and mention.code.text.start == mention.where.start
    is_used = mention.form in (Form.MEMBER, Form.KEYWORD) or mention.is_called
    return is_used or (opens_code and folded(word) != folded(meant))


def _excuses(document: Document, mention: Mention, meant: str) -> Excuses:
    if is_mistyped(mention.word, meant):
        return typo_excuses(document, mention, meant)
    return sentence_excuses(document, mention) + guess_excuses(mention.block, mention.where)


class Spelling(Query):
    word: str

    def look_up(self, project: Project) -> Evidence:
        return in_place_of(self.word, meant_entry(project, self.word))


RULE = Rule(
    id="misspelt-name",
    summary="A word of code is a slip away from one that the project has.",
    explanation="""
        Any word in inline code or in an example is checked: a name, an option, a key, a value, a
        variable, a script or an extra. So is a word of prose that is spelt like an identifier. It
        is a warning if no code in the repository has the word, and the project declares one that
        differs by a typo, by the order of its parts, or by case or separators alone, as
        `ViewSet` does from `Viewset`. A typo in a name that the code only uses, such as one that
        it imports, counts too. So does an example's slip in a name or an attribute of its own,
        and a name that it uses in the place of one that it leaves unused. So does a slip in the
        name of the project's own package, if what follows it is the package's.

        A plain word, or a name that only tests, file names or the page itself have, counts if the
        slip makes a word that is neither in an English dictionary nor part of any name here.

        Some slips count wherever they stand, once a document, if it or its module has the real
        name: a letter that leaves a part which is neither English nor in any name here, a stray
        capital as in `to_dasK`, and an underscore too few or too many as in `_name__`. A class with
        other capitals, as `RunTimeError` has, must be given as code, a type or a title. A variable
        that an example binds and uses is left alone, and so is another project's name.

        A class of three words or more that a docstring names counts if no code has it, and one of
        the project's classes has its last word and also its first, or its last two.

        A name that is a whole part away from a real one counts if it stands alone: the document has
        it once, in a passage with hardly any other unknown name, and has none of its family. It
        also takes two of three signs: the document or its module has the real name, the product
        declares that name, and the text gives the word as a name, as "call" or a role does. For a
        class that an example calls unbound, it is enough that the product has the real one. A real
        name with a part added at an end is left alone.

        A setting or a variable in capitals that begins with the project's name counts if it is a
        whole part away from one that the code has.

        Plurals and other forms of a word are left alone. So is a spelling that code commonly
        derives (`max-size` or `MAX_SIZE` from `max_size`), and a name that the page's own examples
        define. A letter that makes another word counts only if the document has the real name
        too, or the product defines it. An example that imports a name, never uses it, and takes
        its attribute from an unbound name one letter away has misspelt it.
    """,
    example=Example(
        files={"kiln/__init__.py": 'PROGRAMS = {"slow-cooling": 12, "fast-firing": 4}'},
        wrong="The program `slow-coolnig` takes all night.",
        right="The program `slow-cooling` takes all night.",
    ),
    find=find,
)
