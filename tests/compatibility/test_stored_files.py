"""The files that release 0.1 wrote still do their job."""

import os
import re

import pytest
from compatibility.release import (
    BASELINE,
    DECISIONS,
    EVERY_FINDING,
    RELEASE,
    commit_project,
    identity,
    restore,
    resume,
    review_file,
    reviewing,
    stored,
    with_plugin,
)

pytestmark = pytest.mark.slow


EXPECTED = stored("expected.json")


@pytest.fixture
def kiln(repo):
    return commit_project(repo)


def findings(repo):
    """The release's findings as they are judged today. New rules may find more."""
    results = {identity(result): result for result in repo.json()["results"]}
    assert [name for name in EXPECTED["findings"] if name not in results] == []
    return {name: results[name] for name in EXPECTED["findings"]}


def test_the_baseline_covers_every_rule_that_needs_no_model():
    covered = {entry["rule"] for entry in stored("baseline.json")["findings"]}
    assert set(stored("interface.json")["rules"]) - covered == {"contradicted-statement"}


def test_every_finding_keeps_its_baseline_entry_and_its_fingerprint(kiln):
    today = findings(kiln.commit({BASELINE: (RELEASE / "baseline.json").read_bytes()}))
    assert [name for name in today if today[name]["suppressed"] != "baseline"] == []
    assert {name: today[name]["claim"]["fingerprint"] for name in today} == EXPECTED["findings"]


def test_every_decision_applies(kiln):
    kiln.commit({DECISIONS: (RELEASE / "decisions.json").read_bytes()})
    today = {
        name: [result["level"], result["suppressed"]]
        for name, result in findings(kiln).items()
        if result["reviewed"]
    }
    assert today == EXPECTED["decided"]


def test_stopped_graphs_resume_to_the_same_verdicts(kiln, tmp_path):
    """The checkpoints name each query's class by the module that it had in the release."""
    expected = {
        "extracted": EXPECTED["verdicts"],
        "gathered": EXPECTED["verdicts"],
        "plugin": EXPECTED["plugin_verdicts"],
    }
    files = [restore(f"checkpoints/{name}.sql", tmp_path / f"{name}.sqlite") for name in expected]
    assert resume(kiln, files, with_plugin()) == expected


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="a review needs a terminal")
def test_a_stopped_review_asks_about_nothing_that_was_decided_or_skipped(kiln):
    kiln.write({DECISIONS: (RELEASE / "review/decisions.json").read_bytes()})
    restore("review/checkpoints.sql", review_file(kiln))
    with reviewing(kiln, "--resume", *EVERY_FINDING) as turn:
        question = turn()
        assert re.findall(r"\[\d+/\d+\] (.+\))", question) == [EXPECTED["open_question"]], question
        turn("overrule")
    assert kiln.read(DECISIONS).count('"ruling"') == 2
