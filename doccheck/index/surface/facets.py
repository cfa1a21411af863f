"""What the code says of an entry, in the pieces that a column of a table may repeat."""

from typing import NamedTuple

from doccheck.documents import is_python
from doccheck.index.project import Project, remembered
from doccheck.index.python.constants import Constant, constant, literal
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import Unknown
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.table import entries_in
from doccheck.syntax.brackets import Brackets
from doccheck.syntax.expressions import Expr
from doccheck.syntax.located import LineTable
from doccheck.syntax.python_lexer import lex

_DECLARED_BY_STRING = (Kind.FLAG, Kind.KEY, Kind.STRING, Kind.VARIABLE)


class Facet(NamedTuple):
    entry: Entry
    """The one in whose declaration it stands."""
    source: Expr
    value: Constant | None = None


@remembered
def facets_of(project: Project, entry: Entry) -> dict[str, Facet]:
    """By name: its type, its value or the arguments that declare it, and a class's attributes."""
    facets = {}
    if annotation := _parsed(entry.type):
        facets["type"] = Facet(entry, annotation)
    for value in filter(None, map(_parsed, (_declaration(project, entry), entry.value))):
        pieces = _pieces(value, _positions(project, entry, value))
        facets |= {name: _facet(project, entry, part) for name, part in pieces.items()}
    for inner in entries_in(project, entry.path) or () if entry.kind is Kind.CLASS else ():
        is_attribute = inner.kind is Kind.ATTRIBUTE and inner.owner == entry.qualified_name
        if is_attribute and (assigned := _parsed(inner.value)):
            facets[inner.name] = _facet(project, inner, assigned)
    return facets


def value_of(project: Project, entry: Entry) -> Facet | None:
    source = _parsed(entry.value)
    return _facet(project, entry, source) if source else None


def _declaration(project: Project, entry: Entry) -> str:
    """The call or the tuple that a name is given to as a string, as in `Setting("port", 80)`."""
    if entry.kind not in _DECLARED_BY_STRING or entry.span is None or not is_python(entry.path):
        return ""
    text, lines, brackets = _source(project, entry.path)
    start = lines.offset(entry.span.line, entry.span.column)
    group = brackets.around(start) if text[start - 1] in "\"'" else None
    if group is None or group.opener != "(" or not group.stops:
        return ""
    return text[group.start - len(group.callee.lstrip(".")) : group.stops[-1] + 1]


@remembered
def _source(project: Project, path: str) -> tuple[str, LineTable, Brackets]:
    text = project.text(path) or ""
    return text, LineTable(text), Brackets(lex(text).masked)


def _positions(project: Project, entry: Entry, value: Expr) -> list[str]:
    """The names of a call's positional parameters, if it calls something of the project's."""
    if not value.positional:
        return []
    signatures = signatures_of(project, evaluate(project, entry.path, value.parts[0]))
    slots = () if isinstance(signatures, Unknown) or not signatures else signatures[-1].slots
    return [slot.name for slot in slots if slot.takes_position]


def _pieces(value: Expr, positions: list[str]) -> dict[str, Expr]:
    pieces = {"value": value}
    for number, part in enumerate(value.positional or value.parts * (value.kind == "tuple")):
        pieces[positions[number] if number < len(positions) else f"value {number + 1}"] = part
    for part in value.parts:
        if part.kind == "keyword":
            pieces[part.text] = part.parts[0]
        elif part.kind == "pair" and part.parts[0].kind == "str":
            pieces[part.parts[0].text] = part.parts[1]
    return pieces


def _facet(project: Project, entry: Entry, source: Expr) -> Facet:
    value = constant(project, entry.path, source) if is_python(entry.path) else literal(source)
    return Facet(entry, source, value)


def _parsed(source: str) -> Expr | None:
    from doccheck.syntax.python_source import parse_expression

    return parse_expression(f"({source}\n)") if source else None
