"""Which decorators leave what they decorate as it is."""

from doccheck.index.project import Project, remembered
from doccheck.index.python import foreign
from doccheck.index.python.facts import Definition
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.values import FunctionValue, Value
from doccheck.syntax.expressions import Expr


def decorator_value(project: Project, path: str, decorator: Expr) -> Value:
    return evaluate(project, path, decorator.parts[0] if decorator.kind == "call" else decorator)


def foreign_decorators(project: Project, path: str, definition: Definition) -> dict[str, Expr]:
    return {
        foreign.foreign_name(decorator_value(project, path, d)): d for d in definition.decorators
    }


def is_decorated(definition: Definition, *names: str) -> bool:
    return any(decorator.tail in names for decorator in definition.decorators)


def is_property(function: FunctionValue) -> bool:
    decorators = [d.tail for definition in function.definitions for d in definition.decorators]
    return any(name in foreign.PROPERTIES or name.endswith("property") for name in decorators)


@remembered
def opaque_decorators(project: Project, path: str, definition: Definition) -> list[Expr]:
    """Those that may change a signature or add attributes."""
    return [d for d in definition.decorators if not _is_transparent(project, path, d)]


def _is_transparent(project: Project, path: str, decorator: Expr) -> bool:
    if decorator.tail in ("getter", "setter", "deleter"):
        return True
    value = decorator_value(project, path, decorator)
    if not isinstance(value, FunctionValue):
        known = foreign.TRANSPARENT_DECORATORS | foreign.DATACLASSES | foreign.ATTRS_CLASSES
        return foreign.foreign_name(value) in known
    implementation = value.definitions[-1]
    nested = [inner for found in implementation.members.values() for inner in found]
    if any(part.body and part.body.sets_any_attribute for part in (implementation, *nested)):
        return False
    needed = "makes" if decorator.kind == "call" else "keeps"
    return implementation.body is not None and implementation.body.as_decorator == needed
