"""What `importlib` and `pkgutil` do for a program that finds its commands in a package."""

from doccheck.index.commands.interpreter import Interpreter, absolute
from doccheck.index.commands.traced_values import UNKNOWN, Call, Imported, Native, Value
from doccheck.index.python.modules import module_at, module_file, submodule_names


def import_library(tracer: Interpreter) -> dict[str, Value]:
    def import_module(call: Call) -> Value:
        name, package = (tracer.force(call.get(*each)) for each in (("name", 0), ("package", 1)))
        if isinstance(name, str) and name.startswith(".") and isinstance(package, str):
            name = absolute(name, package, "__init__.py")
        is_ours = isinstance(name, str) and module_file(tracer.project, tracer.roots, name)
        return Imported(name) if is_ours else UNKNOWN

    def iter_modules(call: Call) -> Value:
        folders, prefix = call.get("path", 0), call.get("prefix", 1, "")
        package, _, last = getattr(folders, "dotted", "").rpartition(".")
        path = module_file(tracer.project, tracer.roots, package) if last == "__path__" else None
        if path is None or not isinstance(prefix, str):
            return UNKNOWN
        names = sorted(submodule_names(tracer.project, module_at(path)))
        return [[UNKNOWN, prefix + name, UNKNOWN] for name in names]

    return {
        "importlib.import_module": Native(import_module),
        "pkgutil.iter_modules": Native(iter_modules),
    }
