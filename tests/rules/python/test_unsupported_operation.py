import pytest
from pages import in_example
from typed_kiln import messages, with_example

WRONG = {
    "oven.degrees()": ("degrees", "`Oven.degrees` is `int`, which can't be called"),
    "oven.lid()": ("lid", "`Lid` has no `__call__`, so it can't be called"),
    "await oven.pots()": ("pots", "`Oven.pots()` returns `list[Pot]`, which can't be awaited"),
    "oven.each()[0]": ("each", "`Oven.each()` returns `Iterator[Pot]`, which can't be indexed"),
    "with oven: pass": ("oven", "`Oven` has no `__enter__`, so it can't be used in `with`"),
    "a, b = oven.find('vase')": (
        "find",
        "`Pot` has no `__iter__`, so it can't be iterated over or unpacked",
    ),
    "for name, pot in oven.pots(): pass": (
        "pots",
        "`Pot` has no `__iter__`, so it can't be unpacked",
    ),
    "async for pot in oven.each(): pass": (
        "each",
        "`Oven.each()` returns `Iterator[Pot]`, which can't be used in `async for`",
    ),
    "with oven.opened(): pass": (
        "opened",
        "`Oven.opened()` returns an asynchronous context manager, which can't be used in `with`",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("code", WRONG)
def test_a_value_that_lacks_the_operation_is_a_warning(repo, code):
    assert messages(with_example(repo, code)) == [
        ("warning", "unsupported-operation", *WRONG[code])
    ]


def test_what_may_work_or_is_not_the_projects_is_left_alone(repo):
    code = """
        for name, pot in oven.pairs(): pass
        await oven.vent()
        a, b = oven.fuels()[0]
        a, b = oven.tiles()[0]
        len("vase")()
        (1 + oven.degrees)()
        oven.degrees()
    """
    (finding,) = with_example(repo, code).check().findings
    assert finding.excerpt == "oven.degrees()"


@pytest.mark.slow
@pytest.mark.parametrize(("between", "count"), [("", 1), ("```\n\n```python\n", 0)])
def test_a_variable_of_an_earlier_example_may_now_be_of_the_async_class(repo, between, count):
    code = "class Rack: ...\nclass AsyncRack: ...\nclass Oven:\n    def rack(self) -> Rack: ...\n"
    page = f"import kiln\noven = kiln.Oven()\n{between}async with oven.rack() as rack: ..."
    repo.write({"kiln/__init__.py": code, "README.md": f"```python\n{page}\n```"})
    assert len(repo.findings()) == count


def test_a_callable_that_may_be_none_can_be_called(repo):
    code = "from typing import Callable\ndef hook() -> Callable[[], int] | None: ...\n"
    code += "def done() -> None: ..."
    assert in_example(repo, code, "kiln.hook()()\nkiln.done()()") == ["done"]


def test_a_field_that_an_example_declares_holds_another_value_on_self(repo):
    model = "class Shelf(Model):\n    pots = kiln.Field()\n    def all(self):\n        [*self.pots]"
    assert in_example(repo, "class Field: ...", model) == []
    assert in_example(repo, "class Field: ...", "for pot in kiln.Field(): pass") == ["Field"]


def test_an_example_may_follow_the_body_where_the_annotation_is_wrong(repo):
    code = "def hook(name) -> None:\n    return globals()[name]"
    assert in_example(repo, code, "kiln.hook('fire')()") == []


def test_a_class_that_is_none_without_an_extra(repo):
    code = "try:\n    Oven = None\n    from .oven import Oven\nexcept ImportError:\n    pass"
    page = "```python\nfrom kiln import Oven\nOven()\n```"
    files = {"kiln/__init__.py": code, "kiln/oven.py": "class Oven: ...", "README.md": page}
    assert repo.write(files).findings() == []
