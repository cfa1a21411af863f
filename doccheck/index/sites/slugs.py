"""How each renderer turns a heading into an anchor."""

import re
import unicodedata
from collections.abc import Callable


def github(title: str) -> str:
    """Also what Docusaurus, Hugo and MyST do."""
    kept = (
        char
        for char in title.lower()
        if char in " -" or unicodedata.category(char).startswith(("L", "M", "Nd", "Nl", "Pc"))
    )
    return "".join(kept).replace(" ", "-")


def python_markdown(title: str) -> str:
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", _ascii(title)).strip().lower())


def jupyter(title: str) -> str:
    return title.replace(" ", "-")


def docutils(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", _ascii(title).lower()).lstrip("-0123456789").rstrip("-")


def loose(text: str) -> str:
    """What a heading and its anchor have in common under any renderer."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def numbering(separator: str) -> Callable[[str], str]:
    """A function that makes each slug of a page unique, by a number after the separator."""
    counts: dict[str, int] = {}

    def unique(slug: str) -> str:
        numbered = slug
        while numbered in counts:
            counts[slug] += 1
            numbered = f"{slug}{separator}{counts[slug]}"
        counts[numbered] = 0
        return numbered

    return unique


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
