import pytest
from pages import fence, in_example, wrong_words

FIRE = "def fire(pot, /, degrees, hours=1, *, slow=False): ..."


@pytest.mark.parametrize(
    ("call", "level", "message"),
    [
        ("fire(1, 2, fast=True)", "error", "`fire()` has no parameter `fast`"),
        ("fire(1, 2, 3, 4)", "error", "`fire()` takes 3 positional arguments, not 4"),
        ("fire(1, 2, degrees=3)", "error", "`fire()` is given `degrees` twice"),
        ("fire(pot=1, degrees=2)", "error", "`fire()` takes `pot` by position only"),
        ("fire(1)", "warning", "`fire()` also needs `degrees`"),
        ("fire(1, heat=2)", "error", "`fire()` has no parameter `heat`"),
    ],
)
def test_each_misfit_is_one_finding(repo, call, level, message):
    in_example(repo, FIRE, f"kiln.{call}")
    report = repo.check()
    assert [(report.level(found), found.explanation) for found in report.findings] == [
        (level, message)
    ]


@pytest.mark.parametrize(
    "call",
    [
        "fire(...)",
        "fire(*args)",
        "fire(1, **options)",
        "fire(1, slow=True, ...)",
        "fire(\n    1,\n    # and so on\n)",
    ],
)
def test_abridged_calls_fit(repo, call):
    assert in_example(repo, FIRE, f"kiln.{call}") == []


@pytest.mark.parametrize(
    "code",
    [
        "def _make(size=1): ...\ndef Pot(**options):\n    return _make(**options)",
        "class Base:\n    def __init__(self, size=1): ...\n"
        "class Pot(Base):\n    def __init__(self, **kw):\n        super().__init__(**kw)",
        "class Pot:\n    def __init__(self, **kw):\n        self.set(**kw)\n    def set(self, "
        "size=1): ...",
        "class Maker:\n    def __call__(self, size=1): ...\nPot = Maker()",
        "import attrs\n@attrs.define\nclass Pot:\n    _size: int = 1",
        "import attr\n@attr.s\nclass Pot:\n    size = attr.ib(default=1)",
        "from typing import TypedDict\nclass Pot(TypedDict):\n    size: int",
        "def register(f):\n    return f\n@register\ndef Pot(size=1): ...",
        "def timed(f):\n    def wrapper(*a, **k):\n        return f(*a, **k)\n    return wrapper\n"
        "@timed\ndef Pot(size=1): ...",
        "def Pot(**options):\n    return options.get('size')",
    ],
)
def test_signatures_are_worked_out(repo, code):
    assert in_example(repo, code, "kiln.Pot(size=2)\nkiln.Pot(size=2, width=2)") == ["width"]


@pytest.mark.parametrize(
    "code",
    [
        "def Pot(**options):\n    return dict(options)",
        "import clay\ndef Pot(**options):\n    return clay.make(**options)",
        "import clay\n@clay.command\ndef Pot(): ...",
        "import clay\nclass Pot(clay.Base): ...",
        "class Pot(Exception): ...",
        "class Pot:\n    def __init__(self, **kw):\n        super().__init__(**kw)",
        "def sized(f):\n    def wrapper(*a, width=1, **k):\n        return f(*a, **k)\n    return "
        "wrapper\n"
        "@sized\ndef Pot(): ...",
        "from pydantic import BaseModel\nclass Pot(BaseModel, extra='allow'): ...",
    ],
)
def test_signatures_that_cannot_be_known(repo, code):
    assert in_example(repo, code, "kiln.Pot(width=2)") == []


def test_a_protocol_says_nothing_of_the_real_callable(repo):
    code = (
        "from typing import Protocol\nclass Hook(Protocol):\n    def __call__(self, value, /): ..."
    )
    assert in_example(repo, code, "def run(hook: kiln.Hook):\n    hook(value=1)") == []


def test_prose_is_held_to_its_keywords_only(repo):
    page = "Call `kiln.fire()`, `kiln.fire(slow=True)` or `kiln.fire(fast=True)`."
    assert wrong_words(repo, FIRE, page) == ["fast"]


def test_a_variable_named_after_a_class_is_believed_when_a_change_breaks_it(repo):
    code = "class Client:\n    def get(self, url, {}=False): ..."
    page = fence("client.get(url, follow=True, verify=False)")
    repo.commit({"kiln/__init__.py": code.format("follow"), "README.md": page})
    assert repo.findings() == []
    repo.write({"kiln/__init__.py": code.format("chase")})
    assert repo.levels(changed_since="main") == [("error", "follow")]
    assert repo.check(changed_since="main").findings[0].fix == "chase"
