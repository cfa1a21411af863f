import pytest
from pages import in_example
from typed_kiln import messages, with_example

WRONG = {
    "kiln.fire('hot')": ("'hot'", "`degrees` of `fire()` is `int`, not `str`"),
    "kiln.fire(9, label=b'x')": ("b'x'", "`label` of `fire()` is `Label`, not `bytes`"),
    "kiln.stack([kiln.Pot(1)])": ("[kiln.Pot(1)]", "`pot` of `stack()` is `Pot`, not `list`"),
    "kiln.fire(oven.lid)": ("oven.lid", "`degrees` of `fire()` is `int`, not `Lid`"),
}


@pytest.mark.slow
@pytest.mark.parametrize("code", WRONG)
def test_a_value_of_another_kind_is_a_warning(repo, code):
    assert messages(with_example(repo, code)) == [("warning", "wrong-argument-type", *WRONG[code])]


def test_a_value_that_may_well_work_is_left_alone(repo):
    code = """
        kiln.fire(...)
        kiln.fire(None)
        kiln.fire(**{"degrees": "hot"})
        kiln.fire(*["hot"])
        kiln.fire(*settings(), b"x")
        kiln.fire("900", kiln.Pot(), pots=kiln.Pot())
        kiln.stack("vase")
        kiln.fire(9.5, pots=(kiln.Pot(),), log="fire.log")
        kiln.fire(9, pots=[...])
        kiln.plan({}, "low")
        kiln.stack(oven.find("vase"))
        kiln.weigh("ten")
        kiln.fire("hot")
    """
    assert with_example(repo, code).findings() == [("wrong-argument-type", '"hot"')]


@pytest.mark.slow
@pytest.mark.parametrize(("option", "count"), [("-q", 1), ("--doctest-modules", 0)])
def test_a_doctest_that_is_run_shows_the_annotation_to_be_too_narrow(repo, option, count):
    code = 'def fire(pot: str):\n    """\n    >>> fire(b"vase")\n    """'
    repo.write({"kiln/__init__.py": code, "pytest.ini": f"[pytest]\naddopts = {option}"})
    assert len(repo.findings()) == count


@pytest.mark.slow
def test_the_name_of_a_constant_may_stand_for_it(repo):
    page = "```python\nimport kiln\nkiln.log('INFO')\nkiln.log('loud')\n```"
    repo.write({"kiln/__init__.py": "def log(level: int): ...", "README.md": page})
    assert repo.findings() == [("wrong-argument-type", "'loud'")]


def test_starred_parameters_may_be_annotated_as_a_whole(repo):
    assert in_example(repo, "def fire(*pots: tuple): ...", "kiln.fire({'a': 1})") == []
    assert in_example(repo, "def fire(pots: tuple): ...", "kiln.fire({'a': 1})") == ["{'a': 1}"]


def test_a_variable_that_is_named_for_the_parameter_may_stand_for_any_value(repo):
    code, text = "def fire(heat: int): ...", "{0} = [1]\nkiln.fire({0})"
    assert in_example(repo, code, text.format("heat")) == []
    assert in_example(repo, code, text.format("pots")) == ["pots"]


def test_a_variable_from_far_above_may_stand_for_any_value(repo):
    text = "pots = [1]\n" + "print()\n" * 9 + "kiln.fire(pots)"
    assert in_example(repo, "def fire(heat: int): ...", text) == []


def test_a_plain_value_for_a_callable(repo):
    code = "from typing import Callable\ndef fire(on_done: Callable[[int], str]): ..."
    assert in_example(repo, code, "kiln.fire({1: 'a'})") == ["{1: 'a'}"]
    assert in_example(repo, code, "kiln.fire(str)") == []


def test_a_parameter_that_is_annotated_as_none_alone_is_on_its_way_out(repo):
    assert in_example(repo, "def fire(heat: None = None): ...", "kiln.fire([1])") == []


@pytest.mark.parametrize(("word", "words"), [("auto", []), ("hot", ["'hot'"])])
def test_a_word_that_the_module_knows_may_be_a_special_value(repo, word, words):
    code = "def fire(heat: int):\n    return heat == 'auto'"
    assert in_example(repo, code, f"kiln.fire('{word}')") == words


def test_an_expression_does_not_have_the_type_of_its_last_operand(repo):
    code = "class Lid:\n    def mark(self) -> str: ...\ndef fire(heat: bytes): ..."
    operands = ["-3", "'a' f'b'", "'a'.upper()", "kiln.Lid()\n    .mark()"]
    others = [
        "lambda pot: pot > 18",
        "[1] * 3",
        "'%d' % 3",
        "[] if hot else 'a'",
        "1 + 'a'.count('a')",
    ]
    text = "\n".join(f"kiln.fire({each})" for each in operands + others)
    assert in_example(repo, code, text) == operands


def test_an_object_of_the_project_may_behave_as_a_mapping(repo):
    code = "class Plan: ...\ndef fire(steps: dict): ..."
    assert in_example(repo, code, "kiln.fire(kiln.Plan())\nkiln.fire([1])") == ["[1]"]
