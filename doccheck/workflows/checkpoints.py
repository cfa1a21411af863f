"""Keeps a graph's checkpoints in SQLite."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import TYPE_CHECKING

from doccheck.config.extras import require_extra
from doccheck.errors import DoccheckError

if TYPE_CHECKING:
    from doccheck.workflows.graphs import Saver

FORMAT_VERSION = 1


@asynccontextmanager
async def open_checkpoints(file: str | Path) -> AsyncIterator["Saver"]:
    """A LangGraph checkpointer on an SQLite file, which loads data and never code."""
    require_extra("graph", "keeping checkpoints")
    import aiosqlite
    from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

    _prepare(Path(file))
    async with aiosqlite.connect(file) as connection:
        yield AsyncSqliteSaver(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))


def _prepare(file: Path) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(file)) as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            (version,) = database.execute("PRAGMA user_version").fetchone()
    except (OSError, sqlite3.Error) as error:
        raise DoccheckError(f"cannot use the checkpoints in {file}: {error}") from error
    if version != FORMAT_VERSION:
        raise DoccheckError(
            f"the checkpoints in {file} have format version {version}, and this doccheck reads "
            f"{FORMAT_VERSION}; delete the file to start again"
        )
