"""Reports once what fails wholesale.

When most claims of one form fail, in a project or against one target, doccheck has more likely
misread the form than found that many mistakes. A rule takes part by `Query.form_and_target`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from doccheck.engine.checker import Checker, Group, Outcome, Parent, Request, recheck
from doccheck.models import INFERENCE, Reason, Verdict, VerificationResult
from doccheck.rules.query import Query

SMALLEST_FLOOD = 10
"""Different claims. One mistake that was copied to many pages is no flood."""


def supported_groups(results: Iterable[VerificationResult]) -> Counter[Group]:
    """How many supported claims each group has. The cache keeps this in place of the claims."""
    supported = (result for result in results if result.verdict is Verdict.SUPPORTS)
    return Counter(group for result in supported for group in _groups(result))


class Floods:
    """The groups in which most claims fail at the head, suppressed ones included.

    Args:
        outcomes: What the checkers said of each document.
    """

    def __init__(self, outcomes: Mapping[str, Sequence[Outcome]]) -> None:
        self._supported: dict[str, Counter[Group]] = {}
        failures: dict[Group, list[VerificationResult]] = {}
        for path, own in outcomes.items():
            results = [result for outcome in own for result in outcome.results]
            counts = self._supported[path] = supported_groups(results)
            for outcome in own:
                counts.update(dict(outcome.unlisted_groups))
            # The type checker may refute the same words once more.
            once = {(each.rule, each.claim.span): each for each in filter(_may_be_misread, results)}
            for result in once.values():
                for group in _groups(result):
                    failures.setdefault(group, []).append(result)
        totals: Counter[Group] = Counter()
        for counts in self._supported.values():
            totals.update(counts)
        self._sizes = {
            group: (len(failed), len(failed) + totals[group])
            for group, failed in failures.items()
            if len(failed) > totals[group] and len(set(map(_mistake, failed))) >= SMALLEST_FLOOD
        }

    def fold(
        self,
        results: Sequence[VerificationResult],
        parents: Sequence[Parent],
        checkers: Sequence[Checker],
    ) -> list[VerificationResult]:
        """The results with each flood's first finding as a warning, and its others undecided."""
        members = {
            index: group
            for index, result in enumerate(results if self._sizes else ())
            if _may_be_misread(result) and not (result.suppressed or result.reviewed)
            if (group := next((each for each in _groups(result) if each in self._sizes), None))
        }
        for parent in parents:
            for index in self._broken_by_change(results, list(members), parent, checkers):
                del members[index]
        kept, reported = list(results), set()
        for index, group in members.items():
            summary = _summary(group, *self._sizes[group])
            kept[index] = (folded if group in reported else _warning)(results[index], summary)
            reported.add(group)
        return kept

    def _broken_by_change(
        self,
        results: Sequence[VerificationResult],
        suspects: Sequence[int],
        parent: Parent,
        checkers: Sequence[Checker],
    ) -> Iterator[int]:
        """Those that held at the base, or stand in a document where the change lost such claims."""
        paths = sorted({results[index].claim.source_path for index in suspects})
        formers = {path: former for path in paths if (former := parent.base.former_path(path))}
        before = recheck(checkers, parent.project, list(map(Request, formers.values())))
        held, lost = set(), Counter[tuple[str, str]]()
        for path, former in formers.items():
            supported = [result for result in before[former] if result.verdict is Verdict.SUPPORTS]
            held |= {(path, result.claim.identity) for result in supported}
            change = supported_groups(supported)
            change.subtract(self._supported.get(path, {}))
            for group, count in change.items():
                lost[path, group.rule] += 0 if group.target else count
        for index in suspects:
            path, claim = results[index].claim.source_path, results[index].claim
            if (path, claim.identity) in held or lost[path, results[index].rule] > 0:
                yield index


def _groups(result: VerificationResult) -> Iterator[Group]:
    """The claims of its form in the whole project, then those against its target."""
    query = result.claim.payload
    form, target = query.form_and_target() if isinstance(query, Query) else ("", "")
    if form:
        yield Group(result.rule, form)
        if target:
            yield Group(result.rule, form, target)


def _mistake(result: VerificationResult) -> object:
    claim = result.claim
    is_own = isinstance(claim.payload, Query) and claim.payload.floods_by_place
    return (claim.source_path, claim.span) if is_own else claim.identity


def _may_be_misread(result: VerificationResult) -> bool:
    """What history shows to have been right once was read rightly."""
    return result.refuted and not any(
        item.commit is not None or item.cause or item.replacement for item in result.evidence
    )


def _summary(group: Group, failed: int, total: int) -> str:
    against = f" that lead to `{group.target}`" if group.target else ""
    return f"{failed} of the {total} {group.form}{against} fail, so doccheck may misread them"


def _warning(result: VerificationResult, summary: str) -> VerificationResult:
    return result.model_copy(
        update={
            "confidence": min(result.confidence, INFERENCE),
            "explanation": f"{result.explanation}; {summary}",
            "hint": "`--show-undecided` lists the others, and `doccheck baseline` accepts them all",
        }
    )


def folded(result: VerificationResult, summary: str) -> VerificationResult:
    """A finding that another stands for."""
    return VerificationResult(
        claim=result.claim,
        verdict=Verdict.NOT_ENOUGH_INFO,
        reason=Reason.FLOOD,
        explanation=f"{result.explanation}; {summary}",
        evidence=result.evidence,
        excerpt=result.excerpt,
    )
