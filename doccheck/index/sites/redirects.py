"""The addresses that a site's host or its scripts forward.

Every host has a format of its own, and all of them spell out the old addresses. So an address
counts as forwarded if such a file has it anywhere.
"""

import posixpath
import re

from doccheck.index.project import FactReader, Project, look_up, remembered
from doccheck.index.sites.site import Site, is_under
from doccheck.patterns import regex

_TABLE = regex(
    r"[\w.-]*redirect[\w.-]*(?<!\.md)(?<!\.rst)(?<!\.mdx)(?<!\.pyi)|vercel\.json|netlify\.toml"
    r"|firebase\.json|staticwebapp\.config\.json|\.htaccess|\.gitbook\.yaml|nginx[\w.-]*\.conf",
    re.IGNORECASE,
)
_ADDRESS = regex(r"[\w./#-]*+(?:\*|\(\.[*+]\)|(?<=/):\w)?")
_WILDCARD = regex(r"\*$|\(.*|:.*")
_ENDING = regex(r"(?:/index)?\.(?:html?|md|rst)$")


def _read_addresses(text: str, path: str) -> list[str]:
    if path.endswith(".js") and "location" not in text:
        return []
    return sorted(filter(None, set(_ADDRESS.findall(text))))


_ADDRESSES = FactReader("redirects", list[str], _read_addresses, is_quiet=True)


def is_redirected(project: Project, site: Site, route: str) -> bool:
    """`route` is a page's address below the top of the site."""
    route = _bare(route)
    exact, prefixes = _routes(project, site)
    return route in exact or f"{route}/".startswith(prefixes)


def is_forwarded(project: Project, site: Site, fragment: str) -> bool:
    """Whether a fragment is sent on to another page, which only a script can do."""
    return fragment in _fragments(project, site)


@remembered
def _routes(project: Project, site: Site) -> tuple[set[str], tuple[str, ...]]:
    """Whole routes, and those that begin a pattern. Either may be written from the host's top."""
    exact: set[str] = set()
    prefixes: set[str] = set()
    top = re.sub(r"^\w+://[^/]*", "", site.url).strip("/") + "/"
    for address in _addresses(project, site):
        start = _WILDCARD.sub("", address)
        if start != address:
            prefixes.add(start.lstrip("/").removeprefix(top))
        elif "#" not in address:
            exact.add(_bare(address).removeprefix(top))
    # A pattern for the whole site sets headers, or shows a page that says "not found".
    return exact, tuple(prefixes - {""})


@remembered
def _fragments(project: Project, site: Site) -> set[str]:
    return {address.partition("#")[2] for address in _addresses(project, site)} - {""}


def _addresses(project: Project, site: Site) -> list[str]:
    return [
        address
        for path in _possible_tables(project, "")
        if _is_table(site, path)
        for address in project.facts(_ADDRESSES, path) or ()
    ]


@look_up
def _possible_tables(project: Project, _: str) -> list[str]:
    named = ((path, posixpath.basename(path)) for path in project.snapshot.files)
    return [path for path, name in named if name.endswith(".js") or _TABLE.fullmatch(name)]


def _is_table(site: Site, path: str) -> bool:
    folder, name = posixpath.split(path)
    if not site.config:
        return False
    is_served = any(is_under(path, each) for each in (site.root, *site.asset_folders) if each)
    if name.endswith(".js") and not _TABLE.fullmatch(name):
        return is_served and not name.endswith(".min.js")
    return is_served or is_under(site.root, folder) or folder == site.home


def _bare(route: str) -> str:
    return _ENDING.sub("", route.strip("/"))
