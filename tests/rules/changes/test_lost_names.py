"""`stale-name` in a change: every mention of what went, and nothing that is someone else's."""

import pytest
from notebooks import code as cell
from notebooks import notebook
from stale import MANIFEST, after, fence, reported

CODE = """
    import os

    class BigOven:
        needs_drying = False
        def on_cool_down(self): ...
        def fire(self, pot, peak_heat=900): ...

    def warm_up(): ...
    def glaze(): ...
    def main():
        add_argument("--skip-wet", help="Leave wet pots out.")
        return os.getenv("KILN_HOME")
"""
NEW = {
    "BigOven": "LargeOven",
    "needs_drying": "must_dry",
    "on_cool_down": "after_firing",
    "peak_heat": "top_heat",
    "warm_up": "pre_heat",
    "glaze": "coat",
    "--skip-wet": "--dry-only",
    "KILN_HOME": "KILN_ROOT",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("warm_up", "Call warm_up first."),
        ("warm_up", "| Step | Call |\n|--|--|\n| 1 | `warm_up()` |"),
        ("warm_up", fence("hooks:\n  - warm_up", "yaml")),
        ("warm_up", fence("x = 1  # as warm_up does")),
        ("BigOven", "## BigOven"),
        ("BigOven", "Then call `BigOven.fire(pot)`."),
        ("on_cool_down", fence("def hook(oven):\n    oven.on_cool_down()")),
        (
            "on_cool_down",
            fence("import kiln\nclass A(kiln.BigOven):\n  def on_cool_down(self): ..."),
        ),
        ("needs_drying", fence("from kiln import BigOven\nclass A(BigOven):\n  needs_drying = 1")),
        ("peak_heat", fence("run(peak_heat=5)")),
        ("peak_heat", fence("options = {'peak_heat': 5}")),
        ("glaze", "Call `glaze()` last."),
        ("--skip-wet", fence("options:\n  --skip-wet  Leave wet pots out.", "text")),
        ("--skip-wet", fence("$ kiln fire --skip-wet", "console")),
        ("KILN_HOME", fence("ENV KILN_HOME=/srv", "dockerfile")),
    ],
)
def test_a_mention_is_an_error_that_can_be_fixed(repo, name, page):
    assert after(repo, CODE, (name, NEW[name]), page) == [("error", name, NEW[name])]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("warm_up", fence("def warm_up(): ...\nwarm_up()") + "Your `warm_up` runs first."),
        ("warm_up", fence("from stove import warm_up\nwarm_up()")),
        ("warm_up", fence("import stove\nstove.warm_up()")),
        ("warm_up", "See <https://example.org/warm_up> and `docs/warm_up.md`."),
        ("warm_up", "## Changelog\n\nAdded `warm_up()`."),
        ("peak_heat", fence("import stove\nstove.light(peak_heat=1)")),
        ("peak_heat", fence("def mine(peak_heat): ...\nmine(peak_heat=1)")),
        ("peak_heat", fence("print(peak_heat)")),
        ("needs_drying", fence("class Pot:\n    needs_drying = True\nPot().needs_drying")),
        ("glaze", "Then glaze the pot."),
        ("--skip-wet", fence("git commit --skip-wet", "sh")),
    ],
)
def test_a_namesake_is_left_alone(repo, name, page):
    found = after(repo, CODE, (name, NEW[name]), page)
    assert found == []


@pytest.mark.slow
def test_each_use_of_an_imported_name_is_reported(repo):
    page = fence("from kiln import glaze\n\nglaze()\nsteps = [glaze]")
    files = {"kiln/pot.py": "class Pot:\n    def glaze(self): ..."}
    assert after(repo, CODE, ("glaze", "coat"), page, files) == [("error", "glaze", "coat")] * 3


@pytest.mark.parametrize(
    "files",
    [
        {"kiln/pot.py": "def use(pot):\n    pot.warm_up = 1"},
        {"kiln/pot.py": "# warm_up is slow\nraise OSError('call warm_up first')"},
        {"tests/test_it.py": "warm_up()"},
        {"ci.yml": "# warm_up is slow"},
    ],
)
def test_what_keeps_no_name_alive(repo, files):
    found = after(repo, CODE, ("def warm_up(): ...", ""), "Call `warm_up()`.", files)
    assert found == [("error", "warm_up", None)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "new",
    [
        "def pre_heat(): ...\nwarm_up = pre_heat",
        "def __getattr__(name):\n    if name == 'warm_up':\n        return glaze",
        "from stove import warm_up",
    ],
)
def test_a_working_alias_keeps_a_name_alive(repo, new):
    page = "Call `warm_up()`.\n\n" + fence("import kiln\nkiln.warm_up()")
    after(repo, CODE, ("def warm_up(): ...", new), page)
    assert not repo.check(changed_since="main").errors


def test_a_parameter_that_is_now_passed_on_does_not_fail(repo):
    found = after(repo, CODE, ("peak_heat=900", "**options"), "Raise `peak_heat`.")
    assert "error" not in [level for level, *_ in found]


def test_a_class_named_for_a_product_leaves_the_product_alone(repo):
    code = "class GitHub:\n    host = 'github'"
    assert after(repo, code, ("GitHub", "Forge"), "We are on GitHub. Use `GitHub`.") == [
        ("error", "GitHub", "Forge")
    ]


@pytest.mark.slow
def test_all_that_a_reader_sees_is_searched(repo):
    files = {
        "examples/demo.py": "from kiln import warm_up\nwarm_up()",
        "kiln/cli.py": 'option("--go", help="Skips "\n  "warm_up as well.")',
        "docs/tour.ipynb": notebook(cell("kiln.warm_up()")),
    }
    after(repo, CODE, ("warm_up", "pre_heat"), "", files)
    places = [found.claim.source_path for found in repo.check(changed_since="main").errors]
    assert places == ["docs/tour.ipynb", "examples/demo.py", "examples/demo.py", "kiln/cli.py"]


def test_a_line_that_the_change_wrote_is_only_a_warning(repo):
    after(repo, CODE, ("warm_up", "pre_heat"), "Intro.")
    assert reported(repo.write({"README.md": "Farewell, warm_up."})) == [
        ("warning", "warm_up", None)
    ]


def test_a_note_that_a_name_is_deprecated_is_a_warning_once_it_goes(repo):
    found = after(repo, CODE, ("def warm_up(): ...", ""), "`warm_up()` is deprecated.")
    assert found == [("warning", "warm_up", None)]


@pytest.mark.slow
def test_an_example_that_the_change_introduces_as_past_is_left_alone(repo):
    example = fence("import kiln\nkiln.warm_up()")
    after(repo, CODE, ("warm_up", "pre_heat"), f"Start so:\n\n{example}")
    assert reported(repo.write({"README.md": f"This no longer works:\n\n{example}"})) == []


def test_the_name_that_a_wrapper_stood_for_may_live_on(repo):
    code = "import babel\nclass init_catalog(babel.init_catalog): ..."
    found = after(repo, code, (code, ""), "Run `init_catalog` for each language.")
    assert [level for level, *_ in found] == ["warning"]


def test_a_private_function_in_a_pasted_traceback_does_not_fail(repo):
    page = fence('File "kiln/__init__.py", line 4, in _check_heat', "")
    found = after(repo, "def _check_heat(): ...", ("def _check_heat(): ...", ""), page)
    assert [level for level, *_ in found] == ["warning"]


def test_an_allowed_value(repo):
    code = "def glaze(finish: Literal['matte', 'gloss']): ..."
    page = 'Pass `finish="gloss"`. We love "gloss".'
    assert after(repo, code, ("gloss", "shiny"), page) == [("error", "gloss", None)]


def test_a_field_in_a_settings_file_keeps_its_dashes(repo):
    code = "class Settings:\n    peak_heat: int = 9"
    page = fence("[oven]\npeak-heat = 3", "toml")
    assert after(repo, code, ("peak_heat", "top_heat"), page) == [
        ("error", "peak-heat", "top-heat")
    ]


def test_a_field_that_is_set_by_a_variable(repo):
    code = "class Settings:\n    peak_heat: int = 9"
    found = after(repo, code, ("peak_heat", "top_heat"), fence("ENV KILN_PEAK_HEAT=3", "docker"))
    assert found == [("error", "KILN_PEAK_HEAT", "KILN_TOP_HEAT")]


def test_a_command_that_is_named_after_its_function(repo):
    code = "@app.command()\ndef warm_up():\n    heat(slowly=True)"
    found = after(repo, code, ("warm_up", "pre_heat"), "Run the `warm-up` command.")
    assert found == [("error", "warm-up", "pre-heat")]


def test_a_script(repo):
    page = fence("$ potter go", "sh") + "A potter makes pots."
    repo.commit({"pyproject.toml": MANIFEST.replace("{kiln", "{potter"), "README.md": page})
    repo.write({"pyproject.toml": MANIFEST.replace("{kiln", "{thrower")})
    assert reported(repo) == [("error", "potter", "thrower")]


def test_a_command(repo):
    code = """
        import click
        @click.group()
        def main(): ...
        @main.command("view")
        def show(): ...
    """
    page = fence(">>> kiln view 5", "bash") + "A fine view."
    assert after(repo, code, ('"view"', '"info"'), page) == [("error", "view", "info")]


@pytest.mark.parametrize("successor", ["furnace", None])
def test_a_whole_package(repo, successor):
    files = {"pyproject.toml": MANIFEST, "kiln/__init__.py": "def go(): ..."}
    repo.commit(files | {"README.md": "# kiln\n\n" + fence("import kiln\nkiln.go()")})
    repo.git(*(("mv", "kiln", successor) if successor else ("rm", "-r", "kiln")))
    assert reported(repo)[:2] == [("error", "kiln", successor)] * 2


def test_a_package_that_became_a_dependency_still_works(repo):
    files = {"clay/__init__.py": "def knead_well(): ...", "kiln/__init__.py": "import clay"}
    page = fence("import clay\nclay.knead_well()")
    repo.commit(files | {"pyproject.toml": MANIFEST, "README.md": page})
    assert reported(repo.write({"clay/__init__.py": None})) == []


def test_a_module_that_moved(repo):
    files = {"pyproject.toml": MANIFEST, "kiln/__init__.py": "", "kiln/shelf.py": "SIZE = 3"}
    repo.commit(files | {"README.md": fence("plugins: [kiln.shelf]", "yaml")})
    repo.git("mv", "kiln/shelf.py", "kiln/rack.py")
    assert reported(repo) == [("error", "kiln.shelf", "kiln.rack")]


@pytest.mark.slow
def test_a_module_that_does_not_parse_has_lost_nothing(repo):
    repo.commit({"kiln/__init__.py": "def warm_up(): ...", "README.md": "Call warm_up."})
    done = repo.write({"kiln/__init__.py": "def (:"}).run("--changed-since", "main")
    assert "kiln/__init__.py" in done.stdout + done.stderr and "stale-name" not in done.stdout


def test_line_endings_and_a_byte_order_mark_change_nothing(repo):
    def saved(text):
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    code = 'def warm_up():\n    """Warms."""\n'
    repo.commit({"kiln/__init__.py": saved(code), "README.md": saved("Hi.\n\nCall warm_up.\n")})
    repo.write({"kiln/__init__.py": saved(code.replace("warm_up", "pre_heat"))})
    assert reported(repo) == [("error", "warm_up", "pre_heat")]


@pytest.mark.parametrize(
    ("classes", "count"),
    [
        ("class Gas(Oven): ...\nclass Big(Gas):\n", 1),
        ("from kiln import Oven\nclass Gas(Oven): ...\nclass Big(Gas):\n", 1),
        ("class Gas(Oven):\n  class Meta:\n", 1),
        ("class Gas: ...\nclass Big(Gas):\n", 0),
    ],
)
def test_an_override_below_a_class_of_the_page(repo, classes, count):
    code = "class Oven:\n    def warm_up(self):\n        return 1"
    page = f"```python\n{classes}    def warm_up(self): ...\n```"
    repo.commit({"kiln/__init__.py": code, "README.md": page})
    repo.write({"kiln/__init__.py": code.replace("warm_up", "preheat")})
    assert repo.findings(changed_since="HEAD") == [("stale-name", "warm_up")] * count


@pytest.mark.parametrize(("bases", "count"), [("Gentle, Oven", 1), ("Gentle", 0)])
def test_an_override_in_a_mixin(repo, bases, count):
    code = "class Oven:\n    def warm_up(self):\n        return 1"
    page = f"```python\nclass Gentle:\n    def warm_up(self): ...\nclass Mine({bases}): ...\n```"
    repo.commit({"kiln/__init__.py": code, "README.md": page})
    repo.write({"kiln/__init__.py": code.replace("warm_up", "preheat")})
    assert repo.findings(changed_since="HEAD") == [("stale-name", "warm_up")] * count


@pytest.mark.parametrize(("title", "count"), [("`TOP_HEAT`", 2), ("Your own", 0)])
def test_a_constant_that_its_own_section_shows(repo, title, count):
    page = f"# {title}\n\n```python\nTOP_HEAT = 900\n```"
    repo.commit({"kiln/__init__.py": "TOP_HEAT = 900", "README.md": page})
    repo.write({"kiln/__init__.py": "PEAK_HEAT = 900"})
    assert repo.findings(changed_since="HEAD") == [("stale-name", "TOP_HEAT")] * count


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("Like `stoves.Stove.warm_up`.", 0),
        ("```python\nimport kiln as stoves\n```\n\nLike `stoves.Stove.warm_up`.", 0),
        ("```python\nimport kiln as stoves\n```\n\nUse `stoves.Oven.warm_up`.", 1),
    ],
)
def test_the_method_of_another_projects_class_that_ours_overrode(repo, page, count):
    code = "from stoves import Stove\nclass Oven(Stove):\n    def warm_up(self):\n        return 1"
    repo.commit({"kiln/__init__.py": code, "README.md": page})
    repo.write({"kiln/__init__.py": code.replace("warm_up", "preheat")})
    assert len(repo.findings(changed_since="HEAD")) == count
