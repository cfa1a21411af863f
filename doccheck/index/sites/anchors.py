"""The anchors that a page has once it is rendered."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property

from doccheck.documents import is_markdown, is_notebook, is_page
from doccheck.index.project import Project, remembered
from doccheck.index.sites import slugs
from doccheck.index.sites.includes import included_file
from doccheck.index.sites.pages import Heading, Page, page_at
from doccheck.index.sites.signs import signs_of
from doccheck.index.sites.site import Site
from doccheck.models import Span
from doccheck.patterns import regex

_SHORTCODE = regex(r":[a-z0-9_+-]+:")
_MADE_BY_RENDERER = regex(
    r"top$|readme$|_|fn(?:ref)?[:-]?\d|fn(?:ref)?[:-]|footnote|[\w-]+-ov-file$|id\d+$|[/!?]|:~:"
    r"|[\w-]+="
)
_CODE_LANGUAGE = regex(r"(?:#!|:::)[\w+#.-]+ +")
_SMART_SYMBOL = regex(r"\([cr]\)|\+/-|<-->|(?<!-)-->|<--(?!-)")
"""Those that leave no trace in a slug. `(tm)` becomes a sign that decomposes to its letters."""
_BRACKETED_ID = regex(r" \[([\w-]+)\]\s*\Z")
"""Some generators that leave no other trace take it for the heading's anchor."""
_ANY_ATTRIBUTES = regex(r" \{:? *[^{} ][^{}]*\}$")
_MAX_PARTS = 200
_NEIGHBOURS = 50


@dataclass
class Anchors:
    site: Site
    headings: dict[str, tuple[str, Span | None]] = field(default_factory=dict)
    """Where the heading of each anchor stands."""
    others: set[str] = field(default_factory=set)
    loose: set[str] = field(default_factory=set)
    """The loose forms of the titles whose exact anchor is not known."""
    tabs: set[str] = field(default_factory=set)
    """The loose forms of the titles that may follow a heading's anchor in their own."""
    api: list[str] = field(default_factory=list)
    is_open: bool = False
    """Whether the build adds content that can't be seen."""

    @cached_property
    def by_loose_form(self) -> dict[str, str]:
        """The first heading's anchor that has each."""
        return {slugs.loose(anchor): anchor for anchor in reversed(self.headings)}

    def resembling(self, fragment: str) -> list[str]:
        """The headings' anchors that begin or end most like a fragment: on most pages, all."""
        forwards, backwards = self._sorted
        ends = _around(backwards, fragment[::-1])
        return [*_around(forwards, fragment), *(anchor[::-1] for anchor in ends)]

    @cached_property
    def _sorted(self) -> tuple[list[str], list[str]]:
        return sorted(self.headings), sorted(anchor[::-1] for anchor in self.headings)

    def has(self, fragment: str) -> bool:
        spellings = {fragment}
        if self.site.generator in ("GitHub", "Sphinx", "other"):
            spellings |= {fragment.lower(), fragment.removeprefix("user-content-")}
        if any(each in self.headings or each in self.others for each in spellings):
            return True
        unnumbered = re.sub(r"[-_]\d+$", "", fragment)
        if not self.loose.isdisjoint({slugs.loose(fragment), slugs.loose(unnumbered)}):
            return True
        for joint in re.finditer("-", fragment[:200]):
            if (
                fragment[: joint.start()] in self.headings
                and slugs.loose(fragment[joint.end() :]) in self.tabs
            ):
                return True
        return _MADE_BY_RENDERER.match(fragment) is not None


def _around(ordered: list[str], word: str) -> list[str]:
    start = min(bisect_left(ordered, word) - _NEIGHBOURS, len(ordered) - 2 * _NEIGHBOURS)
    return ordered[max(0, start) : max(0, start) + 2 * _NEIGHBOURS]


@remembered
def anchors_of(project: Project, path: str, site: Site) -> Anchors | None:
    """`None` if the page can't be read."""
    if page_at(project, path) is None:
        return None
    anchors = Anchors(site)
    parts = _parts(project, path, anchors)
    unique = slugs.numbering()
    if site.generator == "MkDocs":
        unique = slugs.python_markdown_numbering(id for _, page in parts for id in page.labels)
    if site.generator != "GitHub":
        front = signs_of(project, path).front_matter
        anchors.is_open |= not front.keys().isdisjoint({"template", "openapi", "api"})
        anchors.loose.update(filter(None, [slugs.loose(front.get("title", ""))]))
    for part, page in parts:
        anchors.others.update(page.html_ids, map(str.lower, page.html_ids))
        for heading, place in zip(page.headings, page.places, strict=True):
            slug, *variants = _slugs(heading, site)
            if is_notebook(part):
                # Each viewer and each plugin that renders a notebook has slugs of its own.
                anchors.loose.add(slugs.loose(heading.bare_title))
                slug = slugs.jupyter(heading.title) if site.generator == "GitHub" else slug
            elif site.generator == "GitHub" and not is_markdown(part):
                # GitHub keeps the ids of docutils beside its own.
                variants.append(slugs.docutils(heading.title))
            anchors.headings.setdefault(
                slug if slug == heading.own_id else unique(slug), (part, place)
            )
            anchors.others.update(variants, _BRACKETED_ID.findall(heading.title))
        if site.generator != "GitHub":
            _add_site_anchors(anchors, page)
    return anchors


def _parts(project: Project, path: str, anchors: Anchors) -> list[tuple[str, Page]]:
    """A page and all that it includes."""
    parts = []
    paths = [path]
    for part in paths:
        page = page_at(project, part)
        if page is None or len(paths) > _MAX_PARTS:
            anchors.is_open = True
            continue
        parts.append((part, page))
        for include in page.includes if anchors.site.generator != "GitHub" else ():
            if include.is_code:
                continue
            file = included_file(project, part, include) or included_file(project, path, include)
            if file is None or not is_page(file):
                anchors.is_open = True
            elif file not in paths:
                paths.append(file)
    return parts


def _add_site_anchors(anchors: Anchors, page: Page) -> None:
    site = anchors.site
    anchors.others.update(page.labels)
    anchors.api += page.api
    anchors.is_open |= page.is_templated or (page.has_instructions and site.rewrites_pages)
    anchors.tabs.update(filter(None, map(slugs.loose, page.titles)))
    titles = list(page.titles)
    if site.generator in ("other", "doc-builder") or site.has_own_slugs:
        titles += [heading.bare_title for heading in page.headings]
        titles += [_SHORTCODE.sub("", heading.bare_title) for heading in page.headings]
    if site.generator == "Sphinx":
        titles += page.labels
    anchors.loose.update(filter(None, map(slugs.loose, titles)))


def slug_of(heading: Heading, site: Site) -> str:
    return _slugs(heading, site)[0]


def _slugs(heading: Heading, site: Site) -> list[str]:
    """A heading's anchor, then those that it has under other settings of the same generator."""
    if site.generator == "GitHub":
        return [slugs.github(heading.title), slugs.github(heading.title.strip())]
    title = heading.bare_title
    if site.generator == "Sphinx":
        without_roles = re.sub(r"\{[\w:]+\}", "", title)
        made = map(slugs.myst, (title, heading.title, without_roles))
        return [*made, slugs.docutils(title)]
    if site.generator == "doc-builder":
        return [slugs.doc_builder(title)]
    if site.generator == "MkDocs":
        first, *others = map(slugs.python_markdown, _as_mkdocs_shows(heading, site))
        literal = slugs.python_markdown(heading.title)
        return [heading.own_id, literal] if heading.own_id else [first, *others]
    return (
        [heading.own_id] if heading.own_id else [slugs.github(title), slugs.github(heading.title)]
    )


def _as_mkdocs_shows(heading: Heading, site: Site) -> list[str]:
    """The text that a slug is made from, and then what it may be instead."""
    title = heading.bare_title
    if not site.features.isdisjoint({"attr_list", "extra", "pymdownx.extra"}):
        title = _ANY_ATTRIBUTES.sub("", title)
    if "pymdownx.inlinehilite" in site.features:
        title = _CODE_LANGUAGE.sub("", title)
    shown = _SMART_SYMBOL.sub("", title) if "pymdownx.smartsymbols" in site.features else title
    # No extension touches code, and only a shortcode that names an icon or an emoji is replaced.
    spellings = [_SHORTCODE.sub("", shown), shown]
    spellings += [heading.title] if heading.has_code or heading.title.strip() != title else []
    return spellings + [re.sub(r"-{2,3}", "", shown)] * ("smarty" in site.features)
