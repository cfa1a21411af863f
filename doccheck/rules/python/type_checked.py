"""The base of the queries that start from the type checker's diagnostics.

ty only points at a place. What the example says there becomes an ordinary claim, which the index
decides: it knows what is open at run time, and ty doesn't.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python.callees import CalleeReference
from doccheck.index.python.references import Reference, Trust
from doccheck.index.type_check.checking import Examples, check_together, diagnostics_of
from doccheck.index.type_check.diagnostics import Diagnostic
from doccheck.index.words import users_of
from doccheck.mentions.example_modules import example_modules
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.wording import Excuses
from doccheck.models import Claim, Evidence, Excuse, Lookup, Reason
from doccheck.rules.query import Query, unknown
from doccheck.syntax.call_sites import Extent


class Suspect(NamedTuple):
    """A claim that a diagnostic casts doubt on."""

    extent: Extent
    query: Query
    subject: str = ""
    excuses: Excuses = ()


class TypeChecked(Query):
    """All the examples of a document. It gives way to the claims in them that are refuted."""

    path: str
    examples: Examples
    is_about_annotations: ClassVar[bool] = False
    """Whether an example that it finds fault with may run all the same."""

    @classmethod
    def claims(cls, rule: str, document: Document) -> Iterator[Claim]:
        if written := example_modules(document):
            query = cls(path=document.path, examples=tuple(each.module for each in written))
            # Of two equal findings the first is kept, which is then not the type checker's.
            _, text, block = written[-1]
            yield document.claim(rule, text.slice(len(text.text) - 1), block, query)

    @abstractmethod
    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        """Nothing, for a diagnostic that is another rule's."""

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        claims = {}
        for diagnostic in diagnostics_of(project, self.path, self.examples):
            for extent, query, subject, own_excuses in self.suspects(diagnostic):
                if query.look_up(project).status is not Lookup.ABSENT:
                    continue
                document = read()
                _, text, block = example_modules(document)[diagnostic.example]
                where = text.slice(*diagnostic.in_example(extent))
                excuses = claim.excuses + excuses_at(document, block, where) + own_excuses
                if self.is_about_annotations and block.text.text.lstrip().startswith(">>>"):
                    excuses += _tested_excuses(project)
                claims[where.start] = document.claim(
                    claim.rule, where, block, query, subject, excuses=excuses
                )
        return list(claims.values())

    def look_up(self, project: Project) -> Evidence:
        return unknown("only the claims in the examples can be decided", Reason.NO_EVIDENCE)

    def callee(self, diagnostic: Diagnostic) -> CalleeReference:
        symbols = (as_sure_as(diagnostic, diagnostic.symbol),) if diagnostic.symbol else ()
        return CalleeReference(self.path, candidates=symbols)

    def words(self, diagnostic: Diagnostic, extent: Extent) -> str:
        start, end = diagnostic.in_example(extent)
        return self.examples[diagnostic.example].code[start:end]


def _tested_excuses(project: Project) -> Excuses:
    options = (each for each in ("--doctest-modules", "--doctest-glob") if users_of(project, each))
    return tuple(Excuse(name="tested", words=each, is_weak=True) for each in options)[:1]


def as_sure_as(diagnostic: Diagnostic, reference: Reference) -> Reference:
    return reference.at_most(Trust.LIKELY if diagnostic.is_guessed else Trust.SURE)


def check_types(project: Project, claims: Sequence[Claim]) -> None:
    """Starts ty once for all the documents."""
    queries = (claim.payload for claim in claims)
    check_together(project, [(q.path, q.examples) for q in queries if isinstance(q, TypeChecked)])
