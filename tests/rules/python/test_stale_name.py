import pytest
from outcomes import outcome, outcomes
from pages import fence, in_module, with_kiln, wrong_words

RULE = "stale-name"

BEFORE = "def warm_up(top_heat=1): ...\nclass PotError(Exception): ...\ndef fire(): ..."


def test_an_older_removal_warns_and_cites_the_commit_and_the_new_name(repo):
    repo.commit({"kiln/__init__.py": BEFORE, "README.md": "Call `warm_up()`."})
    repo.commit({"kiln/__init__.py": BEFORE.replace("warm_up", "preheat")})
    report = repo.check()
    (finding,) = report.warnings
    assert (
        finding.explanation
        == f"`warm_up` was renamed to `preheat` in {repo.git('rev-parse', 'HEAD')[:8]}"
    )
    assert finding.evidence[0].content == "def warm_up(top_heat=1): ..."
    assert finding.fix is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("Call `warm_up()`.", "warm_up"),
        ("Set `top_heat`.", "top_heat"),
        ("* PotError", "PotError"),
        (fence("warm_up()"), "warm_up"),
    ],
)
def test_what_this_change_removed_is_an_error(repo, page, name):
    repo.commit({"kiln/__init__.py": BEFORE, "README.md": page})
    repo.write({"kiln/__init__.py": "def fire(): ..."})
    assert repo.levels(changed_since="main") == [("error", name)]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"README.md": "`warm_up` was replaced by `fire`."}, "excused: past"),
        ({"README.md": "Run the `warm_up` command."}, None),
        ({"README.md": "Call `warm_up()`.\n\n" + fence("def warm_up(): ...")}, None),
        ({"README.md": "Call `warm_up()`.", "native/lib.rs": "fn warm_up() {}"}, "used-elsewhere"),
    ],
)
def test_a_removed_name_that_is_not_stale(repo, files, expected):
    repo.commit({"kiln/__init__.py": BEFORE, "README.md": "Call `warm_up()`."})
    repo.commit({"kiln/__init__.py": "def fire(): ...", **files})
    assert outcome(repo, RULE, "warm_up") == expected


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        ({"README.md": "There is `top_heat`."}, "warning"),
        ({"docs/use.md": "Pass on `top_heat` to the oven, please."}, "warning"),
        ({"docs/use.md": "There is `top_heat`."}, "may-be-foreign"),
        ({}, "may-be-foreign"),
    ],
)
def test_a_name_that_a_page_took_up_after_its_removal_is_a_namesake(repo, earlier, expected):
    repo.commit({"kiln/__init__.py": BEFORE, **earlier})
    repo.commit({"kiln/__init__.py": "def fire(): ...", "docs/use.md": "Nothing."})
    repo.commit({"README.md": "Pass on `top_heat` to the oven."})
    assert outcome(repo, RULE, "top_heat") == expected


def test_a_name_that_is_there_and_one_that_never_was(repo):
    with_kiln(repo, BEFORE, "Call `warm_up()`, then `cool_down()`.")
    assert outcomes(repo, RULE) == [("warm_up", "supported"), ("cool_down", "unbound-name")]


def test_a_removed_wrapper_of_another_projects_name(repo):
    repo.commit({"kiln/__init__.py": "import babel\nclass init_catalog(babel.init_catalog): ..."})
    repo.commit({"kiln/__init__.py": "", "README.md": "Use `init_catalog`."})
    assert outcomes(repo, RULE) == [("init_catalog", "unbound-name")]


@pytest.mark.parametrize(
    ("written", "is_reported"),
    [
        ("normalise_glaze_colour", True),
        ("normalize_glaze_colours", True),
        ("normalize_clay_colour", False),
    ],
)
def test_a_slip_is_told_from_a_sibling(repo, written, is_reported):
    found = wrong_words(
        repo, "def normalize_glaze_colour(): ...", f"Call `{written}()`, then `{written}()`."
    )
    assert found == [written] * 2 * is_reported


def test_a_docstring_that_calls_a_name_its_own(repo):
    code = '''
        def fire(pot):
            """Ignores the `glaze_kind` argument, like `numpy_thing`.

            See Also
            --------
            cool_down, fire
            """
    '''
    assert in_module(repo, code) == ["glaze_kind", "cool_down"]


def test_the_name_of_a_result_is_no_stale_parameter(repo):
    repo.commit({"kiln/__init__.py": "def old(hot_pot): ..."})
    docstring = "`hot_pot` is hot.\n\n    Returns\n    -------\n    hot_pot : Pot\n    "
    assert outcomes(with_kiln(repo, f'def fire():\n    """{docstring}"""'), RULE) == []


@pytest.mark.parametrize(("joint", "wrong"), [("/", []), ("calls", ["_to_pot_weight"])])
def test_another_ending_for_the_name_before(repo, joint, wrong):
    code = f'def idx_from_pot_weight():\n    """Uses idx_from_pot_weight {joint} _to_pot_weight."""'
    assert wrong_words(repo, code, "") == wrong


CODE = "def connect(host, retries=3): ...\ndef fetch(url, limit=10): ...\ndef page(limit): ..."


@pytest.mark.parametrize(
    ("page", "old", "new", "fix"),
    [
        ("Raise `retries` on a bad line.", "retries", "attempts", "attempts"),
        ("Call `connect()` first.", "connect", "dial", "dial"),
        ("`kiln.fetch()` takes a `limit` too.", "url, limit", "url, most", "most"),
    ],
)
def test_a_change_that_takes_a_plain_word_away_fails(repo, page, old, new, fix):
    repo.commit({"kiln/__init__.py": CODE, "README.md": page})
    repo.write({"kiln/__init__.py": CODE.replace(old, new)})
    (error,) = repo.check(changed_since="main").errors
    assert (error.rule, error.fix) == ("stale-name", fix)


@pytest.mark.parametrize(
    "page", ["Set a `limit`.", "`kiln.page()` takes a `limit`.", "`limit` was renamed."]
)
def test_a_word_that_may_mean_something_that_is_left(repo, page):
    repo.commit({"kiln/__init__.py": CODE, "README.md": page})
    repo.write({"kiln/__init__.py": CODE.replace("url, limit", "url, most")})
    assert repo.findings(changed_since="main") == []


def test_an_older_removal_of_a_plain_word_says_nothing(repo):
    repo.commit({"kiln/__init__.py": CODE, "README.md": "Raise `retries`."})
    assert repo.commit({"kiln/__init__.py": ""}).findings() == []


@pytest.mark.parametrize(("target", "count"), [("", 1), (".. _warm_up: https://example.org/", 0)])
def test_a_name_that_links_to_another_site(repo, target, count):
    page = f"Thanks to ``warm_up``.\n\n{target}"
    repo.commit({"kiln/__init__.py": "def warm_up(): ...", "README.rst": page})
    assert len(repo.commit({"kiln/__init__.py": ""}).findings()) == count


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("Like the `door_width` argument.", ["door_width"]),
        ("Like the `door_width` argument of `build`.", []),
        ("Like the `door_width` argument in Potter's builder.", []),
        ("If `kiln_top_heat` is True, it glows.", []),
    ],
)
def test_an_argument_that_a_docstring_gives_another_owner(repo, sentence, wrong):
    repo.write({"pyproject.toml": '[project]\nname = "kiln"'})
    assert wrong_words(repo, f'def fire(top_heat):\n    """{sentence}"""', "") == wrong


@pytest.mark.parametrize(("word", "count"), [("append_glazes", 1), ("append_colours", 0)])
def test_a_docstring_garbles_the_first_part_of_its_parameter(repo, word, count):
    repo.write({"kiln.py": f'def dip(replace_glazes):\n    """Dips, as `{word}` says."""'})
    assert repo.findings() == [("stale-name", word)] * count


@pytest.mark.parametrize(
    "sentence",
    [
        ".. _peak_heat_limit: https://example.org",
        "https://a.org/b#_peak_heat_limit",
        "See the ``PeakHeat`` parameter.",
    ],
)
def test_a_target_or_a_web_services_parameter_is_no_name_of_ours(repo, sentence):
    assert in_module(repo, f'def fire():\n    """Fires.\n\n    {sentence}\n    """') == []


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("See :class:`CoolingCurve`.", ["CoolingCurve"]),
        ("See :class:`CoolingCurve <ovens.CoolingCurve>`.", []),
        ("See :class:`OrderedDict`.", []),
        ("Ignored when `soak_time` is not None.", ["soak_time"]),
        ("It is like `soak_time` in other kilns.", []),
    ],
)
def test_a_docstring_shows_that_a_name_is_ours(repo, sentence, wrong):
    assert in_module(repo, f'def fire(pot):\n    """{sentence}"""') == wrong


@pytest.mark.parametrize(
    ("words", "wrong"),
    [
        (":class:`Potshelf`", ["Potshelf"]),
        (":class:`_PotShelf`", ["_PotShelf"]),
        (":meth:`pot_shelf`", []),
        ("`_stack_the_pots()`", ["_stack_the_pots"]),
        ("`_stack_pots()`", []),
        ("the `_` argument", []),
        ("`fire` (was `_stack_the_pots`)", []),
    ],
)
def test_names_that_a_docstring_shows_to_be_ours(repo, words, wrong):
    assert in_module(repo, f'class PotShelf: ...\ndef fire():\n    """See {words}."""') == wrong


@pytest.mark.parametrize(
    ("item", "wrong"),
    [
        ("`door_lock`: Locks it (default: True)", ["door_lock"]),
        ("`top_heat`: Heats it (default: 9)", []),
        ("`door_lock`: Locks it", []),
    ],
)
def test_an_item_with_a_default_is_about_a_setting_of_ours(repo, item, wrong):
    assert wrong_words(repo, "KEYS = ['top-heat']", f"- {item}") == wrong


@pytest.mark.parametrize(("owner", "wrong"), [("clay's", []), ("the", ["PotWheel"])])
def test_a_role_in_a_sentence_about_a_dependency(repo, owner, wrong):
    code = f'def fire():\n    """Takes what {owner} fast :class:`PotWheel` made."""'
    assert in_module(repo, f"import clay\nclass SlowWheel: ...\n{code}") == wrong


def test_a_class_that_an_example_took_up_after_its_removal(repo):
    repo.commit({"kiln/__init__.py": BEFORE})
    repo.commit({"kiln/__init__.py": ""})
    repo.commit({"README.md": fence("raise PotError()")})
    assert outcome(repo, RULE, "PotError") == "may-be-foreign"


@pytest.mark.parametrize(("module", "count"), [("heating", 1), ("_clay_compat", 0)])
def test_what_stood_in_for_another_projects_name(repo, module, count):
    repo.commit({f"kiln/{module}.py": BEFORE, "README.md": "Call `warm_up()`."})
    assert len(repo.commit({f"kiln/{module}.py": ""}).findings()) == count


@pytest.mark.parametrize(
    ("words", "now", "count"),
    [
        ("It goes up to top_heat.", "", 1),
        ("It takes 2 * top_heat, where top_heat is the most.", "", 0),
        ("This is known as SlowCooling.", "", 1),
        ("This is known as SlowCooling.", "class SlowCoolingPlan: ...", 0),
    ],
)
def test_symbols_and_terms_outlive_the_code(repo, words, now, count):
    header = f'"""{words}"""\n'
    repo.commit({"kiln.py": f"{header}class SlowCooling: ...\ndef fire(top_heat): ..."})
    assert len(repo.commit({"kiln.py": f"{header}def fire(): ...\n{now}"}).findings()) == count


@pytest.mark.parametrize(
    ("function", "path", "expected"),
    [
        ("fire", "README.md", "warning"),
        ("_fire", "README.md", "may-be-foreign"),
        ("fire", "kiln/glaze.py", "may-be-foreign"),
    ],
)
def test_a_parameter_that_was_removed_far_from_its_mention(repo, function, path, expected):
    text = '"""It goes up to `top_heat`."""'
    repo.commit({"kiln/__init__.py": f"def {function}(top_heat): ...", path: text})
    repo.commit({"kiln/__init__.py": f"def {function}(): ..."})
    assert outcome(repo, RULE, "top_heat") == expected


def test_a_parameter_that_several_modules_lost(repo):
    code = 'def fire({}):\n    """Waits for `soak_hours`."""'
    files = ("kiln/__init__.py", "kiln/gas.py", "kiln/wood.py")
    repo.commit(dict.fromkeys(files, code.format("soak_hours=1")))
    assert len(repo.commit(dict.fromkeys(files, code.format(""))).findings()) == 3


@pytest.mark.parametrize(("name", "words"), [("GasOvens", []), ("GasStoves", ["GasStoves"])])
def test_a_role_may_hold_the_plural_of_a_class(repo, name, words):
    code = f'class GasOven: ...\ndef light():\n    "Lights all :class:`{name}`."'
    assert in_module(repo, code) == words


@pytest.mark.parametrize(("prefix", "count"), [("KILN_GAS_", 0), ("KILN_", 1)])
def test_a_setting_that_the_code_now_puts_together(repo, prefix, count):
    with_kiln(repo, "KILN_GAS_MAX_HEAT = 1", "Set KILN_GAS_MAX_HEAT first.").commit()
    repo.commit({"kiln/__init__.py": f"MAX_HEAT = 1\nPREFIX = '{prefix}'"})
    assert len(repo.findings()) == count


@pytest.mark.parametrize(("code", "count"), [("from clay.tools import *", 0), ("import clay", 1)])
def test_a_function_that_a_dependency_may_now_supply(repo, code, count):
    repo.write({"pyproject.toml": '[project]\nname = "kiln"\ndependencies = ["clay"]'})
    with_kiln(repo, "def warm_up(): ...", "Call `warm_up()` first.").commit()
    repo.commit({"kiln/__init__.py": code})
    assert len(repo.findings()) == count


@pytest.mark.parametrize(("size", "count"), [(14, 14), (15, 1)])
def test_many_warnings_about_one_commit_are_given_once(repo, size, count):
    def functions(verb):
        return "".join(f"def {verb}_pot{n}(): return {n}\n" for n in range(size))

    with_kiln(
        repo, functions("warm"), "".join(f"`warm_pot{n}()`\n\n" for n in range(size))
    ).commit()
    repo.commit({"kiln/__init__.py": functions("heat")})
    assert len(repo.findings()) == count


@pytest.mark.parametrize(("base", "words"), [("nets.Net", []), ("object", ["warm_start"])])
def test_a_docstring_may_name_what_its_class_inherits_from_elsewhere(repo, base, words):
    code = f'''
        import nets

        class Oven({base}):
            def fire(self):
                """It starts cold, unless ``warm_start`` is True."""
    '''
    assert wrong_words(repo, code, "") == words


def test_a_built_in_of_python_2_is_not_the_projects_own(repo):
    repo.commit({"kiln/__init__.py": "def raw_input(): ...", "README.md": "Call `raw_input()`."})
    assert repo.commit({"kiln/__init__.py": ""}).findings() == []


def test_a_class_that_an_example_now_takes_from_another_project(repo):
    page = "The `ClayBuffer` is lenient.\n\n"
    repo.commit({"kiln/__init__.py": "class ClayBuffer: ...", "README.md": page})
    assert len(repo.commit({"kiln/__init__.py": ""}).findings()) == 1
    example = fence("from streams import buffers\nbuffers.ClayBuffer()")
    assert repo.commit({"README.md": page + example}).findings() == []


def test_a_role_with_a_plain_word_may_be_any_librarys_class(repo):
    code = '''
        class PotRack: ...

        def plot(figure):
            """Draws a :class:`Potrack` on a :class:`Figure`."""
    '''
    assert wrong_words(repo, code, "") == ["Potrack"]


@pytest.mark.parametrize(("names", "count"), [("GasPotRack", 1), ("GasPotRack OilPotRack", 0)])
def test_a_removed_class_that_now_names_a_family(repo, names, count):
    code = "".join(f"class {name}:\n    fuel = {name!r}\n" for name in names.split())
    repo.commit({"kiln/__init__.py": code, "kiln/old.py": "class PotRack: ..."})
    repo.commit({"README.md": "It gives a PotRack to fill."})
    assert len(repo.commit({"kiln/old.py": ""}).findings()) == count


@pytest.mark.parametrize(("method", "wrong"), [("OnHeat", []), ("on_heat", ["DoOpenDoor"])])
def test_a_class_may_inherit_methods_that_are_spelt_like_its_own(repo, method, wrong):
    code = f'''
        import widgets
        class Oven(widgets.Panel):
            def {method}(self):
                """Goes with :meth:`DoOpenDoor`."""
    '''
    assert wrong_words(repo, code, "") == wrong


@pytest.mark.parametrize(("lead", "wrong"), [("def", []), ("See", ["_turn_the_shelf"])])
def test_a_private_function_that_a_docstring_defines(repo, lead, wrong):
    assert wrong_words(repo, f'"""Ovens.\n\n{lead} _turn_the_shelf(self, *pots):\n"""', "") == wrong


@pytest.mark.parametrize(("role", "count"), [("mixers <GlazeMixers>", 1), ("GlazeMixers", 0)])
def test_the_target_of_a_role_is_no_plural_of_prose(repo, role, count):
    page = {"docs/conf.py": "project = 'kiln'", "docs/index.rst": f"Use :class:`{role}`."}
    repo.write({"kiln/__init__.py": "class GlazeMixer: ...", **page})
    assert len(repo.findings()) == count


@pytest.mark.parametrize(("name", "count"), [("ParsedRequest", 0), ("SpiralMixer", 1)])
def test_a_class_in_a_role_is_ours_if_the_project_has_its_kind(repo, name, count):
    settings = "extensions = ['sphinx.ext.intersphinx']"
    page = {"docs/conf.py": settings, "docs/index.rst": f"Use :class:`{name}`."}
    assert (
        len(repo.write({"kiln/__init__.py": "class GlazeMixer: ...", **page}).findings()) == count
    )


def test_the_end_of_a_files_name_is_no_private_function(repo):
    assert in_module(repo, 'def fire():\n    """It writes a _mean_wall_heat.csv file."""') == []
