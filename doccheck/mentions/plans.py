"""Recognises text about what a project means to build."""

import re
from functools import lru_cache

from doccheck.documents import Block, Document
from doccheck.patterns import regex

_DRAFT = regex(
    r"^\W*status\W+(?:draft|proposed|proposal|planned|planning|rejected|superseded|abandoned)\b",
    re.IGNORECASE | re.MULTILINE,
)
_OPENING = 1500
_PLANS = regex(r"\b(?:open questions|ideas|wish ?list|alternatives|non-goals)\b", re.IGNORECASE)
_NOT_YET = regex(r"coming soon|^\W*future\b|\bnot yet\b|\btodo\b|^\[ \]", re.IGNORECASE)


def is_draft(document: Document) -> bool:
    """Whether a page opens by calling itself a plan."""
    return not document.docstrings and _DRAFT.search(document.text, 0, _OPENING) is not None


def is_planned(block: Block, comment: str = "") -> bool:
    introduction = block.lead if block.kind == "code" else block
    texts = (comment, introduction.text.text if introduction else "")
    return any(map(_says_not_yet, texts)) or any(
        _PLANS.search(each.plain) for each in block.headings
    )


@lru_cache(maxsize=8)  # Each command of a block asks.
def _says_not_yet(text: str) -> bool:
    return _NOT_YET.search(text) is not None
