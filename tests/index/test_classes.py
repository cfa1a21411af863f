import pytest
from indexing import answer, package_with, resolved

from doccheck.index.python import classes


def test_each_class_comes_before_its_bases(tmp_path):
    code = "class A: ...\nclass B(A): ...\nclass C(A): ...\nclass D(B, C): ..."
    project = package_with(tmp_path, code)
    lineage = classes.lineage(project, resolved(project, "kiln.D").value)
    assert [ancestor.name for ancestor in lineage] == ["D", "B", "C", "A"]


@pytest.mark.parametrize(
    "code",
    [
        "class Pot:\n    shade = 1",
        "class Pot:\n    def paint(this):\n        this.shade = 1",
        "class Pot:\n    __slots__ = ('shade',)",
        "from .base import Base\nclass Pot(Base): ...",
        "from typing import Generic\nfrom .base import Base\nclass Pot(Generic[T], Base): ...",
    ],
)
def test_a_closed_class(tmp_path, code):
    project = package_with(tmp_path, code, base="class Base:\n    def shade(self): ...")
    assert answer(project, "kiln.Pot.shade") == "found"
    assert answer(project, "kiln.Pot.tint") == "missing"


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("class Pot:\n    def __getattr__(self, name): ...", "dynamic-attribute"),
        ("class Pot:\n    def load(self, k):\n        setattr(self, k, 1)", "dynamic-attribute"),
        ("class Pot: ...\ndef paint(pot):\n    pot.tint = 1", "dynamic-attribute"),
        ("from clay import Base\nclass Pot(Base): ...", "foreign-base"),
        ("from clay import model\n@model\nclass Pot: ...", "opaque-decorator"),
        ("class Pot(Jug): ...\nclass Jug(Pot): ...", "circular"),
    ],
)
def test_an_open_class_leaves_its_neighbour_closed(tmp_path, code, reason):
    project = package_with(tmp_path, f"{code}\nclass Oven: ...")
    assert answer(project, "kiln.Pot.tint") == reason
    assert answer(project, "kiln.Oven.door") == "missing"
