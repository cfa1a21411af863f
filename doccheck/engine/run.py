"""The one pipeline: from a scope and a workflow to a report."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from doccheck.engine import attribution, baseline, fixing, steps, suppression, tiers
from doccheck.engine.adapters import RuleExtractor
from doccheck.engine.attribution import Parent
from doccheck.engine.decisions import Decision, Decisions
from doccheck.engine.first_tier import FirstTier, is_whole
from doccheck.engine.judge import Judge, Outcome
from doccheck.engine.overlaps import without_duplicates
from doccheck.engine.selection import select
from doccheck.engine.session import Session
from doccheck.llm.ledger import Ledger
from doccheck.models import (
    STATEMENT_RULE,
    Notice,
    Span,
    Tally,
    TruthfulnessReport,
    VerificationResult,
)
from doccheck.protocols import WorkflowConfig
from doccheck.rules.catalogue import catalogue, enabled_rules

_NO_SPAN = Span(0, 0, 0, 0)


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    list_all: bool = True
    """Whether the report lists the claims that are no findings, or only counts them."""
    workers: int = 1
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None
    checker: steps.DocumentChecker | None = None
    """Takes the place of `steps.check_document`."""


@dataclass
class Run:
    session: Session
    config: WorkflowConfig
    options: RunOptions = field(default_factory=RunOptions)

    def __post_init__(self) -> None:
        session = self.session
        self.selection = select(session.target, session.settings)
        first_tier, self._readers = tiers.split(self.config)
        self.ledger = Ledger(session.cache)
        self.judge = Judge(first_tier, session.head_project(), self.options.checker)
        self.parents = [
            Parent(base, Judge(first_tier, session.base_project(base)))
            for base in session.target.bases
        ]
        self.baseline = baseline.Matching([])
        """How the baseline fared. Set by `report`."""
        name = session.settings.decisions
        self.decisions = Decisions.parse(session.stored_file(name), name)
        self._rules = enabled_rules(session.settings)
        finder = first_tier.extractor
        running = finder.rules if isinstance(finder, RuleExtractor) else self._rules
        # A model may overlook a claim, so its silence never makes a comment or an entry stale.
        self._running = {rule.id for rule in running} - {STATEMENT_RULE}
        self._path_settings = suppression.PathSettings(session.settings)

    async def report(self) -> TruthfulnessReport:
        with self.ledger.in_force():
            return await self._report()

    async def _report(self) -> TruthfulnessReport:
        settings = self.session.settings
        stored = self.session.stored_file(settings.baseline)
        accepted = baseline.parse(stored, settings.baseline) if stored is not None else Counter()
        is_empty_change = any(not parent.base.changed_paths for parent in self.parents)
        paths = [] if is_empty_change else self.selection.documents
        first_tier = FirstTier(self.judge, self._running, self.decisions, self.options.list_all)
        outcomes = await first_tier.outcomes(paths, self.options.workers, self.options.progress)
        of_models = list(map(first_tier.with_decisions, await self._prose_outcomes(list(outcomes))))
        notices = [*catalogue().notices, *self.selection.notices]
        notices += [n for outcome in (*outcomes.values(), *of_models) for n in outcome.notices]

        results = [result for outcome in outcomes.values() for result in outcome.results]
        prose = [result for outcome in of_models for result in outcome.results]
        self.baseline = baseline.match(accepted, results + prose, self.session.target.head.is_file)
        if not self.parents:
            self.baseline.stale = await self._stale_entries(outcomes)
            notices += _about_stale(self.baseline.stale, settings.baseline)

        listed: list[VerificationResult] = []
        unlisted = sum((outcome.unlisted for outcome in outcomes.values()), Tally())
        by_rules = _by_document(self.baseline.results[: len(results)])
        by_models = _by_document(self.baseline.results[len(results) :])
        for path in sorted(by_rules.keys() | by_models.keys()):
            in_scope, others = by_rules.get(path, []), list[VerificationResult]()
            if self.parents:
                in_scope, others = await attribution.answered_for(
                    path, in_scope, self.parents, first_tier.verdicts_before
                )
            listed += await self._finished(path, in_scope + by_models.get(path, []))
            unlisted += Tally.of(result for result in others if not result.refuted)
        notices += _about_lapsed(self.decisions.lapsed(results + prose), settings.decisions)
        notices += [*self.ledger.notices, *steps.closing_notices(self.config)]
        return TruthfulnessReport(
            results=tuple(listed),
            unlisted=unlisted,
            threshold=settings.threshold,
            scope=self.session.target.description,
            documents=len(outcomes),
            notices=tuple(sorted(set(notices), key=lambda n: (n.path or "", n.message))),
            skipped=tuple(self.selection.skipped),
            history_missing=self.judge.project.history.is_cut_short,
            rules=tuple(rule.help for rule in self._rules),
            usage=self.ledger.usage if self._readers or self.ledger.health else None,
        )

    async def _prose_outcomes(self, paths: list[str]) -> list[Outcome]:
        if not self._readers:
            return []
        if all(rule.id != STATEMENT_RULE for rule in self._rules):
            notice = Notice(
                message=f"no model was asked, as the settings turn {STATEMENT_RULE} off"
            )
            return [Outcome(notices=(notice,))]
        from doccheck.engine.prose import ProseTier

        checker = self.options.checker or steps.check_document
        tier = ProseTier(
            self.config, self._readers, self.judge, self.parents, self.session.settings, checker
        )
        return await tier.outcomes(paths, self.options.progress)

    async def _finished(
        self, path: str, results: list[VerificationResult]
    ) -> list[VerificationResult]:
        """In order, under the path's settings, with fixes confirmed and the lines to show."""
        settings = self.session.settings
        results = sorted(
            map(self._path_settings.apply, without_duplicates(results)),
            key=lambda r: (r.claim.span or _NO_SPAN, r.rule),
        )
        if any(result.fix is not None for result in results):
            results = await fixing.confirm(self.judge, path, results)
        finished = []
        for result in results:
            span, update = result.claim.span, dict[str, object]()
            if span:
                update["excerpt"] = self.judge.project.lines(path, span.line, span.end_line)
            if not settings.include_model_votes:
                update["votes"] = ()
            if not settings.include_explanations and not result.refuted:
                update["explanation"] = ""
            finished.append(result.model_copy(update=update))
        return finished

    async def _stale_entries(self, outcomes: dict[str, Outcome]) -> Counter[baseline.Key]:
        target, running = self.session.target, self._running
        read = {path for path, outcome in outcomes.items() if is_whole(outcome, path)}
        everything_read = "" in target.paths and len(read) == len(outcomes)
        candidates = Counter(
            {
                key: count
                for key, count in self.baseline.unmatched.items()
                if key.rule in running
                and (key.path in read or (everything_read and not target.head.is_file(key.path)))
            }
        )
        identities = {key[1:] for key in candidates}
        paths = {key.path for key in candidates}
        results = []
        for path in sorted(paths if paths <= read else read):
            results += await self.judge.some(path, lambda claim: claim.identity in identities)
        return baseline.stale_entries(candidates, results, target.head.is_file)


def _by_document(results: Iterable[VerificationResult]) -> dict[str, list[VerificationResult]]:
    grouped: dict[str, list[VerificationResult]] = {}
    for result in results:
        grouped.setdefault(result.claim.source_path, []).append(result)
    return grouped


def _about_stale(stale: Counter[baseline.Key], file: str) -> list[Notice]:
    return [
        Notice(
            path=file,
            message=f"{key.rule} `{key.subject}` in {key.path} no longer applies; "
            "`doccheck baseline --prune` drops it",
        )
        for key in stale
    ]


def _about_lapsed(lapsed: Iterable[Decision], file: str) -> list[Notice]:
    return [
        Notice(
            path=file,
            message=f"the decision on `{decision.text}` in {decision.path} has lapsed, "
            "because its evidence changed",
        )
        for decision in lapsed
    ]
