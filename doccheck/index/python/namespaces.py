"""Looks names up in modules, through imports, star imports and aliases."""

import builtins
import posixpath
from dataclasses import replace

from doccheck.index.project import Project, look_up, remembered
from doccheck.index.python import modules
from doccheck.index.python.facts import Definition, Module
from doccheck.index.python.module_reader import MODULE, OFFER, Offer
from doccheck.index.python.read_only import READ_ONLY
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    FunctionValue,
    Missing,
    ModuleValue,
    Resolution,
    Unknown,
    Value,
    Variable,
)
from doccheck.index.words import file_uses
from doccheck.models import Reason
from doccheck.syntax.expressions import Expr

MAX_HOPS = 40
MAX_ORIGINS = 4
_OF_EVERY_MODULE = frozenset(
    "__name__ __doc__ __file__ __path__ __dict__ __package__ __spec__ __loader__ __class__".split()
)
FROM_SEVERAL = Unknown("several star imports bring it", Reason.AMBIGUOUS)
_IN_A_CIRCLE = Unknown("it is imported in a circle", Reason.CIRCULAR)
Seen = tuple[tuple[str, str], ...]
"""The files and names on the way here."""


def import_module(project: Project, name: str, near_path: str, seen: Seen = ()) -> Resolution:
    """What `import a.b.c` reaches. Leading dots are relative to `near_path`."""
    current, parts = _first_module(project, name, near_path)
    for part in parts:
        if not isinstance(current, ModuleValue):
            break
        inner = modules.submodule(project, current, part)
        # `os.path` is no file, and neither is a module that its package puts in `sys.modules`.
        found = Found(inner) if inner else module_member(project, current, part, seen)
        if (
            isinstance(found, Unknown)
            and found.but_for_doubt
            and _was_removed(project, current, part)
        ):
            return found.but_for_doubt
        if not isinstance(found, Found):
            return found
        current = found.value
    if isinstance(current, Foreign):
        return Found(Foreign(name))
    return current if isinstance(current, Unknown) else _found_module(project, current)


def _was_removed(project: Project, package: ModuleValue, name: str) -> bool:
    """Whether a submodule is gone. An `import` then finds it only in `sys.modules`."""
    files = (f"{stem}/{name}{end}" for stem in package.stems for end in (".py", "/__init__.py"))
    return any(project.removals("path", file) for file in files) and not any(
        file_uses(project, path, "modules") for path in modules.files_of(project, package)
    )


def _first_module(project: Project, name: str, near_path: str) -> tuple[Value, list[str]]:
    """Where an import starts, and the names that lead on from there."""
    relative = name.lstrip(".")
    parts = relative.split(".") if relative else []
    if relative == name:
        return modules.top_module(project, parts[0], near_path), parts[1:]
    folder = near_path
    for _ in range(len(name) - len(relative)):
        folder = posixpath.dirname(folder)
    return ModuleValue((folder,)), parts


def _module_with_source(project: Project, name: str, near_path: str) -> ModuleValue | None:
    """Found among the files alone. Asking a package for a compiled module would ask its stars."""
    first, parts = _first_module(project, name, near_path)
    module = first if isinstance(first, ModuleValue) else None
    for part in parts:
        module = module and modules.submodule(project, module, part)
    return module


def _found_module(project: Project, value: Value) -> Found:
    files = modules.files_of(project, value) if isinstance(value, ModuleValue) else []
    return Found(value, files[0] if files else "")


def module_member(project: Project, module: ModuleValue, name: str, seen: Seen = ()) -> Resolution:
    return (
        _member(project, module, name, seen) if seen else _remembered_member(project, module, name)
    )


@remembered
def _remembered_member(project: Project, module: ModuleValue, name: str) -> Resolution:
    return _member(project, module, name, ())


def _member(project: Project, module: ModuleValue, name: str, seen: Seen) -> Resolution:
    doubt = None
    inner = modules.submodule(project, module, name)
    for path in modules.files_of(project, module):
        if (path, name) in seen or len(seen) > MAX_HOPS:
            doubt = _IN_A_CIRCLE
            continue
        found = global_name(project, path, name, seen)
        if isinstance(found, Found) and (
            not (inner and isinstance(found.value, Unknown)) or found.value == FROM_SEVERAL
        ):
            return found
        if isinstance(found, Unknown):
            doubt = found
    if inner:
        return _found_module(project, inner)
    if name in _OF_EVERY_MODULE:
        return Found(Unknown("it is built in", Reason.UNKNOWN_TYPE))
    if modules.is_namespace(project, module):
        doubt = Unknown(
            "other distributions may add to its namespace package", Reason.MAY_BE_FOREIGN
        )
    elif _has_import_hook(project, module):
        doubt = Unknown("its import hook may supply it", Reason.DYNAMIC_ATTRIBUTE)
    elif modules.may_be_built(project, module, name):
        doubt = Unknown("it may be compiled or generated", Reason.MAY_BE_BUILT)
    return doubt or Missing(name, module)


def _has_import_hook(project: Project, module: ModuleValue) -> bool:
    """A package with no modules and a finder of its own gets them from plugins."""
    files = [each for each in modules.files_of(project, module) if each.endswith("/__init__.py")]
    has_finder = any(file_uses(project, path, "meta_path") for path in files)
    return has_finder and modules.submodule_names(project, module) <= {"__main__"}


def global_name(project: Project, path: str, name: str, seen: Seen = ()) -> Resolution:
    """A name as the code in one file sees it, built-ins aside."""
    facts = project.facts(MODULE, path)
    if facts is None:
        return Unknown(f"{path} could not be read", Reason.UNREADABLE)
    seen = (*seen, (path, name))
    if name in facts.names:
        return bind(project, path, name, facts.names[name], seen=seen)
    origins, doubt = _star_origins(project, path, name) if facts.stars else ([], None)
    if origins:
        return _starred(project, origins, name, seen)
    if name in (facts.lazy_names or ()):
        return Found(
            _lazy_value(project, path, facts, name, seen), path, facts.names["__getattr__"][0]
        )
    if _is_dynamic(project, path, facts, seen) or name in facts.handed_names:
        missing = None if name in facts.handed_names else Missing(name, modules.module_at(path))
        doubt = Unknown(f"{path} makes up names at run time", Reason.DYNAMIC_ATTRIBUTE, missing)
    elif name in (facts.exports or ()) and not modules.submodule(
        project, modules.module_at(path), name
    ):
        doubt = Unknown("`__all__` lists it", Reason.UNRESOLVED_IMPORT)
    return doubt or Missing(name, modules.module_at(path))


def _is_dynamic(project: Project, path: str, facts: Module, seen: Seen) -> bool:
    """Whether any name may turn up in a module. Not if its `globals()` go only to be read."""
    for callee, position in facts.globals_handed_to:
        definitions = facts.names.get(callee)
        value = bind(project, path, callee, definitions, seen=seen).value if definitions else None
        if not isinstance(value, FunctionValue):
            return True
        function = value.definitions[-1]
        given = [f"{function.name} {each.name}" for each in function.parameters[position:][:1]]
        if not given or given[0] not in (project.facts(READ_ONLY, value.path) or ()):
            return True
    return facts.is_dynamic


def _starred(project: Project, origins: list[ModuleValue], name: str, seen: Seen) -> Resolution:
    offers = [module_member(project, origin, name, seen) for origin in origins[:MAX_ORIGINS]]
    # A function that shares its module's name replaces that module.
    found = sorted(
        (o for o in offers if isinstance(o, Found)), key=lambda o: isinstance(o.value, ModuleValue)
    )
    if not found:
        return Unknown("`__all__` lists it", Reason.UNRESOLVED_IMPORT)
    # A module that imports the name back from the package offers nothing of its own.
    found = [offer for offer in found if offer.value != _IN_A_CIRCLE] or found
    if len({offer.value for offer in found if not isinstance(offer.value, ModuleValue)}) > 1:
        return replace(found[0], value=FROM_SEVERAL)
    return found[0]


def _lazy_value(project: Project, path: str, facts: Module, name: str, seen: Seen) -> Value:
    for hint in facts.lazy_hints.get(name, ()):
        for spelling in (hint.partition(":")[0], f".{hint}"):
            home = (
                import_module(project, spelling, path)
                if spelling.replace(".", "_").isidentifier()
                else None
            )
            if isinstance(home, Found) and isinstance(home.value, ModuleValue):
                found = module_member(project, home.value, name, seen)
                if isinstance(found, Found):
                    return found.value
    return Unknown("it is loaded lazily", Reason.DYNAMIC_ATTRIBUTE)


def _star_origins(
    project: Project, path: str, name: str
) -> tuple[list[ModuleValue], Unknown | None]:
    origins, doubt, unreadable = _starred_from(project, f"{path}\0{name}")
    for file in unreadable:
        project.facts(MODULE, file)  # So that the reader is told.
    return origins, doubt


@look_up
def _starred_from(
    project: Project, path_and_name: str
) -> tuple[list[ModuleValue], Unknown | None, list[str]]:
    """A page then depends on where its own names come from, and not on every starred module."""
    path, _, name = path_and_name.partition("\0")
    origins, doubt, unreadable = _star_imports(project, path)
    return origins.get(name, []), doubt, unreadable


@remembered
def _star_imports(
    project: Project, path: str
) -> tuple[dict[str, list[ModuleValue]], Unknown | None, list[str]]:
    """Where each star-imported name comes from, any reason to expect more, and unreadable files."""
    origins: dict[str, list[ModuleValue]] = {}
    unreadable = []
    doubt = None
    visited = {path}
    pending = [(path, star) for star in (project.facts(OFFER, path) or Offer()).stars]
    while pending:
        importer, star = pending.pop()
        source = _module_with_source(project, star, importer)
        if source is None:
            doubt = Unknown(f"it may come from `from {star} import *`", Reason.UNRESOLVED_IMPORT)
            continue
        for file in modules.files_of(project, source):
            offer = project.facts(OFFER, file)
            if offer is None or offer.is_open:
                doubt = Unknown(
                    f"it may come from `from {star} import *`", Reason.UNRESOLVED_IMPORT
                )
            if offer is None:
                unreadable.append(file)
            if offer is None or file in visited:
                continue
            visited.add(file)
            names = offer.names.split()
            if not offer.is_listed:
                # Importing a submodule binds it in its package, so a star brings those too.
                inner = sorted(modules.submodule_names(project, source))
                names += [name for name in inner if not name.startswith("_")]
                pending += [(file, further) for further in offer.stars]
            for name in dict.fromkeys(names):
                origins.setdefault(name, []).append(source)
    return origins, doubt, unreadable


def names_in(project: Project, module: ModuleValue) -> set[str]:
    names = modules.submodule_names(project, module)
    for path in modules.files_of(project, module):
        if facts := project.facts(MODULE, path):
            names.update(facts.names, facts.lazy_names or (), _star_imports(project, path)[0])
    return names


def bind(
    project: Project,
    path: str,
    name: str,
    definitions: list[Definition],
    owner: ClassValue | None = None,
    seen: Seen = (),
) -> Found:
    """The value of a name with these definitions. Alternatives that differ make it unknown."""
    preferred = [definition for definition in definitions if not definition.is_fallback]
    if 0 < len(preferred) < len(definitions) and all(map(_is_alias, preferred)):
        found = bind(project, path, name, preferred, owner, seen)
        if isinstance(found.value, ClassValue | FunctionValue | ModuleValue | Foreign):
            return found
    real = [
        d for d in definitions if not (d.kind == "variable" and d.value and d.value.is_name("None"))
    ]
    kinds = {definition.kind for definition in real or definitions}
    first = (real or definitions)[0]
    if kinds == {"function"}:
        return Found(FunctionValue(path, name, tuple(real), owner), path, real[-1])
    if kinds == {"class"} and len(real) == 1:
        return Found(ClassValue(path, name, first), path, first)
    if taken := _taken_from_namesake(project, path, real, seen):
        return taken
    if kinds == {"import"}:
        targets = [_imported(project, path, definition, seen) for definition in real]
        if all(target.value == targets[0].value for target in targets):
            return targets[0] if targets[0].path else Found(targets[0].value, path, first)
    elif kinds == {"variable"}:
        aliased = _aliased(project, path, real[0], owner, seen) if len(real) == 1 else None
        return Found(aliased or Variable(path, name, tuple(definitions), owner), path, first)
    return Found(Unknown("it has several definitions", Reason.AMBIGUOUS), path, first)


def _taken_from_namesake(
    project: Project, path: str, definitions: list[Definition], seen: Seen
) -> Found | None:
    """What `x = x.y` leaves, after a module was imported as `x`."""
    if [each.kind for each in definitions] != ["import", "variable"]:
        return None
    imported, (holder, _, name) = definitions[0], _dotted_value(definitions[1]).partition(".")
    if holder != imported.name or not name.isidentifier():
        return None
    module = _imported(project, path, imported, seen).value
    found = module_member(project, module, name, seen) if isinstance(module, ModuleValue) else None
    return found if isinstance(found, Found) else None


def _dotted_value(variable: Definition) -> str:
    return (variable.value and variable.value.dotted) or ""


def _is_alias(definition: Definition) -> bool:
    """A definition that is written out for type checkers may show only a part of the real one."""
    return definition.kind in ("import", "variable")


def _imported(project: Project, path: str, definition: Definition, seen: Seen) -> Found:
    found = import_module(project, definition.module, path, seen)
    if definition.imported and isinstance(found, Found):
        if isinstance(found.value, ModuleValue):
            found = module_member(project, found.value, definition.imported, seen or (("", ""),))
        elif isinstance(found.value, Foreign):
            found = Found(Foreign(f"{found.value.name}.{definition.imported}"))
        else:
            found = Unknown(
                "it is imported from something that is no module", Reason.UNRESOLVED_IMPORT
            )
    if isinstance(found, Found):
        return found
    return Found(
        found
        if isinstance(found, Unknown)
        else Unknown("its source is not here", Reason.UNRESOLVED_IMPORT)
    )


def _aliased(
    project: Project, path: str, variable: Definition, owner: ClassValue | None, seen: Seen
) -> Value | None:
    """`B`, given `A = B`, if that is a module, a class or a function."""
    value = variable.value
    is_declared = variable.annotation is not None and variable.annotation.tail != "TypeAlias"
    if value is None or value.dotted is None or is_declared or len(seen) > MAX_HOPS:
        return None
    if owner:
        siblings = owner.definition.members.get(value.text, []) if value.kind == "name" else []
        is_method = bool(siblings) and all(sibling.kind == "function" for sibling in siblings)
        return (
            FunctionValue(path, f"{owner.name}.{variable.name}", tuple(siblings), owner)
            if is_method
            else None
        )
    target = evaluate(project, path, value, seen)
    is_ours = isinstance(target, ModuleValue | ClassValue | FunctionValue)
    return (
        target
        if is_ours or (isinstance(target, Foreign) and not target.name.startswith("builtins."))
        else None
    )


def evaluate(project: Project, path: str, expr: Expr, seen: Seen = ()) -> Value:
    """What a dotted name in a file's code stands for. A subscript is taken for its base."""
    found: Resolution = Unknown("it is computed", Reason.COMPUTED)
    if expr.kind == "index":
        return evaluate(project, path, expr.parts[0], seen)
    if expr.kind == "name" and (path, expr.text) not in seen:
        found = (
            global_name(project, path, expr.text, seen)
            if seen
            else _global(project, path, expr.text)
        )
        if not isinstance(found, Found) and hasattr(builtins, expr.text):
            return Foreign(f"builtins.{expr.text}")
    elif expr.kind == "attr":
        base = evaluate(project, path, expr.parts[0], seen)
        if isinstance(base, Foreign):
            return Foreign(f"{base.name}.{expr.text}")
        if isinstance(base, ModuleValue):
            found = module_member(project, base, expr.text, seen)
        elif isinstance(base, ClassValue) and expr.text in base.definition.members:
            found = bind(
                project,
                base.path,
                f"{base.name}.{expr.text}",
                base.definition.members[expr.text],
                base,
                seen,
            )
            if isinstance(found.value, FunctionValue):
                return Unknown("it is a method", Reason.UNKNOWN_TYPE)
    if isinstance(found, Found):
        return found.value
    return (
        found
        if isinstance(found, Unknown)
        else Unknown(f"`{found.name}` is not defined", Reason.UNRESOLVED_IMPORT)
    )


_global = remembered(global_name)
