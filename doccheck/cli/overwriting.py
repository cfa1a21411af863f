"""Keeps a report from taking the place of one of the project's own files."""

import re
from pathlib import Path

from doccheck.errors import DoccheckError
from doccheck.repo.checkout import open_checkout, real_path
from doccheck.report.formats import FORMATS

SIGNATURE_BYTES = 2000
"""How much of a file's start, and of its end, shows that it is a report."""


def refuse_to_overwrite(path: Path) -> None:
    """Raises `DoccheckError` if git tracks the file and it is no report of doccheck's."""
    file = real_path(path)
    if file.is_file() and _is_tracked(file) and not _is_report(file):
        raise DoccheckError(
            f"--output would overwrite {path}, which git tracks and which is no report of "
            "doccheck's; choose another name, or delete the file first"
        )


def _is_tracked(file: Path) -> bool:
    # The file may be in another repository than the checked one, or above its root.
    with open_checkout(near=file.parent) as checkout:
        relative = checkout.relative(file)
        return relative is not None and checkout.is_tracked(relative)


def _is_report(file: Path) -> bool:
    try:
        data = file.read_bytes()
    except OSError as error:
        raise DoccheckError(f"cannot read {file}: {error.strerror}") from error
    if len(data) > 2 * SIGNATURE_BYTES:
        data = data[:SIGNATURE_BYTES] + data[-SIGNATURE_BYTES:]
    text = data.decode("utf-8", "replace").replace("\r\n", "\n").strip()
    signatures = filter(None, (known.signature for known in FORMATS.values()))
    return not text or any(re.search(signature, text) for signature in signatures)
