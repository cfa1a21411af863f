"""Finds the sites of a repository, and what renders each page."""

import posixpath

from doccheck.documents import is_markdown, is_notebook
from doccheck.documents.conventions import DEFAULTS, Conventions
from doccheck.index.project import Project, look_up, remembered
from doccheck.index.sites import docusaurus, jupyter_book, mkdocs, sphinx
from doccheck.index.sites.signs import signs_of
from doccheck.index.sites.site import GITHUB, Site, is_under
from doccheck.patterns import regex

_OTHER_CONFIG = regex(
    r"(?:hugo\.(?:toml|ya?ml|json)|_config\.yml|book\.(?:toml|json)|_quarto\.yml|mint\.json"
    r"|docs\.json|docs\.yml|(?:astro|next|nuxt|eleventy|rspress|svelte)\.config\.\w+"
    r"|gatsby-config\.\w+|\.eleventy\.js|_sidebar\.md|\.gitbook\.yaml|docfx\.json"
    r"|retype\.yml|pelicanconf\.py|SUMMARY\.md|siteConfig\.js|_toc\.yml)"
)
_CONFIG_FOLDER = regex(r"(?:^|/)(?:\.vitepress|\.vuepress|config/_default)/[^/]+$")
_SITE_FIELDS = frozenset(
    "title layout permalink slug weight menu sidebar_position sidebar_label nav_order".split()
)
_DOCS_FOLDER = regex(r"(?:^|/)(?:docs?|documentation|content|website|site|wiki|pages|book)/")
_FOR_GITHUB = regex(r"README|CONTRIBUTING|AGENTS|CLAUDE|SECURITY|CODE_OF_CONDUCT")
_UNKNOWN_GENERATOR = Site("other")


@remembered
def sites(project: Project) -> list[Site]:
    """Innermost first, and of two with the same pages the better known."""
    found: list[Site | None] = []
    for path in _possible_settings(project, ""):
        folder, name = posixpath.split(path)
        if mkdocs.CONFIG_NAME.fullmatch(name):
            found.append(mkdocs.read_site(project, path))
        elif docusaurus.CONFIG_NAME.fullmatch(name):
            found += [*docusaurus.read_sites(project, path), Site("other", path, folder)]
        elif name == "conf.py":
            found.append(sphinx.read_site(project, path))
        elif name == "_toctree.yml":
            found.append(Site("doc-builder", path, folder))
        elif jupyter_book.is_config(project, path):
            found.append(jupyter_book.read_site(project, path))
        elif _OTHER_CONFIG.fullmatch(name) and ".github" not in folder:
            found.append(Site("other", path, folder))
        elif match := _CONFIG_FOLDER.search(path):
            found.append(Site("other", path, path[: match.start()]))
    return sorted(
        filter(None, found),
        key=lambda site: (
            -len(site.root),
            site.generator == "other",
            site.generator == "Sphinx" and not _reads_markdown(site),
            len(site.config),
        ),
    )


@look_up
def _possible_settings(project: Project, _: str) -> list[str]:
    """The files that `sites` looks into."""
    patterns = (mkdocs.CONFIG_NAME, docusaurus.CONFIG_NAME, _OTHER_CONFIG)
    return [
        path
        for path in project.snapshot.files
        if (name := path.rpartition("/")[2]) in ("conf.py", "_toctree.yml", "myst.yml")
        or any(pattern.fullmatch(name) for pattern in patterns)
        or _CONFIG_FOLDER.search(path)
    ]


@remembered
def site_of(project: Project, path: str) -> Site:
    folder, name = posixpath.split(path)
    for site in sites(project):
        is_beside_settings = folder == site.home and _FOR_GITHUB.match(name)
        if not is_under(path, site.root) or is_beside_settings or "/." in f"/{path}":
            continue
        if _builds(site, path):
            return site
    if path.endswith(".mdx") or not _SITE_FIELDS.isdisjoint(signs_of(project, path).front_matter):
        return _UNKNOWN_GENERATOR
    docs = None if _FOR_GITHUB.match(name) else _DOCS_FOLDER.search(path)
    return (
        _UNKNOWN_GENERATOR if docs and _is_written_for_site(project, path[: docs.end()]) else GITHUB
    )


@remembered
def conventions_of(project: Project, path: str) -> Conventions:
    """How the site that a page belongs to reads its markup."""
    if not path.endswith((".rst", ".rest", ".txt")):
        return DEFAULTS
    site = site_of(project, path)
    if site.generator != "Sphinx":
        return DEFAULTS
    return sphinx.conventions_on(project, site, path)


def _builds(site: Site, path: str) -> bool:
    if site.generator == "Sphinx":
        if is_notebook(path):
            return not site.features.isdisjoint({"nbsphinx", "myst_nb"})
        return not is_markdown(path) or _reads_markdown(site)
    return not path.endswith(".rst")


@look_up
def _is_written_for_site(project: Project, folder: str) -> bool:
    """Whether pages that have no settings beside them are built in some other repository."""
    paths = (
        path for path in project.snapshot.files if path.startswith(folder) and is_markdown(path)
    )
    return any(signs_of(project, path).has_site_syntax for path in paths)


def may_be_published(path: str) -> bool:
    """Whether a page that no known site holds may be part of one that is built elsewhere."""
    return _DOCS_FOLDER.search(path) is not None


def _reads_markdown(site: Site) -> bool:
    return "markdown" in site.features
