"""Many failures of one form are one warning."""

import json

import pytest

from doccheck.models import Reason

MANY = range(12)
GUIDE = "# Guide\n\n" + "".join(f"## Part {n}\n\nText {n}.\n\n" for n in range(30))


def links(pattern, numbers=MANY):
    return "".join(f"[a]({pattern.format(n)})\n\n" for n in numbers)


@pytest.fixture
def flooded(repo):
    return repo.commit({"guide.md": GUIDE, "a.md": links("guide.md#api.f{}")})


def test_a_flood_is_one_warning_with_a_count(flooded):
    report = flooded.write({"b.md": links("guide.md#part-{}", [1, 2, 99])}).check()
    assert [(report.level(each), each.claim.text) for each in report.findings] == [
        ("warning", "#api.f0"),
        ("error", "#part-99"),
    ]
    assert "12 of the 12 anchors with `.` fail" in report.findings[0].explanation
    assert sum(result.reason is Reason.FLOOD for result in report.results) == 11


@pytest.mark.parametrize(
    "page",
    [
        links("guide.md#gone-{}", range(9)),
        links("guide.md#gone", MANY),
        links("guide.md#gone-{}") + links("guide.md#part-{}"),
    ],
    ids=["few", "copies of one mistake", "half"],
)
def test_what_is_no_flood(repo, page):
    levels = [level for level, _ in repo.commit({"guide.md": GUIDE, "a.md": page}).levels()]
    assert levels == ["error"] * page.count("gone")


def test_one_target_may_flood_where_the_form_mostly_works(repo):
    pages = {f"docs/{n}.md": "" for n in range(20)}
    page = links("docs/{}.md", range(21)) + links("api/{}.md")
    report = repo.commit({**pages, "a.md": page}).check()
    assert [each.claim.text for each in report.errors] == ["docs/20.md"]
    (warning,) = report.warnings
    assert "12 of the 12 relative links to `.md` files" in warning.explanation
    assert "that lead to `api`" in warning.explanation


def test_options_flood_too(repo):
    program = (
        "import argparse\ndef main():\n    parser = argparse.ArgumentParser()\n"
        "    parser.add_argument('--heat')\n    parser.parse_args()"
    )
    manifest = '[project]\nname = "kiln"\nscripts = {kiln = "kiln:main"}'
    page = "```sh\nkiln --heat 1\n" + "".join(f"kiln --cone{n}\n" for n in MANY) + "```"
    repo.commit({"kiln.py": program, "pyproject.toml": manifest, "a.md": page})
    (warning,) = repo.check().findings
    assert "12 of the 13 arguments given to `kiln` fail" in warning.explanation


def test_files_that_history_had_were_not_misread(repo):
    repo.commit({"a.md": links("{}.md"), **{f"{n}.md": f"# {n}" for n in MANY}})
    assert len(repo.commit({f"{n}.md": None for n in MANY}).check().errors) == 12


@pytest.mark.slow
@pytest.mark.parametrize(("working", "count"), [(11, 1), (12, 12)])
def test_the_cache_remembers_the_claims_that_hold(repo, working, count):
    files = {"a.md": links("guide.md#gone-{}"), "b.md": links("guide.md#part-{}", range(working))}
    repo.commit({"guide.md": GUIDE, **files})
    cold, warm, uncached = repo.report(), repo.report(), repo.report(cache=False)
    assert cold == warm == uncached and len(warm.findings) == count
    assert warm.findings == repo.check().findings


@pytest.mark.parametrize(
    "change",
    [{"guide.md": "# Guide"}, {"a.md": links("guide.md#section-{}")}],
    ids=["the target", "the links"],
)
def test_a_change_that_breaks_them_fails(repo, change):
    repo.commit({"guide.md": GUIDE, "a.md": links("guide.md#part-{}")}).write(change)
    assert len(repo.check(changed_since="main").errors) == 12


def test_a_change_that_adds_to_a_flood_only_warns(flooded):
    flooded.write({"b.md": links("guide.md#api.g{}", [1, 2])})
    assert flooded.levels(changed_since="main") == [("warning", "#api.g1")]


def test_a_flood_does_not_hide_the_link_that_a_change_breaks(flooded):
    flooded.commit({"guide.md": f"{GUIDE}<a id='api.f5'></a>"}).write({"guide.md": GUIDE})
    assert flooded.levels(changed_since="main") == [("error", "#api.f5")]


def test_comments_on_single_findings_stay_in_use(flooded):
    page = "<!-- doccheck: ignore[broken-anchor] -->\n" + flooded.read("a.md")
    assert flooded.write({"a.md": page}).levels() == [("warning", "#api.f1")]


@pytest.mark.slow
def test_the_baseline_holds_each_finding_and_none_goes_stale(flooded):
    assert flooded.run("baseline").returncode == 0
    assert len(json.loads(flooded.read(".doccheck-baseline.json"))["findings"]) == 12
    report = flooded.check()
    assert (report.findings, report.notices) == ([], ())
    assert sum(result.suppressed == "baseline" for result in report.results) == 12


@pytest.mark.parametrize(("fitting", "count"), [(1, 1), (12, 12)])
def test_most_calls_of_one_function_may_flood(repo, fitting, count):
    calls = ["kiln.fire(1, 2, 3)"] * 12 + ["kiln.fire(1)"] * fitting + ["kiln.cool()"] * 20
    page = "```python\nimport kiln\n" + "\n".join(calls) + "\n```"
    repo.commit({"kiln/__init__.py": "def fire(pot): ...\ndef cool(): ...", "README.md": page})
    assert len(repo.check().findings) == count


def with_slips(repo, count):
    page = "Set `peak_tempreature`.\n\n" * count
    return repo.commit({"kiln.py": "def fire(peak_temperature): ...", "README.md": page})


@pytest.mark.parametrize(("places", "findings"), [(4, 4), (5, 1)])
def test_a_warning_in_many_places_is_given_once(repo, places, findings):
    report = with_slips(repo, places).check()
    assert len(report.findings) == findings
    assert ("4 more places" in report.findings[0].explanation) == (findings == 1)
    assert sum(result.reason is Reason.FLOOD for result in report.results) == places - findings


def test_a_change_answers_for_each_place_of_a_warning(repo):
    repo.commit({"README.md": ""}).git("checkout", "-qb", "topic")
    assert len(with_slips(repo, 5).findings(changed_since="main")) == 5


def test_a_baseline_accepts_each_place_of_a_warning(repo):
    assert with_slips(repo, 6).run("baseline").returncode == 0
    assert repo.findings() == []


@pytest.mark.parametrize(("commits", "findings"), [(1, 1), (2, 6)])
def test_the_many_names_that_one_commit_removed_are_one_warning(repo, commits, findings):
    names = [f"{clay}_mixer" for clay in "red white black grey brown buff".split()]
    code = [f"def {name}(): ...\n" for name in names]
    repo.commit({"kiln.py": "".join(code), "README.md": "\n\n".join(f"`{n}`" for n in names)})
    for step in range(1, commits + 1):
        repo.commit({"kiln.py": "".join(code[6 * step // commits :])})
    assert len(repo.findings()) == findings


def test_one_keyword_that_many_functions_ignore_is_one_warning(repo):
    code = "".join(f"def fire{n}(**more): more.get('size')\n" for n in range(5))
    calls = "".join(f"kiln.fire{n}(label=1)\n" for n in range(5))
    repo.write({"kiln.py": code, "README.md": f"```python\nimport kiln\n{calls}```"})
    (finding,) = repo.check().findings
    assert "4 more places with that word" in finding.explanation
