"""Rewrites the extensions of MkDocs, MyST and MDX as plain CommonMark of the same length.

Offsets in the rewritten text are therefore offsets in the original.
"""

import re

FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+)[ \t]*\n(?=[\w\"'#\[{])(.*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)

_ADMONITION = re.compile(
    r"""^([ \t>]*)(!!! +(?=\w)|\?\?\?\+? +(?=\w)|===[+!]{0,2} +(?=["']))(.*)""", re.MULTILINE
)
_BLOCK_MARKER = re.compile(
    r"^[ \t]*(:{3,}|/{3,})(?!:| +[\w.]+\.\w+[ \t]*$)[ \t]*(.*)$", re.MULTILINE
)
_COMPONENT_LINE = re.compile(r"^[ \t]*</?[A-Z][\w.]*(?:\s[^<>\n]*)?>[ \t]*$", re.MULTILINE)
_MDX_COMMENT = re.compile(r"^\{/\*.*\*/\}[ \t]*$", re.MULTILINE)

PROSE_DIRECTIVES = frozenset(
    (
        "admonition attention caution danger deprecated dropdown error grid grid-item "
        "grid-item-card card hint important margin note seealso sidebar tab tab-item tab-set "
        "tabs tip todo topic versionadded versionchanged versionremoved warning"
    ).split()
)
CODE_DIRECTIVES = {
    "code": "",
    "code-block": "",
    "sourcecode": "",
    "code-cell": "python",
    "testcode": "python",
    "doctest": "pycon",
    "ipython": "ipython",
}
"""Each with its language when it names none."""


def as_commonmark(text: str, is_mdx: bool) -> tuple[str, set[int]]:
    """The rewritten text, and the offsets of the list items that stand for admonitions and tabs."""
    admonitions = set()

    def as_list_item(match: re.Match[str]) -> str:
        # An item whose content starts in column four holds exactly what the admonition holds.
        admonitions.add(match.start(2))
        return match[1] + "-   " + "x" * (len(match[0]) - len(match[1]) - 4)

    text = _ADMONITION.sub(as_list_item, text)
    if is_mdx:
        text = _MDX_COMMENT.sub(_blank, _COMPONENT_LINE.sub(_blank, text))
    return text, admonitions


def marked_containers(text: str) -> list[tuple[int, int, str]]:
    """The extent and title of each block between `:::` or `///` lines."""
    opened: list[tuple[int, str]] = []
    containers = []
    for match in _BLOCK_MARKER.finditer(text):
        if match[2].strip():
            opened.append((match.start(), match[2].strip()))
        elif opened:
            start, title = opened.pop()
            containers.append((start, match.end(), title))
    return containers


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
