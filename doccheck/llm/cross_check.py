"""What the judges' verdict must pass before it stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from doccheck.engine.rule_steps import undecided
from doccheck.llm import prompts, replies
from doccheck.llm.access import Model
from doccheck.llm.asking import Account, Request
from doccheck.llm.ballots import Ballot, backing, cast, winner
from doccheck.llm.excerpts import Quote, find_quotes, numbered
from doccheck.llm.lenses import Lenses
from doccheck.models import (
    INFERENCE,
    Claim,
    ClaimKind,
    Evidence,
    Reason,
    Verdict,
    VerificationResult,
)
from doccheck.models.verdict import ABSTAIN_BELOW

CEILING = {Verdict.SUPPORTS: 0.9, Verdict.REFUTES: INFERENCE}
"""Neither is a proof. A refutation only warns until some model's precision has been measured."""
UNCORROBORATED = 0.9
LEAST_RELIABLE = 0.7
"""What is left of a verdict that rests on a source with no reliability at all."""
_RELATIONS = {Verdict.SUPPORTS: "entails", Verdict.REFUTES: "contradicts"}
_OPPOSITE = {Verdict.SUPPORTS: Verdict.REFUTES, Verdict.REFUTES: Verdict.SUPPORTS}


@dataclass(frozen=True)
class _Case:
    """A case against a verdict."""

    argument: str
    quotes: Sequence[Quote]


@dataclass(frozen=True)
class CrossCheck:
    """Checks a verdict on one claim by entailment, corroboration and the refuter."""

    claim: Claim
    evidence: Sequence[Evidence]
    account: Account
    lenses: Lenses

    @property
    def instructions(self) -> str:
        return prompts.joined(prompts.JUDGE, self.lenses.named(self.claim.lens).rubric)

    def question(self, evidence: Sequence[Evidence], first: int = 0) -> str:
        return prompts.joined(prompts.about_claim(self.claim), numbered(evidence, first))

    async def decide(self, rounds: Sequence[Sequence[Ballot]]) -> VerificationResult:
        """Raises `UnansweredError`: a verdict that could not be checked does not stand."""
        ballots = rounds[-1]
        best = winner(ballots)
        if best is None:
            return undecided(self.claim, *_why_no_majority(ballots))
        checker = _second_opinion(best, ballots)
        entailment = await self._entailment(checker, best.verdict, best.quotes)
        if not entailment:
            why = f"the quoted evidence does not bear out: {best.explanation}"
            return undecided(self.claim, Reason.LOW_CONFIDENCE, why)
        corroboration, against = await self._corroboration(checker, best)
        against = against or await self._objection(checker, best)
        # Judges who came round later count half: only the first round is independent.
        agreement = (1 + (backing(best, rounds[0]) + backing(best, ballots)) / 2) / 2
        confidence = min(CEILING[best.verdict], agreement * entailment * corroboration)
        explanation = best.explanation
        if against:
            explanation = f"{explanation} Against that: {against.argument}"
        elif confidence < ABSTAIN_BELOW:
            explanation = f"too uncertain: {explanation}"
        quotes = [*best.quotes, *(against.quotes if against else ())]
        is_refuted = best.verdict is Verdict.REFUTES
        return VerificationResult(
            claim=self.claim,
            verdict=best.verdict,
            confidence=0 if against else round(confidence, 3),
            explanation=explanation,
            evidence=tuple(dict.fromkeys(quote.evidence() for quote in quotes)),
            contested=against is not None,
            disputed=best.judgement.wrong_words if best.judgement and is_refuted else "",
        )

    async def _entailment(self, model: Model, verdict: Verdict, quotes: Sequence[Quote]) -> float:
        """How surely the quotes warrant a verdict, to a reader who sees no judge's reasoning."""
        excerpts = dict.fromkeys(quote.surroundings() for quote in quotes)
        quoted = [prompts.fenced("Quoted from it:", quote.words) for quote in quotes]
        prompt = prompts.joined(self.question(list(excerpts)), *quoted)
        reply = await self.account.ask(Request(model, replies.Entailment, prompts.ENTAIL, prompt))
        needs_link = verdict is Verdict.SUPPORTS and self.claim.kind is ClaimKind.RELATIONAL
        if reply.relation != _RELATIONS[verdict] or (needs_link and not reply.shows_link):
            return 0
        reliability = min(1.0, max(quote.item.reliability for quote in quotes))
        trust = LEAST_RELIABLE + (1 - LEAST_RELIABLE) * reliability
        return replies.CONFIDENCE[reply.certainty] * trust

    async def _corroboration(self, model: Model, best: Ballot) -> tuple[float, _Case | None]:
        """What the other channels say alone, if there are any."""
        others = [item for item in self.evidence if item.channel != best.quotes[0].item.channel]
        if not others:
            return 1, None
        reply = await self.account.ask(
            Request(model, replies.Corroboration, self.instructions, self.question(others))
        )
        ballot = cast(model, 1, reply, self.claim, others)
        if ballot.verdict is best.verdict:
            return 1, None
        if ballot.is_decisive and await self._stands(model, ballot.verdict, ballot.quotes):
            return UNCORROBORATED, _Case(ballot.explanation, ballot.quotes)
        return UNCORROBORATED, None

    def objection_request(self, model: Model, verdict: str) -> Request[replies.Objection]:
        refuter = self.lenses.refuter
        return Request(
            model,
            replies.Objection,
            prompts.joined(prompts.REFUTE, f"Look for {refuter.focus}.", refuter.rubric),
            prompts.joined(self.question(self.evidence), prompts.fenced("The verdict:", verdict)),
        )

    async def _objection(self, model: Model, best: Ballot) -> _Case | None:
        """The refuter's case, if it passes the same checks as the verdict."""
        request = self.objection_request(model, f"{best.verdict}: {best.explanation}")
        reply = await self.account.ask(request)
        found = (find_quotes([cited], self.claim, self.evidence) for cited in reply.citations)
        quotes = [quote for some in found for quote in some or ()]
        if quotes and await self._stands(model, _OPPOSITE[best.verdict], quotes):
            return _Case(" ".join(reply.argument.split()), quotes)
        return None

    async def _stands(self, model: Model, verdict: Verdict, quotes: Sequence[Quote]) -> bool:
        return await self._entailment(model, verdict, quotes) >= ABSTAIN_BELOW


def _second_opinion(best: Ballot, ballots: Sequence[Ballot]) -> Model:
    """The weightiest other model that is answering, or failing that the same one."""
    answering = [ballot for ballot in ballots if ballot.judgement]
    return max(answering, key=lambda b: (b.model.name != best.model.name, b.weight)).model


def _why_no_majority(ballots: Sequence[Ballot]) -> tuple[Reason, str]:
    if not any(ballot.is_decisive for ballot in ballots):
        return Reason.NO_EVIDENCE, ballots[0].explanation or "the evidence does not decide it"
    if len({ballot.verdict for ballot in ballots}) == 1:
        return Reason.LOW_CONFIDENCE, "the judges rest their verdict on different evidence"
    return Reason.LOW_CONFIDENCE, "the judges disagree"
