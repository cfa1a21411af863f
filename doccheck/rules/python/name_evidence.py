"""Turns what a name resolves to into evidence, for `unknown-name`."""

from doccheck.index import words
from doccheck.index.places import Place
from doccheck.index.project import Project
from doccheck.index.python import inference, namespaces, resolving
from doccheck.index.python.other_readings import is_imported_anyway
from doccheck.index.python.references import (
    Reached,
    Trust,
    is_distinctive,
)
from doccheck.index.python.removed_names import (
    confirms_guess,
    moved_to,
    removal_of,
    renamed_module,
)
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    Missing,
    ModuleValue,
    Unknown,
)
from doccheck.index.sites.sphinx_targets import declaring_file
from doccheck.index.spelling import is_mistyped
from doccheck.mentions.placeholders import is_placeholder
from doccheck.models import Evidence, Reason
from doccheck.rules.query import (
    FOREIGN,
    absent,
    found,
    history_clause,
    removed,
    unknown,
    unresolved,
)


def declared_evidence(project: Project, written: str, missing: Missing) -> Evidence | None:
    """A name that only a directive declares is a valid target, unless the code once had it."""
    path = declaring_file(project, written)
    removal = removal_of(project, missing) if path else None
    # It may be documented under a shorter path than it has.
    has_moved = removal and removal.commit and words.files_defining(project, missing.name)
    return found((path, None), inferred=True) if path and (has_moved or not removal) else None


def about_declared(project: Project, missing: Missing) -> Evidence:
    """A directive may describe a hook that the reader writes, or an attribute set at run time."""
    if removal := removal_of(project, missing):
        if not removal.commit:
            return _about_missing(project, missing, Trust.SURE)
        # An option that readers declare on a class of their own is still read by its name.
        is_read = words.file_uses(project, removal.path, missing.name)
        return _about_missing(project, missing, Trust.GUESS if is_read else Trust.LIKELY)
    *_, known = resolving.describe_holder(project, missing)
    near_miss = words.nearest(missing.name, known, words.NEAR_MISS)
    is_slip = near_miss and not near_miss.startswith("_") and not declaring_file(project, near_miss)
    return _about_missing(project, missing, Trust.LIKELY if is_slip else Trust.GUESS)


def module_evidence(project: Project, dotted: str, reached: Reached) -> Evidence:
    outcome = reached.resolution
    if isinstance(outcome, Found) and isinstance(outcome.value, Foreign):
        top = dotted.partition(".")[0]
        # Any project may have a script with a plain name, such as `settings.py`.
        endings = ("/__init__.py", ".py")[: 1 + is_distinctive(top)]
        files = (f"{root}{top}{ending}" for root in ("", "src/") for ending in endings)
        gone = [removal for file in files for removal in project.removals("path", file)]
        # A package that was split off or unvendored is still imported, or named as a dependency.
        if gone and not words.users_of(project, top) and not is_placeholder(top, "name"):
            return removed(f"the package `{top}`", gone[0])
        return FOREIGN
    evidence = name_evidence(project, reached)
    renamed = renamed_module(project, dotted, outcome) if isinstance(outcome, Missing) else None
    return evidence.model_copy(
        update={"replacement": renamed, "suggestion": renamed or evidence.suggestion}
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
    name, removal = missing.name, removal_of(project, missing)
    holder, place, known = resolving.describe_holder(project, missing)
    known = {other for other in known if other.startswith("_") == name.startswith("_")}
    near_miss = words.nearest(name, known, words.NEAR_MISS)
    if (
        not removal
        and is_placeholder(name, "name")
        and not (near_miss and is_mistyped(name, near_miss))
    ):
        return unknown("it looks like a placeholder", Reason.PLACEHOLDER)
    if trust is Trust.GUESS and not confirms_guess(project, name, removal, near_miss):
        return unknown(
            f"it is not in `{holder}`, but the page may mean something else", Reason.GUESSED_OWNER
        )
    if not removal and is_imported_anyway(project, missing):
        return unknown("the code imports it, so a build may supply it", Reason.MAY_BE_BUILT)
    if not (removal or near_miss) and _is_filled_by_setattr(project, missing, holder):
        return unknown("the code adds names to it at run time", Reason.DYNAMIC_ATTRIBUTE)
    if not removal and _may_be_generated(project, missing):
        return unknown("tests use it, so it may be made at run time", Reason.DYNAMIC_ATTRIBUTE)
    renamed_to = removal.renamed_to if removal and removal.renamed_to in known else None
    suggestion = renamed_to or moved_to(project, missing) or near_miss
    lacks = "has no attribute" if isinstance(missing.holder, ClassValue) else "has no"
    return absent(
        f"`{holder}` {lacks} `{name}`{history_clause(removal, renamed_to)}",
        _place_of_member(project, missing, suggestion) or place,
        inferred=trust < Trust.SURE,
        suggestion=suggestion,
        replacement=renamed_to,
    )


def _is_filled_by_setattr(project: Project, missing: Missing, dotted: str) -> bool:
    """Such a module is given classes, or is empty. Otherwise its name is as likely an object's."""
    if not isinstance(missing.holder, ModuleValue):
        return False
    is_likely = missing.name[0].isupper() or not namespaces.names_in(project, missing.holder)
    return is_likely and words.is_assigned_from_outside(project, f"{dotted.rpartition('.')[2]}.*")


def _may_be_generated(project: Project, missing: Missing) -> bool:
    """Whether only tests have a class's name, and the product sets attributes on other modules."""
    name = missing.name
    if not (isinstance(missing.holder, ModuleValue) and name[0].isupper() and is_distinctive(name)):
        return False
    importing = words.files_using(project, "import_module")
    return words.users_of(project, name)[:1] == ["tests"] and any(
        words.file_uses(project, path, "setattr") for path in importing
    )


def _place_of_member(project: Project, missing: Missing, name: str | None) -> Place | None:
    member = inference.member(project, missing.holder, name) if name else None
    if isinstance(member, Found) and member.path:
        return resolving.place_of(project, member.path, member.definition)
    return None
