"""Takes the text out of a page, and out of the text what bears on a claim."""

import re
from collections import Counter
from textwrap import wrap

from doccheck.web.fetching import Download

MAX_PASSAGE = 2400
"""Characters."""
MAX_LINE = 600
_COMMON = frozenset("and are can for from has have its not that the this was when with you".split())


def page_text(page: Download) -> str:
    """The main text, without menus, scripts and readers' comments."""
    import trafilatura

    content: str | bytes = page.body
    if page.charset or not page.is_html:
        try:
            content = page.body.decode(page.charset or "utf-8", "replace")
        except (LookupError, UnicodeError):
            content = page.body.decode("utf-8", "replace")
    if isinstance(content, str) and not page.is_html:
        return content
    return (
        trafilatura.extract(content, include_comments=False, fast=True, prune_xpath="//nav") or ""
    )


def best_passage(text: str, query: str) -> tuple[str, float]:
    """The run of lines that matches a query best, and the share of the query's words in it."""
    wanted = _words(query)
    lines = [
        part
        for line in text.splitlines()
        for part in (wrap(line, MAX_LINE) if len(line) > MAX_LINE else [line])
    ]
    matches = [_words(line) & wanted for line in lines]
    frequency = Counter(word for words in matches for word in words)
    if not frequency:
        return "", 0.0
    # A word that stands on every line says little about which line is meant.
    scores = [sum(frequency[word] ** -0.5 for word in sorted(words)) for words in matches]
    first = last = best = scores.index(max(scores))
    size = len(lines[first])
    while True:
        neighbours = [n for n in (last + 1, first - 1) if 0 <= n < len(lines)]
        fitting = [n for n in neighbours if size + len(lines[n]) < MAX_PASSAGE]
        if not fitting:
            break
        chosen = min(fitting, key=lambda n: abs(n - best))
        first, last, size = min(first, chosen), max(last, chosen), size + len(lines[chosen]) + 1
    covered = set[str]().union(*matches[first : last + 1])
    return "\n".join(lines[first : last + 1]).strip(), len(covered) / len(wanted)


def _words(text: str) -> set[str]:
    words = re.findall(r"\d+(?:\.\d+)*|\w{3,}", text.lower())
    return {word.removesuffix("s") for word in words if word not in _COMMON}
