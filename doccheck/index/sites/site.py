"""A documentation site, as its settings describe it."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from doccheck.repo.snapshot import join

Generator = Literal["GitHub", "MkDocs", "Docusaurus", "Sphinx", "doc-builder", "other"]


@dataclass(frozen=True)
class Site:
    generator: Generator
    config: str = ""
    """The file that has its settings."""
    root: str = ""
    """The folder that has its pages."""
    url: str = ""
    """Where it is published."""
    route: str = ""
    """What stands between `url` and a page's own address."""
    repository: str = ""
    features: frozenset[str] = frozenset()
    """Its plugins and extensions."""
    asset_folders: tuple[str, ...] = ()
    """Other folders whose files it serves from its top."""
    include_folders: tuple[str, ...] = ()
    redirects: frozenset[str] = frozenset()
    """Pages that are gone, but whose addresses still work."""
    has_directory_urls: bool = True
    has_own_slugs: bool = False
    """Whether its settings replace the generator's way of making anchors."""
    makes_pages: bool = False
    """Whether a plugin or a hook may add pages."""
    makes_labels: bool = False
    """Whether an extension of Sphinx may add labels, terms or objects."""
    rewrites_pages: bool = False
    """Whether a plugin or a hook may change links and headings."""

    @property
    def home(self) -> str:
        return self.config.rpartition("/")[0]


GITHUB = Site("GitHub")


def is_under(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def below(path: str, folder: str) -> str:
    """A path as seen from a folder that holds it."""
    return path[len(folder) :].lstrip("/")


def folders_beside(config: str, paths: Iterable[str]) -> tuple[str, ...]:
    """The folders that a site's settings name by relative paths, if they are in the repository."""
    return tuple(filter(None, (join(posixpath.dirname(config), path) for path in paths)))
