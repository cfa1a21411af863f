from textwrap import indent

import pytest
from outcomes import outcome, outcomes
from pages import fence, in_module, with_kiln, wrong_words

RULE = "wrong-default"

PRELUDE = """
import enum
LIMIT = 10
OTHER = 20
UNSET = object()
class Fuel(enum.Enum):
    GAS = "gas"
    WOOD = "wood"
class Noise(enum.IntEnum):
    QUIET = -1
    NORMAL = 0
class Mark(enum.Enum):
    UNDEFINED = "?"
"""


def documented(repo, default, description, body="pass"):
    docstring = f'"""Fire.\n\n    Args:\n        x: Something. {description}\n    """'
    with_kiln(repo, f"{PRELUDE}\ndef fire(x={default}):\n    {docstring}\n    {body}")
    return outcomes(repo, RULE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("default", "description", "wrong"),
    [
        ("5", "Defaults to 6.", "6"),
        ("5", "(default: `6`)", "6"),
        ("5", "Default is ``6``.", "6"),
        ("5", "The default value is 6.", "6"),
        ("5", "By default 6.", "6"),
        ("5", "The time to wait for a pot, by default 6.", "6"),
        ("5", "If hot, wait for a pot, defaults to 6", "6"),
        ("5", "The heat, 6 by default (in most kilns).", "6"),
        ("5", "Its default value will be used often. Defaults to 6.", "6"),
        ("True", "If False (the default), it stays cold.", "False"),
        ("'gas'", "Either 'wood' (default) or 'gas'.", "'wood'"),
        ("'ascii'", "Defaults to utf-8.", "utf-8"),
        ("-1.5", "Defaults to -2.5.", "-2.5"),
        ("LIMIT", "Defaults to 20.", "20"),
        ("LIMIT", "Defaults to OTHER.", "OTHER"),
        ("'a'", "Defaults to 'b'.", "'b'"),
        ("'.'", "Defaults to '..'.", "'..'"),
        ("'fast'", "Defaults to `slow`.", "slow"),
        ("True", "Defaults to false.", "false"),
        ("3", "Defaults to None.", "None"),
        ("Fuel.GAS", "Defaults to Fuel.WOOD.", "Fuel.WOOD"),
        ("Noise.QUIET", "Defaults to NORMAL.", "NORMAL"),
        ("'keep'", "Either 'keep' or 'override', default: 'override'", "'override'"),
        ("Fuel.GAS", 'Defaults to "wood".', '"wood"'),
        ("(1, 2)", "Defaults to (1, 3).", "(1, 3)"),
    ],
)
def test_a_different_value(repo, default, description, wrong):
    assert documented(repo, default, description) == [(wrong, "error")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("default", "description", "expected"),
    [
        ("LIMIT", "Defaults to 10.", ["supported"]),
        ("10", "Defaults to LIMIT.", ["supported"]),
        ("10_000", "Defaults to 10,000.", ["supported"]),
        ("2**10", "Defaults to 1024.", ["supported"]),
        ("()", "Defaults to [].", ["supported"]),
        ("Fuel.GAS", 'Defaults to "gas".', ["supported"]),
        ("Fuel.GAS", "Defaults to GAS.", ["supported"]),
        ("'x '", 'Defaults to "x".', ["supported"]),
        ("'100 ms'", "Defaults to '100ms'.", ["supported"]),
        ("Mark.UNDEFINED", "Defaults to None.", ["computed"]),
        ("0o600", "Defaults to '600'.", ["supported"]),
        ("None", "Defaults to 8.", ["computed"]),
        ("UNSET", "Defaults to None.", ["not-comparable"]),
        ("-1", "Defaults to 4.", ["computed"]),
        ("5000", "Defaults to 5 seconds.", ["not-comparable"]),
        ("5", "Defaults to 6 on Windows.", []),
        ("5", "Defaults to 6 if it is hot, and defaults to 5 otherwise.", []),
        ("5", "Defaults to half of the size.", []),
        ("'key'", 'You can write "above", but the default is "loop".', []),
        ("5", "If the pot is small, the default is 6.", []),
        ("5", "If the pot is small, defaults to 6.", []),
        ("True", "Only if `vent` is False (default).", []),
        ("'gas'", "Either `'gas'` from GasCo (default) or `'wood'`.", []),
        ("'gas'", 'Default is "gas."', ["supported"]),
    ],
)
def test_no_contradiction(repo, default, description, expected):
    assert [found for _, found in documented(repo, default, description)] == expected


def test_a_sentinel_that_the_body_replaces(repo):
    assert documented(repo, "0", "Defaults to 4.", "x = x or 4") == [("4", "computed")]


def test_doc_annotations_and_attribute_docstrings(repo):
    code = '''
        from typing import Annotated
        from typing_extensions import Doc

        def fire(pot, hours: Annotated[int, Doc("How long. Defaults to `2`.")] = 1): ...

        class Oven:
            size: int = 3
            """How big. Defaults to 4."""
    '''
    assert in_module(repo, code) == ["2", "4"]


OVEN = "class Oven:\n    def __init__(self, max_heat=900, size=1): ..."


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        "## Oven\n\n* `max_heat` - How hot. Defaults to `{}`.",
        "## Oven\n\n| Name | Default |\n|--|--|\n| `max_heat` | `{}` |",
        "In `Oven`, `max_heat` defaults to {}.",
        "The default `max_heat` is `{}`.",
        "**`max_heat`**\n: how hot (default: `{}`)",
        "### `max_heat`\n\nHow hot.\n\nDefault: `{}`",
        "Signature: `Oven(max_heat={})`",
    ],
)
def test_defaults_on_a_page(repo, page):
    assert outcomes(with_kiln(repo, OVEN, page.format(900)), RULE) == [("900", "supported")]
    assert wrong_words(repo, OVEN, page.format(800)) == ["800"]


@pytest.mark.parametrize(
    ("written", "fixed"), [("'slow'", "'fast'"), ("`slow`", "fast"), ('"slow"', '"fast"')]
)
def test_the_fix_keeps_the_docs_quotes(repo, written, fixed):
    documented(repo, "'fast'", f"Defaults to {written}.")
    assert repo.check().findings[0].fix == fixed


def test_a_string_default_that_became_none_and_is_nowhere_else(repo):
    code = 'def fire(fuel: str = {}):\n    """Fire.\n\n    :param fuel: Defaults to "gas".\n    """'
    repo.commit({"kiln/__init__.py": code.format('"gas"')})
    repo.write({"kiln/__init__.py": code.format("None")})
    assert repo.levels(changed_since="main") == [("error", '"gas"')]
    repo.write({"kiln/__init__.py": code.format("None") + '\n    burn(fuel or "gas")'})
    assert repo.findings(changed_since="main") == []
    assert repo.commit({"kiln/__init__.py": code.format("None")}).findings()
    assert repo.commit({".github/ci.yml": "runner: gas"}).findings()
    assert repo.commit({"kiln/fast.pyx": 'FUEL = "gas"'}).findings() == []


@pytest.mark.parametrize(
    "page",
    [
        "| Option | Default |\n|--|--|\n| `host` | |\n| `retries` | `3` |",
        "See `kiln.connect()`. By default, `retries` is 3.",
        "## `connect`\n\n* `retries` - How often. `3` by default.",
    ],
)
def test_a_changed_default_of_a_plain_word(repo, page):
    code = "def connect(host, retries=3): ..."
    repo.commit({"kiln/__init__.py": code, "README.md": page})
    repo.write({"kiln/__init__.py": code.replace("=3", "=4")})
    assert repo.levels(changed_since="main") == [("error", "3")]


@pytest.mark.parametrize(
    ("default", "stated", "expected"),
    [("Fuel.GAS", "WOOD", "error"), ("Fuel.GAS", "GAS", "supported"), ("Fuel.GAS", "COAL", None)],
)
def test_a_member_named_without_its_enum(repo, default, stated, expected):
    found = documented(repo, default, f"Defaults to {stated}.")
    assert found == [(stated, expected or "not-comparable")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("signature", "body", "expected"),
    [
        ("x: int", "pass", "warning"),
        ("x", "return x + 1", "warning"),
        ("x: int | None", "pass", "not-comparable"),
        ("x", "if x is None:\n        return", "not-comparable"),
        ("x: int = 3", "pass", "supported"),
    ],
)
@pytest.mark.parametrize("entry", ["x (int, optional): It.", "x (int): It. Defaults to 3."])
def test_a_required_parameter_said_to_be_optional(repo, entry, signature, body, expected):
    docstring = f'"""Fire.\n\n    Args:\n        {entry}\n    """'
    with_kiln(repo, f"def fire({signature}):\n    {docstring}\n    {body}")
    assert [found for _, found in outcomes(repo, RULE)] == [expected]


@pytest.mark.parametrize(("stated", "expected"), [("'2*jobs'", "supported"), ("'3*jobs'", "error")])
def test_the_spaces_in_a_formula_do_not_count(repo, stated, expected):
    assert documented(repo, "'2 * jobs'", f"Defaults to {stated}.") == [(stated, expected)]


KEYS = """
    import os
    HEAT = 900
    DEFAULTS = {"glaze_order": ["Base", "Top"], "log_file": ""}
    def load(config):
        send({"top_speed": 3})
        return config.get("max-heat", HEAT), os.getenv("KILN_FUEL", "gas")
"""


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("max-heat", "900", "supported"),
        ("max-heat", "1200", "warning"),
        ("KILN_FUEL", "gas", "supported"),
        ("KILN_FUEL", "wood", "warning"),
        ("glaze_order", '["base", "top"]', "warning"),
        ("log_file", '"kiln.log"', "computed"),
        ("top_speed", "4", "undeclared"),
    ],
)
def test_the_default_of_a_key_or_a_variable(repo, key, value, expected):
    page = f"| Key | Default |\n|---|---|\n| `{key}` | `{value}` |\n"
    assert outcomes(with_kiln(repo, KEYS, page), RULE) == [(value, expected)]


@pytest.mark.parametrize(("value", "expected"), [("3", "supported"), ("4", "ambiguous")])
def test_a_table_may_give_the_default_of_an_attribute(repo, value, expected):
    code = "class Oven:\n    racks = Field(3)\n    def __init__(self, racks=2, fuel=None): ..."
    page = f"# `Oven`\n\n| Name | Default |\n|---|---|\n| `racks` | {value} |\n| `fuel` | |\n"
    assert outcomes(with_kiln(repo, code, page), RULE) == [(value, expected)]


@pytest.mark.parametrize(("stated", "count"), [("op.", 0), ("sa.", 1)])
def test_markup_inside_the_quotes(repo, stated, count):
    code = f"def fire(prefix='op.'):\n    ''':param prefix: Defaults to \"``{stated}``\".'''"
    assert len(repo.write({"kiln/__init__.py": code}).findings()) == count


@pytest.mark.parametrize(("more", "count"), [("", 1), ("POLICY = {'soak_time': 0}", 0)])
def test_a_name_with_no_owner_may_be_a_key(repo, more, count):
    page = "- `soak_time`: How long. Default is 0."
    repo.write({"kiln/__init__.py": f"def wait(soak_time=2): ...\n{more}", "README.md": page})
    assert len(repo.findings()) == count


def test_an_item_below_kwargs_has_the_default_that_it_is_read_with(repo):
    code = '''
        def fire(**more):
            """Fire.

            Args:
                more: Any of these:

                    - keep_warm: Whether to. Default is ``False``
            """
            more.pop("keep_warm", True)
    '''
    assert outcomes(with_kiln(repo, code), RULE) == [("False", "warning")]


def test_a_term_needs_no_backticks(repo):
    page = "soak_time\n  How long. Defaults to 6.\n"
    repo.write({"kiln.py": "class Plan:\n    soak_time = 5", "README.rst": page})
    assert outcomes(repo, RULE) == [("6", "warning")]


def test_the_words_under_a_directive_may_say_what_none_comes_to(repo):
    page = """
        .. class:: kiln.Plan

           .. attribute:: soak_time
              :value: None

              How long. Defaults to ``6``.
    """
    repo.write({"kiln.py": "class Plan:\n    soak_time: int | None = None", "README.rst": page})
    assert outcomes(repo, RULE) == [("6", "computed")]


def test_a_string_without_quotes_is_no_arithmetic(repo):
    code = 'def stack(layers="12-6-3"):\n    """:param layers: Sizes. Defaults to 12-6-3"""'
    assert outcomes(with_kiln(repo, code), RULE) == [("12-6-3", "supported")]


def test_one_of_several_flags_is_not_the_default(repo):
    code = 'HOT, DRY = 1, 2\nWET = 4\ndef fire(how=WET | 1):\n    """:param how: default=WET|HOT"""'
    assert outcomes(with_kiln(repo, code), RULE) == []


@pytest.mark.parametrize(("stated", "expected"), [("30", "supported"), ("40", "warning")])
def test_a_keyword_has_its_default_in_a_table_of_the_class(repo, stated, expected):
    code = f'''
        class Oven:
            """Burns.

            Keyword Arguments:
                soak (int): Minutes. Default: {stated}.
            """
            DEFAULT_CONFIG = {{"soak": 30}}
            def __init__(self, **config): self.config = merge(config)
        class Wheel:
            DEFAULT_CONFIG = {{"soak": 40}}
    '''
    assert outcomes(with_kiln(repo, code), RULE) == [(stated, expected)]


def test_the_mark_at_the_end_of_a_line_is_for_the_value_that_opens_it(repo):
    code = '''
        def fire(policy="raise"):
            """Fires.

            Args:
                policy: What to do.
                    `'raise'` - fail if it has NaN (default)
            """
    '''
    assert in_module(repo, code) == []


@pytest.mark.parametrize(("body", "count"), [("raise NotImplementedError", 0), ("go(pot)", 1)])
def test_an_interface_may_call_optional_what_its_implementations_do(repo, body, count):
    code = 'def fire(pot):\n    """Fires.\n\n    Args:\n        pot (int, optional): It.\n    """'
    assert len(in_module(repo, f"{code}\n    {body}")) == count


@pytest.mark.parametrize(
    ("docstring", "wrong"),
    [
        ("*fuel*, a ``str``, what it burns. The default is 'wood'.", ["'wood'"]),
        ("*fuel* is burnt for *hours*. The default is 3.", []),
        (":param fuel: The default is 'wood', but any will do.", ["'wood'"]),
        (":param hours: (optional) How long.", ["optional"]),
        ('Parameters\n----------\nfuel : str, default="g"\n    "as"\n    What it burns.', []),
    ],
)
def test_more_ways_to_state_a_default(repo, docstring, wrong):
    body = indent(f"Fire.\n\n{docstring}\n", "    ")
    assert in_module(repo, f'def fire(hours, fuel="gas"):\n    """{body}    """\n    go()') == wrong


def test_a_fence_that_ends_in_kwargs_is_a_signature(repo):
    page = fence("kiln.fire(hours=3, **kwargs)")
    assert wrong_words(repo, "def fire(hours=2, **kwargs): go(kwargs)", page) == ["3"]


@pytest.mark.parametrize(
    ("before", "name", "expected"),
    [
        ("", "fire", "warning"),
        ("", "set_heat", "guessed-owner"),
        ("@overload\ndef fire(): ...\n@overload\n", "fire", "ambiguous"),
    ],
)
def test_a_default_for_what_looks_required(repo, before, name, expected):
    code = f'def {name}(heat: int):\n    """:param heat: Defaults to 5."""\n    go()'
    with_kiln(repo, f"from typing import overload\n{before}{code}")
    assert outcome(repo, "wrong-default", "5") == expected


def test_a_remark_after_the_default_is_not_the_default(repo):
    code = 'def fire(bits=16):\n    """:param bits: 16 (default, 0-65535) or 8."""'
    assert outcomes(with_kiln(repo, code), "wrong-default") == []


def test_a_directive_for_another_projects_function(repo):
    repo.write({"README.rst": ".. function:: stack(pots, soak_hours=4)"})
    with_kiln(repo, "def fire(soak_hours=2): ...")
    assert outcome(repo, "wrong-default", "4") == "undeclared"


@pytest.mark.parametrize(
    ("default", "words", "wrong"),
    [
        ('(("fuel", "gas"),)', "Defaults to ``{'fuel': 'gas'}``.", []),
        ('(("fuel", "gas"),)', "Defaults to ``{'fuel': 'oil'}``.", ["{'fuel': 'oil'}"]),
        ("0.3", "It is set to 0.3 by default.", []),
    ],
)
def test_pairs_for_a_dict_and_the_digits_after_a_point(repo, default, words, wrong):
    assert in_module(repo, f'def fire(plan={default}):\n    """:param plan: {words}"""') == wrong


def described(signature, text, above=""):
    docstring = f'"""Fire.\n\n    Args:\n        fast: {text}\n    """'
    return f"{above}\ndef fire({signature}):\n    {docstring}\n"


@pytest.mark.parametrize("text", ["[`{}`][] (default) to wait.", "Defaults to [`{}`][bool]."])
def test_a_default_that_is_a_link(repo, text):
    assert in_module(repo, described("fast=False", text.format(False))) == []
    assert in_module(repo, described("fast=False", text.format(True))) == ["True"]


def test_none_with_what_it_comes_to(repo):
    assert in_module(repo, described("fast=0", "Default: None (0).")) == []
    assert in_module(repo, described("fast=0", "Default: None.")) == ["None"]


def test_a_constant_that_is_named_as_a_sentinel(repo):
    assert in_module(repo, described("fast=UNDEFINED", "Defaults to 5.", "UNDEFINED = 1")) == []
    assert in_module(repo, described("fast=SLOW", "Defaults to 5.", "SLOW = 1")) == ["5"]


def test_a_subclass_may_narrow_the_constructor_that_it_inherits(repo):
    code = '''
        class Setting:
            def __init__(self, value: str): ...

        class Vent(Setting):
            """Whether to vent.

            Args:
                value (bool): Defaults to True.
            """
    '''
    assert in_module(repo, code) == []
    own = code + "        def __init__(self, value: str): ..."
    assert in_module(repo, own) == ["bool", "True"]


def test_a_member_of_an_enum_has_no_default(repo):
    code = 'import enum\nclass Event({}):\n    FIRED = "fired"\n    """Defaults to false."""\n'
    assert in_module(repo, code.format("enum.Enum")) == []
    assert in_module(repo, code.format("")) == ["false"]


@pytest.mark.parametrize(
    ("signature", "text", "expected"),
    [
        ("fast='ALL'", "Defaults to ``ROWS``.", ["ROWS"]),
        ("fast='all'", "Defaults to ``EVERYTHING``.", []),
        ("fast=1", "Defaults to np.nan.", ["np.nan"]),
        ("fast=1", "Defaults to `10` instead of `500`.", ["10"]),
    ],
)
def test_further_ways_to_state_one(repo, signature, text, expected):
    assert in_module(repo, described(signature, text)) == expected


def test_what_makes_an_object_may_fill_in_an_attribute(repo):
    code = "import typing\nclass Pot(typing.NamedTuple):\n"
    code += '    """A pot.\n\n    {}:\n        size: Defaults to 1.\n    """\n    size: int'
    assert in_module(repo, code.format("Attributes")) == []
    assert in_module(repo, code.format("Args")) == ["1"]


@pytest.mark.parametrize(
    ("module", "code"),
    [
        ("oven", 'def heat(): return getattr(settings, "KILN_PEAK_HEAT", 900)'),
        ("oven", 'def heat(self): return self._setting("PEAK_HEAT", 900)'),
        ("settings", "KILN_PEAK_HEAT = 900"),
    ],
)
@pytest.mark.parametrize(("value", "expected"), [("900", "supported"), ("1200", "warning")])
def test_a_setting_has_the_value_that_the_code_falls_back_to(repo, module, code, value, expected):
    with_kiln(repo, "", f"`KILN_PEAK_HEAT` defaults to `{value}`.", **{module: code})
    assert outcome(repo, RULE, value) == expected


@pytest.mark.parametrize(("title", "wrong"), [("`changelog`", ["1200"]), ("Changelog", [])])
def test_a_setting_may_be_called_changelog(repo, title, wrong):
    page = f"## {title}\n\n`peak_heat` defaults to `1200`."
    assert wrong_words(repo, "def fire(peak_heat=900): ...", page) == wrong


def test_a_list_may_be_of_the_settings_that_a_function_is_called_with(repo):
    function = "def fire(heat=900, hours=1, slow=True): ...\n"
    page = "## `fire`\n\n- `heat`: Defaults to `1200`.\n- `hours`: How long.\n- `slow`: How."
    assert wrong_words(repo, function, page) == ["1200"]
    model = "class Plan:\n    heat = 1200\n    hours = 1\n    slow = True"
    assert wrong_words(repo, function + model, page) == []


@pytest.mark.parametrize(("default", "wrong"), [("0", []), ("2", ["none"])])
def test_none_in_small_letters_may_be_english(repo, default, wrong):
    code = f'def fire(tiles={default}):\n    """:param tiles: How many (default: none)."""'
    assert in_module(repo, code) == wrong


def test_a_key_is_stored_before_it_is_read_with_a_fallback(repo):
    code = """
        class Oven:
            def __init__(self):
                self.options = {"keep_warm": True}
            def fire(self):
                return self.options.get("keep_warm", False)
    """
    repo.write({"kiln/__init__.py": code, "README.md": "`keep_warm` defaults to `True`."})
    assert repo.findings() == []
    repo.write({"kiln/__init__.py": code.replace('"keep_warm": True', "")})
    assert repo.findings() == [("wrong-default", "True")]


@pytest.mark.parametrize(("default", "count"), [("kiln.title_bar", 0), ("Cold pots", 1)])
def test_docs_may_give_the_words_that_a_key_is_translated_to(repo, default, count):
    code = f'def show(title="{default}"):\n    """:param title: Defaults to "Hot pots"."""'
    assert len(wrong_words(repo, code, "")) == count


@pytest.mark.parametrize(("annotation", "wrong"), [("", []), (": str", ['"jug"'])])
def test_a_field_without_an_annotation_is_given_its_type_first(repo, annotation, wrong):
    code = f'class Shelf:\n    pot{annotation} = Field("Pot")\n    """Defaults to "jug". """'
    assert wrong_words(repo, code, "") == wrong


@pytest.mark.parametrize(("label", "count"), [("default", 1), ("server-default", 0)])
def test_a_qualified_default_is_anothers(repo, label, count):
    code = f'def show(state=""):\n    """:param state: One of two, {label}: "hot"."""'
    assert len(wrong_words(repo, code, "")) == count


@pytest.mark.parametrize(("stated", "wrong"), [(":ref:`cone`", []), ("``cone``", ["cone"])])
def test_a_label_is_not_the_value_that_the_reader_sees(repo, stated, wrong):
    code = f'def fire(gauge="dial"):\n    """:param gauge: Which. Default: {stated}"""'
    assert in_module(repo, code) == wrong


@pytest.mark.parametrize(
    ("real", "stated", "count"), [("%.2g", "%%.2g", 0), ("{n}", "{{n}}", 0), ("%.2g", "%%.3g", 1)]
)
def test_a_template_doubles_its_own_signs(repo, real, stated, count):
    code = f'''
        def fire(label="{real}"):
            """Fires.

            Args:
                label: Defaults to "{stated}".
            """
    '''
    assert len(in_module(repo, code)) == count


@pytest.mark.parametrize(("enum", "count"), [("Default", 0), ("Speed", 1)])
def test_an_enum_that_only_stands_for_no_value(repo, enum, count):
    code = f'''
        import enum
        class {enum}(enum.Enum):
            token = 7
        def fire(minutes={enum}.token):
            """Fires.

            Args:
                minutes: Defaults to 60.
            """
    '''
    assert len(in_module(repo, code)) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Default is 'top to bottom'.", 0),
        ("Default is 'BT'.", 1),
        ("'*TB*' (default) or '*BT*'.", 0),
        ("'*BT*' (default) or '*TB*'.", 1),
        ("Used with ``tight == True`` (the default).", 0),
        ("One of these.\n        mode = 'BT' (default): Upwards.", 0),
    ],
)
def test_a_phrase_and_another_names_value_are_no_default(repo, text, count):
    code = f'def stack(order="TB"):\n    """Stacks.\n\n    :param order: {text}\n    """'
    assert len(with_kiln(repo, code).findings()) == count


@pytest.mark.parametrize(("stated", "count"), [("red", 0), ("green", 1)])
def test_a_letter_may_be_short_for_the_stated_word(repo, stated, count):
    code = f"""def glaze(tint="r"):\n    ":param tint: Defaults to '{stated}'.\""""
    assert len(with_kiln(repo, code).findings()) == count


@pytest.mark.parametrize(("stated", "count"), [("[]", 0), ("3", 1)])
def test_a_signature_may_give_the_empty_list_that_none_stands_for(repo, stated, count):
    page = f".. function:: kiln.fire(pots={stated})\n"
    repo.write({"kiln/__init__.py": "def fire(pots=None): ...", "README.rst": page})
    assert len(repo.findings()) == count


def test_a_default_that_the_docs_put_in_a_list(repo):
    found = documented(repo, "'matte'", "Defaults to `['matte']`.")
    assert found == [("['matte']", "not-comparable")]


@pytest.mark.parametrize(
    ("first", "words"), [('skip = keys.pop("skip", True)', []), ("", ["True"])]
)
def test_a_keyword_that_is_taken_out_before_the_rest_is_passed_on(repo, first, words):
    code = f'''
        def heat(skip=False): ...

        def fire(**keys):
            """:param skip: Whether to. Defaults to True."""
            {first}
            heat(**keys)
    '''
    assert in_module(repo, code) == words


@pytest.mark.parametrize(
    ("default", "description"),
    [
        ("'even'", "It is tuned to a reference note (A4 by default) first."),
        ("{'a': 1}", "Keys:\n            raw (bool): if so, defaults to False"),
        ("((7, 45),)", "Defaults to [7, 45]."),
    ],
)
def test_the_default_of_a_part_of_the_parameter(repo, default, description):
    assert not {"error", "warning"} & {each for _, each in documented(repo, default, description)}


@pytest.mark.parametrize(
    ("default", "stated", "count"),
    [("1 / 32", "0.031", 0), ("1 / 32", "0.03", 1), ("0.125", "0.12", 1), ("1024", "1000", 1)],
)
def test_a_default_may_be_rounded(repo, default, stated, count):
    documented(repo, default, f"Defaults to {stated}.")
    assert len(repo.findings()) == count


@pytest.mark.parametrize(("stated", "count"), [("1 - 0.01", 0), ("1 - the whole of it", 1)])
def test_a_minus_before_a_number_is_no_dash(repo, stated, count):
    documented(repo, "1 - 0.01", f"Defaults to {stated}")
    assert len(repo.findings()) == count


@pytest.mark.parametrize(("layout", "count"), [("\n\n{}\n", 0), ("\n{}\n\n", 1), ("\n{}\n", 1)])
def test_a_string_may_stand_before_the_attribute_that_it_describes(repo, layout, count):
    body = "heat = 900" + layout.format('"""How long (by default 2)."""') + "hours = 2"
    code = "class Oven:\n" + indent(body, "    ")
    assert len(repo.write({"kiln/__init__.py": code}).findings()) == count


def test_the_default_of_an_attribute_in_a_numpy_entry(repo):
    code = '''
        def fire(pot):
            """Fire.

            Parameters
            ----------
            pot :
                An object with these attributes:
                    - size : int, optional
                        In inches (default is 0).
            """
    '''
    assert in_module(repo, code) == []


def test_the_default_of_a_keyword_that_a_description_names(repo):
    documented(repo, "3", "With ``evenly=False`` (the default), it is drawn once.")
    assert repo.findings() == []


def test_the_number_of_a_standard_is_no_value(repo):
    documented(repo, "1", "It follows SIA 2024 (default).")
    assert repo.findings() == []


def test_a_version_as_a_number_and_as_text(repo):
    documented(repo, "'1'", "Defaults to 1.0.")
    assert repo.findings() == []
