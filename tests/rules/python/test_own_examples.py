import pytest
from pages import in_module

CODE = '''
class OvenSettings:
    """>>> {}"""

class Oven:
    def shelf(self): ...

    def preheat(self):
        """
        >>> oven = Oven().shelf()
        >>> {}
        """
'''


@pytest.mark.slow
@pytest.mark.parametrize(
    ("of_class", "of_method", "wrong"),
    [
        ("OvenSetup()", "oven.preheat()", []),
        ("OvenSettingsMap()", "oven.preheat()", ["OvenSettingsMap"]),
        ("OvenSettingsMap(OvenSettings)", "oven.preheat()", []),
        ("OvenSettings()", "oven.warm_up()", ["warm_up"]),
        ("OvenSettings()", "oven.preheat().warm_up()", []),
        ("OvenSettings()", "oven.warm_up().cool_down()", []),
        ("OvenSettings()", "warm_up(oven)", []),
    ],
)
def test_an_example_that_calls_something_else_in_its_owners_place(repo, of_class, of_method, wrong):
    assert in_module(repo, CODE.format(of_class, of_method)) == wrong


def test_a_plain_word_that_is_the_methods_name_but_for_a_letter(repo):
    method = 'def nshelves(self, shelves=1):\n        """\n        >>> o.shelves()\n        """'
    assert repo.write({"kiln.py": f"class Oven:\n    {method}"}).findings() == [
        ("unknown-name", "shelves")
    ]


@pytest.mark.parametrize(("name", "wrong"), [("open_lid", ["open_lid"]), ("ring_bell", [])])
def test_a_method_on_an_unbound_object_must_share_a_part_with_the_owner(repo, name, wrong):
    method = f'def open_shutters(self):\n        """\n        >>> thing.{name}()\n        """'
    assert in_module(repo, f"class Oven:\n    {method}") == wrong


def test_a_name_that_begins_with_its_own(repo):
    code = 'def fire(pot):\n    """Fire.\n\n    >>> fire_until_done(1)\n    """'
    assert in_module(repo, code) == ["fire_until_done"]


def test_an_example_whose_only_call_is_of_an_unknown_name(repo):
    code = 'def extra_paths(tree):\n    """Find them.\n\n    >>> filter_dict({})\n    """'
    assert repo.write({"kiln/__init__.py": code}).findings() == [("unknown-name", "filter_dict")]
