import pytest

from doccheck.engine.plain_questions import answer_by_look_up
from doccheck.index.opening import open_project

CODE = """
    class Oven:
        def fire(self, heat): ...

    def glaze_pot(colour, **options):
        return unknown_library(**options)
"""


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Does `kiln.Oven.fire()` have a parameter called `heat`?", "SUPPORTS"),
        ("Oven.fire takes a `speed` argument.", "REFUTES"),
        ("Does glaze_pot accept the keyword colour?", "SUPPORTS"),
        ("Does glaze_pot take a `shine` parameter?", "NOT_ENOUGH_INFO"),
        ("Does `kiln.Oven` exist?", "SUPPORTS"),
        ("Does `kiln.Stove` exist?", "REFUTES"),
        ("Does `kiln.Oven` have an attribute `door`?", "REFUTES"),
        ("Does `requests.get` exist?", "NOT_ENOUGH_INFO"),
        ("Does `Oven.fire` take a `heat` parameter in kelvin?", None),
        ("`Oven.fire` has no parameter `heat`.", None),
    ],
)
def test_only_a_question_that_is_understood_in_full_is_answered(repo, question, verdict):
    repo.commit({"kiln/__init__.py": CODE})
    answer = answer_by_look_up(question, open_project(repo.root))
    assert (answer and answer.verdict) == verdict
