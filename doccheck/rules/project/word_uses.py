"""Tells from a word's place in its text whether it may stand for the name that it resembles."""

import re
from collections import Counter
from collections.abc import Container, Iterator

from doccheck.documents import Document, is_python
from doccheck.index.commands.programs import is_django_command, providers
from doccheck.index.paths import paths_with_stem
from doccheck.index.project import Project
from doccheck.index.python.inference import member
from doccheck.index.python.values import Found
from doccheck.index.spelling import is_mistyped, is_plural_of, is_reordered, parts_of
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.near_misses import (
    SHORTEST_PLAIN_WORD,
    entry_named,
)
from doccheck.index.words import file_uses
from doccheck.mentions.commands import commands_in
from doccheck.mentions.excuses import excuses_at, guess_excuses
from doccheck.mentions.foreign_use import (
    may_be_foreign,
    names_other_project,
    own_bases,
    readers_words,
)
from doccheck.mentions.occurrences import Form, Mention
from doccheck.mentions.placeholders import is_placeholder
from doccheck.mentions.wording import FOR_EXAMPLE
from doccheck.patterns import regex

_PREFIX = regex(r"\b(?:prefix\w*(?: with| by)?|(?:start|begin)\w* with) \W*$")
_KEYS = (Kind.KEY, Kind.STRING, Kind.PARAMETER, Kind.ATTRIBUTE, Kind.METHOD)
"""A dict often holds the arguments of a call, or the fields of an object."""


def is_at_hand(project: Project, path: str, name: str, on_page: Container[str]) -> bool:
    """Whether a document has a name, or the code of its module does."""
    return name in on_page or (is_python(path) and file_uses(project, path, name))


def is_used_as(mention: Mention, entry: Entry | None) -> bool:
    """Whether a word has the place in its text that the entry would have."""
    kind, real = (entry.kind, entry.name) if entry else (None, "")
    if mention.word.startswith("-"):
        # argparse takes the start of an option for all of it.
        is_flag = kind is Kind.FLAG
        return is_flag and mention.form is not Form.PROSE and not real.startswith(mention.word)
    if mention.form is Form.QUOTED:
        return kind in _KEYS and mention.after[1:2] == ":" and mention.block.kind == "code"
    if "-" in mention.word:
        is_key = mention.block.kind == "code" and mention.after.startswith((" =", ":"))
        is_alone = mention.code is not None and mention.code.text.text == mention.word
        pairs = zip(parts_of(mention.word), parts_of(real), strict=False)
        is_inflected = all(ours.startswith(theirs) for ours, theirs in pairs)
        return kind in _KEYS and (is_key or (is_alone and not is_inflected))
    if mention.form is Form.KEYWORD:
        return kind in (_KEYS if mention.code else (Kind.PARAMETER, Kind.ATTRIBUTE))
    if mention.form is Form.MEMBER and mention.is_statement and mention.qualifier != "self":
        # Any library has members of two words, such as `get_data`.
        is_common = mention.word.islower() and len(parts_of(mention.word)) == 2 < len(
            parts_of(real)
        )
        return kind in (Kind.METHOD, Kind.ATTRIBUTE, Kind.FUNCTION, Kind.CLASS) and not is_common
    is_name = mention.code and mention.code.text.text == mention.word and not mention.code.link
    return kind in (Kind.CLASS, Kind.EXPORT) and mention.word[0].isupper() and bool(is_name)


def overriding_words(project: Project, mentions: list[Mention], meant: dict[str, str]) -> set[str]:
    """What a subclass in an example declares and never uses, while it inherits the meant name."""
    counts = Counter(each.word for each in mentions if each.is_statement)
    lone = (each for each in mentions if counts[each.word] == 1)
    return {each.word for each in lone if _overrides(project, each, meant[each.word])}


def _overrides(project: Project, mention: Mention, real: str) -> bool:
    return any(
        isinstance(member(project, base, real), Found) for base in own_bases(project, mention)
    )


def is_slip_here(project: Project, mention: Mention, real: str) -> bool:
    """An example's strings and variables are often named after something in the code.

    Prose has other forms of words, and brands that are like those which the code imports.
    """
    if mention.form is Form.QUOTED:
        # A key that a sample has in one form, and the page elsewhere in another.
        return mention.after[1:2] == ":" and entry_named(project, real) is not None
    is_cut_short = real.startswith(mention.word) and not real.isupper()
    entry = entry_named(project, real)
    is_run = entry is not None and entry.kind is Kind.SCRIPT and mention.block.kind == "code"
    if (is_cut_short or not entry) and not (mention.code or mention.is_statement or is_run):
        return False
    if is_cut_short and mention.code and not is_used_as_name(mention, real):
        return False
    is_assigned = mention.after.startswith(" = ") and not real.isupper()
    return not (mention.is_variable or is_assigned)


def has_other_notation(mention: Mention, real: str) -> bool:
    """Whether a word differs from a name because of where it stands.

    In a keyword or a key, two underscores lead into a nested object, as a dot does. Output is cut
    off before `...`, and a prefix is only a name's start. And a formula names its terms after the
    code, with letters for their indices, but not by a typo.
    """
    is_nested = "__" in mention.word.strip("_") and mention.form in (Form.KEYWORD, Form.QUOTED)
    is_start = mention.after.startswith(("...", "…")) or _PREFIX.search(mention.before) is not None
    is_pattern = mention.word.endswith("_") and mention.after.startswith(("<", "{", "*"))
    is_cut_off = is_pattern or (is_start and real.startswith(mention.word))
    has_index = any(len(part) == 1 for part in mention.word.split("_")[:-1])
    is_plain_code = mention.form is Form.NAME and mention.code and not mention.code.role
    is_symbol = mention.is_symbol or bool(has_index and is_plain_code and not mention.is_called)
    return is_nested or is_cut_off or (is_symbol and not is_mistyped(mention.word, real))


def may_be_sibling(project: Project, mention: Mention, meant: str) -> bool:
    """Of a name that the code only uses, as `.axvline` is of `.axhline`, or `.xlim` of `.lim`."""
    changed = [pair for pair in zip(mention.word, meant, strict=False) if pair[0] != pair[1]]
    is_replaced = len(mention.word) == len(meant) and len(changed) == 1
    is_close = mention.form is Form.MEMBER or len(meant) < SHORTEST_PLAIN_WORD
    pairs = zip(parts_of(mention.word), parts_of(meant), strict=False)
    is_of_an_axis = any(ours[1:] == theirs or theirs[1:] == ours for ours, theirs in pairs)
    is_sibling = (is_replaced and is_close) or (is_of_an_axis and mention.form is Form.MEMBER)
    return is_sibling and entry_named(project, meant) is None


def is_english_number(mention: Mention, real: str) -> bool:
    """Whether prose speaks of one of what a name holds, or of several of what it names."""
    if real == f"{mention.word}s":
        is_one = re.search(r"(?i)\b(?:an?|each|every|one) `*$", mention.before)
        return bool(is_one or re.match(r"`+-[a-z]", mention.after))
    is_counted = re.search(r"(?i)\b(?:number of|several|many|multiple) `*$", mention.before)
    return is_plural_of(mention.word, real) and bool(is_counted or mention.form is Form.PROSE)


def is_used_as_name(mention: Mention, meant: str) -> bool:
    """An example has many short names of the reader's own."""
    if mention.code:
        text = mention.code.text.text
        is_string = mention.form is Form.QUOTED or text.startswith(("'", '"'))
        is_in_sketch = text.startswith(("(", "[", "{"))
        return not (is_string or is_in_sketch or mention.code.link or "/" in text)
    if mention.form is Form.KEYWORD and mention.block.is_prose:
        return True
    is_used = mention.form in (Form.MEMBER, Form.KEYWORD) or mention.is_called
    is_turned = mention.form is Form.KEYWORD and is_reordered(mention.word, meant)
    return mention.is_statement and is_used and (len(parts_of(meant)) > 2 or is_turned)


def is_accounted_for(project: Project, document: Document, mention: Mention) -> bool:
    """Whether the text gives a word as a placeholder, a file's, another project's or an old one."""
    word, block = mention.word, mention.block
    return bool(
        mention.is_plural
        or is_placeholder(word, "name")
        or paths_with_stem(project, word)
        or excuses_at(document, block, mention.where)
        or guess_excuses(block, mention.where, FOR_EXAMPLE)
        or may_be_foreign(project, document.path, mention)
        or names_other_project(project, document.path, mention)
    )


def anothers_words(project: Project, document: Document, mentions: list[Mention]) -> set[str]:
    """Those of the reader's own code, and those that go to other projects."""
    return readers_words(project, document, mentions).union(_arguments_of_others(project, document))


def _arguments_of_others(project: Project, document: Document) -> Iterator[str]:
    """What a page gives to other projects' programs. A variable may be passed on to this one."""
    for command in commands_in(document):
        given = [word.text.partition("=")[0] for word in command.words[1:]]
        is_run = command.is_certain or any(word.startswith("--") for word in given)
        is_program = is_run and command.program[:1].isalpha()
        line = [word.text for word in command.words]
        if is_program and not (
            providers(project, command.program, document.path) or is_django_command(project, line)
        ):
            yield from (word for word in given if not word.isupper())
