"""Rewrites the extensions of MkDocs, MyST and MDX as plain CommonMark of the same length.

Offsets in the rewritten text are therefore offsets in the original.
"""

import re
from collections import deque
from collections.abc import Iterator

from doccheck.documents.sphinx_directives import CODE_DIRECTIVES
from doccheck.patterns import regex

_MAX_MARKED = 10
FRONT_MATTER = regex(
    r"\A(---|\+\+\+)[ \t]*\n(?=[\w\"'#\[{]|\n+[\w-]+:)(.*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)",
    re.DOTALL,
)

_ADMONITION = regex(
    r"""^([ \t>]*)(!!! +(?=\w)|\?\?\?\+? +(?=\w)|===[+!]{0,2} +(?=["']))(.*)""", re.MULTILINE
)
_BLOCK_MARKER = regex(r"^[ \t]*(:{3,}|/{3,})(?!:| *[\w.]+\.\w+[ \t]*$)[ \t]*(.*)$", re.MULTILINE)
_COMPONENT_LINE = regex(r"^[ \t]*</?[A-Z][\w.]*(?:\s[^<>\n]*)?>[ \t]*$", re.MULTILINE)
_MDX_IMPORT = regex(r"""^import \w+ from ["']@(?:theme|site)/""", re.MULTILINE)
_MDX_WRAPPER = regex(r"^[ \t]*</?(?:div|details|section)(?:\s[^<>\n]*)?>[ \t]*$", re.MULTILINE)
# CommonMark would take what follows these for HTML, and so pair the later fences wrongly.
_TAG_BEFORE_MARKDOWN = regex(
    r"^[ \t]*<(?:/?(?:div|details|summary)\b.{0,500}>[ \t]*(?=\n[ \t]*```+ ?[\w{])"
    r"|(?:div|details|section|figure)\s[^<>\n]{0,500}?\bmarkdown\b[^<>\n]{0,500}>[ \t]*$)",
    re.MULTILINE,
)
# The parser takes any colon that starts a line for a definition, even with no space after it.
_LEADING_COLON = regex(r"^([ \t>]*):(?=\S)", re.MULTILINE)
_MDX_COMMENT = regex(r"^\{/\*.*\*/\}[ \t]*$", re.MULTILINE)

PROSE_DIRECTIVES = frozenset(
    (
        "admonition attention caution danger deprecated dropdown error grid grid-item "
        "grid-item-card card hint important margin note seealso sidebar tab tab-item tab-set "
        "tabs tip todo topic versionadded versionchanged versionremoved warning"
    ).split()
)
_DATA_DIRECTIVES = ("eval-rst", "image", "include", "literalinclude", "math", "raw", "toctree")


def is_mdx(text: str, path: str) -> bool:
    """Docusaurus reads a `.md` file as MDX too."""
    return path.lower().endswith(".mdx") or _MDX_IMPORT.search(text) is not None


def as_commonmark(text: str, is_mdx: bool) -> tuple[str, set[int]]:
    """The rewritten text, and the offsets of the list items that stand for admonitions and tabs."""
    admonitions = set()

    def as_list_item(match: re.Match[str]) -> str:
        # An item whose content starts in column four holds exactly what the admonition holds.
        admonitions.add(match.start(2))
        return match[1] + "-   " + "x" * (len(match[0]) - len(match[1]) - 4)

    markers = {
        marker.start(): _as_fence if _holds_no_prose(pair[0][2]) else _blank
        for pair in _paired_markers(text)
        for marker in pair
    }
    text = _BLOCK_MARKER.sub(
        lambda match: markers[match.start()](match) if match.start() in markers else match[0], text
    )
    text = _LEADING_COLON.sub(r"\1;", _ADMONITION.sub(as_list_item, text))
    text = _TAG_BEFORE_MARKDOWN.sub(_blank, text)
    for pattern in (_COMPONENT_LINE, _MDX_WRAPPER, _MDX_COMMENT) if is_mdx else ():
        text = pattern.sub(_blank, text)
    return text, admonitions


def marked_containers(text: str) -> list[tuple[int, int, str]]:
    """The extent and title of each block between `:::` or `///` lines, inner ones first."""
    return [(first.start(), last.end(), first[2].strip()) for first, last in _paired_markers(text)]


def _paired_markers(text: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    # What is never closed, such as a directive of mkdocstrings, drops out at the bottom.
    opened: dict[str, deque[re.Match[str]]] = {sign: deque(maxlen=_MAX_MARKED) for sign in ":/"}
    for match in _BLOCK_MARKER.finditer(text):
        stack = opened[match[1][0]]
        if match[2].strip():
            stack.append(match)
        elif stack:
            yield stack.pop(), match


def _holds_no_prose(title: str) -> bool:
    """MyST takes colons for a fence of any directive."""
    name = title[1:].partition("}")[0] if title.startswith("{") else ""
    return name in CODE_DIRECTIVES or name in _DATA_DIRECTIVES


def _as_fence(match: re.Match[str]) -> str:
    return match[0].replace(match[1], "~" * len(match[1]), 1)


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
