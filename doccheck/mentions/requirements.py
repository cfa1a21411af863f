"""Where docs say what the project as a whole needs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.documents import Block, Located
from doccheck.mentions.sentences import sentence_around
from doccheck.patterns import regex

_REQUIREMENTS_TITLE = regex(r"\b(?:requirements|pre-?requisites|requires)\b", re.IGNORECASE)
_FRONT_PAGE = regex(
    r"(?:^|/)(?:readme|install\w*|contributing|agents|claude|getting[\w-]*|quick[_-]?start)"
    r"\.(?:mdx?|rst)$|^(?:docs?/(?:source/)?_?|(?:.*/)?(?:install|getting)[\w-]*/)index\.(?:md|rst)$",
    re.IGNORECASE,
)
_FOR_CONTRIBUTORS = regex(r"(?i)contribut|develop|agents|claude|examples?/|tests?/|docs?/readme")
_MARKUP = regex(r"\]\([^()]*\)|\]\[[^\[\]]*\]|<https?://[^>]*>|[*`\[\]]|(?<!\w)_+|_+(?!\w)")
_VERSION = r"\d++(?:\.\d++)++|\d++(?=\+)"
_STATED = regex(
    r"(?<![\w./-])(?!(?:versions?|is|from|least)\b)(?P<name>[A-Za-z][\w-]*+)"
    r"(?: +\([A-Za-z ]+\))?(?: +3(?= *>))?"
    r"(?:[\s:(|]++|versions?\b|is\b|from\b|(?P<least>>=|≥|&gt;=|at least\b))++v?"
    rf"(?P<first>{_VERSION})(?P<others>(?:(?:[\s+,/–>-]|and|or|up|to|through)++(?:{_VERSION}))*+)"
    r"(?:\.x)?(?!\.?\w)",
    re.IGNORECASE,
)
_OPEN_ENDED = regex(r"\s*(?:\+|(?:or|and) (?:later|newer|higher|above|greater|up))")
_MINIMUM = regex(r"(?i)\bminimum (?:\w+ ){0,3}$")
_AS_EXAMPLE = regex(r"\W*(?:etc\b|\.\.\.|…)")
_OF_A_CASE = regex(
    r"(?i)\b(?:if|when|unless|introduced|added|since|as of|starting|new in|dropp\w+|remov\w+)\b"
    r"|\b(?:last|latest|final) (?:\w+ )?(?:version|release)s?\b|^\W*for\b"
    r"|\bthis (?:feature|option|method|function)\b"
    r"|(?<!runs )(?<!works )\bin \W*$"
)


class StatedVersion(NamedTuple):
    """A name with a version after it. Its texts are without markup."""

    name: str
    where: Located
    """The version, or the first of several."""
    opening: str
    """Its sentence, up to the name."""
    rest: str
    is_lowest: bool
    is_first_of_several: bool

    @property
    def is_alone(self) -> bool:
        return not (self.opening or _OPEN_ENDED.sub("", self.rest).strip())

    @property
    def is_of_a_case(self) -> bool:
        """Whether it is a condition, an example, or tells since when a thing holds."""
        return bool(_OF_A_CASE.search(self.opening) or _AS_EXAMPLE.match(self.rest))


def stated_versions(block: Block) -> Iterator[StatedVersion]:
    if not (block.is_prose and re.search(r"\d[.+]", block.text.text)):
        return
    text = _MARKUP.sub(lambda markup: " " * len(markup[0]), block.text.text)
    for match in _STATED.finditer(text):
        first, last = sentence_around(block, *match.span())
        opening = re.sub(r"\s+", " ", text[first : match.start()]).lstrip("> ")
        rest = re.sub(r"\s+", " ", text[match.end() : last])
        is_lowest = bool(match["least"] or _OPEN_ENDED.match(rest) or _MINIMUM.search(opening))
        where = block.text.group(match, "first")
        yield StatedVersion(match["name"], where, opening, rest, is_lowest, bool(match["others"]))


def is_front_page(path: str) -> bool:
    return _FRONT_PAGE.search(path) is not None


def lists_requirements(block: Block) -> bool:
    titles = (*block.headings[-1:], *([block.lead] if block.lead and block.kind == "item" else []))
    return any(_REQUIREMENTS_TITLE.search(title.text.text) for title in titles)


def is_for_users(path: str) -> bool:
    """Contributors and examples may need more than the project does."""
    return _FOR_CONTRIBUTORS.search(path) is None
