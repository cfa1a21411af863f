"""The example plugin of release 0.1 runs unchanged."""

import csv

import pytest
from compatibility.release import with_plugin

pytestmark = pytest.mark.slow


FILES = {"LICENSE": "MIT License\n", "README.md": "It is released under the Apache license.\n"}


def test_its_rule_finds_the_wrong_license(repo):
    report = repo.commit(FILES).json(env=with_plugin())
    (result,) = report["results"]
    assert report["notices"] == []
    assert (result["rule"], result["level"]) == ("wrong-license", "error")
    assert result["message"] == "the license is MIT"
    assert result["claim"]["span"] == {"line": 1, "column": 26, "end_line": 1, "end_column": 32}
    assert [item["source"] for item in result["evidence"]] == ["LICENSE"]


def test_its_rule_supports_the_right_license(repo):
    report = repo.commit(FILES | {"LICENSE": "Apache License\n"}).json(env=with_plugin())
    assert [result["verdict"] for result in report["results"]] == ["SUPPORTS"]


def test_its_rule_is_explained(repo):
    done = repo.run("explain", "wrong-license", env=with_plugin())
    assert done.returncode == 0, done.stderr
    assert "It is released under the MIT license." in done.stdout


def test_its_workflow_writes_its_own_format(repo):
    repo.commit(FILES)
    done = repo.run("--workflow", "spreadsheet", "--format", "csv", env=with_plugin())
    assert (done.returncode, done.stderr) == (1, "")
    header, (path, rule, truth) = csv.reader(done.stdout.splitlines())
    assert (header, path, rule) == (["file", "rule", "truth"], "README.md", "wrong-license")
    assert float(truth) < 0.2
