from textwrap import dedent

import pytest

from doccheck.syntax.python_interface import enclosing_definitions, imported_packages, interface_of

MODULE = dedent('''
    """Ovens."""
    class Oven:  # Hot.
        def __init__(self, lid: Lid, rack: Rack):
            """Builds it."""
            rack = wrap(rack)
            if lid:
                self.lid = lid
            self.rack = rack
            self.door = parts.Door(size(1), "a")
            self.hinge = Door().hinge()
            self.count: int = len(rack)

        async def pots(self):
            for pot in self.rack:
                yield pot
    LIMIT = 3
''')


def test_only_what_tells_a_type_is_left_of_a_body():
    assert interface_of(MODULE) == dedent("""\
        class Oven:
            def __init__(self, lid: Lid, rack: Rack):
             self.lid = lid
             self.rack = __unknown__
             self.door = parts.Door(*__unknown__)
             self.hinge = __unknown__
             self.count: int = __unknown__
             pass
            async def pots(self):
             yield __unknown__
        LIMIT = 3
    """)


def test_tabs_give_the_same_interface():
    with_tabs = interface_of(MODULE.replace("    ", "\t"))
    assert with_tabs.replace("\t", "    ") == interface_of(MODULE)


@pytest.mark.parametrize(
    ("words", "owners"),
    [("Oven", []), ("pots", ["Oven"]), ("count", ["Oven", "__init__"]), ("LIMIT", [])],
)
def test_a_name_is_placed_in_its_definitions(words, owners):
    interface = interface_of(MODULE)
    assert enclosing_definitions(interface, interface.index(words)) == owners


def test_only_absolute_imports_name_a_package():
    code = "import a.b as c, d\nif x: from e.f import g\nfrom . import h\nfrom .i import j\n"
    assert imported_packages(code) == {"a", "d", "e"}
