"""The claims of `broken-anchor` about a link that was copied, and given only a new text."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.sites.slugs import loose
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.query import Query, absent

_LONE_LINK = regex(r"\[([^\[\]\n]+)\]\((#[\w-]+)\)")


def copied_links(rule: str, document: Document) -> Iterator[Claim]:
    items = (block for block in document.blocks if block.kind == "item" and block.links)
    links = [(block, link) for block in items if (link := _LONE_LINK.fullmatch(block.text.text))]
    headings = (block for block in document.blocks if block.kind == "heading")
    titles = {loose(each.plain) for each in headings} if links else set()
    labels = {loose(link[1]) for _, link in links if loose(link[1]) == loose(link[2])}
    for block, link in links:
        label, target = loose(link[1]), loose(link[2])
        if label != target and target in labels and titles >= {label, target}:
            query = LeadsToItsTitle(label=link[1], anchor=link[2])
            yield document.claim(rule, block.text.group(link, 2), block, query, link[0])


class LeadsToItsTitle(Query):
    label: str
    anchor: str

    def look_up(self, project: Project) -> Evidence:
        summary = f"the page has a heading `{self.label}`, and `{self.anchor}` is another's anchor"
        return absent(summary, inferred=True)
