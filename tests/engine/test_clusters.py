import pytest
from pages import fence, with_kiln

from doccheck.engine.clusters import RECENT_COMMITS, SHORTEST_HISTORY


def wait(repo, commits):
    for _ in range(commits):
        repo.git("commit", "-q", "--allow-empty", "-m", "Wait")


@pytest.fixture
def seasoned(repo):
    """With a long history, whose last commit removed `bake`."""
    repo.commit({"kiln/__init__.py": "def bake(): ...\ndef preheat(): ..."})
    wait(repo, SHORTEST_HISTORY)
    repo.commit({"kiln/__init__.py": "def preheat(): ..."})
    return repo


def imports(names):
    return {"README.md": fence(f"from kiln import {', '.join(names.split())}")}


def levels(repo, **options):
    report = repo.check(**options)
    return [report.level(each) for each in report.findings]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("vase", "warning"),
        ("vase urn jug", "warning warning warning"),
        ("vase urn bake", "warning warning error"),
        ("vase urn prehaet jug", "warning warning error warning"),
    ],
)
def test_a_standing_name_is_an_error_if_it_has_a_cause(seasoned, names, expected):
    assert levels(seasoned.write(imports(names))) == expected.split()


@pytest.mark.slow
def test_a_removal_is_a_cause_while_it_is_recent(seasoned):
    seasoned.write(imports("bake"))
    wait(seasoned, RECENT_COMMITS - 1)
    assert levels(seasoned) == ["error"]
    wait(seasoned, 1)
    assert levels(seasoned) == ["warning"]


@pytest.mark.slow
def test_a_removal_that_is_not_committed_is_a_cause(seasoned):
    seasoned.commit(imports("preheat")).write({"kiln/__init__.py": ""})
    assert levels(seasoned) == ["error"]


@pytest.mark.slow
def test_a_change_answers_for_each(seasoned):
    assert levels(seasoned.write(imports("vase urn jug")), changed_since="HEAD") == ["error"] * 3


def test_a_short_history_shows_nothing(repo):
    with_kiln(repo, "").commit(imports("vase urn jug"))
    assert levels(repo) == ["error"] * 3


@pytest.mark.slow
@pytest.mark.parametrize(("names", "count"), [("a b c d", 4), ("a b c d e", 1)])
def test_many_without_a_cause_in_a_file_are_one_warning(seasoned, names, count):
    names = " ".join(f"urn_{each}" for each in names.split())
    assert levels(seasoned.write(imports(names))) == ["warning"] * count


@pytest.mark.slow
@pytest.mark.parametrize(("pages", "expected"), [(6, ["warning"] * 6), (7, ["warning"])])
def test_many_places_with_names_that_one_module_lacks(seasoned, pages, expected):
    names = ("vase", "urn", "jug", "cup", "mug", "tile", "bowl")
    seasoned.write(
        {f"docs/p{n}.md": fence(f"from kiln import {names[n % 7]}") for n in range(pages)}
    )
    assert levels(seasoned) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("count", "level"), [(3, "error"), (4, "warning")])
def test_wrong_calls_of_one_function_in_many_files(seasoned, count, level):
    calls = {
        f"kiln/m{n}.py": f'""">>> import kiln\n>>> kiln.preheat(p{n}=1)"""' for n in range(count)
    }
    assert levels(seasoned.write(calls)) == [level] * count


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "level"),
    [
        (fence("import kiln\nkiln.fire(vent=1)"), "warning"),
        (fence("import kiln\nkiln.fire(degres=1)"), "error"),
        ("## `def kiln.fire(degrees=800)`", "warning"),
    ],
)
def test_a_standing_call_or_default_on_a_page(seasoned, page, level):
    seasoned.commit({"kiln/__init__.py": "def fire(degrees=900): ..."}).write({"README.md": page})
    assert levels(seasoned) == [level]
    assert levels(seasoned, changed_since="HEAD") == ["error"]


@pytest.mark.slow
def test_each_rule_is_counted_apart(seasoned):
    page = imports("vase urn jug cup mug")["README.md"] + "\n`kiln/glaze.py`\n"
    names, path = seasoned.write({"README.md": page}).check().findings
    assert "4 more places with the like in this file" in names.explanation
    assert path.rule == "missing-path"


@pytest.mark.slow
@pytest.mark.parametrize(("count", "expected"), [(4, ["error"] * 4), (5, ["warning"])])
def test_one_slip_in_many_places(seasoned, count, expected):
    seasoned.write({f"docs/{n}.md": fence("from kiln import prehaet") for n in range(count)})
    assert levels(seasoned) == expected


@pytest.mark.slow
def test_a_name_that_was_renamed_is_an_error_in_each_place(seasoned):
    seasoned.commit({"kiln/__init__.py": "def warm_up(): ..."})
    wait(seasoned, RECENT_COMMITS)
    seasoned.write({f"docs/{n}.md": fence("from kiln import preheat") for n in range(5)})
    assert levels(seasoned) == ["error"] * 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folders", "level"), [("art art art", "warning"), ("art art old", "error")]
)
def test_links_that_would_all_work_from_another_folder(seasoned, folders, level):
    names = ("vase.png", "urn.png", "jug.png")
    files = {f"{folder}/{name}": name for folder, name in zip(folders.split(), names, strict=True)}
    seasoned.write({**files, "notes/a.md": " ".join(f"![]({name})" for name in names)})
    assert levels(seasoned) == [level] * 3


@pytest.mark.slow
@pytest.mark.parametrize(("count", "level"), [(3, "error"), (4, "warning")])
def test_many_anchors_that_one_page_lacks(seasoned, count, level):
    links = "".join(f"[It](guide.md#step-{letter})\n\n" for letter in "abcd"[:count])
    assert levels(seasoned.write({"guide.md": "# Firing", "README.md": links})) == [level] * count


@pytest.mark.slow
@pytest.mark.parametrize(("count", "level"), [(3, "error"), (4, "warning")])
def test_many_names_that_are_in_another_module(seasoned, count, level):
    names = ["Vase", "Urn", "Jug", "Mug"][:count]
    seasoned.write({"kiln/pots.py": "".join(f"class {name}: ...\n" for name in names)})
    assert levels(seasoned.write(imports(" ".join(names)))) == [level] * count


@pytest.mark.slow
@pytest.mark.parametrize(("count", "level"), [(3, "error"), (4, "warning")])
def test_many_pages_that_list_an_older_python(seasoned, count, level):
    pages = {f"docs/{n}.md": "Kiln supports Python 3.10 and 3.11." for n in range(count)}
    manifest = '[project]\nname = "kiln"\nrequires-python = ">=3.11"'
    assert levels(seasoned.write({**pages, "pyproject.toml": manifest})) == [level] * count


@pytest.mark.slow
@pytest.mark.parametrize(("name", "level"), [("prehaet", "warning"), ("bake", "error")])
def test_a_name_in_an_example_script_needs_history_to_fail(seasoned, name, level):
    assert levels(seasoned.write({"examples/fire.py": f"from kiln import {name}"})) == [level]


@pytest.mark.slow
@pytest.mark.parametrize(("count", "expected"), [(4, ["error"] * 4), (15, ["warning"])])
def test_a_file_that_is_full_of_wrong_defaults(seasoned, count, expected):
    function = 'def fire{0}(heat={0}):\n    """:param heat: Defaults to 99."""\n'
    code = "".join(map(function.format, range(count)))
    assert levels(seasoned.write({"kiln/oven.py": code})) == expected
