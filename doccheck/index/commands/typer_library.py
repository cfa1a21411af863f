"""What typer makes of functions and their parameters."""

from dataclasses import dataclass
from functools import partial

from doccheck.index.commands.click_library import ClickCommand, configure, split_names
from doccheck.index.commands.interpreter import Interpreter
from doccheck.index.commands.model import ANY_NUMBER, Command, Option
from doccheck.index.commands.trace_steps import Step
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
from doccheck.syntax.expressions import Expr

_COMPLETION = ("--install-completion", "--show-completion")
_PLAIN_TYPES = frozenset("str int float bool Path UUID datetime Literal pathlib".split())
_WRAPPERS = frozenset({"Optional", "Union", "None", "List", "list", "typing", ""})


@dataclass
class _Parameter:
    """`typer.Option(...)` or `typer.Argument(...)`."""

    is_argument: bool
    call: Call


def typer_library(tracer: Interpreter) -> dict[str, Value]:
    def new_app(call: Call) -> App:
        app = App(tracer, Command(call.origin, is_group=True), [call.get("name")])
        configure(tracer, app.command, call)
        if call.get("add_completion") is not False:
            app.command.options += [Option([name], values=ANY_NUMBER) for name in _COMPLETION]
        if (callback := call.get("callback")) is not None:
            app.take_callback(Call(call.origin), Call(call.origin, [callback]))
        return app

    def run(call: Call) -> None:
        app = new_app(Call(call.origin))
        app.take_command(Call(call.origin), call)
        app.call(call)

    return {
        "typer.Typer": Native(new_app),
        "typer.run": Native(run),
        "typer.Option": Native(partial(_Parameter, False)),
        "typer.Argument": Native(partial(_Parameter, True)),
    }


@dataclass(eq=False)
class App(ClickCommand):
    is_plain: bool = True
    """Whether it has neither a callback nor apps below it."""

    def attribute(self, name: str) -> Value:
        decorators = {"command": self.take_command, "callback": self.take_callback}
        if name in decorators:
            return Native(lambda call: Native(partial(decorators[name], call)))
        if name.startswith("registered_"):
            self.escape()
        methods = {"add_typer": self._add_typer, "__init__": self._again, "__call__": self.call}
        return Native(methods[name]) if name in methods else UNKNOWN

    def _again(self, call: Call) -> None:
        """A subclass's constructor may give arguments of its own."""
        configure(self.tracer, self.command, call)
        self.command.open_options |= call.get("callback") is not None

    def take_command(self, settings: Call, call: Call) -> Value:
        function = self.tracer.force(call.get("f", 0))
        command = Command(settings.origin)
        configure(self.tracer, command, settings)
        _declare(self.tracer, command, function)
        name = self.tracer.force(settings.get("name", 0))
        if name is None and isinstance(function, Function):
            name = function.original.step.name.lower().replace("_", "-")
        self.register(ClickCommand(self.tracer, command, []), [name], settings)
        return function

    def take_callback(self, settings: Call, call: Call) -> Value:
        function = self.tracer.force(call.get("f", 0))
        self.is_plain = False
        configure(self.tracer, self.command, settings)
        _declare(self.tracer, self.command, function)
        return function

    def _add_typer(self, call: Call) -> None:
        self.is_plain = False
        below, name = self.tracer.force(call.get("typer_instance", 0)), call.get("name")
        below = below.base if isinstance(below, Instance) else below
        if isinstance(below, App):
            configure(self.tracer, below.command, call)
            if call.get("callback") is not None:
                below.command.open_options = True
            name = name or below.names[0]
            if name is None:
                self.command.commands |= below.command.commands
        self.register(below, [self.tracer.force(name)], call)

    def call(self, call: Call) -> Value:
        if self.is_plain and len(self.command.commands) == 1 and not self.command.open_commands:
            # A lone command takes the app's place, unless a module not yet read adds another.
            (lone,) = self.command.commands.values()
            self.command.options += lone.options
            self.command.inherited += lone.inherited
            self.command.function = lone.function
            self.command.open_options |= lone.open_options
            self.command.passes_on |= lone.passes_on
            self.command.is_group = False
        return super().call(call)


def _declare(tracer: Interpreter, command: Command, function: Value) -> None:
    if not isinstance(function, Function):
        command.open_options = True
        return
    command.open_options |= function.is_altered
    function = function.original
    command.function = function.step.name
    for step in function.step.body:
        if step.kind == "parameter" and step.targets[0].tail != "Context":
            _declare_parameter(tracer, command, step, function)


def _declare_parameter(
    tracer: Interpreter, command: Command, step: Step, function: Function
) -> None:
    scope, annotation = function.scope, step.targets[0]
    default = tracer.force(tracer.evaluate(step.value, scope))
    annotated = tracer.force(tracer.evaluate(annotation, scope))
    details = annotated[2:] if isinstance(annotated, list) else []
    info = next((each for each in map(tracer.force, details) if isinstance(each, _Parameter)), None)
    declarations = info.call.positional if info else []
    if isinstance(default, _Parameter):
        info, declarations = default, default.call.positional[1:]
        default = tracer.force(default.call.get("default", 0))
    if info.is_argument if info else step.value.kind == "ellipsis":
        command.arguments.append(Option([], function.origin, ANY_NUMBER, key=step.name))
        command.open_options |= info is None and _may_hide_option(annotation, annotated, details)
        return
    if not all(isinstance(each, str) for each in declarations):
        command.open_options = True
        return
    if info is None:
        command.open_options |= step.value.kind == "call" or _may_hide_option(
            annotation, annotated, details
        )
    kind = (
        annotation.parts[1]
        if annotation.tail == "Annotated" and annotation.parts[1:]
        else annotation
    )
    is_flag = isinstance(default, bool) or any(part.is_name("bool") for part in kind.walk())
    name = step.name.lower().replace("_", "-")
    derived = (
        [f"--{name}", f"--no-{name}"]
        if is_flag or (kind.kind == "name" and details)
        else [f"--{name}"]
    )
    option = Option(split_names(declarations) or derived, function.origin, key=step.name)
    if not is_flag:
        option.default = as_literal(default)
        option.choices = _choices(tracer, kind, scope)
        is_plain = all(part.tail in _PLAIN_TYPES | _WRAPPERS for part in kind.walk())
        is_counted = info is not None and info.call.get("count") is not None
        option.values = 1 if (is_plain or option.choices) and not is_counted else ANY_NUMBER
        option.ignores_case = info is not None and info.call.get("case_sensitive") is not None
    command.options.append(option)


def _may_hide_option(annotation: Expr, value: Value, details: list[Value]) -> bool:
    """Whether an annotation may be, or hold, a `typer.Option` that could not be traced."""
    is_foreign = value is UNKNOWN or isinstance(value, Imported)
    is_alias = annotation.kind in ("name", "attr", "str") and annotation.tail not in _PLAIN_TYPES
    return UNKNOWN in details or annotation.kind == "str" or (is_alias and is_foreign)


def _choices(tracer: Interpreter, kind: Expr, scope: Scope) -> list[str] | None:
    while kind.kind == "operator" or (kind.kind == "index" and kind.tail == "Optional"):
        kind = kind.parts[0 if kind.kind == "operator" else 1]
    if kind.kind == "index" and kind.tail == "Literal":
        return as_words([tracer.evaluate(part, scope) for part in kind.parts[1:]])
    enum = tracer.force(tracer.evaluate(kind, scope))
    if not isinstance(enum, Class) or "_missing_" in enum.members:
        return None
    if not {Imported("enum.Enum"), Imported("enum.StrEnum")} & {
        b for b in enum.bases if isinstance(b, Imported)
    }:
        return None
    return as_words([value for value in enum.members.values() if not isinstance(value, Function)])
