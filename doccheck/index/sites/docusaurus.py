"""Docusaurus: where its pages are, and the addresses that it gives them.

Its settings are a program, so only plain strings in them are read.
"""

import posixpath
import re

from doccheck.documents import is_markdown
from doccheck.index.project import Project, look_up
from doccheck.index.sites.signs import signs_of
from doccheck.index.sites.site import Site, below, is_under
from doccheck.patterns import regex
from doccheck.repo.snapshot import join

CONFIG_NAME = regex(r"docusaurus\.config\.[cm]?[jt]s")
_NUMBER_PREFIX = regex(r"^\d+ *[-_.]+ *(?=[^-_.\s\d])")
_MAKERS = regex(r"openapi|typedoc|redocusaurus|remote-content|createRedirects|pydoc|addRoute")


def read_sites(project: Project, config: str) -> list[Site]:
    """One for each folder of docs."""
    text = project.text(config) or ""
    home = config.rpartition("/")[0]

    def strings(key: str) -> list[str]:
        return re.findall(rf"""^[^/\n]*?\b{key}: *["'`]([^"'`$\n]*)["'`]""", text, re.MULTILINE)

    folders = (join(home, folder) for folder in ("docs", *strings("path")))
    roots = [f for f in dict.fromkeys(folders) if f and f != home and f in project.folders]
    routes = strings("routeBasePath")
    urls, bases = strings("url"), strings("baseUrl")
    is_plain = len(roots) == 1 and len(routes) <= 1
    return [
        Site(
            "Docusaurus",
            config,
            root,
            url=urls[0].rstrip("/") + bases[0] if urls and bases else "",
            route=routes[0].strip("/") if routes else "docs",
            asset_folders=(posixpath.join(home, "static"), home),
            redirects=frozenset(
                route.strip("/") for route in re.findall(r"""["'](/[\w/.-]+)["']""", text)
            ),
            makes_pages=not is_plain or _MAKERS.search(text) is not None,
            rewrites_pages="beforeDefaultRemarkPlugins" in text or "preprocessor" in text,
        )
        for root in roots
    ]


def without_numbers(path: str) -> str:
    return "/".join(_NUMBER_PREFIX.sub("", part) for part in path.split("/"))


def route_of(project: Project, root: str, path: str) -> str:
    """A page's address below that of the docs, with no slash at either end."""
    front = signs_of(project, path).front_matter
    folder, name = posixpath.split(without_numbers(posixpath.splitext(below(path, root))[0]))
    if "slug" in front:
        return posixpath.normpath(posixpath.join("/", folder, front["slug"])).strip("/")
    if name.lower() in ("index", "readme", posixpath.basename(folder).lower()):
        return folder
    return posixpath.join(folder, front.get("id") or name)


@look_up
def routes_under(project: Project, root: str) -> dict[str, str]:
    """The page at each address."""
    pages = (
        path for path in project.snapshot.entries if is_markdown(path) and is_under(path, root)
    )
    return {route_of(project, root, path): path for path in pages}
