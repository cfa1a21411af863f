import pytest
from stale import after, fence

CODE = '''
    class Oven:
        def heat(self) -> int: ...
        def get_plan(self, pot): ...
        def stop(self) -> int:
            """Stops.

            Returns:
                The last reading.
            """
    def light() -> Oven: ...
'''
ASYNC = "def light", "async def light"
ONE_MORE = "(self, pot)", "(self, pot, shelf)"
OVERRIDE = fence("from kiln import Oven\nclass Mine(Oven):\n    def get_plan(self, pot): ...")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "page", "words"),
    [
        (ASYNC, fence("import kiln\nkiln.light()"), "light"),
        (("def heat", "@property\n    def heat"), fence("import kiln\nkiln.Oven().heat()"), "heat"),
        (ONE_MORE, OVERRIDE, "get_plan"),
        (ONE_MORE, "* `get_plan(self, pot: Pot) -> Plan`", "get_plan"),
        (("stop(self) -> int", "stop(self) -> None"), "", "The last reading."),
    ],
)
def test_what_was_written_for_the_old_form(repo, edit, page, words):
    assert after(repo, CODE, edit, page) == [("error", words, None)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "page"),
    [
        (ASYNC, fence("import asyncio, kiln\nasyncio.run(kiln.light())")),
        (ASYNC, fence("import lamp\nlamp.light()")),
        (ONE_MORE, "Override `get_plan()`."),
        (ONE_MORE, fence("class Mine:\n    def get_plan(self, pot): ...")),
        (("(self, pot)", "(self, pot, shelf=1)"), "* `get_plan(self, pot)`"),
    ],
)
def test_what_still_works(repo, edit, page):
    assert after(repo, CODE, edit, page) == []


def test_an_example_of_what_was_deprecated_is_a_warning(repo):
    edit = "def light", "@deprecated('Use Oven.')\ndef light"
    assert after(repo, CODE, edit, fence("import kiln\nkiln.light()")) == [
        ("warning", "light", None)
    ]
