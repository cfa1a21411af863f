"""Gives the excuses for a stretch of a document: the signs that it is not meant as true today.

A rule makes its claim whatever the wording, and attaches these. An excuse changes nothing unless
the code contradicts the claim, which then stays undecided.
"""

from bisect import bisect_left
from itertools import pairwise

from doccheck.documents import Block, Document, Located
from doccheck.mentions import wording
from doccheck.mentions.code_excuses import excused_lines
from doccheck.mentions.page_excuses import status_excuses
from doccheck.mentions.sentences import last_sentence, sentence_around
from doccheck.mentions.wording import Excuses, excuses_in
from doccheck.models import Excuse
from doccheck.patterns import regex

_JUST_BEFORE = 30
_OPENING_PARAGRAPHS = 2
_LABEL_END = regex(r"(?: \w+){1,2}\]\((https?://[^/)]+)")
_CONDITION_OF_STATE = regex(
    r"\b(?:if|when|unless|whenever)\s+(?!you\b|it\b|using\b)[^,.;]{0,200}?\b(?:not|no)\b[^,.;]*"
)
_CONDITION = regex(r"\b(?:if|when|unless|whenever)\b")


def excuses_at(document: Document, block: Block, where: Located) -> Excuses:
    """Every excuse for the words at `where`, which lie in a block of prose or code."""
    if block.kind == "code":
        near = (*_of_example(block), *_of_sequel(document, block), *_of_lines(block, where))
    else:
        near = _of_prose(block, where) + _of_title(document, block, where)
    around = section_excuses(document, block)
    if block.is_prose and block.container and _is_successor(block, where):
        around = tuple(each for each in around if each.name != wording.BEFORE_BOX.excuse)
    return _one_of_each((*around, *near))


def _is_successor(block: Block, where: Located) -> bool:
    """Whether a name is given as the one to use in the place of an old one."""
    start, _ = _extent(block, where)
    before = block.text.text[max(0, start - _JUST_BEFORE) : start]
    return wording.SUCCESSOR.search(before) is not None


def guess_excuses(block: Block, where: Located, *more: wording.Cue) -> Excuses:
    """Slighter signs, for a word of prose that is only guessed to be this project's."""
    if block.kind == "code":
        return ()
    start, end = _extent(block, where)
    before = block.text.text[max(0, start - 2 * _JUST_BEFORE) : start]
    excuses = excuses_in(before, wording.OTHER_PROJECT, wording.DENIED_USE, *more)
    link = _LABEL_END.match(block.text.text, end)
    return excuses or ((Excuse(name="other-project", words=link[1], is_weak=True),) if link else ())


def section_excuses(document: Document, block: Block) -> Excuses:
    """Those that a block has from its page, its headings and the boxes around it."""
    excuses = document.derived(status_excuses) + excuses_in(block.container, wording.BEFORE_BOX)
    if block.parent and block.parent.kind == "term" and not block.parent.references:
        excuses += excuses_in(block.parent.text.text.strip("`*"), wording.RELEASE_SERIES)
    for heading in (*block.headings, block) if block.kind == "heading" else block.headings:
        # A setting may well be called `changelog` or `history`.
        is_name = any(code.text.text == heading.plain.strip() for code in heading.codes)
        title = "" if is_name and heading.plain.strip()[:1].islower() else heading.plain
        excuses += excuses_in(title, wording.HISTORY_HEADING, wording.PLAN_HEADING)
    return _one_of_each(excuses)


def _of_prose(block: Block, where: Located) -> Excuses:
    text = block.text.text
    start, end = _extent(block, where)
    is_entry = block.kind in ("item", "row")
    first, last = (0, len(text)) if is_entry else sentence_around(block, start, end)
    # "Raises `X` if the file does not exist" denies nothing about `X`.
    around = [text[first:start], _CONDITION_OF_STATE.sub("", text[end:last])]
    if is_entry and block.lead:
        around.append(last_sentence(block.lead))
    before = text[max(first, start - _JUST_BEFORE) : start]
    excuses = excuses_in(before, wording.DENIAL_JUST_BEFORE)
    if block.header:
        labels = _column_labels([title.text for title in block.header.cells])
        around += [] if any(labels) else [block.header.text.text]
        for label, cell in zip(labels, block.cells, strict=False):
            excuses += label if cell.start <= where.start < cell.end else ()
    is_successor = not excuses and _is_successor(block, where)
    for words in around:
        excuses += excuses_in(words, *(wording.NOT_SO if is_successor else wording.NOT_TODAY))
    return excuses


def _column_labels(titles: list[str]) -> list[Excuses]:
    """A column is of old names if it says so, or if the next has the new ones of the same thing."""
    return [
        (Excuse(name=wording.BEFORE_LABEL.excuse, words=following.strip()),)
        if following.lower().split() == ["new", *title.lower().split()[-1:]]
        else excuses_in(title, wording.BEFORE_LABEL)
        for title, following in pairwise([*titles, ""])
    ]


def _of_title(document: Document, block: Block, where: Located) -> Excuses:
    """A heading may keep a name only so that its section can say that it is gone."""
    if block.kind != "heading":
        return ()
    below = document.derived(_openings).get(block, [])
    again = ((each, c.text) for each in below for c in each.codes if c.text.text == where.text)
    first = next(again, None)
    return _of_prose(*first) if first else ()


def _openings(document: Document) -> dict[Block, list[Block]]:
    """The first paragraphs under each heading."""
    openings: dict[Block, list[Block]] = {}
    for block in document.blocks:
        if block.kind == "paragraph" and block.headings:
            opening = openings.setdefault(block.headings[-1], [])
            opening += [block][: _OPENING_PARAGRAPHS - len(opening)]
    return openings


def _extent(block: Block, where: Located) -> tuple[int, int]:
    """Where some words are in their block's text, with all of the inline code that holds them."""
    indices = range(len(block.text.text))
    start = bisect_left(indices, where.start, key=block.text.offset)
    end = bisect_left(indices, where.end, key=block.text.offset)
    code = next((code for code in block.codes if code.start <= start < code.end), None)
    return (code.start, code.end) if code else (start, end)


def _of_example(block: Block) -> Excuses:
    """From the label of a code block, and from the sentence that introduces it."""
    label = f"{block.container} {block.info.text if block.info else ''}"
    excuses = excuses_in(label, wording.MISTAKE, wording.BEFORE_BOX)
    if block.expected_error:
        excuses += (Excuse(name="shown-failure", words=block.expected_error, is_weak=True),)
    if block.lead:
        cues = (*wording.NOT_TODAY, wording.MISTAKE, wording.BEFORE_LABEL, wording.SHOWN_OUTPUT)
        excuses += excuses_in(last_sentence(block.lead), *cues)
    return excuses


def _of_sequel(document: Document, block: Block) -> Excuses:
    """From a paragraph that goes on to say that the example fails, whatever it is given."""
    sequel = document.derived(_sequels).get(block)
    opening = sequel.text.text[: sentence_around(sequel, 0, 0)[1]] if sequel else ""
    return () if _CONDITION.search(opening) else excuses_in(opening, wording.FAILURE_FORETOLD)


def _sequels(document: Document) -> dict[Block, Block]:
    return {
        block: after
        for block, after in pairwise(document.blocks)
        if block.kind == "code" and after.kind == "paragraph" and after.docstring is block.docstring
    }


def _of_lines(block: Block, where: Located) -> Excuses:
    return tuple(
        excuse for start, end, excuse in excused_lines(block) if start <= where.start < end
    )


def _one_of_each(excuses: Excuses) -> Excuses:
    return tuple({excuse.name: excuse for excuse in excuses}.values())
