"""The earlier versions of one file."""

from collections.abc import Iterator

from doccheck.errors import UnreadableFileError
from doccheck.repo.encoding import decode
from doccheck.repo.git import Git

MAX_VERSIONS = 20


def earlier_texts(git: Git, path: str) -> Iterator[str]:
    """A file as the last commits that touched it left it, newest first. Raises `GitError`."""
    log = ("log", f"-{MAX_VERSIONS}", "--first-parent", "-m", "--no-renames", "--no-show-signature")
    listed = git.run(*log, "--raw", "--no-abbrev", "--format=", "HEAD", "--", f":(literal){path}")
    for line in listed.splitlines():
        if line.startswith(":"):
            try:
                yield decode(git.blob(line.split()[3], path), path)
            except (ValueError, UnreadableFileError):
                return  # The commit deleted it, or a partial clone lacks it.
