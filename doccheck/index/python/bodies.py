"""Sums up what a function's body does. Statements are converted only if their text may matter."""

import re
from collections.abc import Collection, Iterator
from typing import Literal

from doccheck.index.python.facts import Body, Definition, Forward
from doccheck.index.python.literals import literal_type
from doccheck.patterns import regex
from doccheck.syntax.expressions import OTHER, Expr
from doccheck.syntax.python_lexer import squeezed
from doccheck.syntax.python_source import PythonSource, Statement, walk

_NO_OPERATION = regex(r'(?:[rRuU]?"+|pass|\.\.\.|raise NotImplementedError.*)\s*$', re.DOTALL)
_SETS_ANY = regex(
    r'setattr(?:__)?\((?:[^,()]+,\s*)?+(?!\s*")|__dict__\s*(?:\.update|\.setdefault|\[[^"]|=[^=])|vars\(\w+\)[.\[]'
    r"|(?m:= self\.__dict__$)"
)
_CALL_OR_INDEX = regex(r"[(\[](?<=[\w)\]].)(?<!\bisinstance.)(?<!\blen.)|[/%]|await\b(?<!\wawait)")
_TARGETS = regex(r"(?:async )?for\b.*?\bin\b|(?!with |async )[^=]*", re.DOTALL)
_WHOLE_NAME = regex(r"(?<![\w.\[])\w+\b(?![.\[(])")
_TESTED = regex(r"\b(\w+) (?:is (?:not )?None|or)\b|\b(?:if|not|and) (\w+)\b(?![.\[(])")
_AFTER_AS = regex(r"\bas (\w+)")
_DEPRECATES = regex(r"(?:Deprecat|Future|RemovedIn)\w*Warning")
_LONGEST_MESSAGE = 200


def read_body(source: PythonSource, function: Statement, definition: Definition) -> Body:
    statements = list(walk(function.body))
    # A body on the line of its `def` shares that line's text.
    inline = function.body[0].start == function.start
    header_end = source.code(function).rfind(":") + 1 if inline else 0
    codes = [source.code(statement)[header_end:].strip() for statement in statements]
    own_code = squeezed("\n".join(codes))
    body = Body(
        is_empty=all(_NO_OPERATION.match(code) for code in codes),
        unpacks_attribute="**self." in own_code,
        is_generator="yield" in own_code and re.search(r"\byield\b", own_code) is not None,
        raises=tuple(sorted({_raised(s) for s in statements if s.kind == "raise"})),
        sets_any_attribute=("setattr" in own_code or "__dict__" in own_code or "vars(" in own_code)
        and _SETS_ANY.search(own_code) is not None,
    )
    assigned = set(
        re.findall(
            r"\w+",
            " ".join(re.findall(r"^([\w, ()]+?)(?::[^=\n]+)? ?=(?!=)", own_code, re.MULTILINE)),
        )
    )
    body.rebound = tuple(p.name for p in definition.parameters if p.name in assigned)
    tested = {first or second for first, second in _TESTED.findall(own_code)}
    body.tested = tuple(p.name for p in definition.parameters if p.name in tested)
    returned = [s.parts.value or Expr("name", "None") for s in statements if s.kind == "return"]
    body.returns = tuple(
        sorted(
            {
                "?" if value.is_name(*body.rebound) else _plain_type(value, statements, codes)
                for value in returned
            }
        )
    )
    callees = {value.parts[0] if value.kind == "call" else OTHER for value in returned}
    if len(callees) == 1 and not definition.annotation and (callee := callees.pop()).dotted:
        body.returned_call = (
            callee if (callee.dotted or "").partition(".")[0] not in assigned else None
        )
    others = squeezed("\n".join(code for code in codes if not code.startswith("raise ")))
    body.calls_nothing = _CALL_OR_INDEX.search(others) is None
    body.messages = tuple(_messages(statements))
    body.swallows = _swallowed(source, function)
    body.deprecation = _deprecation(source, function) if "Warning" in own_code else ""
    body.among = dict(_checks(source, function, definition, body)) if " not in " in own_code else {}
    body.ends_by_raising = function.body[-1].kind == "raise"
    body.returns_inner = any(_may_give(value, definition.members) for value in returned)
    body.as_decorator = _decorating(definition, returned, body, own_code)
    for parameter in definition.parameters:
        if parameter.kind == "**":
            _read_keyword_use(source, function, parameter.name, body)
    return body


def _raised(statement: Statement) -> str:
    name = (statement.parts.value or OTHER).tail
    return name if name[:1].isupper() else "?"


def _messages(statements: list[Statement]) -> Iterator[tuple[str, str]]:
    for statement in statements:
        if statement.kind == "raise" and (error := statement.parts.value):
            pieces = [part.text.strip() for part in error.walk() if part.kind == "str"]
            if pieces:
                yield _raised(statement), " ".join(pieces)[:_LONGEST_MESSAGE]


def _checks(
    source: PythonSource, function: Statement, definition: Definition, body: Body
) -> Iterator[tuple[str, Expr]]:
    """Each `if name not in (...): raise` that comes before any `return`."""
    kept = {parameter.name for parameter in definition.parameters}.difference(body.rebound)
    for statement in function.body:
        if any(each.kind == "return" for each in walk([statement])):
            break
        is_check = source.code(statement).startswith("if ") and statement.body[-1].kind == "raise"
        test = statement.parts.value if is_check else None
        if test and test.kind == "operator" and test.text == "not in" and len(test.parts) == 2:
            name, listed = test.parts
            if name.is_name(*kept) and listed.kind in ("list", "tuple", "set"):
                yield name.text, listed


def _deprecation(source: PythonSource, function: Statement) -> str:
    for statement in function.body:
        if statement.body or statement.kind == "return":
            break
        is_warning = statement.kind == "expression" and _DEPRECATES.search(source.code(statement))
        if is_warning and (call := statement.parts.value) and call.tail == "warn":
            message = call.keyword("message") or next(iter(call.positional), OTHER)
            pieces = (part.text for part in message.walk() if part.kind == "str")
            return "".join(pieces)[:_LONGEST_MESSAGE]
    return ""


def _swallowed(source: PythonSource, function: Statement) -> tuple[str, ...]:
    handlers = [statement for statement in function.body if statement.kind == "except"]
    if not handlers or sum(statement.kind == "try" for statement in function.body) != 1:
        return ()
    # Even an attribute outside the `try` may be a property that raises.
    outside = (
        source.code(statement)
        for statement in walk([each for each in function.body if each.kind != "try"])
        if statement.kind != "except"
    )
    if any(re.search(r"[.(\[]|\braise\b", code) for code in outside):
        return ()
    caught = (handler.parts.value or OTHER for handler in handlers)
    return tuple(
        each.tail
        for value in caught
        for each in (value.parts if value.kind == "tuple" else [value])
    )


def _may_give(value: Expr, inner: Collection[str]) -> bool:
    """Whether a value is an inner definition or is made from one. Calling one gives neither."""
    if value.kind == "name":
        return value.text in inner
    parts = value.parts[1:] if value.kind == "call" else value.parts
    return any(part.is_name(*inner) for each in parts for part in each.walk())


def _plain_type(value: Expr, statements: list[Statement], codes: list[str]) -> str:
    if value.kind != "name" or value.text in ("None", "True", "False"):
        return literal_type(value)
    if value.text == "self":
        return "self"
    # A local variable has the type of its values, if nothing but plain assignments bind it.
    types = set()
    for statement, code in zip(statements, codes, strict=True):
        may_bind = value.text in code and statement.kind in ("assign", "for", "with")
        if may_bind and _binds(code, value.text):
            is_plain = statement.kind == "assign" and code.startswith(f"{value.text} = ")
            types.add(literal_type(statement.parts.value or OTHER) if is_plain else "?")
    return types.pop() if len(types) == 1 else "?"


def _binds(code: str, name: str) -> bool:
    targets = _TARGETS.match(code)
    bound = _WHOLE_NAME.findall(targets[0]) if targets else []
    return name in bound or name in _AFTER_AS.findall(code)


def _decorating(
    function: Definition, returned: list[Expr], body: Body, code: str
) -> Literal["", "keeps", "makes"]:
    names = {_without_cast(value) for value in returned}
    if not names or None in names:
        return ""
    wrapped = function.parameters[0].name if function.parameters else None

    def keeps(name: str | None) -> bool:
        if name == wrapped or (name and wrapped and _is_alias(name, wrapped, code)):
            return wrapped not in body.rebound
        inner = function.members.get(name or "", [])
        return bool(inner) and all(_passes_through(wrapper, wrapped) for wrapper in inner)

    if all(map(keeps, names)):
        return "keeps"
    made = [inner for name in names for inner in function.members.get(name or "", [function])]
    return (
        "makes" if all(inner.body and inner.body.as_decorator == "keeps" for inner in made) else ""
    )


def _is_alias(name: str, real: str, code: str) -> bool:
    """Whether a variable is only ever set to another, perhaps for a type checker's sake."""
    if f"{name} = " not in code:
        return False
    values = re.findall(rf"(?m)^{name} = (.*)", code)
    same = rf"{real}|(?:\w+\.)?cast\(.*, {real}\)"
    return bool(values) and all(re.fullmatch(same, value) for value in values)


def _without_cast(value: Expr) -> str | None:
    if (
        value.kind == "call"
        and value.tail in ("cast", "update_wrapper")
        and len(value.positional) == 2
    ):
        return _without_cast(value.positional[value.tail == "cast"])
    return value.text if value.kind == "name" else None


def _passes_through(wrapper: Definition, wrapped: str | None) -> bool:
    """Whether a wrapper hands exactly its own arguments to the wrapped function."""
    body = wrapper.body
    if (
        body is None
        or body.keywords_escape
        or body.keyword_keys
        or body.rebound
        or not body.forwards
    ):
        return False
    named = [parameter for parameter in wrapper.parameters if parameter.kind not in ("*", "**")]
    return len(named) <= 1 and all(
        call.callee.is_name(wrapped or "") and call.positional == len(named) and not call.keywords
        for call in body.forwards
    )


def _read_keyword_use(source: PythonSource, function: Statement, name: str, body: Body) -> None:
    start = (
        function.end
        if function.body[0].start != function.start
        else source.lexed.masked.rfind(":", 0, function.end)
    )
    keys = set()
    unpacked = 0
    for use in re.compile(rf"(?<![\w.]){re.escape(name)}\b").finditer(
        source.lexed.masked, start, function.last
    ):
        before, after = (
            source.text[max(0, use.start() - 80) : use.start()],
            source.text[use.end() : use.end() + 80],
        )
        key = re.match(
            r"""(?:\.(?:get|pop|setdefault)\(\s*|\[)["'](\w+)["']""", after
        ) or re.search(r"""["'](\w+)["'] +(?:not +)?in +$""", before)
        if key:
            keys.add(key[1])
        elif before.endswith("**"):
            unpacked += 1
        else:
            body.keywords_escape = True
    body.keyword_keys = tuple(sorted(keys))
    if unpacked:
        body.forwards = tuple(_forwards(source, list(walk(function.body)), name))
    body.keywords_escape |= (
        unpacked != len(body.forwards) or "locals()" in source.lexed.masked[start : function.last]
    )


def _forwards(source: PythonSource, statements: list[Statement], name: str) -> Iterator[Forward]:
    unpacked = Expr("star", "**", (Expr("name", name),))
    for statement in statements:
        if f"**{name}" not in source.code(statement):
            continue
        values = [statement.parts.value, *(manager for manager, _ in statement.parts.items)]
        for call in (part for value in values if value for part in value.walk()):
            if call.kind == "call" and unpacked in call.parts:
                keywords = tuple(part.text for part in call.parts if part.kind == "keyword")
                yield Forward(call.parts[0], len(call.positional), keywords)
