"""Places in the files of a repository."""

import re

from doccheck.index.project import Project
from doccheck.models import Span

Place = tuple[str, Span | None]
"""A file, and where in it."""
NOWHERE: Place = ("", None)


def place_in_file(project: Project, path: str, *patterns: str) -> Place:
    """The first line of a file that the first possible pattern matches."""
    lines = (project.text(path) or "").split("\n")
    for pattern in patterns:
        for number, line in enumerate(lines, start=1):
            if re.search(pattern, line):
                column = len(line) - len(line.lstrip()) + 1
                return path, Span(number, column, number, len(line.rstrip()) + 1)
    return path, None
