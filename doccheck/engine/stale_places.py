"""Runs the rules that start from what a change did to the code, and joins their results in."""

from collections.abc import Sequence

from doccheck.engine.checker import Parent, crashed
from doccheck.engine.excusing import excuse
from doccheck.index.project import Project
from doccheck.models import PROOF, Notice, VerificationResult
from doccheck.rules.change import Change
from doccheck.rules.rule import Rule


def find_stale(
    rules: Sequence[Rule], head: Project, parents: Sequence[Parent], documents: Sequence[str]
) -> tuple[list[VerificationResult], list[Notice]]:
    """What is stale against every parent, and a notice for each rule that crashed."""
    by_parent, crashes = [], []
    for parent in parents:
        change = Change(
            head=head,
            base=parent.project,
            changed_paths=parent.base.changed_paths,
            former_path=parent.base.former_path,
            changed_lines=parent.base.changed_lines,
            documents=documents,
        )
        results: list[VerificationResult] = []
        for rule in rules:
            try:
                results += map(excuse, rule.find_stale(change)) if rule.find_stale else ()
            except Exception as error:
                crashes.append(crashed(f"rule {rule.id}", None, error))
        by_parent.append({(r.claim.source_path, r.claim.span, r.rule): r for r in results})
    first, *others = by_parent
    return [r for key, r in first.items() if all(key in other for other in others)], crashes


def merge(
    results: Sequence[VerificationResult], stale: Sequence[VerificationResult]
) -> list[VerificationResult]:
    """One document's results, with each stale place.

    Where a rule already refutes the same words, its finding stays, so that it is the same one in
    a run on the whole repository. It gains the cause, the certainty and the fix.
    """
    merged = list(results)
    by_line: dict[int, list[int]] = {}
    for index, result in enumerate(merged):
        if result.refuted and result.claim.span:
            by_line.setdefault(result.claim.span.line, []).append(index)
    for place in stale:
        candidates = by_line.get(place.claim.span.line, []) if place.claim.span else []
        twin = next((index for index in candidates if _holds(merged[index], place)), None)
        if twin is None:
            merged.append(place)
        elif place.refuted and (place.confidence >= PROOF or place.rule == merged[twin].rule):
            # A finding with a cause isn't judged at the base, so only its own rule may doubt it.
            merged[twin] = _strengthened(merged[twin], place)
            candidates.remove(twin)
    return merged


def _holds(outer: VerificationResult, inner: VerificationResult) -> bool:
    a, b = outer.claim.span, inner.claim.span
    return bool(
        a and b and a.end_line == b.end_line and a.column <= b.column < b.end_column <= a.end_column
    )


def _strengthened(result: VerificationResult, place: VerificationResult) -> VerificationResult:
    assert result.claim.span and place.claim.span
    update: dict[str, object] = {"confidence": max(result.confidence, place.confidence)}
    if result.evidence:
        first, *rest = result.evidence
        update["evidence"] = (first.model_copy(update={"cause": place.cause}), *rest)
    else:
        update["evidence"] = place.evidence
    if place.fix is not None:
        text, start = result.claim.text, place.claim.span.column - result.claim.span.column
        fix = text[:start] + place.fix + text[start + len(place.claim.text) :]
        update |= {"fix": fix, "hint": place.hint}
    return result.model_copy(update=update)
