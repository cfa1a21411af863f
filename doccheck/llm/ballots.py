"""A judge's answer, once its citations have been looked up, and the count of such answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from doccheck.llm import replies
from doccheck.llm.access import Model
from doccheck.llm.excerpts import Quote, find_quotes
from doccheck.models import Claim, ClaimKind, Evidence, Verdict, Vote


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


def cast(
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
        return "the judge cited lines that are not in the evidence"
    if not quotes:
        return "the judge cited no evidence"
    if not judgement.within_scope:
        return "the evidence is outside the claim's scope"
    if judgement.verdict == "REFUTES":
        return "evidence that is absent refutes nothing" if judgement.rests_on_absence else None
    if lacks_link(claim, quotes):
        return "there is no evidence for the link between the claim's parts"
    return None


def lacks_link(claim: Claim, quotes: Sequence[Quote]) -> bool:
    """Whether the claim is "X, so Y" and no quote is said to show that Y follows."""
    return claim.kind is ClaimKind.RELATIONAL and not any(quote.shows_link for quote in quotes)


def backing(ballot: Ballot, ballots: Sequence[Ballot]) -> float:
    """The share of the weight that agrees with a ballot. Abstentions count against it."""
    agreeing = sum(other.weight for other in ballots if other.agrees_with(ballot))
    return agreeing / sum(other.weight for other in ballots)


def winner(ballots: Sequence[Ballot]) -> Ballot | None:
    """A decisive ballot that more than half of the weight agrees with."""
    decisive = [ballot for ballot in ballots if ballot.is_decisive]
    best = max(decisive, key=lambda ballot: backing(ballot, ballots), default=None)
    return best if best and backing(best, ballots) > 0.5 else None
