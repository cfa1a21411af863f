"""A change, as a rule that starts from the code sees it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from doccheck.documents import Block, Document, Located
from doccheck.index.project import Project, remembered
from doccheck.index.surface.difference import Difference, difference
from doccheck.index.surface.entry import Entry
from doccheck.mentions import shown_text
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.page_excuses import page_excuses
from doccheck.mentions.wording import DEPRECATION
from doccheck.models import INFERENCE, PROOF, Evidence, Excuse, Lookup, Verdict, VerificationResult


@dataclass(frozen=True)
class Cause:
    """What a change did to one entry."""

    sentence: str
    entry: Entry
    is_at_base: bool = False
    """Whether the entry is the base's, as the head has none."""


@dataclass(frozen=True, kw_only=True)
class Change:
    """The head, and one base that it is measured against."""

    head: Project
    base: Project
    changed_paths: frozenset[str]
    """What was added, edited or deleted."""
    former_path: Callable[[str], str | None]
    """What a file of the head was called at the base, or `None` if it is new."""
    changed_lines: Callable[[str], set[int]]
    """The lines of a file of the head that are new, or that border on a deletion."""
    documents: Sequence[str]
    """The head's documents that are in scope."""

    @cached_property
    def difference(self) -> Difference:
        return difference(self.base, self.head, self.changed_paths, self.former_path)

    def search(
        self, words: Collection[str], matters: shown_text.Filter = lambda path, word: True
    ) -> Iterator[tuple[str, set[str]]]:
        """Each file in which a reader may see some of the words, with those words."""
        return shown_text.search(self.head, self._shown_paths if words else (), words, matters)

    @cached_property
    def _shown_paths(self) -> list[str]:
        return shown_text.shown_paths(self.head, self.documents)

    def document(self, path: str) -> Document:
        return shown_text.shown_document(self.head, path)

    def _has_written(self, document: Document, block: Block, where: Located) -> bool:
        """Whether the line that holds some words is new. Its author may mean them as they are."""
        if document.path not in self.changed_paths:
            return False
        line = next((line for line in block.text.lines() if where.start < line.end), where)
        former = self.former_path(document.path)
        return former is None or line.text.strip() not in _shown(self.base, former)

    def _is_outdated(self, document: Document, excuse: Excuse) -> bool:
        """Whether it stood there while the claim was true. What was deprecated did exist."""
        if not (excuse.is_weak or excuse.name == DEPRECATION.excuse):
            return False
        if document.path not in self.changed_paths:
            return True
        before = _shown(self.base, self.former_path(document.path) or document.path)
        return before.count(excuse.words) >= _shown(self.head, document.path).count(excuse.words)

    def refute(
        self,
        rule: str,
        place: tuple[Document, Block, Located],
        cause: Cause,
        *,
        is_sure: bool,
        fix: str | None = None,
        suggestion: str | None = None,
    ) -> VerificationResult:
        """A stale place. As the line agreed with the base, a weak excuse doesn't hold for it."""
        document, block, where = place
        excuses = excuses_at(document, block, where)
        if self._has_written(document, block, where):
            is_sure = False
        elif excuses and all(self._is_outdated(document, excuse) for excuse in excuses):
            # "`old` was renamed" stays true when the alias goes. It can't foresee a new name.
            is_example = block.kind == "code" and all(excuse.is_weak for excuse in excuses)
            is_sure, excuses = is_sure and (fix is not None or is_example), ()
        # A generated page is stale too, but may be made again only for a release.
        is_sure = is_sure and not document.derived(page_excuses)
        project = self.base if cause.is_at_base else self.head
        path, span = cause.entry.place
        evidence = Evidence(
            status=Lookup.ABSENT,
            source=path,
            span=span,
            content=project.lines(path, span.line, span.line) if span else "",
            summary=cause.sentence,
            cause=cause.sentence,
            inferred=not is_sure,
            suggestion=suggestion,
            commit="" if cause.is_at_base else None,
        )
        return VerificationResult(
            claim=document.claim(rule, where, block, None, excuses=excuses),
            verdict=Verdict.REFUTES,
            confidence=PROOF if is_sure else INFERENCE,
            explanation=cause.sentence,
            evidence=(evidence,),
            hint=f"did you mean `{suggestion}`?" if suggestion else None,
            fix=fix if is_sure else None,
        )


@remembered
def _shown(project: Project, path: str) -> str:
    blocks = shown_text.shown_document(project, path).blocks
    return "\n".join(block.text.text for block in blocks) or shown_text.raw_text(project, path)
