import pytest
from pages import example, fence, with_kiln

"""stale-name, on words that only history shows to be names."""


BEFORE = """
    class GlazeMixer: ...
    class Oven:
        def warm_up(self): ...
    def fire(
        pot,
        soak_time: int = 1,
    ): ...
"""
AFTER = "class Oven: ...\ndef fire(\n    pot,\n): ..."


def after_removal(repo, page, code=AFTER):
    manifest = '[project]\nname = "kiln"'
    repo.commit({"pyproject.toml": manifest, "kiln/__init__.py": BEFORE, "README.md": page})
    return repo.commit({"kiln/__init__.py": code}).findings()


@pytest.mark.parametrize(
    ("page", "word"),
    [
        ("The GlazeMixer stirs.", "GlazeMixer"),
        ("## GlazeMixer\n\nIt stirs.", "GlazeMixer"),
        (fence("workshop.things[0].warm_up()"), "warm_up"),
        (fence("workshop.fire(bowl, soak_time=3)"), "soak_time"),
    ],
)
def test_a_word_that_outlived_its_definition(repo, page, word):
    assert after_removal(repo, page) == [("stale-name", word)]


@pytest.mark.parametrize(
    "page",
    [
        fence("print(soak_time, {'warm_up': 1})"),
        fence("import clay\nclay.warm_up()"),
        fence("class GlazeMixer: ...\nGlazeMixer()"),
        "The GlazeMixer was removed.",
        "The GlazeMixer is replaced by a spoon.",
        "The content below is deprecated.\n\nThe GlazeMixer stirs.",
        "Allow some soak_time.",
        fence(">>> workshop.plan()\nPlan([1], soak_time=3)", "pycon"),
        "A drop-in replacement for GlazeMixer.",
        "It mirrors Java's\n`GlazeMixer`.",
        "Never subclass `GlazeMixer`.",
        "Clay has a [`GlazeMixer` class](https://clay.dev/mixer).",
        "See [GlazeMixer](https://example.org/mixer).",
        "Call `Clay.warm_up()`.",
    ],
)
def test_a_namesake_is_left_alone(repo, page):
    assert after_removal(repo, page) == []


def test_a_page_that_took_the_word_up_later_means_another_thing(repo):
    after_removal(repo, "Nothing.")
    assert repo.commit({"README.md": "The GlazeMixer stirs."}).findings() == []


def test_a_name_may_have_moved_to_a_package_that_was_split_off(repo):
    page = fence("workshop.things[0].warm_up()")
    assert after_removal(repo, page, f"import kiln_core\n{AFTER}") == []


def test_it_yields_to_a_rule_that_knows_the_owner(repo):
    assert after_removal(repo, "Use `kiln.GlazeMixer`.") == [("unknown-name", "kiln.GlazeMixer")]


def test_a_folder_that_went_whole_may_live_on_elsewhere(repo):
    repo.commit({"plugins/glaze.py": BEFORE, "kiln.py": "", "README.md": fence("use(GlazeMixer)")})
    assert repo.commit({"plugins/glaze.py": None}).findings() == []


@pytest.mark.parametrize(
    ("before", "words"), [("class Oven:", []), ("class Oven(Stove):", ["warm_up"])]
)
def test_a_method_may_now_come_from_a_new_base_of_another_project(repo, before, words):
    head = "from stoves import Stove\n" * ("Stove" in before) + "# Like a Stove.\n"
    page = fence("workshop.things[0].warm_up()")
    repo.commit({"kiln/__init__.py": f"{head}{before}\n    def warm_up(self): ...\n"})
    repo.commit({"README.md": page})
    repo.commit({"kiln/__init__.py": "from stoves import Stove\nclass Oven(Stove):\n    pass\n"})
    assert [word for _, word in repo.findings()] == words


def test_a_package_that_was_kept_here_may_now_be_a_dependency(repo):
    files = {"src/clay/__init__.py": "def wedge_well(): ...", "src/kiln/__init__.py": "import clay"}
    repo.commit({**files, "README.md": "Call `wedge_well`."})
    assert repo.commit({"src/clay/__init__.py": None}).findings() == []


@pytest.mark.parametrize(("package", "count"), [("kiln_extra", 0), ("clay", 1)])
def test_a_whole_file_may_have_gone_to_the_package_that_the_page_imports(repo, package, count):
    page = "The GlazeMixer stirs.\n\n" + fence(f"import {package}")
    files = {
        "pyproject.toml": '[project]\nname = "kiln"',
        "kiln/__init__.py": "",
        "README.md": page,
    }
    repo.commit({**files, "kiln/mixers.py": BEFORE})
    assert len(repo.commit({"kiln/mixers.py": None}).findings()) == count


def test_a_word_of_prose_counts_in_the_file_that_lost_it(repo):
    code = 'def fire(pot{}):\n    """Waits, if soak_hours is set."""'
    page = "Pots like soak_hours."
    repo.commit({"kiln/__init__.py": code.format(", soak_hours=1"), "README.md": page})
    repo.commit({"kiln/__init__.py": code.format("")})
    places = [(each.claim.source_path, each.claim.span.line) for each in repo.check().findings]
    assert places == [("kiln/__init__.py", 2)]


def test_the_label_of_a_result_names_no_code(repo):
    code = 'def fire({}):\n    """Fire.\n\n    Returns\n    -------\n    pot_colors\n    """'
    repo.commit({"kiln/__init__.py": code.format("pot_colors") + "\n    return go()"})
    repo.commit({"kiln/__init__.py": code.format("") + "\n    return go()"})
    assert repo.findings() == []


def test_a_keyword_that_moved_to_a_class_of_a_dependency(repo):
    page = example("kiln.fire(kiln.Curve(top_heat=2))")
    with_kiln(repo, "def fire(curve, top_heat=1): ...", page).commit()
    repo.commit({"kiln/__init__.py": "from clay import Curve\ndef fire(curve): ..."})
    assert repo.findings() == []


@pytest.mark.parametrize(("body", "expected"), [("pass", ["on_warm"]), ("self.on_warm()", [])])
def test_an_override_of_a_method_that_the_base_has_lost(repo, body, expected):
    page = example(f"class Mine(kiln.Oven):\n    def on_warm(self):\n        {body}")
    with_kiln(repo, "class Oven:\n    def on_warm(self): ...\n    size = 1", page).commit()
    repo.commit({"kiln/__init__.py": "class Oven:\n    size = 1"})
    assert [words for _, words in repo.findings()] == expected


def test_what_only_a_stub_declared_was_another_projects(repo):
    with_kiln(repo, "X = 1", "It returns an `ExitCode`.")
    repo.commit({"kiln/__init__.pyi": "class ExitCode: ...\nX: int"})
    assert repo.commit({"kiln/__init__.pyi": "X: int"}).findings() == []


@pytest.mark.parametrize(("name", "count"), [("add_slow_cooling_step", 1), ("add_step", 0)])
def test_a_long_name_counts_though_the_page_took_it_up_after_its_removal(repo, name, count):
    repo.commit({"kiln/__init__.py": f"class Plan:\n    def {name}(self): ...\n    size = 1"})
    repo.commit({"kiln/__init__.py": "class Plan:\n    size = 1"})
    assert len(repo.commit({"README.md": f"```python\nmake().{name}()\n```"}).findings()) == count


@pytest.mark.parametrize(("words", "count"), [("Of shape (n_pots, 2).", 0), ("Up to n_pots.", 1)])
def test_the_dimension_of_an_array_is_no_name(repo, words, count):
    repo.commit({"kiln.py": f'def fire(rack, n_pots):\n    """{words}"""'})
    assert len(repo.commit({"kiln.py": f'def fire(rack):\n    """{words}"""'}).findings()) == count


def test_a_class_may_have_moved_to_a_sister_project(repo):
    page = "```python\nfrom kiln_api import Rack\n```\n\nCall `empty_shelves()`."
    manifest = {"pyproject.toml": '[project]\nname = "kiln-admin"', "README.md": page}
    repo.commit(
        {**manifest, "kiln_admin/__init__.py": "", "kiln_admin/a.py": "def empty_shelves(): ..."}
    )
    repo.git("rm", "-q", "kiln_admin/a.py")
    assert repo.commit({}).findings() == []


def test_a_long_name_that_the_code_had_is_no_placeholder(repo):
    page = "Pass `new_firing_log=False` to keep the log."
    repo.commit({"kiln/__init__.py": "def fire(new_firing_log=True): ...", "README.md": page})
    repo.commit({"kiln/__init__.py": "def fire(): ..."})
    assert [words for _, words in repo.findings()] == ["new_firing_log"]


@pytest.mark.parametrize(("code", "count"), [("import clay", 0), ("", 1)])
def test_a_copy_inside_the_package_may_now_be_a_dependency(repo, code, count):
    files = {"kiln/clay/body.py": "def wedge_well(): ...", "kiln/__init__.py": code}
    repo.commit({**files, "README.md": "Call `wedge_well`."})
    assert len(repo.commit({"kiln/clay/body.py": None}).findings()) == count


def after_exchange(repo, page, line, old="soak_time", new="soak_hours"):
    code = f"import clay\ndef fire(settings):\n    {line}\n"
    repo.commit({"kiln/__init__.py": code.format(old), "README.md": page})
    return repo.commit({"kiln/__init__.py": code.format(new)}).check().findings


@pytest.mark.parametrize(
    "page",
    [
        "Allow some soak_time.",
        "## soak_time\n\nIn hours.",
        "Set `soak_time=3`.",
        fence("soak_time: 3", "text"),
    ],
)
def test_a_key_that_was_exchanged_for_one_like_it(repo, page):
    (finding,) = after_exchange(repo, page, "return settings.read('{}')")
    assert (finding.rule, finding.claim.text) == ("stale-name", "soak_time")
    assert (finding.hint, finding.fix) == ("did you mean `soak_hours`?", None)


@pytest.mark.parametrize(
    ("page", "line", "new"),
    [
        ("Allow some soak_time.", "return clay.{}()", "soak_hours"),
        ("Allow some soak_time.", "return settings.read('{}')", "cone_number"),
        ("The soak_time was renamed.", "return settings.read('{}')", "soak_hours"),
        ("It has the shape (2, soak_time).", "return settings.read('{}')", "soak_hours"),
        (fence("soak_time = 3\nprint(soak_time)"), "return settings.read('{}')", "soak_hours"),
    ],
)
def test_an_exchange_that_says_nothing_of_the_page(repo, page, line, new):
    assert not after_exchange(repo, page, line, new=new)


def test_a_page_that_took_a_word_up_after_its_exchange(repo):
    after_exchange(repo, "", "return settings.read('{}')")
    assert repo.commit({"README.md": "Allow some soak_time."}).findings() == []


def test_a_renamed_function_needs_no_markup(repo):
    code = "def {}(pot):\n    return pot.heat(3)\n"
    repo.commit({"kiln/__init__.py": code.format("warm_up"), "README.md": "## warm_up\n\nDo it."})
    (finding,) = repo.commit({"kiln/__init__.py": code.format("preheat")}).check().findings
    assert "renamed to `preheat`" in finding.explanation


def test_a_keyword_is_no_placeholder(repo):
    page = fence("workshop.fire(bowl, glaze_name='red')")
    repo.commit({"kiln/__init__.py": "def fire(pot, glaze_name=None): ...", "README.md": page})
    repo.commit({"kiln/__init__.py": "def fire(pot): ..."})
    assert repo.findings() == [("stale-name", "glaze_name")]


def test_prose_may_mean_the_class_that_an_example_takes_from_elsewhere(repo):
    page = "The GlazeMixer stirs.\n\n" + fence("import clay\nclay.GlazeMixer()")
    assert after_removal(repo, page) == []


@pytest.mark.parametrize("old", ["add_glaze_layer", "__glaze_post_init__"])
def test_an_example_that_defines_a_renamed_function(repo, old):
    code = "class Hooks:\n    def {}(self, pot):\n        return pot.heat(3)\n"
    page = fence(f"class Mine(Base):\n    def {old}(self, pot): ...")
    repo.commit({"kiln/__init__.py": code.format(old), "README.md": page})
    repo.commit({"kiln/__init__.py": code.format(old.replace("glaze", "slip"))})
    assert repo.findings() == [("stale-name", old)]


@pytest.mark.parametrize(("file", "count"), [("kiln/pot.html", 1), ("kiln/start.sh", 0)])
def test_a_replaced_word_that_a_template_still_has(repo, file, count):
    repo.write({file: "soak_time"})
    assert len(after_exchange(repo, "Allow some soak_time.", "return settings.read('{}')")) == count


def test_a_module_means_its_own_renamed_class(repo):
    code = 'class {}:\n    """Each GlazeMixer stirs."""\n\n    def stir(self):\n        return 3\n'
    repo.commit({"kiln/__init__.py": code.format("GlazeMixer")})
    repo.commit({"kiln/__init__.py": code.format("GlazeMixerUnit")})
    assert repo.findings() == [("stale-name", "GlazeMixer")]


def test_an_example_that_registers_a_renamed_function(repo):
    code = "@dispatch(int)\ndef {}(pot):\n    return pot.heat(3)\n"
    repo.commit(
        {"kiln/__init__.py": code.format("fire_one"), "README.md": fence(code.format("fire_one"))}
    )
    repo.commit({"kiln/__init__.py": code.format("fire_up")})
    assert repo.findings() == [("stale-name", "fire_one")]


@pytest.mark.parametrize("page", ["README.md", "kiln/raku2_firing.py"])
def test_the_old_name_of_a_module(repo, page):
    text = '"""The raku2_firing module."""\n'
    module = text * (page != "README.md") + "def fire(pot):\n    return pot.heat(900)\n"
    repo.commit(
        {
            "kiln/__init__.py": "",
            "README.md": text * (page == "README.md"),
            "kiln/raku2_firing.py": module,
        }
    )
    repo.commit({"kiln/raku2_firing.py": None, "kiln/fast_firing.py": module})
    (finding,) = repo.check().findings
    assert "`raku2_firing` was renamed to `fast_firing`" in finding.explanation


@pytest.mark.parametrize(
    ("page", "count"),
    [("It raises GlazeMixer if the pot does not exist.", 1), ("GlazeMixer does not exist.", 0)],
)
def test_a_denial_in_a_condition_is_about_something_else(repo, page, count):
    assert len(after_removal(repo, page)) == count
