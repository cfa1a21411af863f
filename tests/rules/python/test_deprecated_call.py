import pytest
from outcomes import outcome
from pages import example, with_kiln
from typed_kiln import SOURCE, messages, with_example


def test_a_deprecated_method_is_one_warning_with_the_projects_advice(repo):
    assert messages(with_example(repo, "oven.chill()\noven.chill()")) == [
        ("warning", "deprecated-call", "chill", "`Oven.chill` is deprecated: Use `cool`")
    ]


def test_an_example_that_says_so_is_excused(repo):
    with_example(repo, "oven.chill()  # pyright: ignore[reportDeprecated]")
    assert outcome(repo, "deprecated-call", "chill").startswith("excused")


@pytest.mark.slow
def test_its_own_module_may_document_it(repo):
    docstring = '"""\n>>> Oven().chill()\n"""\n'
    other = docstring + "from kiln import Oven\n"
    repo.commit({"kiln/__init__.py": docstring + SOURCE, "kiln/other.py": other})
    assert [found.claim.source_path for found in repo.check().findings] == ["kiln/other.py"]


WARNING = 'warnings.warn("{}", DeprecationWarning)'
ALWAYS = WARNING.format("bake() is deprecated")


@pytest.mark.parametrize(
    ("body", "note", "expected"),
    [
        (ALWAYS, "", "warning"),
        (ALWAYS, "That is deprecated, but it works.", "excused: deprecation"),
        (f"if heat:\n        {ALWAYS}", "", None),
        (f"if heat:\n        return\n    {ALWAYS}", "", None),
        (WARNING.format("The default of bake() will change"), "", None),
    ],
)
def test_a_warning_that_every_call_gives(repo, body, note, expected):
    with_kiln(
        repo, f"import warnings\ndef bake(heat=0):\n    {body}", example("kiln.bake()") + note
    )
    assert outcome(repo, "deprecated-call", "bake") == expected


@pytest.mark.parametrize(
    ("name", "expected"), [("bake", "excused: deprecation"), ("glaze", "warning")]
)
def test_an_earlier_section_may_say_that_it_is_deprecated(repo, name, expected):
    page = f"# Old\n\n`{name}` is deprecated.\n\n# Use\n\n" + example("kiln.bake()")
    with_kiln(repo, f"import warnings\ndef bake(heat=0):\n    {ALWAYS}", page)
    assert outcome(repo, "deprecated-call", "bake") == expected
