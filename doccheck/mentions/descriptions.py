"""Finds the text that describes a mentioned name, and the values that this text gives it."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from doccheck.documents import Block, Document, Located
from doccheck.mentions.occurrences import Form, Mention
from doccheck.mentions.sentences import last_sentence, sentence_around
from doccheck.patterns import regex
from doccheck.syntax.located import indent_of

MAX_BLOCKS = 12
"""Of a section. What follows is rarely about its title's value."""
_MARKS = r"""[\s`'"*_\\]*"""
_CUE = regex(r"(?i)\b(?:default(?:s|ed|ing)?|falls? back)\b")
_ANOTHER_VALUE = regex(
    r"""[`'"]\w|\d|\b(?i:true|false|none|if|unless|when|but|or|set|use|pass|than|e\.g)\b|;"""
)
_LONGEST_INTRODUCTION = 60
_CUE_AFTER = regex(
    rf"(?i){_MARKS}(?:[a-z]+ )?(?:\((?:the |by )?default\)|\[default\]|by default\b(?!,)"
    r"|,? ?\(?(?:which )?is the default|, the default[,.)])"
)
_ILLUSTRATES = regex(
    r"(?i)\b(?:e\.g|example|instance|such as|like|try|if|when|set(?:ting)?|use|using|pass(?:ing)?"
    r"|than|least|most|between|from|version|since)\b"
)
_LISTS_DEFAULTS = regex(r"(?i)\bdefaults?\b.{0,30}\Z")
_DEPARTS_FROM_DEFAULTS = regex(rf"{_ILLUSTRATES.pattern}|overrid|chang")
_OTHER_COLUMN = regex(
    r"(?i)exampl|sample|recommend|allow|choice|range|limit|\bm(?:in|ax)|version|since"
)
_GIVEN = regex(r"""(?: *: *[^=,()]+(?:\[[^=]*\])?)? *= *['"]?\Z""")
_NAME = regex(r"-{0,2}[^\W\d][\w-]*(?:\.\w+)*")
_OPENS_WITH_NAME = regex(r"[|\s]*(?:\*\*|`+|-{1,2}(?=\w))+([\w.-]+)")


class Description(NamedTuple):
    """A stretch of one block."""

    block: Block
    start: int
    end: int
    name_end: int | None = None
    """Where the name ends, if it stands in this block."""
    is_entry: bool = True
    """Whether the stretch is all about the name, rather than prose that mentions it."""


class StatedValue(NamedTuple):
    block: Block
    where: Located
    is_default: bool
    """Whether the wording or the layout gives it as the name's own value."""


def whole(block: Block) -> Description:
    return Description(block, 0, len(block.text.text))


def descriptions_of(document: Document, mention: Mention) -> Iterator[Description]:
    block, text = mention.block, mention.block.text.text
    if block.kind == "code":
        yield Description(block, mention.start, _end_of_lines(mention), mention.end)
    elif mention.opens_block or _is_in_name_column(mention):
        yield Description(block, mention.start, len(text), mention.end)
        yield from _under(document, mention)
    elif block.kind == "heading":
        yield Description(block, mention.start, len(text), mention.end, is_entry=False)
        if len(block.codes) <= 1 and not mention.function:
            yield from _under(document, mention)
    else:
        first, _ = sentence_around(block, mention.start)
        yield Description(block, first, len(text), mention.end, is_entry=False)


def _is_in_name_column(mention: Mention) -> bool:
    """A row may give a setting's flag, its variable and its key, each in a cell."""
    return any(cell.text.strip("`*_ ") == mention.where.text for cell in mention.block.cells)


def _end_of_lines(mention: Mention) -> int:
    """The end of a line of code, or of an entry in pasted help with its indented lines."""
    line, *below = mention.block.text.text[mention.end :].split("\n", MAX_BLOCKS)[:MAX_BLOCKS]
    if re.search(r"\w{2}", re.sub(r"--?[\w-]+(?: [A-Z_]+)?", "", mention.before)):
        return mention.end + len(line)
    margin = indent_of(mention.before)
    more = takewhile(
        lambda text: indent_of(text) > margin and not text.lstrip().startswith("-"), below
    )
    return mention.end + len("\n".join([line, *more]))


def _under(document: Document, mention: Mention) -> Iterator[Description]:
    """A heading's section, what stands under an item or a term, or after a name on its own line."""
    block = mention.block
    if option := block.options.get("default"):
        yield whole(Block("paragraph", Located.join([Located("default ", option.start), option])))
    start = document.blocks.index(block) + 1
    for other in document.blocks[start : start + MAX_BLOCKS]:
        if not _belongs_under(other, block):
            return
        opening = _OPENS_WITH_NAME.match(other.text.text) if other.is_prose else None
        is_another = opening and opening[1] != mention.word and not _CUE.match(opening[1])
        yield whole(other)._replace(is_entry=not is_another)


def _belongs_under(other: Block, block: Block) -> bool:
    if other.docstring is not block.docstring:
        return False
    if other.kind == "heading":
        return _CUE.match(other.plain) is not None
    is_inside = block in (other.parent, other.parent and other.parent.parent)
    return block.kind == "heading" or is_inside or (_is_title(block) and not _is_title(other))


def _is_title(block: Block) -> bool:
    """A paragraph that is one marked name, as a heading would be."""
    text = block.text.text
    is_one_word = block.kind == "paragraph" and len(text.split()) == 1
    return is_one_word and _OPENS_WITH_NAME.match(text) is not None and not _CUE.search(text)


def stated_values(
    description: Description, value: re.Pattern[str], names: Collection[str], form: Form
) -> Iterator[StatedValue]:
    """Where a description has a value, except as an illustration or as another name's."""
    block, start, end, name_end, is_entry = description
    for match in value.finditer(block.text.text, start, end):
        if name_end and match.start() < name_end <= match.end():
            continue
        is_default = _is_default(description, match, names, form)
        if (not is_entry or not is_default) and _is_anothers(description, match, names):
            continue
        if is_default or (block.is_prose and not _is_illustration(description, match)):
            yield StatedValue(block, block.text.group(match), is_default)


def _before(description: Description, match: re.Match[str]) -> str:
    """The sentence or the cell up to a value. One that opens its block continues the one above."""
    block, text = description.block, description.block.text.text
    first = 0 if block.kind == "code" else sentence_around(block, match.start())[0]
    before = text[max(first, description.start) : match.start()]
    if block.kind == "row":
        return before.rpartition("|")[2]
    if block.lead and not re.search(r"\w", text[: match.start()]):
        return f"{last_sentence(block.lead)} {before}"
    return before


def _is_default(
    description: Description, match: re.Match[str], names: Collection[str], form: Form
) -> bool:
    block, text = description.block, description.block.text.text
    before = _before(description, match)
    for name in sorted(names, key=len, reverse=True):
        before = re.sub(rf"`*(?<!\w){re.escape(name)}(?!\w)`*", "", before)
    if cues := list(_CUE.finditer(before)):
        between = re.sub(r"(?::\w+:)?[`'\"*_\\\s]*(?:\w+\.)*\Z", "", before[cues[-1].end() :])
        if len(between) <= _LONGEST_INTRODUCTION and not _ANOTHER_VALUE.search(between):
            return True
    if _CUE_AFTER.match(text, match.end()) or _is_in_default_column(block, match):
        return True
    name_end = description.name_end
    if name_end is None or not _GIVEN.fullmatch(text[name_end : match.start()].lstrip("`*")):
        return False
    # `size=5` is a default in a signature, and a choice of the author's in a call.
    if block.kind == "code":
        lead = last_sentence(block.lead) if block.lead else ""
        lists_defaults = _LISTS_DEFAULTS.search(lead) and not _DEPARTS_FROM_DEFAULTS.search(lead)
        return form is Form.PARAMETER or bool(lists_defaults)
    is_typed = ":" in text[name_end : match.start()]
    is_opening = description.is_entry and block.kind != "paragraph"
    return is_typed or is_opening or block.kind in ("heading", "term")


def _is_in_default_column(block: Block, match: re.Match[str]) -> bool:
    """Alone in a cell, unless its column lists examples, limits or allowed values."""
    titles = block.header.cells if block.header else []
    at = block.text.offset(match.start())
    for title, cell in zip(titles, block.cells, strict=False):
        if cell.start <= at < cell.end:
            if any(_CUE.search(other.text) for other in titles):
                opening = cell.text[: at - cell.start]
                return _CUE.search(title.text) is not None and not re.search(r"\w", opening)
            is_alone = cell.text.strip("`'\"*_ ") == match[0]
            return is_alone and not _OTHER_COLUMN.search(title.text)
    return False


def _is_anothers(description: Description, match: re.Match[str], names: Collection[str]) -> bool:
    """Whether another name stands between a value and ours, or nearer to it."""
    block, name_end = description.block, description.name_end or 0
    first, last = sorted((name_end, match.start()))
    if name_end > match.start() and re.search(r"[.;] ", block.text.text[first:last]):
        return True
    if name_end > match.start() or not name_end:
        first = sentence_around(block, match.start())[0]
    if not description.is_entry and not name_end:
        first = 0
    inside = (code for code in block.codes if first <= code.start and code.end <= last)
    spelt = filter(None, (_NAME.match(code.text.text) for code in inside))
    # `True` and `Path` are no names that could have a default.
    others = (name[0] for name in spelt if name[0][0].islower() or not name[0].istitle())
    return any(name.rpartition(".")[2] not in names for name in others)


def _is_illustration(description: Description, match: re.Match[str]) -> bool:
    before = _before(description, match)
    after = description.block.text.text[match.end() : match.end() + 12]
    is_listed = re.search(r"""[`'"\d](?:,| or|, or| and|-| to) *[`'"]*\Z""", before) or re.match(
        r"""[`'"]*(?:,| or| and|-| to) *[`'"\d]""", after
    )
    is_passed = before.rstrip("'\" ").endswith(("=", "(", "["))
    words = re.sub(r"`[^`]*`", "", before)
    return bool(is_listed or is_passed or _ILLUSTRATES.search(words))
