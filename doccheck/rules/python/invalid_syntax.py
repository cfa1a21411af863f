"""A Python example with a slip in its syntax."""

from collections.abc import Iterator

from doccheck.documents import Block, Document, Located, is_python
from doccheck.index.packaging.distributions import nearest_distribution
from doccheck.index.packaging.specifiers import lowest_version
from doccheck.index.project import Project
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.repairs import OLD_PRINT
from doccheck.mentions.wording import Excuses
from doccheck.models import Claim, Evidence, Excuse, Reason
from doccheck.patterns import regex
from doccheck.rules.query import Query, absent, unknown
from doccheck.rules.rule import Example, Rule

_CLASSIFIER = regex(r"Python :: (\d)")


def find(document: Document) -> Iterator[Claim]:
    for page in pages(document):
        for block, snippet in page.snippets.items():
            for line, flaw, is_of_margin in snippet.flaws:
                excuses = excuses_at(document, block, line) + _escape_excuses(document, block, line)
                query = Parses(page=document.path, flaw=flaw, is_of_margin=is_of_margin)
                yield document.claim(RULE.id, line, block, query, excuses=excuses)


def _escape_excuses(document: Document, block: Block, line: Located) -> Excuses:
    """In a docstring that isn't raw, an escape may be meant for the reader of the source."""
    if block.docstring and document.source.startswith("\\", line.end):
        return (Excuse(name="escape", words=document.source[line.end : line.end + 2]),)
    return ()


class Parses(Query):
    flaw: str
    """What has to be mended for the example to parse."""
    is_of_margin: bool = False
    page: str = ""

    def look_up(self, project: Project) -> Evidence:
        is_unsure = self.is_of_margin
        if self.flaw == OLD_PRINT:
            major = _oldest_major(project, self.page)
            if major == 2:
                return unknown("the project runs on Python 2, where it is valid", Reason.AMBIGUOUS)
            # A module whose docstrings are for Python 2 is often a copy of another project's.
            is_unsure |= major is None or is_python(self.page)
        return absent(f"the example is not valid Python: {self.flaw}", inferred=is_unsure)


def _oldest_major(project: Project, page: str) -> int | None:
    """That of the Pythons which the page's distribution requires or is classified for."""
    if (distribution := nearest_distribution(project, page)) is None:
        return None
    specifier = distribution.manifests[distribution.file_stating("python")].python
    if lowest := lowest_version(specifier):
        return lowest[0]
    texts = (project.text(path) or "" for path in distribution.manifests)
    return min((int(major) for text in texts for major in _CLASSIFIER.findall(text)), default=None)


RULE = Rule(
    id="invalid-syntax",
    summary="A Python example has a syntax error.",
    explanation="""
        Reported only if at most four small repairs make the whole example parse: a sign, a quote
        or a bracket too few or too many, an `as`, an import, or the parentheses of `def` or
        `print`. Abridged examples, placeholders, signatures, notebook magics and pseudo-code are
        left alone. An error, but wrong indentation is a warning. So is a `print` statement, unless
        it is on a page of a project that states that it needs Python 3. Where Python 2 is
        supported, it is undecided.
    """,
    example=Example(
        wrong="""
            ```python
            for pot in shelf
                print(pot)
            ```
        """,
        right="""
            ```python
            for pot in shelf:
                print(pot)
            ```
        """,
    ),
    find=find,
)
