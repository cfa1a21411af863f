import pytest
from outcomes import outcomes

DEFAULTS = 'HOURS = 8\nDEFAULTS = {"heat": 900, "hours": HOURS, "glaze": "matte", "racks": 3}'


def table(**cells):
    return "| A | B |\n|-|-|\n" + "".join(f"| `{key}` | {cell} |\n" for key, cell in cells.items())


def checked(repo, code, page):
    repo.write({"kiln/__init__.py": code, "README.md": page})
    return outcomes(repo, "wrong-entry-value")


def test_the_odd_default(repo):
    page = table(heat="900", hours="`6`", glaze='`"matte"`', racks="3 (the most)")
    assert checked(repo, DEFAULTS, page) == [
        ("900", "supported"),
        ("6", "warning"),
        ('"matte"', "supported"),
        ("3", "supported"),
    ]
    assert repo.check().findings[0].explanation == "the code gives `hours` the value `8`, not `6`"


@pytest.mark.parametrize("form", ["## {}\n\nStandard: `{}`\n\n", "- `{}`: Defaults to `{}`.\n"])
def test_values_after_a_label_are_a_column(repo, form):
    values = {"heat": 900, "hours": 8, "glaze": "gloss", "racks": 3}
    page = "".join(form.format(*pair) for pair in values.items())
    assert [each for each in checked(repo, DEFAULTS, page) if each[1] != "supported"] == [
        ("gloss", "warning")
    ]


def test_an_argument_of_each_declaration_by_position_or_keyword(repo):
    code = """
        def setting(help, variable): ...

        SETTINGS = {
            "heat": setting("How hot.", "OVEN_HEAT"),
            "hours": setting("How long.", variable="OVEN_HOURS"),
            "glaze": setting("How shiny.", variable="OVEN_GLAZE"),
            "racks": setting("How many.", "OVEN_SHELVES"),
        }
    """
    page = table(**{key: f"`OVEN_{key.upper()}`" for key in ("heat", "hours", "glaze", "racks")})
    assert ("OVEN_RACKS", "warning") in checked(repo, code, page)


@pytest.mark.parametrize("form", ["Setting({!r}, {})", "({!r}, {})", "declare({!r}, initial={})"])
def test_an_argument_beside_each_name(repo, form):
    values = {"peak_heat": 900, "soak_time": 8, "vent_width": 1, "shelf_count": 3}
    code = f"SETTINGS = [{', '.join(form.format(*pair) for pair in values.items())}]"
    found = checked(repo, code, table(**values | {"shelf_count": 4}))
    assert found[2:] == [("1", "supported"), ("4", "warning")]


def test_an_attribute_of_each_class(repo):
    names = ["Cracked", "Cold", "Full", "Locked"]
    code = "import enum\nclass Exit(enum.IntEnum):\n"
    code += "".join(f"    {name.upper()} = {number}\n" for number, name in enumerate(names, 1))
    code += "".join(
        f"class {name}(Exception):\n    status = Exit.{name.upper()}\n" for name in names
    )
    found = checked(repo, code, table(Cracked=1, Cold=2, Full=3, Locked=5))
    assert found[2:] == [("3", "supported"), ("5", "warning")]


def test_the_odd_type(repo):
    code = "class Plan:\n    heat: int\n    glaze: str | None\n    vent: bool\n    racks: int"
    found = checked(
        repo, code, table(heat="integer", glaze="`str`", vent="boolean", racks="string")
    )
    assert found[2:] == [("boolean", "supported"), ("string", "warning")]


def test_a_column_that_mostly_differs_says_something_else(repo):
    assert checked(repo, DEFAULTS, table(heat=1200, hours=8, glaze="`gloss`", racks=3)) == []


def test_switches_that_agree_by_chance_say_nothing(repo):
    code = 'DEFAULTS = {"vent": True, "fan": False, "lock": True, "lamp": True}'
    assert checked(repo, code, table(vent="`yes`", fan="`no`", lock="`yes`", lamp="`no`")) == []


@pytest.mark.slow
def test_what_an_empty_value_turns_into_and_a_value_with_a_unit_are_left_alone(repo):
    code = 'DEFAULTS = {"heat": 900, "hours": 8, "racks": 3, "glaze": None, "soak": 120}'
    page = table(heat=900, hours=8, racks=3, glaze="`matte`", soak="2 minutes")
    assert checked(repo, code, page)[3:] == [("matte", "not-comparable")]


def test_a_shipped_default_counts_unless_another_file_has_the_value(repo):
    repo.write({"kiln/defaults.toml": 'heat = 900\nhours = 8\nracks = 3\nglaze = "matte"'})
    page = table(heat=900, hours=8, racks=3, glaze="`gloss`")
    assert checked(repo, "", page)[3:] == [("gloss", "warning")]
    assert checked(repo, 'use("glaze", "gloss")', page)[3:] == [("gloss", "ambiguous")]


def test_a_cached_verdict_follows_the_code(repo):
    page = table(heat=900, hours=8, glaze="`matte`", racks=3)
    assert not repo.write({"kiln/__init__.py": DEFAULTS, "README.md": page}).report().findings
    repo.write({"kiln/__init__.py": DEFAULTS.replace("= 8", "= 9")})
    assert [finding.claim.text for finding in repo.report().findings] == ["8"]


def test_the_change_that_makes_a_cell_wrong_fails_once(repo):
    page = table(heat=900, hours=8, glaze="`matte`", racks=3)
    repo.commit({"kiln/__init__.py": DEFAULTS, "README.md": page}).git("switch", "-qc", "work")
    repo.commit({"kiln/__init__.py": DEFAULTS.replace("= 8", "= 9")})
    assert repo.levels(changed_since="main") == [("error", "8")]


@pytest.mark.parametrize(
    ("aside", "expected"), [("(without a project: `8`)", []), ("(hours)", [("6", "warning")])]
)
def test_a_value_may_have_another_beside_it(repo, aside, expected):
    page = table(heat=900, glaze="`matte`", racks=3, hours=f"`6` {aside}")
    assert checked(repo, DEFAULTS, page)[3:] == expected


def test_none_may_say_that_a_key_is_not_set(repo):
    page = table(heat="900", hours="8", glaze="`None`", racks="3")
    assert ("None", "not-comparable") in checked(repo, DEFAULTS, page)


@pytest.mark.parametrize(("real", "written"), [("20", "20000"), ('"0644"', "644")])
def test_the_same_value_in_another_notation(repo, real, written):
    code = f'DEFAULTS = {{"heat": 900, "hours": 8, "racks": 3, "other": {real}}}'
    page = table(heat="900", hours="8", racks="3", other=written)
    assert "warning" not in dict(checked(repo, code, page)).values()
