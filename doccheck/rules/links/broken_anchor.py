"""A link to a part of a page that isn't there."""

import re
from collections.abc import Iterator

from doccheck.documents import Document, is_page
from doccheck.documents.markup import NAMED_FORMS
from doccheck.index.paths import real_path
from doccheck.index.project import Project
from doccheck.index.python.resolving import describe_holder, resolve_dotted
from doccheck.index.python.values import Found, Missing
from doccheck.index.sites import slugs
from doccheck.index.sites.anchors import Anchors, anchors_of
from doccheck.index.sites.discovery import may_be_published, site_of
from doccheck.index.sites.link_resolution import Address, follow
from doccheck.index.sites.redirects import is_forwarded
from doccheck.index.sites.rewording import successors
from doccheck.index.sites.site import Site
from doccheck.index.sites.sphinx_links import follow_document
from doccheck.index.sites.sphinx_targets import loose_labels
from doccheck.index.words import NEAR_MISS, nearest
from doccheck.mentions.links import link_excuses, own_links
from doccheck.models import Claim, Evidence, Lookup, Reason
from doccheck.patterns import regex
from doccheck.rules.links.copied_links import copied_links
from doccheck.rules.links.shown_links import NO_PAGE, ShownLinkQuery, most_lenient
from doccheck.rules.query import FOREIGN, absent, found, unknown
from doccheck.rules.rule import Example, Rule

_MEDIA = (".svg", ".png", ".jpg", ".gif", ".webp", ".pdf", ".mp4")
_LINES = regex(r"L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?")
_SPHINX_OBJECT = regex(r"\w+(?:\.\w+)+|(?:module|term|cmdoption|envvar|index|confval|equation)-.*")


def find(document: Document) -> Iterator[Claim]:
    yield from copied_links(RULE.id, document)
    for block, (target, where, form) in document.derived(own_links):
        path, _, anchor = target.partition("#")
        if anchor.strip("#") and form not in NAMED_FORMS and not path.endswith(_MEDIA):
            query = AnchorQuery(page=document.path, target=target, form=form)
            fragment = where.slice(max(0, where.text.find("#")))
            yield document.claim(
                RULE.id,
                fragment,
                block,
                query,
                target,
                excuses=link_excuses(document, block, target),
            )


class AnchorQuery(ShownLinkQuery):
    def form_and_target(self) -> tuple[str, str]:
        """What a plugin makes of an object or a tab has other marks than a heading's anchor."""
        address = Address.of(self.target)
        marks = "".join(sorted(set(re.findall(r"[.:/(]", address.fragment))))
        anchors = "capitalised anchors" if address.fragment[:1].isupper() else "anchors"
        return f"{anchors} with `{marks}`" if marks else anchors, self._spelled_out(address)

    def _seen_from(self, project: Project, page: str) -> Evidence:
        address = Address.of(self.target)
        target = follow(project, page, address, self.form)
        if target.is_foreign:
            return FOREIGN
        path = real_path(project, target.path) if target.exists else None
        if path is None:
            return NO_PAGE
        if path in project.folders:
            path = f"{path}/README.md".lstrip("/")
        if lines := _LINES.fullmatch(address.fragment):
            return _lines(project, path, int(lines[2] or lines[1]))
        if not is_page(path):
            return unknown("only pages are read for anchors", Reason.UNREADABLE)
        answer = _anchor(project, path, target.site, address.fragment, not address.path)
        own_site = site_of(project, path)
        if (
            answer.status is Lookup.ABSENT
            and own_site != target.site
            and own_site.generator != "GitHub"
        ):
            answer = most_lenient(
                [answer, _anchor(project, path, own_site, address.fragment, False)]
            )
        if answer.status is Lookup.ABSENT and address.is_url:
            # What is published may be the last release.
            return answer.model_copy(update={"inferred": True})
        return answer


def _lines(project: Project, path: str, last: int) -> Evidence:
    text = project.text(path)
    if text is None:
        return unknown(f"`{path}` can't be read", Reason.UNREADABLE)
    count = text.count("\n") + (not text.endswith("\n"))
    if last <= count:
        return found((path, None))
    return absent(f"`{path}` has only {count} lines", (path, None), inferred=True)


def _anchor(project: Project, path: str, site: Site, fragment: str, is_bare: bool) -> Evidence:
    anchors = anchors_of(project, path, site)
    if anchors is None:
        return unknown(f"`{path}` can't be read", Reason.UNREADABLE)
    if anchors.has(fragment):
        return found(anchors.headings.get(fragment, (path, None)))
    if site.generator == "Sphinx":
        if is_bare and (source := loose_labels(project, site.root).get(slugs.loose(fragment))):
            return found((source, None))
        # MyST also takes it for the name of a page.
        if is_bare and (page := follow_document(project, site, path, fragment)).exists:
            return found((page.path, None))
        if _SPHINX_OBJECT.fullmatch(fragment) or (
            is_bare and fragment.isidentifier() and not fragment.islower()
        ):
            return unknown("it may be an object that Sphinx documents", Reason.MAY_BE_BUILT)
    if anchors.api and (answer := _api_anchor(project, path, anchors, fragment)):
        return answer
    if is_forwarded(project, site, fragment):
        return unknown("a script of the site forwards it", Reason.MAY_BE_BUILT)
    meant = _likely_meant(fragment, anchors)
    if anchors.is_open and not _is_near_miss(fragment, meant):
        return unknown(f"the build adds content to `{path}`", Reason.MAY_BE_BUILT)
    summary = f"`{path}` has no anchor `#{fragment}`"
    if successor := successors(project, path, site).get(fragment):
        summary, meant = f"{summary}: its heading was reworded", successor
    return absent(
        summary,
        anchors.headings[meant] if meant else (path, None),
        inferred=not _is_certain(path, anchors, fragment, is_bare),
        suggestion=f"#{meant}" if meant else None,
        replacement=f"#{successor}" if successor else None,
    )


def _api_anchor(project: Project, path: str, anchors: Anchors, fragment: str) -> Evidence | None:
    """mkdocstrings gives an object the anchor of its dotted name, as the directive spells it."""
    undecided = unknown(f"a plugin adds anchors to `{path}`", Reason.MAY_BE_BUILT)
    if anchors.site.generator == "doc-builder":
        return _autodoc_anchor(project, path, anchors, fragment)
    # After the name may come a parameter, a group of members, or a heading of the docstring.
    name = re.split(r"[(\[-]", fragment)[0]
    is_documented = any(name == root or name.startswith(f"{root}.") for root in anchors.api)
    if is_documented:
        resolution = resolve_dotted(project, name, path)
        if isinstance(resolution, Missing):
            holder, place, _ = describe_holder(project, resolution)
            summary = f"`{path}` has no anchor `#{fragment}`: `{holder}` has no `{resolution.name}`"
            return absent(summary, place, inferred=anchors.is_open or anchors.site.rewrites_pages)
        return found((path, None)) if isinstance(resolution, Found) else undecided
    roots = [resolve_dotted(project, root, path) for root in anchors.api]
    may_be_alias = "." in name and any(
        root.rpartition(".")[2] in name.split(".") or "." not in root for root in anchors.api
    )
    is_python = all(isinstance(root, Found) for root in roots)
    return (
        undecided
        if may_be_alias or not is_python or "mkdocstrings" not in anchors.site.features
        else None
    )


def _autodoc_anchor(
    project: Project, path: str, anchors: Anchors, fragment: str
) -> Evidence | None:
    """doc-builder names an object by its shortest public path, however the page spells it."""
    parts = fragment.split(".")
    if {name.rpartition(".")[2] for name in anchors.api}.isdisjoint(parts[1:]):
        return None
    if isinstance(resolve_dotted(project, fragment, path), Found):
        return found((path, None))
    return unknown("it may name a parameter or an example of the object", Reason.MAY_BE_BUILT)


def _is_certain(path: str, anchors: Anchors, fragment: str, is_bare: bool) -> bool:
    site = anchors.site
    if anchors.is_open or anchors.api or site.rewrites_pages:
        return False
    if site.generator in ("other", "doc-builder"):
        return False
    if site.generator == "Sphinx":
        return not (is_bare and site.features & {"intersphinx", "autosectionlabel"})
    if site.generator == "GitHub" and may_be_published(path):
        return slugs.loose(fragment) not in anchors.by_loose_form
    return True


def _likely_meant(fragment: str, anchors: Anchors) -> str | None:
    alike = anchors.by_loose_form.get(slugs.loose(fragment))
    return alike or nearest(fragment, anchors.resembling(fragment), 0.78)


def _is_near_miss(fragment: str, anchor: str | None) -> bool:
    """Generated headings often differ from written ones by a number alone."""
    if anchor is None or re.sub(r"[-_]?\d+", "", fragment) == re.sub(r"[-_]?\d+", "", anchor):
        return False
    return (
        slugs.loose(fragment) == slugs.loose(anchor)
        or nearest(fragment, [anchor], NEAR_MISS + 0.05) is not None
    )


RULE = Rule(
    id="broken-anchor",
    summary="A link names an anchor that its page doesn't have.",
    explanation="""
        Anchors are worked out as the page's renderer makes them: GitHub, MkDocs, Zensical,
        Docusaurus, Jupyter Book, or Sphinx with MyST. They come from headings, HTML ids, attribute
        lists, MyST labels, included files, mkdocstrings directives and `[[autodoc]]` lines. `#L10`
        is checked against the length of the file.

        A missing anchor is an error where the renderer is known and nothing changes the page
        during the build. It is a warning under any other generator, where an anchor need only
        have a heading's letters and digits; on a site whose hooks or plugins rewrite pages; and
        in a full URL. If the build fills in part of the page, only a near miss of a heading is
        reported. An anchor that a script of the site forwards is left undecided.

        In a list of links to a page's own headings, one that has a heading's title and leads where
        its neighbour does is a warning.
    """,
    example=Example(
        files={"docs/guide.md": "# Guide\n\n## Limits & quotas"},
        wrong="Mind the [limits](docs/guide.md#limits).",
        right="Mind the [limits](docs/guide.md#limits--quotas).",
    ),
    find=find,
)
