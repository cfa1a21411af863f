"""Every link of a document: in Markdown, in raw HTML, in shortcodes, in roles and as a bare URL."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple

from doccheck.documents.blocks import Block, Document
from doccheck.patterns import regex
from doccheck.syntax.located import Located

LinkForm = Literal["markdown", "html", "shortcode", "doc", "ref"]
"""`doc` and `ref` are MyST's roles of those names."""

_COMMENT = regex(r"<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)", re.DOTALL)
_LINK_ATTRIBUTE = regex(
    r"""<(?:a|img|source|video|audio)\s(?:[^<>]{0,1000}?\s)?(?:href|src)=(["'])([^"'<>\n]*)\1"""
)
_SHORTCODE = regex(r"""\{\{[<%]\s*(?:rel)?ref\s+"([^"\n]+)"\s*[>%]\}\}""")
_URL = regex(r"""(?<![\w/=])https?://[^\s<>"'`)\]|\\]++""")
_WRAPPED = regex(r"\]\n[ \t]*\((#[\w-]*[A-Za-z][\w-]*|[\w./-]+\.md(?:#[\w-]+)?)\)")
_EXPRESSION = regex(r"\{\{[^{}\n]*\}\}")
_ROLE_TARGET = regex(r"<([^<>]+)>$")


class WrittenLink(NamedTuple):
    block: Block
    target: str
    where: Located
    form: LinkForm = "markdown"


def live_text(block: Block) -> str:
    """A block's text with its inline code and comments blanked out, so that offsets still hold."""
    text = block.text.text
    pieces, position = [], 0
    for code in block.codes:
        start = max(code.start, position)
        pieces += [text[position:start], " " * (code.end - start)]
        position = code.end
    text = "".join(pieces) + text[position:]
    return _COMMENT.sub(lambda match: " " * len(match[0]), text)


def find_links(document: Document) -> list[WrittenLink]:
    # A definition that nothing refers to is never shown, and often serves as a comment.
    referred = {
        link.target for block in document.blocks for link in block.links if link.is_reference
    }
    links: list[WrittenLink] = []
    for block in document.blocks:
        if block.kind == "definition":
            used = (link for link in block.links if link.target in referred)
            links += (WrittenLink(block, link.target, link.where) for link in used)
        elif block.directive in ("image", "figure") and block.info:
            where = block.info.slice(block.info.text.index("}") + 1).strip()
            links.append(WrittenLink(block, where.text, where))
        elif block.kind != "code" and (not block.docstring or "://" in block.text.text):
            links += _links_in(block)
    return links


def _links_in(block: Block) -> Iterator[WrittenLink]:
    text = live_text(block)
    links = [
        WrittenLink(block, link.target, link.where) for link in block.links if not link.is_reference
    ]
    for match in _LINK_ATTRIBUTE.finditer(text):
        where = block.text.group(match, 2)
        links.append(WrittenLink(block, html.unescape(match[2]).strip(), where, "html"))
    for match in _SHORTCODE.finditer(text):
        links.append(WrittenLink(block, match[1], block.text.group(match, 1), "shortcode"))
    # A line break before the destination spoils a link today, but older renderers allowed it.
    for match in _WRAPPED.finditer(text):
        links.append(WrittenLink(block, match[1], block.text.group(match, 1)))
    for code in () if block.docstring else block.codes:
        if code.role in ("doc", "ref"):
            titled = _ROLE_TARGET.search(code.text.text)
            where = code.text.group(titled, 1) if titled else code.text
            links.append(
                WrittenLink(block, where.text, where, "doc" if code.role == "doc" else "ref")
            )
    computed = [block.text.group(match) for match in _EXPRESSION.finditer(text)]
    starts = [expression.start for expression in computed]
    for link in links:
        around = bisect_right(starts, link.where.start)
        if link.form == "shortcode" or not around or computed[around - 1].end <= link.where.start:
            yield link
    taken = {link.where.start for link in links}
    for match in _URL.finditer(text):
        where = block.text.slice(match.start(), match.start() + len(match[0].rstrip(".,;:!?*_")))
        is_label = text[match.end() : match.end() + 2] in ("](", "][")
        if where.start not in taken and not is_label and "(" not in where.text:
            yield WrittenLink(block, where.text, where)
