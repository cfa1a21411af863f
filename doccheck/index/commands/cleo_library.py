"""What cleo makes of an application and its command classes."""

from collections.abc import Iterator
from functools import partial

from doccheck.index.commands.interpreter import Interpreter
from doccheck.index.commands.marks import has_mark
from doccheck.index.commands.model import ANY_NUMBER, Command, Option
from doccheck.index.commands.trace_steps import steps_within
from doccheck.index.commands.traced_values import (
    UNKNOWN,
    Call,
    Class,
    Function,
    Imported,
    Instance,
    Native,
    Scope,
    Value,
    as_literal,
    as_words,
)

_BUILT_IN_OPTIONS = (
    "--help -h|--quiet -q|--verbose -v -vv -vvv|--version -V|--ansi|--no-ansi|--no-interaction -n"
)
_BUILT_IN_COMMANDS = ("help", "list", "completions")
_SIGNS_OF_OWN_PARSING = frozenset(
    {"options", "add_option", "_ignore_validation_errors", "ignore_validation_errors"}
)


def cleo_library(tracer: Interpreter) -> dict[str, Value]:
    library = {}
    for module in ("cleo", "cleo.helpers"):
        library[f"{module}.option"] = Native(partial(_option, tracer))
        library[f"{module}.argument"] = Native(_argument)
    library["cleo.io.inputs.option.Option"] = library["cleo.option"]
    return library


def _option(tracer: Interpreter, call: Call) -> Value:
    name, short = call.get("long_name", 0), call.get("short_name", 1) or call.get("shortcut")
    if not isinstance(name, str) or not isinstance(short, str | None):
        return UNKNOWN
    shorts = [f"-{each.lstrip('-')}" for each in short.split("|")] if short else []
    option = Option([f"--{name.lstrip('-')}", *shorts], call.origin, key=name.lstrip("-"))
    if call.get("flag", 3, True) is not True:
        option.values = 1 if call.get("value_required", 4, True) is True else ANY_NUMBER
        option.default = as_literal(tracer.force(call.get("default", 6)))
    return option


def _argument(call: Call) -> Value:
    count = 1 if call.get("multiple", 3) is None else ANY_NUMBER
    return Option([], call.origin, count, key=str(call.get("name", 0)))


def _extends(tracer: Interpreter, of: Class, name: str) -> bool:
    bases = (base.dotted for base in tracer.lineage(of) if isinstance(base, Imported))
    return any(base.startswith("cleo.") and base.endswith(name) for base in bases)


def application(tracer: Interpreter) -> Class | None:
    """The application that the entry point made."""
    classes = (instance.of for instance in tracer.instances)
    return next((of for of in classes if _extends(tracer, of, "Application")), None)


def root_command(tracer: Interpreter, app: Class, modules: list[Scope]) -> Command:
    """Applications load commands by name at run time, so every command class counts as one."""
    root = Command(app.origin, is_group=True)
    root.open_commands = has_mark(tracer.project, app.origin.path, "plugins")
    root.inherited = [Option(names.split()) for names in _BUILT_IN_OPTIONS.split("|")]
    root.inherited += _added_options(tracer, modules)
    for name in _BUILT_IN_COMMANDS:
        root.commands[name] = Command(open_options=True)
    values = (value for module in modules for value in module.names.values())
    classes = [v for v in values if isinstance(v, Class) and _extends(tracer, v, "Command")]
    nested = {below for of in classes for below in _nested(of)}
    for of in classes:
        if of not in nested:
            _add(tracer, root, of, depth=0)
    for _, command in root.walk():
        command.open_commands |= command.is_group and root.open_commands
    return root


def _added_options(tracer: Interpreter, modules: list[Scope]) -> Iterator[Option]:
    for module in modules:
        facts = tracer.loaded.get(module.path)
        for step in steps_within(facts.steps if facts else []):
            if step.value.kind == "call" and step.value.tail == "add_option":
                words = [part.text for part in step.value.walk() if part.kind == "str"]
                names = [f"--{word.lstrip('-')}" for word in words[:1]]
                names += [f"-{word[-1]}" for word in words[1:2] if len(word.lstrip("-")) == 1]
                yield Option(names, values=ANY_NUMBER)


def _nested(of: Class) -> list[Class]:
    listed = of.members.get("commands")
    instances = listed if isinstance(listed, list) else []
    return [each.of for each in instances if isinstance(each, Instance)]


def _add(tracer: Interpreter, parent: Command, of: Class, depth: int) -> None:
    name = tracer.force(of.members.get("name"))
    if not isinstance(name, str) or not name.split() or depth > 4:
        # Early versions of cleo take the name from the docstring.
        parent.open_commands |= "handle" in of.members
        return
    command = parent
    for word in name.split():
        command.is_group = True
        command = command.commands.setdefault(word, Command(of.origin))
    for alias in as_words(of.members.get("aliases")) or ():
        parent.commands[alias] = command
    for attribute, declared in (("options", command.options), ("arguments", command.arguments)):
        if any(attribute in getattr(each, "members", ()) for each in tracer.lineage(of)):
            listed = tracer.force(tracer.attribute(of, attribute))
            items = list(map(tracer.force, listed)) if isinstance(listed, list) else [UNKNOWN]
            declared += [each for each in items if isinstance(each, Option)]
            if not all(isinstance(each, Option) for each in items):
                command.open_options = True
    command.open_options |= _parses_for_itself(tracer, of)
    command.open_commands |= "commands" in of.members and not _nested(of)
    for below in _nested(of):
        _add(tracer, command, below, depth + 1)


def _parses_for_itself(tracer: Interpreter, of: Class) -> bool:
    classes = (each for each in tracer.lineage(of) if isinstance(each, Class))
    methods = (each.members.get(name) for each in classes for name in ("__init__", "configure"))
    return any(
        part.kind == "attr" and part.text in _SIGNS_OF_OWN_PARSING
        for method in methods
        if isinstance(method, Function)
        for step in steps_within(method.step.body)
        for expr in (step.value, *step.targets)
        for part in expr.walk()
    )
