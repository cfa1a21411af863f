"""Brings the job's clone the history that a check needs."""

import base64
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from doccheck.cache import Cache
from doccheck.errors import GitError
from doccheck.repo.encoding import MAX_FILE_BYTES
from doccheck.repo.git import Git
from doccheck.repo.history import History

FETCH_TIMEOUT = 600
_OBJECT_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


class Clone:
    """A failed fetch raises nothing: the caller sees what is missing, and `failure` says why."""

    def __init__(self, root: Path, history_depth: int, token: str) -> None:
        self._root, self._history_depth, self._token = root, history_depth, token
        # Depth is counted from here, so that no fetch takes away what the checkout brought.
        self._tips = self.git.shallow_boundary
        # The boundary itself and a pull request's merge commit don't count as history.
        self._depth = history_depth + 2
        self.failure = ""

    @property
    def git(self) -> Git:
        """A new one each time, since a `Git` remembers the shallow boundary."""
        return Git(self._root, self._root)

    def parents(self) -> list[str]:
        """Those of `HEAD`, even where a shallow clone lacks them."""
        header = self.git.run("cat-file", "commit", "HEAD").partition("\n\n")[0]
        return re.findall(r"^parent (\w+)$", header, re.MULTILINE)

    def is_ancestor(self, commit: str, of: str) -> bool:
        return self.git.attempt("merge-base", "--is-ancestor", commit, of) is not None

    def fetch_history(self) -> bool:
        """Fetch the commits that are searched for removed names, and say whether that worked."""

        def history() -> History:
            return History(self.git, Cache(), "HEAD", self._history_depth)

        def has_commits() -> bool:
            return not history().lacks_commits

        if not (has_commits() or (self._fetch(*self._tips) and self._deepen_until(has_commits))):
            return False
        return not history().is_cut_short or self._fetch_old_contents()

    def _fetch_old_contents(self) -> bool:
        """A partial clone has the commits, but not the files that they changed."""
        options = ["--refetch", f"--filter=blob:limit={MAX_FILE_BYTES}"]
        return self._fetch(*self._tips or [self.git.head or "HEAD"], options=options)

    def merge_base(self, ref: str) -> str | None:
        """Where `HEAD` left a commit, branch or tag, which is fetched if need be."""
        commit = self._obtain(ref)
        if commit is None:
            return None

        def found() -> str | None:
            return self.git.attempt("merge-base", commit, "HEAD")

        self._deepen_until(lambda: found() is not None)
        return found()

    def fetch_contents(self, base: str) -> None:
        """A partial clone lacks the base's version of each changed file until git needs it."""
        if self.git.attempt("config", "remote.origin.promisor") == "true":
            self._online("diff", "--shortstat", "--no-ext-diff", "--no-textconv", base, "HEAD")

    def _obtain(self, ref: str) -> str | None:
        branch = ref.removeprefix("origin/")

        def here() -> str | None:
            return self.git.commit(ref) or self.git.commit(f"origin/{branch}")

        if commit := here():
            return commit
        if _OBJECT_ID.fullmatch(ref):
            refspecs = [ref]
        elif self.git.attempt("check-ref-format", f"refs/heads/{branch}") is not None:
            refspecs = [
                f"+refs/heads/{branch}:refs/remotes/origin/{branch}",
                f"refs/tags/{ref}:refs/tags/{ref}",
            ]
        else:
            self._deepen_until(lambda: here() is not None)
            return here()
        if any(self._fetch(refspec) for refspec in refspecs) and (commit := here()):
            self._tips = [*self._tips, commit]
        return commit

    def _deepen_until(self, is_done: Callable[[], bool]) -> bool:
        while not is_done():
            boundary = self.git.shallow_boundary
            self._depth = self._depth * 4 + 100
            if not boundary or not self._fetch(*self._tips):
                return False
            if self.git.shallow_boundary == boundary:
                return is_done()  # The remote is shallow itself.
        return True

    def _fetch(self, *refspecs: str, options: Sequence[str] = ()) -> bool:
        depth = [f"--depth={self._depth}"] if self.git.shallow_boundary else []
        usual = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", *depth]
        return self._online("fetch", *usual, *options, "origin", *refspecs)

    def _online(self, *arguments: str) -> bool:
        # The token comes second: with the checkout's own, a request would carry two.
        if self._attempt(arguments, {}):
            return True
        return bool(self._token) and self._attempt(arguments, _authorisation(self._token))

    def _attempt(self, arguments: tuple[str, ...], variables: dict[str, str]) -> bool:
        try:
            self.git.online(*arguments, variables=variables, timeout=FETCH_TIMEOUT)
        except GitError as error:
            self.failure = str(error)
            return False
        self.failure = ""
        return True


def _authorisation(token: str) -> dict[str, str]:
    """Variables that make git send the token to GitHub's server alone, and store it nowhere."""
    server = os.environ.get("GITHUB_SERVER_URL", "").rstrip("/")
    if not server:
        return {}
    index = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    return {
        "GIT_CONFIG_COUNT": str(index + 1),
        f"GIT_CONFIG_KEY_{index}": f"http.{server}/.extraheader",
        f"GIT_CONFIG_VALUE_{index}": f"Authorization: Basic {credentials}",
    }
