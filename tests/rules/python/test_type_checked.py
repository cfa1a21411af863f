"""What the type checker adds to the rules that also follow types by themselves."""

import pytest
from typed_kiln import SOURCE, messages, with_example

pytestmark = pytest.mark.slow


NO_COLOUR = ("error", "unknown-name", "colour", "`Pot` has no attribute `colour`")


@pytest.mark.parametrize(
    "code",
    [
        "oven.pots()[0].colour",
        "oven.shelf().top().colour",
        "kiln.make('pot').colour",
        "oven.pots()[0].glaze('matte', 2).colour",
        "for name, pot in oven.pairs(): pot.colour",
        "sorted(oven.pots(), key=lambda pot: pot.colour)",
        "print('é🏺', [pot.colour for pot in oven.each()])",
        "oven.find('vase').colour",
    ],
)
def test_a_missing_attribute_is_found_once_wherever_the_type_comes_from(repo, code):
    assert messages(with_example(repo, code)) == [NO_COLOUR]


def test_the_index_vetoes_what_is_open_at_run_time(repo):
    code = """
        oven.trays()[0].handle
        oven.fuels()[0].pressure
        oven.tiles()[0].pattern
        oven.pots()[0].owner = "me"
        oven.pots()[0].owner
        "text".missing
        print(f"{kiln.make(oven).weight}")
        oven.pots()[0].colour
    """
    assert messages(with_example(repo, code)) == [NO_COLOUR]


@pytest.mark.parametrize(
    ("arguments", "finding"),
    [
        ("'matte', coats=2", ("error", "invalid-call", "coats", "glaze(coats=)")),
        ("'matte', 1, lambda a, b: 0", ("error", "invalid-call", "glaze", "glaze()")),
        ("", ("warning", "invalid-call", "glaze", "glaze()")),
        ("'satin'", ("error", "wrong-value", "satin", "finish=satin")),
    ],
)
def test_a_call_keeps_the_rule_and_the_subject_that_it_would_have_anyway(repo, arguments, finding):
    report = with_example(repo, f"oven.pots()[0].glaze({arguments})").check()
    found = [(report.level(f), f.rule, f.claim.text, f.claim.subject) for f in report.findings]
    assert found == [finding]
    assert report.findings[0].evidence[0].content.lstrip().startswith("def glaze(")


def test_a_comment_may_stand_for_arguments(repo):
    code = "oven.pots()[0].glaze(\n    # as above\n)\noven.pots()[0].colour"
    assert messages(with_example(repo, code)) == [NO_COLOUR]


def test_a_key_that_a_typed_dictionary_and_its_subclasses_lack_is_a_warning(repo):
    assert messages(with_example(repo, "kiln.plan({'pressure': 1, 'hours': 2})")) == [
        ("warning", "unknown-name", "hours", "`Schedule` has no key `hours`")
    ]


def page(repo, *parts):
    blocks = (part if part[0] == "#" else f"```python\n{part}\n```" for part in parts)
    return repo.commit({"kiln/__init__.py": SOURCE, "README.md": "\n\n".join(blocks) + "\n"})


def test_names_carry_over_past_examples_that_raise_or_do_not_parse(repo):
    parts = ("from kiln import *", "pots = Oven().pots()", "raise SystemExit", "a b c")
    assert messages(page(repo, *parts, "pots[0].colour")) == [NO_COLOUR]


def test_the_latest_binding_counts(repo):
    parts = ("import kiln\npots = kiln.Oven().pots()", "pots = mine()", "pots[0].size")
    assert messages(page(repo, *parts, "kiln.make('pot').colour")) == [NO_COLOUR]


@pytest.mark.parametrize(
    "parts",
    [
        ("Oven().pots()[0].colour",),
        ("import kiln\npots = kiln.Oven().pots()", "# Later", "pots[0].colour"),
        ("pots = Oven().pots()", "pots[0].colour"),
    ],
)
def test_a_name_that_is_not_bound_nearby_gives_only_a_warning(repo, parts):
    assert page(repo, *parts).levels() == [("warning", "colour")]


def test_a_docstring_sees_the_names_of_its_module(repo):
    docstring = 'def show():\n    """\n    >>> Oven().pots()[0].colour\n    """\n'
    assert messages(repo.commit({"kiln/__init__.py": SOURCE + docstring})) == [NO_COLOUR]


@pytest.mark.parametrize(("test", "count"), [("", 1), ("assert row.height", 0)])
def test_a_plain_attribute_that_tests_use_may_be_there_despite_the_annotation(repo, test, count):
    repo.write({"tests/test_rows.py": test})
    assert len(messages(with_example(repo, "pot = oven.pairs()[0][1]\npot.height"))) == count
