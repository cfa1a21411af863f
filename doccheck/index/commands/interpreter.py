"""Traces statements, calls and imports. Every branch is taken, so nothing declared is missed."""

from doccheck.index.commands import operations
from doccheck.index.commands.evaluation import Evaluator, TooComplexError
from doccheck.index.commands.marks import has_mark
from doccheck.index.commands.model import Command, Origin
from doccheck.index.commands.step_builder import STEPS
from doccheck.index.commands.trace_steps import ModuleSteps, Step
from doccheck.index.commands.traced_values import (
    UNKNOWN,
    Bound,
    Call,
    Class,
    Declaration,
    Function,
    Imported,
    Instance,
    Native,
    Scope,
    Super,
    Value,
    declarations_in,
)
from doccheck.index.project import Project
from doccheck.index.python.modules import module_file
from doccheck.syntax.expressions import Expr

MAX_MODULES = 300
MAX_CALL_DEPTH = 16
SEARCH_DEPTH = 3
"""How many calls away from the entry point a file is read although it declares nothing."""


class Interpreter(Evaluator):
    def __init__(self, project: Project, roots: tuple[str, ...]) -> None:
        super().__init__()
        self.project, self.roots = project, roots
        self.library: dict[str, Value] = dict(operations.STANDARD_LIBRARY)
        """What stands for functions and classes from outside the repository."""
        self.loaded: dict[str, ModuleSteps] = {}
        self.started: list[Command] = []
        """The commands that were handed the program's arguments."""
        self.instances: list[Instance] = []
        self.is_searching = False
        self._modules: dict[str, Scope] = {}
        self._active: list[Step] = []
        self._following: set[str] = set()

    def load(self, path: str, module: str, *, as_main: bool = False) -> Scope:
        if path not in self._modules:
            if len(self._modules) >= MAX_MODULES:
                raise TooComplexError
            package = absolute(".", module, path)
            names = {"__name__": "__main__" if as_main else module, "__package__": package}
            scope = Scope(path, module, names={**names, "__path__": Imported(f"{module}.__path__")})
            self._modules[path] = scope
            if facts := self.project.facts(STEPS, path):
                self.loaded[path] = facts
                outer = self.is_searching, self._active
                self.is_searching, self._active = as_main, []
                self._run(facts.steps, scope)
                self.is_searching, self._active = outer
        return self._modules[path]

    def force(self, value: Value, *, cheaply: bool = False) -> Value:
        if not isinstance(value, Imported):
            return value
        parts = value.dotted.split(".")
        if parts[0] in ("rich_click", "asyncclick", "cloup"):
            parts[0] = "click"
        if ".".join(parts) in self.library:
            return self.library[".".join(parts)]
        if parts[-1] == "__path__":
            return value
        for length in range(len(parts) - 1, 0, -1):
            module = ".".join(parts[:length])
            if path := module_file(self.project, self.roots, module):
                # A name may lead back to itself, and be longer each time round.
                binding = f"{module}.{parts[length]}"
                if binding in self._following or (cheaply and not self._is_worth_reading(path)):
                    return value
                scope = self.load(path, module)
                self._following.add(binding)
                found = self.name(parts[length], scope)
                for name in parts[length + 1 :]:
                    found = self.attribute(found, name)
                found = self.force(found, cheaply=cheaply)
                self._following.remove(binding)
                return found
        return value

    def _is_worth_reading(self, path: str) -> bool:
        if path in self._modules or self._declares(path):
            return True
        # A package that defines nothing itself may well re-export a command.
        return path.endswith("__init__.py") and not has_mark(self.project, path, "classes")

    def _declares(self, path: str) -> bool:
        return has_mark(self.project, path, "declares") or has_mark(self.project, path, "registers")

    def call(self, callee: Value, call: Call) -> Value:
        given = [self.force(value, cheaply=True) for value in call.values()]
        given.append(callee.receiver if isinstance(callee, Bound) else None)
        matters = any(declarations_in(given, 4)) or any(isinstance(v, Function) for v in given)
        matters |= self.is_searching and not self.started and len(self._active) < SEARCH_DEPTH
        callee = self.force(callee, cheaply=not matters)
        match callee:
            case Native():
                call.positional = [self.force(each, cheaply=True) for each in call.positional]
                return callee.run(call)
            case Declaration():
                return callee.call(call)
            case Instance() if callee.base or self.is_searching:
                return self.call(self.attribute(callee, "__call__"), call)
            case Class():
                return self._instantiate(callee, call)
            case Bound() if matters or self._declares(callee.function.scope.path):
                call.positional.insert(0, callee.receiver)
                return self._enter(callee.function, call)
            case Function() if matters or self._declares(callee.scope.path):
                return self._enter(callee, call)
        self.escape(given)
        return UNKNOWN

    def _instantiate(self, of: Class, call: Call) -> Value:
        instance = Instance(of)
        self.instances.append(instance)
        for base in self.lineage(of):
            if isinstance(base, Native) and instance.base is None:
                made = base.run(Call(call.origin, [], dict(call.keywords)))
                instance.base = made if isinstance(made, Declaration) else None
        initialiser = self.attribute(instance, "__init__")
        if isinstance(initialiser, Bound):
            self.call(initialiser, call)
        elif instance.base is None:
            self.escape(call.values())
        return instance

    def _enter(self, function: Function, call: Call) -> Value:
        if len(self._active) >= MAX_CALL_DEPTH or self._active.count(function.step) > 1:
            self.escape(call.values())
            return UNKNOWN
        scope = Scope(function.scope.path, function.scope.module, function.scope)
        if function.owner and call.positional and isinstance(call.positional[0], Instance):
            scope.names["super()"] = Super(call.positional[0], function.owner)
        self._bind(function, call, scope)
        self._active.append(function.step)
        self._run(function.step.body, scope)
        self._active.pop()
        return self._result(scope.returned)

    def _result(self, returned: list[Value]) -> Value:
        """Of several returned values, only a part of a command line is worth following."""
        if len(returned) == 1:
            return returned[0]
        kept = [v for v in returned if isinstance(v, Function) or any(declarations_in(v))]
        if any(value is not kept[-1] for value in kept):
            self.escape(kept)
        return kept[-1] if kept else UNKNOWN

    def _bind(self, function: Function, call: Call, scope: Scope) -> None:
        positional, keywords = list(call.positional), dict(call.keywords)
        for parameter in function.step.body:
            if parameter.kind != "parameter":
                break
            name = parameter.name
            if name.startswith("**"):
                value: Value = keywords
            elif name.startswith("*"):
                value, positional = positional, []
            elif positional:
                value = positional.pop(0)
            elif name in keywords or UNKNOWN in keywords:
                value = keywords.pop(name, UNKNOWN)
            else:
                value = self.evaluate(parameter.value, function.scope)
            scope.names[name.lstrip("*")] = value

    def _run(self, steps: list[Step], scope: Scope) -> None:
        outer = self.origin
        places = self.loaded[scope.path].places
        for step in steps:
            self.origin = Origin(scope.path, *places[step.place])
            self._take(step, scope)
        self.origin = outer

    def _take(self, step: Step, scope: Scope) -> None:
        match step.kind:
            case "run":
                value = self.evaluate(step.value, scope)
                for target in step.targets:
                    self.assign(target, value, scope)
            case "return":
                scope.returned.append(self.evaluate(step.value, scope))
            case "import" if step.name == "*":
                scope.stars.append(absolute(step.value.text, scope.module, scope.path))
            case "import":
                source = absolute(step.value.text, scope.module, scope.path)
                scope.names[step.name] = Imported(source)
            case "def":
                scope.names[step.name] = self._decorated(step, scope)
            case "class":
                scope.names[step.name] = self._class(step, scope)
            case "for":
                for value in operations.elements(self.force(self.evaluate(step.value, scope))):
                    self.assign(step.targets[0], value, scope)
                    self._run(step.body, scope)
            case "block":
                self._run(step.body, scope)
            case "except":
                # What a handler binds is only a fallback.
                fallback = Scope(scope.path, scope.module, scope)
                self._run(step.body, fallback)
                scope.names = fallback.names | scope.names
            case "if" if (
                not _is_main_guard(step.value) or self.name("__name__", scope) == "__main__"
            ):
                self.evaluate(step.value, scope)
                scope.branches += 1
                self._run(step.body, scope)
                scope.branches -= 1

    def _decorated(self, step: Step, scope: Scope) -> Value:
        origin = self.origin
        value: Value = Function(step, scope, origin)
        for decorator in reversed(step.targets):
            callee = self.force(self.evaluate(decorator, scope), cheaply=True)
            if isinstance(callee, Native):
                self.understood.add(id(decorator))
            result = self.call(callee, Call(origin, [value]))
            if result is not UNKNOWN and not isinstance(result, Instance):
                value = result
            elif isinstance(value, Function):
                value.is_altered = True
        return value

    def _class(self, step: Step, scope: Scope) -> Class:
        body = Scope(scope.path, scope.module, scope)
        made = Class(step.name, self.evaluate(step.value, scope), body.names, self.origin)
        self._run(step.body, body)
        made.members = body.names
        for member in body.names.values():
            if isinstance(member, Function) and member.scope is body:
                member.owner, member.scope = made, scope
        return made


def absolute(dotted: str, module: str, path: str) -> str:
    """A dotted name with its leading dots resolved."""
    level = len(dotted) - len(dotted.lstrip("."))
    if not level:
        return dotted.rstrip(".")
    parts = module.split(".") + ["__init__"] * path.endswith("__init__.py")
    return ".".join([*parts[:-level], dotted[level:]]).strip(".")


def _is_main_guard(test: Expr) -> bool:
    return test.text == "==" and any(part.is_name("__name__") for part in test.parts)
