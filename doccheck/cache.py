"""A store of JSON text by content hash. Whatever goes wrong with it costs only time."""

import hashlib
import shutil
import sqlite3
import sys
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import diskcache
from diskcache.core import DEFAULT_SETTINGS, METADATA, MODE_RAW

from doccheck.errors import DoccheckError

SIZE_LIMIT = 512 * 2**20
FLUSH_AFTER = 16 * 2**20
LOCK_TIMEOUT = 5
DATABASE_FILES = ("cache.db", "cache.db-wal", "cache.db-shm")
_PARSERS = ("libcst", "pyromark", "spellchecker")


class _TextDisk(diskcache.Disk):  # type: ignore[misc]
    """Keeps text in the database and nothing else.

    diskcache lets a stored row choose to be unpickled, or name a file to delete on eviction.
    """

    def store(self, value: str, read: bool, key: Any = None) -> tuple[int, int, None, str]:
        return 0, MODE_RAW, None, value

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> str:
        if mode != MODE_RAW or not isinstance(value, str):
            raise OSError("not a text row")
        return value

    def get(self, key: Any, raw: bool) -> Any:
        return key

    def remove(self, file_path: str) -> None:
        return


class _Database(diskcache.Cache):  # type: ignore[misc]
    def reset(self, key: str, *args: Any, **kwargs: Any) -> Any:
        # diskcache makes an attribute of every row in its Settings table, `_directory` too.
        if key in DEFAULT_SETTINGS or key in METADATA:
            return super().reset(key, *args, **kwargs)
        return None


@cache
def _program_digest() -> str:
    """Installs from git share a version number, so the source itself is the version."""
    state = hashlib.sha256(repr(sys.version_info[:2]).encode())
    for parser in filter(None, map(find_spec, _PARSERS)):
        # What a parser can't read today, the next version may. Its size is cheaper to ask for.
        files = Path(parser.origin or "").parent.iterdir()
        state.update(repr(sorted(f.stat().st_size for f in files if f.is_file())).encode())
    for file in sorted(Path(__file__).parent.rglob("*.py")):
        state.update(file.read_bytes())
    return state.hexdigest()[:12]


def _checksum(key: str, text: str) -> str:
    return f"{zlib.crc32((key + text).encode('utf-8', 'surrogatepass')):08x}"


class Cache:
    """Writes are held back and land in one transaction, so a killed run leaves no half of one.

    With no directory, entries last as long as the object. A damaged or planted database can make
    diskcache raise anything, so every exception only ends the use of the disk.
    """

    def __init__(self, directory: Path | None = None) -> None:
        self._directory = directory
        self._pending: dict[str, str] = {}
        self._pending_size = 0
        self._may_write = True
        self._database = self._open(directory) if directory else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.flush()
        if self._database is not None:
            with suppress(Exception):
                self._database.close()

    def get(self, key: str) -> str | None:
        if key in self._pending or self._database is None:
            return self._pending.get(key)
        try:
            stored: str | None = self._database.get(self._stored_key(key))
        except Exception as fault:
            self._give_up(fault)
            return None
        if stored is None or stored[:8] != _checksum(key, stored[8:]):
            return None
        return stored[8:]

    def set(self, key: str, text: str) -> None:
        self._pending[key] = text
        self._pending_size += len(text)
        if self._pending_size > FLUSH_AFTER:
            self.flush()

    def update(self, entries: Mapping[str, str]) -> None:
        for key, text in entries.items():
            self.set(key, text)

    def stop_writing(self) -> None:
        """Keep nothing more for later runs."""
        self._may_write = False

    def flush(self) -> None:
        if self._database is None or not self._pending or not self._may_write:
            return
        try:
            with self._database.transact():
                for key, text in self._pending.items():
                    self._database.set(self._stored_key(key), _checksum(key, text) + text)
        except Exception as fault:
            self._give_up(fault)
        else:
            self._pending.clear()
            self._pending_size = 0

    @staticmethod
    def _stored_key(key: str) -> str:
        return f"{_program_digest()}:{key}"

    def _open(self, directory: Path) -> _Database | None:
        try:
            if not directory.exists():
                directory.mkdir(mode=0o700, parents=True, exist_ok=True)
                (directory / ".gitignore").write_text("*\n", encoding="utf-8")
            # Each setting is given, because stored ones would take the place of the defaults.
            settings = {**DEFAULT_SETTINGS, "size_limit": SIZE_LIMIT}
            return _Database(str(directory), timeout=LOCK_TIMEOUT, disk=_TextDisk, **settings)
        except Exception as fault:
            self._give_up(fault)
            return None

    def _give_up(self, fault: Exception) -> None:
        self._database = None
        # The bare class means corruption; its subclasses mean locked, full or read-only.
        if type(fault) is sqlite3.DatabaseError and self._directory:
            with suppress(OSError):
                _delete_database(self._directory)


def clear(directory: Path) -> None:
    """Delete the cache's own files, and no others that share its folder."""
    try:
        for review in (directory / "reviews").glob("[0-9a-f]" * 32):
            shutil.rmtree(review)
        _delete_database(directory)
    except OSError as error:
        raise DoccheckError(f"cannot clear the cache in {directory}: {error.strerror}") from error


def _delete_database(directory: Path) -> None:
    for name in DATABASE_FILES:
        (directory / name).unlink(missing_ok=True)
