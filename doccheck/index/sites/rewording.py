"""Finds the heading that another one became."""

import json
import re
from collections import Counter
from itertools import pairwise

from doccheck.documents import read_document
from doccheck.errors import GitError, UnreadableFileError
from doccheck.index.project import Project, look_up, remembered
from doccheck.index.python.references import is_distinctive
from doccheck.index.sites.anchors import anchors_of, slug_of
from doccheck.index.sites.pages import Heading, page_at
from doccheck.index.sites.site import Site
from doccheck.models import digest
from doccheck.patterns import regex
from doccheck.repo.versions import earlier_texts

_WORD = regex(r"\w+|\S")

Openings = dict[str, str]
"""For each title that occurs once, a hash of its level and of the block that follows it."""


@remembered
def successors(project: Project, path: str, site: Site) -> dict[str, str]:
    """Today's anchor for each former one whose heading was reworded."""
    page, anchors = page_at(project, path), anchors_of(project, path, site)
    if not page or not anchors or site.generator in ("other", "doc-builder") or site.has_own_slugs:
        return {}
    headings = {each[0].title: each for each in zip(page.headings, page.places, strict=True)}
    found: dict[str, str] = {}
    for old, new in reworded_headings(project, path).items():
        if new not in headings:
            continue
        heading, place = headings[new]
        if anchors.headings.get(slug := slug_of(heading, site)) == (path, place):
            for former in (slug_of(Heading(old), site), *re.findall(r"#([^\s}]+)", old)):
                found.setdefault(former, slug)
    return found


@look_up
def reworded_headings(project: Project, path: str) -> dict[str, str]:
    """Today's title for each former one that stood over the very same text."""
    now = _openings(project.text(path) or "", path)
    reworded: dict[str, str] = {}
    for before in _earlier_openings(project, path):
        counts = Counter(before.values())
        newcomers: dict[str, list[str]] = {}
        for title in now.keys() - before.keys():
            newcomers.setdefault(now[title], []).append(title)
        for title in sorted(before.keys() - now.keys() - reworded.keys()):
            successors = newcomers.get(before[title], [])
            if len(successors) == 1 and counts[before[title]] == 1:
                reworded[title] = successors[0]
    return reworded


def _earlier_openings(project: Project, path: str) -> list[Openings]:
    project.record_outside()
    git = project.snapshot.git
    if git is None or git.head is None:
        return []
    key = f"openings:{digest(git.head, str(git.root), path, *git.shallow_boundary)}"
    stored = project.cache.get(key)
    if stored is None:
        try:
            stored = json.dumps([_openings(text, path) for text in earlier_texts(git, path)])
        except GitError:
            return []  # Only a hint rests on this.
        project.cache.set(key, stored)
    earlier: list[Openings] = json.loads(stored)
    return earlier


def _openings(text: str, path: str) -> Openings:
    try:
        blocks = read_document(text, path).blocks
    except UnreadableFileError:
        return {}
    openings: Openings = {}
    for block, following in pairwise(blocks):
        if block.kind == "heading":
            # A section that is renamed after its subject renames it in the text too.
            subjects = {word for code in block.codes for word in _WORD.findall(code.text.text)}
            subjects.update(filter(is_distinctive, _WORD.findall(block.plain)))
            words = ("" if w in subjects else w for w in _WORD.findall(following.text.text))
            opening = digest(str(block.level), *words)
            # A repeated title gets a hash that matches nothing: its anchor is a matter of order.
            openings[block.plain] = (
                digest(block.plain, text) if block.plain in openings else opening
            )
    return openings
