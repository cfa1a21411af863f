"""Works out the signatures of functions and constructors, following forwarded `**kwargs`."""

from dataclasses import replace

from doccheck.index.project import Project, remembered
from doccheck.index.python import classes, decorators, fields, foreign, inference
from doccheck.index.python.facts import Body, Definition, Parameter
from doccheck.index.python.namespaces import bind, evaluate
from doccheck.index.python.signature import Signature, Slot
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    FunctionValue,
    Instance,
    Unknown,
    Value,
)
from doccheck.models import Reason
from doccheck.syntax.expressions import Expr

MAX_FORWARDS = 6
Signatures = tuple[Signature, ...] | Unknown
"""The alternatives: a call is right if any of them takes it."""


@remembered
def signatures_of(project: Project, value: Value) -> Signatures:
    return _signatures(project, value, 0)


def _signatures(project: Project, value: Value, depth: int) -> Signatures:
    value = inference.settled(project, value)
    if isinstance(value, Instance):
        call = classes.class_member(project, value, "__call__")
        value = call.value if isinstance(call, Found) else inference.UNTYPED
    if isinstance(value, FunctionValue):
        return function_signatures(project, value, depth)
    if isinstance(value, ClassValue):
        return _constructor(project, value, classes.lineage(project, value), depth)
    if isinstance(value, Foreign):
        return inference.NOT_OURS
    return value if isinstance(value, Unknown) else inference.UNTYPED


def function_signatures(
    project: Project, function: FunctionValue, depth: int = 0
) -> tuple[Signature, ...]:
    return tuple(
        _function(project, function, definition, depth) for definition in function.definitions
    )


def _function(
    project: Project, function: FunctionValue, definition: Definition, depth: int
) -> Signature:
    parameters, body = definition.parameters, definition.body or Body()
    if _is_bound(project, function, definition) and parameters and parameters[0].kind != "*":
        parameters = parameters[1:]
    rebound, tested = set(body.rebound), set(body.tested)
    slots = tuple(
        Slot(
            p.name,
            p.kind,
            function.path,
            p,
            p.default,
            p.annotation,
            is_required=p.default is None and p.kind not in ("*", "**"),
            owner=function.owner,
            is_rebound=p.name in rebound,
            is_tested=p.name in tested,
            among=body.among.get(p.name),
        )
        for p in parameters
    )
    opaque = tuple(decorators.opaque_decorators(project, function.path, definition))
    signature = Signature(function.name, function.path, definition, slots, decorators=opaque)
    rest = next((parameter for parameter in parameters if parameter.kind == "**"), None)
    return _with_keywords(project, function, signature, rest, depth) if rest else signature


def _is_bound(project: Project, function: FunctionValue, definition: Definition) -> bool:
    if function.owner is None or decorators.is_decorated(definition, "staticmethod"):
        return False
    # zope's interfaces declare their methods without `self`.
    if "zope.interface.Interface" in classes.foreign_bases(project, function.owner):
        return False
    takes_class = decorators.is_decorated(definition, "classmethod") or definition.name == "__new__"
    return takes_class or isinstance(function.receiver, Instance)


def _with_keywords(
    project: Project, function: FunctionValue, signature: Signature, rest: Parameter, depth: int
) -> Signature:
    body = signature.definition.body or Body()
    signature = replace(signature, keys=frozenset(body.keyword_keys))
    if rest.annotation and rest.annotation.kind == "index" and rest.annotation.tail == "Unpack":
        declared = evaluate(project, function.path, rest.annotation.parts[1])
        if isinstance(declared, ClassValue):
            typed = fields.plain_signature(project, declared, "keyword-only")
            return replace(_passing_to(signature, typed), ignores_others=True)
    if depth >= MAX_FORWARDS or not (body.forwards or body.keyword_keys):
        return replace(signature, is_open=True)
    passing = replace(signature, ignores_others=not body.forwards)
    for forward in body.forwards:
        targets = _forwarded_to(project, function, signature.definition, forward.callee, depth + 1)
        if isinstance(targets, Unknown):
            passing = replace(passing, is_open=True)
            break
        for target in targets:
            passing = _passing_to(passing, target)
    # Other code may have filled in what is passed on, so only the names are known.
    keys = passing.keys | {slot.name for slot in passing.slots if slot.is_forwarded}
    return replace(signature, keys=keys, is_open=True) if body.keywords_escape else passing


def _passing_to(signature: Signature, target: Signature) -> Signature:
    taken = {slot.name for slot in signature.slots}
    passed = tuple(
        replace(slot, kind="keyword-only", is_required=False, is_rebound=True, is_forwarded=True)
        for slot in target.slots
        if slot.takes_keyword and slot.name not in taken
    )
    starred = (target.slot(slot.name) for slot in signature.starred.values())
    namesakes = {slot.name for slot in starred if slot and slot.takes_keyword}
    return replace(
        signature,
        slots=signature.slots + passed,
        keys=signature.keys | target.keys | namesakes,
        is_open=signature.is_open or target.is_open or bool(target.decorators),
        ignores_others=signature.ignores_others or target.ignores_others,
    )


def _forwarded_to(
    project: Project, function: FunctionValue, definition: Definition, callee: Expr, depth: int
) -> Signatures:
    receiver = function.receiver
    base = callee.parts[0] if callee.kind == "attr" else None
    own = definition.parameters[0].name
    target: Value = inference.UNTYPED
    if receiver and function.owner:
        actual = receiver.of if isinstance(receiver, Instance) else receiver
        ancestors = classes.lineage(project, actual)
        if base and base.kind == "call" and base.tail == "super" and function.owner in ancestors:
            later = ancestors[ancestors.index(function.owner) + 1 :]
            if callee.text == "__init__":
                # With no base of its own, a class that passes keywords up is a mixin.
                return _constructor(project, actual, later, depth) if later else inference.UNTYPED
            found = classes.inherited_member(project, later, callee.text, Instance(actual))
            return (
                _signatures(project, found.value, depth)
                if isinstance(found, Found)
                else inference.UNTYPED
            )
        if base and base.is_name(own):
            method = classes.class_member(project, Instance(actual), callee.text)
            return (
                _signatures(project, method.value, depth)
                if isinstance(method, Found)
                else inference.UNTYPED
            )
        if callee.is_name(own) and decorators.is_decorated(definition, "classmethod"):
            return _signatures(project, actual, depth)
    root = (callee.dotted or "").partition(".")[0]
    if root and root not in (*definition.members, *(p.name for p in definition.parameters)):
        target = evaluate(project, function.path, callee)
    return _signatures(project, target, depth)


def _constructor(
    project: Project, owner: ClassValue, ancestors: tuple[classes.Ancestor, ...], depth: int
) -> Signatures:
    if meta := classes.metaclass(project, owner):
        called = (
            classes.class_member(project, Instance(meta), "__call__")
            if isinstance(meta, ClassValue)
            else None
        )
        if isinstance(called, Found) and isinstance(called.value, FunctionValue):
            own = function_signatures(project, called.value, depth)
            # One that names no parameter passes its arguments on, as a singleton's does.
            is_bare = all(len(each.slots) == len(each.starred) for each in own)
            inner = _written_constructor(project, owner, ancestors, depth) if is_bare else ()
            return _named(own, owner) + (() if isinstance(inner, Unknown) else inner)
        if not isinstance(meta, ClassValue) or _may_write_constructor(project, meta, owner):
            return Unknown("its metaclass may change the constructor", Reason.DYNAMIC_ATTRIBUTE)
    if classes.is_enum(project, owner):
        return Unknown("it is an enum", Reason.DYNAMIC_ATTRIBUTE)
    return _written_constructor(project, owner, ancestors, depth)


def _written_constructor(
    project: Project, owner: ClassValue, ancestors: tuple[classes.Ancestor, ...], depth: int
) -> Signatures:
    found: list[Signature] = []
    for ancestor in ancestors:
        step, is_last = _constructor_in(project, owner, ancestor, depth)
        if isinstance(step, Unknown):
            # `__new__` speaks for a subclass of `str` or `tuple`, whose `__init__` takes anything.
            return _named(tuple(found), owner) if found and step == inference.NOT_OURS else step
        found += step
        if is_last:
            break
    # A `__new__` that takes anything leaves the decision to `__init__`.
    particular = [s for s in found if s.definition.name != "__new__" or not s.is_open]
    return _named(
        tuple(particular or found) or (Signature(owner.name, owner.path, owner.definition, ()),),
        owner,
    )


def _may_write_constructor(project: Project, meta: ClassValue, owner: ClassValue) -> bool:
    """One that builds classes may, unless the class has one, or a base's names its parameters."""
    if "__init__" in owner.definition.members:
        return False
    if not {"__new__", "__init__"} & classes.names_of(project, meta):
        return False
    members = (ancestor.definition.members for ancestor in classes.own_lineage(project, owner))
    inherited = next((each["__init__"][-1] for each in members if "__init__" in each), None)
    is_particular = inherited and any(p.kind not in ("*", "**") for p in inherited.parameters[1:])
    return not is_particular or bool(meta.definition.decorators)


def _constructor_in(
    project: Project, owner: ClassValue, ancestor: classes.Ancestor, depth: int
) -> tuple[Signatures, bool]:
    """What one class adds to a constructor, and whether that ends the search."""
    if not isinstance(ancestor, ClassValue):
        name = foreign.foreign_name(ancestor)
        if name == foreign.PYDANTIC_MODEL:
            return (fields.pydantic_signature(project, owner),), True
        if name in ("typing.NamedTuple", "typing.TypedDict"):
            kind = "ordinary" if name == "typing.NamedTuple" else "keyword-only"
            return (fields.plain_signature(project, owner, kind),), True
        if name in foreign.WITHOUT_CONSTRUCTOR or name.startswith("collections.abc."):
            return (), False
        return ancestor if isinstance(ancestor, Unknown) else inference.NOT_OURS, True
    definition = ancestor.definition
    opaque = decorators.opaque_decorators(project, ancestor.path, definition)
    if opaque and "__init__" not in definition.members:
        return Unknown(
            f"`@{opaque[0].tail}` may write its constructor", Reason.OPAQUE_DECORATOR
        ), True
    if definition.is_dynamic and "__new__" in definition.members:
        return Unknown("its `__new__` may make another object", Reason.DYNAMIC_ATTRIBUTE), True
    found: list[Signature] = []
    for name in ("__new__", "__init__"):
        if name in definition.members:
            method = bind(project, ancestor.path, name, definition.members[name], ancestor).value
            if not isinstance(method, FunctionValue):
                return inference.UNTYPED, True
            written = function_signatures(project, replace(method, receiver=Instance(owner)), depth)
            found += [replace(s, decorators=(*s.decorators, *opaque)) for s in written]
    generator = fields.generator_of(project, ancestor)
    declined = generator[1].keyword("init") if generator else None
    if (
        generator
        and "__init__" not in definition.members
        and not (declined and declined.is_name("False"))
    ):
        return (*found, fields.dataclass_signature(project, ancestor)), True
    return tuple(found), "__init__" in definition.members


def _named(signatures: tuple[Signature, ...], owner: ClassValue) -> tuple[Signature, ...]:
    return tuple(replace(signature, name=owner.name) for signature in signatures)
