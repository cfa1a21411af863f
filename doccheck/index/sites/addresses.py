"""Recognises the URLs that lead into this repository: on GitHub, or on its own site."""

import posixpath
import re
import tomllib
from dataclasses import replace

from doccheck.index.packaging.distributions import own_names
from doccheck.index.paths import paths_with_stem
from doccheck.index.project import FactReader, Project, remembered
from doccheck.index.roles import Role, role_of
from doccheck.index.sites.discovery import sites
from doccheck.index.sites.site import Site
from doccheck.patterns import regex

_REPOSITORY = regex(r"github\.com[/:]([\w.-]+/[\w.-]+?)(?:\.git)?(?:[/#]|$)")
GITHUB_FILE = regex(
    r"https?://(?:(?:www\.)?github\.com/(?P<repository>[^/]+/[^/]+)/(?:blob|tree|raw|edit)"
    r"|raw\.githubusercontent\.com/(?P<raw>[^/]+/[^/]+))/(?:refs/heads/)?(?:main|master|HEAD)"
    r"/(?P<path>.*)"
)
_OWN_URL_KEYS = regex(r"source.*|repo.*|home.*|code|github|issue.*|.*tracker|doc.*")
_NO_SITE = regex(r"github\.com|readthedocs\.org/projects/")
"""Addresses of a host's own pages about a project."""
_CURRENT_VERSION = regex(r"(?:en/)?(?:(?:latest|stable|dev|develop|main|master)(?:/|$))?(?:en/)?")
_ANY_VERSION = regex(r"(?:/(?:en/)?(?:latest|stable))?(?:/[^/]*\.html|/)?$")
"""The end of a site's address that leads to one version, or to one page."""


def _read_urls(text: str, path: str) -> dict[str, str]:
    try:
        data = tomllib.loads(text)
        table = {
            **data.get("tool", {}).get("poetry", {}),
            **data.get("project", {}).get("urls", {}),
        }
    except (tomllib.TOMLDecodeError, AttributeError, TypeError, RecursionError):
        return {}
    return {
        key.lower(): url
        for key, url in table.items()
        if isinstance(url, str) and _OWN_URL_KEYS.fullmatch(key.lower())
    }


_URLS = FactReader("project-urls", dict[str, str], _read_urls, is_quiet=True)


@remembered
def own_repositories(project: Project) -> set[str]:
    urls = [*(project.facts(_URLS, "pyproject.toml") or {}).values()]
    urls += [
        site.repository
        for site in sites(project)
        if site.home.count("/") < 2 and not role_of(project, site.config).is_test
    ]
    return {match[1].lower() for url in urls if (match := _REPOSITORY.search(url))}


def path_on_github(project: Project, url: str) -> str | None:
    """The path that a URL has on this repository's default branch."""
    match = GITHUB_FILE.fullmatch(url)
    if match and (match["repository"] or match["raw"]).lower() in own_repositories(project):
        return match["path"].strip("/")
    return None


@remembered
def _published(project: Project) -> list[tuple[str, Site]]:
    known = [
        site
        for site in sites(project)
        if site.generator != "other" and not role_of(project, site.config).is_test
    ]
    documentation = (project.facts(_URLS, "pyproject.toml") or {}).get("documentation", "")
    is_the_manual = len(known) == 1 and role_of(project, known[0].config) is not Role.EXAMPLE
    needs_url = is_the_manual and not known[0].url and not _NO_SITE.search(documentation)
    if needs_url and _may_lead_to(project, known[0], documentation):
        known = [replace(known[0], url=documentation)]
    known = [each for site in known for each in _on_hub(project, site) or [site]]
    addresses = [(_bare(_ANY_VERSION.sub("", site.url)), site) for site in known if site.url]
    return sorted(addresses, key=lambda address: -len(address[0]))


def _may_lead_to(project: Project, site: Site, url: str) -> bool:
    """An address without the project's name may be the site of all its organisation's projects."""
    parts = {part for name in own_names(project, site.config) for part in name.split("-")}
    is_named = not parts or any(part in url.lower() for part in parts - {"python", "py"})
    return is_named and not _lacks_page(project, site, url)


def _lacks_page(project: Project, site: Site, url: str) -> bool:
    """Whether a URL names a page that the site doesn't have, and so leads to another site."""
    stem, suffix = posixpath.splitext(url.rpartition("/")[2])
    return suffix == ".html" and not any(
        path.startswith(site.root) for path in paths_with_stem(project, stem)
    )


def _on_hub(project: Project, site: Site) -> list[Site]:
    """doc-builder publishes under the package's name, and English unless a URL says otherwise."""
    is_translated = re.fullmatch(r"(?!en$)[a-z]{2}(?:[-_]\w+)?", site.root.rpartition("/")[2])
    if site.generator != "doc-builder" or is_translated:
        return []
    names = own_names(project, site.config)
    names |= {name.replace("-", "_") for name in names}
    return [replace(site, url=f"https://huggingface.co/docs/{name}") for name in sorted(names)]


def route_on_site(project: Project, url: str) -> tuple[Site, str] | None:
    """The site that a URL leads to, and the rest of the URL."""
    bare = _bare(url)
    for address, site in _published(project):
        if bare.startswith(address):
            return site, without_version(bare[len(address) :])
    return None


def without_version(route: str) -> str:
    """Only the names of the current version are dropped: any other leads to a page unknown."""
    return _CURRENT_VERSION.sub("", route, count=1)


def _bare(url: str) -> str:
    return re.sub(r"^https?://(?:www\.)?", "", url).rstrip("/") + "/"
