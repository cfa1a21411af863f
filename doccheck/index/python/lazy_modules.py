"""Reads which names a module-level `__getattr__` can serve."""

import re

from doccheck.index.python.facts import Module
from doccheck.patterns import regex
from doccheck.syntax.expressions import Expr
from doccheck.syntax.python_source import PythonSource, Statement, walk

_SETS_HOOK = regex(r"\(?\s*__getattr__\b")
_OF_TABLES = ("dict", "list", "set", "tuple", "pair", "str")
_NOT_A_LOOK_UP = regex(r"(?:raise|import|from|else|warnings\.warn|warn|global)\b|\"+$")


def read_lazy_names(source: PythonSource, module: Module) -> None:
    """Sets `lazy_names` if the function only serves names from tables, and else `is_dynamic`."""
    hooks = module.names.get("__getattr__")
    if not hooks or (len(hooks) == 1 and _read_attached(source, module)):
        return
    functions = [
        statement
        for statement in walk(source.body)
        if statement.kind == "def" and statement.name == "__getattr__"
    ]
    if len(functions) != 1 or len(hooks) != 1 or not hooks[0].parameters:
        module.is_dynamic = True
        return
    function, asked = functions[0], hooks[0].parameters[0].name
    code = source.lexed.masked[function.end : function.last]
    consulted = re.findall(
        rf"\b{asked} +(?:not +)?in +(\w+)|\b(\w+)(?:\.get\(|\[){asked}\b(?!\] *=[^=])", code
    )
    tables = [module.names.get(first or second, []) for first, second in consulted]
    values = [definition.value for table in tables for definition in table]
    if (
        not _only_serves_listed(source, function, asked)
        or not all(tables)
        or not all(map(_is_table, values))
    ):
        module.is_dynamic = True
        return
    for value in filter(None, values):
        for item in value.parts:
            key = item.parts[0] if item.kind == "pair" else item
            module.lazy_hints[key.text] = tuple(
                part.text for part in item.walk() if part.kind == "str"
            )[1:]
    quoted = re.findall(r"""["'](\w+)["']""", source.text[function.end : function.last])
    module.lazy_names = tuple(sorted({*module.lazy_hints, *quoted}))
    # Caching a served name in `globals()` adds no other.
    module.is_dynamic &= "globals()" not in code


def _read_attached(source: PythonSource, module: Module) -> bool:
    """Whether a helper makes the function from tables alone, as `lazy_loader.attach` does."""
    assigned = (s for s in source.body if s.kind == "assign" and _SETS_HOOK.match(source.code(s)))
    call = next((statement.parts.value for statement in assigned), None)
    if call is None or call.kind != "call":
        return False
    given = (part.parts[0] if part.kind == "keyword" else part for part in call.parts[1:])
    tables = [
        _constant_table(source, module, each)
        for each in given
        if not each.is_name("__name__", "__package__")
    ]
    hints: dict[str, tuple[str, ...]] = {}
    for table in tables:
        if table is None or not (_is_table(table) or _is_empty(table)):
            return False
        for item in table.parts:
            # A tuple beside a name holds what is served under it, and a list further names.
            is_record = item.kind == "pair" and item.parts[1].kind == "tuple"
            if not is_record and any(part.kind not in _OF_TABLES for part in item.walk()):
                return False
            key, *beside = (part.text for part in item.walk() if part.kind == "str")
            hints[key] = tuple(beside)
            if item.kind == "pair" and item.parts[1].kind in ("list", "set"):
                hints |= dict.fromkeys(beside, (key,))
    if hints:
        module.lazy_hints, module.lazy_names = hints, tuple(sorted(hints))
    return bool(hints)


def _constant_table(source: PythonSource, module: Module, value: Expr) -> Expr | None:
    if value.kind != "name":
        return value
    # The module's facts have a large table only in part.
    values = [
        statement.parts.value
        for statement in source.body
        if statement.kind == "assign" and statement.parts.targets[0].is_name(value.text)
    ]
    is_sole = len(values) == len(module.names.get(value.text, ())) == 1
    may_grow = re.search(rf"\b{value.text}(?:\[|\.(?!items|keys|values))", source.lexed.masked)
    return values[0] if is_sole and not may_grow else None


def _is_empty(value: Expr) -> bool:
    return value.kind in ("dict", "list", "set", "tuple") and not value.parts


def handed_names(source: PythonSource) -> tuple[str, ...]:
    """The names in the tables of calls that are made for their effect, or are given `__name__`."""
    names: set[str] = set()
    for statement in walk(source.body):
        is_for_effect = statement.kind == "expression"
        if not is_for_effect and not (
            statement.kind == "assign" and "__name__" in source.code(statement)
        ):
            continue
        call = statement.parts.value
        for table in call.walk() if call and call.kind == "call" else ():
            if _is_table(table):
                names.update((item.parts[0] if item.parts else item).text for item in table.parts)
    return tuple(sorted(filter(str.isidentifier, names)))


def _is_table(value: Expr | None) -> bool:
    if value is None or value.kind not in ("dict", "list", "set", "tuple") or not value.parts:
        return False
    return all(
        (item.parts[0] if item.kind == "pair" else item).kind == "str" for item in value.parts
    )


def _only_serves_listed(source: PythonSource, function: Statement, asked: str) -> bool:
    """Whether every `return` stands under, or after, a test of the name against known ones."""
    is_test = re.compile(rf"\b{asked} +(?:==|!=|in|not in) ").search
    for statement in function.body:
        whole = source.lexed.masked[statement.start : statement.last]
        if re.search(rf"\w(?:\.get\(|\[){asked}\b", source.code(statement)):
            continue
        if is_test(source.code(statement)):
            is_denial = re.search(r"\b(?:not in|!=) ", source.code(statement))
            if is_denial and ("raise" in whole or "return" in whole):
                return "return" not in whole
        elif (
            "return" in whole
            and not re.search(rf"\w\[{asked}\]", whole)
            and not _NOT_A_LOOK_UP.match(whole)
        ):
            return False
    return function.body[-1].kind in ("raise", "except")
