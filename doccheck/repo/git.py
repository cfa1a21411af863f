"""Runs git. Only GitPython's command layer is used: its object layer breaks inside hooks."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from doccheck.errors import GitError
from doccheck.repo.encoding import refuse_if_large


def find_top(start: Path) -> Path | None:
    """The top of the work tree that holds a folder.

    git's own answer can't be used: in a hook of a linked work tree it takes any folder for the top.
    """
    return next((folder for folder in (start, *start.parents) if (folder / ".git").exists()), None)


class Git:
    """git, run in `root`, which is the top of a work tree or a folder below it."""

    def __init__(self, root: Path, top: Path) -> None:
        try:
            from git.cmd import Git as GitCommand
        except ImportError as error:
            raise GitError("git is not installed, or not on PATH") from error
        self.root = root
        self._git = GitCommand(root)
        self._git.update_environment(GIT_OPTIONAL_LOCKS="0", GIT_NO_LAZY_FETCH="1")
        if "GIT_DIR" in os.environ:
            self._git.update_environment(GIT_DIR=str(top / ".git"), GIT_WORK_TREE=str(top))
        if index := os.environ.get("GIT_INDEX_FILE"):
            self._git.update_environment(GIT_INDEX_FILE=str(top / index))

    def close(self) -> None:
        self._git.clear_cache()

    def run(self, *arguments: str) -> str:
        status, output, complaint = self._execute(arguments)
        if status:
            reason = complaint.strip().partition("\n")[0].removeprefix("fatal: ")
            raise GitError(f"git {arguments[0]} failed: {reason or f'exit code {status}'}")
        return output

    def attempt(self, *arguments: str) -> str | None:
        """The output of a command whose failure is an answer."""
        status, output, _ = self._execute(arguments)
        return None if status else output

    def records(self, command: str, *arguments: str) -> list[str]:
        """The entries that a command lists, with file names exactly as they are."""
        return [record for record in self.run(command, "-z", *arguments).split("\0") if record]

    def stream(self, *arguments: str) -> Iterator[bytes]:
        """The lines of a long output. Raises `GitError` after the last if the command failed."""
        from git.exc import GitCommandError

        command = ["git", "-c", "core.quotePath=false", *arguments]
        process: Any = self._git.execute(command, as_process=True)
        yield from process.stdout
        try:
            process.wait()
        except GitCommandError as error:
            raise GitError(f"git {arguments[0]} failed") from error

    def commit(self, ref: str) -> str | None:
        """The commit that a ref names, if it names one."""
        if "\0" in ref:
            return None
        return self.attempt("rev-parse", "-q", "--verify", "--end-of-options", f"{ref}^{{commit}}")

    def blob(self, object_id: str) -> bytes:
        """Raises `ValueError` if the clone lacks the object."""
        refuse_if_large(self._git.get_object_header(object_id)[2])
        return self._git.get_object_data(object_id)[3]

    def state_file(self, name: str) -> list[str]:
        """The lines of one of git's own files, such as `MERGE_HEAD`."""
        file = self.root / self.run("rev-parse", "--git-path", name)
        return file.read_text(encoding="ascii").split() if file.is_file() else []

    @cached_property
    def head(self) -> str | None:
        """`None` before the first commit."""
        return self.commit("HEAD")

    @cached_property
    def shallow_boundary(self) -> list[str]:
        """The commits whose parents a shallow clone lacks."""
        return self.state_file("shallow")

    def _execute(self, arguments: tuple[str, ...]) -> tuple[int, str, str]:
        execute: Any = self._git.execute
        status, output, complaint = execute(
            ["git", *arguments],
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
        )
        return status, output.decode("utf-8", "surrogateescape"), complaint
