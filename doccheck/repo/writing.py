"""Writes files so that a reader sees the old content or the new, never a part."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from doccheck.errors import DoccheckError


def write_atomically(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # A pipe or a device can't be replaced.
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".doccheck-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as stream:
                if target.is_file():
                    _copy_access(target.stat(), draft)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DoccheckError(f"cannot write {path}: {error.strerror}") from error


def _copy_access(original: os.stat_result, draft: Path) -> None:
    if hasattr(os, "chown"):
        # A container often runs as root on someone else's checkout.
        with suppress(OSError):
            os.chown(draft, original.st_uid, original.st_gid)
    draft.chmod(stat.S_IMODE(original.st_mode))
