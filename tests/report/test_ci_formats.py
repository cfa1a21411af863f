"""The concise lines, GitLab's Code Quality report and JUnit XML."""

import json
import re
from xml.etree import ElementTree

import jsonschema
import pytest
from reports import MARKUP, planted_report, result

from doccheck.models import Notice, TruthfulnessReport, Verdict
from doccheck.report.formats import FORMATS

MIXED = TruthfulnessReport(
    results=(
        result("gone", Verdict.REFUTES),
        result("gone", Verdict.REFUTES),
        result("doubtful", Verdict.REFUTES, 0.75),
        result("accepted", Verdict.REFUTES, suppressed="baseline"),
        result("true", Verdict.SUPPORTS),
    )
)
INCOMPLETE = TruthfulnessReport(notices=(Notice(message="no answer", fatal=True),))
HOSTILE = "a\r\n::error::b \x00\x1b[2J\uffff ]]> ##[error]c ##vso[task.x]d ##teamcity[message]"


def required(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


TEXT = {"type": "string", "minLength": 1}
CODE_QUALITY = {
    "type": "array",
    "items": required(
        description=TEXT,
        check_name=TEXT,
        fingerprint=TEXT,
        severity={"enum": ["info", "minor", "major", "critical", "blocker"]},
        location=required(
            path=TEXT | {"not": {"pattern": r"^\.?/"}},
            lines=required(begin={"type": "integer", "minimum": 1}),
        ),
    ),
}
"""The fields that GitLab's manual requires under "Code Quality report format"."""


JUNIT = {
    "testsuites": ({"name"}, {"testsuite"}),
    "testsuite": ({"name", "tests", "failures", "errors", "skipped"}, {"testcase", "system-out"}),
    "testcase": ({"name", "classname"}, {"failure", "error", "skipped"}),
    "system-out": (set(), set()),
    **dict.fromkeys(("failure", "error", "skipped"), ({"message", "type"}, set())),
}
"""Attributes and children that Jenkins' `junit-10.xsd` allows for each element."""


def written(name, report):
    return FORMATS[name].create().format(report)


def issues(report):
    listed = json.loads(written("gitlab", report))
    jsonschema.validate(listed, CODE_QUALITY)
    return listed


def cases(report):
    """Each case's file, name and outcome, which the suite's counts must agree with."""
    [suite] = root = ElementTree.fromstring(written("junit", report).encode())
    for element in root.iter():
        attributes, children = JUNIT[element.tag]
        assert set(element.attrib) <= attributes
        assert {child.tag for child in element} <= children
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for count, tag in tags.items():
        assert int(suite.get(count)) == len(list(suite.iter(tag)))
    return [
        (case.get("classname"), case.get("name"), *(outcome.tag for outcome in case))
        for case in suite.iter("testcase")
    ]


def test_a_concise_line_is_a_compiler_s():
    *lines, closing = written("concise", MIXED).splitlines()
    assert lines[0] == "README.md:3:7: error: the code has `other`. [a-rule]"
    found = [re.match(r"(.+):(\d+):(\d+): (error|warning): ", line)[4] for line in lines]
    assert found == ["error", "error", "warning"]
    assert closing.startswith("2 errors, 1 warning in 5 claims: confidence 0.05")


def test_gitlab_gets_each_finding_under_a_fingerprint_of_its_own():
    listed = issues(MIXED)
    assert [issue["severity"] for issue in listed] == ["major", "major", "minor"]
    assert len({issue["fingerprint"] for issue in listed}) == 3
    assert listed[0]["location"] == {"path": "README.md", "lines": {"begin": 3, "end": 3}}
    assert listed[0]["description"] == "the code has `other`. See code.py:9."


def test_a_gitlab_fingerprint_stays_when_lines_move(repo):
    [before] = issues(repo.write({"a.md": "[a](gone.md)\n"}).check())
    [after] = issues(repo.write({"a.md": "Text.\n\n[a](gone.md)\n"}).check())
    assert after["location"] != before["location"]
    assert after["fingerprint"] == before["fingerprint"]


def test_in_junit_only_errors_fail():
    assert cases(MIXED) == [
        ("README.md", "a-rule: gone", "failure"),
        ("README.md", "a-rule: gone (2)", "failure"),
        ("README.md", "a-rule: doubtful", "skipped"),
    ]


def test_a_clean_run_and_an_incomplete_one_differ():
    assert issues(TruthfulnessReport()) == []
    assert [issue["severity"] for issue in issues(INCOMPLETE)] == ["blocker"]
    assert cases(TruthfulnessReport()) == [("doccheck", "no finding is below the threshold")]
    assert cases(INCOMPLETE) == [("doccheck", "the check is complete", "error")]
    assert written("concise", INCOMPLETE).startswith("error: no answer\n")


@pytest.mark.parametrize("text", [HOSTILE, *MARKUP])
def test_quoted_text_stays_text(text):
    report = planted_report(text)
    assert [case[2:] for case in cases(report)] == [("failure",)]
    assert issues(report)[0]["location"]["path"] == text
    assert len(written("concise", report).splitlines()) == 3


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_passes_on_a_command_to_a_ci_runner(name):
    output = written(name, planted_report(HOSTILE))
    assert not re.search(r"##\w*\[|\x1b", output)
