"""An include of a file, or of a part of one, that isn't there."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.documents.markdown_includes import WrittenInclude, find_includes
from doccheck.evidence.includes import IncludeQuery
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.rule import Example, Rule

_NOT_A_FILE = regex(r"^https?\b|[{}<>$*]|\.\.\.|path/to/|^[^./]*$")
_SHOWS_MARKUP = frozenset({"md", "markdown", "mdx", "jinja", "jinja2", "django", "liquid", "html"})


def find(document: Document) -> Iterator[Claim]:
    for written in find_includes(document):
        if not _NOT_A_FILE.search(written.include.target) and not _shows_syntax(written):
            query = IncludeQuery(page=document.path, include=written.include)
            subject = repr(written.include)
            yield document.claim(RULE.id, written.where, written.block, query, subject)


def _shows_syntax(written: WrittenInclude) -> bool:
    """Includes work inside a fence too, but a fence of markup may only show how to write one."""
    return (
        written.block.language in _SHOWS_MARKUP and written.block.text.text.strip().count("\n") > 0
    )


RULE = Rule(
    id="broken-include",
    summary="A page includes a file, a section or lines that aren't there.",
    explanation="""
        The includes that are read: `--8<--` snippets, `{* file *}` and `{! file !}`,
        `include-markdown` tags, Sphinx's `include` and `literalinclude`, mdBook's `#include`, and
        imports in MDX. The file must exist, and so must the named section, the texts at which
        the part starts and ends, and the lines.

        A missing file, section or text is an error, and so is a range of lines that starts after
        the end of the file. A range that only ends there, or a highlight there, is a warning.

        Left undecided: files that git ignores or that a script writes, and a missing file in a
        syntax that the site's settings don't turn on.
    """,
    example=Example(
        path="docs/index.md",
        files={
            "mkdocs.yml": "site_name: Kiln\nmarkdown_extensions:\n  - pymdownx.snippets",
            "examples/firing.txt": "Heat slowly.",
        },
        wrong='--8<-- "examples/glazing.txt"',
        right='--8<-- "examples/firing.txt"',
    ),
    find=find,
)
