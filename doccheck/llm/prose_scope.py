"""Which prose a change answers for, worked out before any of it is sent to a model."""

from collections.abc import Sequence
from functools import cached_property

from doccheck.documents import Document
from doccheck.documents.passages import Passage, passages
from doccheck.engine import attribution
from doccheck.engine.checker import Parent
from doccheck.index.project import Project
from doccheck.llm.retrieval.retriever import retriever
from doccheck.llm.retrieval.sources import sources
from doccheck.models import Claim, Evidence


class ProseScope:
    """With no parents, everything. Otherwise edited claims, and those whose evidence changed."""

    def __init__(self, project: Project, parents: Sequence[Parent], max_evidence: int) -> None:
        self._project, self._parents, self._max_evidence = project, parents, max_evidence
        self._changed_lines: dict[str, set[int]] = {}

    def may_reach(self, path: str) -> bool:
        return not self._parents or bool(self._changed(path) or self._changed_code)

    def passages(self, document: Document) -> list[Passage]:
        whole = passages(document)
        if not self._parents:
            return whole
        reached = [
            block
            for passage in whole
            for block in passage.blocks
            if any(map(self.holds, Passage(document, (block,)).sentences()))
        ]
        return passages(document, reached)

    def holds(self, claim: Claim) -> bool:
        if not self._parents or self.is_edited(claim):
            return True
        return bool(self._changed_code) and any(
            map(self._is_changed, retriever(self._project).retrieve(claim, self._max_evidence))
        )

    def is_edited(self, claim: Claim) -> bool:
        return attribution.is_touched(claim, self._changed(claim.source_path))

    def _is_changed(self, item: Evidence) -> bool:
        lines = self._changed_code.get(item.source)
        return bool(
            lines
            and item.span
            and not lines.isdisjoint(range(item.span.line, item.span.end_line + 1))
        )

    def _changed(self, path: str) -> set[int]:
        if path not in self._changed_lines:
            self._changed_lines[path] = attribution.changed_lines(path, self._parents)
        return self._changed_lines[path]

    @cached_property
    def _changed_code(self) -> dict[str, set[int]]:
        return {
            path: lines
            for path, source in sources(self._project).items()
            if (lines := self._changed(path) - source.docstring_lines)
        }
