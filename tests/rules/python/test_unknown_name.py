import pytest
from outcomes import outcome, outcomes
from pages import example, fence, in_example, in_module, with_kiln, wrong_words

RULE = "unknown-name"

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


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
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
def test_types_are_followed(repo, text):
    assert (
        outcome(with_kiln(repo, OVEN, example(text.format("colour"))), RULE, "colour")
        == "supported"
    )
    assert in_example(repo, OVEN, text.format("shade")) == ["shade"]


def test_a_caught_exception_has_its_own_and_pythons_attributes(repo):
    text = "try:\n    pass\nexcept kiln.Overheated as e:\n    e.degrees, e.args, e.message"
    assert in_example(repo, OVEN, text) == ["message"]


def test_names_carry_to_later_blocks_until_they_are_bound_again(repo):
    blocks = ["from kiln import Pot\npot = Pot()", "pot.shade", "pot = other()", "pot.tint"]
    assert wrong_words(repo, OVEN, "\n".join(map(fence, blocks))) == ["shade"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("pot = kiln.Pot()\npot.shade = 1\npot.shade", "shade", None),
        ("pot = kiln.Pot()\n[pot.shade for pot in others]", "shade", None),
        ("pot = kiln.Pot()\ndef show(pot):\n    pot.shade", "shade", "guessed-owner"),
        ("try:\n    from kiln import Jug\nexcept ImportError:\n    pass", "Jug", "excused: guard"),
        ("kiln.Pot().shade  # raises AttributeError", "shade", "excused: mistake"),
        ("from kiln import my_plugin", "my_plugin", "placeholder"),
        ("from kiln import feature_name", "feature_name", "placeholder"),
        ("import requests\nrequests.nothing", "nothing", None),
    ],
)
def test_what_the_reader_brings(repo, text, name, expected):
    assert outcome(with_kiln(repo, OVEN, example(text)), RULE, name) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "class Pot:\n    def __getattr__(self, name): ...",
        "class Pot:\n    def __init__(self, **kw):\n        self.__dict__.update(kw)",
        "class Pot:\n    def load(self, k):\n        own = self.__dict__\n        own[k] = 1",
        "class Pot:\n    def contribute_to_class(self, cls, name): ...",
        "class Pot:\n    def load(self, k, v):\n        setattr(self, k, v)",
        "class Pot:\n    @classmethod\n    def adds(cls, k):\n        def _(f): setattr(cls, k, f)",
        "from clay import Base\nclass Pot(Base): ...",
        "from clay import model\n@model\nclass Pot: ...",
        "class Meta(type): ...\nclass Pot(metaclass=Meta): ...",
        "class Pot:\n    __slots__ = ('shade',)",
        "class Pot: ...\ndef paint(pot):\n    pot.shade = 1",
    ],
)
def test_an_open_class_silences_only_itself(repo, code):
    text = "kiln.Pot().shade\nkiln.Jug().tint"
    assert in_example(repo, code + "\nclass Jug: ...", text) == ["tint"]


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
    with_kiln(repo, "from numpy import *", example("kiln.zeros"))
    assert outcome(repo, RULE, "zeros") == "unresolved-import"


def test_a_lazy_table_is_followed_and_is_closed(repo):
    code = """
        import importlib
        _LAZY = {"Pot": ".pots"}
        def __getattr__(name):
            if name in _LAZY:
                return getattr(importlib.import_module(_LAZY[name], __name__), name)
            raise AttributeError(name)
    """
    text = "kiln.Pot().shade\nkiln.Jug"
    assert in_example(repo, code, text, pots="class Pot: ...") == ["shade", "Jug"]


def test_a_module_getattr_that_forwards_is_open(repo):
    code = "import clay\ndef __getattr__(name):\n    return getattr(clay, name)"
    assert (
        outcome(with_kiln(repo, code, example("kiln.glaze")), RULE, "glaze") == "dynamic-attribute"
    )


def test_cycles_end(repo):
    files = {
        "a": "from .b import x, B\nclass A(B): ...",
        "b": "from .a import x, A\nclass B(A): ...",
    }
    text = "kiln.x.y\nkiln.A().z\nkiln.nope"
    assert in_example(repo, "from .a import *", text, **files) == ["nope"]


def test_claims_on_a_module_that_cannot_be_parsed_are_undecided(repo):
    assert (
        outcome(with_kiln(repo, "def broken(:", example("kiln.fire()")), RULE, "fire")
        == "unreadable"
    )
    assert [notice.path for notice in repo.check().notices] == ["kiln/__init__.py"]


def test_generated_and_compiled_modules_may_exist(repo):
    repo.write({".gitignore": "_version.py", "kiln/_fast.pyx": ""})
    text = "import kiln._version\nimport kiln._fast\nimport kiln._slow"
    assert in_example(repo, "", text) == ["kiln._slow"]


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


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("Edit `kiln.toml`, or visit `kiln.readthedocs.io`.", []),
        ("Set the `kiln.entryPoint` VS Code setting.", []),
        ("Get it by starting to type `kiln.File`.", []),
        ("Their names start with `kiln.File`.", []),
        ("Listen for the `kiln.Fired` event.", []),
        ("The logger is `kiln.access_log`.", ["guessed-owner"]),
        ("Stack your `kiln.Pots` well.", ["guessed-owner"]),
        ("Make `kiln.Pots()` first.", ["error"]),
        ("Other libraries have `pot.colours` and `oven.next`.", ["guessed-owner"] * 2),
    ],
)
def test_dotted_words_that_may_be_no_names_of_ours(repo, page, expected):
    with_kiln(repo, OVEN + "\n    LOGGER = 'kiln.access_log'", page)
    assert [found for _, found in outcomes(repo, RULE)] == expected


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
    assert outcome(with_kiln(repo, OVEN, page), RULE, "result.colour") == "guessed-owner"


def test_two_star_imports_of_one_name_leave_its_signature_open(repo):
    files = {"old": "def plot(a): ...", "new": "def plot(b): ..."}
    code = "if new:\n    from .new import *\nelse:\n    from .old import *"
    with_kiln(repo, code, example("kiln.plot(a=1)\nkiln.plot(b=1)"), **files)
    assert {found for _, found in outcomes(repo, "invalid-call")} == {"ambiguous"}


def test_a_class_with_its_packages_name_does_not_hide_the_package(repo):
    code = (
        'class kiln:\n    """See `kiln.gas.burn` and `kiln.gas.roast`.\n\n    >>> '
        'kiln.gas.burn()\n    """'
    )
    assert wrong_words(repo, code, "", gas="def burn(): ...") == ["kiln.gas.roast"]


@pytest.mark.parametrize(
    ("beside", "wrong"),
    [("go.mod", []), ("Cargo.toml", []), ("notes.txt", ["kiln.Context", "FiringResponses"])],
)
def test_names_beside_a_package_in_another_language(repo, beside, wrong):
    repo.commit({"kiln/old.py": "class FiringResponses: ..."})
    page = "Set `kiln.Context` to get `FiringResponses`."
    repo.commit({"kiln/old.py": None, f"sdk/{beside}": "", "sdk/README.md": page})
    assert wrong_words(repo, "", "") == wrong


def test_a_python_example_beside_a_package_in_another_language(repo):
    repo.write({"sdk/package.json": "{}", "sdk/README.md": fence("from kiln import Pot")})
    assert wrong_words(repo, "", "") == ["Pot"]


def test_a_path_to_a_class_goes_through_modules(repo):
    code = "class Oven:\n    shelf = 1"
    assert wrong_words(repo, code, "A `kiln.shelf.Rack`, or `kiln.shelf`.") == ["kiln.shelf.Rack"]


@pytest.mark.parametrize(("name", "expected"), [("MyGlaze", []), ("Glaze", ["kiln.glazefile"])])
def test_the_module_of_a_made_up_name_is_made_up(repo, name, expected):
    assert in_example(repo, "", f"from kiln.glazefile import {name}") == expected


@pytest.mark.parametrize(("between", "expected"), [("", ["Oven"]), ("```\n```python\n", [])])
def test_a_variable_hides_an_import_only_in_its_own_example(repo, between, expected):
    page = example("") + f"```python\nkiln = kiln.Oven()\n{between}kiln.Oven()\n```"
    assert wrong_words(repo, "class Oven: ...", page) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pen_front_dor", "warning"),
        ("aopen_front_door", "opaque-decorator"),
        ("to_json", "opaque-decorator"),
    ],
)
def test_a_decorator_is_unlikely_to_add_a_near_miss(repo, name, expected):
    code = "from other import extend\n@extend\nclass Oven:\n    def open_front_door(self): ..."
    assert outcome(with_kiln(repo, code, example(f"kiln.Oven().{name}()")), RULE, name) == expected


@pytest.mark.parametrize(
    ("between", "name", "expected"),
    [
        ("", "Rack", ["shelves"]),
        ("```\n```python\n", "Rack", []),
        ("```\n```python\n", "Tray", ["shelves"]),
    ],
)
def test_a_module_that_another_example_imports_may_be_an_object_here(repo, between, name, expected):
    page = f"```python\nfrom kiln import rack\n{between}print(rack.shelves)\n```"
    assert wrong_words(repo, "", page, rack=f"class {name}:\n    shelves = ()") == expected


def test_a_class_may_hide_the_module_that_it_is_named_after(repo):
    text = "See :data:`.Oven.FUELS`, ``Oven.FUELS`` and ``Oven.VENTS``.\n\n>>> Oven.FUELS"
    code = f'FUELS = ()\nclass Oven:\n    """\n{text}\n"""'
    assert wrong_words(repo, "", "", Oven=code) == ["Oven.VENTS"]


@pytest.mark.parametrize(("source", "expected"), [("cpdef _heat(self): pass", []), ("", ["_heat"])])
def test_a_stub_leaves_out_what_the_compiled_class_has(repo, source, expected):
    repo.write({"kiln/ovens.pyi": "class Oven: ...", "kiln/ovens.pyx": source})
    assert in_example(repo, "from .ovens import Oven", "kiln.Oven()._heat()") == expected


def test_a_bare_name_in_prose_may_be_any_class_of_that_name(repo):
    code = 'class Oven:\n    """Sends `Oven.Light`, `Oven.Vent` and `kiln.Oven.Light`."""'
    frames = "class Oven:\n    class Light: ..."
    assert wrong_words(repo, code, "", frames=frames) == ["Oven.Vent", "kiln.Oven.Light"]


@pytest.mark.parametrize(("rest", "count"), [("**options", 0), ("options", 1)])
def test_prose_may_write_a_keyword_as_an_attribute(repo, rest, count):
    code = f"def light(max_heat): ...\nclass Oven:\n    def __init__(self, {rest}):\n"
    code += "        self.options = options"
    assert len(wrong_words(repo, code, "Set `kiln.Oven.max_heat`.")) == count


@pytest.mark.parametrize(
    ("body", "expected"),
    [("print(names.items())", ["fire"]), ("names[home] = 1", []), ("register(names)", [])],
)
def test_a_module_that_hands_its_globals_to_a_function(repo, body, expected):
    code = "from .tools import tidy\ntidy(__name__, globals())\n"
    tools = f"def tidy(home: str, names: dict[str, object]) -> None:\n    {body}"
    assert in_example(repo, code, "kiln.fire()", tools=tools) == expected


@pytest.mark.parametrize(("name", "expected"), [("name", []), ("'cold'", ["hot"])])
@pytest.mark.parametrize("holder", ["codes", "Table"])
def test_an_object_that_its_module_fills(repo, holder, name, expected):
    code = (
        f"class Table: ...\ncodes = Table()\nfor name in NAMES:\n    setattr({holder}, {name}, 1)"
    )
    assert in_example(repo, code, "kiln.codes.hot") == expected


def test_modules_that_hand_their_globals_to_each_other(repo):
    code, tools = "from .tools import f\nf(globals())", "from . import g\ng(globals())"
    assert in_example(repo, code, "kiln.fire()", tools=tools) == []


def test_a_module_is_named_from_its_own_project(repo):
    home = "src/kiln/core"
    files = {f"{home}/pyproject.toml": '[project]\nname = "kiln.core"'}
    files |= {f"{home}/kiln/core/__init__.py": "", "README.md": fence("from kiln.core import Pot")}
    (finding,) = repo.write(files).check().findings
    assert finding.explanation == "`kiln.core` has no `Pot`"


@pytest.mark.parametrize(
    ("key", "expected"), [("peak.limit", "used-elsewhere"), ("soak_time", "warning")]
)
def test_a_dotted_name_may_be_a_key_of_the_shipped_settings(repo, key, expected):
    with_kiln(repo, "", f"Set `kiln.oven.{key}`.", oven="")
    repo.write({"kiln/kiln.yaml": "kiln:\n  oven:\n    peak: {limit: 9}"})
    assert outcome(repo, "unknown-name", f"kiln.oven.{key}") == expected


@pytest.mark.parametrize(("first", "expected"), [("Lid", ["preheat"]), ("Oven", [])])
def test_a_variable_with_several_meanings_may_have_any_in_a_later_section(repo, first, expected):
    sections = [f"it = kiln.{first}()", "it = kiln.Lid()", "it.preheat()"]
    page = "".join(f"# Part {n}\n\n{example(code)}\n" for n, code in enumerate(sections))
    code = "class Lid: ...\nclass Oven:\n    def preheat(self): ..."
    assert wrong_words(repo, code, page) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("See `kiln/glaze.py::dip()`.", [("dip", "supported")]),
        ("See `kiln/glaze.py::Tub::stir`.", [("stir", "warning")]),
        ("See `kiln/glaze.py:pour`.", [("pour", "warning")]),
        ("Name one, e.g. `kiln/glaze.py::pour`.", [("pour", "excused: illustration")]),
        ("See `kiln/glaze.py:12`, `other/glaze.py::pour` or `pytest kiln/glaze.py::pour`.", []),
    ],
)
def test_a_name_after_the_path_of_its_file(repo, page, expected):
    assert outcomes(with_kiln(repo, "", page, glaze="def dip(): ..."), RULE) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("Then ShelfPlan.load() reads it.", [("ShelfPlan.load", "supported")]),
        ("Then ShelfPlan.read() reads it.", [("ShelfPlan.read", "warning")]),
        ("It is in ShelfPlan.py, a ShelfPlan.Then it ends.", []),
    ],
)
def test_a_member_of_a_class_needs_no_backticks(repo, page, expected):
    with_kiln(repo, "class ShelfPlan:\n    def load(self): ...", page)
    assert outcomes(repo, RULE) == expected


def test_a_descriptor_may_give_an_object_of_another_class(repo):
    code = "class Columns:\n    def __get__(self, owner, kind): ...\ncolumns = Columns()"
    with_kiln(repo, code, example("kiln.columns.weight"))
    assert outcome(repo, RULE, "weight") == "dynamic-attribute"


@pytest.mark.parametrize(
    ("export", "words"), [("", []), ("from .glaze import GlazeToken", ["find"])]
)
def test_an_unbound_class_that_the_package_keeps_to_itself_may_be_the_readers(repo, export, words):
    page = fence("GlazeToken.find(1)")
    assert wrong_words(repo, export, page, glaze="class GlazeToken: ...") == words


@pytest.mark.parametrize(("test", "words"), [("", ["OldPot"]), ("from kiln import OldPot", [])])
def test_a_class_that_only_tests_name_may_be_put_on_its_module_at_run_time(repo, test, words):
    maker = (
        "def register(model, made):\n    setattr(import_module(model.__module__), made.name, made)"
    )
    repo.write({"tests/test_pots.py": test})
    assert wrong_words(repo, "", fence("from kiln import OldPot"), history=maker) == words


@pytest.mark.parametrize(("name", "words"), [("key", []), ("'json'", ["csv"])])
def test_another_module_may_set_attributes_on_a_class(repo, name, words):
    formats = f"def register(key):\n    from kiln import Log\n    setattr(Log, {name}, 1)"
    assert in_example(repo, "class Log: ...", "kiln.Log().csv", formats=formats) == words


@pytest.mark.parametrize(("method", "words"), [("fire", []), ("cool", ["fire"])])
def test_the_packages_name_may_stand_for_an_object_of_its_class(repo, method, words):
    with_kiln(repo, "def fire(): ...", fence("kiln.fire()")).commit()
    repo.commit({"kiln/__init__.py": f"class Kiln:\n    def {method}(self): ..."})
    assert [word for _, word in repo.findings()] == words


@pytest.mark.parametrize(
    ("written", "words"), [("class GasOven: ...", []), ("print()", ["kiln.gas_oven"])]
)
def test_a_module_that_the_page_has_its_reader_write(repo, written, words):
    page = fence(written) + fence("from kiln.gas_oven import GasOven")
    assert wrong_words(repo, "", page) == words


@pytest.mark.parametrize(("place", "words"), [("clay", []), ("time", ["ShelfPlan.apply"])])
def test_a_class_in_a_sentence_about_a_dependency(repo, place, words):
    code = "import clay\nimport time\nclass ShelfPlan: ..."
    assert wrong_words(repo, code, f"To do it in {place}, use `ShelfPlan.apply`.") == words


@pytest.mark.parametrize(("base", "words"), [("Protocol", []), ("object", ["BaseOven.vent"])])
def test_an_abstract_class_stands_for_its_subclasses(repo, base, words):
    code = f"""
        from typing import Protocol
        class BaseOven({base}): ...
        class GasOven(BaseOven):
            def vent(self): ...
    """
    assert wrong_words(repo, code, "It is done by `BaseOven.vent`.") == words


@pytest.mark.parametrize(
    ("source", "words"), [("_fast.templ.pyx", []), ("_fast.txt", ["kiln._fast"])]
)
def test_a_compiled_module_may_come_from_a_template(repo, source, words):
    repo.write({f"kiln/{source}": ""})
    assert wrong_words(repo, "", fence("import kiln._fast")) == words


def test_a_method_that_the_page_defines_on_a_subclass(repo):
    code = "class Oven: ...\ndef ovens() -> dict[str, Oven]: ..."
    text = "class Mine(kiln.Oven):\n    def ring_bell(self): ...\nkiln.ovens()['a'].ring_bell()"
    assert in_example(repo, code, f"{text}\nkiln.ovens()['a'].shut_lid()") == ["shut_lid"]


@pytest.mark.parametrize(("made", "words"), [("Gas | Wood", []), ("'AnyOven'", ["vent"])])
def test_a_class_may_make_objects_of_others(repo, made, words):
    code = f"""
        class Gas:
            vent = 1
        class Wood(Gas): ...
        class AnyOven:
            def __new__(cls) -> {made}: ...
    """
    assert in_example(repo, code, "kiln.AnyOven().vent") == words


@pytest.mark.parametrize("field", [":rtype: {}", ":param {} pot: It.", ":raises {}: At times."])
@pytest.mark.parametrize(
    ("name", "count"), [("kiln.ware.Pot", 0), ("kiln.ware.Vase", 1), ("clay.ware.Vase", 0)]
)
def test_a_dotted_type_in_a_docstring(repo, field, name, count):
    code = f'def fire(pot):\n    """Fires.\n\n    {field.format(name)}\n    """\n    return go()'
    assert wrong_words(repo, code, "", ware="class Pot: ...") == [name] * count


@pytest.mark.parametrize(("name", "count"), [("sampler", 1), ("glazer", 0)])
def test_a_submodules_name_without_its_s_is_not_set_from_outside(repo, name, count):
    code = "def go(study):\n    study.sampler = study.glazer = 1"
    page = f"See `kiln.{name}.Grid`."
    assert len(wrong_words(repo, code, page, samplers="class Grid: ...")) == count


def test_the_word_attribute_stands_for_any(repo):
    assert wrong_words(repo, "class ShelfPlan: ...", "Read it as `ShelfPlan.attribute`.") == []


@pytest.mark.parametrize(
    ("name", "count"),
    [("kiln.ovens.warm_up", 1), ("kiln.ovens.fire", 0), ("kiln.pottery.org", 0), ("a.b.c_d", 0)],
)
def test_a_long_path_needs_no_backticks(repo, name, count):
    assert wrong_words(repo, "", f"See {name} for more.", ovens="def fire(): ...") == [name] * count


GAS_OVEN = "class Oven:\n    def fire(self): ..."


@pytest.mark.parametrize(
    "files",
    [
        {"typings/kiln/__init__.pyi": "", "kiln/__init__.py": GAS_OVEN},
        {
            "kiln/__init__.py": "try:\n    from .gas import Oven\n"
            "except ImportError:\n    Oven = Missing('gas')",
        },
        {
            "kiln/__init__.py": "if TYPE_CHECKING:\n    from .gas import Oven\n"
            "else:\n    Oven = lazily('gas')",
        },
        {
            "kiln/__init__.py": "from .gas import *\nfrom .cli import *",
            "kiln/cli.py": "from kiln import Oven",
        },
    ],
)
def test_a_stand_in_does_not_hide_the_real_class(repo, files):
    repo.write({"kiln/gas.py": GAS_OVEN, **files, "README.md": "See `kiln.Oven.bake()`."})
    assert outcome(repo, "unknown-name", "kiln.Oven.bake") == "error"


def test_a_hook_that_serves_deprecated_names_from_a_table(repo):
    code = "_old = {'bake': ('Use fire.', object())}\n__getattr__ = serve(__name__, _old)"
    assert wrong_words(repo, code, fence("import kiln\nkiln.bake()\nkiln.roast()")) == ["roast"]


@pytest.mark.parametrize(
    ("importer", "expected"), [("kiln/gas.py", "may-be-built"), ("other/gas.py", "error")]
)
def test_a_module_that_the_product_imports_too(repo, importer, expected):
    with_kiln(repo, "", fence("import kiln.models")).write(
        {importer: "from kiln.models.pots import Pot"}
    )
    assert outcome(repo, "unknown-name", "kiln.models") == expected


def test_the_packages_name_for_an_object_of_another_language(repo):
    with_kiln(repo, "", "Read `kiln.FLAGS`.").write({"kiln/page.js": "kiln = {FLAGS: []}"})
    assert outcome(repo, "unknown-name", "kiln.FLAGS") == "used-elsewhere"


def test_a_module_that_has_a_class_under_its_own_name(repo):
    code = '"""See :const:`heat.PEAK`."""\nPEAK = 1\nclass Heat: ...\nheat = Heat'
    assert outcome(with_kiln(repo, "", heat=code), "unknown-name", "heat.PEAK") == "supported"


def test_the_packages_of_a_sample_project_are_not_the_products(repo):
    page = fence("from parts.lid import Lid")
    with_kiln(repo, "", page).write({"sampleproject/parts/__init__.py": ""})
    assert outcomes(repo, "unknown-name") == []


@pytest.mark.parametrize(("module", "wrong"), [("kiln_async", ["kiln_async"]), ("settings", [])])
def test_a_top_module_that_was_removed(repo, module, wrong):
    repo.commit({f"{module}.py": "x = 1"})
    repo.git("rm", "-q", f"{module}.py")
    repo.commit()
    assert wrong_words(repo, "", fence(f"from {module} import x")) == wrong


def test_a_stub_that_autosummary_wrote(repo):
    stub = "kiln.bake\n=========\n\n.. currentmodule:: kiln\n\n.. autofunction:: bake\n"
    with_kiln(repo, "").write({"docs/kiln.bake.rst": stub})
    assert outcome(repo, "unknown-name", "bake") == "excused: generated-page"


def test_a_function_that_is_named_like_its_compiled_module(repo):
    with_kiln(repo, "from .glaze import glaze", fence("import kiln\nkiln.glaze()"))
    repo.write({"kiln/glaze.pyx": "def glaze(): ..."})
    assert outcome(repo, "unknown-name", "glaze") == "supported"


@pytest.mark.parametrize(
    ("code", "wrong"),
    [
        ("from kiln import Oven, Stove", ["Stove"]),
        ("import kiln.stoves as stoves", ["kiln.stoves"]),
        ("raise kiln.TooHot", ["kiln.TooHot"]),
        ("oven = kiln.Oven.build_one(1)", ["kiln.Oven.build_one"]),
        ("from pottery import Stove", []),
        ("from kiln import x", []),
        ("from kiln... import Stove", []),
        ("log = 'kiln.TooHot'", []),
    ],
)
def test_a_statement_in_a_sentence(repo, code, wrong):
    with_kiln(repo, GAS_OVEN, f"Then write `{code}` there.")
    found = outcomes(repo, "unknown-name")
    assert [(words, level) for words, level in found if level != "supported"] == [
        (words, "warning") for words in wrong
    ]


@pytest.mark.parametrize(("other", "expected"), [("kiln_sql", "excused: plugin"), ("sql", "error")])
def test_a_plugin_may_add_to_a_class(repo, other, expected):
    with_kiln(repo, GAS_OVEN, fence(f"import kiln\nimport {other}\nkiln.Oven.from_sql()"))
    assert outcome(repo, "unknown-name", "from_sql") == expected


def test_an_alias_of_the_package_may_be_an_object_of_its_class(repo):
    repo.write({"tests/test_kiln.py": "import kiln as kn"})
    with_kiln(repo, "class KN:\n    def soak_long(self): ...", "Call `kn.soak_long()`.")
    assert outcome(repo, "unknown-name", "kn.soak_long") == "supported"


@pytest.mark.parametrize(("step", "wrong"), [("soak", []), ("rinse", ["kiln.Plan.rinse"])])
def test_a_step_of_a_builder_under_the_class_that_starts_it(repo, step, wrong):
    code = "class Plan: ...\nclass PlanBuilder:\n    def soak(self): ..."
    assert wrong_words(repo, code, f"Then call `kiln.Plan.{step}()`.") == wrong


@pytest.mark.parametrize(
    ("recipe", "expected"), [("sphinx-apidoc", "may-be-built"), ("ls", "error")]
)
def test_a_page_that_apidoc_writes_anew(repo, recipe, expected):
    files = {"docs/kiln.rst": ".. automodule:: kiln.glazes", "Makefile": f"docs:\n\t{recipe} kiln"}
    with_kiln(repo, "").write(files)
    assert outcome(repo, "unknown-name", "kiln.glazes") == expected


def test_a_list_of_what_is_removed(repo):
    with_kiln(repo, "", "The following are removed:\n\n* `kiln.Stove`")
    assert outcome(repo, "unknown-name", "kiln.Stove") == "excused: past"


@pytest.mark.parametrize("page", ["Call `kiln.fire()`.", fence("kiln.fire()")])
def test_the_change_that_makes_a_method_of_a_function_fails(repo, page):
    with_kiln(repo, "class Kiln:\n    def load(self): ...\ndef fire(): ...", page).commit()
    with_kiln(repo, "class Kiln:\n    def load(self): ...\n    def fire(self): ...", page)
    assert repo.check(changed_since="HEAD").exit_code == 1


TWO_OVENS = "class Gas:\n    def light(self): ...\nclass Electric:\n    def plug_in(self): ..."


def test_a_variable_from_another_section_that_the_page_later_makes_otherwise(repo):
    page = f"# A\n\n{example('oven = kiln.Gas()')}\n# B\n\n{fence('oven.plug_in()')}"
    assert wrong_words(repo, TWO_OVENS, page) == ["plug_in"]
    page += f"\n# C\n\n{fence('oven = kiln.Electric()')}"
    assert outcome(with_kiln(repo, TWO_OVENS, page), RULE, "plug_in") == "guessed-owner"


@pytest.mark.parametrize(("use", "expected"), [("", "guessed-owner"), ("oven.light()", "error")])
def test_two_ways_to_make_a_variable_in_a_row_are_alternatives(repo, use, expected):
    blocks = (f"oven = kiln.Gas()\n{use}", "oven = kiln.Electric()", "oven.ignite()")
    page = "\n".join(map(example, blocks))
    assert outcome(with_kiln(repo, TWO_OVENS, page), RULE, "ignite") == expected


def test_a_parameter_of_an_inherited_constructor_may_be_listed_as_an_attribute(repo):
    code = '''
        from kiln.base import Oven

        class Gas(Oven):
            """An oven.

            Attributes:
                heat: How hot.
                smoke: How black.
            """
    '''
    base = "class Oven:\n    def __init__(self, heat): ..."
    assert wrong_words(repo, code, "", base=base) == ["smoke"]


def test_stubs_for_another_project_are_no_package_of_this_one(repo):
    files = {
        "typings/clay/__init__.pyi": "def knead(): ...",
        "pyproject.toml": "[project]\nname='kiln'",
    }
    assert with_kiln(repo, "", fence("from clay import wedge")).write(files).findings() == []


@pytest.mark.parametrize("path", ["docs/design/firing.md", "docs/dev/analysis/a.md", "DEVNOTES.md"])
def test_a_design_may_name_what_was_never_built(repo, path):
    with_kiln(repo, "def warm_up(): ...\nclass Oven: ...").commit()
    with_kiln(repo, "class Oven: ...").commit({path: example("kiln.warm_up()\nkiln.levitate()")})
    assert outcome(repo, RULE, "levitate") == "excused: design-page"
    assert outcome(repo, RULE, "warm_up") == "error"


def test_a_method_that_is_called_without_self(repo):
    text = "from kiln import Gas\nclass Mine(Gas):\n    def start(self):\n        {}()"
    assert wrong_words(repo, TWO_OVENS, fence(text.format("light"))) == ["light"]
    assert wrong_words(repo, TWO_OVENS, fence(text.format("plug_in"))) == []


def test_a_module_that_is_not_imported_before_a_class_that_is(repo):
    text = "from kiln import Gas\noven = kiln.Gas()"
    assert wrong_words(repo, TWO_OVENS, fence(text)) == ["kiln"]
    assert in_example(repo, TWO_OVENS, text) == []


@pytest.mark.parametrize(("uses", "expected"), [(2, "guessed-owner"), (3, "warning")])
def test_the_other_attributes_of_an_object_bear_out_the_guess_of_its_class(repo, uses, expected):
    methods = ["open_door", "shut_door", "light_up"]
    code = "class Oven:\n" + "".join(f"    def {each}(self): ...\n" for each in methods)
    page = fence("\n".join(f"oven.{each}()" for each in (*methods[:uses], "levitate")))
    assert outcome(with_kiln(repo, code, page), RULE, "levitate") == expected


def test_a_removed_submodule_of_a_package_that_makes_up_names(repo):
    code, page = "def __getattr__(name): ...", fence("from kiln.glaze import dip")
    with_kiln(repo, code, page, glaze="def dip(): ...").commit()
    assert repo.commit({"kiln/glaze.py": None}).findings() == [(RULE, "kiln.glaze")]


def test_a_lazy_package_has_no_class_that_its_table_leaves_out(repo):
    names = [f"Glaze{number}" for number in range(20)]
    code = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n"
    code += f"    from .glazes import {', '.join(names)}\ndef __getattr__(name): ..."
    glazes = "".join(f"class {each}: ...\n" for each in (*names, "Raku"))
    page = fence("from kiln import Glaze1, Raku, Unheard")
    assert wrong_words(repo, code, page, glazes=glazes) == ["Raku"]


@pytest.mark.parametrize(
    ("error", "expected"), [("AttributeError", "excused: shown-failure"), ("CrackError", "error")]
)
def test_a_shown_failure_must_be_one_that_a_missing_name_gives(repo, error, expected):
    page = fence(f">>> import kiln\n>>> kiln.melt()\n{error}: no")
    assert outcome(with_kiln(repo, "", page), RULE, "melt") == expected


def test_a_projects_default_error_is_no_mistake(repo):
    page = "Replace Kiln's default error:\n\n" + example("kiln.melt()")
    assert outcome(with_kiln(repo, "", page), RULE, "melt") == "error"


def test_an_examples_own_package_hides_a_namesake(repo):
    repo.write({"till/shop/__init__.py": "", "examples/bakery/run.py": "from shop import forms"})
    assert repo.findings() == [(RULE, "forms")]
    assert repo.write({"examples/bakery/shop/__init__.py": ""}).findings() == []


def test_a_module_that_is_given_classes_at_run_time(repo):
    loader = "from kiln import types\ndef load(name):\n    setattr(types, name, object)"
    page = fence("from kiln.types import Vase")
    assert wrong_words(repo, "", page, types="X = 1") == ["Vase"]
    assert wrong_words(repo, "", page, loader=loader) == []


def test_a_blocking_and_an_async_object_of_one_name_are_alternatives(repo):
    code = "class Oven:\n    def fire(self): ...\nclass AsyncOven:\n    async def fire(self): ..."
    blocks = ("oven = kiln.Oven()\noven.fire()", "oven = kiln.AsyncOven()", "oven.fire()")
    assert wrong_words(repo, code, "\n".join(map(example, blocks))) == []
    assert wrong_words(repo, code, "\n".join(map(example, blocks[1:]))) == ["fire"]


@pytest.mark.parametrize(("base", "expected"), [("models.Model", []), ("", ["kiln.ClayPot"])])
def test_the_label_of_a_django_model(repo, base, expected):
    pots = f"from django.db import models\nclass ClayPot({base}): ..."
    assert wrong_words(repo, "", "See `kiln.ClayPot`.", pots=pots) == expected


def test_a_class_that_has_a_namesake_in_another_language(repo):
    with_kiln(repo, "class KilnContext: ...", "Wrap it in `KilnContext.Provider`.")
    assert repo.findings() == [(RULE, "KilnContext.Provider")]
    assert repo.write({"web/app.tsx": "<KilnContext.Provider />"}).findings() == []


def test_prose_may_mean_either_of_two_modules_that_the_page_imports_by_one_name(repo):
    files = {"gas/__init__": "", "gas/ui": "def light(): ...", "coal/__init__": "", "coal/ui": ""}
    imports = [fence(f"from kiln.{each} import ui") for each in ("gas", "coal")]
    page = "\n".join([*imports, "Call `ui.light()`."])
    assert wrong_words(repo, "", page, **files) == []
    assert wrong_words(repo, "", page.removeprefix(imports[0]), **files) == ["ui.light"]


def test_prose_calls_a_class_by_its_package(repo):
    repo.commit({"kiln/__init__.py": "", "kiln/oven.py": "class Oven(Base): ..."})
    repo.commit({"kiln/oven.py": "class Oven: ...", "README.md": "Use a `kiln.Oven`."})
    assert outcome(repo, RULE, "kiln.Oven") == "warning"


def test_a_page_says_that_its_subject_has_been_removed(repo):
    page = "This plugin has been removed.\n\nCall `kiln.warm_up()`."
    with_kiln(repo, "def fire(): ...", page)
    assert outcome(repo, RULE, "kiln.warm_up").startswith("excused")


@pytest.mark.parametrize("opening", ["# Kiln\n\n## `vent`", "# Kiln\n\nOn `vent`:"])
def test_one_removed_option_does_not_retire_its_page(repo, opening):
    page = f"{opening}\n\nThis option has been removed.\n\n## Use\n\nCall `kiln.warm_up()`."
    with_kiln(repo, "def fire(): ...", page)
    assert outcome(repo, RULE, "kiln.warm_up") == "error"


@pytest.mark.parametrize(("name", "count"), [("ShelfPlann", 1), ("ShelfRobot", 0)])
def test_a_typo_is_no_plan(repo, name, count):
    page = f"Use the proposed API:\n\n{fence(f'from kiln import {name}')}"
    assert len(wrong_words(repo, "class ShelfPlan: ...", page)) == count


def test_a_program_that_marks_its_output_with_prompts(repo):
    page = fence("from kiln import bake\n\nbake()\n>>> 900 degrees")
    assert wrong_words(repo, "def fire(): ...", page) == ["bake"]


@pytest.mark.parametrize(("parameter", "expected"), [("oven", "warning"), ("pot", "unbound-name")])
def test_a_parameter_is_guessed_from_its_name(repo, parameter, expected):
    with_kiln(repo, "class Oven:\n    def warm_up(self): ...").commit({})
    page = fence(f"def bake({parameter}):\n    {parameter}.warm_up()")
    with_kiln(repo, "class Oven:\n    def preheat(self): ...", page).commit({})
    assert outcome(repo, RULE, "warm_up") == expected


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ("batch_bake", "warning"),
        ("get_dry_pots", "warning"),
        ("get_clay", "guessed-owner"),
        ("open_door", "guessed-owner"),
    ],
)
def test_a_guessed_object_lacks_a_name_that_is_like_its_own(repo, member, expected):
    code = "class Oven:\n    def batch_fire(self): ...\n    def get_pots(self): ..."
    assert outcome(with_kiln(repo, code, fence(f"oven.{member}()")), RULE, member) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from clay import model\n@model\nclass Pot: ...", "opaque-decorator"),
        ("from zope.interface import implementer\n@implementer(I)\nclass Pot: ...", "error"),
        ("class Meta(type): ...\nclass Pot(metaclass=Meta): ...", "warning"),
        ("import abc, six\nclass Pot(six.with_metaclass(abc.ABCMeta, object)): ...", "error"),
        ("import six\nclass Meta(type): ...\nclass Pot(six.with_metaclass(Meta)): ...", "warning"),
        ("from clay import Base\nclass Pot(Base): ...", "foreign-base"),
        ("from clay import Base\nclass Pot(Base):\n    glaze_colour_code = 1", "warning"),
        ("class Pot:\n    def load(self, k):\n        setattr(self, k, 1)", "dynamic-attribute"),
    ],
)
def test_a_long_name_that_no_code_has_on_a_class_that_may_get_more(repo, code, expected):
    with_kiln(repo, code, example("kiln.Pot().glaze_coluor_code"))
    assert outcome(repo, RULE, "glaze_coluor_code") == expected


@pytest.mark.parametrize(("name", "wrong"), [("Pot", ["shade"]), ("PotMixin", [])])
def test_what_is_declared_as_a_mixin_is_of_a_subclass(repo, name, wrong):
    text = f"def show(it: kiln.{name}):\n    it.shade"
    assert in_example(repo, f"class {name}: ...", text) == wrong


def test_a_call_of_a_function_of_the_packages_script(repo):
    with_kiln(repo, "", "Call `kiln.addPot()`.").write({"kiln/page.js": "kiln = {addPot: f}"})
    assert outcome(repo, "unknown-name", "kiln.addPot") == "used-elsewhere"


def test_an_object_with_its_packages_name_has_parts_named_like_modules(repo):
    code = "from .rack import Rack\nclass Kiln:\n    rack: Rack"
    page = "Call `kiln.rack.load_all()`.\n\n" + fence("kiln.rack.load_all()\nkiln.rack.lift_all()")
    assert wrong_words(repo, code, page, rack="class Rack:\n    def load_all(self): ...") == [
        "lift_all"
    ]


@pytest.mark.parametrize(("folder", "wrong"), [("plugins", []), ("parts", ["lid"])])
def test_others_may_add_to_a_folder_for_plugins(repo, folder, wrong):
    repo.write({f"kiln/{folder}/base.py": ""})
    assert wrong_words(repo, "", fence(f"from kiln.{folder} import lid")) == wrong


@pytest.mark.parametrize(
    ("top", "package", "wrong"),
    [
        ("", "", ["kiln.ext.raku"]),
        ("", "import sys\nsys.meta_path.append(Finder())", []),
        ("from kiln import ext\nfor each in plugins():\n    setattr(ext, each.name, each)", "", []),
    ],
)
def test_plugins_may_fill_an_empty_package(repo, top, package, wrong):
    with_kiln(repo, top, example("import kiln.ext.raku")).write({"kiln/ext/__init__.py": package})
    assert [words for _, words in repo.findings()] == wrong


def test_attributes_that_new_sets(repo):
    code = """
        class Oven:
            def __new__(cls):
                made = super().__new__(cls)
                made.shelves = other.vents = 2
                return made
    """
    assert in_example(repo, code, "kiln.Oven().shelves\nkiln.Oven().door") == ["door"]


@pytest.mark.parametrize(("adding", "wrong"), [("__all__.append(name)", []), ("pass", ["cos"])])
def test_a_function_may_add_to_the_exports(repo, adding, wrong):
    core = f"""
        __all__ = ["fire"]
        def fire(): ...
        def export(name):
            setattr(sys.modules[__name__], name, fire)
            {adding}
    """
    assert in_example(repo, "from .core import *", "kiln.cos", core=core) == wrong


@pytest.mark.parametrize(("maker", "words"), [("to_camel", []), ("prefixed", ["vitrifySurfaces"])])
def test_methods_that_get_aliases_in_the_other_case(repo, maker, words):
    code = f"""
        class Pot:
            def vitrify_surfaces(self): ...
        for name in list(vars(Pot)):
            setattr(Pot, {maker}(name), getattr(Pot, name))
    """
    assert in_example(repo, code, "kiln.Pot().vitrifySurfaces()") == words


def test_an_attribute_that_the_example_sets_further_down(repo):
    text = "def logged():\n    return kiln.plain_fire() + kiln.cool()\nkiln.plain_fire = kiln.fire"
    assert in_example(repo, "def fire(): ...", text) == ["cool"]


@pytest.mark.parametrize(
    ("header", "words"), [("for name in NAMES:", []), ("def load(name):", ["gas"])]
)
def test_a_package_that_registers_modules_as_it_is_imported(repo, header, words):
    code = f"import sys\n{header}\n    sys.modules[name] = make(name)"
    assert in_example(repo, code, "kiln.gas") == words


@pytest.mark.parametrize(("member", "count"), [("mounts", 0), ("shelves", 1)])
def test_a_bare_class_may_be_another_of_its_name(repo, member, count):
    double = "class GasOven:\n    mounts = ()"
    page = f"See `GasOven.{member}`."
    assert len(wrong_words(repo, "class GasOven: ...", page, doubles=double)) == count


@pytest.mark.parametrize(("name", "count"), [("model_save", 1), ("model_load", 0)])
def test_a_foreign_base_hardly_has_a_members_words_in_another_order(repo, name, count):
    code = "import clay\nclass PotAdmin(clay.Admin):\n    def save_model(self): ..."
    assert len(wrong_words(repo, code, f"See `kiln.PotAdmin.{name}()`.")) == count


@pytest.mark.parametrize(("docstring", "words"), [(".. currentmodule:: kiln", []), ("", ["fire"])])
def test_the_docstring_of_an_automodule_may_make_another_module_current(repo, docstring, words):
    page = ".. automodule:: kiln.glazes\n\n.. autofunction:: fire\n"
    repo.write({"docs/conf.py": "", "docs/index.rst": page})
    assert wrong_words(repo, "def fire(): ...", "", glazes=f"__doc__ = '{docstring}'") == words


@pytest.mark.parametrize("name", ["__init__", "glaze"])
def test_what_a_modules_docstring_has_autodoc_import(repo, name):
    code = '''
        """Glazes.

        .. autosummary::
           :toctree: stubs

           mix
           sieve

        .. autoclass:: Bucket
        .. currentmodule:: kiln.pots
        .. autofunction:: throw
        .. autofunction:: mix
        """
        def mix(): ...
    '''
    with_kiln(repo, "", pots="def throw(): ...").write({f"kiln/{name}.py": code})
    assert outcomes(repo, "unknown-name") == [
        ("mix", "supported"),
        ("sieve", "error"),
        ("Bucket", "error"),
        ("throw", "supported"),
        ("mix", "error"),
    ]


@pytest.mark.parametrize(
    ("sentence", "body", "words"),
    [
        ("Fills `self.racks` and self.shelves.", "self.racks = []", ["shelves"]),
        ("Calls ``self.cool_down()``.", "return 1", ["cool_down"]),
        ("Calls ``self.cool_down()``.", "raise NotImplementedError", []),
        ("Fills `self.trays`, which a subclass has.", "return 1", []),
        ("Use it so: result = oven.fire(self.pots)", "return 1", []),
    ],
)
def test_attributes_of_self_in_a_docstring(repo, sentence, body, words):
    code = f'class Oven:\n    def fire(self):\n        """{sentence}"""\n        {body}'
    gas = "from kiln import Oven\nclass Gas(Oven):\n    trays = 2"
    report = with_kiln(repo, code, gas=gas).check()
    assert ([each.claim.text for each in report.findings], report.exit_code) == (words, 0)


def test_a_module_that_hands_out_its_locals_may_have_any_name(repo):
    code = "def fill(scope):\n    scope['HOT'] = 1\nfill(locals())"
    assert in_example(repo, code, "kiln.HOT") == []


def test_a_condition_denies_nothing(repo):
    page = "If there is no fuel, call `kiln.order_gas()`."
    assert len(wrong_words(repo, "", page)) == 1


def test_the_decorator_for_python_2_adds_no_methods(repo):
    code = "import six\n@six.python_2_unicode_compatible\nclass Oven: ..."
    assert in_example(repo, code, "kiln.Oven().cool()") == ["cool"]


def test_a_module_that_fills_itself_through_a_private_import_of_sys(repo):
    code = "import sys as _sys\n_me = _sys.modules[__name__]\nsetattr(_me, 'HO' + 'T', 1)"
    assert in_example(repo, code, "kiln.HOT") == []


@pytest.mark.parametrize(("target", "words"), [("_fast", []), ("_slow", ["_fast"])])
def test_an_extension_that_a_build_file_names(repo, target, words):
    repo.write({"CMakeLists.txt": f"nanobind_add_module({target} src/bindings.cc)"})
    assert in_example(repo, "", "kiln._fast.fire()") == words


def test_a_name_in_capitals_that_says_what_to_put_there(repo):
    assert wrong_words(repo, "", "It is then `kiln.MODULENAME`.") == []


@pytest.mark.parametrize(("users", "wrong"), [(0, ["kn.shelf_count"]), (3, [])])
def test_an_alias_that_is_mostly_a_variable(repo, users, wrong):
    files = {f"kiln/part{n}.py": "def fire(kn): ..." for n in range(users)}
    repo.write({**files, "kiln/more.py": "import kiln as kn"})
    assert wrong_words(repo, "", "Read `kn.shelf_count`.") == wrong


def test_a_package_that_rebinds_a_module_to_its_class(repo):
    code, oven = "from . import Oven\nOven = Oven.Oven", "class Oven:\n    def heat(self): ..."
    page = "`kiln.Oven.heat` and `kiln.Oven.cool`"
    assert wrong_words(repo, code, page, Oven=oven) == ["kiln.Oven.cool"]


def test_a_class_whose_new_makes_another_class(repo):
    code = "class Pot:\n    def __new__(cls):\n        return type('Fired', (cls, Glazed), {})()"
    assert in_example(repo, code, "pot = kiln.Pot()\npot(3)") == []


def test_a_module_in_a_language_that_an_import_hook_reads(repo):
    repo.write({"kiln/dialogs.enaml": "enamldef Main(Window): pass"})
    assert in_example(repo, "", "from kiln import dialogs, menus") == ["menus"]
