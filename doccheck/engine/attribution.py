"""Compares the head's results with the base's, to tell which of them a change is to blame for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from doccheck.engine import excusing
from doccheck.engine.checker import Checker, Identity, Parent, Request, recheck
from doccheck.engine.marking import Marker
from doccheck.index.project import Project
from doccheck.models import INFERENCE, PROOF, Claim, Reason, Verdict, VerificationResult

Results = Mapping[str, Sequence[VerificationResult]]
"""By the path of their document."""


def changed_lines(path: str, parents: Sequence[Parent]) -> set[int]:
    """The lines that no parent has."""
    return set.intersection(*(parent.base.changed_lines(path) for parent in parents))


def is_touched(claim: Claim, lines: set[int]) -> bool:
    """Whether one of the lines is in the claim's paragraph, example or docstring."""
    first, last = claim.lines
    if last - first > len(lines):
        return any(first <= line <= last for line in lines)
    return not lines.isdisjoint(range(first, last + 1))


@dataclass
class _Before:
    """What the parents said of the claims that the head refutes in one document."""

    findings: Counter[Identity] = field(default_factory=Counter)
    sections: set[tuple[Identity, str]] = field(default_factory=set)
    lines: set[tuple[Identity, str]] = field(default_factory=set)
    """The text of the lines that the findings stood on."""
    held: dict[Identity, set[str]] = field(default_factory=dict)
    """The supported claims, with the names of the excuses that they had."""


class Comparison:
    """The base's verdicts on the claims that are in doubt at the head."""

    def __init__(
        self, head: Project, parents: Sequence[Parent], checkers: Sequence[Checker], marker: Marker
    ) -> None:
        self._head, self._parents, self._checkers, self._marker = head, parents, checkers, marker
        self._before: dict[str, _Before] = {}
        self._changed_lines: dict[str, set[int]] = {}

    def consult(self, results: Results) -> None:
        """Checks, at each parent, the claims that these results refute or weakly excuse."""
        doubts = {
            path: identities
            for path, own in results.items()
            if (identities := frozenset(r.claim.identity for r in own if _is_in_doubt(r)))
            or self._marker.needs_every_result(self._head, path)
        }
        for parent in self._parents:
            formers = {
                former: path
                for path in doubts
                if (former := parent.base.former_path(path)) and parent.base.is_document(former)
            }
            answers = self._verdicts(parent, {f: doubts[path] for f, path in formers.items()})
            for former, verdicts in answers.items():
                _note(self._before.setdefault(formers[former], _Before()), parent, verdicts)

    def overruled(
        self, path: str, results: Sequence[VerificationResult]
    ) -> list[VerificationResult]:
        """The results without the weak excuses of claims that held until the change."""
        return [
            excusing.overrule(result)
            if excusing.is_weakly_excused(result) and self._held_until_now(path, result)
            else result
            for result in results
        ]

    def split(
        self, results: Results, reached: set[str]
    ) -> tuple[dict[str, list[VerificationResult]], list[VerificationResult]]:
        """The results in the change's scope by path, and all the others.

        Args:
            results: The head's.
            reached: The ids of claims that were checked because the change bears on them.
        """
        inside: dict[str, list[VerificationResult]] = {}
        outside: list[VerificationResult] = []
        suspects: list[tuple[str, int]] = []
        for path, own in results.items():
            kept = inside[path] = []
            before, lines = self._before.get(path, _Before()), self._lines(path)
            older = before.findings.copy()
            for result in _baseline_first(sorted(own, key=lambda r: self._newness(path, r))):
                claim = result.claim
                is_near = bool(lines) and is_touched(claim, lines)
                if not result.refuted or result.suppressed == "comment":
                    is_reached = bool(reached) and claim.id in reached
                    (kept if is_near or is_reached or result.cause else outside).append(result)
                elif result.cause:
                    kept.append(result)
                elif older[claim.identity] > 0:
                    older[claim.identity] -= 1
                    if not is_near or len(self._parents) > 1:
                        outside.append(result)
                    elif (claim.identity, _line_of(self._head, claim)) in before.lines:
                        kept.append(_as_warning(result))
                    else:
                        kept.append(result)
                elif self._held_until_now(path, result):
                    kept.append(_proved(result))
                else:
                    if claim.rule and lines and not result.suppressed:
                        suspects.append((path, len(kept)))
                    kept.append(result)
        departed = self._departed(results) if suspects else Counter()
        for path, index in suspects:
            trace = _trace(self._head, inside[path][index].claim)
            if departed[trace] > 0:
                departed[trace] -= 1
                inside[path][index] = _as_warning(inside[path][index])
        return inside, outside

    def _verdicts(
        self, parent: Parent, wanted: Mapping[str, frozenset[Identity] | None]
    ) -> dict[str, list[VerificationResult]]:
        project, marker = parent.project, self._marker
        requests = [
            Request(path, None if marker.needs_every_result(project, path) else identities)
            for path, identities in wanted.items()
        ]
        return {
            path: marker.with_comments(project, path, marker.decisions.apply(path, results), True)
            for path, results in recheck(self._checkers, project, requests).items()
        }

    def _departed(self, results: Results) -> Counter[tuple[str, ...]]:
        """The findings of the base that are no longer where they stood."""
        departed: Counter[tuple[str, ...]] = Counter()
        for parent in self._parents:
            base = parent.base
            edited = [
                path
                for path in sorted(base.changed_paths)
                if base.snapshot.is_file(path) and base.is_document(path)
            ]
            remaining = Counter(
                (base.former_path(path), result.claim.identity)
                for path in base.changed_paths & results.keys()
                for result in results[path]
                if result.refuted
            )
            for path, verdicts in self._verdicts(parent, dict.fromkeys(edited)).items():
                for claim in (verdict.claim for verdict in verdicts if verdict.refuted):
                    remaining[path, claim.identity] -= 1
                    if remaining[path, claim.identity] < 0:
                        departed[_trace(parent.project, claim)] += 1
        return departed

    def _lines(self, path: str) -> set[int]:
        if path not in self._changed_lines:
            self._changed_lines[path] = changed_lines(path, self._parents)
        return self._changed_lines[path]

    def _was_rewritten(self, path: str, claim: Claim) -> bool:
        return claim.span is not None and claim.span.line in self._lines(path)

    def _held_until_now(self, path: str, result: VerificationResult) -> bool:
        """Someone who edits the very line, or adds an excuse, names the old thing on purpose."""
        before, claim = self._before.get(path, _Before()), result.claim
        return (
            claim.identity in before.held
            and before.held[claim.identity] >= {each.name for each in claim.excuses}
            and claim.identity not in before.findings
            and not self._was_rewritten(path, claim)
        )

    def _newness(self, path: str, result: VerificationResult) -> tuple[bool, ...]:
        """Of several equal findings, which is least likely to be one that the base had."""
        claim, before = result.claim, self._before.get(path)
        if before is None or not result.refuted:
            return ()
        has_moved = (claim.identity, claim.section) not in before.sections
        return self._was_rewritten(path, claim), is_touched(claim, self._lines(path)), has_moved


def _is_in_doubt(result: VerificationResult) -> bool:
    return (result.refuted and not result.cause) or excusing.is_weakly_excused(result)


def _note(before: _Before, parent: Parent, verdicts: Sequence[VerificationResult]) -> None:
    refuted = [verdict for verdict in verdicts if verdict.refuted]
    before.findings |= Counter(r.claim.identity for r in refuted if not r.suppressed)
    before.sections |= {(r.claim.identity, r.claim.section) for r in refuted}
    before.lines |= {(r.claim.identity, _line_of(parent.project, r.claim)) for r in refuted}
    for claim in (r.claim for r in verdicts if r.verdict is Verdict.SUPPORTS):
        before.held.setdefault(claim.identity, set()).update(each.name for each in claim.excuses)
    for claim in (r.claim for r in verdicts if r.reason is Reason.EXCUSED):
        before.held.pop(claim.identity, None)


def _line_of(project: Project, claim: Claim) -> str:
    """The words of a claim's first line, however it is indented."""
    if claim.cell:
        return " ".join(claim.cell.lines.partition("\n")[0].split())
    line = claim.span.line if claim.span else 0
    return " ".join(project.lines(claim.source_path, line, line).split())


def _trace(project: Project, claim: Claim) -> tuple[str, ...]:
    """What stays the same when a claim moves to another file, or its owner is renamed."""
    rule, _, subject = claim.identity
    return rule, subject, _line_of(project, claim)


def _baseline_first(results: list[VerificationResult]) -> Iterator[VerificationResult]:
    """Of equal findings, the baseline took the topmost. It is meant for the oldest."""
    allowed = Counter(r.claim.identity for r in results if r.suppressed == "baseline")
    for result in results:
        identity = result.claim.identity
        if identity in allowed and result.refuted and result.suppressed in (None, "baseline"):
            allowed[identity] -= 1
            mark = "baseline" if allowed[identity] >= 0 else None
            result = result.model_copy(update={"suppressed": mark})
        yield result


def _as_warning(result: VerificationResult) -> VerificationResult:
    """An older error that the author only came near, or carried along."""
    return result.model_copy(update={"confidence": min(result.confidence, INFERENCE)})


def _proved(result: VerificationResult) -> VerificationResult:
    """A rule's guess at what a claim is about is right if the claim held until this change."""
    if result.claim.rule is None or result.confidence >= PROOF:
        return result
    fix = next((item.replacement for item in result.evidence if item.replacement), None)
    return result.model_copy(update={"confidence": PROOF, "fix": fix})
