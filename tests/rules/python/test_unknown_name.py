import pytest
from pages import fence, in_example, in_module, wrong_words

OVEN = """
    from contextlib import contextmanager
    from typing import Iterator, Optional, Self

    class Pot:
        def __init__(self):
            self.colour = "red"

    class Overheated(Exception):
        degrees: int

    class Oven:
        def __enter__(self) -> Self: ...
        async def __aenter__(self) -> "Oven": ...
        def fire(self) -> Optional["Pot"]: ...
        async def cool(self) -> Pot: ...
        def shelf(self) -> Iterator[Pot]: ...
        @property
        def last(self) -> Pot: ...
        @contextmanager
        def door(self) -> Iterator[Pot]:
            yield Pot()
        @classmethod
        def build(cls) -> Self: ...
"""


@pytest.mark.parametrize(
    "example",
    [
        "kiln.Oven().fire().{}",
        "oven = kiln.Oven()\npot = oven.last\npot.{}",
        "with kiln.Oven() as oven:\n    oven.fire().{}",
        "async with kiln.Oven() as oven:\n    (await oven.cool()).{}",
        "with kiln.Oven.build().door() as pot:\n    pot.{}",
        "for pot in kiln.Oven().shelf():\n    print(f'{{pot.{}}}')",
        "def show(pot: kiln.Pot):\n    return [pot.{} for _ in range(2)]",
    ],
)
def test_types_are_followed(repo, example):
    assert in_example(repo, OVEN, example.format("colour")) == []
    assert in_example(repo, OVEN, example.format("shade")) == ["shade"]


def test_a_caught_exception_has_its_own_and_pythons_attributes(repo):
    example = "try:\n    pass\nexcept kiln.Overheated as e:\n    e.degrees, e.args, e.message"
    assert in_example(repo, OVEN, example) == ["message"]


def test_names_carry_to_later_blocks_until_they_are_bound_again(repo):
    blocks = ["from kiln import Pot\npot = Pot()", "pot.shade", "pot = other()", "pot.tint"]
    assert wrong_words(repo, OVEN, "\n".join(map(fence, blocks))) == ["shade"]


@pytest.mark.parametrize(
    "example",
    [
        "pot = kiln.Pot()\npot.shade = 1\npot.shade",
        "pot = kiln.Pot()\n[pot.shade for pot in others]",
        "pot = kiln.Pot()\ndef show(pot):\n    pot.shade",
        "try:\n    from kiln import Furnace\nexcept ImportError:\n    pass",
        "kiln.Pot().shade  # raises AttributeError",
        "from kiln import my_plugin",
        "from kiln import feature_name",
        "import requests\nrequests.nothing",
    ],
)
def test_what_the_reader_brings_is_left_alone(repo, example):
    assert in_example(repo, OVEN, example) == []


@pytest.mark.parametrize(
    "code",
    [
        "class Pot:\n    def __getattr__(self, name): ...",
        "class Pot:\n    def __init__(self, **kw):\n        self.__dict__.update(kw)",
        "class Pot:\n    def load(self, k, v):\n        setattr(self, k, v)",
        "from clay import Base\nclass Pot(Base): ...",
        "from clay import model\n@model\nclass Pot: ...",
        "class Meta(type): ...\nclass Pot(metaclass=Meta): ...",
        "class Pot:\n    __slots__ = ('shade',)",
        "class Pot: ...\ndef paint(pot):\n    pot.shade = 1",
    ],
)
def test_an_open_class_silences_only_itself(repo, code):
    example = "kiln.Pot().shade\nkiln.Jug().tint"
    assert in_example(repo, code + "\nclass Jug: ...", example) == ["tint"]


def test_a_declared_type_may_be_a_subclass_but_a_constructed_one_is_not(repo):
    code = "class Pot: ...\nclass Jug(Pot):\n    spout = 1\ndef make() -> Pot: ..."
    repo.write(
        {"kiln/__init__.py": code, "README.md": fence("kiln.make().spout\nkiln.Pot().spout")}
    )
    assert [found.claim.span.line for found in repo.check().findings] == [3]


def test_star_imports_honour_all(repo):
    files = {
        "glaze": "__all__ = ['matte']\ndef matte(): ...\ndef gloss(): ...",
        "clay": "def wedge(): ...",
    }
    code = "from .glaze import *\nfrom .clay import *"
    assert in_example(repo, code, "kiln.matte, kiln.wedge, kiln.gloss", **files) == ["gloss"]


def test_a_star_from_another_project_may_bring_anything(repo):
    assert in_example(repo, "from numpy import *", "kiln.zeros") == []


def test_a_lazy_table_is_followed_and_is_closed(repo):
    code = """
        import importlib
        _LAZY = {"Pot": ".pots"}
        def __getattr__(name):
            if name in _LAZY:
                return getattr(importlib.import_module(_LAZY[name], __name__), name)
            raise AttributeError(name)
    """
    example = "kiln.Pot().shade\nkiln.Jug"
    assert in_example(repo, code, example, pots="class Pot: ...") == ["shade", "Jug"]


def test_a_module_getattr_that_forwards_is_open(repo):
    code = "import clay\ndef __getattr__(name):\n    return getattr(clay, name)"
    assert in_example(repo, code, "kiln.anything_else") == []


def test_cycles_end(repo):
    files = {
        "a": "from .b import x, B\nclass A(B): ...",
        "b": "from .a import x, A\nclass B(A): ...",
    }
    example = "kiln.x.y\nkiln.A().z\nkiln.nope"
    assert in_example(repo, "from .a import *", example, **files) == ["nope"]


def test_claims_on_a_module_that_cannot_be_parsed_are_undecided(repo):
    assert in_example(repo, "def broken(:", "kiln.fire()") == []
    assert [notice.path for notice in repo.check().notices] == ["kiln/__init__.py"]


def test_generated_and_compiled_modules_may_exist(repo):
    repo.write({".gitignore": "_version.py", "kiln/_fast.pyx": ""})
    example = "import kiln._version\nimport kiln._fast\nimport kiln._slow"
    assert in_example(repo, "", example) == ["kiln._slow"]


def test_the_nearest_project_wins_and_an_ambiguity_is_unknown(repo):
    page = fence("from kiln import fire")
    for name, code in (("one", "def fire(): ..."), ("two", "")):
        repo.write(
            {
                f"{name}/pyproject.toml": "",
                f"{name}/src/kiln/__init__.py": code,
                f"{name}/README.md": page,
            }
        )
    repo.write({"README.md": fence("from kiln import bake")})
    assert [found.claim.source_path for found in repo.check().findings] == ["two/README.md"]


@pytest.mark.parametrize(
    ("page", "wrong"),
    [
        ("Use `kiln.Furnace` or `kiln.Oven`.", "kiln.Furnace"),
        ("Call `Oven.bake()`, not `Oven.fire()`.", "Oven.bake"),
        ("See {meth}`~kiln.Oven.bake` and {class}`an oven <kiln.Oven>`.", "kiln.Oven.bake"),
        ("See [baking][kiln.Oven.bake] and [`kiln.Pot`][].", "kiln.Oven.bake"),
        ("::: kiln.Furnace\n\n::: kiln.Oven", "kiln.Furnace"),
        ("```{eval-rst}\n.. autoclass:: kiln.Furnace\n```", "kiln.Furnace"),
        ("## `Oven`\n\n* `.fire()` - fires\n* `.bake()` - bakes", "bake"),
    ],
)
def test_names_in_prose(repo, page, wrong):
    assert wrong_words(repo, OVEN, page) == [wrong]


@pytest.mark.parametrize(
    "page",
    [
        "Edit `kiln.toml`, or visit `kiln.readthedocs.io`.",
        "The logger is `kiln.access_log`.",
        "`kiln.Furnace` was removed in 2.0.",
        "There is no `kiln.Furnace`.",
        "## Migrating from 1.x\n\nReplace `kiln.Furnace`.",
        "Other libraries have `pot.colours` and `oven.next`.",
        "<!-- Generated by a tool. Do not edit. -->\n\nUse `kiln.Furnace`.",
        "This is wrong:\n\n" + fence("from kiln import Furnace"),
    ],
)
def test_prose_that_makes_no_claim(repo, page):
    assert wrong_words(repo, OVEN + "\n    LOGGER = 'kiln.access_log'", page) == []


def test_a_docstring_sees_its_modules_names(repo):
    code = '''
        class Oven:
            """Use :meth:`Oven.bake`.

            >>> Oven().roast()

            Attributes:
                heat: How hot.
                fuel: What it burns.

            See Also:
                Oven.grill
            """
            heat = 0
    '''
    assert in_module(repo, code) == ["Oven.bake", "roast", "fuel", "Oven.grill"]


def test_the_hint_names_the_nearest_name_or_the_new_home(repo):
    in_example(repo, "class Oven: ...", "kiln.Ovens\nkiln.Glaze", paints="class Glaze: ...")
    hints = [found.hint for found in repo.check().findings]
    assert hints == ["did you mean `Oven`?", "did you mean `kiln.paints.Glaze`?"]


def test_code_that_a_docstring_only_indents(repo):
    code = '''
        class Oven:
            """An oven.

            Example:
                oven = Oven()
                oven.roast()
            """
    '''
    assert in_module(repo, code) == ["roast"]


def test_an_object_may_have_its_packages_name(repo):
    page = "Call `kiln.fire()`, or `kiln.bake()`.\n\n" + fence("kiln.cool()")
    assert wrong_words(repo, OVEN, page) == ["kiln.bake"]


def test_prose_about_a_variable_of_an_earlier_example(repo):
    page = fence("import kiln\nresult = kiln.Oven()") + "\nLater, read `result.colour`."
    assert wrong_words(repo, OVEN, page) == []


def test_two_star_imports_of_one_name_leave_its_signature_open(repo):
    files = {"old": "def plot(a): ...", "new": "def plot(b): ..."}
    code = "if new:\n    from .new import *\nelse:\n    from .old import *"
    assert in_example(repo, code, "kiln.plot(a=1)\nkiln.plot(b=1)", **files) == []


@pytest.mark.parametrize(
    ("heading", "wrong"), [("Redirects and history", ["kiln.Jug"]), ("Version history", [])]
)
def test_only_a_history_of_versions_is_left_alone(repo, heading, wrong):
    assert wrong_words(repo, OVEN, f"## {heading}\n\nUse `kiln.Jug`.") == wrong


def test_a_class_with_its_packages_name_does_not_hide_the_package(repo):
    code = (
        'class kiln:\n    """See `kiln.gas.burn` and `kiln.gas.roast`.\n\n    >>> '
        'kiln.gas.burn()\n    """'
    )
    assert wrong_words(repo, code, "", gas="def burn(): ...") == ["kiln.gas.roast"]
