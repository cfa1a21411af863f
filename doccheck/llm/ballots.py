"""A judge's answer, once its quotes have been looked for, and the count of such answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from doccheck.documents.passages import find_quote
from doccheck.llm import replies
from doccheck.llm.access import Model
from doccheck.models import Claim, ClaimKind, Evidence, Span, Verdict, Vote
from doccheck.syntax.located import LineTable

SHORTEST_QUOTE = 5
"""Characters. Less is found anywhere."""
SURROUNDING_LINES = 3


@dataclass(frozen=True)
class Quote:
    """Words that were found in the source that they are said to come from."""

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
        """In code, sharing a line is enough. A line of a web page may be all of the page."""
        mine, theirs = self.span, other.span
        if self.item.source != other.item.source:
            return False
        if self.item.span is None:
            return mine.overlaps(theirs)
        return mine.line <= theirs.end_line and theirs.line <= mine.end_line

    def evidence(self, margin: int = 0) -> Evidence:
        """The item, narrowed to the quote. With a margin it is only fit for a prompt."""
        if self.item.span is None:
            return self.item.model_copy(update={"content": self.words})
        lines = self.item.content.split("\n")
        kept = lines[max(0, self.within.line - 1 - margin) : self.within.end_line + margin]
        return self.item.model_copy(update={"content": "\n".join(kept), "span": self.span})


def find_quotes(
    citations: Iterable[replies.Citation], claim: Claim, evidence: Sequence[Evidence]
) -> list[Quote] | None:
    """`None` if any of them is not where it is said to be."""
    quotes = []
    for citation in citations:
        quote = next(filter(None, (_find(citation, item) for item in evidence)), None)
        if quote is None or _is_the_claim_itself(quote, claim):
            return None
        quotes.append(quote)
    return quotes


def _find(citation: replies.Citation, item: Evidence) -> Quote | None:
    if citation.source.strip() != item.source or len(citation.quote.strip()) < SHORTEST_QUOTE:
        return None
    match = find_quote(citation.quote, item.content)
    if match is None:
        return None
    return Quote(item, LineTable(item.content).span(*match.span()), match[0], citation.shows_link)


def _is_the_claim_itself(quote: Quote, claim: Claim) -> bool:
    if not claim.source_path or quote.item.source != claim.source_path:
        return False
    return quote.item.span is None or bool(claim.span and quote.span.overlaps(claim.span))


@dataclass(frozen=True)
class Ballot:
    model: Model
    weight: float
    verdict: Verdict
    explanation: str
    judgement: replies.Judgement | None = None
    """`None` if the model gave no answer."""
    quotes: tuple[Quote, ...] = ()

    @property
    def is_decisive(self) -> bool:
        return self.verdict in (Verdict.SUPPORTS, Verdict.REFUTES)

    def agrees_with(self, other: "Ballot") -> bool:
        """The same verdict for the same place in the evidence, in whatever words."""
        return self.verdict is other.verdict and (
            not self.is_decisive or any(a.meets(b) for a in self.quotes for b in other.quotes)
        )

    def vote(self, round_number: int) -> Vote:
        certainty = self.judgement.certainty if self.judgement and self.is_decisive else None
        return Vote(
            model=self.model.name,
            verdict=self.verdict,
            confidence=replies.CONFIDENCE[certainty] if certainty else 0,
            explanation=self.explanation,
            weight=self.weight,
            round=round_number,
        )


def screen(
    model: Model,
    weight: float,
    judgement: replies.Judgement,
    claim: Claim,
    evidence: Sequence[Evidence],
) -> Ballot:
    """A verdict that fails a check which needs no model becomes an abstention."""
    verdict = Verdict(judgement.verdict)
    quotes = find_quotes(judgement.citations, claim, evidence)
    if verdict is not Verdict.NOT_ENOUGH_INFO and (flaw := _flaw(judgement, claim, quotes)):
        return Ballot(model, weight, Verdict.NOT_ENOUGH_INFO, flaw, judgement)
    explanation = " ".join(judgement.explanation.split())
    return Ballot(model, weight, verdict, explanation, judgement, tuple(quotes or ()))


def _flaw(judgement: replies.Judgement, claim: Claim, quotes: list[Quote] | None) -> str | None:
    if quotes is None:
        return "the judge's quote is not in the evidence that it names"
    if not quotes:
        return "the judge quoted no evidence"
    if not judgement.within_scope:
        return "the evidence is outside the claim's scope"
    if judgement.verdict == "REFUTES":
        return "evidence that is absent refutes nothing" if judgement.rests_on_absence else None
    if claim.kind is ClaimKind.RELATIONAL and not any(quote.shows_link for quote in quotes):
        return "there is no evidence for the link between the claim's parts"
    return None


def backing(ballot: Ballot, ballots: Sequence[Ballot]) -> float:
    """The share of the weight that agrees with a ballot. Abstentions count against it."""
    agreeing = sum(other.weight for other in ballots if other.agrees_with(ballot))
    return agreeing / sum(other.weight for other in ballots)


def winner(ballots: Sequence[Ballot]) -> Ballot | None:
    """A decisive ballot that more than half of the weight agrees with."""
    decisive = [ballot for ballot in ballots if ballot.is_decisive]
    best = max(decisive, key=lambda ballot: backing(ballot, ballots), default=None)
    return best if best and backing(best, ballots) > 0.5 else None
