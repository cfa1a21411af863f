"""Settings models: classes whose fields are all the keys that a sample may have."""

from typing import NamedTuple

from doccheck.index.project import Project
from doccheck.index.python.resolving import owner_of_docstring
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import ClassValue, Unknown
from doccheck.index.spelling import folded
from doccheck.index.surface.entry import Entry
from doccheck.index.surface.grouping import Collection, collections_in
from doccheck.index.surface.joining import is_type_of, overlapping


class Misplaced(NamedTuple):
    model: Collection
    holder: Entry
    """The model's field that the key belongs under."""


def misplaced(project: Project, key: str, keys: tuple[str, ...]) -> Misplaced | None:
    """Every other key must be the model's, and no collection may have them all."""
    candidates, others = overlapping(project, keys), set(keys) - {key}
    if any(len(join.matches) == len(keys) for join in candidates):
        return None
    for model in (join.collection for join in candidates if join.matches.keys() == others):
        holders = (
            field
            for inner in collections_in(project, model.path)
            if inner.noun == "member" and inner.owner and folded(key) in inner.entries
            for field in model.entries.values()
            if is_type_of(field, inner.owner.rpartition(".")[2])
        )
        if (holder := next(holders, None)) and refuses(project, model, key):
            return Misplaced(model, holder)
    return None


def refuses(project: Project, model: Collection, key: str) -> bool:
    """Whether a collection is a class's fields, and no base, alias or validator takes the key."""
    if model.noun != "member":
        return False
    value = owner_of_docstring(project, model.path, model.owner)
    signatures = signatures_of(project, value) if isinstance(value, ClassValue) else ()
    if isinstance(signatures, Unknown) or not signatures:
        return False
    if any(each.definition.kind != "class" for each in signatures):
        return False  # A constructor that is written by hand may be given the keys in any way.
    taken = {name for each in signatures for name in (*each.keys, *(s.name for s in each.slots))}
    return folded(key) not in map(folded, taken) and not any(each.is_open for each in signatures)
