import pytest
from indexing import package_with, resolved

from doccheck.index.python.signatures import signatures_of


def signature(tmp_path, code):
    project = package_with(tmp_path, code)
    (only,) = signatures_of(project, resolved(project, "kiln.Fire").value)
    return only


def test_the_kinds_of_parameters(tmp_path):
    slots = signature(tmp_path, "def Fire(a, /, b=1, *c, d, **e): ...").slots
    assert [(slot.name, slot.kind, slot.is_required) for slot in slots] == [
        ("a", "positional-only", True),
        ("b", "ordinary", False),
        ("c", "*", False),
        ("d", "keyword-only", True),
        ("e", "**", False),
    ]


@pytest.mark.parametrize(
    "code",
    [
        "class Fire:\n    def __init__(self, pot, heat=1): ...",
        "class Base:\n    def __init__(self, pot, heat=1): ...\nclass Fire(Base): ...",
        "import attrs\n@attrs.define\nclass Fire:\n    pot: str\n    heat: int = 1",
        "from typing import NamedTuple\nclass Fire(NamedTuple):\n    pot: str\n    heat: int = 1",
    ],
)
def test_constructors(tmp_path, code):
    slots = signature(tmp_path, code).slots
    assert [(slot.name, slot.is_required) for slot in slots] == [("pot", True), ("heat", False)]


@pytest.mark.parametrize(
    "code",
    [
        "def light(heat): ...\ndef Fire(**options):\n    light(**options)",
        "def Fire(**options):\n    return options.get('heat')",
        "class Base:\n    def __init__(self, heat): ...\nclass Fire(Base):\n"
        "    def __init__(self, **options):\n        super().__init__(**options)",
        "from typing import TypedDict, Unpack\nclass Options(TypedDict):\n    heat: int\n"
        "def Fire(**options: Unpack[Options]): ...",
    ],
)
def test_keywords_are_followed(tmp_path, code):
    found = signature(tmp_path, code)
    assert (found.names, found.is_open) == ({"options", "heat"}, False)


@pytest.mark.parametrize("body", ["save(options)", "clay.light(**options)"])
def test_keywords_that_escape(tmp_path, body):
    assert signature(tmp_path, f"import clay\ndef Fire(**options):\n    {body}").is_open


@pytest.mark.parametrize(("call", "count"), [("f(*args, **kw)", 0), ("f(*args, heat=1, **kw)", 1)])
def test_only_a_decorator_that_changes_the_call_is_opaque(tmp_path, call, count):
    code = f"""
        def logged(f):
            def wrapper(*args, **kw):
                return {call}
            return wrapper
        @logged
        def Fire(pot): ...
    """
    assert len(signature(tmp_path, code).decorators) == count
