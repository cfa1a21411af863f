"""The pipeline's steps as LangGraph nodes, over one document and plain JSON.

A node takes its workflow from `config["configurable"]["workflow"]`, or else runs the default one.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any, TypedDict

from pydantic import BaseModel

from doccheck.engine.decisions import RULINGS, Ruling, needs_review, ruled
from doccheck.engine.delegation import leaves
from doccheck.engine.rule_steps import find_claims
from doccheck.errors import DoccheckError
from doccheck.llm.ledger import current_ledger
from doccheck.models import Claim, Evidence, Notice, TruthfulnessReport, VerificationResult
from doccheck.models.claim import OutdatedPayload
from doccheck.protocols import WorkflowConfig
from doccheck.rules.catalogue import catalogue
from doccheck.rules.rule import Rule
from doccheck.workflows import steps
from doccheck.workflows.presets import create_internal_config

Json = dict[str, Any]


def _merged(earlier: Json, later: Json) -> Json:
    return earlier | later


class WorkflowState(TypedDict, total=False):
    """One document on its way through a graph. A model's `model_validate` reads each record."""

    document: str
    source_path: str
    claims: list[Json]
    evidence: list[list[Json]] | None
    """For each claim, or `None` if it has not been gathered."""
    results: list[Json]
    notices: list[Json]
    incomplete: bool
    """Whether a part failed or a model left something undone, so another try may do better."""
    report: Json
    extensions: Annotated[Json, _merged]
    """For nodes of your own. What a node returns here is merged with what is there."""


def to_json(record: BaseModel) -> Json:
    return record.model_dump(mode="json", exclude_defaults=True, round_trip=True)


async def extract_claims(state: WorkflowState) -> WorkflowState:
    """Find the claims in `document`."""
    if "document" not in state:
        raise DoccheckError("a graph's input needs `document`, the text to check")
    workflow, shared = _surroundings()
    path = state.get("source_path") or "document.md"
    claims, faults = await _watched(
        partial(steps.extract, workflow, state["document"], path), shared
    )
    return {
        "claims": [to_json(claim) for claim in claims],
        "evidence": None,
        "results": [],
        **faults,
    }


async def search_evidence(state: WorkflowState) -> WorkflowState:
    """Gather the evidence for each of `claims`."""

    async def search(
        workflow: WorkflowConfig, index: int, claim: Claim, context: steps.Context
    ) -> list[Json]:
        return [to_json(item) for item in await steps.gather(workflow, claim, context)]

    evidence, faults = await _for_each_claim(state, search)
    return {"evidence": evidence, **faults}


async def verify_claim(state: WorkflowState) -> WorkflowState:
    """Give each of `claims` its verdict, gathering its evidence first if no node has."""
    gathered = state.get("evidence")
    if gathered is not None and len(gathered) != len(state["claims"]):
        raise DoccheckError("`evidence` must hold one list for each of `claims`, or be None")

    async def verify(
        workflow: WorkflowConfig, index: int, claim: Claim, context: steps.Context
    ) -> Json:
        if gathered is None:
            evidence = await steps.gather(workflow, claim, context)
        else:
            evidence = [Evidence.model_validate(item) for item in gathered[index]]
        return to_json(await steps.verify(workflow, claim, evidence, context))

    results, faults = await _for_each_claim(state, verify)
    return {"results": results, **faults}


async def review_verdicts(state: WorkflowState) -> WorkflowState:
    """Interrupt on each doubtful verdict, with the answers that it may be resumed with."""
    from langgraph.types import interrupt

    threshold = _surroundings()[0].human_review_threshold
    reviewed = []
    for stored in state["results"]:
        result = VerificationResult.model_validate(stored)
        if needs_review(result, threshold):
            rulings = rulings_by_answer(result)
            # Raising on a wrong answer would leave it in the checkpoint, to be replayed for good.
            question = {"result": stored, "answers": list(rulings)}
            while (answer := interrupt(question)) not in list(rulings):
                pass
            if ruling := rulings[answer]:
                result = ruled(result, ruling)
        reviewed.append(to_json(result))
    return {"results": reviewed}


async def generate_report(state: WorkflowState) -> WorkflowState:
    """Sum up `results`. Suppressions and scope belong to a whole run, and are not applied."""
    report = TruthfulnessReport(
        results=tuple(map(VerificationResult.model_validate, state.get("results", []))),
        notices=tuple(dict.fromkeys(map(Notice.model_validate, state.get("notices", [])))),
        scope=state.get("source_path", ""),
        documents=1,
    )
    return {"report": to_json(report)}


def rulings_by_answer(result: VerificationResult) -> dict[str, Ruling | None]:
    """What a reviewer may answer. An abstention has no opposite, so it takes `true` or `false`."""
    held = RULINGS.get(result.verdict, "undecided")
    rulings: dict[str, Ruling | None] = {"approve": held}
    if held != "undecided":
        rulings["overrule"] = "false" if held == "true" else "true"
    return rulings | {"true": "true", "false": "false", "skip": None}


def _surroundings() -> tuple[WorkflowConfig, steps.Context]:
    from langgraph.config import get_config

    given = get_config().get("configurable", {})
    return given.get("workflow") or create_internal_config(), given.get("context") or {}


async def _watched(
    step: Callable[[steps.Context], Awaitable[Any]], shared: steps.Context
) -> tuple[Any, WorkflowState]:
    """What a step gives, and the faults that it met."""
    context, ledger = {**shared, "notices": []}, current_ledger()
    noted_before = ledger.notices
    answer = await step(context)
    notices = context.pop("notices")
    shared.update(context)  # A gatherer leaves the project there that it had to open.
    incomplete = ledger.notices != noted_before or any(notice.fatal for notice in notices)
    return answer, {"notices": [to_json(notice) for notice in notices], "incomplete": incomplete}


async def _claims_of(state: WorkflowState, workflow: WorkflowConfig) -> list[Claim]:
    """Where another release wrote the checkpoint, its queries are read off the document again."""
    claims = [Claim.model_validate(claim) for claim in state["claims"]]
    outdated = [claim for claim in claims if isinstance(claim.payload, OutdatedPayload)]
    if not outdated:
        return claims
    rules = [part for part in leaves([workflow.extractor], "extract") if isinstance(part, Rule)]
    found, _ = find_claims(
        rules or catalogue().rules.values(), state.get("document", ""), outdated[0].source_path
    )
    current: dict[object, list[Claim]] = {}
    for claim in found:
        current.setdefault((claim.identity, claim.span), []).append(claim)

    def renewed(claim: Claim) -> Claim:
        twins = current.get((claim.identity, claim.span))
        return twins.pop(0) if twins and isinstance(claim.payload, OutdatedPayload) else claim

    return list(map(renewed, claims))


async def _for_each_claim(
    state: WorkflowState,
    step: Callable[[WorkflowConfig, int, Claim, steps.Context], Awaitable[Any]],
) -> tuple[list[Any], WorkflowState]:
    """What a step gives for each claim, and the faults so far."""
    from langgraph.func import task

    workflow, shared = _surroundings()
    claims = await _claims_of(state, workflow)

    async def claim_finished(index: int) -> list[Any]:
        return list(await _watched(partial(step, workflow, index, claims[index]), shared))

    # A task is checkpointed as soon as it ends, so a costly answer outlives a killed run.
    # A rule's answer costs less than its checkpoint would.
    durably = task(claim_finished)
    done = await steps.for_each(
        claims, lambda index: (claim_finished if claims[index].rule else durably)(index), shared
    )
    faults = [state, *(met for _, met in done)]
    return [answer for answer, _ in done], {
        "notices": [notice for met in faults for notice in met.get("notices", [])],
        "incomplete": any(met.get("incomplete") for met in faults),
    }
