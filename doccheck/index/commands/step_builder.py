"""Turns parsed statements into steps."""

from collections.abc import Iterator
from typing import Any

import libcst as cst

from doccheck.index.commands.trace_steps import Outline, Step
from doccheck.syntax.expressions import OTHER, Expr
from doccheck.syntax.from_cst import to_expr
from doccheck.syntax.located import LineTable
from doccheck.syntax.python_source import Statement, parse_module


def outline_of(text: str) -> Outline:
    outliner = _Outliner(text)
    return Outline(outliner.steps(outliner.source.body), outliner.places)


def _optional(node: Any) -> Expr:
    return OTHER if node is None else to_expr(node)


class _Outliner:
    def __init__(self, text: str) -> None:
        self.source = parse_module(text)
        self.places: list[tuple[int, int]] = []
        self._lines = LineTable(text)

    def steps(self, statements: list[Statement]) -> list[Step]:
        return [step for statement in statements for step in self._steps_of(statement)]

    def _steps_of(self, statement: Statement) -> Iterator[Step]:
        place = len(self.places)
        self.places.append((self._lines.line(statement.first), self._lines.line(statement.end - 1)))
        body = self.steps(statement.body)
        match node := statement.node:
            case cst.Import() | cst.ImportFrom():
                for name, source in _imports(node):
                    yield Step("import", place, name, Expr("name", source))
            case cst.FunctionDef() | cst.ClassDef():
                decorators = tuple(to_expr(each.decorator) for each in node.decorators)
                if isinstance(node, cst.ClassDef):
                    bases = Expr("tuple", "", tuple(map(to_expr, node.bases)))
                    yield Step("class", place, node.name.value, bases, decorators, body)
                else:
                    body[:0] = self._parameters(statement, place)
                    yield Step("def", place, node.name.value, OTHER, decorators, body)
            case cst.Assign():
                targets = tuple(to_expr(each.target) for each in node.targets)
                yield Step("run", place, "", to_expr(node.value), targets)
            case cst.AnnAssign(value=cst.BaseExpression() as value):
                yield Step("run", place, "", to_expr(value), (to_expr(node.target),))
            case cst.AugAssign():
                target = to_expr(node.target)
                symbol = "+" if isinstance(node.operator, cst.AddAssign) else "?"
                result = Expr("operator", symbol, (target, to_expr(node.value)))
                yield Step("run", place, "", result, (target,))
            case cst.Expr() if not isinstance(node.value, cst.BaseString):
                yield Step("run", place, "", to_expr(node.value))
            case cst.Raise():
                yield Step("run", place, "", _optional(node.exc))
            case cst.Return():
                yield Step("return", place, "", _optional(node.value))
            case cst.For():
                yield Step("for", place, "", to_expr(node.iter), (to_expr(node.target),), body)
            case cst.With():
                for item in node.items:
                    names = (to_expr(item.asname.name),) if item.asname else ()
                    yield Step("run", place, "", Expr("other", "", (to_expr(item.item),)), names)
                yield Step("block", place, body=body)
            case cst.ExceptHandler():
                yield Step("except", place, body=body)
            case cst.Try() | cst.Finally():
                yield Step("block", place, body=body)
            case _ if body:
                yield Step("if", place, "", _optional(getattr(node, "test", None)), (), body)

    def _parameters(self, function: Statement, place: int) -> Iterator[Step]:
        for param, kind, _ in self.source.parameters(function):
            stars = kind if kind in ("*", "**") else ""
            annotation = _optional(param.annotation and param.annotation.annotation)
            default = to_expr(param.default) if param.default else Expr("ellipsis")
            yield Step("parameter", place, stars + param.name.value, default, (annotation,))


def _imports(node: cst.Import | cst.ImportFrom) -> Iterator[tuple[str, str]]:
    """Each name that is bound, with the dotted name of what it is bound to."""
    prefix = ""
    if isinstance(node, cst.ImportFrom):
        prefix = "." * len(node.relative) + (
            f"{to_expr(node.module).dotted}." if node.module else ""
        )
    if isinstance(node.names, cst.ImportStar):
        yield "*", prefix
        return
    for alias in node.names:
        dotted = to_expr(alias.name).dotted or ""
        if alias.asname:
            yield to_expr(alias.asname.name).text, prefix + dotted
        else:
            yield dotted.partition(".")[0], prefix + dotted.partition(".")[0]
