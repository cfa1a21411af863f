"""The built-in type that an expression plainly has."""

from doccheck.syntax.expressions import Expr

_BUILT_BY = {name: name for name in "list dict set frozenset tuple str bool int float".split()}
_BUILT_BY |= {"sorted": "list", "len": "int", "isinstance": "bool", "all": "bool", "any": "bool"}
_COMPARISONS = ("is", "is not", "in", "not in", "not ")


def literal_type(value: Expr) -> str:
    """`?` where it isn't plain."""
    match value.kind:
        case "name":
            return {"None": "None", "True": "bool", "False": "bool"}.get(value.text, "?")
        case "list" | "dict" | "set" | "tuple" | "str" | "bytes":
            return value.kind
        case "template":
            return "str"
        case "comprehension":
            return value.text
        case "number":
            return type(number).__name__ if (number := value.number) is not None else "?"
        case "operator" if value.text in _COMPARISONS:
            return "bool"
        case "call" if value.parts[0].kind == "name":
            return _BUILT_BY.get(value.parts[0].text, "?")
    return "?"
