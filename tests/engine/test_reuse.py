"""An edit makes doccheck judge again the documents that it can reach, and no others."""

import pytest

from doccheck.engine import rule_steps
from doccheck.engine.rule_checker import RuleChecker
from doccheck.index.type_check import checking

pytestmark = pytest.mark.slow

OVEN = '''\
class Shelf:
    def load(self, pot): ...

class Oven:
    """An oven."""

    def __init__(self, size=1):
        self.shelf = Shelf()

    def fire(self, heat):
        return heat

    def cool(self, hours): ...

def build() -> Oven: ...
'''


def example(*lines):
    return "\n".join(["```python", "import kiln", *lines, "```", ""])


@pytest.fixture
def edit(repo, monkeypatch):
    """Makes an edit on a warm cache. Gives the documents judged, and how many went to ty."""
    repo.commit(
        {
            "pyproject.toml": '[project]\nname = "kiln"\n',
            "kiln/__init__.py": "from .oven import *\nfrom .glaze import *\n",
            "kiln/oven.py": OVEN,
            "kiln/glaze.py": "def mix(colour): ...\n",
            "fire.md": example("kiln.Oven().fire(heat=1)"),
            "cool.md": example("[kiln.build()][0].cool(hours=1)"),
            "shelf.md": example("[kiln.Oven()][0].shelf.load(pot=1)"),
            "glaze.md": example("kiln.mix(colour=1)"),
            "links.md": "See [the plan](kiln/plan.txt).",
        }
    ).report()

    def run(files, **scope):
        judged, typed = [], []
        check_whole, check = RuleChecker._check_whole, checking._check
        with monkeypatch.context() as patch:
            patch.setattr(
                RuleChecker,
                "_check_whole",
                lambda *given: judged.append(given[-1].request.path) or check_whole(*given),
            )
            patch.setattr(
                checking, "_check", lambda *given: typed.extend(given[1]) or check(*given)
            )
            report = repo.write(files).report(**scope)
        assert report.model_dump() == repo.report(cache=False, **scope).model_dump()
        return [path for path in judged if path not in files], len(typed)

    return run


@pytest.mark.parametrize(
    ("old", "new", "pages"),
    [
        ("return heat", "spare = 1\n        return heat", []),
        ("fire(self, heat)", "fire(self, degrees)", ["fire.md"]),
        ("cool(self, hours)", "cool(self)", ["cool.md"]),
        ("load(self, pot)", "load(self)", ["shelf.md"]),
        ("size=1", "size", ["cool.md", "fire.md", "shelf.md"]),
    ],
)
def test_an_edit_of_one_function(edit, old, new, pages):
    assert edit({"kiln/oven.py": OVEN.replace(old, new)}) == (pages, len(pages))


def test_a_new_function_behind_a_star_import(edit):
    assert edit({"kiln/glaze.py": "def mix(colour): ...\ndef dip(): ...\n"}) == (["glaze.md"], 0)


def test_a_new_name_that_competes_with_a_starred_one(edit):
    judged, _ = edit({"kiln/glaze.py": "def mix(colour): ...\ndef build(kind): ...\n"})
    assert "cool.md" in judged


@pytest.mark.parametrize("path", ["kiln/empty.py", "docs/empty.md", "empty.txt"])
def test_a_new_file(edit, path):
    judged, typed = edit({path: ""})
    assert set(judged) <= {"links.md"} and typed == 0


def test_a_new_file_that_a_page_names(edit):
    assert edit({"kiln/plan.txt": ""}) == (["links.md"], 0)


@pytest.mark.parametrize(
    ("old", "new", "is_read"), [("return heat", "return  heat", False), ("An oven", "Oven", True)]
)
def test_a_change_reads_a_module_s_claims_only_for_an_edited_docstring(
    edit, monkeypatch, old, new, is_read
):
    read, original = [], RuleChecker._read
    monkeypatch.setattr(
        RuleChecker, "_read", lambda *given: read.append(given[-1].path) or original(*given)
    )
    edit({"kiln/oven.py": OVEN.replace(old, new)}, changed_since="HEAD")
    # The run without the cache reads it once.
    assert read.count("kiln/oven.py") == 1 + is_read


SLIP = '''\
def glaze(pot):
    """Call `{}` first."""
    return pot

def preheat_chamber(): ...
'''


def test_a_module_that_a_rule_reads_again_rests_on_its_docstrings_alone(repo, edit, monkeypatch):
    # The rule reads the module to see who owns the word, and finds that the example does.
    owned = SLIP.format("preheat_chambre").replace(
        'first."""', 'first.\n\n    >>> def preheat_chambre(): ...\n    """'
    )
    edit({"kiln/slip.py": owned})
    assert not [found for found in repo.report().findings if "chambre" in found.claim.text]
    with monkeypatch.context() as patch:
        patch.delattr(RuleChecker, "_check_whole")
        repo.write({"kiln/slip.py": owned.replace("return pot", "return  pot\n")}).report()
    for margin in ("", "\n\npot = 1\n"):
        edit({"kiln/slip.py": margin + SLIP.format("preheat_chambre")})
        assert [found for found in repo.report().findings if "chambre" in found.claim.text]


BOTH = example("kiln.Oven().fire(heat=1)") + "\nSee [the pots](glaze.md).\n"


@pytest.mark.parametrize(
    ("files", "judged", "spared"),
    [
        ({"kiln/oven.py": OVEN.replace("heat", "degrees")}, "invalid-call", "broken-link"),
        ({"glaze.md": None}, "broken-link", "invalid-call"),
    ],
)
def test_only_the_rules_that_an_edit_reaches_judge_again(
    repo, edit, monkeypatch, files, judged, spared
):
    edit({"both.md": BOTH})
    asked, look_up = set(), rule_steps.look_up
    with monkeypatch.context() as patch:
        patch.setattr(
            rule_steps,
            "look_up",
            lambda claim, project: (
                asked.add((claim.source_path, claim.rule)) or look_up(claim, project)
            ),
        )
        report = repo.write(files).report()
    assert ("both.md", judged) in asked and ("both.md", spared) not in asked
    assert report.model_dump() == repo.report(cache=False).model_dump()


def test_a_rule_that_was_spared_judges_again_when_its_turn_comes(repo, edit):
    edit({"both.md": BOTH})
    renamed = OVEN.replace("heat", "degrees")
    for files, expected in [
        ({"kiln/oven.py": renamed}, {"invalid-call"}),
        ({"glaze.md": None}, {"invalid-call", "broken-link"}),
        ({"kiln/oven.py": OVEN}, {"broken-link"}),
        ({"kiln/oven.py": renamed, "glaze.md": "Pots."}, {"invalid-call"}),
    ]:
        edit(files)
        findings = repo.report().findings
        assert {each.rule for each in findings if each.claim.source_path == "both.md"} == expected


def test_a_claim_that_gives_way_to_another_rule_s(repo, edit, monkeypatch):
    def expand(claim, project, text):
        expanded = original(claim, project, text)
        if claim.rule != "broken-link":
            return expanded
        return [each.model_copy(update={"rule": "missing-path"}) for each in expanded]

    original = rule_steps.expand
    monkeypatch.setattr(rule_steps, "expand", expand)
    edit({"both.md": BOTH, "links.md": None})
    edit({"glaze.md": None})
    assert [each.rule for each in repo.report().findings] == ["missing-path"]
