"""A link to a file or a page that isn't there."""

import re
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.evidence.links import LinkQuery
from doccheck.models import Claim
from doccheck.rules.reading.links import own_links
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    for block, target, where, form in document.derived(own_links):
        path = re.split(r"[#?]", target)[0]
        written = re.match(r"(?:&#|[^#?])*", where.text)
        if path and written:
            query = LinkQuery(page=document.path, target=path, form=form)
            yield document.claim(RULE.id, where.group(written), block, query)


RULE = Rule(
    id="broken-link",
    summary="A link leads to a file or a page that the repository doesn't have.",
    explanation="""
        Links and images are followed as the page's renderer would follow them: GitHub, MkDocs,
        Docusaurus, or Sphinx with MyST. That covers raw HTML, and MyST's `{doc}` and `{ref}`.
        URLs under the project's own site, or its default branch on GitHub, are mapped to files
        in the repository, with no network. A file that another page includes needs to work in
        only one of the places where it is shown.

        A relative link that names a missing file is an error. A link to an address on the site is
        a warning, as is a link on a site whose plugins may add pages.

        Left undecided: paths that git ignores, pages that the site redirects or that a script
        writes, and links without a suffix or from the site's top under any other generator.
    """,
    example=Example(
        files={"docs/install.md": "# Installing"},
        wrong="Read [how to install it](docs/setup.md).",
        right="Read [how to install it](docs/install.md).",
    ),
    find=find,
)
