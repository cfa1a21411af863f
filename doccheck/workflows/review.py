"""Puts a run's doubtful verdicts to a reviewer, so that a kill at any point loses nothing."""

import asyncio
import shutil
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from doccheck.cache import Cache
from doccheck.config import EvaluatorConfig
from doccheck.engine.decisions import Decision, Decisions, basis, needs_review
from doccheck.engine.run import RunOptions
from doccheck.engine.session import Session
from doccheck.errors import DoccheckError
from doccheck.models import TruthfulnessReport, VerificationResult, digest
from doccheck.protocols import WorkflowConfig
from doccheck.repo.writing import write_atomically
from doccheck.version import __version__
from doccheck.workflows import checkpoints, graphs, nodes
from doccheck.workflows.workflow_run import WorkflowRun

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig

Ask = Callable[[VerificationResult, int, int], str]
"""Takes a verdict, its number and the number of all. Gives one of `nodes.rulings_by_answer`."""


def doubtful(report: TruthfulnessReport, threshold: float) -> list[VerificationResult]:
    """The verdicts to review. One decision covers a claim that its document repeats."""
    distinct: dict[str, VerificationResult] = {}
    for result in report.results:
        if needs_review(result, threshold):
            distinct.setdefault(_question_id(result), result)
    return list(distinct.values())


@dataclass
class Review:
    session: Session
    workflow: WorkflowConfig
    options: RunOptions

    def __post_init__(self) -> None:
        root, self._name = self.session.checkout.root, self.session.settings.decisions
        self._file = root / self._name
        if not self._file.resolve().is_relative_to(root):
            raise DoccheckError(f"the decisions file {self._name} would be outside the repository")
        self.folder = _working_folder(root, self.session.settings)
        """Holds what `--resume` needs, until the review ends."""
        self.progress = self.options.progress
        """Called only before the first question."""
        self.recorded = 0

    def run(self, ask: Ask, *, resume: bool) -> TruthfulnessReport:
        """The report with the new decisions applied."""
        if not resume:
            shutil.rmtree(self.folder, ignore_errors=True)
        opening = checkpoints.open_checkpoints(self.folder / "checkpoints.sqlite")
        # `ask` is called between turns of the loop, where Ctrl-C interrupts a prompt at once.
        with asyncio.Runner() as loop:
            stack = AsyncExitStack()
            try:
                saver = loop.run(stack.enter_async_context(opening))
                if not self.session.settings.cache:
                    # A checkpoint holds a whole verdict; only a cache holds each call behind it.
                    own_cache = stack.enter_context(Cache(self.folder))
                    self.session = replace(self.session, cache=own_cache)
                report = self._review(loop, saver, ask)
            finally:
                loop.run(stack.aclose())
        if report.complete:
            shutil.rmtree(self.folder, ignore_errors=True)
        return report

    def _review(self, loop: asyncio.Runner, saver: "graphs.Saver", ask: Ask) -> TruthfulnessReport:
        from langgraph.types import Command

        run = self._checking_run(loop, saver)
        report = run.report()
        questions = doubtful(report, self.workflow.human_review_threshold)
        graph = graphs.chain([nodes.review_verdicts], self.workflow, saver)
        for number, result in enumerate(questions, 1):
            thread: RunnableConfig = {"configurable": {"thread_id": _question_id(result)}}
            saved = loop.run(graph.aget_state(thread))
            if saved.values.get("extensions", {}).get("skipped"):
                continue
            loop.run(graphs.invoke(graph, {"results": [nodes.to_json(result)]}, thread))
            answer = ask(result, number, len(questions))
            # The file comes first: it is what the user keeps, and what a resumed run goes by.
            if ruling := nodes.rulings_by_answer(result)[answer]:
                run.engine.marker.decisions = self._record(Decision.on(result, ruling), report)
            update = {"extensions": {"skipped": not ruling}}
            loop.run(graphs.invoke(graph, Command(resume=answer, update=update), thread))
        if not self.recorded:
            return report
        run.options = replace(run.options, progress=RunOptions().progress)
        return run.report().model_copy(update={"usage": report.usage})

    def _checking_run(self, loop: asyncio.Runner, saver: "graphs.Saver") -> WorkflowRun:
        graph = graphs.create_internal_verification_graph(checkpointer=saver)
        run = WorkflowRun(
            self.session,
            self.workflow,
            replace(self.options, list_all=True, progress=self.progress),
            wrapper=graphs.GraphChecker(graph, self._resume_key()),
            wraps_rules=False,  # They are run again sooner than their checkpoints are read.
            loop=loop,
        )
        run.engine.marker.decisions = self._on_disk()
        return run

    def _resume_key(self) -> str:
        """Checkpointed verdicts hold only for the same files, workflow and settings."""
        head = self.session.target.head
        files = [f"{path} {head.content_id(path)}" for path in head.entries if path != self._name]
        # Release 0.1 had no `screening`, and its checkpoints hold under the default.
        unhashed = {"review_threshold", *(["screening"] if self.session.settings.screening else [])}
        settings = self.session.settings.model_dump_json(exclude=unhashed)
        bases = [base.commit or "" for base in self.session.target.bases]
        return digest(__version__, self.workflow.name, settings, *bases, *files)

    def _on_disk(self) -> Decisions:
        return Decisions.parse(self.session.checkout.read_own_file(self._name), self._name)

    def _record(self, decision: Decision, report: TruthfulnessReport) -> Decisions:
        """Reads the file afresh, since it may have been edited while the reviewer thought."""
        decisions = self._on_disk()
        for earlier in decisions.lapsed(report.results):
            if (earlier.path, earlier.claim) == (decision.path, decision.claim):
                decisions.discard(earlier)
        decisions.add(decision)
        write_atomically(self._file, decisions.serialise().encode("utf-8", "replace"))
        self.recorded += 1
        return decisions


def _question_id(result: VerificationResult) -> str:
    return digest("review", result.claim.source_path, *basis(result))


def _working_folder(root: Path, settings: EvaluatorConfig) -> Path:
    """Beside the cache, unless that is inside the checkout."""
    is_inside = settings.cache_location.resolve().is_relative_to(root)
    home = (EvaluatorConfig() if is_inside else settings).cache_location
    return home / "reviews" / digest(str(root))
