"""Resolves the dotted names that docs write."""

from collections.abc import Sequence
from dataclasses import replace

from doccheck.index import words
from doccheck.index.project import Project, remembered
from doccheck.index.python import classes, inference, modules, namespaces
from doccheck.index.python.facts import Definition, Parameter
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    FunctionValue,
    Instance,
    Missing,
    ModuleValue,
    Resolution,
    Unknown,
    Value,
)
from doccheck.models import Reason, Span


def resolve_dotted(project: Project, dotted: str, near_path: str) -> Resolution:
    """A name that starts with a top-level module, for a reader of the file at `near_path`."""
    first, *rest = dotted.split(".")
    start = namespaces.import_module(project, first, near_path)
    if not isinstance(start, Found):
        return start
    return inference.NOT_OURS if isinstance(start.value, Foreign) else follow(project, start, rest)


def follow(project: Project, start: Found, names: Sequence[str]) -> Resolution:
    """Attributes, one after another. Docs may go through a module that a function has shadowed."""
    if not names:
        return start
    step = inference.member(project, start.value, names[0])
    outcome = follow(project, step, names[1:]) if isinstance(step, Found) else step
    if not isinstance(outcome, Found) and isinstance(start.value, ModuleValue) and len(names) > 1:
        inner = modules.submodule(project, start.value, names[0])
        if inner and not (isinstance(step, Found) and step.value == inner):
            through_module = follow(project, Found(inner), names[1:])
            has_members = isinstance(step, Found) and (
                isinstance(step.value, ClassValue) or step.value == namespaces.FROM_SEVERAL
            )
            if not has_members or isinstance(through_module, Found):
                return through_module
    return outcome


@remembered
def owner_of_docstring(project: Project, path: str, dotted: str) -> Value:
    """The definition that a name within a module stands for, nested ones included."""
    facts = project.facts(MODULE, path)
    if facts is None or not dotted:
        return modules.module_at(path)
    scopes, owner = [facts.names], None
    value: Value = Unknown("its definition was not found", Reason.UNRESOLVED_IMPORT)
    parts = dotted.split(".")
    for depth, part in enumerate(parts, 1):
        defined = [each for scope in scopes for each in scope.get(part, [])]
        defined = [d for d in defined if d.kind in ("function", "class")] or defined
        if not defined:
            return Unknown("its definition was not found", Reason.UNRESOLVED_IMPORT)
        value = namespaces.bind(project, path, ".".join(parts[:depth]), defined, owner).value
        scopes = [definition.members for definition in defined]
        if isinstance(value, FunctionValue) and owner:
            value = FunctionValue(value.path, value.name, value.definitions, owner, Instance(owner))
        owner = value if isinstance(value, ClassValue) else None
    return value


def exported(project: Project, name: str, near_path: str) -> Found | None:
    """The one class or function of a name that the project's top-level packages offer."""
    ours = {}
    for package in modules.own_packages(project, near_path):
        offer = namespaces.module_member(project, package, name)
        if isinstance(offer, Found):
            value = inference.bound_method(project, offer.value) or offer.value
            if isinstance(value, ClassValue | FunctionValue):
                ours[value] = replace(offer, value=value)
    return next(iter(ours.values())) if len(ours) == 1 else None


def only_class(project: Project, name: str) -> Found | None:
    """The product's one class of a name, wherever it is."""
    paths = {
        path.removesuffix("i"): path for path in reversed(words.files_with_class(project, name))
    }
    found = classes.class_in(project, next(iter(paths.values())), name) if len(paths) == 1 else None
    return Found(found, found.path, found.definition) if found else None


def only_function(project: Project, name: str) -> Found | None:
    """The product's one definition of a name, if that is a top-level function."""
    paths = words.files_defining(project, name)
    found = namespaces.global_name(project, paths[0], name) if len(paths) == 1 else None
    return found if isinstance(found, Found) and isinstance(found.value, FunctionValue) else None


def place_of(
    project: Project, path: str, named: Definition | Parameter | None
) -> tuple[str, Span | None]:
    facts = project.facts(MODULE, path) if named else None
    return path, facts.span(named) if facts and named else None


def first_definition(project: Project, name: str, near_path: str) -> tuple[str, Span | None]:
    """Some place to show for a name: where it is defined, or else the nearby file that uses it."""
    paths = words.files_defining(project, name)
    path = near_path if near_path in paths or not paths else paths[0]
    facts = project.facts(MODULE, path)
    for _, definition in facts.definitions() if facts else ():
        candidates: list[Definition | Parameter] = [definition, *definition.parameters]
        if named := next((candidate for candidate in candidates if candidate.name == name), None):
            return place_of(project, path, named)
    return path, None


def describe_holder(
    project: Project, missing: Missing
) -> tuple[str, tuple[str, Span | None], set[str]]:
    """The name and the place of what lacks a name, and the names that it does have."""
    holder = missing.holder
    if isinstance(holder, ClassValue):
        return (
            holder.name,
            place_of(project, holder.path, holder.definition),
            classes.names_of(project, holder),
        )
    files = modules.files_of(project, holder)
    return (
        modules.dotted_name(project, holder),
        (files[0] if files else "", None),
        namespaces.names_in(project, holder),
    )
