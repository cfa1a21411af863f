"""Path patterns in the syntax of `.gitignore`."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from doccheck.errors import SettingsError


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """A test for the patterns of a setting."""
    patterns = [
        pattern.removeprefix(".") if pattern.startswith("./") else pattern for pattern in patterns
    ]
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except ValueError as error:
        raise SettingsError(f"bad path pattern in the settings: {error}") from error


class IgnoreRules:
    """What a tree's `.gitignore` files say, also of paths that don't exist."""

    def __init__(self, read: Callable[[str], str | None]) -> None:
        self._read = read
        self._checks: dict[str, Callable[[str], bool | None]] = {}

    def ignores(self, path: str) -> bool:
        """A folder's path ends in a slash."""
        parts = path.rstrip("/").split("/")
        for depth in reversed(range(len(parts))):
            folder = "".join(f"{part}/" for part in parts[:depth])
            if folder not in self._checks:
                self._checks[folder] = _compile(self._read(f"{folder}.gitignore") or "")
            if (answer := self._checks[folder](path[len(folder) :])) is not None:
                return answer
        return False


def _compile(text: str) -> Callable[[str], bool | None]:
    from pathspec import GitIgnoreSpec

    valid = []
    for line in text.splitlines():
        with suppress(ValueError):  # git passes over a malformed line too.
            GitIgnoreSpec.from_lines([line])
            valid.append(line)
    spec = GitIgnoreSpec.from_lines(valid)
    return lambda path: spec.check_file(path).include
