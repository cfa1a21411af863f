import pytest
from outcomes import outcomes
from pages import with_kiln, wrong_words

RULE = "wrong-signature"

OVEN = """
    class Oven:
        def __init__(self, fuel, size=1, shelves=2, *, lit=False): ...
        def fire(self, pot, hours=1): ...
        def cool(self): ...
"""


@pytest.mark.parametrize(
    ("page", "wrong"),
    [
        ("## `Oven(fuel, size=1, racks=2)`", ["racks"]),
        ("Signature: `Oven(fuel, shelves=2)`", ["shelves"]),
        ("## `Oven`\n\n* `def __init__(fuel, [racks])`", ["racks"]),
        ("## `Oven`\n\n* `def .cool([hours])` - **None**", ["hours"]),
        ("`Oven.fire(self, pot: Pot, days: int = 1) -> None`", ["days"]),
        ("Extend `kiln.Oven`, and write `.fire(self, pot, days=1)`.", ["days"]),
        ("You may override these in `kiln.Oven`:\n\n- `fire(self) -> None`", ["fire"]),
        ("## `Oven`\n\n- `async fire(self)`", ["fire"]),
        ("`Oven.fire(self, ...)` and `fire(self)`, of your own class.", []),
        ("```python\nkiln.Oven.fire(pot: Pot, days: int = 1) -> None\n```", ["days"]),
    ],
)
def test_written_signatures(repo, page, wrong):
    assert wrong_words(repo, OVEN, page) == wrong


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("## `Oven(fuel, size=1)`", ["supported"] * 2),
        ("## `Oven(fuel, ..., shelves=2, lit=False)`", ["supported"] * 3),
        ("## `Oven.fire(vessel[, hours])`", ["guessed-owner", "supported"]),
        ("## `Oven(as_above)`", ["guessed-owner"]),
        ("Make one with `Oven(gas, shelves=4)`.", []),
    ],
)
def test_a_signature_may_be_shortened_or_loosely_named(repo, page, expected):
    assert [found for _, found in outcomes(with_kiln(repo, OVEN, page), RULE)] == expected


@pytest.mark.parametrize(
    ("real", "written", "expected"),
    [
        ("pot", "vase", "warning"),
        ("pot", "callable", "guessed-owner"),
        ("__pot", "pot", "open-arguments"),
    ],
)
def test_a_directive_and_its_name_for_a_required_argument(repo, real, written, expected):
    page = f".. function:: kiln.fire({written})"
    repo.write({"kiln/__init__.py": f"def fire({real}): ...", "README.rst": page})
    assert (written, expected) in outcomes(repo, RULE)


@pytest.mark.parametrize(
    ("written", "wrong"), [("pot: Pot, heat: int", []), ("ovens: list, heat: int", ["heat"])]
)
def test_a_signature_with_nothing_in_common_is_a_callbacks(repo, written, wrong):
    assert wrong_words(repo, "def on_fired(ovens): ...", f"`on_fired({written})`") == wrong


def test_a_phrase_describes_a_required_argument_unless_it_was_its_name(repo):
    page = ".. function:: kiln.fire(thing_to_fire)"
    repo.commit({"kiln/__init__.py": "def fire(pot): ...", "README.rst": page})
    assert repo.findings() == []
    repo.commit({"kiln/__init__.py": "def fire(thing_to_fire): ..."})
    repo.commit({"kiln/__init__.py": "def fire(pot): ..."})
    assert repo.findings() == [(RULE, "thing_to_fire")]


def test_an_operators_arguments_go_by_position(repo):
    code = "class Shelf:\n    def __setitem__(self, key, pot): ..."
    page = ".. method:: kiln.Shelf.__setitem__(key, value)"
    repo.write({"kiln/__init__.py": code, "README.rst": page})
    assert ("value", "open-arguments") in outcomes(repo, RULE)


def test_a_signature_that_sums_the_real_one_up(repo):
    with_kiln(repo, "def fire(pot=None, tile=None, heat=900): ...")
    page = ".. autofunction:: kiln.fire(ware, {})\n"
    assert repo.write({"api.rst": page.format("**kwargs")}).findings() == []
    assert repo.write({"api.rst": page.format("heat=900")}).findings() == [(RULE, "ware")]


def test_each_of_several_signatures_has_its_own_name_for_an_argument(repo):
    with_kiln(repo, "def glazed(colour='red'): ...")
    page = ".. decorator:: kiln.glazed(user_function)\n"
    assert repo.write({"api.rst": page}).findings() == [(RULE, "user_function")]
    page += "               kiln.glazed(colour='red')\n"
    assert repo.write({"api.rst": page}).findings() == []


@pytest.mark.parametrize(
    ("signature", "wrong"),
    [
        ("fire(pot[, days=1])", ["days"]),
        ("fire([hours[, pot]])", ["pot"]),
        ("fire(pot[, hours])", []),
        ("fire([pot1, ...])", []),
        ("fire(..., hours=99)", []),
    ],
)
def test_a_class_that_is_declared_without_its_module(repo, signature, wrong):
    page = f".. class:: Oven\n\n   .. method:: {signature}\n"
    report = with_kiln(repo, "", oven=OVEN).write({"api.rst": page}).check()
    assert ([each.claim.text for each in report.findings], report.exit_code) == (wrong, 0)


def test_a_class_without_parameters_may_stand_for_a_function(repo):
    with_kiln(repo, "class mean:\n    def step(self, value): ...")
    assert repo.write({"api.rst": ".. function:: kiln.mean(value)\n"}).findings() == []


@pytest.mark.parametrize(("name", "wrong"), [("hours", []), ("days", ["days"])])
def test_a_class_may_be_given_the_signature_of_its_objects(repo, name, wrong):
    code = (
        "class Oven:\n    def __init__(self, fuel): ...\n    def __call__(self, fuel, hours=1): ..."
    )
    repo.write({"kiln/__init__.py": code, "README.rst": f".. class:: kiln.Oven(fuel, {name}=1)\n"})
    assert [words for _, words in repo.findings()] == wrong
