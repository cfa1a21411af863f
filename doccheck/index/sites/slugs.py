"""How each renderer turns a heading into an anchor."""

import re
import unicodedata
from collections.abc import Callable, Iterable


def github(title: str) -> str:
    """Also what Docusaurus and Hugo do."""
    kept = (
        char
        for char in title.lower()
        if char in " -" or unicodedata.category(char).startswith(("L", "M", "Nd", "Nl", "Pc"))
    )
    return "".join(kept).replace(" ", "-")


def myst(title: str) -> str:
    """Unlike GitHub, it drops combining marks, such as the one that makes a sign an emoji."""
    return re.sub(r"[^\w-]", "", title.lower().replace(" ", "-"))


def doc_builder(title: str) -> str:
    return re.sub(r"[^\w-]|_", "", "-".join(title.lower().split()))


def python_markdown(title: str) -> str:
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", _ascii(title)).strip().lower())


def jupyter(title: str) -> str:
    return title.replace(" ", "-")


def docutils(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", _ascii(title).lower()).lstrip("-0123456789").rstrip("-")


def loose(text: str) -> str:
    """What a heading and its anchor have in common under any renderer."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def numbering() -> Callable[[str], str]:
    """A function that makes each slug of a page unique, by a number after a hyphen."""
    counts: dict[str, int] = {}

    def unique(slug: str) -> str:
        numbered = slug
        while numbered in counts:
            counts[slug] += 1
            numbered = f"{slug}-{counts[slug]}"
        counts[numbered] = 0
        return numbered

    return unique


def python_markdown_numbering(reserved: Iterable[str]) -> Callable[[str], str]:
    """Like `numbering`, but it counts on from a slug's own number, and avoids the ids given."""
    taken = {"", *reserved}
    latest: dict[str, str] = {}

    def unique(slug: str) -> str:
        numbered = latest.get(slug, slug)
        while numbered in taken:
            match = re.fullmatch(r"(.*)_([0-9]{1,99})", numbered)
            numbered = f"{match[1]}_{int(match[2]) + 1}" if match else f"{numbered}_1"
        taken.add(numbered)
        latest[slug] = numbered
        return numbered

    return unique


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
