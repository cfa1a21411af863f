"""Verifiers that have models vote, and cross-check the outcome."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Literal

from doccheck.config import EvaluatorConfig
from doccheck.engine.delegation import ignores_rules
from doccheck.engine.rule_steps import undecided
from doccheck.errors import SettingsError
from doccheck.llm import prompts, replies
from doccheck.llm.access import Model, open_model, settings_or_variables
from doccheck.llm.asking import Account, Request
from doccheck.llm.ballots import Ballot, cast, winner
from doccheck.llm.cross_check import CrossCheck
from doccheck.llm.excerpts import usable
from doccheck.llm.ledger import DryRunError, UnansweredError, current_ledger
from doccheck.llm.lenses import Lens, Lenses
from doccheck.models import Claim, ClaimKind, Evidence, Reason, Verdict, VerificationResult


class _Panel:
    def __init__(
        self, seats: Sequence[tuple[Model, float]], rounds: int, lenses: Iterable[Lens] | None
    ) -> None:
        if not seats or rounds < 1 or any(weight <= 0 for _, weight in seats):
            raise SettingsError("a verifier needs a model, a run and a round, and weights above 0")
        self._seats, self._rounds, self._lenses = seats, rounds, Lenses(lenses)

    @ignores_rules
    async def verify(self, claim: Claim, evidence: list[Evidence]) -> VerificationResult:
        if claim.kind is ClaimKind.EVALUATIVE:
            return VerificationResult(
                claim=claim, verdict=Verdict.UNVERIFIABLE, explanation="it is an opinion"
            )
        account = Account(current_ledger(), claim.source_path)
        check = CrossCheck(claim, usable(evidence), account, self._lenses)
        if not check.evidence:
            reasons = [item.summary for item in evidence if item.summary]
            why = ": ".join(["no evidence was found", *reasons[:1]])
            return undecided(claim, Reason.NO_EVIDENCE, why)
        rounds: list[list[Ballot]] = []
        try:
            while len(rounds) < self._rounds and not (rounds and _is_settled(rounds[-1])):
                rounds.append(await self._vote(check, rounds))
            result = await check.decide(rounds)
        except DryRunError as error:
            with suppress(UnansweredError):
                await check.account.ask(check.objection_request(self._seats[0][0], "not known yet"))
            result = undecided(claim, error.reason, str(error))
        except UnansweredError as error:
            check.account.ledger.count_unchecked(claim.source_path, "claim", error)
            result = undecided(claim, error.reason, f"unchecked: {error}")
        votes = [ballot.vote(n) for n, ballots in enumerate(rounds, 1) for ballot in ballots]
        return result.model_copy(update={"votes": tuple(votes)})

    async def _vote(self, check: CrossCheck, earlier: Sequence[Sequence[Ballot]]) -> list[Ballot]:
        requests = [self._request(check, seat, earlier) for seat in range(len(self._seats))]
        answers = await check.account.ask_all(requests)
        ballots = [
            Ballot(model, weight, Verdict.NOT_ENOUGH_INFO, str(answer))
            if isinstance(answer, UnansweredError)
            else cast(model, weight, answer, check.claim, check.evidence)
            for (model, weight), answer in zip(self._seats, answers, strict=True)
        ]
        failure = next((a for a in answers if isinstance(a, UnansweredError)), None)
        if failure and winner(ballots) is None:
            raise failure
        return ballots

    def _request(
        self, check: CrossCheck, seat: int, earlier: Sequence[Sequence[Ballot]]
    ) -> Request[replies.Judgement]:
        # Each judge gets the evidence in another order, so that runs differ even without sampling.
        prompt = check.question(check.evidence, seat % len(check.evidence))
        if earlier:
            answers = [
                _summary(ballot, "Your answer:" if other == seat else "Another judge:")
                for other, ballot in enumerate(earlier[-1])
                if ballot.judgement
            ]
            prompt = prompts.joined(prompt, prompts.REVISE, *answers)
        run = len(earlier) * len(self._seats) + seat
        return Request(self._seats[seat][0], replies.Judgement, check.instructions, prompt, run)


class SingleModelVerifier(_Panel):
    """Has one model judge a claim several times, independently.

    Args:
        model: The model's name.
        runs: How often. By default, the setting `model-runs`.
        settings: The server, the key and the budgets. By default, from `DOCCHECK_*` variables.
        lenses: Take the place of the default lenses, with their rubrics.
    """

    def __init__(
        self,
        model: str,
        *,
        runs: int | None = None,
        settings: EvaluatorConfig | None = None,
        lenses: Iterable[Lens] | None = None,
    ) -> None:
        settings = settings_or_variables(settings)
        runs = settings.model_runs if runs is None else runs
        super().__init__([(open_model(model, settings), 1.0)] * runs, 1, lenses)


class ConsensusVerifier(_Panel):
    """Has models vote. While they disagree, each criticises all the answers and votes again.

    Args:
        models: The models' names. A lone model takes as many seats as `model-runs`.
        weights: Weights by name; others have 1. By default, the setting `model-weights`.
        voting: `simple` ignores the weights. By default, the setting `voting`.
        rounds: The most rounds, the first included. By default, the setting `consensus-rounds`.
        settings: The server, the key and the budgets. By default, from `DOCCHECK_*` variables.
        lenses: Take the place of the default lenses, with their rubrics.
    """

    def __init__(
        self,
        models: Sequence[str],
        *,
        weights: Mapping[str, float] | None = None,
        voting: Literal["simple", "weighted"] | None = None,
        rounds: int | None = None,
        settings: EvaluatorConfig | None = None,
        lenses: Iterable[Lens] | None = None,
    ) -> None:
        settings = settings_or_variables(settings)
        if isinstance(models, str):
            raise SettingsError("`models` should be a list of names")
        if voting not in (None, "simple", "weighted"):
            raise SettingsError(f"`voting` should be simple or weighted, not {voting!r}")
        weights = settings.model_weights if weights is None else weights
        counted = weights if (voting or settings.voting) == "weighted" else {}
        seats = [(open_model(name, settings), counted.get(name, 1.0)) for name in models]
        super().__init__(
            seats * settings.model_runs if len(seats) == 1 else seats,
            settings.consensus_rounds if rounds is None else rounds,
            lenses,
        )


def _is_settled(ballots: Sequence[Ballot]) -> bool:
    answered = [ballot for ballot in ballots if ballot.judgement]
    return any(all(ballot.agrees_with(other) for other in answered) for ballot in answered)


def _summary(ballot: Ballot, label: str) -> str:
    quotes = (f"{quote.item.source}: {quote.words}" for quote in ballot.quotes)
    return prompts.fenced(label, "\n".join([f"{ballot.verdict}: {ballot.explanation}", *quotes]))
