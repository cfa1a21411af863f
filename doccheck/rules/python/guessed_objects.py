"""Tests the guess of an object's class against all that a page takes from that object."""

from doccheck.index.project import Project
from doccheck.index.python.classes import names_of
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.references import Reference, Trust, is_distinctive, resolve_reference
from doccheck.index.python.values import ClassValue, Found, Missing, Resolution
from doccheck.index.spelling import parts_of
from doccheck.index.words import files_defining, users_of
from doccheck.mentions.example_uses import Page

_FEWEST_WITNESSES = 3
_MOST_WITNESSES = 8
_COMMON_STARTS = frozenset("as from get has is on set to".split())


def steps_by_holder(page: Page) -> dict[Reference, tuple[str, ...]]:
    """Some of the attributes that the examples take from each object whose class is a guess."""
    taken: dict[Reference, dict[str, None]] = {}
    for _, _, reference, _ in page.names:
        is_unbound = reference.origin == "free" and len(reference.steps) == 1
        if reference.steps and (is_unbound or reference.trust is Trust.GUESS):
            taken.setdefault(reference.holder, {})[reference.steps[-1]] = None
    return {
        holder: (*steps,)[:_MOST_WITNESSES] for holder, steps in taken.items() if len(steps) > 1
    }


def is_borne_out(
    project: Project, path: str, reference: Reference, outcome: Resolution, beside: tuple[str, ...]
) -> bool:
    """Whether the object has the other attributes in `beside`, and no class has the missing one.

    A name that no code has needs no other attribute, if it is like one of the class's own.
    """
    if isinstance(outcome, Missing) and _is_named_like_a_member(project, outcome):
        return True
    others = [step for step in beside if (step,) != reference.steps[-1:]]
    if not isinstance(outcome, Missing) or len(others) < _FEWEST_WITNESSES:
        return False
    if files_defining(project, outcome.name) or not any(map(is_distinctive, others)):
        return False
    reached = (resolve_reference(project, path, reference.holder.then(step)) for step in others)
    return 5 * sum(isinstance(each.resolution, Found) for each in reached) > 4 * len(others)


def _is_named_like_a_member(project: Project, missing: Missing) -> bool:
    name = missing.name
    if not (isinstance(missing.holder, ClassValue) and name.islower() and is_distinctive(name)):
        return False
    first, *_, last = parts_of(name)
    members = (parts_of(each) for each in names_of(project, missing.holder) if each[0] != "_")
    is_alike = any(
        parts[:1] == [first] and (first not in _COMMON_STARTS or parts[-1] == last)
        for parts in members
    )
    return is_alike and not (users_of(project, name) or is_standard_name(name))
