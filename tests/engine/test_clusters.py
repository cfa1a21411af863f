import pytest
from pages import fence, with_kiln

from doccheck.engine.clusters import SHORTEST_HISTORY


@pytest.fixture
def seasoned(repo):
    """With a long history, in which `bake` was removed."""
    repo.commit({"kiln/__init__.py": "def bake(): ...\ndef preheat(): ..."})
    for _ in range(SHORTEST_HISTORY):
        repo.git("commit", "-q", "--allow-empty", "-m", "Wait")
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
        ("vase urn", "error error"),
        ("vase urn jug", "warning warning warning"),
        ("vase urn bake", "error error error"),
        ("vase urn prehaet jug", "warning warning error warning"),
    ],
)
def test_errors_without_a_cause_that_crowd_a_file(seasoned, names, expected):
    assert levels(seasoned.write(imports(names))) == expected.split()


@pytest.mark.slow
def test_a_change_answers_for_each(seasoned):
    assert levels(seasoned.write(imports("vase urn jug")), changed_since="HEAD") == ["error"] * 3


def test_a_short_history_shows_nothing(repo):
    with_kiln(repo, "").commit(imports("vase urn jug"))
    assert levels(repo) == ["error"] * 3


@pytest.mark.slow
@pytest.mark.parametrize(("names", "count"), [("a b c d e f", 6), ("a b c d e f g", 1)])
def test_many_without_a_cause_in_a_file_are_one_warning(seasoned, names, count):
    names = " ".join(f"urn_{each}" for each in names.split())
    assert levels(seasoned.write(imports(names))) == ["warning"] * count


@pytest.mark.slow
@pytest.mark.parametrize(("pages", "expected"), [(19, ["error"] * 19), (20, ["warning"])])
def test_many_places_with_names_that_one_module_lacks(seasoned, pages, expected):
    names = ("vase", "urn", "jug", "cup", "mug", "tile", "bowl")
    seasoned.write(
        {f"docs/p{n}.md": fence(f"from kiln import {names[n % 7]}") for n in range(pages)}
    )
    assert levels(seasoned) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count", "level"), [("vase", 3, "error"), ("vase", 4, "warning"), ("bake", 4, "error")]
)
def test_one_error_without_a_cause_in_many_files(seasoned, name, count, level):
    pages = {f"docs/{index}.md": fence(f"from kiln import {name}") for index in range(count)}
    assert levels(seasoned.write(pages)) == [level] * count
