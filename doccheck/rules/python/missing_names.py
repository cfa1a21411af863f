"""Turns a name that was not found into evidence: what lacks it, and what became of it."""

from collections.abc import Collection

from doccheck.index import words
from doccheck.index.places import Place
from doccheck.index.project import Project
from doccheck.index.python import classes, inference, modules, resolving
from doccheck.index.python.references import Reached, Trust, is_distinctive
from doccheck.index.python.values import (
    ClassValue,
    Found,
    Missing,
    ModuleValue,
    Resolution,
    Unknown,
)
from doccheck.mentions.placeholders import is_placeholder
from doccheck.models import Evidence, Reason
from doccheck.repo.removals import Removal
from doccheck.rules.query import absent, found, unknown, unresolved

_ALIKE = 0.75


def likely_name(name: str, known: Collection[str]) -> str | None:
    """A near miss, the name with words added or dropped, or else one that is much like it."""
    own = set(name.split("_"))
    related = [
        other for other in known if own < set(other.split("_")) or own > set(other.split("_"))
    ]
    return (
        words.nearest(name, known, words.NEAR_MISS)
        or words.nearest(name, related)
        or words.nearest(name, known, _ALIKE)
    )


def name_evidence(project: Project, reached: Reached) -> Evidence:
    outcome, trust = reached
    if isinstance(outcome, Unknown):
        return unresolved(outcome)
    if isinstance(outcome, Found):
        place = resolving.place_of(project, outcome.path, outcome.definition)
        return found(place, inferred=trust < Trust.SURE)
    return _about_missing(project, outcome, trust)


def _about_missing(project: Project, missing: Missing, trust: Trust) -> Evidence:
    name, witness = missing.name, removal_of(project, missing)
    holder, place, known = resolving.describe_holder(project, missing)
    known = {other for other in known if other.startswith("_") == name.startswith("_")}
    near_miss = words.nearest(name, known, words.NEAR_MISS)
    if (
        not witness
        and is_placeholder(name, "name")
        and not (near_miss and words.is_slip(name, near_miss))
    ):
        return unknown("it looks like a placeholder", Reason.PLACEHOLDER)
    if trust is Trust.GUESS and not confirms_guess(project, name, witness, near_miss):
        return unknown(
            f"it is not in `{holder}`, but the page may mean something else", Reason.GUESSED_OWNER
        )
    renamed_to = witness.renamed_to if witness and witness.renamed_to in known else None
    suggestion = renamed_to or _moved_to(project, missing) or near_miss
    if not suggestion and not witness:
        suggestion = likely_name(name, known)
    lacks = "has no attribute" if isinstance(missing.holder, ClassValue) else "has no"
    return absent(
        f"`{holder}` {lacks} `{name}`{history_clause(witness, renamed_to)}",
        _place_of_member(project, missing, suggestion) or place,
        inferred=trust < Trust.SURE,
        suggestion=suggestion,
        replacement=renamed_to,
    )


def _place_of_member(project: Project, missing: Missing, name: str | None) -> Place | None:
    member = inference.member(project, missing.holder, name) if name else None
    if isinstance(member, Found) and member.path:
        return resolving.place_of(project, member.path, member.definition)
    return None


def unless_variable(project: Project, root: str, outcome: Resolution) -> Resolution:
    """Docs often give an object its package's name, so `shop.add()` need not be about `shop`."""
    if not isinstance(outcome, Missing) or not isinstance(outcome.holder, ModuleValue):
        return outcome
    name = outcome.name
    if (
        modules.dotted_name(project, outcome.holder) != root
        or name[0].isupper()
        or removal_of(project, outcome)
    ):
        return outcome
    if "product" in words.users_of(project, name) and not resolving.only_function(project, name):
        return Unknown(f"`{root}` may be an object rather than the module", Reason.GUESSED_OWNER)
    return outcome


def confirms_guess(
    project: Project, name: str, witness: Removal | None, near_miss: str | None
) -> bool:
    """Whether a name that is absent from a guessed owner was surely meant to be that owner's."""
    if witness and witness.commit is None:
        return True
    is_unused = not words.users_of(project, name)
    if witness:
        return is_unused and is_distinctive(name)
    return is_unused and near_miss is not None and words.is_slip(name, near_miss)


def history_clause(witness: Removal | None, renamed_to: str | None) -> str:
    if witness is None:
        return ""
    how = f"renamed to `{renamed_to}`" if renamed_to else "removed"
    return f": it was {how} " + (f"in {witness.commit[:8]}" if witness.commit else "by this change")


def removal_of(project: Project, missing: Missing) -> Removal | None:
    """The removal of the name from the files that would hold it."""
    if isinstance(missing.holder, ClassValue):
        homes = tuple(ancestor.path for ancestor in classes.own_lineage(project, missing.holder))
    else:
        homes = tuple(f"{stem}{end}" for stem in missing.holder.stems for end in ("/", ".py"))
    removals = [*project.removals("name", missing.name), *project.removals("key", missing.name)]
    is_member = isinstance(missing.holder, ClassValue)
    return next(
        (r for r in removals if r.path.startswith(homes) and r.text[:1].isspace() == is_member),
        None,
    )


def _moved_to(project: Project, missing: Missing) -> str | None:
    if not isinstance(missing.holder, ModuleValue):
        return None
    elsewhere = resolving.only_class(project, missing.name) or resolving.only_function(
        project, missing.name
    )
    if elsewhere is None:
        return None
    return f"{modules.dotted_name(project, modules.module_at(elsewhere.path))}.{missing.name}"
