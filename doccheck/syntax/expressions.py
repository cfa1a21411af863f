"""Python expressions as small plain values that can be compared, hashed and stored."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple


class Expr(NamedTuple):
    """One node.

    | `kind` | `text` | `parts` |
    |---|---|---|
    | `name` | the name, also `None`, `True` and `False` | |
    | `attr` | the attribute | the object |
    | `call` | | the callee, then the arguments |
    | `keyword` | an argument's name | its value |
    | `star` | `*` or `**` | what is unpacked |
    | `str`, `bytes`, `number` | a string's value, or else the source | |
    | `template` | | an f-string's `str` pieces and fields |
    | `index` | | the object, then the indices |
    | `list`, `tuple`, `set`, `dict` | | the elements; a dict's are of the kind `pair` |
    | `operator` | the symbol | the operands |
    | `choice` | | the value if true, the test, the value if false |
    | `comprehension` | what it builds | the element, then `for` parts: target, source, tests |
    | `lambda` | its parameters, with commas | the body |
    | `assign` | | the target and the value of `:=` |
    | `await`, `yield`, `ellipsis`, `other` | | whatever is inside |
    """

    kind: str
    text: str = ""
    parts: tuple["Expr", ...] = ()
    at: int = -1
    """The offset of a name, an attribute, a keyword or a literal, where one was asked for."""

    @property
    def dotted(self) -> str | None:
        """`a.b.c`, if that is all the expression is."""
        if self.kind == "name":
            return self.text
        base = self.parts[0].dotted if self.kind == "attr" else None
        return f"{base}.{self.text}" if base else None

    @property
    def tail(self) -> str:
        """The last name of `a.b`, `a.b(...)` or `a.b[...]`."""
        if self.kind in ("call", "index"):
            return self.parts[0].tail
        return self.text if self.kind in ("name", "attr") else ""

    @property
    def number(self) -> int | float | None:
        """The value of a real number, however it is spelt: `1_000`, `0xFF`, `1e3`."""
        if self.kind == "number":
            with suppress(ValueError):
                return int(self.text, 0)
            with suppress(ValueError):
                return float(self.text)
        return None

    @property
    def positional(self) -> list["Expr"]:
        """A call's arguments that have neither a keyword nor a star."""
        arguments = self.parts[1:] if self.kind == "call" else ()
        return [part for part in arguments if part.kind not in ("keyword", "star")]

    def keyword(self, name: str) -> "Expr | None":
        """The value of a call's keyword argument."""
        for part in self.parts:
            if part.kind == "keyword" and part.text == name:
                return part.parts[0]
        return None

    def is_name(self, *names: str) -> bool:
        return self.kind == "name" and self.text in names

    def walk(self) -> Iterator["Expr"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def render(self) -> str:
        """Source text for a message. What has no short form becomes `...`."""
        inner = [part.render() for part in self.parts]
        match self.kind:
            case "name" | "number" | "bytes":
                return self.text
            case "str":
                return json.dumps(self.text, ensure_ascii=False)
            case "attr":
                return f"{inner[0]}.{self.text}"
            case "call":
                return f"{inner[0]}({', '.join(inner[1:])})"
            case "index":
                return f"{inner[0]}[{', '.join(inner[1:])}]"
            case "keyword":
                return f"{self.text}={inner[0]}"
            case "pair":
                return ": ".join(inner)
            case "tuple" if len(inner) == 1:
                return f"({inner[0]},)"
            case "list" | "tuple" | "set" | "dict":
                brackets = {"list": "[]", "tuple": "()"}.get(self.kind, "{}")
                return brackets[0] + ", ".join(inner) + brackets[1]
            case "star" | "operator" if len(inner) == 1:
                return self.text + inner[0]
            case "operator":
                return f" {self.text} ".join(inner)
        return "..."


OTHER = Expr("other")


RECEIVERS = ("self", "cls")
"""The usual names of a method's first parameter."""
