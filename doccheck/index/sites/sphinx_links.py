"""Follows Sphinx's references to documents and to files."""

import posixpath

from doccheck.index.packaging.distributions import normalise, own_names
from doccheck.index.paths import real_path, requirement_files
from doccheck.index.project import Project
from doccheck.index.sites.routes import Destination
from doccheck.index.sites.site import Site, below, is_under
from doccheck.index.sites.sphinx import BUILT_IN_PAGES, settings_of
from doccheck.index.sites.sphinx_targets import stub_folders
from doccheck.patterns import regex
from doccheck.repo.snapshot import join

_OTHER_SUFFIXES = (".rst", ".md", ".ipynb", ".py", ".myst", ".nblink", "")
_BELOW_SPHINX_5 = regex(
    r"(?im)^sphinx(?![\w.-])[^#;\n]*?(?:(?:[=~]=|<=?) *[1-4]\b|< *5(?:\.0)*(?![.\d]))"
)


def follow_document(
    project: Project, site: Site, page: str, name: str, *, is_role: bool = False
) -> Destination:
    """A document is named without its suffix, though a `toctree` lets it have any."""
    stem = _from_page(site, page, name)
    if is_under(page, site.root) and not (stem and is_under(stem, site.root)):
        # Sphinx takes the folder with the sources for the root, above which `..` leads nowhere.
        inside = posixpath.join("/", posixpath.dirname(below(page, site.root)), name)
        as_built = join(site.root, posixpath.normpath(inside).lstrip("/"))
        if as_built and any(real_path(project, as_built + each) for each in _OTHER_SUFFIXES):
            stem = as_built
    if stem is None:
        return Destination(site, doubt="it leads out of the repository")
    settings = settings_of(project, site)
    stems = dict.fromkeys((stem, stem.removesuffix(".rst").removesuffix(".md")))
    suffixes = (*settings.rst_suffixes, *_OTHER_SUFFIXES)
    for path in (each + suffix for each in stems for suffix in suffixes):
        if (real := real_path(project, path)) and real not in project.folders:
            return Destination(site, path, exists=True)
    if below(stem, site.root) in site.redirects:
        return Destination(site, doubt="the site redirects it")
    if (
        name.lstrip("./") in BUILT_IN_PAGES
        or _is_built(project, site, stem)
        or _is_about_api(project, page, stem)
        or any(project.is_ignored(stem + suffix) for suffix in (".rst", ".md", ".ipynb"))
    ):
        return Destination(site, doubt="the build may make this page")
    suffix = "" if stem.endswith((".rst", ".md")) else _usual_suffix(project, site)
    may_be_foreign = is_role and _finds_foreign_documents(project, site)
    doubt = "it may be a page of another project" if may_be_foreign else ""
    return Destination(site, stem + suffix, doubt=doubt)


def follow_file(project: Project, site: Site, page: str, name: str) -> Destination:
    """An image or a download."""
    path = _from_page(site, page, name)
    if path is None:
        return Destination(site, doubt="it leads out of the repository")
    if real_path(project, path):
        return Destination(site, path, exists=True)
    if _is_built(project, site, path):
        return Destination(site, doubt="the build may make this file")
    # An example or a script often draws a picture, under a name that it puts together.
    return Destination(site, path, is_certain=posixpath.dirname(path) in project.folders)


def _finds_foreign_documents(project: Project, site: Site) -> bool:
    """Whether intersphinx resolves a plain `doc` role, as it did by default before Sphinx 5."""
    if "intersphinx" not in site.features:
        return False
    beside = posixpath.join(posixpath.dirname(site.config), "requirements.txt")
    texts = (project.text(path) or "" for path in (beside, *requirement_files(project)))
    return settings_of(project, site).has_foreign_documents or any(
        map(_BELOW_SPHINX_5.search, texts)
    )


def _from_page(site: Site, page: str, name: str) -> str | None:
    """A leading slash stands for the folder with the sources."""
    return join(site.root if name.startswith("/") else posixpath.dirname(page), name.lstrip("/"))


def _is_built(project: Project, site: Site, path: str) -> bool:
    folders = [join(site.root, folder) for folder in settings_of(project, site).built_folders]
    return any(
        is_under(path, each) for each in (*folders, *stub_folders(project, site.root)) if each
    )


def _is_about_api(project: Project, page: str, stem: str) -> bool:
    """`sphinx-apidoc` and `autosummary` name a page after its module or its object."""
    name = posixpath.basename(stem).removesuffix(".rst").removesuffix(".md")
    return name == "modules" or "." in name or normalise(name) in own_names(project, page)


def _usual_suffix(project: Project, site: Site) -> str:
    settings = settings_of(project, site)
    root = posixpath.join(site.root, settings.root_doc)
    return next((s for s in settings.rst_suffixes if root + s in project.entries), ".md")
