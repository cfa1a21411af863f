"""Tells whether a mention means a module or a file that a change deleted or moved."""

from doccheck.index.packaging.distributions import normalise, own_names
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.survival import uses_of
from doccheck.mentions.occurrences import Form, Mention
from doccheck.rules.change import Change
from doccheck.rules.changes.certainty import Certainty


def certainty(change: Change, mention: Mention, entry: Entry) -> Certainty:
    if mention.before.endswith((".", "/")):
        return Certainty.NONE
    if entry.kind is Kind.PATH:
        return Certainty.NONE if mention.block.kind == "code" else Certainty.SURE
    if "." in entry.name:
        # The code may keep it as the name of a logger, or as an alias in `sys.modules`.
        return Certainty.NONE if uses_of(change.head, entry.name) else Certainty.SURE
    is_imported = mention.form is Form.IMPORTED and not mention.qualifier
    is_qualifier = mention.after[:1] == "." and mention.after[1:2].isalpha()
    bindings = mention.page.bindings.get(mention.word, ())
    is_module = any(binding.is_import for binding in bindings) and mention.form is Form.NAME
    is_run = mention.before.endswith(" -m ")
    is_meant = is_imported or is_run or (is_qualifier and is_module)
    return Certainty.SURE if is_meant else Certainty.NONE


def now_dependencies(change: Change) -> tuple[str, ...]:
    """Where the packages were that left the repository, and are still imported or required."""
    required = {normalise(e.name) for e in change.difference.added if e.kind is Kind.REQUIREMENT}
    return tuple(
        entry.path.removesuffix("__init__.py")
        for entry, successor, _ in change.difference.removed
        if entry.kind is Kind.MODULE and "." not in entry.name and not successor
        if normalise(entry.name) in required
        or (
            uses_of(change.head, entry.name)
            and normalise(entry.name) not in own_names(change.head, entry.path)
        )
    )
