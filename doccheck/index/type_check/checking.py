"""Type-checks the examples of documents, in batches, and keeps the results."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter

from doccheck.errors import ToolError
from doccheck.index.project import Project, look_up, remembered
from doccheck.index.python.modules import dotted_name, module_at, top_module
from doccheck.index.python.references import Reference, Trust, resolve_reference
from doccheck.index.python.values import ClassValue, Found, FunctionValue, ModuleValue
from doccheck.index.type_check.diagnostics import Diagnostic, ExampleModule
from doccheck.index.type_check.library import library_for
from doccheck.index.type_check.reach import reach_digest
from doccheck.models import digest
from doccheck.syntax.declared_names import words_in
from doccheck.syntax.python_interface import imported_packages

Examples = tuple[ExampleModule, ...]
"""Those of one document."""
_FAILURES: WeakKeyDictionary[Project, str] = WeakKeyDictionary()
"""ty gets one chance in a run, however many rules and documents ask."""


class _Module(NamedTuple):
    imports: str
    """Of the names that the example uses and doesn't bind."""
    code: str
    is_guessed: bool


class _Program(NamedTuple):
    """A document's examples, ready for the type checker."""

    modules: list[_Module]
    packages: list[str]
    """The project's own that it imports."""
    key: str


def check_together(project: Project, documents: Iterable[tuple[str, Examples]]) -> None:
    """Checks in one run whatever `diagnostics_of` would start ty for. Raises `ToolError`."""
    with project.unrecorded():
        programs = [_program(project, path, examples) for path, examples in documents]
        pending = {p.key: p for p in programs if p.packages and project.cache.get(p.key) is None}
        if not pending:
            return
        if project in _FAILURES:
            raise ToolError(_FAILURES[project])
        try:
            checked = _check(project, list(pending.values()))
        except ToolError as error:
            _FAILURES[project] = f"{error}, so the types in examples were not checked"
            raise ToolError(_FAILURES[project]) from error
        for key, found in checked.items():
            project.cache.set(key, _adapter().dump_json(found, exclude_defaults=True).decode())


@remembered
def diagnostics_of(project: Project, path: str, examples: Examples) -> list[Diagnostic]:
    """Raises `ToolError`."""
    check_together(project, [(path, examples)])
    stored = project.cache.get(_program(project, path, examples).key) or "[]"
    return [] if stored == "[]" else _adapter().validate_json(stored)


@cache
def _adapter() -> TypeAdapter[list[Diagnostic]]:
    return TypeAdapter(list[Diagnostic])


@look_up
def _installed_version(project: Project, distribution: str) -> str:
    from importlib.metadata import distributions

    project.record_outside()
    return "".join(found.version for found in distributions(name=distribution))


@remembered
def _program(project: Project, path: str, examples: Examples) -> _Program:
    modules: list[_Module] = []
    for example in examples:
        supplied = [found for name in example.free if (found := _supply(project, path, name))]
        imports = [
            *(f"from .example_{taken.example} import {taken.name}\n" for taken in example.borrowed),
            *(statement for statement, _ in supplied),
        ]
        is_guessed = (
            example.is_guessed
            or any(trust < Trust.SURE for _, trust in supplied)
            or any(modules[t.example].is_guessed and not t.is_import for t in example.borrowed)
        )
        modules.append(_Module("".join(imports), example.code, is_guessed))
    imported = {name for m in modules for name in imported_packages(m.imports + m.code)}
    words = " ".join(sorted(words_in("\n".join(m.imports + m.code for m in modules))))
    libraries = {
        package: hashed
        for package in sorted(imported)
        if isinstance(top_module(project, package, ""), ModuleValue)
        and (hashed := reach_digest(project, f"{package} {words}"))
    }
    key = digest(_installed_version(project, "ty"), *libraries.values(), repr(modules))
    return _Program(modules, list(libraries), f"types:{key}")


@remembered
def _supply(project: Project, path: str, name: str) -> tuple[str, Trust] | None:
    """The import that a page takes for granted, and how sure that is."""
    found, trust = resolve_reference(project, path, Reference("free", name))
    value = found.value if isinstance(found, Found) and trust > Trust.GUESS else None
    if isinstance(value, ModuleValue):
        return f"import {dotted_name(project, value)} as {name}\n", trust
    # A class may have its package's name, and then an example may mean either.
    is_unambiguous = not isinstance(top_module(project, name, path), ModuleValue)
    if isinstance(value, ClassValue | FunctionValue) and "." not in value.name and is_unambiguous:
        module = dotted_name(project, module_at(value.path))
        return f"from {module} import {value.name} as {name}\n", trust
    return None


def _check(project: Project, programs: list[_Program]) -> dict[str, list[Diagnostic]]:
    from doccheck.index.type_check.interpreting import FAULTS, Interpreter
    from doccheck.index.type_check.ty_workspace import workspace_with

    library = library_for(project, {name for program in programs for name in program.packages})
    examples = {
        f"__examples_{number}__/example_{index}.py": (program.key, index, module)
        for number, program in enumerate(programs)
        for index, module in enumerate(program.modules)
    }
    sources = {path: module.imports + module.code for path, (*_, module) in examples.items()}
    found: dict[str, list[Diagnostic]] = {program.key: [] for program in programs}
    with workspace_with(library | sources, list(FAULTS)) as workspace:
        # Opening a file makes ty go over what it has worked out, so all are opened first.
        for path in examples:
            workspace.open(path)
        for path, (key, index, module) in examples.items():
            found[key] += (
                replace(d, example=index, origin=len(module.imports), is_guessed=module.is_guessed)
                for d in Interpreter(workspace, library, path).diagnostics()
                if d.extent.start >= len(module.imports)
            )
    return found
