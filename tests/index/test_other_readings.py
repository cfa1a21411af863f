"""What a type checker can't know of the class that a factory gives."""

import pytest
from pages import example, wrong_words

pytestmark = pytest.mark.slow

OVENS = """
    class Oven:
        def fire(self) -> int: ...
        def cool(self) -> int: ...

    class AsyncOven(Oven):
        async def fire(self) -> int: ...
        async def vent(self) -> int: ...

    def make() -> Oven: ...
    def make_async() -> AsyncOven: ...
"""


def test_a_method_with_a_synchronous_twin_may_need_no_await(repo):
    page = example("oven = kiln.make_async()\noven.fire()\noven.vent()")
    assert [words.rpartition(".")[2] for words in wrong_words(repo, OVENS, page)] == ["vent"]


def test_a_method_with_an_asynchronous_twin_may_be_awaited(repo):
    page = example("oven = kiln.make()\nawait oven.fire()\nawait oven.cool()")
    (words,) = wrong_words(repo, OVENS, page)
    assert "cool" in words
