"""Follows a link to the file that it leads to, by the rules of what renders its page."""

import posixpath
import re
from dataclasses import dataclass, replace
from urllib.parse import unquote, urlsplit

from doccheck.documents import is_markdown
from doccheck.documents.markup import LinkForm
from doccheck.index.paths import files_ending_in, is_for_agents, paths_named, real_path
from doccheck.index.project import Project
from doccheck.index.sites import addresses, routes, sphinx_links
from doccheck.index.sites.discovery import may_be_published, site_of, sites
from doccheck.index.sites.routes import Destination
from doccheck.index.sites.signs import signs_of
from doccheck.index.sites.site import GITHUB, Site, below, is_under
from doccheck.patterns import regex
from doccheck.repo.snapshot import ancestors, join

_FINDS_BY_NAME = frozenset({"autolinks", "ezlinks", "roamlinks", "obsidian-bridge"})
_OWN_ADDRESS = frozenset({"slug", "permalink", "url", "aliases", "redirect_from"})
"""The fields by which a page is served elsewhere than it stands."""
_UNKNOWN_TOP = "where the top of its site lies is not known"
_HAS_SUFFIX = regex(r"\.(?!html?$)[A-Za-z][A-Za-z0-9]{0,7}$")


@dataclass(frozen=True)
class Address:
    path: str
    """With percent signs decoded, and without the query."""
    fragment: str

    @classmethod
    def of(cls, target: str) -> "Address":
        rest, _, fragment = target.partition("#")
        # What follows `:~:` is for the browser, which looks for that text.
        anchor = fragment.partition(":~:")[0] or fragment
        return cls(unquote(rest.partition("?")[0]), unquote(anchor))

    @property
    def is_url(self) -> bool:
        return self.path.startswith(("http://", "https://"))


def follow(project: Project, page: str, address: Address, form: LinkForm) -> Destination:
    if address.is_url:
        return _follow_url(project, address.path)
    site, path = site_of(project, page), address.path
    if not path:
        return Destination(site, page, exists=True)
    if form == "shortcode":
        return _follow_shortcode(project, site, page, path)
    if site.generator == "Sphinx" and form in ("doc", "toctree"):
        return sphinx_links.follow_document(project, site, page, path, is_role=form == "doc")
    if site.generator == "Sphinx" and form == "file":
        return sphinx_links.follow_file(project, site, page, path)
    if site.generator == "GitHub":
        return _follow_on_github(project, page, path)
    if path.startswith("/"):
        return _follow_from_top(project, site, page, path)
    file = join(posixpath.dirname(page), path)
    if file is None:
        return Destination(site, doubt="it leads out of the repository")
    names_file = _HAS_SUFFIX.search(path) is not None
    if (names_file or site.generator == "other") and (target := _file(project, site, file)).exists:
        return target
    if names_file and (other := _found_elsewhere(project, site, file, path)):
        return Destination(site, other, exists=True)
    by_address = routes.follow_relative(project, site, page, path)
    if by_address.exists or not names_file:
        return by_address
    if site.generator in ("other", "doc-builder"):
        return Destination(site, file, is_certain=False)
    # The name of a page may have a dot in it, and its link no suffix.
    is_page_name = real_path(project, f"{file}.md") is not None
    return Destination(site, file, is_certain=form in ("markdown", "file") and not is_page_name)


def _file(project: Project, site: Site, path: str) -> Destination:
    real = real_path(project, path)
    return Destination(site, path, exists=real is not None)


def _follow_url(project: Project, url: str) -> Destination:
    if (path := addresses.path_on_github(project, url)) is not None:
        return Destination(GITHUB, path, real_path(project, path) is not None, is_certain=False)
    if published := addresses.route_on_site(project, url):
        return routes.follow_route(project, *published)
    return Destination(GITHUB, is_foreign=True)


def _follow_on_github(project: Project, page: str, path: str) -> Destination:
    folder = "" if path.startswith("/") else posixpath.dirname(page)
    file = join(folder, path.lstrip("/"))
    if file is None:
        return Destination(GITHUB, doubt="it leads out of the repository")
    if (target := _file(project, GITHUB, file)).exists:
        return target
    # GitHub shows some of these pages at the top, and agents work from there.
    from_top = join("", path) if page.startswith(".github/") or is_for_agents(page) else None
    if from_top and real_path(project, from_top):
        return Destination(GITHUB, from_top, exists=True)
    is_from_top, names_file = path.startswith("/"), _HAS_SUFFIX.search(path) is not None
    is_elsewhere = (
        is_from_top and file.partition("/")[0] not in project.folders and not is_markdown(path)
    )
    if (
        path.endswith(".html")
        or is_elsewhere
        or ((is_from_top or not names_file) and may_be_published(page))
    ):
        return Destination(
            GITHUB, file, doubt="it may be an address on a site that is built elsewhere"
        )
    is_plain = names_file or (
        ("/" in path or path.isupper()) and not real_path(project, f"{file}.md")
    )
    return Destination(GITHUB, file, is_certain=is_plain)


def _follow_from_top(project: Project, site: Site, page: str, path: str) -> Destination:
    if site.generator == "doc-builder":
        return Destination(site, doubt=_UNKNOWN_TOP)
    if site.generator == "other":
        return _follow_from_likely_top(project, site, page, path.strip("/"))
    prefix = (
        urlsplit(site.url).path.rstrip("/") if re.match(r"https?://[\w.:-]+/", site.url) else ""
    )
    route = path.removeprefix(f"{prefix}/").lstrip("/")
    target = routes.follow_route(project, site, route)
    if not target.exists and "mike" in site.features:
        target = routes.follow_route(project, site, addresses.without_version(route))
    if target.exists:
        return target
    if _HAS_SUFFIX.search(path) and real_path(project, route) is not None:
        return Destination(site, route, exists=True)
    if (
        site.generator == "MkDocs"
        and not is_markdown(path)
        and (not site.url or not path.startswith(prefix))
    ):
        return Destination(site, doubt="it may lead to another site on the same host")
    return target


def _follow_from_likely_top(project: Project, site: Site, page: str, route: str) -> Destination:
    """Most generators serve some folder above a page as it is laid out."""
    first, _, rest = route.partition("/")
    tops = (top for top in ancestors(page) if page.startswith(posixpath.join(top, first, "")))
    if (top := next(tops, None)) is None or not rest or _HAS_SUFFIX.search(route):
        return Destination(site, doubt=_UNKNOWN_TOP)
    target = routes.follow_route(project, replace(site, root=top), route)
    if target.exists:
        return replace(target, site=site)
    file = posixpath.join(top, route) + posixpath.splitext(page)[1]
    namesakes = [p for p in paths_named(project, posixpath.basename(file)) if is_under(p, top)]
    fields = signs_of(project, namesakes[0]).front_matter if namesakes else {}
    is_misplaced = len(namesakes) == 1 and _OWN_ADDRESS.isdisjoint(fields)
    return Destination(site, file, is_certain=False, doubt="" if is_misplaced else _UNKNOWN_TOP)


def _found_elsewhere(project: Project, site: Site, file: str, path: str) -> str | None:
    """The file that a generator takes when there is none beside the page."""
    inner = below(file, site.root)
    candidates = [join(folder, inner) for folder in site.asset_folders]
    if site.generator in ("Docusaurus", "other") and not path.startswith("."):
        candidates += [join(site.root, path), join(site.home, path)]
    if site.generator == "other":
        candidates += files_ending_in(project, path.lstrip("./")) if not is_markdown(path) else []
    if site.generator == "Sphinx" and "nbsphinx" in site.features and file.endswith(".rst"):
        # nbsphinx turns a link to any source file into one to the document of that name.
        candidates.append(f"{file.removesuffix('.rst')}.ipynb")
    if site.generator == "MkDocs":
        stem, suffix = posixpath.splitext(file)
        candidates += [f"{stem}.en{suffix}", f"{stem}.ipynb"]
        # A translation is built over a copy of the original.
        candidates += [
            join(other.root, inner) for other in sites(project) if "en" in other.root.split("/")
        ]
        # The i18n plugin serves the folder of the default language at the top of the site.
        candidates += (
            [join(site.root, inner.removeprefix("en/"))] if "i18n" in site.features else []
        )
        if not site.features.isdisjoint(_FINDS_BY_NAME):
            candidates += files_ending_in(project, posixpath.basename(path))
    return next((path for path in candidates if path and real_path(project, path)), None)


def _follow_shortcode(project: Project, site: Site, page: str, path: str) -> Destination:
    """Hugo looks for a page beside this one, and then anywhere."""
    name = path.strip("/").removesuffix(".md")
    for ending in (f"{name}.md", f"{name}/_index.md", f"{name}/index.md"):
        beside = join(posixpath.dirname(page), ending)
        if beside and real_path(project, beside):
            return Destination(site, beside, exists=True)
    file = join(posixpath.dirname(page), f"{name}.md") or ""
    return Destination(site, file, doubt="Hugo may find the page in another part of the site")
