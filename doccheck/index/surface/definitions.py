"""The entries for what a module defines: classes, functions, variables and parameters."""

import re
from collections.abc import Iterator
from dataclasses import replace

from doccheck.index.python.facts import Definition, Module, Parameter
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.syntax.expressions import Expr

_TAKES_DEFAULT_FIRST = re.compile(r"Field|Option|Argument|Query|Param\w*|attrib|ib|[Rr]eactive|var")
_READS_WITH_DEFAULT = ("get", "getenv", "pop", "setdefault")
_CONVERTS = ("int", "float", "str", "Path")


def defined_entries(module: Module, path: str) -> Iterator[Entry]:
    """Each one follows its owner."""
    return _scope(module, path, module.names, "")


def _scope(
    module: Module, path: str, names: dict[str, list[Definition]], owner: str
) -> Iterator[Entry]:
    for name, definitions in names.items():
        definition = _main(definitions)
        is_offered = "__init__." in path or name in (module.exports or ())
        if definition.kind == "import" and (owner or not is_offered):
            continue
        entry = _entry(module, path, definition, owner)
        yield entry
        if any(map(_makes_command, definition.decorators)):
            yield replace(entry, kind=Kind.COMMAND, name=name.replace("_", "-"))
        parameters = {p.name: p for d in definitions for p in _parameters(d, owner)}
        for parameter in parameters.values():
            yield _parameter(module, entry, parameter)
        if definition.kind == "class":
            members = definition.members | {
                name: found
                for name, found in definition.attributes.items()
                if name not in definition.members
            }
            yield from _scope(module, path, members, entry.qualified_name)


def _main(definitions: list[Definition]) -> Definition:
    """The implementation among overloads, a property's getter, a variable's first value."""
    own = [d for d in definitions if d.kind != "import"] or definitions
    return next((d for d in own if "overload" not in _decorators(d)), own[0])


def _makes_command(decorator: Expr) -> bool:
    """Whether it makes a command that is named after the function."""
    return decorator.tail == "command" and not (decorator.positional or decorator.keyword("name"))


def _decorators(definition: Definition) -> list[str]:
    return [decorator.tail for decorator in definition.decorators]


def _parameters(function: Definition, owner: str) -> tuple[Parameter, ...]:
    is_bound = bool(owner) and "staticmethod" not in _decorators(function)
    has_receiver = is_bound and any(first.kind != "*" for first in function.parameters[:1])
    return function.parameters[has_receiver:]


def _entry(module: Module, path: str, definition: Definition, owner: str) -> Entry:
    kinds = {
        "class": Kind.CLASS,
        "function": Kind.METHOD if owner else Kind.FUNCTION,
        "variable": Kind.ATTRIBUTE if owner else Kind.CONSTANT,
        "import": Kind.EXPORT,
    }
    decorators = " ".join(_decorators(definition)).lower()
    natures = {
        Nature.ASYNC: definition.is_async and "contextmanager" not in decorators,
        Nature.PROPERTY: "property" in decorators,
        Nature.DEPRECATED: "deprecat" in decorators,
        Nature.STUB: definition.body is not None and definition.body.is_empty,
    }
    position = module.places[definition.place]
    return Entry(
        kinds[definition.kind],
        definition.name,
        path,
        owner,
        module.span(definition),
        (position.first_line, position.last_line),
        value=_default(definition.value),
        type=definition.annotation.render() if definition.annotation else "",
        signature=tuple(parameter.name for parameter in _parameters(definition, owner)),
        nature=frozenset(nature for nature, has_it in natures.items() if has_it),
    )


def _parameter(module: Module, function: Entry, parameter: Parameter) -> Entry:
    is_variadic = parameter.kind in ("*", "**")
    natures = {
        Nature.REQUIRED: parameter.default is None and not is_variadic,
        Nature.KEYWORD_ONLY: parameter.kind in ("keyword-only", "**"),
        Nature.VARIADIC: is_variadic,
    }
    span = module.span(parameter)
    # Typer and its like make an option of such a parameter.
    written = [part for part in (parameter.default, parameter.annotation) if part]
    options = [part for each in written for part in each.walk() if part.tail == "Option"]
    is_derived = options and not any(p.text[:2] == "--" for o in options for p in o.parts)
    return Entry(
        Kind.PARAMETER,
        parameter.name,
        function.path,
        function.qualified_name,
        span,
        (span.line, span.line),
        aliases=(f"--{parameter.name.replace('_', '-')}",) if is_derived else (),
        value=_default(parameter.default),
        type=parameter.annotation.render() if parameter.annotation else "",
        nature=frozenset(nature for nature, has_it in natures.items() if has_it),
    )


def _default(value: Expr | None) -> str:
    return plain_value(value).render() if value else ""


def plain_value(value: Expr) -> Expr:
    """The 5 in `Field(default=5)`, `Option(5)` and `int(os.getenv("N", 5))`."""
    if value.kind != "call":
        return value
    given = value.positional
    inner = value.keyword("default")
    if inner is None and value.tail in _READS_WITH_DEFAULT and len(given) == 2:
        inner = given[1]
    if inner is None and (value.tail in _CONVERTS or _TAKES_DEFAULT_FIRST.fullmatch(value.tail)):
        inner = next((first for first in given[:1] if not first.text.startswith("--")), None)
    return plain_value(inner) if inner else value
