import pytest
from kiln import EXAMPLE, dead_link

pytestmark = pytest.mark.slow


def rows(output, title):
    table = next(part for part in output.split("\n\n") if part.startswith(title))
    return {name: rest for name, *rest in map(str.split, table.splitlines()[1:])}


def test_claims_are_counted_by_rule_reason_and_excuse(project):
    wrong = EXAMPLE.replace("degrees", "heat")
    project.write({"a.md": f"{dead_link()}\n## Migrating from 1.0\n\n{wrong}"})
    done = project.run("--statistics")
    assert done.returncode == 1
    assert rows(done.stdout, "rule")["broken-link"] == ["1", "0", "0", "1", "0"]
    assert rows(done.stdout, "reason")["excused"] == ["1", "invalid-call", "1"]
    assert list(rows(done.stdout, "excuse").values()) == [["1", "invalid-call", "1"]]


def test_statistics_are_not_mixed_into_data(project):
    assert "--statistics" in project.refusal("--statistics", "--format", "json")
