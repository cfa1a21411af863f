"""A Sphinx site: where its pages are, what its build may add, and how it reads their markup."""

import posixpath
from fnmatch import fnmatchcase

from doccheck.documents.conventions import Conventions
from doccheck.index.project import Project, look_up, remembered
from doccheck.index.sites.site import Site, below, folders_beside
from doccheck.index.sites.sphinx_settings import EXTENSION, SETTINGS, Extension, SphinxSettings
from doccheck.patterns import regex
from doccheck.repo.snapshot import ancestors, join

BUILT_IN_PAGES = frozenset({"genindex", "modindex", "py-modindex", "search"})
_NO_PAGE = regex(r"(?:requirements|constraints|wordlist|robots)[^/]*$|(?:^|/)_")
_PASSIVE_EXTENSIONS = regex(
    r"sphinx\.ext\.(?!apidoc).*|myst_\w+|nbsphinx|recommonmark|m2r2?|numpydoc|IPython\..*|alabaster"
    r"|furo|.*theme.*|notfound\..*|hoverxref\..*|matplotlib\..*|sphinxext\.(?:opengraph|rediraffe)"
    r"|sphinx_(?:copybutton|design|(?:inline_)?tabs.*|issues|autodoc_typehints|reredirects|sitemap"
    r"|togglebutton|removed_in|favicon|codeautolink)|sphinxcontrib[._](?:spelling|jquery|mermaid"
    r"|towncrier.*|trio|asyncio|log_cabinet|napoleon|.*diag|programoutput|youtube|video)"
)
"""Those that are known to make no labels, and no pages but the ones that `autosummary` lists."""


def read_site(project: Project, config: str) -> Site | None:
    settings = project.facts(SETTINGS, config)
    if settings is None:
        return None
    own, has_unknown = _extensions(project, config)
    features = {name.removeprefix("sphinx.ext.") for name in settings.extensions}
    # A project's own variant of the extension is named after it.
    features |= {"autosectionlabel" for name in features if "sectionlabel" in name}
    features |= {"markdown"} if settings.reads_markdown else set()
    features |= {"intersphinx"} if settings.is_computed else set()
    return Site(
        "Sphinx",
        config,
        _source_folder(project, posixpath.dirname(config), settings),
        url=settings.url if settings.url.startswith("http") else "",
        features=frozenset(features),
        redirects=frozenset(posixpath.splitext(page)[0] for page in settings.redirects),
        asset_folders=folders_beside(config, settings.extra_paths),
        has_own_slugs=settings.has_own_slugs,
        makes_pages=has_unknown or any(each.writes_files for each in own),
        makes_labels=has_unknown or any(each.changes_references for each in own),
        rewrites_pages=any(each.rewrites_pages for each in own),
    )


def settings_of(project: Project, site: Site) -> SphinxSettings:
    return project.facts(SETTINGS, site.config) or SphinxSettings()


def conventions_on(project: Project, site: Site, page: str) -> Conventions:
    settings, (own, _) = settings_of(project, site), _extensions(project, site.config)
    return Conventions(
        is_rst=page.endswith(settings.rst_suffixes)
        and not is_excluded(project, site, page)
        and not _NO_PAGE.search(page),
        default_role=settings.default_role,
        highlight=settings.highlight_language,
        domain=settings.primary_domain,
        prolog=settings.prolog,
        link_roles=settings.extlinks,
        opaque_directives=tuple(name for each in own for name in each.opaque_directives),
        object_directives=tuple(name for each in own for name in each.object_directives),
    )


def is_excluded(project: Project, site: Site, page: str) -> bool:
    """Whether the build leaves a page out, unless another includes it."""
    name = below(page, site.root)
    patterns = settings_of(project, site).excluded
    paths = filter(None, (name, *ancestors(name)))
    return any(fnmatchcase(path, pattern.rstrip("/")) for path in paths for pattern in patterns)


@remembered
def _extensions(project: Project, config: str) -> tuple[list[Extension], bool]:
    """What the project's own code adds to the build, and whether unknown code adds more."""
    settings = project.facts(SETTINGS, config) or SphinxSettings()
    paths, has_unknown = [config], settings.is_computed
    for name in settings.extensions:
        if not _PASSIVE_EXTENSIONS.fullmatch(name):
            found = _files_of_extension(project, name)
            paths += found
            has_unknown |= not found
    return list(filter(None, (project.facts(EXTENSION, path) for path in paths))), has_unknown


@look_up
def _files_of_extension(project: Project, name: str) -> list[str]:
    stem = "/" + name.replace(".", "/")
    endings = (f"{stem}.py", f"{stem}/__init__.py")
    return [path for path in project.snapshot.files if f"/{path}".endswith(endings)]


def _source_folder(project: Project, home: str, settings: SphinxSettings) -> str:
    """A build may be told to take `conf.py` from another folder than the one with the pages."""
    for folder in (".", "source", "src", "docs", "doc", ".."):
        stem = join(home, f"{folder}/{settings.root_doc}")
        suffixes = (*settings.rst_suffixes, ".md", ".ipynb")
        if stem and any(stem + suffix in project.entries for suffix in suffixes):
            return stem.removesuffix(settings.root_doc).rstrip("/")
    return home
