"""A link to a part of a page that isn't there."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.evidence.anchors import AnchorQuery
from doccheck.models import Claim
from doccheck.rules.reading.links import own_links
from doccheck.rules.rule import Example, Rule

_MEDIA = (".svg", ".png", ".jpg", ".gif", ".webp", ".pdf", ".mp4")


def find(document: Document) -> Iterator[Claim]:
    for block, target, where, form in document.derived(own_links):
        path, _, anchor = target.partition("#")
        if anchor and form != "ref" and not path.endswith(_MEDIA):
            query = AnchorQuery(page=document.path, target=target, form=form)
            fragment = where.slice(max(0, where.text.find("#")))
            yield document.claim(RULE.id, fragment, block, query, subject=target)


RULE = Rule(
    id="broken-anchor",
    summary="A link names an anchor that its page doesn't have.",
    explanation="""
        Anchors are worked out as the page's renderer makes them: GitHub, MkDocs, Docusaurus, or
        Sphinx with MyST. They come from headings, HTML ids, attribute lists, MyST labels, included
        files and mkdocstrings directives. `#L10` is checked against the length of the file.

        A missing anchor is an error where the renderer is known and nothing changes the page
        during the build. It is a warning under any other generator, where an anchor need only
        have a heading's letters and digits; on a site whose hooks or plugins rewrite pages; and
        in a full URL. If the build fills in part of the page, only a near miss of a heading is
        reported.
    """,
    example=Example(
        files={"docs/guide.md": "# Guide\n\n## Limits & quotas"},
        wrong="Mind the [limits](docs/guide.md#limits).",
        right="Mind the [limits](docs/guide.md#limits--quotas).",
    ),
    find=find,
)
