"""Which pages a site offers its readers, and under which titles."""

import posixpath
from collections.abc import Iterator
from itertools import islice
from typing import Any

from doccheck.errors import UnreadableFileError
from doccheck.index.project import FactReader, Project
from doccheck.index.sites.discovery import site_of
from doccheck.index.sites.mkdocs import load_settings
from doccheck.index.sites.site import below

_MAX_ENTRIES = 50_000
"""YAML's aliases let a short file stand for an endless tree."""


def sections_above(project: Project, page: str) -> list[str] | None:
    """The titles of the sections that hold a page, or `None` if no site is known to offer it.

    A site whose settings list no pages offers them all, in sections named after their folders.
    """
    site = site_of(project, page)
    if not site.config or (site.generator == "other" and not site.root):
        return None
    path = below(page, site.root)
    listed = project.facts(_NAVIGATION, site.config) if site.generator == "MkDocs" else None
    if not listed:
        return path.split("/")[:-1]
    # A plugin lets an entry stand for a whole folder.
    folders = (entry for entry in listed if entry.endswith("/") and path.startswith(entry))
    return listed.get(path if path in listed else next(folders, ""))


def _read(text: str, path: str) -> dict[str, list[str]]:
    try:
        return dict(islice(_entries(load_settings(text, path).get("nav"), []), _MAX_ENTRIES))
    except RecursionError as error:
        raise UnreadableFileError("its navigation holds itself") from error


def _entries(item: Any, titles: list[str]) -> Iterator[tuple[str, list[str]]]:
    if isinstance(item, str) and item:
        yield posixpath.normpath(item) + "/" * item.endswith("/"), titles
    elif isinstance(item, list):
        for child in item:
            yield from _entries(child, titles)
    elif isinstance(item, dict):
        for title, child in item.items():
            yield from _entries(child, titles if isinstance(child, str) else [*titles, title])


_NAVIGATION = FactReader("navigation", dict[str, list[str]], _read, is_quiet=True)
