"""Finds the pages that a tool has joined from smaller files."""

from doccheck.documents import is_markdown
from doccheck.documents.markdown.dialects import FRONT_MATTER
from doccheck.index.project import Project, look_up

_SHORTEST_PART = 40
_LARGEST_SHARE = 0.7
"""A page that is little more than a file's text is a copy, and both are read where they stand."""


@look_up
def pages_joined_from(project: Project, path: str) -> list[str]:
    """The pages that hold all of a file's text, among much else."""
    part = FRONT_MATTER.sub("", project.text(path) or "").strip()
    if len(part) < _SHORTEST_PART:
        return []
    pages = filter(is_markdown, project.snapshot.files)
    texts = ((page, project.text(page) or "") for page in pages)
    return [page for page, text in texts if len(part) < _LARGEST_SHARE * len(text) and part in text]
