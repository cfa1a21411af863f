"""Small projects whose correct docs trip other checkers, each with one or two wrong claims."""

import json
import re

import pytest
from support import PROJECT_ROOT

FILES = sorted((PROJECT_ROOT / "fixtures").glob("projects*.jsonl"))
LINES = [line for file in FILES for line in file.read_text(encoding="utf-8").split("\n")]
PROJECTS = [json.loads(line) for line in LINES if line]
SPHINX = [project for project in PROJECTS if project["id"].startswith("rst-")]


@pytest.mark.slow
@pytest.mark.parametrize("project", PROJECTS, ids=lambda project: project["id"])
def test_exactly_the_wrong_lines_are_reported(repo, project):
    encodings = project.get("encodings", {})
    files = project["files"].items()
    repo.commit({name: text.encode(encodings.get(name, "utf-8")) for name, text in files})

    findings = repo.check().findings

    reported = {(found.claim.source_path, found.claim.span.line) for found in findings}
    assert reported == {(wrong["path"], wrong["line"]) for wrong in project["wrong"]}, [
        found.explanation for found in findings
    ]


def _with_tabs(text):
    return re.sub(r"(?m)^(?: {8})+", lambda indent: "\t" * (len(indent[0]) // 8), text)


@pytest.mark.slow
@pytest.mark.parametrize("project", SPHINX, ids=lambda project: project["id"])
def test_crlf_a_bom_and_tabs_change_no_finding(repo, project):
    def saved(name, text):
        text = _with_tabs(text) if name.endswith(".rst") else text
        return text.replace("\n", "\r\n").encode(
            "utf-8-sig" if name.endswith((".rst", ".py")) else "utf-8"
        )

    repo.commit({name: saved(name, text) for name, text in project["files"].items()})
    reported = {(found.claim.source_path, found.claim.span.line) for found in repo.check().findings}
    assert reported == {(wrong["path"], wrong["line"]) for wrong in project["wrong"]}
