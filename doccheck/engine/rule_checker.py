"""Runs the installed rules, with the cache and the workers."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from doccheck.engine import rule_steps
from doccheck.engine.checker import Assignment, Outcome, Request, crashed, unreadable
from doccheck.engine.document_cache import DocumentCache, Share, claim_entries
from doccheck.engine.echoes import echoes, has_echo
from doccheck.engine.excusing import is_weakly_excused
from doccheck.engine.floods import supported_groups
from doccheck.engine.overlaps import counted_once
from doccheck.engine.survey import Survey
from doccheck.engine.workers import read_ahead
from doccheck.errors import ToolError, UnreadableFileError
from doccheck.index.project import Project
from doccheck.index.recording import Step, Trail, keys_of
from doccheck.index.scripts import reading_conventions
from doccheck.models import Claim, Notice, Reason, Tally, VerificationResult, digest
from doccheck.rules.catalogue import catalogue
from doccheck.rules.rule import Rule

CLAIMS_IN_A_BATCH = 50_000
"""Rules prepare this many claims at once. It bounds the memory that they take."""
FEW_FILES = 5
"""Up to here, new files are read only if their verdicts turn out to need it."""

Judge = Callable[[list[Claim], Project, list[Notice]], list[VerificationResult]]
"""Gives each claim its verdict, and adds to the notices."""


@dataclass
class _Reading:
    """A document's claims, and what has gone wrong with them."""

    request: Request
    claims: list[Claim] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    shares: dict[str, Share] = field(default_factory=dict)
    """Those that still hold. Their rules' claims are left out of `claims`."""
    steps: defaultdict[str | None, set[Step]] = field(default_factory=lambda: defaultdict(set))
    """The look-ups behind the verdicts, by rule."""
    is_separable: bool = True
    """Whether each claim gave way only to claims of its own rule, as a plugin's may not."""


class RuleChecker:
    """The verdicts of rules from the catalogue.

    Args:
        rules: The rules to run.
        workers: How many processes may read files.
        judge: Takes the place of the rules' own look-ups and verdicts. It sees every claim on
            every run, so only claims and facts come from the cache.
    """

    follows_change = False

    def __init__(self, rules: Sequence[Rule], workers: int = 1, judge: Judge | None = None) -> None:
        self._rules = {rule.id: rule for rule in rules}
        self._workers, self._judge = workers, judge
        self._key = digest(*self._rules, *catalogue().plugins)
        self._survey: Survey | None = None

    def check(self, assignment: Assignment) -> dict[str, Outcome]:
        project, paths = assignment.project, assignment.paths
        stored = DocumentCache(project, self._key)
        survey = self._survey = Survey(stored, assignment.scope)
        new = [path for path in paths if not (survey.has(path) or stored.has_claims(path))]
        if len(new) > FEW_FILES:
            read_ahead(stored, list(self._rules), new, self._workers, assignment.progress)
        counted = [p for p in paths if not (self._judge or assignment.needs_every_result(p))]
        outcomes = survey.outcomes(stored, counted)
        unread = [path for path in paths if path not in outcomes]
        for batch in self._batches(project, [Request(path) for path in unread], set(counted)):
            for reading in batch:
                path = reading.request.path
                whole = self._check_whole(stored, reading)
                outcomes[path] = whole if assignment.needs_every_result(path) else _abridged(whole)
                assignment.progress("Checking", len(outcomes), len(paths))
            if len(outcomes) < len(paths):
                project.forget()
        if paths and not self._judge:
            # Asking for the entry of a file whose reader crashed would crash once more.
            survey.renew([p for p in paths if not any(n.fatal for n in outcomes[p].notices)])
        return {path: outcomes[path] for path in paths}

    def recheck(
        self, project: Project, requests: Sequence[Request]
    ) -> dict[str, list[VerificationResult]]:
        stored, answers = DocumentCache(project, self._key), {}
        asked = {
            request.path: request.identities
            for request in requests
            if request.identities is not None and request.text is None and not self._judge
        }
        paths = list(asked)
        outcomes = self._survey.outcomes(stored, paths) if self._survey else stored.outcomes(paths)
        for path, known in outcomes.items():
            if asked[path] <= {result.claim.identity for result in known.results}:
                answers[path] = list(known.results)
        for batch in self._batches(project, [r for r in requests if r.path not in answers]):
            answers |= {each.request.path: self._verdicts(project, each) for each in batch}
        return answers

    def _check_whole(self, stored: DocumentCache, reading: _Reading) -> Outcome:
        project, path = stored.project, reading.request.path
        results = counted_once(self._verdicts(project, reading))
        by_rule = {rule: keys_of(Trail(steps)) for rule, steps in reading.steps.items()}
        # A result shows lines of the doc and the code, so it depends on where they stand.
        with project.recording() as shown:
            for result in filter(_is_listed, results):
                for source in (path, *(item.source for item in result.evidence)):
                    project.record("text", source)
        kept = reading.shares.values()
        look_ups = sorted(set(shown).union(*by_rule.values(), *(each.look_ups for each in kept)))
        needed = [unreadable(*item) for item in project.unreadable(look_ups).items()]
        outcome = Outcome(
            results=tuple(results),
            unlisted=sum((each.outcome.unlisted for each in kept), Tally()),
            unlisted_groups=tuple(pair for each in kept for pair in each.outcome.unlisted_groups),
            notices=(*reading.notices, *needed),
        )
        has_failed = any(result.reason is Reason.CRASH for result in results)
        is_sound = not has_failed and not any(notice.fatal for notice in outcome.notices)
        if is_sound and not self._judge:
            shares = reading.shares | _shares(results, by_rule) if reading.is_separable else {}
            stored.store_outcome(path, _abridged(outcome), look_ups, shares)
        return outcome

    def _verdicts(self, project: Project, reading: _Reading) -> list[VerificationResult]:
        results: list[VerificationResult] = []
        claims: list[Claim] = []
        for claim in reading.claims:
            try:
                with project.recording_into(reading.steps[claim.rule]):
                    expanded = rule_steps.expand(claim, project, reading.request.text)
                reading.is_separable &= all(each.rule == claim.rule for each in expanded)
                claims += expanded
            except Exception as error:
                results.append(_crash(claim, error, reading.notices))
        request = reading.request
        # An echo is found from its origin, which need not have been asked for.
        needs_all = has_echo(subject for *_, subject in request.identities or ())
        wanted = claims if needs_all else list(filter(request.matches, claims))
        if self._judge:
            with project.recording_into(reading.steps[None]):
                return results + self._judge(wanted, project, reading.notices)
        verdicts = [self._verdict(claim, project, reading) for claim in wanted]
        verdicts += self._echoes(project, reading, verdicts)
        return results + [each for each in verdicts if request.matches(each.claim)]

    def _echoes(
        self, project: Project, reading: _Reading, verdicts: list[VerificationResult]
    ) -> list[VerificationResult]:
        read = rule_steps.reader(project, reading.request.path, reading.request.text)
        findings = [each for each in verdicts if each.refuted]
        steps: set[Step] = set()
        try:
            with project.recording_into(steps):
                found = list(echoes(project, findings, read))
        except Exception as error:
            found = [_crash(findings[0].claim, error, reading.notices)]
        for rule in {each.claim.rule for each in findings}:
            reading.steps[rule] |= steps
        return found

    def _verdict(self, claim: Claim, project: Project, reading: _Reading) -> VerificationResult:
        try:
            with project.recording_into(reading.steps[claim.rule]):
                return rule_steps.decide(self._rules, claim, rule_steps.look_up(claim, project))
        except Exception as error:
            return _crash(claim, error, reading.notices)

    def _batches(
        self, project: Project, requests: Sequence[Request], counted: Container[str] = ()
    ) -> Iterator[list[_Reading]]:
        """The documents' claims, once the rules have prepared for them. Each list is used again.

        Of the documents in `counted`, a count will do for the claims that are no findings.
        """
        stored = DocumentCache(project, self._key)
        batch: list[_Reading] = []
        size = 0
        for number, request in enumerate(requests, 1):
            reading = self._read(stored, request)
            batch.append(reading)
            if request.identities is not None:
                # A claim gives way only to claims of its own rule, and that may cost a parse.
                asked = {rule for rule, *_ in request.identities}
                reading.claims = [claim for claim in reading.claims if claim.rule in asked]
            elif request.path in counted and reading.claims:
                reading.shares = stored.shares(request.path)
                reading.claims = [c for c in reading.claims if c.rule not in reading.shares]
            size += len(reading.claims)
            if size >= CLAIMS_IN_A_BATCH or number == len(requests):
                self._prepare(project, batch)
                yield batch
                batch.clear()
                size = 0

    def _prepare(self, project: Project, batch: list[_Reading]) -> None:
        claims = [claim for reading in batch for claim in reading.claims]
        failures = rule_steps.prepare(self._rules.values(), claims, project)
        for reading in batch:
            used = {claim.rule for claim in reading.claims}
            reading.notices += (note for rule, note in failures.items() if rule in used)

    def _read(self, stored: DocumentCache, request: Request) -> _Reading:
        path, text = request.path, request.text
        key = stored.claims_key(path, text)
        if (claims := stored.claims(key)) is not None:
            return _Reading(request, claims)
        try:
            text = stored.project.snapshot.text(path) if text is None else text
            conventions = reading_conventions(stored.project, path)
            claims, crashes = rule_steps.find_claims(
                self._rules.values(), text or "", path, conventions
            )
        except UnreadableFileError as error:
            return _Reading(request, notices=[unreadable(path, error)])
        except Exception as error:
            return _Reading(request, notices=[crashed("the reader", path, error)])
        if not crashes:
            stored.project.cache.update(claim_entries(key, claims))
        return _Reading(request, claims, crashes)


def _crash(claim: Claim, error: Exception, notices: list[Notice]) -> VerificationResult:
    if isinstance(error, ToolError):
        notices.append(Notice(message=str(error)))
    else:
        notices.append(crashed(f"rule {claim.rule}", claim.source_path, error))
    return rule_steps.undecided(claim, Reason.CRASH, notices[-1].message)


def _is_listed(result: VerificationResult) -> bool:
    """Whether a result is a finding, or may yet become one."""
    return result.refuted or is_weakly_excused(result)


def _abridged(outcome: Outcome) -> Outcome:
    unlisted = [result for result in outcome.results if not _is_listed(result)]
    return Outcome(
        results=tuple(filter(_is_listed, outcome.results)),
        unlisted=outcome.unlisted + Tally.of(unlisted),
        unlisted_groups=(*outcome.unlisted_groups, *supported_groups(unlisted).items()),
        notices=outcome.notices,
    )


def _shares(
    results: Sequence[VerificationResult], look_ups: Mapping[str | None, list[str]]
) -> dict[str, Share]:
    """Those of the rules that have no result to list. Both `look_ups` and they are by rule."""
    by_rule = defaultdict(list)
    for result in results:
        by_rule[result.claim.rule].append(result)
    return {
        rule: Share(_abridged(Outcome(results=tuple(by_rule[rule]))), keys)
        for rule, keys in look_ups.items()
        if rule and not any(map(_is_listed, by_rule[rule]))
    }
