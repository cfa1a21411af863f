"""What history says of a name that a module or a class lacks."""

from collections.abc import Collection
from pathlib import PurePosixPath

from doccheck.index import words
from doccheck.index.paths import former_path
from doccheck.index.project import Project
from doccheck.index.python import classes, modules, resolving
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.references import Reached, Trust, is_distinctive
from doccheck.index.python.values import ClassValue, Missing, ModuleValue, Unknown
from doccheck.index.spelling import is_mistyped, is_reordered
from doccheck.models import Reason
from doccheck.patterns import regex
from doccheck.repo.removals import Removal

_SAME_LINE = 75
_SMALLEST_TABLE = 20
_DECLARES = regex(r"\s*(?:class |from |import |[\w.]+,?$)")


def removal_of(project: Project, missing: Missing) -> Removal | None:
    """The removal of the name from the files that would hold it."""
    if isinstance(missing.holder, ClassValue):
        lineage = classes.own_lineage(project, missing.holder)
        homes = tuple(ancestor.path for ancestor in lineage)
        owners = {ancestor.name for ancestor in lineage}
    else:
        owners = {""}
        homes = tuple(f"{stem}{end}" for stem in missing.holder.stems for end in ("/", ".py"))
    removals = [*project.removals("name", missing.name), *project.removals("key", missing.name)]
    is_member = isinstance(missing.holder, ClassValue)
    near = [r for r in removals if r.path.startswith(homes) and r.text[:1].isspace() == is_member]
    if near and not is_member:
        # A package doesn't lose what one of its modules has rewritten.
        kept = words.files_defining(project, missing.name)
        near = [each for each in near if each.path not in kept]
    return of_owners(near, owners)


def of_owners(removals: list[Removal], owners: Collection[str]) -> Removal | None:
    """The newest that may be one of the owners'. Another's new name says nothing about theirs."""
    own = (removal for removal in removals if removal.owner is None or removal.owner in owners)
    return next(own, removals[0]._replace(renamed_to=None) if removals else None)


def was_mentioned(project: Project, page: str, name: str, removal: Removal) -> bool:
    """Whether a page had a name while the code still did, under this file name or in these words.

    What was written only afterwards is about a namesake.
    """
    from rapidfuzz import fuzz

    earlier = project.history.lines_before(removal.commit, name) if removal.commit else None
    if earlier is None:
        return True
    stems = {PurePosixPath(path).stem for path in (page, former_path(project, page) or page)}
    lines = [line for line in (project.text(page) or "").split("\n") if name in line]
    return any(
        PurePosixPath(path).stem in stems
        or any(fuzz.ratio(text.strip(), line.strip()) >= _SAME_LINE for line in lines)
        for path, text in earlier
    )


def may_be_inherited_now(project: Project, removal: Removal) -> bool:
    """Whether the commit that took a member away gave a class of its file a foreign base."""
    if not (removal.commit and removal.text[:1].isspace()):
        return False
    facts = project.facts(MODULE, removal.path)
    for name in facts.names if facts else ():
        is_holder = removal.owner is None or removal.owner.partition(".")[0] == name
        owner = classes.class_in(project, removal.path, name) if is_holder else None
        for base in classes.opaque_bases(project, owner) if owner else ():
            earlier = project.history.lines_before(removal.commit, base)
            uses = (text for path, text in earlier or () if path == removal.path)
            if earlier is not None and not any(map(_DECLARES.match, uses)):
                return True
    return False


def confirms_guess(
    project: Project, name: str, removal: Removal | None, near_miss: str | None
) -> bool:
    """Whether a name that is absent from a guessed owner was surely meant to be that owner's."""
    if removal and removal.commit is None:
        return True
    is_unused = not words.users_of(project, name)
    if removal:
        return is_unused and is_distinctive(name)
    return is_unused and near_miss is not None and is_mistyped(name, near_miss)


def despite_doubt(project: Project, reached: Reached, written: Collection[str]) -> Reached:
    """A decorator, a metaclass or `setattr` hardly adds what was removed, or is nearly a member.

    `written` are the names that the claim answers for.
    """
    outcome = reached.resolution
    missing = outcome.but_for_doubt if isinstance(outcome, Unknown) else None
    if not (isinstance(outcome, Unknown) and missing and missing.name in written):
        return reached
    if _is_left_out_of_table(project, missing):
        return Reached(missing, min(reached.trust, Trust.LIKELY))
    if words.users_of(project, missing.name):
        return reached
    name, (*_, known) = missing.name, resolving.describe_holder(project, missing)
    near = words.nearest(name, known, words.NEAR_MISS)
    # What is generated from a member has its name, and something before or after that.
    is_slip = near is not None and near not in name
    if not is_distinctive(name):
        return reached
    if outcome.reason is Reason.FOREIGN_BASE:
        # What was taken out of a class may well have been left to its base.
        is_suspect = near is not None and is_mistyped(name, near)
        is_suspect |= any(is_reordered(name, each) for each in known)
    else:
        is_suspect = is_slip or bool(removal_of(project, missing))
    if is_suspect or (near is None and _has_only_own_metaclass(project, outcome, missing)):
        return Reached(missing, min(reached.trust, Trust.LIKELY))
    return reached


def _has_only_own_metaclass(project: Project, doubt: Unknown, missing: Missing) -> bool:
    """Whether all that may add to a class is a metaclass, whose code would then have the name."""
    if not isinstance(missing.holder, ClassValue) or doubt.reason is not Reason.DYNAMIC_ATTRIBUTE:
        return False
    maker = classes.metaclass(project, missing.holder)
    is_plain = isinstance(maker, ClassValue) and "__getattr__" not in maker.definition.members
    lineage = classes.own_lineage(project, missing.holder)
    return is_plain and not any(each.definition.is_dynamic for each in lineage)


def _is_left_out_of_table(project: Project, missing: Missing) -> bool:
    """A lazy package that imports its names for type checkers has every one of them in its file."""
    holder, name = missing.holder, missing.name
    files = modules.files_of(project, holder) if isinstance(holder, ModuleValue) else []
    facts = project.facts(MODULE, files[0]) if len(files) == 1 else None
    if facts is None or not words.file_uses(project, files[0], "TYPE_CHECKING"):
        return False
    imported = sum(each[0].kind == "import" for each in facts.names.values())
    is_known = bool(words.files_with_class(project, name))
    return imported >= _SMALLEST_TABLE and is_known and not words.file_uses(project, files[0], name)


def moved_to(project: Project, missing: Missing) -> str | None:
    if not isinstance(missing.holder, ModuleValue):
        return None
    elsewhere = resolving.only_class(project, missing.name) or resolving.only_function(
        project, missing.name
    )
    if elsewhere is None:
        return None
    return f"{modules.dotted_name(project, modules.module_at(elsewhere.path))}.{missing.name}"


def renamed_module(project: Project, dotted: str, missing: Missing) -> str | None:
    if not isinstance(missing.holder, ModuleValue) or not dotted.endswith(f".{missing.name}"):
        return None
    stem = f"{missing.holder.stems[0]}/{missing.name}"
    moves = [
        *project.removals("path", f"{stem}.py"),
        *project.removals("path", f"{stem}/__init__.py"),
    ]
    target = moves[0].renamed_to if moves else None
    if target is None or not project.is_file(target):
        return None
    renamed = modules.dotted_name(project, modules.module_at(target))
    return renamed if renamed.partition(".")[0] == dotted.partition(".")[0] else None
