"""The anchors that a page has once it is rendered."""

import re
from dataclasses import dataclass, field

from doccheck.documents import is_notebook, is_page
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
_MAX_PARTS = 200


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

    def has(self, fragment: str) -> bool:
        spellings = {fragment}
        if self.site.generator in ("GitHub", "Sphinx", "other"):
            spellings |= {fragment.lower(), fragment.removeprefix("user-content-")}
        if not (spellings.isdisjoint(self.headings) and spellings.isdisjoint(self.others)):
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


@remembered
def anchors_of(project: Project, path: str, site: Site) -> Anchors | None:
    """`None` if the page can't be read."""
    if page_at(project, path) is None:
        return None
    anchors = Anchors(site)
    unique = slugs.numbering("_" if site.generator == "MkDocs" else "-")
    if site.generator != "GitHub":
        front = signs_of(project, path).front_matter
        anchors.is_open = not front.keys().isdisjoint({"template", "openapi", "api"})
        anchors.loose.update(filter(None, [slugs.loose(front.get("title", ""))]))
    for part, page in _parts(project, path, anchors):
        anchors.others.update(page.html_ids, map(str.lower, page.html_ids))
        for heading, place in zip(page.headings, page.places, strict=True):
            slug, *variants = _slugs(heading, site)
            if is_notebook(part):
                # Each viewer and each plugin that renders a notebook has slugs of its own.
                anchors.loose.add(slugs.loose(heading.bare_title))
                slug = slugs.jupyter(heading.title) if site.generator == "GitHub" else slug
            anchors.headings.setdefault(unique(slug), (part, place))
            anchors.others.update(variants)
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
    if site.generator == "other" or site.has_own_slugs:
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
    if site.generator == "MkDocs":
        spellings = [_SHORTCODE.sub("", title), title, heading.title]
        if "smarty" in site.features:
            spellings.append(re.sub(r"-{2,3}", "", title))
        made = list(map(slugs.python_markdown, spellings))
    else:
        made = [slugs.github(title), slugs.github(heading.title)]
    if site.generator == "Sphinx":
        return [*made, slugs.docutils(title), slugs.github(re.sub(r"\{[\w:]+\}", "", title))]
    return [heading.own_id] if heading.own_id else made
