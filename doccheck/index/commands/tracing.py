"""Works out the command line behind an entry point, a module or a script."""

import posixpath
from collections.abc import Iterator

from doccheck.index.commands import cleo_library
from doccheck.index.commands.argparse_library import argparse_library
from doccheck.index.commands.click_library import click_library, split_names
from doccheck.index.commands.evaluation import TooComplexError
from doccheck.index.commands.import_library import import_library
from doccheck.index.commands.interpreter import Interpreter
from doccheck.index.commands.marks import has_mark, marked_files
from doccheck.index.commands.model import Command, Program
from doccheck.index.commands.trace_steps import Step, steps_within
from doccheck.index.commands.traced_values import Call, Scope
from doccheck.index.commands.typer_library import typer_library
from doccheck.index.project import Project, remembered
from doccheck.index.python.modules import module_file
from doccheck.syntax.expressions import Expr

_DECLARING = frozenset(
    {"add_argument", "add_option", "add_parser", "command", "group", "add_command", "add_typer"}
)


@remembered
def trace(project: Project, roots: tuple[str, ...], module: str, function: str) -> Program | None:
    """`None` if no single command line is found. Without a function, the module is run."""
    path = module_file(project, roots, module)
    if path is None:
        return None
    tracer = Interpreter(project, roots)
    frameworks = (argparse_library, click_library, typer_library, cleo_library.cleo_library)
    for library in (*frameworks, import_library):
        tracer.library.update(library(tracer))
    try:
        scope = tracer.load(path, module, as_main=not function)
        if function:
            tracer.is_searching = True
            first, *rest = function.split(".")
            entry = tracer.name(first, scope)
            for name in rest:
                entry = tracer.attribute(entry, name)
            tracer.call(entry, Call(tracer.origin))
            tracer.is_searching = False
        return _program(tracer, module, path)
    except (TooComplexError, RecursionError):
        return None


def _program(tracer: Interpreter, module: str, path: str) -> Program | None:
    started = list(dict.fromkeys(tracer.started))
    if started:
        _load_marked(tracer, module, path, "registers")
        *others, root = sorted(started, key=_size)
        program = _with_doubts(tracer, root, path)
        # Another parser may take the first few arguments, or those of one mode.
        words = (word for other in others for word in _words_of(other))
        is_clear = all(2 * _size(other) < _size(root) for other in others)
        return Program(root, program.doubtful.union(words)) if is_clear else None
    app = cleo_library.application(tracer)
    if app is None:
        return None
    modules = _load_marked(tracer, module, path, "command-class")
    modules += _load_marked(tracer, module, path, "adds-options")
    return Program(cleo_library.root_command(tracer, app, list(dict.fromkeys(modules))))


def _words_of(root: Command) -> Iterator[str]:
    for words, command in root.walk():
        yield from (*words, *(name for option in command.options for name in option.names))


def _size(root: Command) -> int:
    return len(set(_words_of(root)))


def _load_marked(tracer: Interpreter, module: str, path: str, mark: str) -> list[Scope]:
    """Importing a module is enough to register its commands, and imports may be dynamic."""
    depth = module.count(".") + path.endswith("__init__.py")
    if not depth:
        return []
    package = path.rsplit("/", depth)[0]
    root = posixpath.dirname(package)
    return [
        tracer.load(
            each, each[len(root) : -3].removesuffix("/__init__").strip("/").replace("/", ".")
        )
        for each in marked_files(tracer.project, package, mark)
    ]


def _with_doubts(tracer: Interpreter, root: Command, entry: str) -> Program:
    """Allows for declarations that were not reached, and for code that reads `sys.argv` itself."""
    doubtful: set[str] = set()
    paths = {entry, root.origin.path if root.origin else entry}
    for path, facts in tracer.loaded.items():
        steps = list(steps_within(facts.steps))
        for step, declaration in _declarations(steps):
            if id(declaration) not in tracer.understood:
                doubtful.update(_allow_for(root, step, declaration))
        diverts = path in paths and has_mark(tracer.project, path, "diverts-arguments")
        if diverts:
            root.open()
        if diverts or (path in paths and has_mark(tracer.project, path, "inspects-arguments")):
            parts = (part for step in steps for part in _outside_declarations(step.value))
            doubtful.update(
                part.text for part in parts if part.kind == "str" and " " not in part.text
            )
    return Program(root, frozenset(doubtful))


def _declarations(steps: list[Step]) -> Iterator[tuple[Step, Expr]]:
    for step in steps:
        for expr in step.targets if step.kind == "def" else ():
            if expr.tail in ("command", "group"):
                yield step, expr
        for expr in step.value.walk():
            if (
                expr.kind == "call"
                and expr.parts[0].kind == "attr"
                and expr.tail in _DECLARING - {"group"}
            ):
                yield step, expr


def _outside_declarations(expr: Expr) -> Iterator[Expr]:
    if expr.kind != "call" or expr.tail not in _DECLARING:
        yield expr
        for part in expr.parts:
            yield from _outside_declarations(part)


def _allow_for(root: Command, step: Step, declaration: Expr) -> list[str]:
    """The words that a declaration may add. If they can't be told, it may add any."""
    arguments = [*declaration.positional, *filter(None, [declaration.keyword("name")])]
    words = [part.text for part in arguments if part.kind == "str"]
    if step.kind == "def":
        name = step.name.lower().replace("_", "-")
        return [*words, name, name.rpartition("-")[0]]
    if not words:
        for _, command in root.walk():
            if declaration.tail in ("add_argument", "add_option"):
                command.open_options = True
            else:
                command.open_commands = True
    aliases = declaration.keyword("aliases")
    negated = [f"--no-{word[2:]}" for word in split_names(words)]
    return [*words, *negated, *(part.text for part in (aliases.parts if aliases else ()))]
