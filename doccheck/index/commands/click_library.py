"""What click's functions declare."""

import re
from dataclasses import dataclass
from functools import partial

from doccheck.index.commands.interpreter import Interpreter
from doccheck.index.commands.model import ANY_NUMBER, Command, Option
from doccheck.index.commands.operations import UNCHANGED
from doccheck.index.commands.traced_values import (
    UNKNOWN,
    Call,
    Class,
    Declaration,
    Function,
    Native,
    Value,
    as_literal,
    as_words,
)
from doccheck.patterns import regex

_READY_MADE = {
    "version_option": ("--version", True),
    "help_option": ("--help", True),
    "confirmation_option": ("--yes", True),
    "password_option": ("--password", False),
}
_PARSING_METHODS = frozenset(
    "__init__ __call__ main make_context make_parser parse_args get_params get_command"
    " list_commands resolve_command add_command command group".split()
)
_PLAIN_BASE = regex(r"(?:rich_)?click\.|typer\.core\.")


def click_library(tracer: Interpreter) -> dict[str, Value]:
    def ready_made(name: str, is_flag: bool, call: Call) -> Value:
        names = [name for name in call.positional if str(name).startswith("-")] or [name]
        return _parameter(tracer, False, Call(call.origin, names, {"is_flag": is_flag}))

    return {
        "click.option": Native(partial(_parameter, tracer, False)),
        "click.argument": Native(partial(_parameter, tracer, True)),
        "click.command": Native(partial(_command_decorator, tracer, False, None)),
        "click.group": Native(partial(_command_decorator, tracer, True, None)),
        "click.Choice": Native(lambda call: choice(tracer, call)),
        "click.pass_context": UNCHANGED,
        "click.pass_obj": UNCHANGED,
        "click.make_pass_decorator": Native(lambda call: UNCHANGED),
        **{f"click.{name}": Native(partial(ready_made, *how)) for name, how in _READY_MADE.items()},
    }


@dataclass
class Choice:
    words: list[str] | None
    ignores_case: bool


def choice(tracer: Interpreter, call: Call) -> Choice:
    words = as_words(tracer.force(call.get("choices", 0)))
    return Choice(words, call.get("case_sensitive", 1, True) is not True)


def split_names(declarations: list[str]) -> list[str]:
    """The spellings in declarations such as `--cache/--no-cache`."""
    parts = (part.strip() for declaration in declarations for part in declaration.split("/"))
    return [part for part in parts if part.startswith("-")]


def _parameter(tracer: Interpreter, is_argument: bool, call: Call) -> Value:
    option = _option(tracer, is_argument, call)

    def decorate(inner: Call) -> Value:
        target = inner.get("f", 0)
        if isinstance(target, Function):
            target.declared.append(option)
        elif isinstance(target, ClickCommand):
            target.add(option)
        return target

    return Native(decorate)


def _option(tracer: Interpreter, is_argument: bool, call: Call) -> Value:
    declarations = list(map(tracer.force, call.positional))
    if not declarations or not all(isinstance(each, str) for each in declarations):
        return UNKNOWN
    names = [] if is_argument else split_names(declarations)
    keys = [each for each in declarations if each.isidentifier()]
    key = keys[0] if keys else max(declarations, key=len).partition("/")[0]
    option = Option(names, call.origin, key=key.lstrip("-").replace("-", "_").lower())
    count = call.get("nargs", default=1)
    if call.get("is_flag") is True or call.get("count") is True or "/" in "".join(declarations):
        return option
    is_plain = all(call.get(name) is None for name in ("is_flag", "flag_value", "cls"))
    option.values = count if is_plain and isinstance(count, int) else ANY_NUMBER
    option.is_single = is_argument and option.values == 1
    if is_plain:
        option.default = as_literal(tracer.force(call.get("default")))
    if isinstance(kind := tracer.force(call.get("type"), cheaply=True), Choice):
        option.choices, option.ignores_case = kind.words, kind.ignores_case
    return option


def _command_decorator(
    tracer: Interpreter, is_group: bool, parent: "ClickCommand | None", call: Call
) -> Value:
    def decorate(settings: Call, inner: Call) -> Value:
        function = inner.get("f", 0)
        made = ClickCommand(tracer, Command(call.origin, is_group=is_group), [UNKNOWN])
        if isinstance(function, Function):
            made.names = _default_names(function.original.step.name)
            made.command.open_options = function.is_altered
            for option in reversed(function.declared):
                made.add(option)
        else:
            made.command.open()
        if (name := tracer.force(settings.get("name", 0))) is not None:
            made.names = [name]
        configure(tracer, made.command, settings)
        if parent:
            parent.register(made, made.names, settings)
        return made

    if isinstance(call.get("", 0), Function):
        return decorate(Call(call.origin), call)
    return Native(partial(decorate, call))


def _default_names(function: str) -> list[Value]:
    """Since 8.2, click drops these suffixes."""
    name = function.lower().replace("_", "-")
    return [re.sub(r"-(?:command|cmd|group|grp)$", "", name), name]


def configure(tracer: Interpreter, command: Command, call: Call) -> None:
    """Applies the arguments that click's and typer's commands share."""
    if _changes_parsing(tracer, call.get("cls")) or call.get("params") is not None:
        command.open()
        command.is_group |= "Group" in str(getattr(call.get("cls"), "name", ""))
    command.is_chain |= call.get("chain") is not None
    settings = tracer.force(call.get("context_settings")) or {}
    if not isinstance(settings, dict) or {UNKNOWN, "token_normalize_func"} & settings.keys():
        command.open()
        settings = {"help_option_names": ["-h"]}
    help_names = as_words(tracer.force(settings.get("help_option_names", []))) or []
    command.inherited.append(Option(["--help", *help_names]))
    command.open_options |= bool(settings.get("ignore_unknown_options"))
    command.takes_more |= bool(settings.get("allow_extra_args"))
    command.passes_on |= settings.get("allow_interspersed_args") is False and not command.is_group
    if isinstance(prefix := tracer.force(settings.get("auto_envvar_prefix")), str):
        command.variable_prefix = prefix


def _changes_parsing(tracer: Interpreter, cls: Value) -> bool:
    cls = tracer.force(cls)
    if cls is None:
        return False
    return any(
        not _PARSING_METHODS.isdisjoint(each.members)
        if isinstance(each, Class)
        else not _PLAIN_BASE.match(getattr(each, "dotted", ""))
        for each in (tracer.lineage(cls) if isinstance(cls, Class) else [cls])
    )


@dataclass(eq=False)
class ClickCommand(Declaration):
    tracer: Interpreter
    command: Command
    names: list[Value]

    def add(self, option: Value) -> None:
        if not isinstance(option, Option):
            self.command.open_options = True
        else:
            (self.command.options if option.names else self.command.arguments).append(option)

    def register(self, below: Value, names: list[Value], call: Call) -> None:
        self.command.is_group = True
        if not isinstance(below, ClickCommand):
            below = ClickCommand(self.tracer, Command(open_options=True, open_commands=True), [])
        aliases = call.get("aliases", default=[])
        for name in [*names, *(aliases if isinstance(aliases, list) else [UNKNOWN])]:
            if isinstance(name, str):
                if self.command.commands.get(name, below.command).origin != below.command.origin:
                    # The later one wins, but which modules a run imports, and when, is not known.
                    below.command.open()
                self.command.commands[name] = below.command
            else:
                self.command.open_commands = True

    def attribute(self, name: str) -> Value:
        if name in ("command", "group"):
            return Native(partial(_command_decorator, self.tracer, name == "group", self))
        if name in ("params", "commands"):
            self.escape()
        methods = {"add_command": self._add_command, "main": self.call}
        return Native(methods[name]) if name in methods else UNKNOWN

    def _add_command(self, call: Call) -> None:
        below, name = self.tracer.force(call.get("cmd", 0)), call.get("name", 1)
        names = below.names if isinstance(below, ClickCommand) else [UNKNOWN]
        self.register(below, names if name is None else [name], call)

    def call(self, call: Call) -> Value:
        self.tracer.started.append(self.command)
        if isinstance(prefix := self.tracer.force(call.get("auto_envvar_prefix")), str):
            self.command.variable_prefix = prefix
        if (names := as_words(call.get("help_option_names"))) is not None:
            self.command.inherited.append(Option(names))
        return UNKNOWN

    def escape(self) -> None:
        self.command.open()
