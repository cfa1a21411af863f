"""Writes files so that a reader sees the old content or the new, never a part."""

import os
import secrets
import shutil
from pathlib import Path

from doccheck.errors import DoccheckError


def write_atomically(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # A pipe or a device can't be replaced.
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".doccheck-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DoccheckError(f"cannot write {path}: {error.strerror}") from error
