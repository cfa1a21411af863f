"""Small projects whose correct docs trip other checkers, each with one or two wrong claims."""

import json

import pytest
from support import PROJECT_ROOT

FILES = sorted((PROJECT_ROOT / "fixtures").glob("projects*.jsonl"))
LINES = [line for file in FILES for line in file.read_text(encoding="utf-8").split("\n")]
PROJECTS = [json.loads(line) for line in LINES if line]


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
