"""Whether the page that a link leads to has its anchor."""

import re

from doccheck.documents import is_markdown
from doccheck.documents.markdown_links import LinkForm
from doccheck.evidence.links import FOREIGN, most_lenient
from doccheck.evidence.query import NOWHERE, Query, absent, found, unknown
from doccheck.index.paths import real_path
from doccheck.index.project import Project
from doccheck.index.sites import slugs
from doccheck.index.sites.anchors import Anchors, anchors_of
from doccheck.index.sites.discovery import may_be_published, site_of
from doccheck.index.sites.includes import hosts_of
from doccheck.index.sites.site import Site
from doccheck.index.sites.sphinx import labels_under
from doccheck.index.sites.targets import Address, follow
from doccheck.index.words import NEAR_MISS, nearest
from doccheck.models import Evidence, Lookup

_LINES = re.compile(r"L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?")
_SPHINX_OBJECT = re.compile(
    r"\w+(?:\.\w+)+|(?:module|term|cmdoption|envvar|index|confval|equation)-.*"
)


class AnchorQuery(Query):
    page: str
    target: str
    form: LinkForm = "markdown"

    def look_up(self, project: Project) -> Evidence:
        answer = self._seen_from(project, self.page)
        if answer.status is Lookup.FOUND or Address.of(self.target).is_url:
            return answer
        answers = [self._seen_from(project, host) for host in hosts_of(project, self.page)]
        # Where the link leads nowhere, there is nothing to say about its anchor.
        return most_lenient([a for a in (answer, *answers) if a is not _NO_PAGE] or [_NO_PAGE])

    def _seen_from(self, project: Project, page: str) -> Evidence:
        address = Address.of(self.target)
        target = follow(project, page, address, self.form)
        if target.is_foreign:
            return unknown(FOREIGN)
        path = real_path(project, target.path) if target.exists else None
        if path is None:
            return _NO_PAGE
        if path in project.snapshot.folders:
            path = f"{path}/README.md".lstrip("/")
        if lines := _LINES.fullmatch(address.fragment):
            return _lines(project, path, int(lines[2] or lines[1]))
        if not is_markdown(path):
            return unknown("only Markdown pages are read for anchors")
        answer = _anchor(project, path, target.site, address.fragment, not address.path)
        own_site = site_of(project, path)
        if (
            answer.status is Lookup.ABSENT
            and own_site not in (target.site,)
            and own_site.generator != "GitHub"
        ):
            answer = most_lenient(
                [answer, _anchor(project, path, own_site, address.fragment, False)]
            )
        if answer.status is Lookup.ABSENT and address.is_url:
            # What is published may be the last release.
            return answer.model_copy(update={"inferred": True})
        return answer


_NO_PAGE = unknown("the page that it leads to was not found")


def _lines(project: Project, path: str, last: int) -> Evidence:
    text = project.text(path)
    if text is None:
        return unknown(f"`{path}` can't be read")
    count = text.count("\n") + (not text.endswith("\n"))
    if last <= count:
        return found((path, None))
    return absent(f"`{path}` has only {count} lines", (path, None), inferred=True)


def _anchor(project: Project, path: str, site: Site, fragment: str, is_bare: bool) -> Evidence:
    anchors = anchors_of(project, path, site)
    if anchors is None:
        return unknown(f"`{path}` can't be read")
    if anchors.has(fragment):
        return found(anchors.headings.get(fragment, (path, None)))
    if site.generator == "Sphinx":
        if is_bare and (source := labels_under(project, site.root).get(slugs.loose(fragment))):
            return found((source, None))
        if _SPHINX_OBJECT.fullmatch(fragment) or (
            is_bare and fragment.isidentifier() and not fragment.islower()
        ):
            return unknown("it may be an object that Sphinx documents")
    if anchors.api and (answer := _api_anchor(project, path, anchors, fragment)):
        return answer
    meant = _likely_meant(fragment, anchors)
    if anchors.is_open and not _is_near_miss(fragment, meant):
        return unknown(f"the build adds content to `{path}`")
    return absent(
        f"`{path}` has no anchor `#{fragment}`",
        anchors.headings[meant] if meant else (path, None) if path else NOWHERE,
        inferred=not _is_certain(path, anchors, fragment, is_bare),
        suggestion=f"#{meant}" if meant else None,
    )


def _api_anchor(project: Project, path: str, anchors: Anchors, fragment: str) -> Evidence | None:
    if "." in fragment or any("." not in name for name in anchors.api):
        return unknown(f"a plugin adds anchors to `{path}`")
    return None


def _is_certain(path: str, anchors: Anchors, fragment: str, is_bare: bool) -> bool:
    site = anchors.site
    if anchors.is_open or anchors.api or site.generator == "other" or site.rewrites_pages:
        return False
    if site.generator == "Sphinx":
        return not (is_bare and site.features & {"intersphinx", "autosectionlabel"})
    if site.generator == "GitHub" and may_be_published(path):
        return slugs.loose(fragment) not in map(slugs.loose, anchors.headings)
    return True


def _likely_meant(fragment: str, anchors: Anchors) -> str | None:
    alike = (anchor for anchor in anchors.headings if slugs.loose(anchor) == slugs.loose(fragment))
    return next(alike, None) or nearest(fragment, anchors.headings, 0.7)


def _is_near_miss(fragment: str, anchor: str | None) -> bool:
    """Generated headings often differ from written ones by a number alone."""
    if anchor is None or re.sub(r"[-_]?\d+", "", fragment) == re.sub(r"[-_]?\d+", "", anchor):
        return False
    return (
        slugs.loose(fragment) == slugs.loose(anchor)
        or nearest(fragment, [anchor], NEAR_MISS + 0.05) is not None
    )
