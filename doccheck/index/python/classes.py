"""Looks names up in classes, through their bases."""

from dataclasses import replace

from doccheck.index import words
from doccheck.index.project import Project, remembered
from doccheck.index.python import foreign
from doccheck.index.python.decorators import opaque_decorators
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.namespaces import bind, evaluate
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    FunctionValue,
    Instance,
    Missing,
    Resolution,
    Unknown,
    Value,
)
from doccheck.models import Reason
from doccheck.syntax.expressions import Expr

Ancestor = ClassValue | Foreign | Unknown
MAX_ANCESTORS = 200
_PLAIN_METACLASSES = frozenset({"abc.ABCMeta", "enum.EnumMeta", "enum.EnumType", "builtins.type"})


@remembered
def lineage(project: Project, owner: ClassValue) -> tuple[Ancestor, ...]:
    """The class and its ancestors, each before its own bases."""
    order: list[Ancestor] = []
    pending: list[Ancestor] = [owner]
    while pending:
        if len(order) > MAX_ANCESTORS:
            return owner, Unknown("its bases go round in a circle", Reason.CIRCULAR)
        ancestor = pending.pop()
        order.append(ancestor)
        if isinstance(ancestor, ClassValue):
            bases = [base for base in ancestor.definition.bases if base.kind != "keyword"]
            pending += [_base(project, ancestor, base) for base in reversed(bases)]
    return tuple(reversed(dict.fromkeys(reversed(order))))


def _base(project: Project, child: ClassValue, base: Expr) -> Ancestor:
    value = evaluate(project, child.path, base)
    if isinstance(value, Foreign) or (isinstance(value, ClassValue) and value != child):
        return value
    return Unknown(f"its base `{base.render()}` is not a plain class", Reason.FOREIGN_BASE)


def own_lineage(project: Project, owner: ClassValue) -> list[ClassValue]:
    return [ancestor for ancestor in lineage(project, owner) if isinstance(ancestor, ClassValue)]


def foreign_bases(project: Project, owner: ClassValue) -> set[str]:
    return {foreign.foreign_name(ancestor) for ancestor in lineage(project, owner)} - {""}


def opaque_bases(project: Project, owner: ClassValue) -> list[str]:
    """The last names of the direct bases that are other projects', and may have any member."""
    bases = (base for base in owner.definition.bases if base.kind != "keyword" and base.tail)
    named = ((base.tail, foreign.foreign_name(_base(project, owner, base))) for base in bases)
    return [tail for tail, name in named if name and foreign.attributes_of(name) is None]


def is_abstract(project: Project, owner: ClassValue) -> bool:
    return not foreign_bases(project, owner).isdisjoint(("abc.ABC", "typing.Protocol"))


def is_enum(project: Project, owner: ClassValue) -> bool:
    return any(name.startswith("enum.") for name in foreign_bases(project, owner))


def metaclass(project: Project, owner: ClassValue) -> Value | None:
    """`None` unless it may change how the class behaves."""
    for ancestor in own_lineage(project, owner):
        if declared := Expr("call", "", ancestor.definition.bases).keyword("metaclass"):
            value = evaluate(project, ancestor.path, declared)
            if foreign.foreign_name(value) not in _PLAIN_METACLASSES:
                return value
    return None


def pydantic_setting(project: Project, owner: ClassValue, *names: str) -> Expr | None:
    """From `model_config`, `class Config` or the class's keywords, also inherited."""
    for ancestor in own_lineage(project, owner):
        members = ancestor.definition.members
        tables = [Expr("call", "", ancestor.definition.bases)]
        tables += [d.value for d in members.get("model_config", ()) if d.value]
        for name in names:
            for table in tables:
                pairs = [
                    p.parts[1] for p in table.parts if p.kind == "pair" and p.parts[0].text == name
                ]
                if value := table.keyword(name) or next(iter(pairs), None):
                    return value
            for config in members.get("Config", ()):
                if name in config.members:
                    return config.members[name][-1].value
    return None


@remembered
def class_member(project: Project, receiver: ClassValue | Instance, name: str) -> Resolution:
    """Docs write `Class.attribute` for what instances have, so both are searched either way."""
    owner = receiver.of if isinstance(receiver, Instance) else receiver
    found = inherited_member(project, lineage(project, owner), name, receiver)
    if isinstance(found, Unknown) and found.reason is Reason.FOREIGN_BASE:
        return replace(found, but_for_doubt=Missing(name, owner))
    if found is not None:
        return found
    is_of_classes = hasattr(type, name) or (name == "register" and isinstance(receiver, ClassValue))
    if is_of_classes or (name.startswith("__") and name.endswith("__")):
        return Unknown("Python may provide it", Reason.DYNAMIC_ATTRIBUTE)
    if doubt := _why_open(project, owner, name):
        return doubt
    if isinstance(receiver, Instance) and "__get__" in owner.definition.members:
        return Unknown("a descriptor gives another object", Reason.DYNAMIC_ATTRIBUTE)
    if (
        isinstance(receiver, Instance)
        and not receiver.is_exact
        and _in_a_subclass(project, owner, name)
    ):
        return Unknown("a subclass has it", Reason.SUBCLASS)
    return Missing(name, owner)


def special_method(project: Project, owner: ClassValue, name: str) -> Resolution:
    """One such as `__iter__`, for an instance of a class or of any of its subclasses."""
    if found := inherited_member(project, lineage(project, owner), name, Instance(owner)):
        return found
    if _in_a_subclass(project, owner, name):
        return Unknown("a subclass has it", Reason.SUBCLASS)
    return _why_open(project, owner, name) or Missing(name, owner)


def inherited_member(
    project: Project, ancestors: tuple[Ancestor, ...], name: str, receiver: ClassValue | Instance
) -> Found | Unknown | None:
    doubt = None
    for ancestor in ancestors:
        if isinstance(ancestor, ClassValue):
            definition = ancestor.definition
            if definitions := definition.members.get(name) or definition.attributes.get(name):
                if definitions[0].kind == "variable" and name in definition.members:
                    definitions = definitions + definition.attributes.get(name, [])
                found = bind(
                    project, ancestor.path, f"{ancestor.name}.{name}", definitions, ancestor
                )
                if doubt:
                    return replace(found, value=doubt)
                if isinstance(found.value, FunctionValue):
                    return replace(found, value=replace(found.value, receiver=receiver))
                return found
        elif isinstance(ancestor, Unknown):
            doubt = doubt or ancestor
        elif (known := foreign.attributes_of(foreign.foreign_name(ancestor))) is None:
            doubt = doubt or Unknown(
                f"it may be inherited from `{ancestor.name}`", Reason.FOREIGN_BASE
            )
        elif name in known and not _is_only_interface(ancestor, name):
            return Found(Foreign(f"{ancestor.name}.{name}"))
    return doubt


def _is_only_interface(base: Foreign, name: str) -> bool:
    """Whether a base has a name only from `object`, so that a later base's is the real one."""
    is_abstract = base.name.startswith(("typing", "collections.abc"))
    return foreign.foreign_name(base) in foreign.WITHOUT_CONSTRUCTOR or (
        is_abstract and name == "__init__"
    )


def _why_open(project: Project, owner: ClassValue, name: str) -> Unknown | None:
    for ancestor in own_lineage(project, owner):
        definition = ancestor.definition
        # Django puts another object in the place of one that contributes to its model.
        if {"__getattr__", "__getattribute__", "contribute_to_class"} & definition.members.keys():
            summary = f"`{ancestor.name}` makes up attributes at run time"
            return Unknown(summary, Reason.DYNAMIC_ATTRIBUTE)
        if ancestor.path.endswith(".pyi") and _is_in_source(project, ancestor.path, name):
            return Unknown("the stub may leave it out", Reason.USED_ELSEWHERE)
        if name.startswith(f"_{definition.name}__"):
            return Unknown("it is a mangled name", Reason.DYNAMIC_ATTRIBUTE)
    extra = pydantic_setting(project, owner, "extra")
    if extra and extra.text.lower() == "allow":
        return Unknown("the model takes extra fields", Reason.DYNAMIC_ATTRIBUTE)
    if words.is_assigned_from_outside(project, name):
        return Unknown("it is set from outside the class", Reason.DYNAMIC_ATTRIBUTE)
    missing = Missing(name, owner)
    for ancestor in own_lineage(project, owner):
        is_opened = words.is_assigned_from_outside(project, f"{ancestor.definition.name}.*")
        if ancestor.definition.is_dynamic or is_opened:
            summary = f"`{ancestor.name}` makes up attributes at run time"
            return Unknown(summary, Reason.DYNAMIC_ATTRIBUTE, missing)
        if "__init_subclass__" in ancestor.definition.members and words.file_uses(
            project, ancestor.path, "setattr"
        ):
            summary = f"`{ancestor.name}` may add attributes to its subclasses"
            return Unknown(summary, Reason.DYNAMIC_ATTRIBUTE, missing)
        if opaque := opaque_decorators(project, ancestor.path, ancestor.definition):
            return Unknown(f"`@{opaque[0].tail}` may add it", Reason.OPAQUE_DECORATOR, missing)
    if metaclass(project, owner):
        return Unknown("its metaclass may add it", Reason.DYNAMIC_ATTRIBUTE, missing)
    return None


def _is_in_source(project: Project, stub: str, name: str) -> bool:
    """Whether a file that a stub stands for, such as Cython's or C's, has a word."""
    sources = (f"{stub.removesuffix('.pyi')}.{suffix}" for suffix in ("pyx", "pxd", "c", "cpp"))
    return any(project.is_file(p) and words.file_uses(project, p, name) for p in sources)


def _in_a_subclass(project: Project, owner: ClassValue, name: str) -> bool:
    parents = [owner.definition.name]
    for parent in parents:
        for path, child in words.subclasses_of(project, parent):
            if child not in parents:
                parents.append(child)
            subclass = class_in(project, path, child)
            if subclass is None or inherited_member(
                project, lineage(project, subclass), name, subclass
            ):
                return True
    return False


def class_in(project: Project, path: str, name: str) -> ClassValue | None:
    """The one top-level class of a name in a file."""
    facts = project.facts(MODULE, path)
    classes = [d for d in (facts.names.get(name, ()) if facts else ()) if d.kind == "class"]
    return ClassValue(path, name, classes[0]) if len(classes) == 1 else None


def names_of(project: Project, owner: ClassValue) -> set[str]:
    definitions = [ancestor.definition for ancestor in own_lineage(project, owner)]
    return {
        name for definition in definitions for name in (*definition.members, *definition.attributes)
    }
