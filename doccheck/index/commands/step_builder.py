"""Turns parsed statements into steps."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from doccheck.index.commands.trace_steps import ModuleSteps, Step
from doccheck.index.project import FactReader
from doccheck.syntax.expressions import OTHER, Expr
from doccheck.syntax.located import LineTable
from doccheck.syntax.statements import Parts

if TYPE_CHECKING:
    from doccheck.syntax.python_source import Statement


def read_steps(text: str, path: str = "") -> ModuleSteps:
    from doccheck.syntax.python_source import parse_module

    builder = _Builder(text)
    return ModuleSteps(builder.steps(parse_module(text).body), builder.places)


STEPS = FactReader("steps", ModuleSteps, read_steps)


class _Builder:
    def __init__(self, text: str) -> None:
        self.places: list[tuple[int, int]] = []
        self._lines = LineTable(text)

    def steps(self, statements: list["Statement"]) -> list[Step]:
        return [step for statement in statements for step in self._steps_of(statement)]

    def _steps_of(self, statement: "Statement") -> Iterator[Step]:
        place = len(self.places)
        self.places.append((self._lines.line(statement.first), self._lines.line(statement.end - 1)))
        body, parts = self.steps(statement.body), statement.parts
        value = parts.value or OTHER
        match statement.kind:
            case "import":
                for name, source in _imports(parts):
                    yield Step("import", place, name, Expr("name", source))
            case "class":
                bases = tuple(base for base in parts.bases if base.kind != "keyword")
                value = Expr("tuple", "", bases)
                yield Step("class", place, statement.name, value, parts.decorators, body)
            case "def":
                body[:0] = _parameters(parts, place)
                yield Step("def", place, statement.name, OTHER, parts.decorators, body)
            case "assign" if parts.value:
                yield Step("run", place, "", value, parts.targets)
            case "augment":
                result = Expr("operator", parts.operator, (*parts.targets, value))
                yield Step("run", place, "", result, parts.targets)
            case "expression" | "raise" if value.kind not in ("str", "bytes", "template"):
                yield Step("run", place, "", value)
            case "return":
                yield Step("return", place, "", value)
            case "for":
                yield Step("for", place, "", value, parts.targets, body)
            case "with":
                for manager, target in parts.items:
                    targets = (target,) if target else ()
                    yield Step("run", place, "", Expr("other", "", (manager,)), targets)
                yield Step("block", place, body=body)
            case "except":
                yield Step("except", place, body=body)
            case "try" | "finally":
                yield Step("block", place, body=body)
            case _ if body:
                yield Step("if", place, "", value, (), body)


def _parameters(function: Parts, place: int) -> Iterator[Step]:
    for name, kind, annotation, default in function.parameters:
        stars = kind if kind in ("*", "**") else ""
        value = default or Expr("ellipsis")
        yield Step("parameter", place, stars + name, value, (annotation or OTHER,))


def _imports(parts: Parts) -> Iterator[tuple[str, str]]:
    """Each name that is bound, with the dotted name of what it is bound to."""
    prefix = f"{parts.origin}." if parts.module else parts.origin
    if not parts.aliases:
        yield "*", prefix
    for alias in parts.aliases:
        yield alias.bound, prefix + ((alias.name.dotted or "") if alias.renamed else alias.bound)
