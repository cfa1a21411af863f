"""The verdicts on links that were not meant as the relative addresses that they are."""

from doccheck.documents import is_markdown
from doccheck.index.paths import files_ending_in
from doccheck.index.project import Project
from doccheck.index.sites import sphinx_targets
from doccheck.index.sites.site import Site
from doccheck.models import Evidence
from doccheck.patterns import regex
from doccheck.repo.snapshot import join
from doccheck.rules.query import absent

_HOST = regex(r"www\.\w|(?:[\w-]+\.)+(?:com|org|net|io|edu)(?:/|$)")
_WORD = regex(r"[\w-]+")


def mistaken_address(project: Project, site: Site, page: str, target: str) -> Evidence | None:
    """For a link that leads nowhere in the repository, and whose site leaves that in doubt."""
    if _HOST.match(target):
        summary = f"`{target}` has no scheme, so it is taken for a path"
        return absent(summary, inferred=True, suggestion=f"https://{target}")
    if site.generator == "Sphinx" and not is_markdown(page) and _WORD.fullmatch(target):
        return _name_of_target(project, site, target)
    if site.generator == "GitHub" and join(page.rpartition("/")[0], target.lstrip("/")) is None:
        return _out_of_repository(project, target)
    return None


def _name_of_target(project: Project, site: Site, target: str) -> Evidence | None:
    name = target.lstrip("_")
    if source := sphinx_targets.page_with_link_name(project, site.root, name):
        summary = f"`{name}` names a target, but the link takes it for an address"
        return absent(summary, (source, None), inferred=True, suggestion=f"{name}_")
    return None


def _out_of_repository(project: Project, target: str) -> Evidence | None:
    """A word such as `../../issues` leads to one of GitHub's own pages."""
    inside = target.lstrip("./").rstrip("/")
    is_folder = "/" in inside and inside in project.folders
    files = files_ending_in(project, inside) if "." in inside else []
    if meant := [inside] if is_folder else files:
        summary = f"`{target}` leads out of the repository"
        return absent(summary, inferred=True, suggestion=f"/{meant[0]}")
    return None
