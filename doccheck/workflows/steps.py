"""Takes a document through a workflow's parts: extract, gather, verify.

A part that crashes is named in `context["notices"]`, and its claims stay undecided.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol, TypeVar

from doccheck.engine import rule_steps
from doccheck.engine.checker import crashed, unreadable
from doccheck.engine.excusing import excuse
from doccheck.errors import UnreadableFileError
from doccheck.models import Claim, Evidence, Notice, Reason, VerificationResult
from doccheck.protocols import WorkflowConfig
from doccheck.rules.catalogue import catalogue
from doccheck.workflows.adapters import IncompleteExtractionError
from doccheck.workflows.composites import CompositeGatherer

T = TypeVar("T")
Context = dict[str, Any]
DocumentChecker = Callable[
    [WorkflowConfig, str, str, Context], Coroutine[Any, Any, list[VerificationResult]]
]
"""`check_document`, or something that wraps the same steps."""


class Wait(Protocol):
    def __call__(self, work: Coroutine[Any, Any, T]) -> T:
        """Runs asynchronous work to its end, for the synchronous engine."""


async def check_document(
    config: WorkflowConfig, text: str, path: str, context: Context
) -> list[VerificationResult]:
    return await check_claims(config, await extract(config, text, path, context), context)


async def check_claims(
    config: WorkflowConfig, claims: list[Claim], context: Context
) -> list[VerificationResult]:
    async def check(index: int) -> VerificationResult:
        claim = claims[index]
        return await verify(config, claim, await gather(config, claim, context), context)

    return await for_each(claims, check, context)


async def for_each(
    claims: list[Claim], step: Callable[[int], Awaitable[T]], context: Context
) -> list[T]:
    """What a step gives for each claim, which it takes by its index."""
    if context.get("tier") == "models":
        # One at a time, so that a budget always runs out at the same claim.
        return [await step(index) for index in range(len(claims))]
    # A rule never waits for anything, so a task for each of its claims would only cost time.
    by_rule = iter([await step(index) for index, claim in enumerate(claims) if claim.rule])
    waiting = (step(index) for index, claim in enumerate(claims) if not claim.rule)
    others = iter(await asyncio.gather(*waiting))
    return [next(by_rule if claim.rule else others) for claim in claims]


async def extract(config: WorkflowConfig, text: str, path: str, context: Context) -> list[Claim]:
    claims: list[Claim] = []
    try:
        claims = await config.extractor.extract(text, path, max_claims=config.max_claims)
    except UnreadableFileError as error:
        notify(context, unreadable(path, str(error)))
    except IncompleteExtractionError as error:
        claims = error.claims
        for failure in error.failures:
            notify(context, Notice(path=path, message=failure, fatal=True))
    except Exception as error:
        notify(context, crashed(type(config.extractor).__name__, path, error))
    if "project" in context:
        claims = _expanded(claims, text, context)
    claims = claims[: config.max_claims]
    if config.max_claims and len(claims) == config.max_claims:
        notify(context, Notice(path=path, message=f"stopped at max_claims ({config.max_claims})"))
    return [c if c.source_path else c.model_copy(update={"source_path": path}) for c in claims]


def _expanded(claims: list[Claim], text: str, context: Context) -> list[Claim]:
    """Without the claims of a rule that could not prepare them, which a notice tells of."""
    project = context["project"]
    failures = rule_steps.prepare(catalogue().rules.values(), claims, project)
    for notice in failures.values():
        notify(context, notice)
    ready = (claim for claim in claims if claim.rule not in failures)
    return [each for claim in ready for each in rule_steps.expand(claim, project, text)]


async def gather(config: WorkflowConfig, claim: Claim, context: Context) -> list[Evidence]:
    if len(config.gatherers) != 1:
        return await CompositeGatherer(config.gatherers).gather(claim, context)
    try:
        return await config.gatherers[0].gather(claim, context)
    except Exception as error:
        notify(context, crashed(_culprit(claim, config.gatherers[0]), claim.source_path, error))
        return []


async def verify(
    config: WorkflowConfig, claim: Claim, evidence: list[Evidence], context: Context
) -> VerificationResult:
    try:
        return excuse(await config.verifier.verify(claim, evidence))
    except Exception as error:
        notice = crashed(_culprit(claim, config.verifier), claim.source_path, error)
        notify(context, notice)
        return rule_steps.undecided(claim, Reason.CRASH, notice.message)


async def closing_notices(config: WorkflowConfig) -> list[Notice]:
    """What gatherers can tell only once a run is over, such as that a server never answered."""
    reporters = (getattr(gatherer, "closing_notices", list) for gatherer in config.gatherers)
    return [notice for reporter in reporters for notice in reporter()]


def notify(context: Context, notice: Notice) -> None:
    context.setdefault("notices", []).append(notice)


def _culprit(claim: Claim, part: object) -> str:
    return f"rule {claim.rule}" if claim.rule else type(part).__name__
