"""Puts requests to models: from the cache if it has the answer, and within the budgets."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from doccheck.llm.access import Model
from doccheck.llm.ledger import (
    CutOffError,
    DocumentBudgetError,
    DryRunError,
    Health,
    Ledger,
    OutageError,
    RunBudgetError,
    UnansweredError,
)
from doccheck.models import Unsent, digest

R = TypeVar("R", bound=BaseModel)

CHARACTERS_PER_TOKEN = 4
USUAL_REPLY_TOKENS = 200
_slots: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[int, asyncio.Semaphore]] = (
    WeakKeyDictionary()
)


@dataclass(frozen=True)
class Request(Generic[R]):
    model: Model
    reply: type[R]
    instructions: str
    prompt: str
    run: int = 0
    """Tells independent runs of one request apart."""
    about: tuple[tuple[str, int], ...] = ()
    """The path and the first line of each passage that it has a model read."""

    @cached_property
    def key(self) -> str:
        model = self.model
        asked = (_schema(self.reply), self.instructions, self.prompt, str(self.run))
        return f"answer:{digest(model.protocol, model.url, model.served_as, *asked)}"

    @property
    def estimate(self) -> int:
        length = len(_schema(self.reply)) + len(self.instructions) + len(self.prompt)
        return length // CHARACTERS_PER_TOKEN + USUAL_REPLY_TOKENS


@dataclass(frozen=True)
class Account:
    """Asks on behalf of one document."""

    ledger: Ledger
    document: str
    share: float = 1.0
    """How much of the document's budget these requests may use up."""

    async def ask(self, request: Request[R]) -> R:
        (answer,) = await self.ask_all([request])
        if isinstance(answer, UnansweredError):
            raise answer
        return answer

    async def ask_all(self, requests: Sequence[Request[R]]) -> list[R | UnansweredError]:
        """All at once. A budget admits all or none, whichever of them would be answered first."""
        cached = [self._recall(request) for request in requests]
        unknown = [request for request, hit in zip(requests, cached, strict=True) if not hit]
        self._admit(requests, unknown)
        self.ledger.tokens += sum(request.estimate for request in unknown)
        return await asyncio.gather(*map(self._answer, requests, cached))

    def _admit(self, requests: Sequence[Request[R]], unknown: Sequence[Request[R]]) -> None:
        # Cached answers count for the document, so that the cache never changes a result. They
        # don't for the run, so that the next run goes on where this one had to stop.
        settings, ledger = requests[0].model.settings, self.ledger
        wanted = ledger.tokens_by_document[self.document] + sum(r.estimate for r in requests)
        if wanted > settings.max_tokens_per_document * self.share:
            raise DocumentBudgetError(
                f"over the budget of {settings.max_tokens_per_document:,} tokens "
                "(`max-tokens-per-document`)"
            )
        if (
            unknown
            and ledger.tokens + sum(r.estimate for r in unknown) > settings.max_tokens_per_run
        ):
            raise RunBudgetError(
                f"over the budget of {settings.max_tokens_per_run:,} tokens (`max-tokens-per-run`)"
            )

    def _recall(self, request: Request[R]) -> tuple[R, int] | None:
        tokens, _, text = (self.ledger.cache.get(request.key) or "").partition(" ")
        try:
            return request.reply.model_validate_json(text), int(tokens)
        except ValueError:
            return None

    async def _answer(
        self, request: Request[R], cached: tuple[R, int] | None
    ) -> R | UnansweredError:
        ledger = self.ledger
        health = ledger.health.setdefault(request.model.name, Health())
        answer: R | UnansweredError
        if cached:
            answer, tokens = cached
            ledger.cached_calls += 1
            health.cached_answers += 1
        else:
            try:
                answer, tokens = await self._fetch(request, health)
            except UnansweredError as error:
                answer, tokens = error, _cost_of_failing(request, error)
            ledger.tokens += tokens - request.estimate
        ledger.tokens_by_document[self.document] += tokens
        return answer

    async def _fetch(self, request: Request[R], health: Health) -> tuple[R, int]:
        model, ledger = request.model, self.ledger
        if model.settings.dry_run:
            texts = (
                request.reply.__name__,
                request.instructions,
                model.without_key(request.prompt),
            )
            ledger.unsent.append(
                Unsent(model.name, self.document, *texts, request.estimate, request.about)
            )
            raise DryRunError("this is a dry run")
        from doccheck.llm.transport import send

        async with _slot(model.settings.model_concurrency):
            if health.failure and health.is_given_up:
                raise health.failure
            ledger.calls += 1
            try:
                text, counted = await send(
                    model, request.reply, request.instructions, request.prompt
                )
            except UnansweredError as error:
                health.failed(error)
                raise
        health.answered()
        tokens = counted or request.estimate
        ledger.cache.set(request.key, f"{tokens} {text}")
        ledger.cache.flush()  # A run that is killed must not pay for this answer again.
        return request.reply.model_validate_json(text), tokens


def _cost_of_failing(request: Request[R], error: UnansweredError) -> int:
    if isinstance(error, CutOffError):
        return request.estimate - USUAL_REPLY_TOKENS + request.model.settings.max_tokens_per_reply
    return 0 if isinstance(error, OutageError) else request.estimate


@cache
def _schema(reply: type[BaseModel]) -> str:
    return str(reply.model_json_schema())


def _slot(limit: int) -> asyncio.Semaphore:
    of_this_loop = _slots.setdefault(asyncio.get_running_loop(), {})
    return of_this_loop.setdefault(limit, asyncio.Semaphore(limit))
