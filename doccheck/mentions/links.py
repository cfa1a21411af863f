"""Picks the links that may lead to something in this repository."""

import re

from doccheck.documents import Block, Document, Link
from doccheck.documents.markup import NAMED_FORMS
from doccheck.index.sites.addresses import GITHUB_FILE
from doccheck.mentions.excuses import section_excuses
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.wording import Excuses
from doccheck.models import Excuse
from doccheck.patterns import regex

_BADGE = regex(r"""href=["'](#[^"'<>]++)["'] title=["'][^"'<>]++["']>[^\w<]""")
"""All Contributors links each emoji to an anchor that it never makes."""
_SCHEME = regex(r"[A-Za-z][\w+.-]*:|//")
_NOT_LITERAL = regex(r"[{}<>$*|`\"…^]|\.\.\.|%[(s]|^[@~!:\[']|^\w+=")
_HOST = regex(r"https?://(?:www\.)?([^/]+)(/.+)")
_NOBODYS_DOCS = regex(
    r"(?:^|\.)(?:github(?:usercontent)?\.com|gitlab\.com|wikipedia\.org|example\.(?:com|org|net)"
    r"|shields\.io|doi\.org|arxiv\.org|stackoverflow\.com|(?:docs|peps|bugs)\.python\.org|w3\.org"
    r"|ietf\.org|rfc-editor\.org|youtube\.com|twitter\.com|x\.com|codecov\.io)$|^localhost|^\d"
)


def own_links(document: Document) -> list[tuple[Block, Link]]:
    links = ((block, link) for block in document.blocks for link in block.links)
    return [(block, link) for block, link in links if _may_be_ours(block, link, document)]


def link_excuses(document: Document, block: Block, target: str) -> Excuses:
    """A link must work whatever its sentence says, but a URL may name another version's page."""
    excuses = placeholder_excuses(target.partition("#")[0], "link")
    if target in document.derived(_badge_anchors):
        excuses += (Excuse(name="generated-page", words=target),)
    return excuses + section_excuses(document, block) if _HOST.match(target) else excuses


def _badge_anchors(document: Document) -> set[str]:
    return set(_BADGE.findall(document.documentation))


def _may_be_ours(block: Block, link: Link, document: Document) -> bool:
    target = link.target
    if not target.strip() or not link.where.text or _NOT_LITERAL.search(target):
        return False
    if block.kind == "heading" and document.text.endswith("[](", 0, link.where.start):
        return False  # It shows nothing to follow. Themes put their permalinks there.
    if link.form in NAMED_FORMS:
        return not block.docstring
    if host := _HOST.match(target):
        return bool(GITHUB_FILE.match(target) or not _NOBODYS_DOCS.search(host[1]))
    if block.docstring or _SCHEME.match(target):
        return False
    if link.form != "markdown" or re.search(r"[./#]", target):
        return True
    return not _is_subscript(document.text, link.where.start)


def _is_subscript(text: str, destination: int) -> bool:
    """`handlers[name](request)` outside backticks is code that only looks like a link."""
    bracket = text.rfind("[", max(0, destination - 200), destination)
    return bracket > 0 and (text[bracket - 1].isalnum() or text[bracket - 1] == "]")
