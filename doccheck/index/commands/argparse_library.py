"""What the functions of argparse, and of its forerunner optparse, declare."""

from dataclasses import dataclass, field

from doccheck.index.commands.interpreter import Interpreter
from doccheck.index.commands.model import ANY_NUMBER, Command, Option
from doccheck.index.commands.operations import NO_EFFECT, elements
from doccheck.index.commands.traced_values import (
    UNKNOWN,
    Call,
    Declaration,
    Imported,
    Instance,
    Native,
    Value,
    as_literal,
    as_words,
)

_WITHOUT_VALUE = (
    "store_true",
    "store_false",
    "store_const",
    "append_const",
    "count",
    "help",
    "version",
)
_REMAINDER = (Imported("argparse.REMAINDER"), "...")
_WITH_VALUE = (None, "store", "append", "extend")


def argparse_library(tracer: Interpreter) -> dict[str, Value]:
    return {
        "argparse.ArgumentParser": Native(lambda call: _new_parser(tracer, call)),
        "optparse.OptionParser": Native(lambda call: _new_option_parser(tracer, call)),
        "optparse.OptionGroup": Native(lambda call: call.get("parser", 0)),
    }


def _new_option_parser(tracer: Interpreter, call: Call) -> "Parser":
    parser = _new_parser(tracer, call)
    parser.command.takes_more = True
    parser.command.open_options = bool({"option_list", "option_class"} & call.keywords.keys())
    if "version" in call.keywords:
        parser.command.options.append(Option(["--version"]))
    return parser


def _new_parser(tracer: Interpreter, call: Call) -> "Parser":
    parser = Parser(tracer, Command(call.origin))
    parser.configure(call)
    return parser


@dataclass(eq=False)
class Parser(Declaration):
    tracer: Interpreter
    command: Command
    overridden: set[Value] = field(default_factory=set)
    """The keys that `set_defaults` was given."""
    is_parsed: bool = False
    is_program: bool = True

    def attribute(self, name: str) -> Value:
        methods = {
            "__init__": self.configure,
            "add_argument": self._add_argument,
            "add_option": self._add_argument,
            "add_argument_group": lambda call: self,
            "add_option_group": lambda call: self,
            "disable_interspersed_args": self._pass_on,
            "add_mutually_exclusive_group": lambda call: self,
            "add_subparsers": self._add_subparsers,
            "set_defaults": self._set_defaults,
            "parse_args": self._parse,
            "parse_intermixed_args": self._parse,
            "parse_known_args": self._parse_known,
            "parse_known_intermixed_args": self._parse_known,
        }
        if name in ("_add_action", "_option_string_actions", "add_options"):
            self.escape()
        return Native(methods[name]) if name in methods else NO_EFFECT

    def escape(self) -> None:
        if not self.is_parsed:
            self.command.open()

    def configure(self, call: Call) -> None:
        command = self.command
        command.abbreviates = call.get("allow_abbrev") is not False
        if call.get("add_help") is not False:
            command.options.append(Option(["-h", "--help"]))
        parents = self.tracer.force(call.get("parents", default=[]))
        for parent in map(self.tracer.force, elements(parents) if parents else ()):
            parent = parent.base if isinstance(parent, Instance) else parent
            if isinstance(parent, Parser):
                command.options += parent.command.options
                command.arguments += parent.command.arguments
                command.commands |= parent.command.commands
                command.open_options |= parent.command.open_options
            else:
                command.open_options = True

    def _add_argument(self, call: Call) -> Value:
        names = list(map(self.tracer.force, call.positional))
        if not all(isinstance(name, str) for name in names):
            self.command.open_options = self.command.takes_more = True
            return UNKNOWN
        action, count = call.get("action"), call.get("nargs")
        option = Option(names, call.origin, ANY_NUMBER)
        if action in _WITHOUT_VALUE:
            option.values = 0
        elif isinstance(action, Imported) and action.dotted.endswith("BooleanOptionalAction"):
            option.names += [f"--no-{name[2:]}" for name in names if name.startswith("--")]
            option.values = 0
        elif action in _WITH_VALUE:
            option.values = count if isinstance(count, int) else 1 if count is None else ANY_NUMBER
            option.default = as_literal(self.tracer.force(call.get("default")))
            if call.get("type") in (None, Imported("str"), Imported("int")):
                option.choices = as_words(self.tracer.force(call.get("choices")))
        else:
            # An action of the project's own may add a negative form, as argparse's does.
            option.names += [f"--no-{name[2:]}" for name in names if name.startswith("--")]
        key = call.get("dest") or max(names, key=len, default="").lstrip("-").replace("-", "_")
        option.key = key if isinstance(key, str) else ""
        if self.overridden & {option.key, UNKNOWN}:
            option.default = None
        if names and names[0].startswith("-"):
            option.takes_rest = count in _REMAINDER
            self.command.options.append(option)
        else:
            option.is_single = count in (None, 1, "?")
            self.command.arguments.append(option)
            self.command.passes_on |= count in (*_REMAINDER, UNKNOWN)
        return UNKNOWN

    def _add_subparsers(self, call: Call) -> Value:
        self.command.is_group = True
        self.command.open_commands |= call.get("action") is not None
        return Subparsers(self, is_plain=call.get("parser_class") is None)

    def _pass_on(self, call: Call) -> None:
        self.command.passes_on = True

    def _set_defaults(self, call: Call) -> None:
        self.overridden.update(call.keywords)
        for option in self.command.options:
            if self.overridden & {option.key, UNKNOWN}:
                option.default = None

    def _parse(self, call: Call) -> Value:
        self.is_parsed = True
        self.tracer.started.append(self.command)
        return UNKNOWN

    def _parse_known(self, call: Call) -> Value:
        for _, command in self.command.walk():
            command.open_options = command.takes_more = True
        return self._parse(call)


@dataclass(eq=False)
class Subparsers(Declaration):
    parent: Parser
    is_plain: bool

    def attribute(self, name: str) -> Value:
        if name in ("choices", "_name_parser_map") and not self.parent.is_parsed:
            for _, command in self.parent.command.walk():
                command.open()
        return Native(self._add_parser) if name == "add_parser" else UNKNOWN

    def escape(self) -> None:
        self.parent.command.open_commands |= not self.parent.is_parsed

    def _add_parser(self, call: Call) -> Value:
        tracer = self.parent.tracer
        parser = _new_parser(tracer, call)
        parser.is_program = False
        # Subparsers are of their parent's class, whose constructor may add options.
        parser.command.open_options |= not self.is_plain or any(
            instance.base is self.parent and "__init__" in instance.of.members
            for instance in tracer.instances
        )
        aliases = tracer.force(call.get("aliases"))
        for name in map(
            tracer.force, [call.get("name", 0), *(elements(aliases) if aliases else ())]
        ):
            if isinstance(name, str):
                self.parent.command.commands[name] = parser.command
            else:
                self.escape()
        return parser
