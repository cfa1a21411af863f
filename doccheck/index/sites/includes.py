"""Where an included file is, and which pages show a file as part of themselves."""

import posixpath

from pydantic import BaseModel, ValidationError

from doccheck.documents import Include, is_page
from doccheck.index.paths import real_path
from doccheck.index.project import Project, look_up, remembered
from doccheck.index.sites.discovery import site_of
from doccheck.index.sites.signs import signs_of
from doccheck.repo.snapshot import ancestors, join

_MODULE_SUFFIXES = ("", ".js", ".jsx", ".ts", ".tsx", ".mjs")
"""A bundler adds one of these to an import, even after a dot such as that of `button.stories`."""


def places_to_look(project: Project, page: str, include: Include) -> list[str]:
    """The paths that an include may mean, likeliest first."""
    site, folder, target = site_of(project, page), posixpath.dirname(page), include.target
    if target.startswith("@site/"):
        bases, target = [site.home], target.removeprefix("@site/")
    elif target.startswith("/"):
        bases, target = [site.root, site.home], target.lstrip("/")
    elif include.syntax in ("snippet", "braces"):
        # These start from where the site is built, which need not be where its settings are.
        bases = [*site.include_folders, site.home, *ancestors(site.home)]
        bases += (
            [site.root, folder] if include.syntax == "braces" or site.generator != "MkDocs" else []
        )
    elif include.syntax == "tag":
        bases = [folder, site.root, site.home]
    else:
        bases = [folder]
    paths = [path for base in dict.fromkeys(bases) if (path := join(base, target))]
    suffixes = _MODULE_SUFFIXES if include.syntax == "import" else ("",)
    return [path + suffix for suffix in suffixes for path in paths]


def included_file(project: Project, page: str, include: Include) -> str | None:
    paths = (real_path(project, path) for path in places_to_look(project, page, include))
    return next((path for path in paths if path and project.is_file(path)), None)


@remembered
def _hosts(project: Project) -> dict[str, list[str]]:
    hosts: dict[str, list[str]] = {}
    snapshot = project.snapshot
    for path in filter(is_page, snapshot.entries):
        if not snapshot.is_file(path):
            hosts.setdefault(snapshot.follow(path) or "", []).append(path)
            continue
        for include in signs_of(project, path).included_pages:
            if part := included_file(project, path, include):
                hosts.setdefault(part, []).append(path)
    for path in (each for each in snapshot.files if each.endswith(".nblink")):
        if notebook := _linked_notebook(project, path):
            hosts.setdefault(notebook, []).append(path)
    return hosts


class _NotebookLink(BaseModel):
    path: str


def _linked_notebook(project: Project, link: str) -> str | None:
    """The one that nbsphinx-link shows in the place of a `.nblink` file."""
    try:
        target = _NotebookLink.model_validate_json(project.text(link) or "").path
    except ValidationError:
        return None
    return join(posixpath.dirname(link), target)


@look_up
def hosts_of(project: Project, path: str) -> list[str]:
    """The other paths at which a file's text is shown, by an include or a link to the file."""
    hosts = list(_hosts(project).get(path, []))
    for link, folder in _linked_folders(project):
        if path.startswith(f"{folder}/"):
            hosts.append(link + path[len(folder) :])
    return list(dict.fromkeys(hosts))


@remembered
def _linked_folders(project: Project) -> list[tuple[str, str]]:
    snapshot = project.snapshot
    links = (
        (path, snapshot.follow(path)) for path in snapshot.entries if not snapshot.is_file(path)
    )
    return [(link, folder) for link, folder in links if folder and folder in snapshot.folders]
