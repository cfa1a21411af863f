import pytest

from doccheck.index.python.collecting import collect


@pytest.mark.parametrize("padding", [0, 5000])
def test_a_modules_facts_do_not_depend_on_its_size(padding):
    text = "class Oven:\n    def light(self):\n        self.d[f(1)] = self.top = 1\n"
    (oven,) = collect(f"{text}#{' ' * padding}\n").names["Oven"]
    assert list(oven.attributes) == ["top"]


def test_every_way_to_set_an_attribute():
    (oven,) = collect(
        "class Oven:\n"
        "    def light(this):\n"
        "        (this.left, right) = pair()\n"
        "        for this.item in items(): pass\n"
        "        if ready(): done = 1; this.late: bool = True\n"
        "        with door() as this.handle: this.count += 1\n"
    ).names["Oven"]
    assert set(oven.attributes) == {"left", "item", "late", "handle", "count"}


@pytest.mark.parametrize(
    ("number", "kind"), [("1_000", "int"), ("0xFF", "int"), ("1e3", "float"), ("2j", "?")]
)
def test_the_type_of_a_returned_number(number, kind):
    (function,) = collect(f"def f():\n    return {number}\n").names["f"]
    assert function.body.returns == (kind,)
