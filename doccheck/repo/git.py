"""Runs git. Only GitPython's command layer is used: its object layer breaks inside hooks."""

import os
import re
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from doccheck.errors import GitError, MissingObjectError, UnreadableFileError
from doccheck.repo.encoding import refuse_if_large
from doccheck.repo.names import for_disk

MAX_COMPLAINT_LINES = 50
_REASON = re.compile(r"^(?:fatal|error): ", re.MULTILINE)
# Some editors set these for the hooks that they run, which changes what a pathspec means.
_PATHSPEC_MODES = {f"GIT_{mode}_PATHSPECS": "0" for mode in ("LITERAL", "GLOB", "NOGLOB", "ICASE")}


def find_top(start: Path) -> Path | None:
    """The top of the work tree that holds a folder.

    git's own answer can't be used: in a hook of a linked work tree it takes any folder for the top.
    """
    return next((folder for folder in (start, *start.parents) if (folder / ".git").exists()), None)


def _raise_if_interrupted(status: object) -> None:
    """Ctrl-C reaches git too, and the event loop holds ours back until the next `await`."""
    if status == -signal.SIGINT:
        raise KeyboardInterrupt


def _reason(complaint: str) -> str:
    """git's own, which may stand between warnings and advice."""
    lines = complaint.strip().splitlines() or [""]
    return _REASON.sub("", next(filter(_REASON.match, lines), lines[0]))


def _failure(command: str, status: object, complaint: str) -> GitError:
    return GitError(f"git {command} failed: {_reason(complaint) or f'exit code {status}'}")


class _Process:
    """A running git, whose output is read while it runs."""

    def __init__(self, command: str, handle: Any) -> None:
        # GitPython ends the process when its handle is dropped.
        self._command, self._handle = command, handle
        self.stdin: IO[bytes] = handle.stdin
        self.stdout: IO[bytes] = handle.stdout
        # Unread warnings would fill their pipe, and git would wait for ever.
        self._last_lines: deque[bytes] = deque(maxlen=MAX_COMPLAINT_LINES)
        self._listener = threading.Thread(
            target=_collect, args=[os.dup(handle.stderr.fileno()), self._last_lines], daemon=True
        )
        self._listener.start()

    def wait(self, timeout: float | None = None) -> None:
        """Raises `GitError` if git failed, and `TimeoutExpired` if it still runs."""
        status = self._handle.proc.wait(timeout)
        _raise_if_interrupted(status)
        if status:
            raise _failure(self._command, status, self.complaint())

    def complaint(self) -> str:
        """What git wrote to standard error, once it has ended."""
        self._listener.join(timeout=1)
        return b"".join(self._last_lines.copy()).decode("utf-8", "replace")


def _collect(descriptor: int, lines: deque[bytes]) -> None:
    with os.fdopen(descriptor, "rb") as stream:
        lines.extend(stream)


class Git:
    """git, run in `root`, which is the top of a work tree or a folder below it."""

    def __init__(self, root: Path, top: Path) -> None:
        try:
            from git.cmd import Git as GitCommand
        except ImportError as error:
            raise GitError("git is not installed, or not on PATH") from error
        self.root = root
        self._git = GitCommand(root)
        self._object_reader: _Process | None = None
        self._git.update_environment(
            GIT_OPTIONAL_LOCKS="0", GIT_NO_LAZY_FETCH="1", **_PATHSPEC_MODES
        )
        if "GIT_DIR" in os.environ:
            self._git.update_environment(GIT_DIR=str(top / ".git"), GIT_WORK_TREE=str(top))
        if index := os.environ.get("GIT_INDEX_FILE"):
            self._git.update_environment(GIT_INDEX_FILE=str(top / index))

    def close(self) -> None:
        self._object_reader = None

    def run(self, *arguments: str) -> str:
        status, output, complaint = self._execute(arguments)
        if status:
            raise _failure(arguments[0], status, complaint)
        return output

    def attempt(self, *arguments: str) -> str | None:
        """The output of a command that fails in silence to say no. Any other failure raises."""
        status, output, complaint = self._execute(arguments)
        if status < 0:
            raise GitError(f"git {arguments[0]} was stopped by a signal")
        if status and _REASON.search(complaint):
            raise _failure(arguments[0], status, complaint)
        return None if status else output

    def online(self, *arguments: str, variables: Mapping[str, str], timeout: float) -> None:
        """Run a command that may reach a remote, as no other here does. Raises `GitError`."""
        variables = {"GIT_NO_LAZY_FETCH": "0", "GIT_TERMINAL_PROMPT": "0", **variables}
        process = self._start(*arguments, env=variables, with_stdout=False)
        try:
            process.wait(timeout)
        except subprocess.TimeoutExpired:
            raise GitError(f"git {arguments[0]} took over {timeout:g} seconds") from None

    def records(self, command: str, *arguments: str) -> list[str]:
        """The entries that a command lists, with file names exactly as they are."""
        return [record for record in self.run(command, "-z", *arguments).split("\0") if record]

    def stream(self, *arguments: str, revisions: Sequence[str] = ()) -> Iterator[bytes]:
        """The lines of a long output. Raises `GitError` after the last if the command failed.

        `revisions` go through standard input, since Windows limits a command line's length.
        """
        command, *options = arguments
        if revisions:
            options.insert(0, "--stdin")
        process = self._start(command, *options, istream=subprocess.PIPE)
        with suppress(OSError), process.stdin:  # If git has ended, `wait` says why.
            process.stdin.write("".join(f"{revision}\n" for revision in revisions).encode())
        yield from process.stdout
        process.wait()

    def commit(self, ref: str) -> str | None:
        """The commit that a ref names, if it names one that this clone has."""
        if "\0" in ref:
            return None
        try:
            return self.attempt(
                "rev-parse", "-q", "--verify", "--end-of-options", f"{ref}^{{commit}}"
            )
        except GitError:
            if self.is_partial:  # There git complains that it may not fetch the commit.
                return None
            raise

    def blob(self, object_id: str, path: str) -> bytes:
        """Raises `UnreadableFileError` if it is too large, or a partial clone lacks it."""
        if not object_id.strip("0"):
            raise UnreadableFileError("it was deleted")  # git lists such a file with this id.
        if not self.has(object_id):
            raise UnreadableFileError("this partial clone lacks its content")
        # GitPython's own reader refuses the longer ids of a SHA-256 repository.
        reader = self._object_reader or self._start("cat-file", "--batch", istream=subprocess.PIPE)
        self._object_reader = None  # One that is left in the middle of an object is of no use.
        try:
            reader.stdin.write(f"{object_id}\n".encode())
            reader.stdin.flush()
            header = reader.stdout.readline()
            if header.endswith(b" missing\n"):
                reader.stdin.close()
                reason = _reason(reader.complaint()) or f"this clone lacks the object {object_id}"
                raise MissingObjectError(f"git cat-file failed: {reason}")
            size = int(header.rpartition(b" ")[2])
            refuse_if_large(size, path)
            data = reader.stdout.read(size)
            if reader.stdout.read(1) != b"\n":
                raise ValueError("the output ended early")
        except (ValueError, OSError) as error:
            with suppress(subprocess.TimeoutExpired):
                reader.wait(timeout=0.2)
            # This says nothing about the file, so it must not be cached as if it did.
            raise GitError(f"git could not read the object {object_id}") from error
        self._object_reader = reader
        return data

    def has(self, object_id: str) -> bool:
        """Whether an object can be read with no request to a server."""
        return not self.is_partial or object_id in self._objects

    @cached_property
    def is_partial(self) -> bool:
        """Whether the clone was made with `--filter`, and leaves contents on the server."""
        keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
        return bool(self.attempt("config", "--get-regexp", keys))

    @cached_property
    def _objects(self) -> frozenset[str]:
        listing = ("--batch-all-objects", "--unordered", "--batch-check=%(objectname)")
        return frozenset(self.run("cat-file", *listing).split())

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

    def _start(self, *arguments: str, **options: Any) -> _Process:
        command = ["git", "-c", "core.quotePath=false", *map(for_disk, arguments)]
        return _Process(arguments[0], self._git.execute(command, as_process=True, **options))

    def _execute(self, arguments: tuple[str, ...]) -> tuple[int, str, str]:
        execute: Any = self._git.execute
        status, output, complaint = execute(
            ["git", *map(for_disk, arguments)],
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
        )
        _raise_if_interrupted(status)
        return status, output.decode("utf-8", "surrogateescape"), complaint
