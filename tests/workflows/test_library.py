"""`doccheck.check`, and workflows of one's own."""

import asyncio
import re
from dataclasses import replace

import pytest
from kiln import RENAMED_PARAMETER

import doccheck
from doccheck import Claim, Evidence, Lookup, Span, Verdict, VerificationResult, WorkflowConfig


class Mentions:
    async def extract(self, document, source_path, *, max_claims=None):
        return [
            Claim(text=match[0], span=Span(n, match.start() + 1, n, match.end() + 1))
            for n, line in enumerate(document.split("\n"), 1)
            for match in re.finditer(r"@\w+", line)
        ]


class Team:
    async def gather(self, claim, context):
        is_member = claim.text in context["project"].text("TEAM").split()
        return [Evidence(source="TEAM", status=Lookup.FOUND if is_member else Lookup.ABSENT)]


class Membership:
    async def verify(self, claim, evidence):
        verdict = Verdict.SUPPORTS if evidence[0].status is Lookup.FOUND else Verdict.REFUTES
        return VerificationResult(claim=claim, verdict=verdict, confidence=0.9)


class Broken:
    async def crash(self, *arguments, **options):
        raise KeyError("oops")

    extract = gather = verify = crash


OWN = WorkflowConfig(name="own", extractor=Mentions(), gatherers=[Team()], verifier=Membership())


@pytest.fixture
def team(repo):
    return repo.commit({"TEAM": "@docs @core", "a.md": "Ask @docs.\n\nOr @core.\n\nOr @web.\n"})


@pytest.mark.slow
def test_check_works_from_the_current_folder_and_inside_an_event_loop(project, monkeypatch):
    monkeypatch.chdir(project.write(RENAMED_PARAMETER).root / "docs")

    async def in_a_loop():
        return doccheck.check()

    report = doccheck.check()
    assert (report.passed, report.errors[0].claim.source_path) == (False, "README.md")
    assert asyncio.run(in_a_loop()) == report


def test_given_settings_take_the_place_of_the_project_s(project):
    project.write(RENAMED_PARAMETER | {"doccheck.toml": "nonsense = 1"})
    assert project.findings(settings=doccheck.EvaluatorConfig(disable=["invalid-call"])) == []


def test_every_public_name_loads():
    assert all(getattr(doccheck, name) for name in doccheck.__all__)


def test_own_parts_get_the_scope_and_the_gate(team):
    assert team.levels(workflow=OWN) == [("error", "@web")]
    team.write({"TEAM": "@docs"})
    assert team.levels(workflow=OWN, changed_since="main") == [("error", "@core")]


def test_max_claims_is_no_silent_cut(team):
    report = team.check(workflow=replace(OWN, max_claims=2))
    assert (len(report.results), report.notices[0].message) == (2, "stopped at max_claims (2)")


@pytest.mark.parametrize(
    "part", [{"extractor": Broken()}, {"gatherers": [Broken()]}, {"verifier": Broken()}]
)
def test_a_part_that_crashes_is_named(team, part):
    report = doccheck.check(root=team.root, workflow=replace(OWN, **part))
    assert (report.exit_code, report.findings) == (2, [])
    assert ("a.md", "Broken crashed: KeyError: 'oops'") in [
        (n.path, n.message) for n in report.notices
    ]


@pytest.mark.parametrize(
    ("part", "message"), [(Membership, "is a class"), (Team(), "no ClaimVerifier")]
)
def test_a_wrong_part_is_refused_at_once(part, message):
    with pytest.raises(doccheck.DoccheckError, match=message):
        replace(OWN, verifier=part)
