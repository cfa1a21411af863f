import pytest
from outcomes import outcomes
from pages import example, fence, in_example, in_module, with_kiln, wrong_words

RULE = "wrong-value"


GLAZE = """
    import enum
    from typing import Literal
    Finish = Literal["matte", "gloss"]
    class Fuel(enum.Enum):
        GAS = "gas"
    def glaze(finish: Finish | None = None, fuel: Fuel = Fuel.GAS, name: Finish | str = ""): ...
"""


def test_values_in_calls(repo):
    with_kiln(
        repo, GLAZE, example('kiln.glaze(finish="satin", name="any")\nkiln.glaze(finish="gloss")')
    )
    assert outcomes(repo, RULE) == [
        ("satin", "error"),
        ("any", "undeclared"),
        ("gloss", "supported"),
    ]


def test_values_that_a_description_lists(repo):
    page = (
        "## `glaze`\n\n* `finish` - One of `matte`, `satin` or `None`.\n* `fuel` - Either `gas` "
        "or `coal`."
    )
    assert wrong_words(repo, GLAZE, page) == ["satin", "coal"]


CHECK = "if finish not in ('matte', 'gloss'):\n        raise ValueError"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (CHECK, "error"),
        (f"finish = finish.lower()\n    {CHECK}", "undeclared"),
        (f"if raw():\n        return\n    {CHECK}", "undeclared"),
    ],
)
def test_values_that_the_function_checks(repo, body, expected):
    with_kiln(repo, f"def glaze(finish):\n    {body}", example('kiln.glaze(finish="satin")'))
    assert outcomes(repo, RULE) == [("satin", expected)]


SETTINGS = """
    from typing import Literal

    class Settings:
        finish: Literal["matte", "gloss"]
        fuel: str
        heat: int
"""
SCHEMA = '{"properties": {"door": {"enum": ["side", "top"]}, "racks": {}, "vents": {}}}'


@pytest.mark.parametrize(
    ("language", "sample", "wrong"),
    [
        ("toml", '[tool.kiln]\nfinish = "satin"  # The best.', ["satin"]),
        ("toml", '[tool.kiln]\nfinish = "Gloss"\nfuel = "coal"', []),
        ("toml", '[tool.other]\nfinish = "satin"\nfuel = "coal"\nheat = 9', []),
        ("yaml", "finish: satin\nfuel: coal\nheat: 9", ["satin"]),
        ("yaml", "finish: satin", []),
        ("json", '{"door": "front", "racks": 2, "vents": 1}', ["front"]),
        ("json", '{"door": "top", "racks": 2, "vents": 1}', []),
    ],
)
def test_values_in_samples(repo, language, sample, wrong):
    repo.write({"pyproject.toml": '[project]\nname = "kiln"', "kiln/schema.json": SCHEMA})
    assert wrong_words(repo, SETTINGS, fence(sample, language)) == wrong


@pytest.mark.parametrize(("value", "wrong"), [("mattes", ["mattes"]), ("satin", []), ("Matte", [])])
def test_a_slip_of_a_string_that_the_code_compares_with(repo, value, wrong):
    code = """
        class Glaze:
            def __init__(self, finish): self._finish = finish
            def shines(self): return self._finish not in ("rough", "matte")
    """
    assert in_example(repo, code, f'kiln.Glaze(finish="{value}")') == wrong


@pytest.mark.parametrize(("last", "wrong"), [("matte", ["red", "blue"]), ("green", [])])
def test_a_list_with_none_of_the_values_is_of_something_else(repo, last, wrong):
    docstring = f":param finish: Values `red`, `blue`, `{last}` may be added."
    code = f'def glaze(finish: Literal["matte", "gloss"]):\n    """{docstring}"""'
    assert in_module(repo, code) == wrong


def test_a_single_value_marks_one_kind_of_record(repo):
    code = SETTINGS.replace('"matte", "gloss"', '"matte"')
    assert wrong_words(repo, code, fence("finish: satin\nfuel: coal\nheat: 9", "yaml")) == []


@pytest.mark.parametrize(("other", "level"), [("", "error"), ("FINISH = 'satin'", "warning")])
def test_a_value_that_other_code_may_pass_in_spite_of_the_annotation(repo, other, level):
    code = 'from typing import Literal\ndef glaze(finish: Literal["matte", "gloss"]): ...'
    page = fence('import kiln\nkiln.glaze(finish="satin")')
    repo.write({"kiln/__init__.py": code, "kiln/other.py": other, "README.md": page})
    assert outcomes(repo, RULE) == [("satin", level)]


def test_a_listed_value_that_the_body_handles(repo):
    code = '''
        from typing import Literal

        def glaze(finish: Literal["matte", "gloss"]):
            """:param finish: One of "matte", "satin" or "raku"."""
            return finish == "satin"
    '''
    assert wrong_words(repo, code, "") == ["raku"]
