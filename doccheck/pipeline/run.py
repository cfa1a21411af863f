"""The one pipeline: from a scope and a workflow to a report."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from doccheck.errors import UnreadableFileError
from doccheck.llm.ledger import Ledger
from doccheck.models import (
    STATEMENT_RULE,
    Notice,
    Span,
    Tally,
    TruthfulnessReport,
    VerificationResult,
)
from doccheck.pipeline import attribution, baseline, fixing, steps, suppression, tiers
from doccheck.pipeline.attribution import Parent
from doccheck.pipeline.judge import Judge, Outcome
from doccheck.pipeline.selection import select
from doccheck.pipeline.session import Session
from doccheck.pipeline.workers import read_ahead
from doccheck.protocols import WorkflowConfig
from doccheck.rules.adapters import RuleExtractor
from doccheck.rules.registry import catalogue, enabled_rules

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
        outcomes = await self._outcomes([] if is_empty_change else self.selection.documents)
        of_models = await self._prose_outcomes(list(outcomes))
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
            in_scope, others = await self._in_scope(path, by_rules.get(path, []))
            listed += await self._finished(path, in_scope + by_models.get(path, []))
            unlisted += Tally.of(result for result in others if not result.refuted)
        notices += self.ledger.notices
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
        from doccheck.pipeline.prose import ProseTier

        checker = self.options.checker or steps.check_document
        tier = ProseTier(
            self.config, self._readers, self.judge, self.parents, self.session.settings, checker
        )
        return await tier.outcomes(paths, self.options.progress)

    async def _outcomes(self, paths: list[str]) -> dict[str, Outcome]:
        remembered = (
            {} if self.options.list_all else {path: self._remembered(path) for path in paths}
        )
        unread = [path for path in paths if remembered.get(path) is None]
        done = 0

        def advance(files: int) -> None:
            nonlocal done
            done += files
            self.options.progress("Reading", done, len(unread))

        await read_ahead(self.judge, unread, self.options.workers, advance)
        outcomes = {}
        for index, path in enumerate(paths, 1):
            outcomes[path] = remembered.get(path) or await self._judged(path)
            self.options.progress("Checking", index, len(paths))
            await asyncio.sleep(0)  # Lets Ctrl-C in.
        return outcomes

    def _remembered(self, path: str) -> Outcome | None:
        # Comments need the undecided claims too, which the cache only counts.
        return None if suppression.MARKER.search(self._text(path)) else self.judge.remembered(path)

    async def _judged(self, path: str) -> Outcome:
        outcome = await self.judge.in_full(path)
        results = outcome.results
        if suppression.MARKER.search(text := self._text(path)):
            running = self._running if _is_whole(outcome, path) else set()
            results = tuple(suppression.apply_comments(text, path, results, running))
        if self.options.list_all:
            return Outcome(results=results, notices=outcome.notices)
        return Outcome(
            results=tuple(result for result in results if result.refuted),
            unlisted=Tally.of(result for result in results if not result.refuted),
            notices=outcome.notices,
        )

    async def _in_scope(
        self, path: str, results: list[VerificationResult]
    ) -> tuple[list[VerificationResult], list[VerificationResult]]:
        if not self.parents:
            return results, []
        return await attribution.answered_for(path, results, self.parents, self._verdicts_before)

    async def _verdicts_before(
        self, parent: Parent, path: str, identities: set[tuple[str, str, str]]
    ) -> list[VerificationResult]:
        text = parent.judge.project.text(path) or ""
        if not suppression.MARKER.search(text):
            return await parent.judge.some(path, lambda claim: claim.identity in identities)
        results = (await parent.judge.in_full(path)).results
        return suppression.apply_comments(text, path, results, self._running)

    async def _finished(
        self, path: str, results: list[VerificationResult]
    ) -> list[VerificationResult]:
        """In order, under the path's settings, with fixes confirmed and the lines to show."""
        settings = self.session.settings
        results = sorted(
            map(self._path_settings.apply, results),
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
        read = {path for path, outcome in outcomes.items() if _is_whole(outcome, path)}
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

    def _text(self, path: str) -> str:
        try:
            return self.session.target.head.text(path) or ""
        except UnreadableFileError:
            return ""


def _is_whole(outcome: Outcome, path: str) -> bool:
    """Whether every claim of a document was found and looked up."""
    return not any(notice.path == path for notice in outcome.notices)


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
