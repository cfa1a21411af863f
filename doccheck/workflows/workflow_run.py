"""Runs a workflow on the engine: its rules directly, and its other parts through the protocols."""

import asyncio
import contextvars
from collections.abc import Coroutine, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, TypeVar

from doccheck.engine.checker import Checker
from doccheck.engine.delegation import LOOK_UP, leaves
from doccheck.engine.rule_checker import RuleChecker
from doccheck.engine.run import Run, RunOptions, in_order
from doccheck.engine.session import Session
from doccheck.index.project import Project
from doccheck.llm.ledger import Ledger
from doccheck.models import STATEMENT_RULE, Claim, Notice, TruthfulnessReport, VerificationResult
from doccheck.protocols import WorkflowConfig
from doccheck.rules.catalogue import catalogue, enabled_rules
from doccheck.rules.rule import Rule
from doccheck.workflows import steps
from doccheck.workflows.adapters import InternalVerifier, RuleExtractor
from doccheck.workflows.composites import CompositeExtractor, PassageReader
from doccheck.workflows.filesystem_gatherer import FilesystemGatherer
from doccheck.workflows.parts_checker import PartsChecker

T = TypeVar("T")


class WorkflowRun:
    """One run of a workflow.

    Args:
        session: What to check.
        workflow: How.
        options: For the engine.
        wrapper: Takes the place of `steps.check_document`, as a graph does.
        wraps_rules: Whether the installed rules go through the wrapper too.
        loop: Where the workflow's parts run. By default, in a loop that lasts for one report.
    """

    def __init__(
        self,
        session: Session,
        workflow: WorkflowConfig,
        options: RunOptions | None = None,
        *,
        wrapper: steps.DocumentChecker | None = None,
        wraps_rules: bool = True,
        loop: asyncio.Runner | None = None,
    ) -> None:
        self.options = options or RunOptions()
        self.ledger = Ledger(session.cache)
        self._workflow, self._loop, self._own_loop = workflow, loop, asyncio.Runner()
        self._notices: list[Notice] = []

        parts = leaves([workflow.extractor], "extract")
        self._readers = [part for part in parts if isinstance(part, PassageReader)]
        rules = [part for part in parts if isinstance(part, Rule)]
        others = [part for part in parts if not isinstance(part, Rule | PassageReader)]
        self._for_rules = _for_rules(workflow, rules)
        # The cache knows a rule by its id, and a limit on claims holds across all extractors.
        is_direct = not workflow.max_claims and not (wrapper and wraps_rules)
        direct = [r for r in rules if is_direct and catalogue().rules.get(r.id) is r]
        rest = [rule for rule in rules if rule not in direct]

        checkers: list[Checker] = []
        if direct:
            judge = None if self._for_rules is None else self._judge
            checkers.append(RuleChecker(direct, self.options.workers, judge))
        if rest or others:
            extractor = CompositeExtractor([RuleExtractor(rest), *others] if rest else others)
            parts_config = workflow if others else self._for_rules or _plain(workflow, rules)
            config = (
                replace(parts_config, extractor=extractor) if direct or self._readers else workflow
            )
            checkers.append(PartsChecker(config, self._wait, wrapper))
        if self._readers:
            checkers += self._prose_checkers(session, list(checkers), wrapper)
        self.engine = Run(session, rules, checkers)

    def report(self) -> TruthfulnessReport:
        self._own_loop = asyncio.Runner()
        with self.ledger.in_force(), nullcontext() if self._loop else self._own_loop:
            report = self.engine.report(self.options)
            # Gatherers keep their accounts by the loop that they ran in.
            closing = self._wait(steps.closing_notices(self._workflow))
        closing += [*self._notices, *self.ledger.notices]
        usage = self.ledger.usage if self._readers or self.ledger.health else None
        notices = in_order([*report.notices, *closing])
        return report.model_copy(update={"notices": notices, "usage": usage})

    def _prose_checkers(
        self, session: Session, first: Sequence[Checker], wrapper: steps.DocumentChecker | None
    ) -> list[Checker]:
        if all(rule.id != STATEMENT_RULE for rule in enabled_rules(session.settings)):
            message = f"no model was asked, as the settings turn {STATEMENT_RULE} off"
            self._notices.append(Notice(message=message))
            return []
        from doccheck.workflows.prose_checker import ProseChecker

        check = wrapper or steps.check_document
        return [
            ProseChecker(self._workflow, self._readers, first, session.settings, self._wait, check)
        ]

    def _judge(
        self, claims: list[Claim], project: Project, notices: list[Notice]
    ) -> list[VerificationResult]:
        assert self._for_rules is not None
        context = {"project": project, "notices": notices}
        return self._wait(steps.check_claims(self._for_rules, claims, context))

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        # The context holds the ledger, which a loop that was made earlier doesn't know.
        return (self._loop or self._own_loop).run(work, context=contextvars.copy_context())


def _for_rules(workflow: WorkflowConfig, rules: Sequence[Rule]) -> WorkflowConfig | None:
    """The parts that judge the rules' claims, or `None` if they only do what the engine does."""
    gatherers = leaves(workflow.gatherers, "gather")
    verifiers = leaves([workflow.verifier], "verify")
    has_gatherers = not workflow.gatherers or any(part is not LOOK_UP for part in gatherers)
    has_verifier = bool(verifiers) and any(rule not in verifiers for rule in rules)
    if not (has_gatherers or has_verifier):
        return None
    plain = _plain(workflow, rules)
    return replace(
        workflow,
        gatherers=workflow.gatherers if has_gatherers else plain.gatherers,
        verifier=workflow.verifier if has_verifier else plain.verifier,
    )


def _plain(workflow: WorkflowConfig, rules: Sequence[Rule]) -> WorkflowConfig:
    return replace(workflow, gatherers=[FilesystemGatherer()], verifier=InternalVerifier(rules))
