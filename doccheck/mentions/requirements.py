"""Where docs say what the project as a whole needs."""

import re

from doccheck.documents import Block
from doccheck.patterns import regex

_REQUIREMENTS_TITLE = regex(r"\b(?:requirements|pre-?requisites|requires)\b", re.IGNORECASE)
_FRONT_PAGE = regex(
    r"(?:^|/)(?:readme|install\w*|contributing|agents|claude|getting[\w-]*|quick[_-]?start)"
    r"\.(?:mdx?|rst)$|^(?:docs?/(?:source/)?_?|(?:.*/)?(?:install|getting)[\w-]*/)index\.(?:md|rst)$",
    re.IGNORECASE,
)
_FOR_CONTRIBUTORS = regex(r"(?i)contribut|develop|agents|claude|examples?/|tests?/|docs?/readme")
OPEN_ENDED = regex(
    r"(?:\.x)?(?:\s*<https?://[^>]*>|\]\([^()]*\))?[\s*_`]*"
    r"(?:\+|(?:or|and) (?:later|newer|higher|above|greater|up))"
)
"""What follows a version that is given as the lowest."""
_OF_A_CASE = regex(
    r"(?i)\b(?:if|when|unless|introduced|added|since|as of|starting|new in|dropp\w+|remov\w+)\b"
    r"|\b(?:last|latest|final) (?:\w+ )?(?:version|release)\b|^\W*for\b|(?<!runs)(?<!works) in \W*$"
)


def is_front_page(path: str) -> bool:
    return _FRONT_PAGE.search(path) is not None


def lists_requirements(block: Block) -> bool:
    titles = (*block.headings[-1:], *([block.lead] if block.lead and block.kind == "item" else []))
    return any(_REQUIREMENTS_TITLE.search(title.text.text) for title in titles)


def is_for_users(path: str) -> bool:
    """Contributors and examples may need more than the project does."""
    return _FOR_CONTRIBUTORS.search(path) is None


def is_said_of_a_case(opening: str) -> bool:
    """Whether the words before a version make it a condition, or tell since when a thing holds."""
    return _OF_A_CASE.search(opening) is not None
