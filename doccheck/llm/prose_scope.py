"""Which prose the models are to read: for a change, what it edited or may have made false."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from doccheck.documents import Block, Document
from doccheck.documents.passages import Passage, passages
from doccheck.engine import attribution
from doccheck.engine.checker import Parent
from doccheck.engine.related import related_paragraphs
from doccheck.index.project import Project
from doccheck.llm.access import Model
from doccheck.llm.retrieval.retriever import retriever
from doccheck.llm.retrieval.sources import source_at, sources
from doccheck.llm.triage import Candidate, Hunk, hunks_between, triage
from doccheck.models import Claim, Evidence, RelatedParagraph


class ProseScope:
    """With no parents, everything."""

    def __init__(self, project: Project, parents: Sequence[Parent], max_evidence: int) -> None:
        self._project, self._parents, self._max_evidence = project, parents, max_evidence
        self._changed_lines: dict[str, set[int]] = {}
        self._picked: set[tuple[str, tuple[int, int]]] = set()
        """The paragraphs whose claims are all in scope, by their path and lines."""

    def may_reach(self, path: str) -> bool:
        return not self._parents or bool(self._changed(path) or self._hunks)

    async def choose(
        self, documents: Sequence[Document], screener: Model | None
    ) -> dict[str, list[Passage]]:
        """The passages by path, with the documents likeliest to be wrong first.

        Args:
            documents: All that a run covers.
            screener: Is shown the diff, to narrow down the paragraphs that a change left alone.
        """
        if not self._parents:
            return {each.path: found for each in documents if (found := passages(each))}
        paragraphs = [
            Passage(document, (block,))
            for document in documents
            for passage in passages(document)
            for block in passage.blocks
        ]
        edited = [p for p in paragraphs if self.is_edited(next(p.sentences()))]
        left_alone = [p for p in paragraphs if not self.is_edited(next(p.sentences()))]
        related = list(self._related(left_alone, [document.path for document in documents]))
        seen = {each.paragraph for each in related}
        reached = [*related, *self._reached([p for p in left_alone if p not in seen])]
        if screener:
            reached = await triage(screener, reached)
        for each in reached if screener else related:
            document, (block,) = each.paragraph.document, each.paragraph.blocks
            self._picked.add((document.path, document.lines_of(block)))
        blocks: dict[Document, set[Block]] = {}
        for paragraph in (*(each.paragraph for each in reached), *edited):
            blocks.setdefault(paragraph.document, set()).update(paragraph.blocks)
        return {
            document.path: passages(document, [b for b in document.blocks if b in own])
            for document, own in blocks.items()
        }

    def holds(self, claim: Claim) -> bool:
        """Whether a claim in a chosen passage is in scope."""
        if not self._parents or (claim.source_path, claim.lines) in self._picked:
            return True
        return self.is_edited(claim) or bool(self._hunks_for(claim))

    def is_edited(self, claim: Claim) -> bool:
        return attribution.is_touched(claim, self._changed(claim.source_path))

    def _related(self, paragraphs: Sequence[Passage], paths: Sequence[str]) -> Iterator[Candidate]:
        """The docs to reread, best first."""
        by_place = {paragraph.place: paragraph for paragraph in paragraphs}
        for each in related_paragraphs(self._project, self._parents[0], paths):
            paragraph = by_place.get((each.path, each.line))
            if paragraph and (hunks := self._hunks_of_definition(each)):
                yield Candidate(paragraph, hunks)

    def _reached(self, paragraphs: Sequence[Passage]) -> Iterator[Candidate]:
        """Those for which retrieval finds changed code."""
        for paragraph in paragraphs:
            hunks = [hunk for claim in paragraph.sentences() for hunk in self._hunks_for(claim)]
            if hunks:
                yield Candidate(paragraph, tuple(dict.fromkeys(hunks)))

    def _hunks_of_definition(self, related: RelatedParagraph) -> tuple[Hunk, ...]:
        chunks = retriever(self._project).chunks if self._hunks else []
        return self._hunks_in(
            [c.evidence(1) for c in chunks if related.definition in (c.owner, *c.defines)]
        )

    def _hunks_for(self, claim: Claim) -> tuple[Hunk, ...]:
        if not self._hunks:
            return ()
        return self._hunks_in(retriever(self._project).retrieve(claim, self._max_evidence))

    def _hunks_in(self, evidence: Sequence[Evidence]) -> tuple[Hunk, ...]:
        return tuple(
            hunk
            for item in evidence
            for hunk in self._hunks.get(item.source, ())
            if item.span
            and hunk.lines[0] <= item.span.end_line
            and item.span.line <= hunk.lines[-1]
        )

    def _changed(self, path: str) -> set[int]:
        if path not in self._changed_lines:
            self._changed_lines[path] = attribution.changed_lines(path, self._parents)
        return self._changed_lines[path]

    @cached_property
    def _hunks(self) -> dict[str, list[Hunk]]:
        """The edits to the code, by path. In a merge, only those that no parent has."""
        parent, found = self._parents[0], {}
        for path, source in sources(self._project).items():
            if path not in parent.base.changed_paths:
                continue
            former = parent.base.former_path(path)
            hunks = list(
                hunks_between(source_at(parent.project, former) if former else None, source)
            )
            if len(self._parents) > 1:
                hunks = [hunk for hunk in hunks if not self._changed(path).isdisjoint(hunk.lines)]
            if hunks:
                found[path] = hunks
        return found
