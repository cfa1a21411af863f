"""Finds the heading that another one became."""

import json
from itertools import pairwise

from doccheck.documents import read_document
from doccheck.errors import GitError, UnreadableFileError
from doccheck.index.project import Project, look_up
from doccheck.index.python.references import is_distinctive
from doccheck.models import digest
from doccheck.patterns import regex
from doccheck.repo.versions import earlier_texts

_WORD = regex(r"\w+|\S")

Openings = dict[str, str]
"""For each title that occurs once, a hash of its level and of the block that follows it."""


@look_up
def reworded_headings(project: Project, path: str) -> dict[str, str]:
    """Today's title for each former one that stood over the very same text."""
    now = _openings(project.text(path) or "", path)
    reworded: dict[str, str] = {}
    for before in _earlier_openings(project, path):
        for title in sorted(before.keys() - now.keys() - reworded.keys()):
            opening = before[title]
            successors = [new for new in now if now[new] == opening and new not in before]
            if len(successors) == 1 and list(before.values()).count(opening) == 1:
                reworded[title] = successors[0]
    return reworded


def _earlier_openings(project: Project, path: str) -> list[Openings]:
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
