"""The outline agrees with libcst's own tree of the whole text."""

import libcst as cst
import pytest

from doccheck.errors import UnreadableFileError
from doccheck.syntax import parser_calls
from doccheck.syntax.from_cst import to_parts
from doccheck.syntax.python_source import parse, parse_module


def kinds(statements):
    return [(each.kind, kinds(each.body)) if each.body else each.kind for each in statements]


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("a = b = 1", "assign"),
        ("a[1:2]: int", "assign"),
        ("a = lambda b=1: b", "assign"),
        ("type = 1", "assign"),
        ("match[a]: int = 1", "assign"),
        ("a >>= 1", "augment"),
        ("a **= lambda: 1", "augment"),
        ("type A[T] = list[T]", "alias"),
        ("a >= 1", "expression"),
        ("a(b=1)[c:d]", "expression"),
        ("lambda a=lambda b=1: b, c=2: a", "expression"),
        ("imports", "expression"),
        ("'a = 1; b' # c = 2", "expression"),
        ("lazy import a", "import"),
        ("from a import (b,\n c)", "import"),
        ("return{}", "return"),
        ("del a", "other"),
    ],
)
def test_small_statements(code, kind):
    [statement] = parse(code).body
    assert statement.kind == kind
    assert statement.parts == to_parts(cst.parse_statement(code).body[0])


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            "if a := b[1:]: c = 1; d;\nelse: pass",
            [("other", ["assign", "expression"]), ("other", ["other"])],
        ),
        ("while lambda: a: return", [("other", ["return"])]),
        ("async  for a in b:  # c\n\traise", [("for", ["raise"])]),
        ("@a\n@b(\n1)\nasync def f() -> {1: 2}: ...", [("def", ["expression"])]),
        (
            "try:\n a\nexcept* B as c: d\nfinally:\n e",
            [("try", ["expression"]), ("except", ["expression"]), ("finally", ["expression"])],
        ),
        (
            "match a:\n case {1: b}: case = 1\n case _:\n  match(b)",
            [("other", [("case", ["assign"]), ("case", ["expression"])])],
        ),
        (
            "class A:\n    \\\nb = 1\n\\\n    c\nd",
            [("class", ["assign", "expression"]), "expression"],
        ),
    ],
)
def test_compound_statements(code, expected):
    assert kinds(parse(code).body) == expected


def test_only_what_is_looked_into_is_parsed(monkeypatch):
    parsed, parse_natively = [], parser_calls._parse_natively
    monkeypatch.setattr(
        parser_calls, "_parse_natively", lambda text: parsed.append(text) or parse_natively(text)
    )
    [function] = parse_module("def fire_once(pot):\n    heat = pot.size\n    return heat\n").body
    assert [parameter.name for parameter in function.parts.parameters] == ["pot"]
    assert parsed == ["def fire_once(pot):0"]


def test_a_mistake_in_a_body_is_noticed_all_the_same():
    with pytest.raises(UnreadableFileError, match="not valid Python"):
        parse_module("def fire(pot):\n    print 'hot'\n")
