from textwrap import dedent

import pytest
from pages import in_module, with_kiln

from doccheck.documents import read_document
from doccheck.models import Span


def docstrings(code):
    document = read_document(dedent(code), "kiln.py")
    return [(each.owner, each.text.text.strip()) for each in document.docstrings]


def test_doc_comments_above_and_beside_an_assignment():
    code = """
        #: How hot,
        #:   at most.
        HEAT = 900

        class Oven:
            trays: int = 3  #: How many.
            vents = [
                1,
            ]  #: Which.

            def __init__(self):
                #: Whether it is lit.
                self.lit = False
                self.full = False
                "Whether it is full."
    """
    assert docstrings(code) == [
        ("HEAT", "How hot,\n  at most."),
        ("Oven.trays", "How many."),
        ("Oven.vents", "Which."),
        ("Oven.lit", "Whether it is lit."),
        ("Oven.full", "Whether it is full."),
    ]


@pytest.mark.parametrize(
    "code",
    [
        "# Plain.\nHEAT = 1",
        "#: Apart.\n\nHEAT = 1",
        "print()  #: Of the line above.\nHEAT = 1",
        "#: Of a call.\nprint()",
        "def fire():\n    #: Local.\n    heat = 1",
        "class Oven:\n    def __init__(self):\n        #: Local.\n        heat = 1",
        "TEXT = '''\n#: In a string.\n'''\nHEAT = 1",
    ],
)
def test_a_comment_that_documents_no_attribute(code):
    assert docstrings(code) == []


def test_the_doc_of_a_property():
    code = 'class Oven:\n    heat = property(_get, _set, doc="How hot.")\n    x = f(doc="No.")'
    assert docstrings(code) == [("Oven.heat", "How hot.")]


def test_a_doc_comment_makes_claims(repo):
    code = "def fire(): ...\n#: For :func:`kiln.fire`,\n#: and :func:`kiln.bake`.\nHEAT = 1"
    assert in_module(repo, code) == ["kiln.bake"]


def test_a_default_in_a_doc_comment_is_found_at_its_place(repo):
    code = "class Oven:\n    #: How hot. Defaults to ``800``.\n    heat: int = 900"
    (finding,) = with_kiln(repo, code).check().findings
    assert (finding.rule, finding.claim.span) == ("wrong-default", Span(2, 31, 2, 34))


@pytest.mark.parametrize(
    "documented", ["#: For :func:`kiln.bake`.\nHEAT = 1", "HEAT = 1  #: For :func:`kiln.bake`."]
)
def test_a_doc_comment_is_suppressed_from_above(repo, documented):
    assert in_module(repo, f"import os\n# doccheck: ignore[unknown-name]\n{documented}") == []


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ('":param vase: What."', ["vase"]),
        ('":param {}: What.".format(x)', []),
        ("cool.__doc__", []),
    ],
)
def test_a_docstring_that_is_assigned_afterwards(repo, value, words):
    code = f'def cool(tile):\n    ":param tile: What."\ndef fire(pot): ...\nfire.__doc__ = {value}'
    assert in_module(repo, code) == words


def test_a_docstring_beside_an_inherited_constructor_a_delegate_and_a_borrowed_text(repo):
    code = """
        def copy_doc(source):
            def decorate(function):
                function.__doc__ += source.__doc__
                return function
            return decorate

        class Oven:
            def __init__(self, size): ...
            def fire(self, pot): ...

        class GasOven(Oven):
            ":param volume: How large."

            def bake(self, **options):
                ":param soak: How long."
                return self.fire(**options)

            @copy_doc(Oven.fire)
            def cool(self, pot):
                ":param speed: How fast."
    """
    assert in_module(repo, code) == ["volume", "soak", "speed"]
