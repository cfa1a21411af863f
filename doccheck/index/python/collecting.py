"""Collects a module's definitions from its statements."""

import re
from collections.abc import Iterator

import libcst as cst

from doccheck.index.python.bodies import read_body
from doccheck.index.python.facts import Definition, Module, Parameter, Position
from doccheck.index.python.lazy_modules import read_lazy_names
from doccheck.patterns import regex
from doccheck.syntax.expressions import OTHER, Expr
from doccheck.syntax.from_cst import to_expr
from doccheck.syntax.located import LineTable
from doccheck.syntax.python_source import PythonSource, Statement, parse_outline, walk

Names = dict[str, list[Definition]]

MAX_VALUE_NODES = 400
_WRITES_GLOBALS = regex(
    r"\b(?:globals|locals|vars)\(\)\s*(?:\[[^\]]*\]\s*=(?!=)|\.(?:update|setdefault))"
    r"|[=(,]\s*globals\(\)\s*[,)\n]|\bsys\.modules\[__name__\]|^[ \t]{0,8}exec\(",
    re.MULTILINE,
)
_WRITES_LOCALS = regex(r"\b(?:locals|vars)\(\)|\bexec\(")


def collect(text: str) -> Module:
    source = parse_outline(text)
    collector = _Collector(source)
    module = collector.module
    module.names = collector.scope(source.body)
    module.is_dynamic = _WRITES_GLOBALS.search(source.lexed.masked) is not None
    module.extends_path = "__path__" in module.names or "declare_namespace" in source.lexed.masked
    for declared in re.finditer(r"^[ \t]+global +([\w, ]+)", source.lexed.masked, re.MULTILINE):
        for name in re.findall(r"\w+", declared[1]):
            place = collector.place(name, declared.start(1), declared.end(), declared.end())
            module.names.setdefault(name, []).append(Definition("variable", name, place))
    _read_exports(source, module)
    read_lazy_names(source, module)
    return module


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
        for statement in walk(body):
            for definition in self._bindings(statement):
                names.setdefault(definition.name, []).append(definition)
        return names

    def _bindings(self, statement: Statement) -> Iterator[Definition]:
        node = statement.node
        if isinstance(node, cst.FunctionDef):
            yield self._function(statement, node)
        elif isinstance(node, cst.ClassDef):
            yield self._class(statement, node)
        elif isinstance(node, cst.Import | cst.ImportFrom):
            yield from self._imports(statement, node)
        else:
            for target, value, annotation in assignments(node):
                if target.kind == "name":
                    yield self._variable(statement, target.text, value, annotation)

    def _at(self, statement: Statement, name: str) -> int:
        return self.place(name, statement.start, statement.end, statement.last, statement.first)

    def _variable(
        self, statement: Statement, name: str, value: Expr | None, annotation: Expr | None
    ) -> Definition:
        return Definition("variable", name, self._at(statement, name), annotation, value)

    def _imports(
        self, statement: Statement, node: cst.Import | cst.ImportFrom
    ) -> Iterator[Definition]:
        origin = ""
        if isinstance(node, cst.ImportFrom):
            origin = "." * len(node.relative) + (
                (to_expr(node.module).dotted or "") if node.module else ""
            )
        if isinstance(node.names, cst.ImportStar):
            self.module.stars += (origin,)
            return
        for alias in node.names:
            imported = to_expr(alias.name).dotted or ""
            renamed = to_expr(alias.asname.name).text if alias.asname else None
            name = renamed or imported.partition(".")[0]
            module, member = (origin, imported) if origin else (imported if renamed else name, "")
            yield Definition(
                "import", name, self._at(statement, name), module=module, imported=member
            )

    def _function(self, statement: Statement, node: cst.FunctionDef) -> Definition:
        name = node.name.value
        function = Definition(
            "function", name, self._at(statement, name), is_async=bool(node.asynchronous)
        )
        function.decorators = tuple(_bounded(decorator.decorator) for decorator in node.decorators)
        function.annotation = _annotation(node.returns)
        function.parameters = tuple(
            Parameter(
                param.name.value,
                self.place(param.name.value, at, statement.end, at),
                kind,
                _bounded(param.default) if param.default else None,
                _annotation(param.annotation),
            )
            for param, kind, at in self._source.parameters(statement)
        )
        nested = [
            s for s in walk(statement.body) if isinstance(s.node, cst.FunctionDef | cst.ClassDef)
        ]
        function.members = self.scope(nested)
        function.body = read_body(self._source, statement, function)
        return function

    def _class(self, statement: Statement, node: cst.ClassDef) -> Definition:
        name = node.name.value
        owner = Definition("class", name, self._at(statement, name))
        owner.decorators = tuple(_bounded(decorator.decorator) for decorator in node.decorators)
        owner.bases = tuple(_bounded(base) for base in (*node.bases, *node.keywords))
        owner.members = self.scope(statement.body)
        for member in walk(statement.body):
            if not isinstance(member.node, cst.FunctionDef):
                owner.is_dynamic |= _WRITES_LOCALS.search(self._source.code(member)) is not None
            elif own := next(self._source.parameters(member), None):
                self._attributes(owner, member, member.body, own[0].name.value)
        methods = [
            m for name, found in owner.members.items() for m in found if name not in _COPIERS
        ]
        owner.is_dynamic |= any(m.body and m.body.sets_any_attribute for m in methods)
        for slots in owner.members.get("__slots__", ()):
            for slot in (slots.value or OTHER).walk():
                if slot.kind == "str":
                    owner.attributes.setdefault(
                        slot.text, [Definition("variable", slot.text, slots.place)]
                    )
        return owner

    def _attributes(
        self, owner: Definition, method: Statement, body: list[Statement], own: str
    ) -> None:
        assert isinstance(method.node, cst.FunctionDef)
        for statement in body:
            self._attributes(owner, method, statement.body, own)
            if f"{own}." not in self._source.code(statement):
                continue
            for target, value, annotation in assignments(statement.node, attributes_only=True):
                if target.kind == "attr" and target.parts[0].is_name(own):
                    annotation = annotation or _type_of_parameter(method.node, value)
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


def assignments(
    node: cst.CSTNode, attributes_only: bool = False
) -> Iterator[tuple[Expr, Expr | None, Expr | None]]:
    """Each target that a statement binds, with its value and its annotation where it has them."""
    targets: list[cst.CSTNode] = []
    value = None
    if isinstance(node, cst.Assign):
        targets, value = [target.target for target in node.targets], node.value
    elif isinstance(node, cst.AnnAssign):
        targets, value = [node.target], node.value
    elif isinstance(node, cst.TypeAlias):
        targets, value = [node.name], node.value
    elif isinstance(node, cst.For | cst.AugAssign):
        targets = [node.target]
    elif isinstance(node, cst.With):
        targets = [item.asname.name for item in node.items if item.asname]
    for target in map(to_expr, targets):
        if target.kind in ("tuple", "list"):
            yield from ((part, OTHER, None) for part in _unpacked(target))
        elif target.kind == "attr" or (target.kind == "name" and not attributes_only):
            if isinstance(node, cst.AnnAssign):
                yield target, _bounded(value) if value else None, _annotation(node.annotation)
            else:
                yield target, _bounded(value) if value else OTHER, None


def _unpacked(target: Expr) -> Iterator[Expr]:
    if target.kind in ("tuple", "list", "star"):
        for part in target.parts:
            yield from _unpacked(part)
    else:
        yield target


def _type_of_parameter(method: cst.FunctionDef, value: Expr | None) -> Expr | None:
    params = (*method.params.params, *method.params.kwonly_params)
    return next(
        (_annotation(p.annotation) for p in params if value and value.is_name(p.name.value)), None
    )


def _bounded(node: cst.CSTNode) -> Expr:
    """Tables of data say nothing that a claim needs, and would fill the cache."""
    expr = to_expr(node)
    if len(expr.parts) > 1 and sum(1 for _ in expr.walk()) > MAX_VALUE_NODES:
        return Expr(expr.kind, "", (*expr.parts[:1], Expr("star", "**", (OTHER,))))
    return expr


def _annotation(node: cst.Annotation | None) -> Expr | None:
    return _unquoted(to_expr(node.annotation)) if node else None


def _unquoted(annotation: Expr) -> Expr:
    """With forward references parsed, and `Doc("...")` dropped."""
    if annotation.kind == "str":
        is_plain = len(annotation.text) < 200 and re.fullmatch(r"[\w\s.,|\[\]]+", annotation.text)
        try:
            return to_expr(cst.parse_expression(annotation.text.strip())) if is_plain else OTHER
        except cst.ParserSyntaxError:
            return OTHER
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
        value = getattr(statement.node, "value", None)
        listed = to_expr(value) if value else Expr("list")
        module.exports = (
            *(module.exports or ()),
            *(part.text for part in listed.walk() if part.kind == "str"),
        )
        is_literal = listed.kind in ("list", "tuple") and all(
            part.kind == "str" for part in listed.parts
        )
        module.exports_are_partial |= not is_literal
