"""Evidence as a model sees it, in numbered lines, and the quotes that its numbers stand for.

A model cites numbers and copies nothing, so every quote is the source's own words. Lines are
counted within each excerpt, without the blank ones, so an answer stays cached when code moves.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from textwrap import dedent

from doccheck.documents import is_python
from doccheck.llm import prompts, replies
from doccheck.llm.retrieval.nesting import nest_statements
from doccheck.models import Claim, Evidence, Lookup, Span
from doccheck.syntax.located import LineTable

SURROUNDING_LINES = 3
_LINE = re.compile(r"^[^\S\n]*(\S(?:.*\S)?)", re.MULTILINE)
_SENTENCE = re.compile(r"(\S.*?(?:[.!?](?=\s)|$))", re.MULTILINE)


@dataclass(frozen=True)
class Quote:
    """Lines of an excerpt that a model cited."""

    item: Evidence
    within: Span
    """Where they stand in the item's content."""
    words: str
    shows_link: bool

    @property
    def span(self) -> Span:
        above = self.item.span.line - 1 if self.item.span else 0
        return replace(
            self.within, line=self.within.line + above, end_line=self.within.end_line + above
        )

    def meets(self, other: "Quote") -> bool:
        return self.item.source == other.item.source and self.span.overlaps(other.span)

    def evidence(self) -> Evidence:
        """The item, narrowed to the quote."""
        if self.item.span is None:
            return self.item.model_copy(update={"content": self.words})
        return self._lines(self.within.line, self.within.end_line, self.span)

    def surroundings(self) -> Evidence:
        """The item, narrowed to the function around the quote, or else to a few more lines."""
        if self.item.span is None:
            return self.evidence()
        first, last = self.within.line, self.within.end_line
        code = nest_statements(self.item.content if is_python(self.item.source) else "")
        around = [s for s in code.walk() if s.first <= last and first <= s.last]
        if functions := [statement for statement in around if statement.kind == "def"]:
            first = min(first, *(function.first for function in functions))
            last = max(last, *(function.last for function in functions))
        elif around and around[0].indent:
            return self.item  # It is a part of a definition that is too long to show whole.
        else:
            first, last = max(1, first - SURROUNDING_LINES), last + SURROUNDING_LINES
        return self._lines(first, last, None)

    def _lines(self, first: int, last: int, span: Span | None) -> Evidence:
        kept = self.item.content.split("\n")[first - 1 : last]
        return self.item.model_copy(update={"content": "\n".join(kept), "span": span})


def usable(evidence: Iterable[Evidence]) -> list[Evidence]:
    """The items that have something to cite."""
    return [item for item in evidence if item.status is Lookup.FOUND and item.content.strip()]


def numbered(evidence: Sequence[Evidence], first: int = 0) -> str:
    """The excerpts for a prompt. Each keeps its number, whichever index is shown `first`."""
    shown = [_numbered(number, item) for number, item in enumerate(evidence, 1)]
    return prompts.joined(*shown[first:], *shown[:first])


def within_length(evidence: Iterable[Evidence], length: int) -> list[Evidence]:
    """The first item, and as many of the others as fit in so many characters of a prompt."""
    kept: list[Evidence] = []
    for item in evidence:
        if (size := len(_numbered(0, item))) <= length or not kept:
            kept.append(item)
            length -= size
    return kept


def find_quotes(
    citations: Iterable[replies.Citation], claim: Claim, evidence: Sequence[Evidence]
) -> list[Quote] | None:
    """`None` if any of them names a line that was not shown, or the claim itself."""
    quotes = []
    for citation in citations:
        quote = _cited(citation, evidence)
        if quote is None or _is_the_claim_itself(quote, claim):
            return None
        quotes.append(quote)
    return quotes


def _lines_of(item: Evidence) -> list[re.Match[str]]:
    """A line of a web page may be all of the page, so there each sentence counts as one."""
    return list((_SENTENCE if item.channel == "web" else _LINE).finditer(item.content))


def _numbered(number: int, item: Evidence) -> str:
    lines = dedent("\n".join(line[0] for line in _lines_of(item))).split("\n")
    return prompts.fenced(
        f"Excerpt {number} ({item.channel}) {item.summary}, source: {item.source}",
        "\n".join(f"{position}|{line}" for position, line in enumerate(lines, 1)),
    )


def _cited(citation: replies.Citation, evidence: Sequence[Evidence]) -> Quote | None:
    if not 1 <= citation.excerpt <= len(evidence):
        return None
    item = evidence[citation.excerpt - 1]
    lines = _lines_of(item)
    if not 1 <= citation.first_line <= citation.last_line <= len(lines):
        return None
    start, end = lines[citation.first_line - 1].start(1), lines[citation.last_line - 1].end(1)
    within = LineTable(item.content).span(start, end)
    return Quote(item, within, item.content[start:end], citation.shows_link)


def _is_the_claim_itself(quote: Quote, claim: Claim) -> bool:
    if not claim.source_path or quote.item.source != claim.source_path:
        return False
    return quote.item.span is None or bool(claim.span and quote.span.overlaps(claim.span))
