"""Maps an address on a site back to the file that it is built from."""

import posixpath
import re
from dataclasses import dataclass, replace

from doccheck.index.paths import by_name, real_path
from doccheck.index.project import Project
from doccheck.index.sites import docusaurus, sphinx
from doccheck.index.sites.redirects import is_redirected
from doccheck.index.sites.site import Site, below, is_under
from doccheck.index.words import file_uses
from doccheck.patterns import regex
from doccheck.repo.snapshot import join

_PAGE_ENDINGS = (".md", ".mdx", ".markdown", ".rst", ".ipynb", ".en.md", ".py", ".html", ".txt")
_INDEX_NAMES = ("index", "README", "_index")
_SERVED_BY_GENERATOR = regex(
    r"(?:^|/)(?:sitemap\.xml|objects\.inv|llms[\w-]*\.txt|404|feed[\w.]*|rss\.xml|search|tags"
    r"|category|assets|_static|_images|_modules|_sources|_downloads)(?:/|$)"
)


@dataclass(frozen=True)
class Destination:
    """Where a link leads."""

    site: Site
    """What renders the target."""
    path: str = ""
    exists: bool = False
    is_certain: bool = True
    """Whether the link is surely broken if the path is missing."""
    doubt: str = ""
    """Why a missing path says nothing, unless history shows that it was there."""
    is_foreign: bool = False


def follow_relative(project: Project, site: Site, page: str, path: str) -> Destination:
    """A link that the generator leaves as it is, or that names a page without its suffix."""
    folder = posixpath.dirname(page)
    if site.generator == "Docusaurus":
        own = posixpath.join(site.route, docusaurus.route_of(project, site.root, page))
        # Whether a page's address ends in a slash is up to the host.
        starts = [posixpath.dirname(own), own, posixpath.join(site.route, below(folder, site.root))]
    elif site.generator == "MkDocs":
        stem = posixpath.splitext(page)[0]
        is_own_folder = site.has_directory_urls and posixpath.basename(stem) not in _INDEX_NAMES
        starts = [below(stem if is_own_folder else folder, site.root)]
    else:
        starts = [below(folder, site.root)]
    targets = [
        follow_route(project, site, route)
        for start in starts
        if (route := join(start, path)) is not None
    ]
    if existing := next((target for target in targets if target.exists), None):
        return existing
    if site.generator == "MkDocs" and real_path(project, join(folder, path) or "/"):
        return Destination(site, doubt="it names a folder, which a plugin may give a page")
    if not targets and site.generator == "MkDocs":
        # One step up too many, as pages other than an index need it.
        inside = follow_route(project, site, join(starts[0], path.removeprefix("../")) or "")
        if inside.exists and starts[0] == "" and path.removeprefix("../").strip("/"):
            return Destination(site, join(folder, path) or "", is_certain=False)
    return targets[0] if targets else Destination(site, doubt="it leads out of the site")


def follow_route(project: Project, site: Site, route: str) -> Destination:
    route = route.strip("/")
    for folder in (site.root, *site.asset_folders):
        file = join(folder, route)
        real = real_path(project, file) if file else None
        if file and real and real not in project.folders:
            return Destination(site, file, exists=True)
    name = re.sub(r"(?:(?:^|/)index)?\.html?$", "", route)
    if site.generator == "Docusaurus":
        return _docusaurus_page(project, site, name)
    stem = join(site.root, name) or site.root
    stems = [stem, *(posixpath.join(stem, index) for index in _INDEX_NAMES)]
    for file in (start + ending for start in stems for ending in _PAGE_ENDINGS):
        if real_path(project, file):
            return Destination(site, file, exists=True)
    if not name:
        return Destination(site, doubt="the top of a site may lead on to a version or a language")
    return _missing(project, site, name, posixpath.dirname(stem) in project.folders)


def _docusaurus_page(project: Project, site: Site, route: str) -> Destination:
    pages = docusaurus.routes_under(project, site.root)
    inner = below(route, site.route) if is_under(route, site.route) else None
    if inner in pages:
        return Destination(site, pages[inner], exists=True)
    if inner is None or route in site.redirects:
        return Destination(site, doubt="it may be a page outside the docs, or a redirect")
    is_folder = any(other.startswith(f"{inner}/") for other in pages)
    own_page = posixpath.join(site.home, "src/pages", route)
    if not inner or is_folder or any(path.startswith(own_page) for path in project.snapshot.files):
        return Destination(site, doubt="Docusaurus may make this page")
    if _is_in_sidebar(project, posixpath.basename(inner)):
        return Destination(site, doubt="a sidebar may give this address to a category")
    parent = posixpath.dirname(inner)
    has_neighbours = any(posixpath.dirname(other) == parent for other in pages)
    return _missing(project, site, inner, has_neighbours)


def _is_in_sidebar(project: Project, name: str) -> bool:
    sidebars = (
        paths
        for file, paths in by_name(project).items()
        if file.startswith(("sidebar", "_category_."))
    )
    return any(
        file_uses(project, path, name)
        for paths in sidebars
        for path in paths
        if project.is_file(path)
    )


def _missing(project: Project, site: Site, name: str, has_neighbours: bool) -> Destination:
    stem = join(site.root, name) or site.root
    has_suffix = re.search(r"\.[A-Za-z](?:\w{0,4}|[a-z]*\d+)$", name) is not None
    suffix = (
        ".rst"
        if site.generator == "Sphinx" and f"{site.root}/index.rst" in project.entries
        else ".md"
    )
    target = Destination(site, stem if has_suffix else stem + suffix, is_certain=False)
    if site.generator == "other":
        return replace(target, doubt="how its site makes addresses is not known")
    pages = {name, f"{name}.md", f"{name}/index.md"}
    if not site.redirects.isdisjoint(pages) or is_redirected(project, site, name):
        return Destination(site, doubt="the site redirects it")
    if has_suffix and any(
        path in project.entries for path in (name, join(site.home, name) or name)
    ):
        return Destination(site, doubt="the site's host may serve the repository's file")
    if name in sphinx.BUILT_IN_PAGES or _SERVED_BY_GENERATOR.search(name):
        return Destination(site, doubt="the site's generator makes it")
    if (
        site.makes_pages
        or "autosummary" in site.features
        or project.is_ignored(f"{stem}/index{suffix}")
    ):
        return replace(target, doubt="the build may make this page")
    is_version = re.match(r"v?\d|[a-z]{2}(?:-\w+)?$", name.partition("/")[0])
    # An account's site on GitHub Pages has that of each of its projects right below it.
    is_project = site.url.rstrip("/").endswith(".github.io") and "/" not in name
    if is_version or is_project or not has_neighbours:
        return replace(target, doubt="it may be another version, language or part of the site")
    return target
