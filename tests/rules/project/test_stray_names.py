"""misspelt-name, on a lone name that is a whole part away from a real one."""

import pytest
from pages import fence, in_module, wrong_words

CODE = """
    SETTINGS = {"SHELF_HEIGHT_LIMITS": 3}

    class GlazeMixerUnit: ...

    class Oven:
        def open_vent(self): ...
        def measure_wall_temperature(self): ...

    def fire(pot, cooling_interval=1): ...

    def declare(parser):
        parser.add_argument("--keep-warm")
"""


def wrong(repo, page):
    return wrong_words(repo, CODE, page)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "word"),
    [
        ("For the heat, use `measure_floor_temperature`.", "measure_floor_temperature"),
        ("It needs a GlazeShakerUnit object.", "GlazeShakerUnit"),
        ("It has SHELF_WEIGHT_LIMITS too.", "SHELF_WEIGHT_LIMITS"),
        ("First `open_vent`.\n\nThen `open_tent` again.", "open_tent"),
        ("First `cooling_interval`.\n\nThen `soaking_interval`.", "soaking_interval"),
        ("`cooling_interval`\n\n" + fence("things[0].soaking_interval()"), "soaking_interval"),
        ("For the heat, use\n`measure_floor_temperature`.", "measure_floor_temperature"),
        (fence("mixer = GlazeShakerUnit()"), "GlazeShakerUnit"),
    ],
)
def test_a_lone_name_with_two_signs(repo, page, word):
    assert wrong(repo, page) == [word]


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        pytest.param("It has measure_floor_temperature too.", id="only declared"),
        pytest.param("Pass `soaking_interval` to wait.", id="another half, not at hand"),
        pytest.param("`cooling_interval`\n\nPass `pot_cooling_interval`.", id="derived"),
        pytest.param("Use `measure_floor_temperature`. " * 2, id="a term of the page"),
        pytest.param(
            "Use `measure_floor_temperature` or `measure_door_temperature`.", id="a family"
        ),
        pytest.param(
            "Use `measure_floor_temperature` with `wet_clay`, `dry_sand` and `big_bucket`.",
            id="among strangers",
        ),
        pytest.param("Don't use `measure_floor_temperature`.", id="denied"),
        pytest.param(
            "`cooling_interval`\n\nIt has the shape (pots, soaking_interval).", id="label"
        ),
        pytest.param("`cooling_interval`\n\n" + fence("print(soaking_interval)"), id="variable"),
        pytest.param("`GlazeMixerUnit`\n\nUse the MixerUnit class.", id="a piece of a class"),
        pytest.param("`GlazeMixerUnit`\n\nUse the GlazeMixerUnits for it.", id="plural"),
        pytest.param("`GlazeMixerUnit`\n\nUse `wall_temperature`.", id="a piece of a method"),
        pytest.param("`cooling_interval`\n\nSet `resting_interval`.", id="too few letters alike"),
    ],
)
def test_a_name_that_may_be_right(repo, page):
    assert wrong(repo, page) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [("Waits for soaking_interval.", ["soaking_interval"]), ("wait() -> soaking_interval", [])],
)
def test_a_docstring_has_its_modules_names_at_hand(repo, text, words):
    assert in_module(repo, f'def wait(cooling_interval):\n    """{text}"""') == words


def test_an_entry_in_a_section_of_an_unknown_title(repo):
    code = '''
        def fire(cooling_report):
            """Fire.

            Outputs
            -------
            cooled_report : str
                How it went.
            """
    '''
    assert in_module(repo, code) == ["cooled_report"]


def test_a_member_with_a_part_put_in(repo):
    page = fence("oven.measure_inner_wall_temperature()\nother.measure_inner_wall_temperature(1)")
    assert wrong(repo, page) == ["measure_inner_wall_temperature"] * 2
