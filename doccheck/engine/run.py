"""The one engine: from a scope and its checkers to a report."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from doccheck.documents import read_document
from doccheck.documents.conventions import DEFAULTS
from doccheck.engine import baseline, fixing, stale_places, suppression
from doccheck.engine.attribution import Comparison, changed_lines
from doccheck.engine.checker import Assignment, Checker, Outcome, Parent, Progress, Request, recheck
from doccheck.engine.clusters import tone_down_clusters
from doccheck.engine.decisions import Decision, Decisions
from doccheck.engine.document_cache import has_only_docstring_claims
from doccheck.engine.floods import Floods
from doccheck.engine.lost_support import lost_support
from doccheck.engine.marking import Marker
from doccheck.engine.overlaps import without_duplicates
from doccheck.engine.repeats import fold_repeats
from doccheck.engine.rule_steps import NO_SPAN
from doccheck.engine.selection import select
from doccheck.engine.session import Session
from doccheck.engine.unread_settings import unread_settings
from doccheck.errors import UnreadableFileError
from doccheck.models import (
    STATEMENT_RULE,
    Notice,
    RelatedParagraph,
    Tally,
    TruthfulnessReport,
    VerificationResult,
)
from doccheck.repo.ignoring import matcher
from doccheck.rules.catalogue import catalogue, enabled_rules
from doccheck.rules.rule import Rule


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    list_all: bool = True
    """Whether the report lists the rules' claims that are no findings, or only counts them."""
    list_related: bool = False
    """Whether a report on a change lists the paragraphs to reread."""
    fold_floods: bool = True
    """Whether a form that mostly fails, and a warning with many places, are reported once."""
    workers: int = 1
    progress: Progress = lambda stage, done, total: None


@dataclass
class _Checked:
    """What the checkers have said, by document."""

    results: dict[str, list[VerificationResult]]
    unlisted: Tally
    notices: list[Notice]
    reached: set[str]
    """The ids of the claims that were checked because the change bears on them."""
    outcomes: dict[str, list[Outcome]] = field(default_factory=dict)


class Run:
    """Scope, decisions, comments, the baseline and the base, applied once to every result."""

    def __init__(self, session: Session, rules: Sequence[Rule], checkers: Sequence[Checker]):
        self._session, self._rules, self._checkers = session, rules, checkers
        self._selection = select(session.target, session.settings, session.cache)
        self._head = session.head_project()
        self._parents = [Parent(base, session.base_project(base)) for base in session.target.bases]
        name = session.settings.decisions
        # A model may overlook a claim, so its silence never makes a comment or an entry stale.
        running = {rule.id for rule in rules} - {STATEMENT_RULE}
        self.marker = Marker(Decisions.parse(session.stored_file(name), name), running)
        self.baseline = baseline.Matching([])
        """How the baseline fared. Set by `report`."""

    def report(self, options: RunOptions) -> TruthfulnessReport:
        settings = self._session.settings
        stored = self._session.stored_file(settings.baseline)
        accepted = baseline.parse(stored, settings.baseline) if stored is not None else Counter()
        is_empty_change = any(not parent.base.changed_paths for parent in self._parents)
        paths = [] if is_empty_change else self._selection.documents
        checked = self._check(paths, options)
        notices = [*catalogue().notices, *self._selection.notices, *checked.notices]
        notices += unread_settings(self._session.target, paths)
        whole = set(paths) - {notice.path for notice in checked.notices}

        results = {p: self.marker.decisions.apply(p, own) for p, own in checked.results.items()}
        lapsed = self.marker.decisions.lapsed(r for own in results.values() for r in own)
        notices += _about_lapsed(lapsed, settings.decisions)
        comparison = Comparison(self._head, self._parents, self._checkers, self.marker)
        if self._parents and not is_empty_change:
            notices += self._add_stale_places(results, paths)
            comparison.consult(results)
            results = {path: comparison.overruled(path, own) for path, own in results.items()}
            self._add_lost_support(results, paths)
        commented = [
            result
            for path, own in results.items()
            for result in self.marker.with_comments(self._head, path, own, path in whole)
        ]
        self.baseline = baseline.match(accepted, commented, self._head)
        results, unlisted = _by_document(self.baseline.results), checked.unlisted
        if self._parents:
            results, outside = comparison.split(results, checked.reached)
            unlisted += Tally.of(result for result in outside if not result.refuted)
        else:
            self.baseline.stale = self._stale_entries(whole, len(whole) == len(paths))
            notices += _about_stale(self.baseline.stale, settings.baseline)

        finished = self._finished(results)
        if options.fold_floods:
            finished = Floods(checked.outcomes).fold(finished, self._parents, self._checkers)
            # A change answers for each of its places.
            if not self._parents:
                finished = fold_repeats(tone_down_clusters(finished, self._head))
        listed: list[VerificationResult] = []
        counted: list[VerificationResult] = []
        for result in finished:
            is_listed = options.list_all or result.refuted or not result.claim.rule
            (listed if is_listed else counted).append(result)
        self._head.keep_answers()
        notices += self._head.history.notices
        return TruthfulnessReport(
            results=tuple(listed),
            unlisted=unlisted + Tally.of(counted),
            of_change=Tally.of([*listed, *counted]) if self._parents else None,
            threshold=settings.threshold,
            scope=self._session.target.description,
            documents=len(paths),
            notices=in_order(notices),
            related=self._related(paths) if options.list_related else (),
            skipped=tuple(self._selection.skipped),
            history_missing=self._head.history.is_cut_short,
            rules=tuple(rule.help for rule in enabled_rules(settings)),
        )

    def _check(self, paths: Sequence[str], options: RunOptions) -> _Checked:
        assignment = Assignment(
            project=self._head,
            paths=paths,
            scope=repr(sorted(self._session.target.paths)),
            parents=self._parents,
            needs_every_result=lambda path: (
                options.list_all
                or (self._session.target.touches(path) and self._may_be_near_claims(path))
                or self.marker.needs_every_result(self._head, path)
            ),
            progress=options.progress,
        )
        checked = _Checked({path: [] for path in paths}, Tally(), [], set())
        for checker in self._checkers:
            for path, outcome in checker.check(assignment).items():
                checked.results[path] += outcome.results
                checked.outcomes.setdefault(path, []).append(outcome)
                checked.unlisted += outcome.unlisted
                checked.notices += outcome.notices
                if checker.follows_change:
                    checked.reached.update(result.claim.id for result in outcome.results)
        return checked

    def _may_be_near_claims(self, path: str) -> bool:
        """Whether an edit of a file may count as one of its claims. One of plain code doesn't."""
        if not has_only_docstring_claims(self._head, path):
            return True
        try:
            module = read_document(self._head.text(path) or "", path, DEFAULTS)
        except UnreadableFileError:
            return True
        lines = changed_lines(path, self._parents)
        extents = {module.lines_of(block) for block in module.blocks}
        return any(not lines.isdisjoint(range(first, last + 1)) for first, last in extents)

    def _add_stale_places(
        self, results: dict[str, list[VerificationResult]], documents: Sequence[str]
    ) -> list[Notice]:
        settings, target = self._session.settings, self._session.target
        places, crashes = stale_places.find_stale(self._rules, self._head, self._parents, documents)
        is_excluded = matcher(settings.exclude)
        is_included = matcher(settings.include and (*settings.include, *settings.extend_include))
        for path, own in _by_document(places).items():
            is_wanted = not is_excluded(path) and (not settings.include or is_included(path))
            if target.covers(path) and is_wanted:
                ruled = self.marker.decisions.apply(path, own)
                results[path] = stale_places.merge(results.get(path, []), ruled)
        return crashes

    def _add_lost_support(
        self, results: dict[str, list[VerificationResult]], documents: Sequence[str]
    ) -> None:
        # In a merge, what one parent lacks is no doing of the author's.
        if len(self._parents) > 1:
            return
        read = {path: results[path] for path in documents}
        for warning in lost_support(self._head, self._parents[0], self._checkers, read):
            own = results[warning.claim.source_path]
            own[:] = [result for result in own if result.claim != warning.claim]
            own += self.marker.decisions.apply(warning.claim.source_path, [warning])

    def _related(self, documents: Sequence[str]) -> tuple[RelatedParagraph, ...]:
        from doccheck.engine.related import related_paragraphs

        return related_paragraphs(self._head, self._parents[0], documents) if self._parents else ()

    def _finished(self, results: dict[str, list[VerificationResult]]) -> list[VerificationResult]:
        """In order, under their path's settings, with fixes confirmed and the lines to show."""
        settings = self._session.settings
        by_path = suppression.PathSettings(settings)
        finished = []
        for path in sorted(results):
            own = sorted(
                map(by_path.apply, without_duplicates(results[path])),
                key=lambda result: (result.claim.span or NO_SPAN, result.rule),
            )
            if any(result.fix is not None for result in own):
                own = fixing.confirm(self._checkers, self._head, path, own)
            for result in own:
                span, update = result.claim.span, dict[str, object]()
                if result.claim.cell:
                    update["excerpt"] = result.claim.cell.lines
                elif span:
                    update["excerpt"] = self._head.lines(path, span.line, span.end_line)
                if not settings.include_model_votes:
                    update["votes"] = ()
                if not settings.include_explanations and not result.refuted:
                    update["explanation"] = ""
                finished.append(result.model_copy(update=update))
        return finished

    def _stale_entries(self, read: set[str], has_read_all: bool) -> Counter[baseline.Key]:
        target = self._session.target
        is_everything = has_read_all and "" in target.paths
        candidates = Counter(
            {
                key: count
                for key, count in self.baseline.unmatched.items()
                if key.rule in self.marker.running
                and (key.path in read or (is_everything and not target.head.is_file(key.path)))
            }
        )
        identities = frozenset(key[1:] for key in candidates)
        paths = {key.path for key in candidates}
        requests = [Request(path, identities) for path in sorted(paths if paths <= read else read)]
        answers = recheck(self._checkers, self._head, requests)
        results = [result for own in answers.values() for result in own]
        return baseline.stale_entries(candidates, results, target.head.is_file)


def in_order(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """Each notice once, by its path."""
    return tuple(sorted(set(notices), key=lambda notice: (notice.path or "", notice.message)))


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
