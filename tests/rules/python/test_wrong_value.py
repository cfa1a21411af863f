from outcomes import outcomes
from pages import example, with_kiln, wrong_words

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
