"""A snapshot with edits that have not been written."""

from collections.abc import Mapping

from doccheck.models import digest
from doccheck.repo.snapshot import Snapshot


class Overlay(Snapshot):
    """Another snapshot, in which some files have new contents."""

    def __init__(self, under: Snapshot, contents: Mapping[str, bytes]) -> None:
        super().__init__(under.root, under.git, under.entries)
        self._under, self._contents = under, dict(contents)

    def read(self, path: str) -> bytes:
        return self._contents[path] if path in self._contents else self._under.read(path)

    def content_id(self, path: str) -> str:
        edited = self._contents.get(self.follow(path) or "")
        return self._under.content_id(path) if edited is None else digest(edited.hex())
