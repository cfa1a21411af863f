"""Follows types through attributes, calls, `await`, `with` and `for`."""

from doccheck.index.project import Project, remembered
from doccheck.index.python import classes, decorators, foreign
from doccheck.index.python.facts import Definition
from doccheck.index.python.namespaces import evaluate, module_member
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
    Variable,
    Wrapped,
)
from doccheck.index.words import is_assigned_from_outside
from doccheck.models import Reason
from doccheck.syntax.expressions import Expr

NOT_OURS = Unknown("it belongs to another project", Reason.FOREIGN)
UNTYPED = Unknown("the type of what it is reached through is not known", Reason.UNKNOWN_TYPE)
_TRANSPARENT = frozenset({"Annotated", "ClassVar", "Final", "Required", "NotRequired", "Optional"})
_ITERABLES = frozenset(
    (
        "Iterator Iterable Generator AsyncIterator AsyncIterable AsyncGenerator Sequence List "
        "list Set set"
    ).split()
)
_CONTEXTS = frozenset(
    {
        "ContextManager",
        "AsyncContextManager",
        "AbstractContextManager",
        "AbstractAsyncContextManager",
    }
)


def member(project: Project, value: Value, name: str) -> Resolution:
    value = settled(project, value)
    if isinstance(value, ModuleValue):
        found = module_member(project, value, name)
        if isinstance(found, Missing) and _may_be_set(project, value, name):
            return Unknown("it may be set from outside the module", Reason.DYNAMIC_ATTRIBUTE)
        return found
    if isinstance(value, ClassValue | Instance):
        return classes.class_member(project, value, name)
    if isinstance(value, Foreign):
        return NOT_OURS
    return value if isinstance(value, Unknown) else UNTYPED


def _may_be_set(project: Project, module: ModuleValue, name: str) -> bool:
    """Some object has an attribute of most names, so not if a submodule has it with an `s`."""
    if not is_assigned_from_outside(project, name):
        return False
    plural = module_member(project, module, f"{name}s")
    return not (isinstance(plural, Found) and isinstance(plural.value, ModuleValue))


def settled(project: Project, value: Value) -> Value:
    """What a variable or a property holds."""
    if isinstance(value, Variable):
        return _held_by(project, value)
    if isinstance(value, FunctionValue) and decorators.is_property(value):
        if isinstance(value.receiver, Instance):
            return _returned(project, value, value.definitions[0])
        return UNTYPED
    return value


@remembered
def _held_by(project: Project, variable: Variable) -> Value:
    if any(definition.is_dynamic for definition in variable.definitions):
        return Unknown("it gets attributes at run time", Reason.DYNAMIC_ATTRIBUTE)
    declared = next((d.annotation for d in variable.definitions if d.annotation), None)
    owner = variable.owner
    if (
        owner
        and classes.is_enum(project, owner)
        and variable.definitions[0].name in owner.definition.members
    ):
        return UNTYPED if declared else Instance(owner)
    if declared:
        return instance_of(project, variable.path, declared)
    if method := bound_method(project, variable):
        return method
    made = set()
    for value in (definition.value for definition in variable.definitions):
        if value is None or not value.is_name("None"):
            callee = (
                evaluate(project, variable.path, value.parts[0])
                if value and value.kind == "call"
                else None
            )
            made.add(result_of_call(project, callee) if isinstance(callee, ClassValue) else UNTYPED)
    held = made.pop() if len(made) == 1 else UNTYPED
    if isinstance(held, Instance) and owner:
        # A descriptor or a field stands for something else, and an attribute can be reassigned.
        is_declared_in_class = variable.definitions[0].name in owner.definition.members
        return UNTYPED if is_declared_in_class else Instance(held.of, is_exact=False)
    return held


def bound_method(project: Project, value: Value) -> FunctionValue | None:
    """The method that a module offers as a function, by `fire = _oven.fire`."""
    if not isinstance(value, Variable) or value.owner or len(value.definitions) != 1:
        return None
    alias = value.definitions[0].value
    holder = (
        evaluate(project, value.path, alias.parts[0]) if alias and alias.kind == "attr" else None
    )
    if not alias or not isinstance(holder, Variable):
        return None
    # Another alias could lead back to this one.
    if any(each.value and each.value.kind == "attr" for each in holder.definitions):
        return None
    found = member(project, holder, alias.text)
    method = found.value if isinstance(found, Found) else None
    return (
        method if isinstance(method, FunctionValue) and not decorators.is_property(method) else None
    )


def instance_of(project: Project, path: str, annotation: Expr) -> Value:
    """A value of the annotated type."""
    options = [option for option in alternatives(annotation) if not option.is_name("None")]
    if len(options) != 1:
        return UNTYPED
    annotation = options[0]
    arguments = annotation.parts[1:] if annotation.kind == "index" else ()
    named = evaluate(project, path, annotation)
    if isinstance(named, ClassValue):
        return any_instance(project, named)
    if arguments and isinstance(named, Foreign):
        if annotation.tail in _ITERABLES:
            return Wrapped("for", instance_of(project, path, arguments[0]))
        if annotation.tail in _CONTEXTS:
            return Wrapped("with", instance_of(project, path, arguments[0]))
        if annotation.tail in ("Awaitable", "Coroutine"):
            return Wrapped("await", instance_of(project, path, arguments[-1]))
    return UNTYPED


def any_instance(project: Project, declared: Value) -> Value:
    """What something declared to be of a class is. A protocol says nothing of the real class."""
    if not isinstance(declared, ClassValue):
        return NOT_OURS if isinstance(declared, Foreign) or declared == NOT_OURS else UNTYPED
    is_structural = any(base.tail == "Protocol" for base in declared.definition.bases)
    return UNTYPED if is_structural else Instance(declared, is_exact=False)


def alternatives(annotation: Expr) -> list[Expr]:
    """The members of a union. `Optional` and the qualifiers are taken off."""
    if annotation.kind == "operator" and annotation.text == "|":
        return [option for part in annotation.parts for option in alternatives(part)]
    if annotation.kind == "index" and annotation.tail == "Union":
        return [option for part in annotation.parts[1:] for option in alternatives(part)]
    if annotation.kind == "index" and annotation.tail in _TRANSPARENT:
        nothing = [Expr("name", "None")] if annotation.tail == "Optional" else []
        return alternatives(annotation.parts[1]) + nothing
    return [annotation]


@remembered
def result_of_call(project: Project, callee: Value) -> Value:
    callee = settled(project, callee)
    if isinstance(callee, ClassValue):
        ancestors = classes.own_lineage(project, callee)
        # `__new__` or a decorator may hand back an object of any class.
        if makers := [d for each in ancestors for d in each.definition.members.get("__new__", ())]:
            made = makers[0].annotation
            is_union = made is not None and len(alternatives(made)) > 1
            return UNTYPED if is_union else Instance(callee, is_exact=False)
        return Instance(callee)
    if isinstance(callee, Instance):
        return _special(project, callee, "__call__")
    if not isinstance(callee, FunctionValue):
        return NOT_OURS if isinstance(callee, Foreign) or callee == NOT_OURS else UNTYPED
    overloads = [d for d in callee.definitions if decorators.is_decorated(d, "overload")]
    results = {
        _returned(project, callee, definition) for definition in overloads or callee.definitions
    }
    return results.pop() if len(results) == 1 else UNTYPED


def _returned(project: Project, function: FunctionValue, definition: Definition) -> Value:
    if decorators.opaque_decorators(project, function.path, definition):
        return UNTYPED
    annotation, body = definition.annotation, definition.body
    result: Value = UNTYPED
    if function.receiver and _returns_its_receiver(definition):
        receiver = function.receiver
        result = receiver if isinstance(receiver, Instance) else Instance(receiver, is_exact=False)
    elif annotation:
        result = instance_of(project, function.path, annotation)
    elif (
        body
        and body.returned_call
        and body.returned_call.tail not in (p.name for p in definition.parameters)
    ):
        made = evaluate(project, function.path, body.returned_call)
        result = result_of_call(project, made) if isinstance(made, ClassValue) else UNTYPED
    if (
        foreign.CONTEXT_MAKERS
        & decorators.foreign_decorators(project, function.path, definition).keys()
    ):
        return Wrapped("with", result.inner) if isinstance(result, Wrapped) else UNTYPED
    is_coroutine = definition.is_async and not (body and body.is_generator)
    return Wrapped("await", result) if is_coroutine and not isinstance(result, Wrapped) else result


def _returns_its_receiver(method: Definition) -> bool:
    if method.annotation is None:
        return method.body is not None and method.body.returns == ("self",)
    own_type = method.parameters[0].annotation if method.parameters else None
    return method.annotation.tail == "Self" or (
        own_type is not None and own_type == method.annotation
    )


def _special(project: Project, instance: Instance, *names: str) -> Value:
    for name in names:
        method = classes.class_member(project, instance, name)
        if isinstance(method, Found) and isinstance(method.value, FunctionValue):
            return result_of_call(project, method.value)
    return UNTYPED


def unwrapped(project: Project, value: Value, by: str) -> Value:
    """What `await`, `with` or `for` gives."""
    value = settled(project, value)
    if isinstance(value, Wrapped):
        return value.inner if value.by == by else UNTYPED
    if isinstance(value, Instance) and by == "with":
        entered = _special(project, value, "__enter__", "__aenter__")
        return entered.inner if isinstance(entered, Wrapped) and entered.by == "await" else entered
    return NOT_OURS if isinstance(value, Foreign) or value == NOT_OURS else UNTYPED
