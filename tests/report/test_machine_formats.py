"""SARIF, JSON and GitHub's annotations."""

import json
from urllib.parse import unquote

import jsonschema
import pytest
from support import PROJECT_ROOT

from doccheck.models import (
    Claim,
    Evidence,
    Lookup,
    Notice,
    RuleHelp,
    Skipped,
    Span,
    TruthfulnessReport,
    Usage,
    Verdict,
    VerificationResult,
    Vote,
)
from doccheck.report import sarif
from doccheck.report.github import GithubFormatter
from doccheck.report.json import JsonFormatter

SCHEMA = json.loads((PROJECT_ROOT / "fixtures/sarif/sarif-schema-2.1.0.json").read_bytes())
CODE = Evidence(
    source="pkg/api.py",
    content="def get(url, follow):",
    span=Span(7, 5, 7, 8),
    status=Lookup.ABSENT,
    summary="`get` takes no `redirects`",
)
HOSTILE = "100% {0} [a](1)\r\n::error::x ##[error]y \x1b[31m\x9b"


def finding(path="README.md", line=3, text="redirects", **fields):
    claim = Claim(text=text, source_path=path, span=Span(line, 10, line, 19), rule="invalid-call")
    usual = {
        "claim": claim,
        "verdict": Verdict.REFUTES,
        "confidence": 0.95,
        "explanation": CODE.summary,
        "evidence": (CODE,),
    }
    return VerificationResult(**usual | fields)


def sarif_run(*results, **fields):
    log = json.loads(sarif.SarifFormatter().format(TruthfulnessReport(results=results, **fields)))
    jsonschema.Draft4Validator(SCHEMA).validate(log)
    assert log["$schema"] == SCHEMA["id"]
    return log["runs"][0]


def as_json(*results, **fields):
    return json.loads(JsonFormatter().format(TruthfulnessReport(results=results, **fields)))


def commands(*results, **fields):
    return GithubFormatter().format(TruthfulnessReport(results=results, **fields)).splitlines()


def fingerprints(*results):
    return [r["partialFingerprints"][sarif.FINGERPRINT_KEY] for r in sarif_run(*results)["results"]]


def test_sarif_shows_both_sides_and_the_fix():
    [result] = sarif_run(finding(hint="did you mean `follow`?", fix="follow"))["results"]
    region = {"startLine": 3, "startColumn": 10, "endLine": 3, "endColumn": 19}
    assert (result["ruleId"], result["level"]) == ("invalid-call", "error")
    assert result["message"]["text"] == (
        "`get` takes no `redirects`. Hint: did you mean `follow`? See [pkg/api.py](1)."
    )
    assert result["locations"][0]["physicalLocation"]["region"] == region
    [related] = result["relatedLocations"]
    assert related["id"] == 1
    assert related["physicalLocation"]["artifactLocation"]["uri"] == "pkg/api.py"
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "follow"}}
    ]


def test_sarif_lists_only_findings_each_with_its_level():
    run = sarif_run(
        finding(confidence=0.75),
        finding(suppressed="baseline"),
        finding(verdict=Verdict.SUPPORTS),
        finding(contested=True),
    )
    assert [result["level"] for result in run["results"]] == ["warning"]


def test_a_clean_sarif_run_has_the_empty_lists_that_close_old_alerts():
    run = sarif_run()
    assert run["results"] == run["tool"]["driver"]["rules"] == []
    assert run["columnKind"] == "unicodeCodePoints"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"commit": "0123456789abcdef"}, "See pkg/api.py, before 01234567."),
        ({"commit": ""}, "See pkg/api.py, before this change."),
        ({"source": "https://example.org/a"}, "See https://example.org/a."),
    ],
)
def test_evidence_outside_the_head_is_no_sarif_location(change, words):
    [result] = sarif_run(finding(evidence=(CODE.model_copy(update=change),)))["results"]
    assert "relatedLocations" not in result
    assert result["message"]["text"].endswith(words)


def test_repeated_evidence_is_one_related_location():
    assert len(sarif_run(finding(evidence=(CODE, CODE)))["results"][0]["relatedLocations"]) == 1


def test_fingerprints_survive_moved_lines_and_tell_twins_apart():
    before = fingerprints(finding(line=3), finding(line=9), finding(text="other"))
    assert before == fingerprints(finding(line=30), finding(line=90), finding(text="other"))
    assert len(set(before)) == 3


def test_every_sarif_rule_has_help_within_the_limits():
    wordy = RuleHelp(id="wordy", summary="{" * 2000, explanation="word " * 1000)
    run = sarif_run(finding(claim=Claim(text="It is fast.", source_path="a.md")), rules=(wordy,))
    rules, [result] = run["tool"]["driver"]["rules"], run["results"]
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == "contradicted-statement"
    assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == 1
    for rule in rules:
        assert rule["help"]["text"]
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024


def test_sarif_quotes_paths_placeholders_and_links():
    code = CODE.model_copy(update={"source": "app/[id].py"})
    found = finding("d:ocs/é #1.md", explanation="`{0}` in [a](1)", evidence=(code,))
    [result] = sarif_run(found)["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri == "d%3Aocs/%C3%A9%20%231.md"
    assert result["message"]["text"] == r"`{{0}}` in \[a\](1). See [app/\[id\].py](1)."


def test_past_the_limit_sarif_keeps_the_errors_and_says_so(monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 2)
    run = sarif_run(finding(confidence=0.75), finding(confidence=0.75), finding())
    assert [result["level"] for result in run["results"]] == ["error", "warning"]
    assert "left out" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_notices_are_sarif_notifications():
    [invocation] = sarif_run(
        notices=(Notice(message="can't be parsed", path="a.py"), Notice(message="x", fatal=True)),
        skipped=(Skipped(reason="unsupported", where=".rst", files=2),),
    )["invocations"]
    assert invocation["executionSuccessful"] is False
    assert [
        (n["level"], n["message"]["text"]) for n in invocation["toolExecutionNotifications"]
    ] == [
        ("warning", "a.py: can't be parsed"),
        ("error", "x"),
        ("note", "2 .rst files not checked"),
    ]


def test_json_has_levels_a_summary_votes_and_usage():
    vote = Vote(model="m", verdict=Verdict.REFUTES, confidence=0.9)
    report = as_json(
        finding(votes=(vote,)),
        finding(confidence=0.75),
        finding(suppressed="comment"),
        finding(verdict=Verdict.SUPPORTS),
        finding(verdict=Verdict.NOT_ENOUGH_INFO),
        usage=Usage(calls=2, tokens=50),
    )
    assert report["format_version"] == 1
    assert [r["level"] for r in report["results"]] == ["error", "warning", None, None, None]
    counts = {"errors": 1, "warnings": 1, "suppressed": 1, "claims": 5, "undecided": 1}
    assert report["summary"].items() >= (counts | {"confidence": 0.05, "passed": False}).items()
    first = report["results"][0]
    assert first["claim"]["span"] == {"line": 3, "column": 10, "end_line": 3, "end_column": 19}
    assert "payload" not in first["claim"]
    assert first["votes"][0]["model"] == "m"
    assert report["usage"] == {"calls": 2, "cached_calls": 0, "tokens": 50}


def test_json_says_how_each_section_stands():
    claim = Claim(text="get", source_path="API.md", section="Usage")
    report = as_json(finding(claim=claim, verdict=Verdict.SUPPORTS, reviewed=True), finding())
    assert [(s["path"], s["title"], s["status"], s["confidence"]) for s in report["sections"]] == [
        ("API.md", "Usage", "vetted", 0.95),
        ("README.md", None, "refuted", 0.05),
    ]
    assert [result["reviewed"] for result in report["results"]] == [True, False]


def test_json_keeps_hostile_text_and_is_safe_to_print():
    text = JsonFormatter().format(TruthfulnessReport(results=(finding(text=HOSTILE),)))
    assert json.loads(text)["results"][0]["claim"]["text"] == HOSTILE
    assert "##[" not in text
    assert text.replace("\n", "").isprintable()


def test_an_annotation_shows_both_sides():
    assert commands(finding()) == [
        "::error file=README.md,line=3,endLine=3,col=10,endColumn=18,title=doccheck (invalid-call)"
        "::README.md:3: `get` takes no `redirects`.%0ASee pkg/api.py:7%0A  | def get(url, follow):",
        "1 error, 0 warnings in 1 claim: confidence 0.05, below the threshold of 0.2.",
    ]


def test_errors_are_annotated_before_warnings_and_the_limit_is_named():
    lines = commands(*[finding(confidence=0.75)] * 11, finding(), notices=(Notice(message="n"),))
    assert [line.split()[0] for line in lines[:13]] == ["::error", *["::warning"] * 11, "::notice"]
    assert "only the first 10" in lines[13]


def test_no_text_breaks_out_of_an_annotation():
    code = CODE.model_copy(update={"content": HOSTILE})
    line, _ = commands(finding("a,b::c%\n.md", explanation=HOSTILE, evidence=(code,)))
    assert line.startswith("::error file=a%2Cb%3A%3Ac%25%0A.md,line=3,")
    assert "100%25" in line
    assert "##[" not in line
    assert line.isprintable()


def test_a_long_annotation_is_cut_to_the_limit():
    line, _ = commands(finding(explanation="%" * 5000))
    assert len(unquote(line.split("::")[2])) == 4096


@pytest.mark.slow
def test_the_command_line_writes_each_format(repo):
    repo.commit({"README.md": "<!-- doccheck: ignore[unused-suppression, nonsense] -->\nText.\n"})
    done = repo.run("--format", "github", "--output", "../r.sarif", "--output", "../r.json")
    assert done.stdout.startswith("::warning file=README.md,line=1,")
    log = json.loads((repo.root.parent / "r.sarif").read_bytes())
    jsonschema.Draft4Validator(SCHEMA).validate(log)
    report = json.loads((repo.root.parent / "r.json").read_bytes())
    assert len(log["runs"][0]["results"]) == report["summary"]["warnings"] > 0
    assert str(repo.root) not in json.dumps([log, report])
