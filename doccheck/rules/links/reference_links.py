"""The claims of `broken-link` about a link such as `[text][label]`, whose label is not defined."""

from collections.abc import Iterator

from doccheck.documents import Document, is_markdown
from doccheck.documents.markdown.link_syntax import reference_labels
from doccheck.index.project import Project
from doccheck.index.sites.discovery import site_of
from doccheck.index.words import nearest
from doccheck.mentions.excuses import section_excuses
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Suspicion, absent

_DEFINITION = regex(r"(?m)^[ \t>]*\[([^\[\]]+)\]:\s*\S")
_ADDRESS = regex(r"(?:https?://|\.\.?/)\S+|\S+\.md(?:#\S+)?")


def defined_labels(document: Document) -> set[str]:
    return set(map(_normalised, _DEFINITION.findall(document.documentation)))


def _normalised(label: str) -> str:
    return " ".join(label.lower().split())


def undefined_references(rule: str, document: Document) -> Iterator[Claim]:
    if not is_markdown(document.path) or any(block.includes for block in document.blocks):
        return
    defined = document.derived(defined_labels)
    for block in document.blocks:
        for where in reference_labels(block):
            label = _normalised(where.text)
            # A page that defines no label may be given its labels by another.
            if label not in defined and (defined or _ADDRESS.fullmatch(label)):
                query = Undefined(page=document.path, label=label, meant=nearest(label, defined))
                excuses = section_excuses(document, block)
                yield document.claim(rule, where, block, query, excuses=excuses)


class Undefined(Suspicion):
    page: str
    label: str
    meant: str | None = None

    def look_up(self, project: Project) -> Evidence:
        if _ADDRESS.fullmatch(self.label):
            return absent("an address goes in parentheses, not in square brackets", inferred=True)
        if site_of(project, self.page).generator not in ("GitHub", "Sphinx", "Docusaurus"):
            return FOREIGN  # A plugin may take it for a heading or an object.
        summary = f"the page doesn't define the label `{self.label}`"
        return absent(summary, inferred=True, suggestion=self.meant)
