"""The entry point for Python callers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from doccheck.config import EvaluatorConfig
from doccheck.engine.scope import Scope
from doccheck.engine.session import open_session
from doccheck.models import TruthfulnessReport
from doccheck.protocols import WorkflowConfig
from doccheck.workflows.registry import choose_workflow
from doccheck.workflows.workflow_run import WorkflowRun

if TYPE_CHECKING:
    from doccheck.workflows.graphs import Graph


def check(
    *paths: str | Path,
    root: str | Path | None = None,
    changed_since: str | None = None,
    staged: bool = False,
    threshold: float | None = None,
    workflow: WorkflowConfig | str | None = None,
    settings: EvaluatorConfig | None = None,
    graph: "Graph | None" = None,
) -> TruthfulnessReport:
    """Check a repository's docs, as the command line does.

    Args:
        *paths: Files or folders, relative to `root` if that is given. With none, everything.
        root: The repository. By default, the one around the current folder.
        changed_since: Report only on what changed since the merge base with this ref.
        staged: Report only on what is staged.
        threshold: Overrides the setting.
        workflow: A workflow, or the name of one, in place of the default.
        settings: Take the place of the project's settings.
        graph: A LangGraph graph to check each document, with its own workflow if it has one.

    Raises:
        DoccheckError: If the check could not be made.
    """
    folder = None if root is None else Path(root)
    scope = Scope(
        paths=tuple(Path(folder or "", path) for path in paths),
        changed_since=changed_since,
        staged=staged,
    )
    wrapper = None
    if graph is not None:
        from doccheck.workflows.graphs import GraphChecker, workflow_of

        workflow, wrapper = workflow or workflow_of(graph), GraphChecker(graph)
    flags = {"threshold": threshold, "workflow": workflow if isinstance(workflow, str) else None}

    def run() -> TruthfulnessReport:
        with open_session(scope, folder, flags, settings) as session:
            if isinstance(workflow, WorkflowConfig):
                config = workflow
            else:
                config = choose_workflow(session.checkout.root, session.settings)
            return WorkflowRun(session, config, wrapper=wrapper).report()

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        # Inside a notebook or a server, this thread's loop is taken.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run).result()
    return run()
