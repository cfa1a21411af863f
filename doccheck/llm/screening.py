"""Judges a passage's claims in one call, and picks out those that may be wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from doccheck.engine.delegation import ignores_rules
from doccheck.engine.rule_steps import undecided
from doccheck.index.project import Project
from doccheck.llm import prompts, replies
from doccheck.llm.access import Model
from doccheck.llm.asking import Account, Request
from doccheck.llm.ballots import lacks_link
from doccheck.llm.excerpts import Quote, find_quotes, numbered, usable, within_length
from doccheck.llm.explorer import Tools, count_round, lenses_with_rounds_left
from doccheck.llm.ledger import UnansweredError, current_ledger
from doccheck.llm.lenses import Lenses
from doccheck.llm.retrieval.merging import merged
from doccheck.llm.retrieval.retriever import retriever
from doccheck.models import Claim, Evidence, Reason, Verdict, VerificationResult, Vote
from doccheck.models.verdict import ABSTAIN_BELOW
from doccheck.protocols import ClaimVerifier

SCREENED = ABSTAIN_BELOW
"""The confidence of support that only the screening gave: the least that counts."""
MAX_CLAIMS = 12
"""In one call."""
# Characters of evidence: for a call, for each of its claims, and for a suspect's judges.
SHARED_LENGTH, LENGTH_PER_CLAIM, SUSPECT_LENGTH = 7000, 200, 4500


@dataclass
class Screened:
    """One claim on its way through the screening."""

    claim: Claim
    evidence: list[Evidence]
    """What was gathered for it; in the end, what its judges are to see."""
    result: VerificationResult | None = None
    """`None` leaves the claim to the judges."""


@dataclass(frozen=True)
class ScreeningVerifier:
    """A verifier with a cheap first step, which a run takes where it has a passage's claims."""

    model: Model
    lenses: Lenses
    judges: ClaimVerifier = field(repr=False)

    @ignores_rules
    async def verify(self, claim: Claim, evidence: list[Evidence]) -> VerificationResult:
        return await self.judges.verify(claim, evidence)

    async def screen(self, group: Sequence[Screened], project: Project) -> None:
        """Gives each claim of one document a result, unless it is suspected of being wrong."""
        account = Account(current_ledger(), group[0].claim.source_path)
        tools = Tools(retriever(project))
        pending = list(group)
        while pending:
            shown = _shared_evidence(pending, tools.found)
            try:
                reply = await account.ask(self._request(pending, shown, tools.log))
            except UnansweredError as error:
                for each in pending:
                    account.ledger.count_unchecked(account.document, "claim", error)
                    each.result = undecided(each.claim, error.reason, f"unchecked: {error}")
                return
            answers = {answer.claim: answer for answer in reply.answers}
            for number, each in enumerate(pending, 1):
                self._settle(each, answers.get(number), shown, tools.found)
            pending = [each for each in pending if each.result and each.result.truth is None]
            pending = self._researched(pending, reply.questions, tools, account)

    def _request(
        self, pending: Sequence[Screened], shown: Sequence[Evidence], log: Sequence[str]
    ) -> Request[replies.Screening]:
        claims = [each.claim for each in pending]
        rubrics = dict.fromkeys(self.lenses.named(claim.lens).rubric for claim in claims)
        return Request(
            self.model,
            replies.Screening,
            prompts.joined(prompts.SCREEN, *rubrics),
            prompts.joined(prompts.about_claims(claims), numbered(shown), *log),
        )

    def _settle(
        self,
        each: Screened,
        answer: replies.Answer | None,
        shown: Sequence[Evidence],
        found: Sequence[Evidence],
    ) -> None:
        claim = each.claim
        if answer is None:
            each.result = undecided(claim, Reason.UNANSWERED, "the model passed over it")
            return
        quotes = find_quotes(answer.citations, claim, shown) or []
        explanation = " ".join(answer.explanation.split())
        if answer.verdict == "SUSPECT":
            each.evidence, each.result = self._for_judges(quotes, [*found, *each.evidence]), None
        elif answer.verdict == "SUPPORTS" and quotes and not lacks_link(claim, quotes):
            vote = Vote(model=self.model.name, verdict=Verdict.SUPPORTS, confidence=SCREENED)
            each.result = VerificationResult(
                claim=claim,
                verdict=Verdict.SUPPORTS,
                confidence=SCREENED,
                explanation="supported by the screening alone",
                evidence=tuple(dict.fromkeys(quote.evidence() for quote in quotes)),
                votes=(vote,),
                screened=True,
            )
        else:
            why = explanation if answer.verdict == "NOT_ENOUGH_INFO" else ""
            each.result = undecided(claim, Reason.NO_EVIDENCE, why or "no evidence decides it")

    def _for_judges(self, quotes: Sequence[Quote], others: Sequence[Evidence]) -> list[Evidence]:
        """What raised the suspicion, the best of the rest, and the best of each other channel."""
        cited = merged(quote.item for quote in quotes)
        ranked = merged([*cited, *usable(others)])
        kept = {*ranked[: len(cited)], *within_length(ranked, SUSPECT_LENGTH)}
        chosen = [item for item in ranked if item in kept][: self.model.settings.max_evidence]
        for item in ranked:
            if all(item.channel != other.channel for other in chosen):
                chosen.append(item)
        return chosen

    def _researched(
        self,
        pending: Sequence[Screened],
        questions: Sequence[replies.Question],
        tools: Tools,
        account: Account,
    ) -> list[Screened]:
        """Answers the questions, and gives the claims that are worth another call."""
        if not pending or not questions:
            return []
        own = [self.lenses.named(each.claim.lens) for each in pending]
        lenses = lenses_with_rounds_left(own, account, self.model.settings, len(pending))
        if not lenses or not sum(map(tools.answer, questions)):
            return []
        count_round(lenses, account)
        return [each for each, lens in zip(pending, own, strict=True) if lens in lenses]


def _shared_evidence(group: Sequence[Screened], found: Sequence[Evidence]) -> list[Evidence]:
    """What the model asked for, latest first; then each claim's best, second best and so on."""
    ranks = zip_longest(*(usable(each.evidence) for each in group))
    gathered = (item for rank in ranks for item in rank if item)
    length = SHARED_LENGTH + LENGTH_PER_CLAIM * len(group)
    shown: list[Evidence] = []
    for item in (*reversed(found), *gathered):
        wider = merged([*shown, item])
        if not shown or len(numbered(wider)) <= length:
            shown = wider
    return shown
