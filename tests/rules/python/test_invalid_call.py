import pytest
from outcomes import outcome, outcomes
from pages import example, fence, in_example, with_kiln, wrong_words

RULE = "invalid-call"

FIRE = "def fire(pot, /, degrees, hours=1, *, slow=False): ..."


@pytest.mark.slow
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


@pytest.mark.slow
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
    assert outcome(with_kiln(repo, FIRE, example(f"kiln.{call}")), RULE, "fire") == "supported"


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def Pot(**options):\n    return dict(options)", "open-arguments"),
        ("import clay\ndef Pot(**options):\n    return clay.make(**options)", "open-arguments"),
        ("import clay\n@clay.command\ndef Pot(): ...", "opaque-decorator"),
        ("import clay\nclass Pot(clay.Base): ...", None),
        ("class Pot(Exception): ...", None),
        (
            "class Pot:\n    def __init__(self, **kw):\n        super().__init__(**kw)",
            "open-arguments",
        ),
        (
            "def sized(f):\n"
            "    def wrapper(*a, width=1, **k):\n"
            "        return f(*a, **k)\n"
            "    return wrapper\n"
            "@sized\n"
            "def Pot(): ...",
            "opaque-decorator",
        ),
        (
            "from pydantic import BaseModel\nclass Pot(BaseModel, extra='allow'): ...",
            "open-arguments",
        ),
    ],
)
def test_signatures_that_cannot_be_known(repo, code, expected):
    assert outcome(with_kiln(repo, code, example("kiln.Pot(width=2)")), RULE, "width") == expected


def test_a_protocol_says_nothing_of_the_real_callable(repo):
    code = (
        "from typing import Protocol\nclass Hook(Protocol):\n    def __call__(self, value, /): ..."
    )
    with_kiln(repo, code, example("def run(hook: kiln.Hook):\n    hook(value=1)"))
    assert outcome(repo, RULE, "value") == "unknown-type"


def test_prose_is_held_to_its_keywords_only(repo):
    page = "Call `kiln.fire()`, `kiln.fire(slow=True)` or `kiln.fire(fast=True)`."
    assert wrong_words(repo, FIRE, page) == ["fast"]


@pytest.mark.slow
def test_a_variable_named_after_a_class_is_believed_when_a_change_breaks_it(repo):
    code = "class Client:\n    def get(self, url, {}=False): ..."
    page = fence("client.get(url, follow=True, verify=False)")
    repo.commit({"kiln/__init__.py": code.format("follow"), "README.md": page})
    assert outcomes(repo, RULE)[1:] == [("follow", "supported"), ("verify", "guessed-owner")]
    repo.write({"kiln/__init__.py": code.format("chase")})
    assert repo.levels(changed_since="main") == [("error", "follow")]
    assert repo.check(changed_since="main").findings[0].fix == "chase"


def test_a_formula_in_a_docstring_may_leave_arguments_out(repo):
    code = (
        'def resize(image, shape):\n    """Computes::\n\n        layer = resize(previous)\n    """'
    )
    assert outcomes(with_kiln(repo, code), RULE) == [("resize", "supported")]


@pytest.mark.parametrize(
    ("keyword", "hint"),
    [("budgets", "did you mean `budget`?"), ("recall_budget", None), ("caption", None)],
)
def test_a_hint_is_a_near_spelling(repo, keyword, hint):
    code = "def fire(budget=0, recall_tags=(), ratio=1): ..."
    page = fence(f"import kiln\nkiln.fire({keyword}=1)")
    repo.write({"kiln/__init__.py": code, "README.md": page})
    assert [finding.hint for finding in repo.check().findings] == [hint]


def test_a_parameter_that_a_foreign_base_took_over(repo):
    code = "import clay\nclass Oven(clay.Oven):\n    def __init__(self, {}):\n        {}\n"
    page = "```python\nimport kiln\nkiln.Oven(flue_width=3)\n```"
    repo.commit({"kiln/__init__.py": code.format("flue_width=1", "pass"), "README.md": page})
    repo.commit({"kiln/__init__.py": code.format("**kwargs", "super().__init__(**kwargs)")})
    assert repo.findings() == []
    repo.commit({"kiln/__init__.py": code.format("**kwargs", "self.options = kwargs")})
    assert repo.findings() == [("invalid-call", "flue_width")]


@pytest.mark.parametrize(("more", "expected"), [("", ["jets"]), (", backend='gas'", [])])
def test_a_keyword_beside_one_that_a_decorator_takes(repo, more, expected):
    code = """
        def dispatched(function):
            return Dispatcher(function)
        class Dispatcher:
            def __call__(self, *args, backend=None, **kwargs): ...
        @dispatched
        def fire(pot): ...
    """
    assert in_example(repo, code, f"kiln.fire(1, jets=2{more})") == expected


def test_a_made_up_keyword(repo):
    text = "kiln.fire(my_new_option=1)\nkiln.fire(pot_name=1)"
    assert in_example(repo, "def fire(pot=1): ...", text) == ["pot_name"]


BOUND = "class Oven:\n    def fire(self, pot): ...\n_oven = Oven()\nfire_pot = _oven.fire\n"


@pytest.mark.parametrize("callee", ["kiln.fire_pot", "fire_pot"])
def test_a_bound_method_that_a_module_offers(repo, callee):
    assert in_example(repo, BOUND, f"{callee}('vase')\n{callee}('vase', heat=9)") == ["heat"]


@pytest.mark.parametrize(
    ("page", "wrong"),
    [
        ("Like so:\n\n    kiln.fire_pot('vase', heat=9)\n", ["heat"]),
        ("```\n# Fire it.\npot = fire_pot('vase', heat=9)\n```\n", ["heat"]),
        ("It prints:\n\n```\nOven(heat=9)\n```\n", []),
    ],
)
def test_a_block_without_a_language_is_read_if_it_opens_as_python(repo, page, wrong):
    assert wrong_words(repo, BOUND, page) == wrong


@pytest.mark.parametrize(
    ("parameters", "called", "wrong"),
    [("self", "Oven", ["heat"]), ("self", "Gas", []), ("self, size=1", "Gas", ["heat"])],
)
def test_a_metaclass_leaves_a_written_constructor_alone(repo, parameters, called, wrong):
    meta = "class Meta(type):\n    def __new__(cls, *parts): ...\n"
    code = f"{meta}class Oven(metaclass=Meta):\n    def __init__({parameters}): ...\n"
    assert in_example(repo, code + "class Gas(Oven): ...", f"kiln.{called}(heat=9)") == wrong


@pytest.mark.parametrize(("value", "expected"), [("cast(Tagged, f)", ["jets"]), ("wrap(f)", [])])
def test_a_decorator_that_returns_its_function_under_another_name(repo, value, expected):
    code = f"""
        def tagged(f):
            result = {value}
            result.tag = 1
            return result
        def light(jets): ...
        @tagged
        def fire(pot): ...
    """
    assert in_example(repo, code, "kiln.fire(1, jets=2)") == expected


@pytest.mark.parametrize(
    ("check", "wrong"), [("pass", []), ("if set(more) - KNOWN: raise TypeError", ["top_heat"])]
)
def test_a_removed_keyword_is_not_passed_on_by_a_function_that_vets_them(repo, check, wrong):
    before = "def fire(pot, top_heat=1):\n    pass\n"
    after = f"def fire(pot, **more):\n    {check}\n    gas.burn(**more)\n"
    with_kiln(repo, before, example("kiln.fire(1, top_heat=2)")).commit()
    repo.commit({"kiln/__init__.py": after})
    assert [words for _, words in repo.findings()] == wrong


@pytest.mark.parametrize(
    ("module", "decorator", "wrong"),
    [("attr", "define", []), ("dataclasses", "dataclass", ["Gas"])],
)
def test_attrs_moves_a_field_that_is_redefined(repo, module, decorator, wrong):
    code = f"""
        import {module}
        @{module}.{decorator}
        class Oven:
            heat: int
        @{module}.{decorator}
        class Gas(Oven):
            fuel: str
            heat: int
    """
    assert wrong_words(repo, code, "```python\nimport kiln\nkiln.Gas(x, heat=1)\n```") == wrong


@pytest.mark.parametrize(("last", "expected"), [("", []), ("1", ["fire"] * 3)])
def test_an_example_of_nothing_but_empty_calls_is_an_outline(repo, last, expected):
    calls = "kiln.fire()\n" * 3 + f"kiln.fire({last})"
    assert in_example(repo, "def fire(pot): ...", calls) == expected


@pytest.mark.parametrize(("keyword", "wrong"), [("label", []), ("colour", ["colour"])])
def test_a_decorator_may_hand_its_keywords_to_other_code(repo, keyword, wrong):
    tools = """
        from kiln.common import pop_common
        def step(function):
            def wrapper(*args, **more):
                pop_common(more)
                return function(*args, **more)
            return wrapper
    """
    code = "from kiln.tools import step\n@step\ndef fire(pot): ..."
    files = {"tools": tools, "common": "def pop_common(more): more.pop('label')"}
    assert in_example(repo, code, f"kiln.fire(1, {keyword}=2)", **files) == wrong


@pytest.mark.parametrize(
    ("lead", "wrong"), [("The output is as follows:", []), ("To get output:", ["Pot"])]
)
def test_printed_output_is_no_call(repo, lead, wrong):
    code = "class Pot:\n    def __init__(self): ..."
    page = f"{lead}\n\n```python\nkiln.Pot(1)\n```"
    assert [words for _, words in with_kiln(repo, code, page).findings()] == wrong


@pytest.mark.parametrize(("given", "wrong"), [("[...]", []), ("[1]", ["fire"])])
def test_dots_in_brackets_stand_for_the_other_arguments(repo, given, wrong):
    assert in_example(repo, "def fire(pots, heat): ...", f"kiln.fire({given})") == wrong


@pytest.mark.parametrize(("given", "wrong"), [("{...}", []), ("{1}", ["{1}"])])
def test_dots_in_braces_are_no_set(repo, given, wrong):
    assert in_example(repo, "def fire(plan: dict): ...", f"kiln.fire({given})") == wrong


@pytest.mark.parametrize(("keyword", "wrong"), [("decare", ["decare"]), ("colour", [])])
def test_a_keyword_that_is_a_letter_from_a_parameter_beside_kwargs(repo, keyword, wrong):
    code = "def fire(declare=None, **more): go(more)"
    assert in_example(repo, code, f"kiln.fire({keyword}=1)") == wrong


@pytest.mark.parametrize(
    ("call", "wrong"),
    [
        ("shop.things.mix_glaze(role=1)", ["role"]),
        ("shop.things.mix_glaze(name=1)", []),
        ("shop.things.stir(role=1)", []),
        ("shop.things.sieve_glaze(role=1)", []),
        ("import clay\nclay.mix_glaze(role=1)", []),
    ],
)
def test_a_method_of_an_unknown_object_is_known_by_its_name(repo, call, wrong):
    code = """
        class Glazes:
            def mix_glaze(self, name): ...
            def stir(self): ...
            def sieve_glaze(self, **more): ...
    """
    assert in_example(repo, code, call) == wrong


@pytest.mark.parametrize(
    ("call", "wrong"),
    [
        ("kiln.fire(heat=1)", ["heat"]),
        ("stove.load(shelf_ids=1)", ["shelf_ids"]),
        ("stove.load(shelf_id=1, tidy=True)", ["tidy"]),
        ("stove.soak_slowly(tidy=True)", ["tidy"]),
        ("stove.load(tidy=True)", []),
    ],
)
def test_an_object_that_the_page_takes_for_granted(repo, call, wrong):
    code = """
        class Kiln:
            def fire(self, pot=None): ...
            def load(self, shelf_id=None): ...
            def soak_slowly(self): ...
            def empty(self, shelf_ids, tidy, heat): ...
    """
    repo.write(dict.fromkeys(["tests/test_a.py", "tests/test_b.py"], "stove = Kiln()"))
    assert wrong_words(repo, code, fence(call)) == wrong


@pytest.mark.parametrize(
    ("call", "wrong"), [("glazes.AshGlaze(tint=1)", ["tint"]), ("glazes.OtherGlaze(tint=1)", [])]
)
def test_a_submodule_that_the_page_takes_for_granted(repo, call, wrong):
    code = "class AshGlaze:\n    def __init__(self, shade=0, finish=0): ..."
    assert wrong_words(repo, "", fence(call), glazes=code) == wrong


def test_a_parameter_that_went_into_keywords_which_become_attributes(repo):
    code = "class Oven:\n    def __init__(self, {}):\n        {}\n"
    with_kiln(repo, code.format("top_heat=1", "pass"), example("kiln.Oven(top_heat=2)")).commit()
    repo.commit({"kiln/__init__.py": code.format("**kwargs", "vars(self).update(kwargs)")})
    assert repo.findings() == []


def test_a_decorator_may_make_an_object_of_a_class(repo):
    code = "def single(cls):\n    return cls()\n{}\nclass Oven:\n    def fire(self, pot): ..."
    assert in_example(repo, code.format("@single"), "kiln.Oven.fire(1)") == []
    assert in_example(repo, code.format(""), "kiln.Oven.fire(1)") == ["fire"]


def test_the_one_function_of_a_telling_name_needs_no_import(repo):
    glazes = "def mix_glaze(colour): ...\ndef mix(colour): ..."
    page = fence("mix_glaze(shade=1)\nmix(tint=1)")
    assert with_kiln(repo, "", page, glazes=glazes).levels() == [("warning", "shade")]


@pytest.mark.parametrize(
    ("keyword", "wrong"), [("max_peak_heat", ["max_peak_heat"]), ("colour_name", [])]
)
def test_a_keyword_that_is_much_like_a_parameter_beside_kwargs(repo, keyword, wrong):
    code = "import clay\ndef fire(max_heat=1, **options): clay.bake(**options)"
    assert in_example(repo, code, f"kiln.fire({keyword}=2)") == wrong


@pytest.mark.parametrize(("method", "count"), [("load_shelf", 1), ("load", 0)])
def test_the_arguments_of_a_guessed_objects_method(repo, method, count):
    code = f"class Oven:\n    def {method}(self, shelf, pots): return pots"
    assert len(wrong_words(repo, code, fence(f"oven.{method}(pots)"))) == count


@pytest.mark.parametrize(("keyword", "count"), [("num_firings", 1), ("num_pots", 0)])
def test_a_keyword_with_half_a_parameters_name_bears_a_guess_out(repo, keyword, count):
    code = "class Oven:\n    def run(self, max_firings=1): return 1"
    assert len(wrong_words(repo, code, fence(f"oven.run({keyword}=2)"))) == count


def test_an_attribute_may_hold_another_function_than_its_namesake(repo):
    page = fence("state.apply_glaze(pot, colour=1)")
    assert wrong_words(repo, "def make():\n    def apply_glaze(pot): ...", page) == []


@pytest.mark.parametrize(("given", "wrong"), [("print", []), ("print, 2", ["watch"])])
def test_an_interface_declares_its_methods_without_self(repo, given, wrong):
    code = "from zope.interface import Interface\nclass IOven(Interface):\n    def watch(eye): ..."
    assert in_example(repo, code, f"kiln.IOven(mine).watch({given})") == wrong


@pytest.mark.parametrize(("later", "wrong"), [("def mix_glaze(hue): ...", []), ("", ["mix_glaze"])])
def test_a_page_may_define_a_function_below_its_call(repo, later, wrong):
    page = f"{fence('mix_glaze(1)')}\n\n{fence(later)}"
    assert wrong_words(repo, "", page, glazes="def mix_glaze(): ...") == wrong


def test_a_parameter_may_live_on_among_keywords_that_are_stored(repo):
    code = "class Oven:\n    def __init__(self, {}**more):\n        self.more = more"
    code += "\n    def fire(self): bake(**self.more)"
    with_kiln(repo, code.format("soak_hours=1, "), example("kiln.Oven(soak_hours=2)")).commit()
    assert repo.commit({"kiln/__init__.py": code.format("")}).findings() == []


@pytest.mark.parametrize(("method", "words"), [("__repr__", []), ("describe", ["corners"])])
def test_prose_may_show_an_instance_as_it_is_printed(repo, method, words):
    code = f"""
        class Shelf:
            def __init__(self, pair):
                self.corners = pair
            def {method}(self): ...
    """
    assert wrong_words(repo, code, "It gives `kiln.Shelf(corners=(0, 1))`.") == words


def test_a_constructor_is_called_on_a_class_that_a_factory_made(repo):
    code = """
        class Shelf:
            def __init__(self, size): ...
        def as_node(cls) -> Shelf: ...
        Node: Shelf = as_node(Shelf)
    """
    assert in_example(repo, code, "kiln.Node.__init__(self, size=1)") == []
    assert in_example(repo, code, "kiln.Shelf.__init__(self, 1, size=1)") == ["__init__"]


def test_a_keyword_that_is_passed_on_may_be_named_like_the_starred_parameter(repo):
    code = "def heat(args=None): ...\ndef fire(*args, **kwargs): heat(*args, **kwargs)"
    assert in_example(repo, code, "kiln.fire(args=1, kwargs=2)") == ["kwargs"]


@pytest.mark.parametrize(("keyword", "level"), [("t", "warning"), ("degres", "error")])
def test_a_sentence_may_shorten_a_keyword(repo, keyword, level):
    assert with_kiln(repo, FIRE, f"Try `kiln.fire({keyword}=9)`.").levels() == [(level, keyword)]


@pytest.mark.parametrize(("name", "words"), [("fast.pyx", []), ("fast.txt", ["shelf"])])
def test_a_method_known_by_its_name_alone_may_be_a_compiled_one(repo, name, words):
    repo.write({f"kiln/{name}": "def add_pot(self, shelf): ..."})
    code = "class Oven:\n    def add_pot(self, pot): ..."
    assert in_example(repo, code, "load().add_pot(shelf=1)") == words


def test_a_decorator_may_take_a_keyword_that_a_constant_names(repo):
    code = """
        LOG = "log_file"
        def logged(function):
            def wrapper(*args, **kwargs):
                kwargs.pop(LOG, None)
                return function(*args, **kwargs)
            return wrapper
        @logged
        def fire(pot): ...
    """
    assert in_example(repo, code, "kiln.fire(1, log_file=2, pots=3)") == []
    assert in_example(repo, code, "kiln.fire(1, pots=3)") == ["pots"]


@pytest.mark.parametrize(("keyword", "words"), [("PotName", []), ("pot_title", ["pot_title"])])
def test_a_keyword_spelt_for_a_web_service_is_of_another_client(repo, keyword, words):
    code = "class Shop:\n    def create_pot_order(self, pot): ..."
    assert in_example(repo, code, f"cloud.api.create_pot_order({keyword}=1)") == words


@pytest.mark.parametrize(
    ("others", "words"),
    [("pot=1, hours=2", ["vent"]), ("pot=1", []), ("pot=1, fan=2", [])],
)
def test_other_keywords_show_whose_method_a_plain_name_is(repo, others, words):
    code = "class Oven:\n    def fire(self, pot, hours): ..."
    assert in_example(repo, code, f"thing.fire({others}, vent=3)") == words


@pytest.mark.parametrize(("fixture", "count"), [("doctest_namespace", 0), ("tmp_path", 1)])
def test_an_object_that_doctests_have_under_the_name_of_its_class(repo, fixture, count):
    repo.write({"conftest.py": f"def fill({fixture}): ..."})
    code = "class Oven:\n    def fire(self, heat): ..."
    assert len(in_example(repo, code, "kiln.Oven.fire(heat=1)")) == count


def test_a_keyword_after_a_backslash_is_no_positional_argument(repo):
    code = "def fire(pot, fuel='gas', hours=1): ..."
    assert in_example(repo, code, "kiln.fire(1, fuel='oil', \\\n    cone=4)") == ["cone"]


@pytest.mark.parametrize(
    ("decorator", "is_field"),
    [("s", False), ("s(eq=False)", False), ("define", False), ("s(auto_attribs=True)", True)],
)
def test_when_attrs_takes_an_annotation_for_a_field(repo, decorator, is_field):
    size = "size: int" if is_field else "size"
    code = f"import attr\n@attr.{decorator}\nclass Pot:\n    {size} = attr.ib()\n    tint: int = 1"
    assert in_example(repo, code, "kiln.Pot(2, tint=2)") == ([] if is_field else ["tint"])


def test_a_class_whose_new_may_return_a_stand_in(repo):
    code = """
        class Pot:
            def __new__(cls, *args, **keys):
                if not args:
                    return Order(cls, **keys)
                return super().__new__(cls)
            def __init__(self, shelf, size): ...
    """
    assert in_example(repo, code, "kiln.Pot(size=1)") == []
