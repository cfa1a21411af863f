"""Does this Python name exist?"""

import re

from doccheck.evidence.query import absent, found, removed, unknown
from doccheck.evidence.references import (
    PythonQuery,
    Reached,
    Reference,
    Trust,
    is_distinctive,
    unless_variable,
)
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import classes, inference, modules, resolving
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    Instance,
    Missing,
    ModuleValue,
    Unknown,
)
from doccheck.models import Evidence
from doccheck.repo.removals import Removal

PLACEHOLDER = re.compile(
    r"(?:my|your|some|other|custom|new|example|dummy)(?:_\w+|[A-Z]\w*|)|(?:My|Your|Some)[A-Z]\w*"
    r"|(?i:foo|bar|baz|foobar|qux|spam|x+|xyz|something|whatever|anything|my(?:module|plugin|app|pkg))"
    r"|[a-z]+_name|[A-Z]"
)


class NameExists(PythonQuery):
    """The last name of a reference in an example."""

    reference: Reference
    can_be_fixed: bool = True
    """Not if the page uses the name again, where it would stay as it is."""

    def look_up(self, project: Project) -> Evidence:
        reached = self.reach(project, self.reference)
        if self.reference.origin == "import" and not self.reference.steps:
            evidence = _module_evidence(project, self.reference.root, reached)
        else:
            evidence = name_evidence(project, reached)
        if evidence.replacement and not self.can_be_fixed:
            return evidence.model_copy(update={"replacement": None})
        return evidence


class DottedNameExists(PythonQuery):
    """A name in prose, in a cross-reference or in a directive."""

    start: Reference
    names: tuple[str, ...]
    written: str
    is_markup: bool = False
    """Whether a documentation tool takes it for Python, so that it is no file, key or logger."""

    def look_up(self, project: Project) -> Evidence:
        start, trust = self.reach(project, self.start)
        if not isinstance(start, Found):
            return unknown(
                start.reason if isinstance(start, Unknown) else "its start doesn't exist"
            )
        outcome = resolving.follow(project, start, self.names)
        if not isinstance(outcome, Missing):
            return name_evidence(project, Reached(outcome, trust))
        if not self.is_markup and isinstance(outcome.holder, ModuleValue):
            if {"product", "other"} & set(words.users_of(project, self.written)):
                return unknown("the code has it as a string, so it may be a key or a logger")
            if outcome.name.islower() and not _witness(project, outcome):
                # Settings, attributes of a variable and other projects' modules look the same.
                is_lone_word = len(self.names) == 1 and "_" not in outcome.name
                trust = min(trust, Trust.GUESS if is_lone_word else Trust.LIKELY)
            outcome = unless_variable(project, self.path, self.start.root, outcome)
        evidence = name_evidence(project, Reached(outcome, trust))
        if not evidence.replacement or not isinstance(outcome, Missing):
            return evidence
        parts = [
            evidence.replacement if part == outcome.name else part
            for part in self.written.split(".")
        ]
        return evidence.model_copy(update={"replacement": ".".join(parts)})


class AttributeExists(PythonQuery):
    """An attribute or a method that a class's docstring lists."""

    owner: str
    name: str

    def look_up(self, project: Project) -> Evidence:
        owner = resolving.owner_of_docstring(project, self.path, self.owner)
        if not isinstance(owner, ClassValue | ModuleValue):
            return unknown("its docstring belongs to no class")
        outcome = inference.member(project, owner, self.name)
        if isinstance(outcome, Missing) and words.file_uses(project, self.path, self.name):
            return unknown("its file has the name, perhaps as a parameter or in a subclass")
        has_children = isinstance(owner, ClassValue) and words.subclasses_of(
            project, owner.definition.name
        )
        if isinstance(outcome, Missing) and isinstance(owner, ClassValue) and has_children:
            outcome = classes.class_member(project, Instance(owner, is_exact=False), self.name)
        return name_evidence(project, Reached(outcome))


def name_evidence(project: Project, reached: Reached) -> Evidence:
    outcome, trust = reached
    if isinstance(outcome, Unknown):
        return unknown(outcome.reason)
    if isinstance(outcome, Found):
        place = resolving.place_of(project, outcome.path, outcome.definition)
        return found(place, inferred=trust < Trust.SURE)
    name = outcome.name
    witness = _witness(project, outcome)
    holder, place, known = resolving.describe_holder(project, outcome)
    known = {other for other in known if other.startswith("_") == name.startswith("_")}
    near_miss = words.nearest(name, known, words.NEAR_MISS)
    if not witness and not near_miss and PLACEHOLDER.fullmatch(name):
        return unknown("it looks like a placeholder")
    if trust is Trust.GUESS and not bears_out_a_guess(project, name, witness, near_miss):
        return unknown(f"it is not in `{holder}`, but the page may mean something else")
    renamed_to = witness.renamed_to if witness and witness.renamed_to in known else None
    suggestion = renamed_to or _moved_to(project, outcome) or near_miss
    if not suggestion and not witness:
        suggestion = words.nearest(name, known)
    if (
        suggestion in known
        and isinstance(real := inference.member(project, outcome.holder, suggestion or ""), Found)
        and real.path
    ):
        place = resolving.place_of(project, real.path, real.definition)
    what = "has no attribute" if isinstance(outcome.holder, ClassValue) else "has no"
    return absent(
        f"`{holder}` {what} `{name}`{history_clause(witness, renamed_to)}",
        place,
        inferred=trust < Trust.SURE,
        suggestion=suggestion,
        replacement=renamed_to,
    )


def bears_out_a_guess(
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


def _witness(project: Project, missing: Missing) -> Removal | None:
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


def _module_evidence(project: Project, dotted: str, reached: Reached) -> Evidence:
    outcome = reached.resolution
    if isinstance(outcome, Found) and isinstance(outcome.value, Foreign):
        top = dotted.partition(".")[0]
        gone = [
            r for root in ("", "src/") for r in project.removals("path", f"{root}{top}/__init__.py")
        ]
        # A package that was split off or unvendored is still imported, or named as a dependency.
        if gone and not words.users_of(project, top) and not PLACEHOLDER.fullmatch(top):
            return removed(f"the package `{top}`", gone[0])
        return unknown(inference.NOT_OURS.reason)
    evidence = name_evidence(project, reached)
    return (
        evidence.model_copy(update={"replacement": _renamed_module(project, dotted, outcome)})
        if isinstance(outcome, Missing)
        else evidence
    )


def _renamed_module(project: Project, dotted: str, missing: Missing) -> str | None:
    if not isinstance(missing.holder, ModuleValue) or not dotted.endswith(f".{missing.name}"):
        return None
    stem = f"{missing.holder.stems[0]}/{missing.name}"
    moves = [
        *project.removals("path", f"{stem}.py"),
        *project.removals("path", f"{stem}/__init__.py"),
    ]
    target = moves[0].renamed_to if moves else None
    if target is None or not project.snapshot.is_file(target):
        return None
    renamed = modules.dotted_name(project, modules.module_at(target))
    return renamed if renamed.partition(".")[0] == dotted.partition(".")[0] else None
