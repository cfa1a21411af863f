"""The constructors that dataclasses, attrs, pydantic, `NamedTuple` and `TypedDict` generate."""

import re
from collections.abc import Sequence
from dataclasses import replace

from doccheck.index.project import Project
from doccheck.index.python import classes, decorators, foreign
from doccheck.index.python.facts import Definition
from doccheck.index.python.signature import Signature, Slot
from doccheck.index.python.values import ClassValue
from doccheck.syntax.expressions import Expr

_FIELD_MAKERS = frozenset({"field", "Field", "ib", "attrib", "attr"})
_EMPTY = {"list": Expr("list"), "dict": Expr("dict"), "tuple": Expr("tuple"), "set": Expr("set")}
_COMPUTED = Expr("other")


def generator_of(project: Project, owner: ClassValue) -> tuple[str, Expr] | None:
    """The name and the use of the decorator that writes a class's `__init__`."""
    for name, use in decorators.foreign_decorators(project, owner.path, owner.definition).items():
        if name in foreign.DATACLASSES | foreign.ATTRS_CLASSES:
            return name, use
    return None


def dataclass_signature(project: Project, owner: ClassValue) -> Signature:
    slots: dict[str, Slot] = {}
    is_open = False
    for ancestor in reversed(classes.lineage(project, owner)):
        if not isinstance(ancestor, ClassValue):
            is_open |= foreign.attributes_of(foreign.foreign_name(ancestor)) is None
        elif generator := generator_of(project, ancestor):
            _add_fields(slots, ancestor, *generator)
            is_open |= (
                generator[0].startswith("pydantic") or generator[1].keyword("these") is not None
            )
    ordered = sorted(slots.values(), key=lambda slot: slot.kind == "keyword-only")
    if is_open:
        ordered = [replace(slot, is_required=False) for slot in ordered]
        ordered.append(Slot("", "*", owner.path, owner.definition))
    return Signature(owner.name, owner.path, owner.definition, tuple(ordered), is_open=is_open)


def _add_fields(slots: dict[str, Slot], owner: ClassValue, generator: str, use: Expr) -> None:
    keyword_only = _is_true(use.keyword("kw_only"))
    by_annotation = _collects_annotations(owner, generator, use)
    for field in _fields(owner):
        made = _field_call(field)
        if field.annotation and field.annotation.tail == "KW_ONLY":
            keyword_only = True
        elif made and (init := made.keyword("init")) and init.is_name("False"):
            slots.pop(field.name, None)
        elif made or (field.annotation and by_annotation):
            own_choice = made.keyword("kw_only") if made else None
            is_keyword = _is_true(own_choice) if own_choice else keyword_only
            slot = _slot(owner, field, "keyword-only" if is_keyword else "ordinary")
            if generator in foreign.ATTRS_CLASSES:
                slots.pop(field.name, None)  # Unlike dataclasses, attrs moves what is redefined.
                alias = made.keyword("alias") if made else None
                slot = replace(slot, name=alias.text if alias else field.name.lstrip("_"))
                slot = replace(
                    slot, is_required=slot.is_required and not _has_default_method(owner, field)
                )
            slots[field.name] = slot


def _collects_annotations(owner: ClassValue, generator: str, use: Expr) -> bool:
    """`attr.s` does only if told to, and `define` unless some field has no annotation."""
    if generator not in foreign.ATTRS_CLASSES:
        return True
    if choice := use.keyword("auto_attribs"):
        return _is_true(choice)
    is_classic = generator in ("attr.s", "attr.attrs", "attr.attributes")
    return not is_classic and all(each.annotation for each in _fields(owner) if _field_call(each))


def plain_signature(project: Project, owner: ClassValue, kind: str) -> Signature:
    """That of a `NamedTuple` or a `TypedDict`."""
    ancestors = reversed(classes.own_lineage(project, owner))
    slots = {f.name: _slot(a, f, kind) for a in ancestors for f in _fields(a) if f.annotation}
    listed = list(slots.values())
    if kind == "keyword-only":
        listed = [replace(slot, is_required=False) for slot in listed]
        listed.append(Slot("", "*", owner.path, owner.definition))
    others = [a for a in classes.lineage(project, owner) if not isinstance(a, ClassValue)]
    is_open = any(not foreign.foreign_name(other).startswith("typing.") for other in others)
    return Signature(owner.name, owner.path, owner.definition, tuple(listed), is_open=is_open)


def pydantic_signature(project: Project, owner: ClassValue) -> Signature:
    """A field is accepted under its name and under its aliases."""
    slots: dict[str, Slot] = {}
    keys: set[str] = set()
    extra = classes.pydantic_setting(project, owner, "extra")
    generator = classes.pydantic_setting(project, owner, "alias_generator")
    is_open = extra is not None and extra.text.lower() == "allow"
    for ancestor in reversed(classes.lineage(project, owner)):
        if not isinstance(ancestor, ClassValue):
            is_open |= foreign.attributes_of(foreign.foreign_name(ancestor)) is None
            continue
        # A validator that sees the raw input may take any key out of it.
        methods = [method for found in ancestor.definition.members.values() for method in found]
        is_open |= any(_sees_raw_input(use) for method in methods for use in method.decorators)
        for field in _fields(ancestor):
            if field.name != "model_config" and not field.name.startswith("_"):
                # Whether a field is needed also depends on aliases, so none is demanded.
                slots[field.name] = replace(
                    _slot(ancestor, field, "keyword-only"), is_required=False
                )
                aliases = _aliases(field)
                keys.update(
                    part.text for alias in aliases for part in alias.walk() if part.kind == "str"
                )
                is_open |= any(alias.dotted for alias in aliases)
    if generator and generator.tail in ("to_camel", "to_pascal"):
        pascal = [re.sub(r"(?:^|_)(\w)", lambda match: match[1].upper(), name) for name in slots]
        keys.update(
            pascal if generator.tail == "to_pascal" else (n[0].lower() + n[1:] for n in pascal)
        )
    elif generator:
        is_open = True
    ignores = extra is None or extra.text.lower() != "forbid"
    return Signature(
        owner.name,
        owner.path,
        owner.definition,
        tuple(slots.values()),
        frozenset(keys),
        is_open,
        ignores,
    )


def _sees_raw_input(decorator: Expr) -> bool:
    mode = decorator.keyword("mode")
    is_early = _is_true(decorator.keyword("pre")) or (mode is not None and mode.text != "after")
    return decorator.tail in ("model_validator", "root_validator") and is_early


def _aliases(field: Definition) -> list[Expr]:
    calls = [
        part
        for expr in (field.value, field.annotation)
        if expr
        for part in expr.walk()
        if part.kind == "call"
    ]
    return [
        alias
        for call in calls
        for name in ("alias", "validation_alias")
        if (alias := call.keyword(name))
    ]


def _fields(owner: ClassValue) -> list[Definition]:
    variables = [
        found[0] for found in owner.definition.members.values() if found[0].kind == "variable"
    ]
    return [v for v in variables if not (v.annotation and v.annotation.tail == "ClassVar")]


def _field_call(field: Definition) -> Expr | None:
    value = field.value
    return value if value and value.kind == "call" and value.tail in _FIELD_MAKERS else None


def _slot(owner: ClassValue, field: Definition, kind: str) -> Slot:
    default = default_of(field)
    return Slot(
        field.name, kind, owner.path, field, default, field.annotation, default is None, owner
    )


def _names_a_type(arguments: Sequence[Expr]) -> bool:
    return any(each.kind == "str" and each.text[:1].isupper() for each in arguments)


def default_of(field: Definition) -> Expr | None:
    made = _field_call(field)
    if made is None:
        return field.value
    if factory := made.keyword("default_factory") or made.keyword("factory"):
        return (
            factory.parts[0]
            if factory.kind == "lambda"
            else _EMPTY.get(factory.dotted or "", _COMPUTED)
        )
    default = made.keyword("default") or next(iter(made.positional), None)
    # Without an annotation, a field may be given its type first.
    if field.annotation is None and _names_a_type(made.positional[:1]):
        return made.keyword("default") or _COMPUTED
    if any(part.kind == "star" for part in made.parts):
        return default or _COMPUTED
    return None if default is None or default.kind == "ellipsis" else default


def _has_default_method(owner: ClassValue, field: Definition) -> bool:
    methods = [method for found in owner.definition.members.values() for method in found]
    return any(
        use.dotted == f"{field.name}.default" for method in methods for use in method.decorators
    )


def _is_true(expr: Expr | None) -> bool:
    return expr is not None and expr.is_name("True")
