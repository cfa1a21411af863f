"""Names the settings files that a run doesn't read, so that none is ignored in silence."""

import posixpath
from collections.abc import Iterator, Sequence

from doccheck.config.loading import OWN_FILE, SETTINGS_FILES, settings_table
from doccheck.engine.scope import ResolvedScope
from doccheck.errors import SettingsError
from doccheck.models import Notice
from doccheck.repo.snapshot import Snapshot


def unread_settings(target: ResolvedScope, documents: Sequence[str]) -> Iterator[Notice]:
    """Those in a folder with a checked document, and one at the root that the commit lacks."""
    head = target.head
    if not target.is_work_tree and OWN_FILE not in head.entries and (head.root / OWN_FILE).exists():
        yield Notice(path=OWN_FILE, message="not read: it is not part of the commit")
    for path in head.files:
        if not path.endswith(SETTINGS_FILES):
            continue
        folder, name = posixpath.split(path)
        if (
            folder
            and name in SETTINGS_FILES
            and _holds_settings(head, path, name)
            and any(document.startswith(f"{folder}/") for document in documents)
        ):
            advice = f"`--root {folder}` checks that folder with them"
            yield Notice(path=path, message=f"its settings count only at the root; {advice}")


def _holds_settings(head: Snapshot, path: str, name: str) -> bool:
    try:
        return bool(settings_table(name, lambda name: head.text(path)))
    except SettingsError:
        return name == OWN_FILE
