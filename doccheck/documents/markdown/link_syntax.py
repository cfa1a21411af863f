"""The links of a block: in Markdown, in raw HTML, in shortcodes, in roles and as a bare URL."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from doccheck.documents.blocks import Block
from doccheck.documents.markup import Link
from doccheck.documents.sphinx_roles import link_in
from doccheck.patterns import regex
from doccheck.syntax.located import Located

_COMMENT = regex(r"<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)", re.DOTALL)
_LINK_ATTRIBUTE = regex(
    r"""<(?:a|img|source|video|audio)\s(?:[^<>]{0,1000}?\s)?(?:href|src)=(["'])([^"'<>\n]*)\1"""
)
_SHORTCODE = regex(r"""\{\{[<%]\s*(?:rel)?ref\s+"([^"\n]+)"\s*[>%]\}\}""")
_URL = regex(r"""(?<![\w/=])https?://[^\s<>"'`)\]|\\]++""")
_PLACEHOLDER = regex(r"<(?!br\b)\w")
_WRAPPED = regex(r"\]\n[ \t]*\((#[\w-]*[A-Za-z][\w-]*|[\w./-]+\.md(?:#[\w-]+)?)\)")
_REFERENCE = regex(
    r"(?<![\w\]\\])\[(?![\d^])[^\[\]]{2,200}+\]\[(?!\^)([^\[\]{}]{1,200}+)\](?![(\[])"
)
"""`table[row][column]` and `[1][2]` only look like one."""
_EXPRESSION = regex(r"\{\{[^{}\n]*\}\}")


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


def reference_labels(block: Block) -> Iterator[Located]:
    """That of each link such as `[text][label]`."""
    if block.is_prose and "][" in block.text.text:
        for match in _REFERENCE.finditer(live_text(block)):
            if match[1] == (label := block.text.group(match, 1)).text:
                yield label


def is_only_comments(block: Block) -> bool:
    return block.kind != "code" and not _COMMENT.sub("", block.text.text).strip()


def links_in(block: Block, parsed: Iterable[Link] = ()) -> Iterator[Link]:
    """Those that the parser found, and those in the forms that it doesn't know."""
    text = live_text(block)
    links = list(parsed)
    for match in _LINK_ATTRIBUTE.finditer(text):
        where = block.text.group(match, 2)
        links.append(Link(html.unescape(match[2]).strip(), where, "html"))
    for match in _SHORTCODE.finditer(text):
        links.append(Link(match[1], block.text.group(match, 1), "shortcode"))
    # A line break before the destination spoils a link today, but older renderers allowed it.
    for match in _WRAPPED.finditer(text):
        links.append(Link(match[1], block.text.group(match, 1)))
    links += filter(None, map(link_in, () if block.docstring else block.codes))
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
        is_cut_short = "(" in where.text or _PLACEHOLDER.match(text, match.end())
        if where.start not in taken and not is_label and not is_cut_short:
            yield Link(where.text, where)
