import pytest
from outcomes import outcomes
from pages import fence, in_example, in_module, with_kiln, wrong_words

FILES = {
    "pyproject.toml": """
        [project]
        name = "kiln"
        optional-dependencies = { thermocouple-probe = ["pyserial"] }
    """,
    "kiln/defaults.toml": 'cooling-curve = "slow"\nshelf-count = 3\n',
    "kiln/__init__.py": """
        import os

        PROGRAMS = {"bisque-firing": 12, "glaze-firing": 8}
        PLAN = {"heat_option": 1}
        FUEL = os.environ.get("FUEL_SUPPLIER")

        class ShelfPlan:
            pots_on_shelf = 0

        class HeatSensorEndpoint: ...

        def declare(parser):
            parser.add_argument("--online", help="Ask the supplier.")
            parser.add_argument("--lockfile", help="Where the lock is.")

        def draw(cone_number=4, target_temperature=900, last_post=None, assert_all_called=0):
            scratch_variable = host = 1
    """,
}


def checked(repo, page):
    return outcomes(repo.write({**FILES, "README.md": page}), "misspelt-name")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "word"),
    [
        ("Choose `bisque-firnig`.", "bisque-firnig"),
        ("Pass `-L/--lockfilie PATH`.", "--lockfilie"),
        ("Give `-lockfile`, or `--lockfile` twice.", "-lockfile"),
        (fence("<your options> $FUEL_SUPPILER", "text"), "FUEL_SUPPILER"),
        ("The extra `thermocuople-probe` reads the heat.", "thermocuople-probe"),
        (fence("plan = plans.Shelfplan()"), "Shelfplan"),
        (fence("chart.show(conenumber=6)"), "conenumber"),
        (fence("print(plan.shelf_on_pots)"), "shelf_on_pots"),
        (fence("use(HeatSensorEnedPoint)"), "HeatSensorEnedPoint"),
        (fence("[mac]\ncooling_curve = 'fast'", "toml"), "cooling_curve"),
        ("Ask the HeatSesnorEndpoint, and ask the HeatSesnorEndpoint again.", "HeatSesnorEndpoint"),
        (fence("# the target_temprature is high"), "target_temprature"),
        ("Give the `target_temperatur`.", "target_temperatur"),
        (fence("def glaze_bowls(): ...\nrun(glaze_bwols)"), "glaze_bwols"),
        ("Raise the target_temperaturee.", "target_temperaturee"),
        ("Set FUEL_SUPPILER first.", "FUEL_SUPPILER"),
        ("Count the `pot_on_shelf`.", "pot_on_shelf"),
        ("It takes a `cane_number` argument.", "cane_number"),
        (fence("from ovens import GasOvenDoor\nopen_up(OvenDoor)"), "OvenDoor"),
        (fence("class Mine(Plan, target_temprature=1): ..."), "target_temprature"),
        (fence("clay_bowl = throw()\nbowl.fire()"), "bowl"),
        (fence("glaze = mix()\nfire(galze)"), "galze"),
        ("Give the `traegt_temperature`.", "traegt_temperature"),
        ("Give the `last_psot`.", "last_psot"),
        ("Set `cone_number`:\n\n" + fence("cone_nubmer = 6"), "cone_nubmer"),
        (fence("box.scratch_varaible"), "scratch_varaible"),
        ("Ask the **HeatSesnorEndpoint**.", "HeatSesnorEndpoint"),
        (fence('echo "${FUEL_SUPPILER}"', "text"), "FUEL_SUPPILER"),
        ("Give `conenumber=6`.", "conenumber"),
        ("- `bisque-firnig`: slow. The legacy way works too.", "bisque-firnig"),
    ],
)
def test_a_slip_of_any_kind_is_a_warning(repo, page, word):
    assert checked(repo, page) == [(word, "warning")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        "Choose `bisque-firings` or `glazed-firing`.",
        "Set `cone-number`, `CONE_NUMBER` or `coneNumber`.",
        fence("server.last_host = 1"),
        "Beside `assert_all_called` there is a mock's `assert_called`.",
        "Set `cone_number`:\n\n" + fence("cone_nubmer = 6\nprint(cone_nubmer)"),
        fence("fired_bowl = fire(\n    bowl\n)"),
        fence("clay_bowl = throw()\nstack(bowl, clay_bowl)"),
        fence("from ovens import GasOvenDoor\nopen_up(OvenDoor, GasOvenDoor)"),
        fence("from ovens import GasDoor\nopen_up(OvenDoor)"),
        fence("import charts\ncharts.show(conenumber=6)"),
        fence("dict(conenumber=6)"),
        "See `logging.scratch_varaible`.",
        fence("stack(shelf_on_pots)\nself.pots_shelf"),
        "Read each `pots_on_shel`s.",
        fence("box.conenumber + box.target_temperament"),
        fence("oven --set ShelfPLan", "sh"),
        fence("Cookie: conenumber=6", "http"),
        fence("Enable it for cooling_curve to work", "text"),
        fence("def export(plan):\n    pot_on_shelf(plan, mine(plan), my_own_way())"),
        fence("git log --oneline", "sh"),
        "Look in `ShelfPLan/skills`.",
        "Write `<conenumber>` or `bisque-firin{x}`.",
        "Stack the ShelfPlans, as Shelfplan does.",
        fence("def fire(target_temprature):\n    print(target_temprature)"),
        "See https://example.org/bisque-firnig, or run `open https://example.org/bisque-firnig`.",
    ],
)
def test_what_only_resembles_a_name_is_left_alone(repo, page):
    assert checked(repo, page) == []


def test_another_spelling_of_a_long_word_is_a_slip_even_if_the_code_has_both(repo):
    repo.write({"kiln/more.py": 'MODES = {"normalized-heat": 1, "normalised-time": 2}'})
    assert checked(repo, "Use `normalised-heat`.") == [("normalised-heat", "warning")]


def test_a_word_that_any_code_uses_is_no_slip(repo):
    repo.write({"tools/fire.sh": "fire bisque-firnig"})
    assert checked(repo, "Choose `bisque-firnig`.") == []


def test_a_note_on_a_corrected_spelling_is_excused(repo):
    page = "`bisque-firnig` was renamed to `bisque-firing`."
    assert checked(repo, page) == [("bisque-firnig", "excused: past")]


def test_the_finding_shows_what_was_meant(repo):
    (finding,) = repo.write({**FILES, "README.md": "Choose `bisque-firnig`."}).check().findings
    assert finding.hint == "did you mean `bisque-firing`?"
    assert (finding.evidence[0].source, finding.evidence[0].span.line) == ("kiln/__init__.py", 3)


def test_it_yields_to_a_rule_that_knows_more(repo):
    repo.write({**FILES, "README.md": fence("import kiln\nkiln.draw(cone_nubmer=6)")})
    assert repo.findings() == [("invalid-call", "cone_nubmer")]


def test_a_cached_finding_goes_when_the_code_gets_the_word(repo):
    repo.write({**FILES, "README.md": "Choose `bisque-firnig`.", "kiln/more.py": ""})
    assert len(repo.report().findings) == 1
    repo.write({"kiln/more.py": "ALIAS = 'bisque-firnig'"})
    assert not repo.report().findings


@pytest.mark.parametrize(
    ("body", "expected"), [("pass", ["warning"]), ("respell(a.option_strings)", [])]
)
def test_a_parser_may_take_either_separator(repo, body, expected):
    code = f'def declare(parser):\n    a = parser.add_argument("--shelf_height")\n    {body}'
    repo.write({"kiln/options.py": code})
    assert [found for _, found in checked(repo, "Pass `--shelf-height`.")] == expected


def test_the_attributes_of_html_are_not_misspelt_names(repo):
    repo.write({"kiln/more.py": "class Kiln:\n    itemproc = None"})
    assert checked(repo, '```html\n<p itemprop="text">\n```') == []
    assert checked(repo, "Set `Kiln().itemprop`.") != []


def test_a_header_may_be_written_in_any_case(repo):
    repo.write({"kiln/more.py": "HEADERS = {'X-Kilntoken': 1}"})
    assert checked(repo, "Send `X-KilnToken`.") == []
    assert checked(repo, "Send `X-Kilntokne`.") == [("X-Kilntokne", "warning")]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import kiln\nkilns.draw()", [("kilns", "warning")]),
        ("import kiln\nkilns.append(1)", []),
        ("import kiln\nkiln.draw()\nkilns.draw()", []),
        ("import kiln\nfrom mine import kilns\nkilns.draw()", []),
    ],
)
def test_an_example_imports_one_name_and_uses_another(repo, code, expected):
    assert checked(repo, fence(code)) == expected


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("Use the `HeatEndpoint` class.", ["HeatEndpoint"]),
        ("`HeatSensorEndpoint` reads it. Subclass `HeatSensor`.", ["HeatSensor"]),
        ("Set the `cone_numbers` argument.", ["cone_numbers"]),
        ("Give `cone_number`. The `cone_serial_number` is printed.", ["cone_serial_number"]),
        ("See `pots_on_shelf`, or the `pots_on_rack` attribute.", ["pots_on_rack"]),
        ("`pots_on_shelf`:\n\n" + fence("print(plan.pots_shelf)"), ["pots_shelf"]),
        ("Subclass `HeatSensor`.", []),
        ("Subclass `HeatEndpoint`.", ["HeatEndpoint"]),
        (fence("show(cone_numbers=6)"), ["cone_numbers"]),
        (fence("plans[0].show().pots_shelf"), []),
        ("Use the `number_cone` argument.", ["number_cone"]),
        (fence("plan = {'heat_options': 1}"), ["heat_options"]),
        ("Count the `cone_numbers`.", []),
        ("`pots_on_shelf`:\n\n" + fence("plans[0].pots_on_rack"), ["pots_on_rack"]),
        ("Set `FUEL_SUPPLIER`. Without FUELS_SUPPLIER it fails.", ["FUELS_SUPPLIER"]),
        ("Subclass `HeatEndpoint`. " * 5, []),
        ("It is like os's `HeatEndpoint`.", []),
        (fence("show(cone_numbers)"), []),
        ("Read `Kiln.cone_numbers`.", []),
        ("See `pots_on_shelf`, or `pots_on_rack`.", []),
        ("Give `cone_number`, or the `serial_number` argument.", []),
        ("Use the `ShelfPlans` class, or your `TallShelfPlan` class after `ShelfPlan`.", []),
        ("Use the `os.cone_numbers` attribute, or the `Kiln.cone_numbers` attribute.", []),
        ("The `HeatEndpoint` class:\n\n" + fence("class HeatEndpoint: ..."), []),
    ],
)
def test_a_name_that_is_wrong_by_a_part_needs_a_sign_that_it_is_ours(repo, page, words):
    assert checked(repo, page) == [(word, "warning") for word in words]


def test_a_slip_in_a_modules_name(repo):
    repo.write({"kiln/glaze_recipes.py": "", "kiln/more.py": "from . import glaze_recipes"})
    assert checked(repo, fence("glaze_recpies.load()")) == [("glaze_recpies", "warning")]


@pytest.mark.parametrize(
    ("code", "count"), [("pot_object", 1), ("':pot_object'", 0), ("(pot_object, 1)", 0)]
)
def test_a_word_in_a_string_or_a_tuple_is_no_misremembered_name(repo, code, count):
    repo.write({"kiln/__init__.py": f'def fire(pot_obj):\n    """Takes `{code}`."""'})
    assert len(repo.findings()) == count


@pytest.mark.parametrize(
    ("word", "count"),
    [("ConnectionT", 0), ("plugin.panels.heat.PeakHeatPanel", 0), ("PeakHeatPanel", 1)],
)
def test_type_variables_and_the_classes_of_other_packages(repo, word, count):
    code = "class Connections: ...\nclass PeakPanel: ..."
    repo.write({"kiln/__init__.py": code, "README.md": f"See `PeakPanel` and `{word}`."})
    assert len(repo.findings()) == count


def test_a_member_of_an_open_class_that_is_wrong_by_its_form(repo):
    repo.write({"kiln/more.py": "import ovens\nclass Door(ovens.Part):\n    lock_hatch = True"})
    assert checked(repo, "Set `Door.locked_hatch`.") == [("locked_hatch", "warning")]


def test_a_slip_that_makes_another_word_counts_beside_the_real_name(repo):
    repo.write({"kiln/more.py": "def convert_selections(sections): ..."})
    assert checked(repo, "It has `convert_sections`.") == []
    page = "It has `convert_sections`. `convert_selections` is quick."
    assert checked(repo, page) == [("convert_sections", "warning")]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("Call `get_lidd()`.", ["get_lidd"]),
        ("Set `__use_default__`.", ["__use_default__"]),
        ("It returns a ConeReader.", ["ConeReader"]),
        ("Like `form_data`:\n\n" + fence("print(request.from_data)"), ["from_data"]),
        ("Like `form_data`:\n\n" + fence("print(from_data, 'from_data')"), []),
        ("Use `__aexit__`, two ConesReaders, OpenAI, `get_lip` or `get_lid2`.", []),
    ],
)
def test_a_letter_that_makes_another_word_needs_a_sign_that_the_name_is_ours(repo, page, words):
    code = """
        def get_lid(form_data): ...
        class OpenAPI: ...
        class ConesReader:
            __use_defaults__ = True
            def __exit__(self): ...
        WORDS = ["cone_from", "default"]
    """
    assert checked(repo.write({"kiln/more.py": code}), page) == [(w, "warning") for w in words]


@pytest.mark.parametrize(("package", "count"), [("kiln", 2), ("clay", 0)])
def test_an_import_of_a_misspelt_name_does_not_make_it_the_readers(repo, package, count):
    page = fence(f"from {package} import HeatSesnorEndpoint\nHeatSesnorEndpoint()")
    assert len(repo.write({**FILES, "README.md": page}).findings()) == count


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("class Mine(ShelfPlan):\n    pots_on_shelfs = 3", ["pots_on_shelfs"]),
        ("class Mine(ShelfPlan):\n    pots_on_shelfs = 3\nMine.pots_on_shelfs", []),
        ("class Mine(HeatSensorEndpoint):\n    pots_on_shelfs = 3", []),
    ],
)
def test_a_subclass_sets_what_nearly_is_an_attribute_of_its_base(repo, code, words):
    assert checked(repo, fence(code)) == [(word, "warning") for word in words]


def test_a_brand_is_no_class_cut_short(repo):
    repo.write({"kiln/more.py": "import heatsensor"})
    assert checked(repo, "Buy a `HeatSensor` for the `HeatSensorEndpoint`.") == []


def test_a_setting_may_get_its_prefix_at_run_time(repo):
    repo.write({"kiln/more.py": "KEYS = {'KILN_PEAK_HEAT': 1, 'GAS_PEAK_HEAT': 2}"})
    assert checked(repo, "Use the `KILN_GAS_PEAK_HEAT` setting.") == []


@pytest.mark.parametrize(("command", "words"), [("fire", ["--routeur"]), ("migrate", [])])
def test_the_options_of_the_projects_own_django_command(repo, command, words):
    repo.write({"kiln/management/commands/fire.py": 'parser.add_argument("--router")'})
    page = fence(f"python manage.py {command} --routeur=gas", "sh")
    assert checked(repo, page) == [(word, "warning") for word in words]


@pytest.mark.parametrize("word", ["AccesLedger", "AccesstLedger", "SignalEmmiter"])
def test_a_stumble_at_the_end_of_a_part_or_over_a_double_letter(repo, word):
    repo.write({"kiln/more.py": "class AccessLedger: ...\nclass SignalEmitter: ..."})
    assert checked(repo, f"The {word} keeps count.") == [(word, "warning")]


def test_an_example_gives_its_own_class_another_capital(repo):
    page = fence("class PotFactory: ...\nPOtFactory.build()")
    assert checked(repo, page) == [("POtFactory", "warning")]


def test_a_docstring_in_cython_is_no_use_of_a_word(repo):
    cython = 'def go():\n    """Takes peak_tempreature."""'
    repo.write({"kiln/more.py": "def go(peak_temperature): ...", "kiln/_fast.pyx": cython})
    assert checked(repo, "Set `peak_tempreature`.") == [("peak_tempreature", "warning")]


@pytest.mark.parametrize(
    "page",
    [
        fence("print('{hot_pots_list}'.format(hot_pots_list=1))"),
        fence("from kiln.more import KeyPoints\nprint(KeyPointsFactory)"),
        "It takes a clay.engine.results.Keypoints object.",
    ],
)
def test_a_name_that_is_only_like_one_of_ours(repo, page):
    repo.write({"kiln/more.py": "def list_hot_pots(): ...\nclass KeyPoints: ..."})
    assert checked(repo, page) == []


@pytest.mark.parametrize(
    "page",
    [
        fence("proxy_set_header Host $http_host;", "nginx") + "Set `httpd_host`.",
        fence("Pot.objects.filter(glaze_class__slug=1)"),
        "Name them so. For example, `GlazeUpdateView` class.",
    ],
)
def test_a_word_in_another_syntax_or_a_made_up_example(repo, page):
    code = "def serve(httpd_host, glaze_class_slug): ...\nclass GlazeAlertUpdateView: ..."
    assert repo.write({"kiln/more.py": code, "README.md": page}).findings() == []


@pytest.mark.parametrize(
    ("page", "word"),
    [
        ("Use `MethodShelfField`.", "MethodShelfField"),
        (fence("@crack_handle\ndef mend(): ..."), "crack_handle"),
        ("The `shelf_columns` argument.", "shelf_columns"),
    ],
)
def test_parts_in_another_order_a_decorator_and_a_word_spelt_out(repo, page, word):
    code = "from clay import ShelfMethodField\ndef crack_handler(shelf_cols): ..."
    page += "\nSee `crack_handler`."
    assert checked(repo.write({"kiln/more.py": code}), page) == [(word, "warning")]


@pytest.mark.parametrize(
    ("words", "count"),
    [("If a `glaze_callback`", 0), ("The glaze_getters", 0), ("`glaze_callback`", 1)],
)
def test_prose_gives_a_name_in_another_number(repo, words, count):
    repo.write({"kiln/more.py": "def glaze_getter(glaze_callbacks): ..."})
    page = f"{words} fails, see `glaze_callbacks` and `glaze_getter`."
    assert len(checked(repo, page)) == count


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (fence("from kilm.more import Oven"), ["kilm"]),
        (fence("from klin import more"), ["klin"]),
        (fence("import klin\nkiln.more"), ["klin"]),
        ("See `kilm.more.Oven`.", ["kilm"]),
        (fence("from kilm.wheels import Wheel"), []),
        (fence("import kilm"), []),
        (fence("from kiln2.more import Oven\nkilns.more"), []),
        (fence("kilm = make()\nkilm.more"), []),
    ],
)
def test_a_slip_in_the_packages_own_name(repo, page, words):
    repo.write({"kiln/more.py": "class Oven: ..."})
    assert checked(repo, page) == [(word, "warning") for word in words]


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("with make() as pool:\n    poll.acquire()", "poll"),
        ("guesser = make()\nguess.go()", "guess"),
    ],
)
def test_a_slip_of_an_unused_target(repo, code, word):
    assert checked(repo, fence(code)) == [(word, "warning")]


@pytest.mark.parametrize("word", ["PEAk_HEAT", "soak__longer"])
def test_one_small_letter_or_one_underscore_too_many(repo, word):
    repo.write({"kiln/more.py": "PEAK_HEAT = 1\ndef soak_longer(): ..."})
    assert checked(repo, f"Use `{word}`.") == [(word, "warning")]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("Pass `glzae`.", ["glzae"]),
        ("See `contib.checks`.", ["contib"]),
        (fence("tinker(garph)"), ["garph"]),
        (fence("glzae: matte", "yaml"), ["glzae"]),
        ("Open `analysis.ipybn`.", ["ipybn"]),
        ("Use `spare_therometer`.", ["spare_therometer"]),
        ("Set GLAZE_GRPAH_DIR, as `GLAZE_GRAPH_DIR` does.", ["GLAZE_GRPAH_DIR"]),
        ("Pass `graze`, or its `colour`.", []),
        ("Run `graphx` or `mygraph`.", []),
        ("A glzae is wrong, but is no code.", []),
        (fence("Nice glzae you have", "text"), []),
        (fence("from pottery import glzae"), []),
        (fence("glzae = 1\nprint(glzae)"), []),
    ],
)
def test_a_typo_that_makes_no_word(repo, page, words):
    repo.write(
        {
            "kiln/contrib/checks.py": "def paint(glaze, graph, color, my, dir): ...",
            "analysis.ipynb": '{"cells": [], "metadata": {}, "nbformat": 4}',
            "tests/test_kiln.py": "spare_thermometer = 1",
        }
    )
    assert checked(repo, page) == [(word, "warning") for word in words]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("conn = dial()\nconn.open()\ncon.close()", ["con"]),
        ("@app.start\ndef a(): ...\n@app.run\ndef b(): ...\n@ap.stop\ndef c(): ...", ["ap"]),
        ("pots = rack()\npots.sort()\npot.dry()", []),
    ],
)
def test_an_object_that_lacks_a_letter(repo, code, words):
    assert checked(repo, fence(code)) == [(word, "warning") for word in words]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("If `slowly_soak` is true.", ["slowly_soak"]),
        ("Set soak_hours=2, as `soak_hour` says.", ["soak_hours"]),
        ("See `pottery.plans.SHELFPlan`.", []),
        (fence("from functools import partial\npartial(jit, soak_hourly=1)\nsoak_hour"), []),
    ],
)
def test_a_name_in_another_order_or_number(repo, page, words):
    repo.write({"kiln/more.py": "def fire(soak_slowly, soak_hour): ..."})
    assert checked(repo, page) == [(word, "warning") for word in words]


@pytest.mark.parametrize(
    "page",
    [
        fence("axes.set_xscale(1)"),
        fence("table.add('slowly_soak')") + "\nThat adds `slowly_soak`.",
    ],
)
def test_a_sibling_of_a_name_and_a_label_of_the_readers(repo, page):
    repo.write(
        {"tests/test_plot.py": "axes.set_yscale(1)", "kiln/more.py": "def soak_slowly(): ..."}
    )
    assert checked(repo, page) == []


@pytest.mark.parametrize(
    ("real", "written"),
    [
        ("OneOrMany", "OneOMany"),
        ("USE_HIGHFIRE_GLAZE", "USE_HIFIRE_GLAZE"),
        ("KILN_DOORLOCK_CODE", "KILN_DOORCODE_LOCK"),
    ],
)
def test_slips_within_a_long_name(repo, real, written):
    assert wrong_words(repo, f"{real} = 1", f"Set `{written}` first.") == [written]


def test_a_keyword_that_differs_in_any_one_part_of_three_from_one_on_the_page(repo):
    code = "def fire(include_cold_pots=False): ..."
    page = "See `include_cold_pots`. Set `internal_cold_pots = True` first."
    assert wrong_words(repo, code, page) == ["internal_cold_pots"]


def test_a_key_in_a_sample_that_the_page_has_in_another_form(repo):
    page = "Set `glaze_colours`.\n\n" + fence('{"glaze_colour": ["red"]}', "json")
    assert wrong_words(repo, 'DEFAULTS = {"glaze_colours": []}', page) == ["glaze_colour"]


def test_an_unbound_variable_with_two_parts_of_a_bound_one(repo):
    text = "new_pot_size = 1\nprint(new_pot_size, {})"
    assert in_example(repo, "", text.format("biggest_pot_size")) == ["biggest_pot_size"]
    assert in_example(repo, "", text.format("get_new_pot_size")) == []


def test_a_typo_in_a_note_on_a_version_unless_that_mends_it(repo):
    with_kiln(repo, "def receive_pots(): ...")
    note = ".. versionchanged:: 2.0\n   ``recieve_pots`` {}.\n"
    assert repo.write({"a.rst": note.format("is faster")}).findings() == [
        ("misspelt-name", "recieve_pots")
    ]
    assert repo.write({"a.rst": note.format("became ``receive_pots``")}).findings() == []


def test_another_projects_member_may_have_a_sibling(repo):
    code = "def draw(ax):\n    ax.axhline()"
    assert in_example(repo, code, "ax.axvline()") == []
    assert in_example(repo, code, "ax.axhlnie()") == ["axhlnie"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("with open('a') as inport:\n    print(outport)", ["outport"]),
        ("shelf_pots = 1\nprint(pots_shelf)", ["pots_shelf"]),
    ],
)
def test_more_names_in_the_place_of_an_unused_one(repo, text, expected):
    assert in_example(repo, "", text) == expected


def test_a_digit_that_is_missing_from_a_long_number(repo):
    code = "class Cone202012Chart: ...\nclass Cone10Chart: ..."
    assert wrong_words(repo, code, "`Cone20212Chart` or `Cone1Chart`") == ["Cone20212Chart"]


def test_a_class_in_a_role_that_differs_in_one_part_from_one_beside_it(repo):
    code = 'class GasKilnDoor:\n    """As :class:`CoalKilnDoor`, not :class:`GasKilnDoor`."""'
    assert in_module(repo, code) == ["CoalKilnDoor"]


@pytest.mark.parametrize(
    ("code", "page"),
    [
        ("from web import GraphQL, graphiql", "Open `GraphiQL` now."),
        ("import clay\nclay.lightning()", "Set `lighting` first."),
        ("import clay\nclay.scale()", "The key is `scala`."),
        ("import clay as cl\nclass Metadata: ...", "Use `cl.MetaData` here."),
        (
            "def find(**given):\n    return find(name__contains=given)",
            fence("find(name__icontains=1)"),
        ),
    ],
)
def test_words_that_only_resemble_the_codes(repo, code, page):
    assert wrong_words(repo, code, page) == []


def test_a_docstring_that_has_a_class_of_its_file_with_another_middle(repo):
    code = 'class PotFiringError: ...\ndef fire():\n    """Raises PotBakingError if it cracks."""'
    assert in_module(repo, code) == ["PotBakingError"]
    assert in_module(repo, '"""See _PotBakingError."""\n_ = 1') == []


def test_a_name_that_a_directive_declares_is_no_slip(repo):
    with_kiln(repo, "def on_pot_error(): ...")
    page = "See :func:`on_pot_done` and :func:`on_pot_error`.\n"
    assert repo.write({"docs/conf.py": "extensions = []", "docs/index.rst": page}).findings()
    assert not repo.write({"docs/api.rst": ".. function:: on_pot_done()\n"}).findings()


@pytest.mark.parametrize(
    ("page", "wrong"),
    [
        (fence("options = {'heat_sensing_class': 1}"), ["heat_sensing_class"]),
        (fence("self.oven.needs_backoff()"), ["needs_backoff"]),
        (fence("include-mode = 1", "toml"), ["include-mode"]),
        ("We chose an include-mode of our own.", []),
        (fence("potter.is_moderator"), []),
        ("It takes :class:`ShelfPlans <clay.ShelfPlan>`.", []),
    ],
)
def test_another_form_of_one_part(repo, page, wrong):
    code = """
        KEYS = {"inclusion-mode": 1, "heat_sensor_class": 2}
        ShelfPlanT = 1
        class Oven:
            is_model = True
            def needs_backout(self): ...
    """
    assert wrong_words(repo, code, page) == wrong


@pytest.mark.parametrize(("word", "count"), [("PublishShelfPlan", 1), ("PublishedShelf", 0)])
def test_a_docstring_has_a_class_of_its_file_in_another_form(repo, word, count):
    code = f'class PublishedShelfPlan:\n    """Makes a {word} for the potter."""'
    assert len(in_module(repo, code)) == count


def test_a_name_in_italics(repo):
    assert checked(repo, "Set *target_temperatrue* first.") == [("target_temperatrue", "warning")]


def test_a_flag_may_be_given_any_number_of_times(repo):
    assert wrong_words(repo, 'LOUDEST = "-vvvvvvv"', "Give `-vvvvvv` or `-vvvvvvv`.") == []


def test_a_key_in_a_sample_lacks_its_underscore(repo):
    assert checked(repo, fence("heatoption: 2", "yaml")) == [("heatoption", "warning")]


def test_the_start_of_an_option_stands_for_it(repo):
    code = 'def declare(parser): parser.add_argument("--keep-to-repository", help="Stay.")'
    assert wrong_words(repo, code, "Give `--keep-to-repo`.") == []


def test_a_variable_in_a_heading_is_parted_in_another_place(repo):
    code, page = 'import os\nos.getenv("KILN_PREHEAT_HOURS")', "## KILN_PRE_HEAT_HOURS"
    assert wrong_words(repo, code, page) == ["KILN_PRE_HEAT_HOURS"]


@pytest.mark.parametrize(("field", "wrong"), [("glaze_layer", []), ("number", ["glaze_layer"])])
def test_the_field_of_a_template_is_the_pages_own_word(repo, field, wrong):
    page = f"Give `glaze_layers`. Files are `pot_{{{field}}}`, where `glaze_layer` counts."
    assert wrong_words(repo, "def fire(glaze_layers): ...", page) == wrong


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("Give `glaze_layer`.", 1),
        ("It is `log(2 / glaze_layer)`.", 0),
        ("Give `top_glaze_count`.", 1),
        ("It is `2 / top_glaze_count`.", 0),
        ("<table><tr><td>1</td><td><code>glaze_lyaers</code></td></tr></table>", 1),
        ("<script>glaze_lyaers()</script>", 0),
    ],
)
def test_formulas_and_a_pages_own_scripts_name_no_code(repo, words, count):
    page = f"Give `glaze_layers`.\n\n{words}"
    assert len(wrong_words(repo, "def fire(glaze_layers, top_glaze_counts): ...", page)) == count


@pytest.mark.parametrize(
    ("page", "wrong"),
    [
        ("`kiln_shelf_index` is one. All kiln_shelf_indexes are kept.", []),
        ("`glaze_vars` maps `{name: glaze_variable}`.", []),
        ("`glaze_vars` is like `glaze_variable`.", ["glaze_variable"]),
        (fence("oven.glazedPots()\nglazedPot.fire()"), []),
    ],
)
def test_a_word_for_one_or_several_of_what_a_name_holds(repo, page, wrong):
    code = "def fire(kiln_shelf_index, glaze_vars): ...\ndef glazedPots(): ..."
    assert wrong_words(repo, code, page) == wrong


@pytest.mark.parametrize(("end", "wrong"), [('": 1}', ["percent_syste"]), ("...}", [])])
def test_a_word_that_is_cut_off(repo, end, wrong):
    page = fence('{"percent_syste' + end, "text")
    assert wrong_words(repo, "ROW = {'percent_system': 1}", page) == wrong


def test_a_sibling_of_a_method_that_the_code_only_calls(repo):
    page = fence("axes.set_yticklabels(rows)\naxes.set_xticklabels(columns)")
    assert wrong_words(repo, "def draw(axes): axes.set_yticklabels([])", page) == []


@pytest.mark.parametrize(
    ("read", "words"), [("glaze_tray", ["glaze_tray"]), ("glaze_trays", []), ("lid", [])]
)
def test_an_attribute_of_an_examples_own_class(repo, read, words):
    code = f"""
        class Rack(kiln.Oven):
            def __init__(self):
                self.glaze_trays = []
            def count(self):
                return len(self.{read})
    """
    assert in_example(repo, "class Oven: ...", code) == words


def test_a_brand_of_two_parts_is_no_slip_for_a_class_of_one(repo):
    assert wrong_words(repo, "class Server: ...", "Releases follow SemVer.") == []


@pytest.mark.parametrize(("name", "count"), [("get_data", 0), ("get_glaze_date", 1)])
def test_a_member_of_two_words_may_be_any_librarys(repo, name, count):
    code = "class Pot:\n    def get_glaze_data(self): ..."
    assert len(in_example(repo, code, f"connect().fetch().{name}()")) == count


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("Each `glaze_tray`-group is one of `glaze_trays`.", []),
        ("The `glaze_tray` is one of `glaze_trays`.", ["glaze_tray"]),
        ("The number of `shelf_names` must fit `shelf_name`.", []),
        (fence("import clay\nclay.Field(max_lenght=3)"), ["max_lenght"]),
        (fence("import kiln\nkiln.fire(name_shelf=3)"), ["name_shelf"]),
        (fence("from kiln.testdata import POTS"), []),
        (
            fence("class A:\n    def f(self):\n        self._buffer = 1\n        # self._ibuffer"),
            [],
        ),
    ],
)
def test_english_number_swapped_letters_and_parts_and_a_modules_name(repo, page, words):
    code = """
        def fire(glaze_trays=0, max_length=0, **options):
            return options["shelf_name"], _tstdata.tstdata
    """
    assert wrong_words(repo, code, page, testdata="POTS = 1") == words


@pytest.mark.parametrize(
    ("page", "word"),
    [
        ("`SlowLargeGasOven` is best.", "SlowLargeGasOven"),
        ("# Defining the GlazerecipeFinder", "GlazerecipeFinder"),
        (fence("class GlazeRecpieFinder: ..."), "GlazeRecpieFinder"),
    ],
)
def test_slips_in_the_long_name_of_a_class(repo, page, word):
    code = "class LargeSlowGasOven: ...\nclass GlazeRecipeFinder: ..."
    assert wrong_words(repo, code, page) == [word]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("KILN_SECERT = 'x'\nprint(KILN_SECRET)", ["KILN_SECERT"]),
        ("for glaze_id in glaze_id_list:\n    print(glaze_id)", []),
        ("axes[0].set_label('x')  # Or set_xlabel.", []),
    ],
)
def test_an_examples_variables_and_another_librarys_methods(repo, text, words):
    repo.write({"tests/test_a.py": "KILN_SECRET = 1"})
    assert wrong_words(repo, "def plot(ax):\n    ax.set_xlabel('t')", fence(text)) == words


@pytest.mark.parametrize(("role", "words"), [(":math:", []), ("", ["cone_nubmer"])])
def test_latex_has_no_names(repo, role, words):
    assert in_module(repo, f'def draw(cone_number):\n    "By {role}`cone_nubmer`."') == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Holds PotShelfEntries.", []),
        ("Holds a PotShelfEntyr.", ["PotShelfEntyr"]),
        ("Use the methods that start with `pot_like`.", []),
        ("Use the method `pot_like`.", ["pot_like"]),
    ],
)
def test_a_plural_or_a_prefix_is_no_slip(repo, text, words):
    code = f'class PotShelfEntry:\n    "{text}"\n    def pot_like_shape(self): ...'
    assert in_module(repo, code) == words


def test_another_axis_of_what_the_code_only_calls(repo):
    code = "def plot(axes):\n    axes.semilogy()"
    assert wrong_words(repo, code, fence("axes.semilogx()\naxes.semiolgy()")) == ["semiolgy"]


def test_a_variable_with_the_words_of_an_attribute_in_another_order(repo):
    code = "class Oven:\n    total_num_pots = 0"
    assert wrong_words(repo, code, fence("num_total_pots = oven.total_num_pots")) == []


def test_a_typo_is_no_placeholder(repo):
    code = 'def load(others_cls):\n    """Makes an `other_cls`."""'
    assert wrong_words(repo, code, "") == ["other_cls"]


def test_a_name_that_is_no_longer_private(repo):
    code = "def fit_index_params(): ...\ndef _load_pot_rack(): ..."
    page = "See `_fit_index_params` and `load_pot_rack`."
    assert wrong_words(repo, code, page) == ["_fit_index_params"]


COPY = "<p>GlzeMixer</p>"


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"site/a.html": COPY}, 0),
        ({"site/api/a.html": COPY, "site/searchindex.js": "GlzeMixer"}, 1),
        ({"site/a.html": COPY, "site/search/search_index.json": "{}"}, 1),
        ({"site/a.html": f'<meta name="generator" content="pdoc 14">{COPY}'}, 1),
        ({"paper/a.tex": "GlzeMixer", "docs/a.rst.inc": "GlzeMixer"}, 1),
    ],
)
def test_a_copy_of_the_docs_is_no_use_of_a_word(repo, files, count):
    repo.write({"kiln/__init__.py": "class GlazeMixer: ...", "README.md": "Use `GlzeMixer`."})
    assert len(repo.write(files).findings()) == count


def test_a_long_name_of_another_library_in_another_order(repo):
    code = "import clay\nclay.mix_array_get_callback()\nclay.get_array_size()"
    page = "See `mix_get_array_callback` and `array_get_size`."
    assert wrong_words(repo, code, page) == ["mix_get_array_callback"]


@pytest.mark.parametrize(
    ("word", "count"),
    [
        ("KILN_GLAZE_PRE_PROCESSORS", 1),
        ("KILN_PRE_FILTERS", 1),
        ("KILN_GLAZE_PRE", 0),
        ("KILN_GLAZE_TOP_HEAT", 0),
        ("KILN_PAGES_SITE_ID", 0),
        ("OVEN_DOOR_HEIGHT", 0),
    ],
)
def test_a_setting_with_the_projects_prefix_that_is_a_part_off(repo, word, count):
    names = "KILN_GLAZE_PRE_FILTERS KILN_GLAZE_TOP_CONE KILN_WORKS_SITE_ID OVEN_DOOR_WIDTH top_heat"
    files = {
        "pyproject.toml": '[project]\nname = "kiln-works"',
        "kiln/__init__.py": "".join(f"{name} = 1\n" for name in names.split()),
        "README.md": fence(f"{word} = True"),
    }
    assert len(repo.write(files).findings()) == count


def test_a_method_that_a_standard_decorator_adds_is_no_slip(repo):
    code = "class Oven:\n    def clear_cache(self): ...\n    def clear_shelf(self): ..."
    page = "Call `oven.heat.cache_clear()` or `oven.shelf_clear()`, like `clear_cache`."
    assert wrong_words(repo, code, page) == ["shelf_clear"]


@pytest.mark.parametrize(
    "binding",
    [
        "sheet, pane = {}.split()",
        "pane = {}.split()[0]",
        "sheet, panes = {}.split()\nfor pane in panes.flat: pass",
    ],
)
@pytest.mark.parametrize(("module", "count"), [("plots", 0), ("kiln", 1)])
def test_a_part_of_another_projects_value_has_its_members(repo, binding, module, count):
    code = "def split(): ...\nclass Shelf:\n    def get_axis(self): ..."
    text = f"import plots\n{binding.format(module)}\npane.get_xaxis()\nget_axis"
    assert len(in_example(repo, code, text)) == count


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("Once you change `target_temperatrue` for a pot, its plan is no longer valid.", "warning"),
        ("`target_temperatrue` is no longer there.", "excused: past"),
    ],
)
def test_what_a_sentence_says_of_something_else_excuses_no_typo(repo, page, expected):
    assert checked(repo, page) == [("target_temperatrue", expected)]


def test_a_script_that_is_cut_short_in_a_command(repo):
    manifest = '[project]\nname = "kiln"\nscripts = { kiln_server = "kiln:draw" }'
    page = "Run `kiln_server`:\n\n```console\n$ kiln_serve --online\n```"
    repo.write({**FILES, "pyproject.toml": manifest, "README.md": page})
    assert [words for _, words in repo.findings()] == ["kiln_serve"]


@pytest.mark.parametrize(
    "text",
    [
        "Gives `(pot_array, 1)`.",
        "It is a ``pot_array × k`` array.",
        "Where `X_base` are the earlier points.",
        "Install `g++_linux-arm`.",
    ],
)
def test_notation_is_no_slip(repo, text):
    code = f'def fire(pot_arrays, X_baseline, system="linux-arm"):\n    """{text}"""'
    assert in_module(repo, code) == []


def test_an_option_that_an_example_sets_on_a_class(repo):
    code = "from clay import Base\nclass Oven(Base):\n    allowed_shelf_ids = []"
    page = fence("c.Oven.allowed_oven_shelf_ids = [1]")
    assert wrong_words(repo, code, page) == ["allowed_oven_shelf_ids"]


@pytest.mark.parametrize(("other", "count"), [("", 1), (".. data:: TOP_HEAT_LIMITS\n", 0)])
def test_a_page_that_declares_a_name_in_the_place_of_the_real_one(repo, other, count):
    page = f".. data:: TOP_HEAT_LIMIT\n\n   How hot.\n\n{other}"
    files = {"docs/conf.py": "extensions = ['sphinx.ext.autodoc']", "docs/index.rst": page}
    repo.write({"kiln/__init__.py": "TOP_HEAT_LIMITS = [900]", **files})
    assert len(repo.findings()) == count


def test_a_bare_import_with_the_letters_of_the_package_out_of_order(repo):
    repo.write({"slow_kiln/__init__.py": "", "README.md": fence("import slwo_kiln")})
    assert repo.findings() == [("misspelt-name", "slwo_kiln")]
