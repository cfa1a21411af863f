"""A word of code that the repository has nowhere, and that is a slip away from one that it has."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from doccheck.documents import Block, Document
from doccheck.index.commands.programs import providers
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.project import Project
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.resolving import place_of
from doccheck.index.python.values import Found
from doccheck.index.spelling import folded, is_one_edit, parts_of, style_of
from doccheck.index.surface.near_misses import meant_entry, near_misses
from doccheck.index.words import users_of
from doccheck.mentions.code_words import code_words
from doccheck.mentions.commands import commands_in
from doccheck.mentions.example_uses import NameUse, Page
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.wording import Excuses
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.project.listed import whole_document
from doccheck.rules.query import FOREIGN, Query, absent
from doccheck.rules.rule import Example, Rule

_COMMENT = regex(r"(?:^|\s)(?:#|//) ")
_RESPELL_OPTIONS = ("option_strings", "token_normalize_func")
"""What a program uses to give argparse's or click's options further spellings."""
_MARKUP = ("html", "xml", "svg", "css")
"""Languages whose own vocabulary is of words run together, such as `itemprop` and `tabindex`."""
_BINDING = (Form.DEFINED, Form.ASSIGNED, Form.PARAMETER)


def find(document: Document) -> Iterator[Claim]:
    if words := code_words(document):
        yield whole_document(RULE.id, document, CodeWords(words=" ".join(sorted(words))))
    for page in pages(document):
        yield from _in_place_of_imports(document, page)


def _in_place_of_imports(document: Document, page: Page) -> Iterator[Claim]:
    """An unbound name in an example that has no other use for an import which is spelt like it."""
    unused: dict[Block, list[NameUse]] = {}
    for use in page.names:
        if use.binds.isidentifier() and len(_uses(use.binds, use.block)) == 1:
            unused.setdefault(use.block, []).append(use)
    for _, block, reference, _ in page.names:
        origin, root, steps, *_ = reference
        if origin != "free" or len(steps) != 1 or root in page.own_names:
            continue
        for imported in unused.get(block, ()):
            if is_one_edit(root, imported.binds) and (uses := _uses(root, block)):
                meant = imported.reference.then(*steps)
                query = StandsForImport(path=document.path, name=imported.binds, meant=meant)
                where = block.text.group(uses[0])
                excuses = excuses_at(document, block, where)
                yield document.claim(RULE.id, where, block, query, excuses=excuses)


def _uses(name: str, block: Block) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<![\w.]){name}\b", block.text.text))


class StandsForImport(Query):
    path: str
    name: str
    meant: Reference
    """The imported name, with the attribute that the example takes from the other."""

    def look_up(self, project: Project) -> Evidence:
        outcome, _ = resolve_reference(project, self.path, self.meant)
        if not isinstance(outcome, Found) or not outcome.path:
            return FOREIGN
        return absent(
            f"the example doesn't bind this name, and imports `{self.name}` without using it",
            place_of(project, outcome.path, outcome.definition),
            inferred=True,
            suggestion=self.name,
        )


class CodeWords(Query):
    """All the words of a document. It gives way to a claim for each one that is misspelt."""

    words: str

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        meant = {
            word: entry.name
            for word in near_misses(project, self.words)
            if not is_standard_name(word) and (entry := meant_entry(project, word))
        }
        if any("product" in users_of(project, hook) for hook in _RESPELL_OPTIONS):
            meant = {word: real for word, real in meant.items() if not _is_same_option(word, real)}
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
                excuses=claim.excuses + _excuses(document, mention),
            )
            for mention in mentions
            if mention.word not in own
            and _is_written_as_code(mention)
            and _may_stand_for(mention, meant[mention.word], self.words)
        ]

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def _is_same_option(word: str, real: str) -> bool:
    return word.startswith("--") and real.startswith("--") and folded(word) == folded(real)


def _is_written_as_code(mention: Mention) -> bool:
    is_in_comment = not mention.code and _COMMENT.search(mention.before)
    # `stale-name` judges the functions that an example calls unbound, which may be the reader's.
    is_helper = mention.is_statement and mention.form is Form.NAME and mention.is_called
    is_in_path = mention.word[0] != "-" and "/" in (mention.before[-1:], mention.after[:1])
    is_left_out = is_in_comment or is_in_path or (is_helper and mention.word.islower())
    return not (mention.form is Form.PROSE or is_left_out or mention.before.endswith("-"))


def _may_stand_for(mention: Mention, meant: str, words_on_page: str) -> bool:
    """A small difference may make English, or another project's name, unless its use shows more."""
    word = mention.word
    if word.startswith("--"):
        return True
    joint, real_joint = style_of(word).joint, style_of(meant).joint
    if folded(word) == folded(meant) and joint != real_joint:
        is_key = mention.code or mention.after.lstrip("\"' ").startswith((":", "="))
        is_keyword = mention.form is Form.KEYWORD and mention.function
        return bool(is_keyword or (is_key and joint and real_joint == "-"))
    if len(parts_of(word)) > 1:
        return True
    if mention.block.language in _MARKUP:
        return False
    if word.startswith("-"):
        return meant in words_on_page.split()
    opens_code = mention.code is not None and mention.code.text.start == mention.where.start
    is_used = mention.form in (Form.MEMBER, Form.KEYWORD) or mention.is_called
    return is_used or (opens_code and folded(word) != folded(meant))


def _arguments_of_others(project: Project, document: Document) -> Iterator[str]:
    """What a page gives to other projects' programs. A variable may be passed on to this one."""
    for command in commands_in(document):
        given = [word.text.partition("=")[0] for word in command.words[1:]]
        is_run = command.is_certain or any(word.startswith("--") for word in given)
        is_program = is_run and command.program[:1].isalpha()
        if is_program and not providers(project, command.program, document.path):
            yield from (word for word in given if not word.isupper())


def _excuses(document: Document, mention: Mention) -> Excuses:
    """What the rest of a list item says of the past doesn't account for a slip in one sentence."""
    block = mention.block
    as_prose = replace(block, kind="paragraph") if block.kind == "item" else block
    return excuses_at(document, as_prose, mention.where)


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
        from `max_size`), and a name that the page's own examples define. But an example that
        imports a name, never uses it, and takes its attribute from an unbound name one letter away
        has misspelt it.
    """,
    example=Example(
        files={"kiln/__init__.py": 'PROGRAMS = {"slow-cooling": 12, "fast-firing": 4}'},
        wrong="The program `slow-coolnig` takes all night.",
        right="The program `slow-cooling` takes all night.",
    ),
    find=find,
)
