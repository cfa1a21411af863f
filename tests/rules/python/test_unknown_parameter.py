from textwrap import indent

import pytest
from outcomes import outcome, outcomes
from pages import in_example, in_module, with_kiln, wrong_words

RULE = "unknown-parameter"


def function(docstring, signature="pot", body="pass"):
    return (
        f'def fire({signature}):\n    """Fire.\n\n{indent(docstring, "    ")}\n    """\n    '
        f"{body}\n"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "docstring",
    [
        "Args:\n    pot (Pot): A pot.\n    heat (int, optional): How hot.",
        "Parameters\n----------\npot, heat : int\n    Both.",
        "Parameters\n----------\npot\n    A pot.\nheat: int",
        ":param pot: A pot.\n:param int heat: How\n    hot.",
        "**Parameters:**\n\n* **pot** - A pot\nof clay.\n* **heat** - *(optional)* How hot.",
        "Parameters:\n\n- `pot`: A pot.\n- `heat`: How hot.",
        "Args:\n    - pot: A pot.\n    - heat: How hot.",
        "## Parameters\n\n* `pot` - A pot.\n* `heat` - How hot.",
    ],
)
def test_every_style_is_read(repo, docstring):
    found = outcomes(with_kiln(repo, function(docstring)), RULE)
    assert found == [("pot", "supported"), ("heat", "error")]


@pytest.mark.parametrize(
    ("docstring", "signature", "expected"),
    [
        ("Args:\n    pot: A pot.\n    Note: it must be dry.", "pot", ["supported"]),
        ("Args:\n    pot: A pot.\n    **Note: it must be dry.**", "pot", ["supported"]),
        ("Args:\n    pot: One of\n        jug: a jug\n        bowl: a bowl", "pot", ["supported"]),
        ("Parameters\n----------\nNone", "", []),
        (":param pot, optional: A pot.", "pot=None", ["supported"]),
        (
            ".. method:: cool(fan)\n\n    :param fan: Any.\n\n:param pot: Any.",
            "pot",
            ["supported"],
        ),
        ("Args:\n    oven: Any.\n    pot: A pot.", "_, pot", ["guessed-owner", "supported"]),
        ("Parameters\n----------\npot : Pot\nThis line is prose.", "pot", ["supported"]),
        ("Args:\n    *args: Pots.\n    **kwargs: Options.", "*pots, **options", ["supported"] * 2),
        ("Args:\n    first: A pot.\n    second: Another.", "*pots", ["open-arguments"] * 2),
        ("Args:\n    heat: How hot.", "**options", ["open-arguments"]),
        (
            "Example:\n    Write a docstring so::\n\n        Args:\n            heat: Hot.",
            "pot",
            [],
        ),
    ],
)
def test_what_is_no_wrong_parameter(repo, docstring, signature, expected):
    with_kiln(repo, function(docstring, signature))
    assert [found for _, found in outcomes(repo, RULE)] == expected


def test_a_parameter_that_became_an_opaque_keyword_is_caught_by_history(repo):
    docstring = "Args:\n    extra_data: More."
    repo.commit({"kiln/__init__.py": function(docstring, "extra_data=None, **data", "save(data)")})
    repo.write({"kiln/__init__.py": function(docstring, "**data", "save(data)")})
    assert repo.levels(changed_since="main") == [("error", "extra_data")]


def test_an_undocumented_parameter_that_is_spelt_otherwise_is_no_hint(repo):
    in_module(repo, function("Args:\n    pot: A pot.\n    heat: How hot.", "pot, degrees"))
    assert repo.check().findings[0].hint is None


OVEN = "class Oven:\n    def __init__(self, fuel, size=1, shelves=2): ..."


@pytest.mark.parametrize(
    "page",
    [
        "## Oven\n\n* `fuel` - What.\n* `size` - How big.\n* `racks` - How many.",
        "`kiln.Oven` takes:\n\n| Name | Meaning |\n|--|--|\n| fuel | a |\n| size | b |\n| "
        "racks | c |",
    ],
)
def test_a_list_that_mostly_matches_a_callable(repo, page):
    assert wrong_words(repo, OVEN, page) == ["racks"]


def test_a_list_of_something_else_under_a_class(repo):
    with_kiln(repo, OVEN, "## Oven\n\n* `gas` - Hot.\n* `wood` - Slow.\n* `size` - Big.")
    assert outcome(repo, RULE, "gas") == outcome(repo, RULE, "wood") == "guessed-owner"


def test_renaming_a_listed_parameter_fails_the_change(repo):
    repo.commit({"kiln/__init__.py": OVEN, "README.md": "## Oven\n\n* `shelves` - How many."})
    repo.write({"kiln/__init__.py": OVEN.replace("shelves", "racks")})
    assert repo.levels(changed_since="main") == [("error", "shelves")]


def test_a_decorator_with_two_definitions_hides_only_what_it_takes(repo):
    tools = (
        "class dispatch:\n    def __call__(self, backend): ...\nif DOCS:\n    def dispatch(f): ..."
    )
    docstring = "Fire.\n\n    :param backend: Where.\n    :param heat: How hot.\n    "
    code = f'from .tools import dispatch\n@dispatch\ndef fire():\n    """{docstring}"""'
    assert wrong_words(repo, code, "", tools=tools) == ["heat"]


def test_a_word_that_stale_name_refutes_too_is_one_finding(repo):
    code = "def connect(host, retries=3): ..."
    with_kiln(repo, code, "## `connect`\n\n* `retries` - How often.").commit()
    repo.write({"kiln/__init__.py": code.replace("retries", "attempts")})
    assert repo.findings(changed_since="main") == [(RULE, "retries")]


def listing(*names):
    return "Args:\n" + "\n".join(f"    {name}: It." for name in names)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "signature", "body", "expected"),
    [
        (["vase", "heat"], "pot, heat, **options", "save(options)", "warning"),
        (["heat", "vase"], "heat, pot, **options", "save(options)", "open-arguments"),
        (["vase", "heat"], "heat, **options", "save(options)", "warning"),
        (["vase", "heat"], "heat=1, **options", "save(options)", "warning"),
        (["vase", "urn", "heat"], "heat, **options", "save(options)", "open-arguments"),
        (["vase", "heat"], "pot, heat, *others", "pass", "error"),
        (["heat", "vase"], "heat, *others", "pass", "open-arguments"),
        (["vase"], "", "def stack(vase): ...\n    return stack(1)", "error"),
        (["vase"], "", "def stack(vase): ...\n    return stack", "guessed-owner"),
        (["vase"], "pot", "def stack(vase): ...\n    return stack", "warning"),
    ],
)
def test_the_place_of_an_entry_tells_whose_it_is(repo, names, signature, body, expected):
    with_kiln(repo, function(listing(*names), signature, body))
    assert outcome(repo, RULE, "vase") == expected


def test_an_entry_for_an_attribute_in_the_place_of_a_parameter(repo):
    code = f'''
class Oven:
    """An oven.

{indent(listing("fuel", "size"), "    ")}
    """
    fuel = None
    def __init__(self, source, size): ...
'''
    assert outcomes(with_kiln(repo, code), RULE) == [("fuel", "warning"), ("size", "supported")]


@pytest.mark.parametrize(
    ("docstring", "expected"),
    [
        (":param pot: A pot.\n:param pot: How hot.", "warning"),
        (":param pot: A pot.\n:type pot: str", "supported"),
        (f"{listing('pot')}\n\nWith gas:\n\n{listing('pot')}", "supported"),
    ],
)
def test_a_second_entry_for_one_name(repo, docstring, expected):
    with_kiln(repo, function(docstring, "pot, heat"))
    assert outcomes(repo, RULE) == [("pot", "supported"), ("pot", expected)]


@pytest.mark.parametrize(
    ("rest", "expected"), [(listing("vase"), "error"), ("parameters:\n  - vase: It.", None)]
)
def test_a_line_of_dashes_ends_a_docstring_only_before_yaml(repo, rest, expected):
    assert outcome(with_kiln(repo, function(f"---\n\n{rest}")), RULE, "vase") == expected


def test_a_claim_carries_only_the_nearest_of_many_siblings(repo):
    names = [f"p{number}" for number in range(200)]
    results = with_kiln(repo, function(listing(*names), ", ".join(names))).check().results
    assert len(results) == 200
    assert max(len(result.claim.payload.callee.siblings) for result in results) < 70


@pytest.mark.parametrize(
    ("body", "expected"), [("job.options.get('on_crack')", "used-elsewhere"), ("pass", "error")]
)
def test_a_class_may_list_the_options_that_it_reads(repo, body, expected):
    docstring = indent(listing("on_crack"), "    ")
    code = f'class Guard:\n    """Guard.\n\n{docstring}\n    """\n    def run(self, job): {body}'
    assert outcome(with_kiln(repo, code), RULE, "on_crack") == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Give `kiln.fire()` the `vent_size` argument.", ["vent_size"]),
        ("Call `kiln.fire()`.\n\nShare a rack with `own_rack=False`.", ["own_rack"]),
        ("Call `kiln.fire()` with `rack_owner=False`.", []),
        ("Call `kiln.fire()`, and the thermostat with `max_heat=5`.", []),
    ],
)
def test_a_keyword_in_a_sentence(repo, sentence, expected):
    assert wrong_words(repo, "def fire(rack_owner, vent_size_limit): ...", sentence) == expected


def test_bullets_below_a_plain_entry_are_its_values(repo):
    docstring = "Args:\n    style: One of:\n\n    * `D`: draw\n    * `F`: fill"
    code = f'def fire(style):\n    """Fire.\n\n{indent(docstring, "    ")}\n    """'
    assert outcomes(with_kiln(repo, code), "unknown-parameter") == [("style", "supported")]


def test_an_escaped_name_holds_its_place_in_the_list(repo):
    fields = ":param pot: A.\n:param jets: B.\n:param heat: C.\n:param type\\_: D."
    with_kiln(repo, function(fields, "pot, type_=0, heat=1, **kw", "print(kw)"))
    assert [each.explanation for each in repo.check().findings] == [
        "`fire()` has no parameter `jets`"
    ]


def test_a_label_among_numpy_entries_is_none_of_them(repo):
    with_kiln(repo, function("Parameters\n----------\npot\n    A pot.\n\ninputs:\n\nSome prose."))
    assert outcomes(repo, RULE) == [("pot", "supported")]


def test_a_field_for_an_argument_that_its_directive_calls_by_its_kind(repo):
    page = ".. function:: kiln.fire(sequence)\n\n   :param sequence: Pots."
    repo.write({"kiln/__init__.py": "def fire(pots): ...", "README.rst": page})
    assert outcomes(repo, RULE) == [("sequence", "guessed-owner")]


def test_a_key_of_raw_data_is_no_option_of_the_class(repo):
    code = '''
        class Pot:
            """A pot.

            Args:
                firedAt: When it was fired.
            """
            def __init__(self, data):
                self.fired_at = data.get("firedAt")
    '''
    assert wrong_words(repo, code, "") == ["firedAt"]


@pytest.mark.parametrize(
    ("docstring", "expected"),
    [
        (":param pot Vessel: What to fire.", [("pot", "supported")]),
        (":param pot list[Vessel] | None: What to fire.", [("pot", "supported")]),
        (":param Vessel pot: What to fire.", [("pot", "supported")]),
        (":param pot pot: What to fire.", [("pot", "supported")]),
        (":param vase str: What to fire.", [("vase", "error")]),
        (":param ndarray X: What to fire.", [("X", "error")]),
        ("Parameters\n----------\npot, optional\n    What to fire.", [("pot", "supported")]),
    ],
)
def test_a_type_after_the_name_is_no_parameter(repo, docstring, expected):
    assert outcomes(repo.write({"kiln.py": function(docstring)}), RULE) == expected


@pytest.mark.parametrize(
    ("name", "expected"), [("soak_span", "warning"), ("fan", "open-arguments")]
)
def test_the_last_entry_beside_kwargs_is_wrong_only_if_it_is_like_the_parameter(
    repo, name, expected
):
    code = function(
        f":param pot: It.\n:param {name}: More.", "pot, soak_time=1, **more", "go(more)"
    )
    assert outcomes(repo.write({"kiln.py": code}), RULE) == [("pot", "supported"), (name, expected)]


@pytest.mark.parametrize(
    ("docstring", "wrong"),
    [
        (":param pot: It.\n:param heat: More.\n:param pot: It.", ["pot"]),
        ("Parameters\n----------\npot, heat\n    One way.\npot, time\n    Another.", []),
        (":param int soak-time: Long.", ["soak-time"]),
    ],
)
def test_entries_that_repeat_or_respell_a_parameter(repo, docstring, wrong):
    assert in_module(repo, function(docstring, "pot, heat, time, soak_time", "pass")) == wrong


@pytest.mark.parametrize(
    ("constructor", "expected"), [("", "guessed-owner"), ("def __init__(self): ...", "error")]
)
def test_a_class_that_lists_the_parameters_of_its_method(repo, constructor, expected):
    code = f'''
        class Step:
            def __init__(self, label): ...

        class Glaze(Step):
            """Glazes.

            Args:
                tint: Its color.
            """
            {constructor}
            def apply(self, pot, tint): ...
    '''
    assert outcomes(with_kiln(repo, code), RULE) == [("tint", expected)]


@pytest.mark.parametrize(("name", "wrong"), [("auto_vents", ["auto_vents"]), ("shelf", [])])
def test_an_entry_beside_args_that_is_a_letter_from_a_parameter(repo, name, wrong):
    code = function(f":param {name}: It.", "*args, auto_vent=True, **more", "go(*args, **more)")
    assert in_module(repo, code) == wrong


@pytest.mark.parametrize(("step", "wrong"), [("args = (sum(args),)", []), ("print(more)", ["row"])])
def test_a_decorator_that_rearranges_the_arguments_may_take_others(repo, step, wrong):
    decorator = f"""
        def joined(method):
            def wrapper(*args, **more):
                {step}
                return method(*args, **more)
            return wrapper
    """
    code = "from kiln.tools import joined\n@joined\n"
    code += function(":param cell: It.\n:param row: It.", "cell", "pass")
    assert wrong_words(repo, code, "", tools=decorator) == wrong


@pytest.mark.parametrize(
    "constructor", ["pass", "def __init__(self, **more): super().__init__(**more)"]
)
def test_parameters_that_are_inherited_or_delegated(repo, constructor):
    code = f'''
        class Oven:
            def __init__(self, heat=0): ...
        class GasOven(Oven):
            """Burns gas.

            Args:
                heat: How hot.
                fuel: What to burn.
            """
            {constructor}
    '''
    assert in_module(repo, code) == ["fuel"]


def test_a_list_of_attributes_has_none_in_the_place_of_a_parameter(repo):
    code = f'''
class Oven:
    """An oven.

{indent(listing("fuel", "size", "age"), "    ")}
    """
    fuel = age = None
    def __init__(self, source, size): ...
'''
    assert in_module(repo, code) == []


def test_a_keyword_of_a_decorator_may_stand_in_the_place_of_a_parameter(repo):
    tools = """
        def timed(method):
            def wrapper(*args, timeout=0, **more):
                return wait(method(*args, **more), timeout)
            return wrapper
    """
    code = "from kiln.tools import timed\n@timed\n"
    code += function(":param pot: It.\n:param timeout: Long.", "pot, shelf=None", "pass")
    assert wrong_words(repo, code, "", tools=tools) == []


@pytest.mark.parametrize(("body", "wrong"), [("go(data['image'])", []), ("go(data)", ["image"])])
def test_an_entry_may_be_a_key_of_an_argument(repo, body, wrong):
    assert in_module(repo, function(":param data: It.\n:param image: One.", "data", body)) == wrong


def test_a_modules_docstring_may_give_the_parameters_of_forward(repo):
    code = '''
        class Loss:
            """A loss.

            Args:
                pred: The guess.
                vase: Nothing.
            """
            def __init__(self): ...
            def forward(self, pred): ...
    '''
    assert in_module(repo, code) == ["vase"]


@pytest.mark.parametrize(
    "line", ["{}: It.", "@param {} (int): It.", "+ {}: it", "{} -- it", "* **{}** - it"]
)
@pytest.mark.parametrize(
    ("names", "wrong"), [("pot vase heat note", []), ("pot vase heat", ["vase"])]
)
def test_a_list_in_a_style_of_its_own(repo, line, names, wrong):
    docstring = "\n".join(map(line.format, names.split()))
    assert in_module(repo, function(docstring, "pot, heat", "pass")) == wrong


@pytest.mark.parametrize(("heir", "wrong"), [("class Gas(Oven): ...", []), ("", ["**kwargs"])])
def test_an_interface_speaks_of_its_subclasses_keywords(repo, heir, wrong):
    method = indent(function(":param **kwargs: More.", "self", "raise NotImplementedError"), "    ")
    assert in_module(repo, f"class Oven:\n{method}\n{heir}") == wrong


@pytest.mark.parametrize(("source", "expected"), [('arg("heat")', "used-elsewhere"), ("", "error")])
def test_a_stub_may_leave_out_what_the_binding_takes(repo, source, expected):
    repo.write({"kiln/_core.pyi": function(":param heat: It.", "", "..."), "core.cpp": source})
    assert outcome(with_kiln(repo, ""), RULE, "heat") == expected


def test_a_type_after_a_comma_is_no_second_name(repo):
    code = function("Parameters\n----------\nslow, boolean\n    It.", "slow", "pass")
    assert outcomes(with_kiln(repo, code), RULE) == [("slow", "supported")]


def test_a_row_that_only_divides_a_table(repo):
    rows = "".join(f"| {name} | It. |\n" for name in ("`pot`", "_keyword-only_", "`heat`"))
    with_kiln(repo, "def fire(pot, *, heat): ...", f"## fire\n\n| Name | Use |\n|--|--|\n{rows}")
    assert outcomes(repo, RULE) == [("pot", "supported"), ("heat", "supported")]


def test_a_property_describes_the_callback_that_it_holds(repo):
    code = '''
        class Oven:
            @property
            def on_done(self):
                """:param pot: The pot that the callback gets."""

            @on_done.setter
            def on_done(self, func): ...
    '''
    assert outcomes(with_kiln(repo, code), RULE) == [("pot", "guessed-owner")]


def test_each_group_of_keywords_may_have_kwargs_for_its_title(repo):
    code = 'def fire(pot, **kwargs):\n    """Fire.\n\n    Args:\n{0}{0}    """\n'
    assert in_module(repo, code.format("        **kwargs: More.\n")) == []
    assert in_module(repo, code.format("        pot: More.\n")) == ["pot"]


def test_a_class_may_list_the_options_of_a_method_after_its_own(repo):
    code = '''
        class Oven:
            """An oven.

            Args:
                size: Of the chamber.
                heat: For firing.
                soak: For firing.
                vent: For firing.
            """
            def __init__(self, size): ...
            def fire(self, {}): ...
    '''
    assert in_module(repo, code.format("heat, soak, vent")) == []
    assert in_module(repo, code.format("heat")) == ["heat", "soak", "vent"]


def test_a_loose_line_may_give_the_type_of_the_result(repo):
    code = 'def fire(pot, heat):\n    """Fire.\n\n    pot: A.\n    heat: B.\n    {}: C.\n    """\n'
    assert in_module(repo, code.format("list")) == []
    assert in_module(repo, code.format("soak")) == ["soak"]


@pytest.mark.parametrize(
    ("word", "body", "expected"),
    [("too_cold", "", ["too_cold"]), ("too_cold", "too_cold = 1", []), ("never", "", [])],
)
def test_a_word_in_italics_that_is_like_a_parameter_which_is_left_out(repo, word, body, expected):
    code = f'def fire(pot, too_hot=None):\n    """Fire *pot*, or raise *{word}*."""\n    {body}'
    assert in_module(repo, code) == expected


def test_a_section_of_further_parameters(repo):
    code = 'def fire(pot):\n    """Fire.\n\n    Optional arguments:\n        vase: A.\n    """'
    assert in_module(repo, code) == ["vase"]


def test_an_abstract_method_lists_the_arguments_of_its_overrides(repo):
    code = '''
        class Oven:
            def fire(self, pot):
                """:param args: Whatever a subclass takes."""

        class GasOven(Oven): ...
    '''
    assert in_module(repo, code) == []


def test_an_inner_function_may_describe_the_parameters_of_its_maker(repo):
    inner = function("Args:\n    heat: How hot.\n    fuel: What burns.")
    with_kiln(repo, f"def firing(heat):\n{indent(inner, '    ')}    return fire")
    assert [words for _, words in repo.findings()] == ["fuel"]


@pytest.mark.parametrize(
    ("header", "listed", "expected"),
    [
        ("def fire(pot=1, **kwargs):", "pot vent **kwargs", "warning"),
        ("def fire(pot=1, **kwargs):", "vent pot", "warning"),
        ("def fire(pot=1, **kwargs):", "pot vent", "open-arguments"),
        ("def fire(pot=1, **kwargs):", "pot vent fan **kwargs", "open-arguments"),
        ("@clay.quickly()\ndef fire(pot=1):", "pot vent", "warning"),
        ("@clay.adds('vent')\ndef fire(pot=1):", "pot vent", "opaque-decorator"),
    ],
)
def test_a_lone_entry_that_the_signature_lacks(repo, header, listed, expected):
    entries = "".join(f"        {name}: It.\n" for name in listed.split())
    body = f'    """Fire.\n\n    Args:\n{entries}    """\n    clay.fire(**kwargs)'
    with_kiln(repo, f"import clay\n{header}\n{body}")
    assert outcome(repo, RULE, "vent") == expected


@pytest.mark.parametrize(
    ("signature", "expected"),
    [("args", "guessed-owner"), ("kwds", "guessed-owner"), ("pot", "error")],
)
def test_a_list_of_the_parts_of_one_argument(repo, signature, expected):
    with_kiln(repo, function(listing("vase", "heat"), signature, "pass"))
    assert outcome(repo, RULE, "vase") == expected


def test_a_factory_documents_the_calls_of_its_instances(repo):
    code = '''
        class Base:
            def __init__(self, registry, strict): ...
        class Factory(Base):
            """Makes pots.

            Args:
                vase: One.
                heat: Two.
            """
            def __call__(self, *pots, **options): ...
    '''
    assert outcome(with_kiln(repo, code), RULE, "vase") == "guessed-owner"


@pytest.mark.parametrize(("result", "wrong"), [("ware", []), ("cone", ["ware"])])
def test_a_loose_list_may_go_on_to_the_result(repo, result, wrong):
    code = f'''
        def fire(pot, heat):
            """fire(pot, heat) -> {result}
            pot - what is fired
            heat - in degrees
            ware - what comes out
            """
    '''
    assert in_module(repo, code) == wrong


def test_a_literal_block_under_the_first_line_ends_at_the_margin(repo):
    code = '''
        def fire(pot):
            """Short for::

                oven.fire(pot)

            Args:
                heat: In degrees.
            """
    '''
    assert in_module(repo, code) == ["heat"]


@pytest.mark.parametrize(("name", "wrong"), [("heat", []), ("cone", ["cone"])])
def test_epytext(repo, name, wrong):
    code = f'''
        def fire(heat: int) -> str:
            """Fires.

            @param {name}: In degrees, as a C{{int}}.
            @raise ValueError: If it is cold.
            @rtype: L{{str}}
            """
            return check(heat)
    '''
    assert in_module(repo, code) == wrong


def test_a_doxygen_line_is_no_epytext_field(repo):
    code = (
        'def fire(pot):\n    """Fires.\n\n    @param pot Any of those that are supported:\n    """'
    )
    assert in_module(repo, code) == []


@pytest.mark.parametrize(("rest", "words"), [(", **options", []), ("", ["vent"])])
def test_a_class_may_list_keywords_that_its_method_passes_on(repo, rest, words):
    code = f'''
        class Step:
            def __init__(self, label): ...

        class Firing(Step):
            """Fires.

            Args:
                soak: How long.
                vent: How wide.
            """
            def apply(self, pot, soak{rest}): ...
    '''
    assert in_module(repo, code) == words


@pytest.mark.parametrize(("name", "words"), [("pots", []), ("tiles", ["tiles"])])
def test_an_entry_point_may_list_the_arguments_of_its_program(repo, name, words):
    code = f'def main():\n    ":param {name}: What."\n    parser.add_argument("pots")'
    assert in_module(repo, code) == words


@pytest.mark.parametrize(("name", "words"), [("soak", []), ("vent", ["vent"])])
def test_a_method_without_a_body_may_list_what_its_override_takes(repo, name, words):
    code = f"""
        class Step:
            def run(self, pot):
                ":param pot: What.\\n:param {name}: How long."
                raise NotImplementedError

        class Firing(Step):
            def run(self, pot, soak=0): ...
    """
    assert in_module(repo, code) == words


@pytest.mark.parametrize(("body", "count"), [("pass", 0), ("def __init__(self): ...", 1)])
def test_starred_arguments_may_stand_for_those_of_an_inherited_constructor(repo, body, count):
    code = f"""
        class Step:
            def __init__(self, label): ...
        class Firing(Step):
            ":param **kwargs: For the base."
            {body}
    """
    assert len(in_module(repo, code)) == count


def test_the_long_end_of_a_parameter_that_is_left_out(repo):
    code = 'def fire(pot, *more, prefire_step_id=0):\n    ":param fire_step_id: Which."'
    assert in_module(repo, code) == ["fire_step_id"]


@pytest.mark.parametrize(
    ("lead", "words"), [("The plan should contain:", []), ("It takes these:", ["soak"])]
)
def test_fields_may_be_the_keys_of_the_parameter_that_announces_them(repo, lead, words):
    fields = ":param soak: How long.\\n:param plan: How.\\n:param vent: Which."
    code = f'def fire(plan):\n    "Fire.\\n\\n{lead}\\n\\n{fields}"'
    assert in_module(repo, code) == [*words, "vent"]


@pytest.mark.parametrize(
    "below",
    [
        "see :`func`:`bake`",
        "Returns\n    ------- # noqa\n    ash : int",
        "Returns\n    _______\n    ash : int",
    ],
)
def test_what_is_no_entry_under_numpys_parameters(repo, below):
    entries = f"Parameters\n    ----------\n    vase : str\n    {below}"
    assert in_module(repo, f'def fire(pot):\n    """Fire.\n\n    {entries}\n    """') == ["vase"]


@pytest.mark.parametrize(("name", "words"), [("soak", []), ("vent", ["vent"])])
def test_keywords_are_followed_though_other_code_sees_them(repo, name, words):
    code = f"""
        def heat(soak=0): ...
        def fire(pot, **rest):
            ":param {name}: How long.\\n:param pot: What."
            print(rest)
            heat(**rest)
    """
    assert in_module(repo, code) == words


def test_a_metaclass_that_passes_its_arguments_on_hides_no_parameter(repo):
    code = """
        class Kept(type):
            def __call__(cls, *args, **kwargs): return super().__call__(*args, **kwargs)
        class Oven(metaclass=Kept):
            ":param auto_vents: Whether.\\n:param is_fresh: Whether."
            def __init__(self, auto_vent=False): ...
    """
    assert in_example(repo, code, "kiln.Oven(1, 2, is_fresh=True)") == ["auto_vents"]


@pytest.mark.parametrize(("alias", "expected"), [("heat", "opaque-decorator"), ("fan", "warning")])
def test_an_alias_that_a_decorator_is_given_displaces_no_parameter(repo, alias, expected):
    docstring = "Args:\n    heat: How hot.\n    hours: How long."
    code = f'import aliases\n@aliases.use(T="{alias}")\n'
    with_kiln(repo, code + function(docstring, "pot, hours, **options"))
    assert outcome(repo, RULE, "heat") == expected


@pytest.mark.parametrize(
    "wrapper",
    [
        "def wrapper(*args, **keywords):\n        use(keywords, 'vent')",
        "def wrapper(wrapped, instance, args, kwargs):\n        kwargs.pop('vent')",
    ],
)
def test_a_wrapper_may_take_the_keywords_that_its_file_has(repo, wrapper):
    tools = f"def vented(function):\n    {wrapper}\n    return wrapper"
    docstring = "Args:\n    pot: A pot.\n    vent: How wide.\n    soak: How long."
    code = "from kiln.tools import vented\n@vented\n" + function(docstring)
    assert wrong_words(repo, code, "", tools=tools) == ["soak"]


@pytest.mark.parametrize(("method", "words"), [("__call__", []), ("apply", ["vent"])])
def test_a_class_that_inherits_everything_may_describe_its_call(repo, method, words):
    code = f'''
        class Step:
            def __init__(self, label): ...
            def {method}(self, *pots): ...

        class Firing(Step):
            """Fires.

            Args:
                vent: How wide.
            """
    '''
    assert in_module(repo, code) == words


@pytest.mark.parametrize(
    "docstring",
    [
        "Args:\n    pot: A pot.\n    Keywords:\n        * ``vent``: How wide.",
        ":param pot: A pot.\n:param Jug or :class:`Bowl`",
    ],
)
def test_words_that_only_join_or_head_entries(repo, docstring):
    assert outcomes(with_kiln(repo, function(docstring)), RULE) == [("pot", "supported")]


@pytest.mark.parametrize(("key", "words"), [("rate", []), ("graphs", ["graphs"])])
def test_a_list_of_the_keys_that_a_class_reads_displaces_nothing(repo, key, words):
    code = f'''
        class Model:
            """:param {key}: How fast."""

            def __init__(self, graph):
                self.speed = self.params["{key}"]
    '''
    assert in_module(repo, code) == words


@pytest.mark.parametrize(("more", "words"), [(", a=1, b=2, c=3", []), ("", ["kwargs"])])
def test_kwargs_may_sum_up_the_parameters_that_are_left_out(repo, more, words):
    docstring = "Args:\n    pot: A pot.\n    kwargs: As for `bake`."
    assert in_module(repo, function(docstring, f"pot{more}")) == words


@pytest.mark.parametrize(("title", "words"), [("OUTPUT", []), ("OPTIONAL", ["done"])])
def test_a_loose_list_ends_at_its_results(repo, title, words):
    docstring = "INPUT:\n    **pot** - A pot.\n\n    **hours** - How long.\n\n"
    docstring += f"{title}:\n    **done** - If so."
    assert in_module(repo, function(docstring, "pot, hours")) == words


@pytest.mark.parametrize(
    ("title", "wrong"),
    [(":Returns:", []), ("RETURNS", []), (":Returns: ware", []), (":More:", ["ware"])],
)
def test_the_results_under_a_field_are_no_parameters(repo, title, wrong):
    listed = f":Parameters:\n\n    pot : Pot\n\n    heat : int\n\n{title}\n\n    ware : Pot"
    assert in_module(repo, function(listed, "pot, heat")) == wrong


@pytest.mark.parametrize(
    ("signature", "expected"),
    [
        ("on_done: Callable", "guessed-owner"),
        ("on_done: Callable, heat", "error"),
        ("on_done: int", "error"),
    ],
)
def test_other_parameters_may_be_those_of_a_callback(repo, signature, expected):
    listed = "Args:\n    on_done: It.\n\nOther Parameters:\n    ware: It.\n    heat: It."
    with_kiln(repo, "from typing import Callable\n" + function(listed, signature))
    assert outcome(repo, RULE, "ware") == expected


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("@param Series:heat How hot.", []),
        ("@param int:warmth How hot.", ["warmth"]),
        (":param heat:how hot.", []),
        (":param warmth:how hot.", ["warmth"]),
    ],
)
def test_a_field_with_the_type_before_its_colon(repo, field, wrong):
    repo.write({"kiln.py": f'def fire(heat):\n    """Fire.\n\n    {field}\n    """'})
    assert [words for _, words in repo.findings()] == wrong


def test_a_field_without_its_colon_is_no_entry(repo):
    field = ":param heat` - How hot, as a :class:`int`."
    assert (
        repo.write({"kiln.py": f'def fire(heat):\n    """Fire.\n\n    {field}\n    """'}).findings()
        == []
    )


def test_a_removed_parameter_may_have_gone_into_kwargs(repo):
    code = '''
        class Mixin:
            def __init__(self, heat, {}):
                """:param cone_number: Which cone."""
                super().__init__(**keys)
    '''
    repo.commit({"kiln.py": code.format("cone_number, **keys")}).commit(
        {"kiln.py": code.format("**keys")}
    )
    assert repo.levels() == [("warning", "cone_number")]


@pytest.mark.parametrize(("decorator", "count"), [("@register('fire')", 0), ("", 1)])
def test_a_registered_function_may_be_documented_in_camel_case(repo, decorator, count):
    code = f"def register(name):\n    return lambda f: f\n{decorator}\ndef fire(top_heat):\n"
    assert (
        len(repo.write({"kiln.py": code + '    """:arg topHeat: How hot."""'}).findings()) == count
    )
