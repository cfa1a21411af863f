"""Where docs say what the project as a whole needs."""

import re

from doccheck.documents import Block
from doccheck.patterns import regex

_REQUIREMENTS_TITLE = regex(r"\b(?:requirements|pre-?requisites|requires)\b", re.IGNORECASE)
_FRONT_PAGE = regex(
    r"(?:^|/)(?:readme|install\w*|contributing|agents|claude)\.(?:md|rst)$|^docs?/(?:source/)?_?index\.(?:md|rst)$",
    re.IGNORECASE,
)


def is_front_page(path: str) -> bool:
    return _FRONT_PAGE.search(path) is not None


def lists_requirements(block: Block) -> bool:
    titles = (*block.headings[-1:], *([block.lead] if block.lead and block.kind == "item" else []))
    return any(_REQUIREMENTS_TITLE.search(title.text.text) for title in titles)
