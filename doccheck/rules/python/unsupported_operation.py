"""A value that is called, unpacked, indexed, awaited or entered, and can't be."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python import classes, decorators, resolving
from doccheck.index.python.foreign import CONTEXT_MAKERS
from doccheck.index.python.other_readings import has_twin
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.values import (
    ClassValue,
    Found,
    FunctionValue,
    Instance,
    Missing,
    Unknown,
    Variable,
)
from doccheck.index.type_check.diagnostics import Diagnostic, Fault
from doccheck.index.words import files_with_class, subclasses_of
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.python.type_checked import Suspect, TypeChecked, as_sure_as, check_types
from doccheck.rules.query import Query, absent, found, unknown, unresolved
from doccheck.rules.rule import Example, Rule


class _Operation(NamedTuple):
    participle: str
    methods: tuple[str, ...]
    """Any one of them supports it."""


_OPERATIONS = {
    Fault.CALL: _Operation("called", ("__call__",)),
    Fault.ITERATION: _Operation("iterated over or unpacked", ("__iter__", "__getitem__")),
    Fault.UNPACKING_ITEMS: _Operation("unpacked", ("__iter__", "__getitem__")),
    Fault.ASYNC_ITERATION: _Operation("used in `async for`", ("__aiter__",)),
    Fault.SUBSCRIPT: _Operation("indexed", ("__getitem__", "__class_getitem__")),
    Fault.AWAIT: _Operation("awaited", ("__await__",)),
    Fault.WITH: _Operation("used in `with`", ("__enter__",)),
    Fault.ASYNC_WITH: _Operation("used in `async with`", ("__aenter__",)),
}
_ASYNCHRONOUS = (Fault.AWAIT, Fault.ASYNC_WITH, Fault.ASYNC_ITERATION)
_OPERAND = regex(r"\b(?:await|with|in) +([a-z_]\w*)")
_TWO_FORMS = unknown("it has a synchronous and an asynchronous form", Reason.AMBIGUOUS)


def find(document: Document) -> Iterator[Claim]:
    return OperationsSupported.claims(RULE.id, document)


class OperationsSupported(TypeChecked):
    is_about_annotations = True

    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        is_ours = diagnostic.fault in _OPERATIONS and not diagnostic.is_about_coroutine
        if is_ours and not self._is_field(diagnostic) and (query := self._query(diagnostic)):
            subject = f"{diagnostic.fault} {self.words(diagnostic, diagnostic.extent)}"
            yield Suspect(diagnostic.extent, query, subject)

    def _query(self, diagnostic: Diagnostic) -> Query | None:
        path, fault, is_result = self.path, diagnostic.fault, diagnostic.call is not None
        may_be_async = fault in _ASYNCHRONOUS and self._is_bound_elsewhere(diagnostic)
        # A class that needs an extra is `None` without it.
        if fault is Fault.CALL and {"NoneType"} < {each.name for each in diagnostic.types}:
            return None
        if owner := diagnostic.own_class:
            value = as_sure_as(diagnostic, owner.then("instance"))
            fault = Fault.ITERATION if fault is Fault.UNPACKING_ITEMS else fault
            return ClassSupports(path=path, fault=fault, value=value, may_be_async=may_be_async)
        if diagnostic.symbol is None or len(diagnostic.types) != 1:
            return None
        source = as_sure_as(diagnostic, diagnostic.symbol)
        if fault is Fault.UNPACKING_ITEMS:
            item = source.then("()", "for") if is_result else source.then("for")
            return ClassSupports(path=path, fault=fault, value=item)
        return DeclaredTypeSupports(
            path=path,
            fault=fault,
            source=source,
            is_result=is_result,
            may_be_async=may_be_async,
            may_be_none=diagnostic.types[0].name == "NoneType",
        )

    def _is_field(self, diagnostic: Diagnostic) -> bool:
        """Whether it is an attribute of `self` that the example declares, like a model's field."""
        code, name = (
            self.examples[diagnostic.example].code,
            self.words(diagnostic, diagnostic.extent),
        )
        start, _ = diagnostic.in_example(diagnostic.extent)
        declared = re.search(rf"^ +{re.escape(name)} *[=:]", code, re.MULTILINE)
        return declared is not None and code.endswith("self.", 0, start)

    def _is_bound_elsewhere(self, diagnostic: Diagnostic) -> bool:
        """Whether the value comes from a variable that its own example doesn't set."""
        code = self.examples[diagnostic.example].code
        _, end = diagnostic.in_example(diagnostic.extent)
        roots = _OPERAND.findall(code, code.rfind("\n", 0, end) + 1, end)
        binding = r"\b{0} *[=:]|\b(?:as|import)\b.*\b{0}\b(?![.(])"
        return bool(roots) and not re.search(binding.format(roots[-1]), code)


def _has_async_twin(project: Project, owner: ClassValue | None) -> bool:
    """A page gives the same name to an object of either class."""
    name = owner.definition.name if owner else ""
    kin = [name, *(child for _, child in subclasses_of(project, name))]
    return any(
        files_with_class(project, f"Async{each}") or len(files_with_class(project, each)) > 1
        for each in kin
    )


class ClassSupports(Query):
    """An operation on an instance of one of the project's classes."""

    path: str
    fault: Fault
    value: Reference
    may_be_async: bool = False

    def look_up(self, project: Project) -> Evidence:
        outcome, _ = resolve_reference(project, self.path, self.value)
        if not isinstance(outcome, Found) or not isinstance(outcome.value, Instance):
            return unknown("its class is not known", Reason.UNKNOWN_TYPE)
        owner, operation = outcome.value.of, _OPERATIONS[self.fault]
        place = resolving.place_of(project, owner.path, owner.definition)
        for name in operation.methods:
            method = classes.special_method(project, owner, name)
            if not isinstance(method, Missing):
                return unresolved(method) if isinstance(method, Unknown) else found(place)
        if {"__new__", "__class_getitem__"} <= owner.definition.members.keys():
            return unknown(f"`{owner.name}[...]` makes another class", Reason.DYNAMIC_ATTRIBUTE)
        if self.may_be_async and _has_async_twin(project, owner):
            return _TWO_FORMS
        summary = f"`{owner.name}` has no `{operation.methods[0]}`"
        return absent(f"{summary}, so it can't be {operation.participle}", place, inferred=True)


class DeclaredTypeSupports(Query):
    """An operation on a value of a standard type, which a function or an attribute declares."""

    path: str
    fault: Fault
    source: Reference
    is_result: bool
    may_be_async: bool = False
    may_be_none: bool = False

    def look_up(self, project: Project) -> Evidence:
        outcome, _ = resolve_reference(project, self.path, self.source)
        source = outcome.value if isinstance(outcome, Found) else None
        if not isinstance(source, FunctionValue | Variable):
            return unknown("its definition is not known", Reason.UNKNOWN_TYPE)
        definition = source.definitions[0]
        is_function = isinstance(source, FunctionValue) and not decorators.is_property(source)
        if definition.annotation is None or is_function != self.is_result:
            return unknown("the code doesn't declare its type", Reason.UNDECLARED)
        if self.may_be_none and not definition.annotation.is_name("None"):
            return unknown("an example need not allow for `None`", Reason.AMBIGUOUS)
        body = definition.body
        if definition.annotation.is_name("None") and body and body.returns_a_value:
            return unknown("its body returns more than it declares", Reason.AMBIGUOUS)
        is_coroutine = definition.is_async and body and not body.is_generator
        if self.fault is Fault.AWAIT and is_coroutine:
            return found(resolving.place_of(project, source.path, definition))
        if opaque := decorators.opaque_decorators(project, source.path, definition):
            return unknown(f"`@{opaque[0].tail}` may change its type", Reason.OPAQUE_DECORATOR)
        if has_twin(project, source) or (
            self.may_be_async and _has_async_twin(project, source.owner)
        ):
            return _TWO_FORMS
        what = f"`{source.name}()` returns" if is_function else f"`{source.name}` is"
        declared = f"`{definition.annotation.render()}`"
        if CONTEXT_MAKERS & decorators.foreign_decorators(project, source.path, definition).keys():
            declared = f"{'an asynchronous' if definition.is_async else 'a'} context manager"
        return absent(
            f"{what} {declared}, which can't be {_OPERATIONS[self.fault].participle}",
            resolving.place_of(project, source.path, definition),
            inferred=True,
        )


RULE = Rule(
    id="unsupported-operation",
    summary="An example calls, unpacks, indexes, awaits or enters a value that doesn't allow it.",
    explanation="""
        The value is an instance of one of the project's classes, or comes from a function or an
        attribute whose type the project declares. A class is left alone if a subclass, a decorator
        or a foreign base may supply the special method. Always a warning.
    """,
    example=Example(
        files={
            "kiln/__init__.py": """
                class Oven:
                    @property
                    def degrees(self) -> int: ...
            """
        },
        wrong="""
            ```python
            from kiln import Oven

            print(Oven().degrees())
            ```
        """,
        right="""
            ```python
            from kiln import Oven

            print(Oven().degrees)
            ```
        """,
    ),
    find=find,
    prepare=check_types,
)
