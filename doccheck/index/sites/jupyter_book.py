"""Jupyter Book, which links as Sphinx does with MyST.

Its first version writes Sphinx's settings from a `_config.yml`. Its second has a `myst.yml`.
"""

import posixpath

from doccheck.index.project import Project
from doccheck.index.sites.site import Site
from doccheck.patterns import regex

_FEATURES = frozenset({"markdown", "myst_nb"})
_EXTENSIONS = regex(r"\b(?:extra|local)_extensions *:")
_URL = regex(r"""\b(?:html_)?baseurl *: *["']?(https?://[^\s"']+)""")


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
    return Site(
        "Sphinx",
        config,
        root,
        url=url[1] if url else "",
        features=_FEATURES | named,
        makes_pages=is_extended,
        makes_labels=is_extended,
    )
