"""A word of code that the repository has nowhere, and that is a slip away from one that it has."""

from collections.abc import Callable, Iterator

from doccheck.documents import Document
from doccheck.index.commands.programs import providers
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.project import Project
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.spelling import folded, parts_of, style_of
from doccheck.index.surface.near_misses import meant_entry, near_misses
from doccheck.mentions.code_words import code_words
from doccheck.mentions.commands import commands_in
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.wording import DEPRECATION, OTHER_VERSION, PAST, Excuses
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.project.listed import whole_document
from doccheck.rules.query import FOREIGN, Query, absent
from doccheck.rules.rule import Example, Rule

_COMMENT = regex(r"(?:^|\s)(?:#|//) ")
_BINDING = (Form.DEFINED, Form.ASSIGNED, Form.PARAMETER)
_ABOUT_THE_PAST = (DEPRECATION.excuse, OTHER_VERSION.excuse, PAST.excuse)


def find(document: Document) -> Iterator[Claim]:
    if words := code_words(document):
        yield whole_document(RULE.id, document, CodeWords(words=" ".join(sorted(words))))


class CodeWords(Query):
    """All the words of a document. It gives way to a claim for each one that is misspelt."""

    words: str

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        meant = {
            word: entry.name
            for word in near_misses(project, self.words)
            if not is_standard_name(word) and (entry := meant_entry(project, word))
        }
        if not meant or is_in_foreign_package(project, claim.source_path):
            return []
        document = read()
        mentions = list(occurrences(document, meant))
        own = {name.lstrip(".") for page in pages(document) for name in page.own_names}
        own.update(mention.word for mention in mentions if mention.form in _BINDING)
        own.update(_arguments_of_others(project, document))
        return [
            document.claim(
                RULE.id,
                mention.where,
                mention.block,
                Spelling(word=mention.word),
                excuses=claim.excuses + _excuses(document, mention, meant[mention.word]),
            )
            for mention in mentions
            if mention.word not in own and self._is_a_name(mention, meant[mention.word])
        ]

    def _is_a_name(self, mention: Mention, meant: str) -> bool:
        """A word of one part may be English, or another program's, unless its use shows more."""
        word = mention.word
        is_in_comment = not mention.code and _COMMENT.search(mention.before)
        if mention.form is Form.PROSE or is_in_comment or mention.before.endswith("-"):
            return False
        if folded(word) == folded(meant) and style_of(word).joint != style_of(meant).joint:
            # Projects differ in whether they run words together, but a keyword has one spelling.
            is_key = mention.code or mention.after.lstrip("\"' ").startswith((":", "="))
            is_dashed = is_key and style_of(meant).joint == "-" and style_of(word).joint
            is_keyword = mention.form is Form.KEYWORD and mention.function
            return bool(is_dashed or is_keyword) or word.startswith("--")
        if len(parts_of(word)) > 1 or word.startswith("--"):
            return True
        if word.startswith("-"):
            return meant in self.words.split()
        if mention.form in (Form.MEMBER, Form.KEYWORD) or mention.is_called:
            return True
        opens_code = mention.code is not None and mention.code.text.start == mention.where.start
        return opens_code and folded(word) != folded(meant)

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def _arguments_of_others(project: Project, document: Document) -> Iterator[str]:
    """What a page gives to other projects' programs. A variable may be passed on to this one."""
    for command in commands_in(document):
        given = [word.text.partition("=")[0] for word in command.words[1:]]
        is_run = command.is_certain or any(word.startswith("--") for word in given)
        is_program = is_run and command.program[:1].isalpha()
        if is_program and not providers(project, command.program, document.path):
            yield from (word for word in given if not word.isupper())


def _excuses(document: Document, mention: Mention, meant: str) -> Excuses:
    """A note on the past may have an old name, but no typo unless it also gives the right word."""
    block = mention.block
    excuses = excuses_at(document, block, mention.where)
    is_reordered = sorted(parts_of(mention.word)) == sorted(parts_of(meant))
    is_typo = not is_reordered and folded(mention.word) != folded(meant)
    if is_typo and block.is_prose and meant not in block.text.text:
        return tuple(each for each in excuses if each.name not in _ABOUT_THE_PAST)
    return excuses


class Spelling(Query):
    word: str

    def look_up(self, project: Project) -> Evidence:
        entry = meant_entry(project, self.word)
        if entry is None:
            return FOREIGN
        return absent(
            f"no code here has the word `{self.word}`, but there is the {entry.kind} "
            f"`{entry.name}`",
            entry.place,
            inferred=True,
            suggestion=entry.name,
        )


RULE = Rule(
    id="misspelt-name",
    summary="A word of code is a slip away from one that the project has.",
    explanation="""
        Any word in inline code or in an example is checked: a name, an option, a key, a value, a
        variable, a script or an extra. It is a warning if no code in the repository has the word,
        and the project declares one that differs by a typo, by the order of its three parts, or
        by case or separators alone, as `ViewSet` does from `Viewset`.

        Plurals and other forms of a word are left alone. So is a difference that makes another
        word which the code uses, a spelling that code commonly derives (`max-size` or `MAX_SIZE`
        from `max_size`), and a name that the page's own examples define.
    """,
    example=Example(
        files={"kiln/__init__.py": 'PROGRAMS = {"slow-cooling": 12, "fast-firing": 4}'},
        wrong="The program `slow-coolnig` takes all night.",
        right="The program `slow-cooling` takes all night.",
    ),
    find=find,
)
