import pytest
from pages import in_example
from typed_kiln import messages, with_example

MESSAGE = "`Oven.cool()` is a coroutine function, and the call is not awaited"


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "oven.cool()",
        "await oven.cool().weight",
        "pot = oven.cool()\nprint(pot.weight, pot.glaze)",
        "async with oven.cool(): pass",
    ],
)
def test_a_coroutine_taken_for_its_result_is_one_warning_at_the_call(repo, code):
    assert messages(with_example(repo, code)) == [("warning", "missing-await", "cool", MESSAGE)]


@pytest.mark.slow
def test_only_the_call_that_nothing_runs_is_reported(repo):
    code = """
        import asyncio

        asyncio.run(oven.cool())
        pending = oven.cool()
        print((await pending).weight)
        oven.sweep()
        asyncio.sleep(1)
        oven.cool()
    """
    (finding,) = with_example(repo, code).check().findings
    assert finding.excerpt == "oven.cool()"


@pytest.mark.parametrize(
    ("line", "words"),
    [("from kiln import sync", []), ("import kiln.sync", []), ("import kiln.tools", ["cool"])],
)
def test_a_module_that_makes_coroutines_block(repo, line, words):
    text = f"{line}\nkiln.cool()"
    assert in_example(repo, "async def cool(): ...", text, sync="", tools="") == words


def test_a_comment_may_point_the_mistake_out(repo):
    assert in_example(repo, "async def cool(): ...", "kiln.cool()  # Missing await") == []
