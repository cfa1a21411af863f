"""The ready-made graphs, and the way that a graph takes part in a run."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from doccheck.config.extras import require_extra
from doccheck.errors import DoccheckError
from doccheck.models import Notice, VerificationResult, digest
from doccheck.protocols import WorkflowConfig
from doccheck.workflows import nodes, steps

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig
    from langgraph.checkpoint.base import BaseCheckpointSaver
    from langgraph.graph.state import CompiledStateGraph

    Graph = CompiledStateGraph[Any, Any, Any, Any]
    Saver = BaseCheckpointSaver[Any]

RECURSION_LIMIT = 50
"""A graph's steps don't grow with the claims. LangGraph's own limit would let a loop run long."""


def create_truthfulness_graph(
    workflow: WorkflowConfig | None = None, *, checkpointer: "Saver | None" = None
) -> "Graph":
    """`extract_claims`, `search_evidence`, `verify_claim` and `generate_report`, in a row."""
    checking = [nodes.extract_claims, nodes.search_evidence, nodes.verify_claim]
    return chain([*checking, *_ending(workflow)], workflow, checkpointer)


def create_internal_verification_graph(
    workflow: WorkflowConfig | None = None, *, checkpointer: "Saver | None" = None
) -> "Graph":
    """The same without `search_evidence`: `verify_claim` gathers for itself."""
    checking = [nodes.extract_claims, nodes.verify_claim]
    return chain([*checking, *_ending(workflow)], workflow, checkpointer)


def chain(
    sequence: Sequence[Callable[..., Any]],
    workflow: WorkflowConfig | None,
    checkpointer: "Saver | None",
) -> "Graph":
    require_extra("graph", "a graph")
    from langgraph.graph import START, StateGraph

    builder = StateGraph(nodes.WorkflowState).add_sequence(sequence)
    builder.add_edge(START, sequence[0].__name__)
    return builder.compile(checkpointer).with_config(
        {"recursion_limit": RECURSION_LIMIT, "configurable": {"workflow": workflow}}
    )


def workflow_of(graph: "Graph") -> WorkflowConfig | None:
    workflow: WorkflowConfig | None = (graph.config or {}).get("configurable", {}).get("workflow")
    return workflow


def _ending(workflow: WorkflowConfig | None) -> list[Callable[..., Any]]:
    reviews = workflow is not None and workflow.enable_human_review
    return [nodes.review_verdicts, nodes.generate_report] if reviews else [nodes.generate_report]


class GraphChecker:
    """Has a graph check each document of a run, as the `wrapper` of a `WorkflowRun`.

    Args:
        graph: The graph to run.
        resume_key: Names all that verdicts rest on besides their document. With one, a document
            goes on from its last checkpoint.
    """

    def __init__(self, graph: "Graph", resume_key: str | None = None) -> None:
        self._graph, self._resume_key = graph, resume_key
        self._finished: dict[str, dict[str, Any]] = {}

    async def __call__(
        self, config: WorkflowConfig, text: str, path: str, context: steps.Context
    ) -> list[VerificationResult]:
        thread = digest(self._resume_key or "", context.get("tier", ""), path, text)
        if thread not in self._finished:
            settings: RunnableConfig = {
                "configurable": {"thread_id": thread, "workflow": config, "context": context}
            }
            state = await self._run({"document": text, "source_path": path}, settings)
            if state.get("__interrupt__"):
                raise DoccheckError(f"the graph paused on {path}, and a run waits for nobody")
            self._finished[thread] = {key: state.get(key, []) for key in ("results", "notices")}
        for notice in self._finished[thread]["notices"]:
            steps.notify(context, Notice.model_validate(notice))
        return [VerificationResult.model_validate(r) for r in self._finished[thread]["results"]]

    async def _run(self, start: nodes.WorkflowState, settings: "RunnableConfig") -> dict[str, Any]:
        if self._resume_key and (await self._graph.aget_state(settings)).values.get("document"):
            state = await invoke(self._graph, None, settings)
            # A document that met a fault starts again, for the fault may have passed.
            if not state.get("incomplete"):
                return state
        return await invoke(self._graph, start, settings)


async def invoke(graph: "Graph", start: Any, settings: "RunnableConfig") -> dict[str, Any]:
    """With each checkpoint written before the next step, and nothing sent to a tracing service."""
    from langsmith import tracing_context

    with tracing_context(enabled=False):
        state: dict[str, Any] = await graph.ainvoke(
            start, settings, durability="sync" if graph.checkpointer else None
        )
    return state
