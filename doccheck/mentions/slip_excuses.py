"""The excuses for a misspelt name, which are fewer than those for a missing one."""

import re
from dataclasses import replace

from doccheck.documents import Document
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.occurrences import Mention
from doccheck.mentions.wording import Excuses

_OF_ITS_TIME = ("before-label", "history-section", "other-version")
_OF_ANY_CHANGE = ("no longer", "the old")
"""Unlike "was removed", these are as often about a value or a state as about a name."""
_BESIDE = 24


def sentence_excuses(document: Document, mention: Mention) -> Excuses:
    """What the rest of a list item says of the past doesn't account for a slip in one sentence."""
    block = mention.block
    as_prose = replace(block, kind="paragraph") if block.kind == "item" else block
    return excuses_at(document, as_prose, mention.where)


def typo_excuses(document: Document, mention: Mention, meant: str) -> Excuses:
    """A typo is wrong whoever has the name, and in any version, unless the text is about it."""
    block = mention.block
    is_about_it = block.kind == "code" or meant in re.findall(r"[\w-]+", block.text.text)
    text = " ".join(block.text.text.lower().split())
    beside = f"{mention.before[-_BESIDE:]} {mention.after[:_BESIDE]}".lower()
    afar = [words for words in _OF_ANY_CHANGE if words in text and words not in beside]
    return tuple(
        each
        for each in sentence_excuses(document, mention)
        if is_about_it or not (each.name in _OF_ITS_TIME or each.words.lower() in afar)
    )
