"""Turns libcst's expressions into `Expr`, and its statements into `Parts`."""

import re
import warnings
from collections.abc import Iterable
from typing import Any

import libcst as cst

from doccheck.syntax.expressions import OTHER, Expr
from doccheck.syntax.statements import Alias, Param, Parts

MAX_DEPTH = 30
"""Anything deeper becomes `other`, which keeps every later recursion short."""

_SYMBOLS = {
    "Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/", "FloorDivide": "//",
    "Modulo": "%", "Power": "**", "LeftShift": "<<", "RightShift": ">>", "BitOr": "|",
    "BitAnd": "&", "BitXor": "^", "MatrixMultiply": "@", "Minus": "-", "Plus": "+",
    "BitInvert": "~", "Not": "not ", "And": "and", "Or": "or", "Equal": "==", "NotEqual": "!=",
    "LessThan": "<", "LessThanEqual": "<=", "GreaterThan": ">", "GreaterThanEqual": ">=",
    "In": "in", "NotIn": "not in", "Is": "is", "IsNot": "is not",
}  # fmt: skip
_COMPREHENSIONS = {"ListComp": "list", "SetComp": "set", "GeneratorExp": "generator"}


class Cursor:
    """Places the names and literals of some code, when asked for them in the order written."""

    def __init__(self, code: str, position: int) -> None:
        self._code, self._position = code, position

    def advance(self, token: str) -> int:
        at = self._code.find(token, self._position)
        while at > 0 and token.isidentifier() and self._is_part_of_word(at, at + len(token)):
            at = self._code.find(token, at + 1)
        if at >= 0:
            self._position = at + len(token)
        return at

    def _is_part_of_word(self, start: int, end: int) -> bool:
        return re.search(r"\w", self._code[start - 1] + self._code[end : end + 1]) is not None


def to_parts(node: Any, cursor: Cursor | None = None) -> Parts:
    """The expressions are converted in the order written, which is what a cursor needs."""

    def one(child: Any) -> Expr | None:
        return None if child is None else to_expr(child, cursor)

    def each(children: Iterable[Any]) -> tuple[Expr, ...]:
        return tuple(to_expr(child, cursor) for child in children)

    def annotation(child: cst.Annotation | None) -> Expr | None:
        return one(child and child.annotation)

    def renamed(child: Any) -> Expr | None:
        return one(child.asname and child.asname.name)

    match node:
        case cst.FunctionDef() | cst.ClassDef():
            parts = Parts(decorators=each(child.decorator for child in node.decorators))
            one(node.name)
            if isinstance(node, cst.ClassDef):
                parts.bases = each((*node.bases, *node.keywords))
                return parts
            parts.parameters = tuple(
                Param(to_expr(p.name, cursor).text, kind, annotation(p.annotation), one(p.default))
                for p, kind in _parameters(node.params)
            )
            parts.annotation, parts.is_async = annotation(node.returns), bool(node.asynchronous)
            return parts
        case cst.Import() | cst.ImportFrom() | cst.LazyImport() | cst.LazyImportFrom():
            parts = Parts(
                module=one(getattr(node, "module", None)), level=len(getattr(node, "relative", ()))
            )
            for alias in () if isinstance(node.names, cst.ImportStar) else node.names:
                name, new_name = to_expr(alias.name, cursor), renamed(alias)
                parts.aliases += (Alias(name, new_name.text if new_name else None),)
            return parts
        case cst.Assign():
            return Parts(each(child.target for child in node.targets), value=one(node.value))
        case cst.AnnAssign():
            return Parts(each([node.target]), annotation(node.annotation), one(node.value))
        case cst.AugAssign():
            return Parts(each([node.target]), value=one(node.value), operator=_symbol(node))
        case cst.TypeAlias():
            return Parts(each([node.name]), value=one(node.value))
        case cst.For():
            return Parts(each([node.target]), value=one(node.iter))
        case cst.With():
            return Parts(items=tuple((to_expr(i.item, cursor), renamed(i)) for i in node.items))
        case cst.ExceptHandler() | cst.ExceptStarHandler():
            caught = one(node.type)
            return Parts(each([node.name.name] if node.name else []), value=caught)
    children = (getattr(node, name, None) for name in ("test", "subject", "value", "exc"))
    return Parts(value=one(next(filter(None, children), None)))


def string_literals(node: cst.CSTNode) -> list[tuple[str, str]]:
    """The prefix and the source of each piece, if a statement is nothing but a plain string."""
    pieces = _adjacent_strings(node.value) if isinstance(node, cst.Expr) else []
    if all(isinstance(piece, cst.SimpleString) and "b" not in piece.prefix for piece in pieces):
        return [(piece.prefix, piece.value) for piece in pieces]
    return []


def to_expr(node: cst.CSTNode, cursor: Cursor | None = None) -> Expr:
    return _convert(node, cursor, 0)


def _convert(node: Any, cursor: Cursor | None, depth: int) -> Expr:
    kind = type(node).__name__
    if kind == "Name":
        return Expr("name", node.value, (), _at(node.value, cursor))
    if depth > MAX_DEPTH:
        return OTHER

    def each(nodes: Iterable[Any]) -> tuple[Expr, ...]:
        return tuple([_convert(child, cursor, depth + 1) for child in nodes if child is not None])

    match kind:
        case "Attribute":
            parts = each([node.value])
            return Expr("attr", node.attr.value, parts, _at(node.attr.value, cursor))
        case "Call":
            return Expr("call", "", each([node.func, *node.args]))
        case "Arg" if node.keyword:
            at = _at(node.keyword.value, cursor)
            return Expr("keyword", node.keyword.value, each([node.value]), at)
        case "Arg" if node.star:
            return Expr("star", node.star, each([node.value]))
        case "Arg" | "Element" | "Index":
            return _convert(node.value, cursor, depth)
        case "SimpleString":
            return _string(node, _at(node.value, cursor))
        case "Integer" | "Float" | "Imaginary":
            return Expr("number", node.value, (), _at(node.value, cursor))
        case "Subscript":
            return Expr("index", "", each([node.value, *(item.slice for item in node.slice)]))
        case "List" | "Tuple" | "Set" | "Dict":
            return Expr(kind.lower(), "", each(node.elements))
        case "DictElement":
            return Expr("pair", "", each([node.key, node.value]))
        case "StarredElement" | "StarredDictElement":
            return Expr("star", "*" if kind == "StarredElement" else "**", each([node.value]))
        case "BinaryOperation" | "BooleanOperation":
            return Expr("operator", _symbol(node), each([node.left, node.right]))
        case "UnaryOperation":
            return Expr("operator", _symbol(node), each([node.expression]))
        case "Comparison":
            operands = [node.left, *(target.comparator for target in node.comparisons)]
            return Expr("operator", _symbol(node.comparisons[0]), each(operands))
        case "ConcatenatedString":
            pieces = each(_adjacent_strings(node))
            if all(piece.kind == "str" for piece in pieces):
                return Expr("str", "".join(piece.text for piece in pieces), (), pieces[0].at)
            return Expr("other" if pieces[0].kind == "bytes" else "template", "", pieces)
        case "FormattedString":
            _at(node.start, cursor)
            return Expr("template", "", each(node.parts))
        case "FormattedStringText":
            return Expr("str", node.value, (), _at(node.value, cursor))
        case "FormattedStringExpression":
            return _convert(node.expression, cursor, depth)
        case "IfExp":
            return Expr("choice", "", each([node.body, node.test, node.orelse]))
        case "ListComp" | "SetComp" | "GeneratorExp":
            return Expr("comprehension", _COMPREHENSIONS[kind], each([node.elt, *_loops(node)]))
        case "DictComp":
            pair = Expr("pair", "", each([node.key, node.value]))
            return Expr("comprehension", "dict", (pair, *each(_loops(node))))
        case "CompFor":
            return Expr(
                "for", "", each([node.target, node.iter, *(test.test for test in node.ifs)])
            )
        case "Lambda":
            names = [param.name for param, _ in _parameters(node.params)]
            return Expr("lambda", ",".join(name.text for name in each(names)), each([node.body]))
        case "NamedExpr":
            return Expr("assign", "", each([node.target, node.value]))
        case "Await":
            return Expr("await", "", each([node.expression]))
        case "Yield":
            return Expr("yield", "", each([getattr(node.value, "item", node.value)]))
        case "Slice":
            return Expr("other", "", each([node.lower, node.upper, node.step]))
        case "Ellipsis":
            return Expr("ellipsis", "", (), _at("...", cursor))
    return OTHER


def _parameters(params: cst.Parameters) -> list[tuple[cst.Param, str]]:
    groups = {
        "positional-only": params.posonly_params,
        "ordinary": params.params,
        "*": [params.star_arg] if isinstance(params.star_arg, cst.Param) else [],
        "keyword-only": params.kwonly_params,
        "**": [params.star_kwarg] if params.star_kwarg else [],
    }
    return [(param, kind) for kind, group in groups.items() for param in group]


def _at(token: str, cursor: Cursor | None) -> int:
    return cursor.advance(token) if cursor else -1


def _symbol(node: Any) -> str:
    return _SYMBOLS.get(type(node.operator).__name__.removesuffix("Assign"), "?")


def _string(node: cst.SimpleString, at: int) -> Expr:
    if "b" in node.prefix:
        return Expr("bytes", node.value, (), at)
    value = node.raw_value
    if "\\" in value and "r" not in node.prefix:
        try:
            with warnings.catch_warnings(action="ignore"):
                value = str(node.evaluated_value).encode("utf-8", "replace").decode("utf-8")
        except (SyntaxError, ValueError):
            return OTHER
    return Expr("str", value, (), at)


def _adjacent_strings(node: Any) -> list[Any]:
    pieces = []
    while isinstance(node, cst.ConcatenatedString):
        pieces.append(node.left)
        node = node.right
    return [*pieces, node]


def _loops(comprehension: Any) -> list[cst.CompFor]:
    loops = [comprehension.for_in]
    while loops[-1].inner_for_in:
        loops.append(loops[-1].inner_for_in)
    return loops
