"""Joins pieces of evidence that show the same lines."""

from collections.abc import Iterable

from doccheck.models import Evidence, Span


def merged(evidence: Iterable[Evidence]) -> list[Evidence]:
    """In the given order. A piece that overlaps an earlier one becomes a part of it."""
    kept: list[Evidence] = []
    for item in evidence:
        place = len(kept)
        for index in reversed(range(len(kept))):
            if union := _union(kept[index], item):
                item, place = union, index
                del kept[index]
        kept.insert(place, item)
    return kept


def best_of(evidence: Iterable[Evidence], limit: int) -> list[Evidence]:
    """The most relevant pieces, with no line shown twice."""
    return merged(sorted(evidence, key=lambda item: -item.relevance))[:limit]


def _union(one: Evidence, other: Evidence) -> Evidence | None:
    if one.source != other.source:
        return None
    ours, theirs = _by_number(one), _by_number(other)
    if not ours or not theirs:
        return one if other.content in one.content else None
    if ours.keys().isdisjoint(theirs):
        return None
    lines = theirs | ours
    first, last = min(lines), max(lines)
    content = "\n".join(lines[number] for number in range(first, last + 1))
    return one.model_copy(
        update={"content": content, "span": Span(first, 1, last, len(lines[last]) + 1)}
    )


def _by_number(item: Evidence) -> dict[int, str]:
    return dict(enumerate(item.content.split("\n"), item.span.line)) if item.span else {}
