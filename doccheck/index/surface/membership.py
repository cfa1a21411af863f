"""Decides whether one key belongs to the collection that the keys beside it match."""

from typing import NamedTuple

from doccheck.documents import is_python
from doccheck.index.project import Project
from doccheck.index.python.classes import class_in, class_member
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.python.values import Unknown
from doccheck.index.spelling import folded, parts_of, style_of
from doccheck.index.surface.candidate_files import has_any_spelling
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.grouping import Collection
from doccheck.index.surface.joining import Join, joins, overlapping, readings
from doccheck.index.surface.settings_models import refuses
from doccheck.index.words import NEAR_MISS, file_uses, is_used_without_prefix, nearest, users_of
from doccheck.models import Reason

ENOUGH_MATCHES = 3
"""With fewer, a collection may match by chance, and only a near miss bears it out."""
_LIBRARY_OPTIONS = ("--help", "--version")
_ALIKE = 0.75
_NEARLY_ALL = 0.8
_ALL_BUT_SAME = 0.9


class OddKey(NamedTuple):
    join: Join
    meant: Entry | None = None
    """The entry that is like it, and that no other key matches."""

    @property
    def entry(self) -> Entry:
        """The one to show beside the key."""
        return self.meant or next(iter(self.join.matches.values()))


def membership(
    project: Project, key: str, keys: tuple[str, ...], parent: str = ""
) -> Entry | OddKey | Unknown:
    joined = joins(project, keys, parent)
    if not joined:
        return NOT_OURS
    if holders := [join for join in joined if key in join.matches]:
        entry = holders[0].matches[key]
        is_misspelt = all(_is_respelt(join, key) for join in holders) and not users_of(project, key)
        return OddKey(holders[0], entry) if is_misspelt else entry
    join, forms = joined[0], readings(keys)[key]
    if key.startswith("--no-") and folded(key.removeprefix("--no-")) in join.collection.entries:
        return Unknown("a library may give each switch its opposite", Reason.MAY_BE_FOREIGN)
    if all(entry.name[0] == "_" != other[0] for other, entry in join.matches.items()):
        return Unknown("the keys only resemble some private names", Reason.GUESSED_OWNER)
    is_evident = join.is_named or len(join.matches) >= ENOUGH_MATCHES
    is_used = (
        any(has_any_spelling(project, form) for form in forms)
        or bool(users_of(project, key))
        or is_standard_name(key)
        or is_used_without_prefix(project, key)
    )
    least = _ALL_BUT_SAME if is_used else _ALIKE if is_evident else NEAR_MISS
    unlisted = {folded(entry.name): entry for entry in join.unlisted}
    near = next(filter(None, (nearest(form, unlisted, least) for form in forms)), None)
    # A plain word turns up in any code, so it counts only beside the collection.
    is_real = (len(parts_of(key)) > 1 and _is_used(project, key)) or (
        is_python(join.collection.path) and file_uses(project, join.collection.path, key)
    )
    is_slip = near and is_evident and not near.endswith(forms) and not is_real
    if is_used and not (is_slip and not _is_declared(project, key, join)):
        return Unknown("other code has the word", Reason.USED_ELSEWHERE)
    if (
        key in _LIBRARY_OPTIONS
        or _is_unlike(key, join)
        or (join.collection.noun == Kind.VARIABLE and not near)
    ):
        return Unknown("it may be of another sort, or be read by a library", Reason.MAY_BE_FOREIGN)
    if not (near or (is_evident and _is_conclusive(project, key, keys, join))):
        return Unknown("the keys may describe more than this one collection", Reason.GUESSED_OWNER)
    return OddKey(join, unlisted[near] if near else None)


def _is_used(project: Project, key: str) -> bool:
    """Headings give options without their dashes."""
    return bool(users_of(project, key) or users_of(project, f"--{key}"))


def _is_unlike(key: str, join: Join) -> bool:
    """Whether a key has another qualifier than the keys that match, or other joints."""
    owner, dot, _ = key.rpartition(".")
    if dot and all(other.rpartition(".")[0] != owner for other in join.matches):
        return True
    joints = {style_of(other).joint for other in join.matches if len(parts_of(other)) > 1}
    return bool(joints) and style_of(key).joint not in ("", *joints)


def _is_conclusive(project: Project, key: str, keys: tuple[str, ...], join: Join) -> bool:
    """A dict or a file may have only some of the keys that a list is about."""
    count, collection = len(join.matches), join.collection
    if join.is_named and refuses(project, collection, key):
        return True
    compounds = sum(len(parts_of(other)) > 1 for other in join.matches)
    if compounds < 2 and 2 * count < len(collection.entries):
        return False  # Any large collection has `name`, `id` and `description`.
    if _may_inherit(project, collection, key):
        return False
    is_enumerated = collection.noun == Kind.CHOICE or not is_python(collection.path)
    # Dicts in several files with the same keys fill in a form that is defined somewhere else.
    homes = {
        other.collection.path
        for other in joins(project, keys)
        if other.collection.noun == Kind.KEY and len(other.matches) >= count
    }
    is_sample = collection.noun == Kind.KEY and len(homes) > 1
    # Code that reads keys one by one need not read all that its data has.
    is_sample |= collection.noun == Kind.KEY and not collection.owner and len(parts_of(key)) == 1
    return (
        is_enumerated
        or (count > ENOUGH_MATCHES and count >= _NEARLY_ALL * len(keys) and not is_sample)
        or refuses(project, collection, key)
        or any(project.removals(kind, key) for kind in ("name", "parameter", "key"))
    )


def _may_inherit(project: Project, collection: Collection, key: str) -> bool:
    """Whether a collection is that of a class's members, and a base may have another."""
    name = collection.owner.removesuffix(".__slots__")
    is_of_members = collection.noun == "member" or name != collection.owner
    owner = class_in(project, collection.path, name) if is_of_members else None
    outcome = class_member(project, owner, key) if owner else None
    return isinstance(outcome, Unknown) and outcome.reason is Reason.FOREIGN_BASE


def _is_declared(project: Project, key: str, join: Join) -> bool:
    """Whether another collection of the same sort has a key."""
    noun = join.collection.noun
    return any(other.collection.noun == noun for other in overlapping(project, (key,)))


def _is_respelt(join: Join, key: str) -> bool:
    """Whether a key differs in case or separators, where the others show that these count."""
    real = join.matches[key].name
    if key == real or folded(key) != folded(real):
        return False
    alike = [
        other == entry.name
        for other, entry in join.matches.items()
        if other != key and style_of(entry.name) == style_of(real)
    ]
    return len(alike) > 1 and all(alike)
