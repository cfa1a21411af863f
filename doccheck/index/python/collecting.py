"""Collects a module's definitions from its statements."""

import re
from collections.abc import Iterator
from itertools import pairwise

from doccheck.index.python.bodies import read_body
from doccheck.index.python.facts import Definition, Module, Parameter, Position
from doccheck.index.python.lazy_modules import handed_names, read_lazy_names
from doccheck.patterns import regex
from doccheck.syntax.expressions import OTHER, Expr
from doccheck.syntax.located import LineTable
from doccheck.syntax.python_source import (
    PythonSource,
    Statement,
    parse_expression,
    parse_module,
    walk,
)

Names = dict[str, list[Definition]]

MAX_VALUE_NODES = 400
_WRITES_GLOBALS = regex(
    r"\b(?:globals|locals|vars)\(\)\s*(?:\[[^\]]*\]\s*=(?!=)|\.(?:update|setdefault))"
    r"|[=(,]\s*globals\(\)\s*[,)\n]|^[ \t]{0,8}exec\(|^\w+\(locals\(\)\)$"
    r"|\b_?sys\.modules\[__(?:name|package)__",
    re.MULTILINE,
)
_HANDS_GLOBALS = regex(r"^(\w+)\(((?:[\w.]+, )*)globals\(\)\)$", re.MULTILINE)
_FILLED = regex(r'(?<![\w.])setattr\((\w+),\s*+(?!"+,)')
_GLOBAL = regex(r"^[ \t]+global +([\w, ]+)", re.MULTILINE)
_FOR_TYPE_CHECKERS = regex(r"if (?:\w+\.)?TYPE_CHECKING:")
_FAILED_IMPORT = regex(r"except\b.*\b(?:Import|ModuleNotFound)Error\b")
_MADE_ANEW = regex(r"(\w+) = .*\.__new__\(")
_ADDS_EXPORT = regex(r"\b__all__\.append\(\w")
_MAKES_CLASS = regex(
    r"\btype\.__new__\(|\bnew_class\(|(?<![\w.])type\([^()]*,|\Areturn [A-Z]\w*\(cls\b"
)
_WRITES_LOCALS = regex(r"\b(?:locals|vars)\(\)|\bexec\(")


def collect(text: str) -> Module:
    source = parse_module(text)
    collector = _Collector(source)
    module = collector.module
    module.names = collector.scope(source.body)
    module.is_dynamic = _writes_globals(source.lexed.masked)
    if module.is_dynamic and not _writes_globals(_HANDS_GLOBALS.sub("", source.lexed.masked)):
        calls = _HANDS_GLOBALS.findall(source.lexed.masked)
        module.globals_handed_to = tuple((callee, before.count(",")) for callee, before in calls)
        module.is_dynamic = False
    module.is_dynamic |= "sys.modules[" in text and any(
        source.code(statement).startswith("sys.modules[") for statement in walk(source.body)
    )
    for filled in _FILLED.findall(source.lexed.masked) if "setattr(" in text else ():
        for definition in module.names.get(filled, ()):
            definition.is_dynamic = True
    module.extends_path = "__path__" in module.names or "declare_namespace" in source.lexed.masked
    for declared in _GLOBAL.finditer(source.lexed.masked) if "global " in text else ():
        for name in re.findall(r"\w+", declared[1]):
            place = collector.place(name, declared.start(1), declared.end(), declared.end())
            module.names.setdefault(name, []).append(Definition("variable", name, place))
    _read_exports(source, module)
    read_lazy_names(source, module)
    module.handed_names = handed_names(source)
    return module


def _writes_globals(code: str) -> bool:
    signs = ("globals()", "locals()", "vars()", "exec(", "sys.modules[")
    return any(sign in code for sign in signs) and _WRITES_GLOBALS.search(code) is not None


class _Collector:
    def __init__(self, source: PythonSource) -> None:
        self.module = Module()
        self._source = source
        self._lines = LineTable(source.text)

    def place(self, name: str, start: int, end: int, last: int, first: int | None = None) -> int:
        at = self._source.find_name(name, start, end)
        span = self._lines.span(at, at)
        first_line = self._lines.line(start if first is None else first)
        self.module.places.append(
            Position(span.line, span.column, first_line, self._lines.line(last))
        )
        return len(self.module.places) - 1

    def scope(self, body: list[Statement]) -> Names:
        names: Names = {}
        fallbacks = {id(each) for clause in self._fallbacks(body) for each in walk(clause.body)}
        for statement in walk(body):
            for definition in self._bindings(statement):
                definition.is_fallback = id(statement) in fallbacks
                names.setdefault(definition.name, []).append(definition)
        return names

    def _fallbacks(self, body: list[Statement]) -> Iterator[Statement]:
        for before, clause in pairwise(body):
            if clause.body and before.body:
                header, above = self._source.code(clause), self._source.code(before)
                is_for_running = header.startswith("else") and _FOR_TYPE_CHECKERS.match(above)
                if is_for_running or _FAILED_IMPORT.match(header):
                    yield clause

    def _bindings(self, statement: Statement) -> Iterator[Definition]:
        if statement.kind == "def":
            yield self._function(statement)
        elif statement.kind == "class":
            yield self._class(statement)
        elif statement.kind == "import":
            yield from self._imports(statement)
        else:
            for target, value, annotation in _assignments(statement):
                if target.kind == "name":
                    yield self._variable(statement, target.text, value, annotation)

    def _at(self, statement: Statement, name: str) -> int:
        return self.place(name, statement.start, statement.end, statement.last, statement.first)

    def _variable(
        self, statement: Statement, name: str, value: Expr | None, annotation: Expr | None
    ) -> Definition:
        return Definition("variable", name, self._at(statement, name), annotation, value)

    def _imports(self, statement: Statement) -> Iterator[Definition]:
        origin = statement.parts.origin
        if not statement.parts.aliases:
            self.module.stars += (origin,)
        for alias in statement.parts.aliases:
            imported, name = alias.name.dotted or "", alias.bound
            module = origin or (imported if alias.renamed else name)
            place = self._at(statement, name)
            yield Definition("import", name, place, module=module, imported=origin and imported)

    def _function(self, statement: Statement) -> Definition:
        name, parts = statement.name, statement.parts
        function = Definition("function", name, self._at(statement, name), is_async=parts.is_async)
        function.decorators = tuple(map(_bounded, parts.decorators))
        function.annotation = _annotation(parts.annotation)
        function.parameters = tuple(
            Parameter(
                param.name,
                self.place(param.name, at, statement.end, at),
                param.kind,
                _bounded(param.default) if param.default else None,
                _annotation(param.annotation),
            )
            for param, at in self._source.parameters(statement)
        )
        nested = [inner for inner in walk(statement.body) if inner.kind in ("def", "class")]
        function.members = self.scope(nested)
        function.body = read_body(self._source, statement, function)
        return function

    def _class(self, statement: Statement) -> Definition:
        owner = Definition("class", statement.name, self._at(statement, statement.name))
        owner.decorators = tuple(map(_bounded, statement.parts.decorators))
        owner.bases = tuple(map(_bounded, _plain_bases(statement.parts.bases)))
        owner.members = self.scope(statement.body)
        for member in walk(statement.body):
            if member.kind != "def":
                owner.is_dynamic |= _WRITES_LOCALS.search(self._source.code(member)) is not None
            elif member.parts.parameters:
                self._attributes(owner, member, member.body, member.parts.parameters[0].name)
                owner.is_dynamic |= member.name == "__new__" and self._makes_class(member)
                for made in self._objects_made(member) if member.name == "__new__" else ():
                    self._attributes(owner, member, member.body, made)
        methods = [
            m for name, found in owner.members.items() for m in found if name not in _COPIERS
        ]
        # A decorator that a class offers does its work in an inner function.
        offered = [m for m in methods if any(each.tail == "classmethod" for each in m.decorators)]
        methods += [inner for m in offered for found in m.members.values() for inner in found]
        owner.is_dynamic |= any(m.body and m.body.sets_any_attribute for m in methods)
        for slots in owner.members.get("__slots__", ()):
            for slot in (slots.value or OTHER).walk():
                if slot.kind == "str":
                    owner.attributes.setdefault(
                        slot.text, [Definition("variable", slot.text, slots.place)]
                    )
        return owner

    def _makes_class(self, method: Statement) -> bool:
        return any(_MAKES_CLASS.search(self._source.code(each)) for each in walk(method.body))

    def _objects_made(self, method: Statement) -> set[str]:
        """The variables that hold the result of another `__new__`."""
        codes = map(self._source.code, walk(method.body))
        return {match[1] for code in codes if (match := _MADE_ANEW.match(code))}

    def _attributes(
        self, owner: Definition, method: Statement, body: list[Statement], own: str
    ) -> None:
        for statement in body:
            self._attributes(owner, method, statement.body, own)
            code = self._source.code(statement)
            # What stands after the last `=` of a lone assignment is no target.
            if f"{own}." not in (code.rpartition("=")[0] if _is_plain(statement, code) else code):
                continue
            for target, value, annotation in _assignments(statement):
                if target.kind == "attr" and target.parts[0].is_name(own):
                    annotation = annotation or _type_of_parameter(method, value)
                    # Only what tells the type is kept, so that editing a method changes few facts.
                    made_by = (
                        Expr("call", "", value.parts[:1])
                        if value and value.kind == "call"
                        else None
                    )
                    kept = value if value and value.is_name("None") else made_by
                    variable = self._variable(statement, target.text, kept, annotation)
                    owner.attributes.setdefault(target.text, []).append(variable)


_COPIERS = frozenset(
    [
        "__setattr__",
        "__delattr__",
        "__setstate__",
        "__getstate__",
        "__copy__",
        "__deepcopy__",
        "__reduce__",
        "copy",
    ]
)
"""Methods that only pass on attributes which exist anyway."""


def _is_plain(statement: Statement, code: str) -> bool:
    return statement.kind == "assign" and "=" in code and ";" not in code


def _assignments(statement: Statement) -> Iterator[tuple[Expr, Expr | None, Expr | None]]:
    """Each target that a statement binds, with its value and its annotation where it has them."""
    if statement.kind not in ("assign", "alias", "augment", "for", "with"):
        return
    parts = statement.parts
    value = parts.value if statement.kind in ("assign", "alias") else OTHER
    for target in (*parts.targets, *(target for _, target in parts.items if target)):
        if target.kind in ("tuple", "list"):
            yield from ((part, OTHER, None) for part in _unpacked(target))
        elif target.kind in ("attr", "name"):
            yield target, _bounded(value) if value else None, _annotation(parts.annotation)


def _unpacked(target: Expr) -> Iterator[Expr]:
    if target.kind in ("tuple", "list", "star"):
        for part in target.parts:
            yield from _unpacked(part)
    else:
        yield target


def _type_of_parameter(method: Statement, value: Expr | None) -> Expr | None:
    named = (p for p in method.parts.parameters if p.kind not in ("*", "**"))
    return next((_annotation(p.annotation) for p in named if value and value.is_name(p.name)), None)


def _plain_bases(bases: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """As Python 3 writes them, where six or future give the class its metaclass."""
    if len(bases) == 1 and bases[0].kind == "call" and bases[0].tail == "with_metaclass":
        maker, *rest = bases[0].positional or (None,)
        return (*rest, Expr("keyword", "metaclass", (maker,))) if maker else bases
    return bases


def _bounded(expr: Expr) -> Expr:
    """Tables of data say nothing that a claim needs, and would fill the cache."""
    if len(expr.parts) > 1 and sum(1 for _ in expr.walk()) > MAX_VALUE_NODES:
        return Expr(expr.kind, "", (*expr.parts[:1], Expr("star", "**", (OTHER,))))
    return expr


def _annotation(written: Expr | None) -> Expr | None:
    return _unquoted(written) if written else None


def _unquoted(annotation: Expr) -> Expr:
    """With forward references parsed, and `Doc("...")` dropped."""
    if annotation.kind == "str":
        is_plain = len(annotation.text) < 200 and re.fullmatch(r"[\w\s.,|\[\]]+", annotation.text)
        return (parse_expression(annotation.text.strip()) if is_plain else None) or OTHER
    if annotation.tail == "Annotated" and annotation.kind == "index":
        extras = [extra for extra in annotation.parts[2:] if extra.tail != "Doc"]
        return annotation._replace(
            parts=(annotation.parts[0], _unquoted(annotation.parts[1]), *extras)
        )
    if annotation.kind == "call" or annotation.tail == "Literal" or not annotation.parts:
        return annotation
    return annotation._replace(parts=tuple(map(_unquoted, annotation.parts)))


def _read_exports(source: PythonSource, module: Module) -> None:
    for statement in walk(source.body):
        if not source.code(statement).startswith("__all__"):
            continue
        listed = statement.parts.value or Expr("list")
        module.exports = (
            *(module.exports or ()),
            *(part.text for part in listed.walk() if part.kind == "str"),
        )
        is_literal = listed.kind in ("list", "tuple") and all(
            part.kind == "str" for part in listed.parts
        )
        module.exports_are_partial |= not is_literal
    module.exports_are_partial |= _ADDS_EXPORT.search(source.lexed.masked) is not None
