"""A path that the repository doesn't have."""

import re
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.evidence.paths import PathQuery
from doccheck.index.paths import is_for_agents
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.reading.paths import Mention, mentions_in
from doccheck.rules.rule import Example, Rule

_CONTRIBUTORS_PAGE = regex(
    r"(?:^|/)(?:contribut|develop(?:ment|ing)?\.|hacking|maintain|releasing|release[-_]process"
    r"|architecture\.|internals?/|\.github/)",
    re.IGNORECASE,
)
_CONTRIBUTORS_HEADING = regex(
    r"\b(?:contribut\w+|^develop(?:ment|ing)$|hacking|from source|running (?:the )?tests"
    r"|(?:repo\w*|project|code|source) (?:layout|structure))\b",
    re.IGNORECASE,
)


def find(document: Document) -> Iterator[Claim]:
    for mention in mentions_in(document):
        query = PathQuery(
            page=document.path,
            path=mention.where.text,
            is_for_contributors=_is_for_contributors(document.path, mention),
            is_argument=mention.is_argument,
            steps=mention.steps,
        )
        if query.may_be_ours:
            yield document.claim(RULE.id, mention.where, mention.block, query)


def _is_for_contributors(page: str, mention: Mention) -> bool:
    block = mention.block
    if block.docstring:
        return block.docstring.kind == "module"
    if is_for_agents(page) or _CONTRIBUTORS_PAGE.search(page):
        return True
    if page.lower().endswith("readme.md"):
        return (
            "/" in page
            or "/" in mention.where.text
            or mention.has_cloned
            or _under_heading(mention)
        )
    return _under_heading(mention)


def _under_heading(mention: Mention) -> bool:
    return any(_CONTRIBUTORS_HEADING.search(heading.plain) for heading in mention.block.headings)


RULE = Rule(
    id="missing-path",
    summary="The docs name a file or a folder that the repository doesn't have.",
    explanation="""
        Paths are read from inline code, and from the arguments of commands that need their file,
        such as `python`, `pytest` and `pip install -r`, with `cd` honoured. A path counts as the
        repository's if history had it, or if it lies under a tracked folder. A bare file name
        counts if history removed it, or if it is a slip away from one that the project has or
        reads. Instructions for coding agents are followed literally.

        A missing path is a warning, and an error in the change that took it away.

        Left alone: placeholders, paths that git ignores, files that the page has its reader
        create or that the code writes, and, in guides for users, names that any project may have,
        such as `setup.py` or a page in `docs/`.
    """,
    example=Example(
        path="CONTRIBUTING.md",
        files={"scripts/release.sh": "git tag"},
        wrong="Releases are made by `scripts/publish.sh`.",
        right="Releases are made by `scripts/release.sh`.",
    ),
    find=find,
)
