"""Jupyter Book, which links as Sphinx does with MyST.

Its first version writes Sphinx's settings from a `_config.yml`. Its second has a `myst.yml`.
"""

import posixpath

from doccheck.index.packaging.manifests import table
from doccheck.index.project import FactReader, Project
from doccheck.index.sites.mkdocs import load_settings
from doccheck.index.sites.site import Site, folders_beside
from doccheck.patterns import regex

_FEATURES = frozenset({"markdown", "myst_nb"})
_EXTENSIONS = regex(r"\b(?:extra|local)_extensions *:")
_URL = regex(r"""\b(?:html_)?baseurl *: *["']?(https?://[^\s"']+)""")


def _read_for_sphinx(text: str, path: str) -> tuple[list[str], list[str]]:
    """The redirected pages, and the folders that are copied to the top of the site."""
    settings = table(load_settings(text, path), "sphinx", "config")
    extra = settings.get("html_extra_path")
    folders = list(map(str, extra)) if isinstance(extra, list) else []
    return list(table(settings, "rediraffe_redirects")), folders


_FOR_SPHINX = FactReader(
    "jupyter-book", tuple[list[str], list[str]], _read_for_sphinx, is_quiet=True
)


def is_config(project: Project, path: str) -> bool:
    folder, name = posixpath.split(path)
    has_contents = project.is_file(posixpath.join(folder, "_toc.yml"))
    has_own_settings = project.is_file(posixpath.join(folder, "conf.py"))
    return name == "myst.yml" or (name == "_config.yml" and has_contents and not has_own_settings)


def read_site(project: Project, config: str) -> Site:
    text = project.text(config) or ""
    root = posixpath.dirname(config)
    if config.endswith("myst.yml"):
        # A reference may name a heading of any page, or something in another project.
        features = _FEATURES | {"autosectionlabel", "intersphinx"}
        return Site(
            "Sphinx", config, root, features=features, has_own_slugs=True, makes_labels=True
        )
    url, is_extended = _URL.search(text), _EXTENSIONS.search(text) is not None
    named = {name for name in ("intersphinx", "autosectionlabel", "autosummary") if name in text}
    redirects, extra_paths = project.facts(_FOR_SPHINX, config) or ([], [])
    return Site(
        "Sphinx",
        config,
        root,
        url=url[1] if url else "",
        features=_FEATURES | named,
        redirects=frozenset(posixpath.splitext(page)[0] for page in redirects),
        asset_folders=folders_beside(config, extra_paths),
        makes_pages=is_extended,
        makes_labels=is_extended,
    )
