import json
import subprocess
import sys

import pytest
from model_server import claims, found, judgement
from support import PROJECT_ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def benchmark(scores, tmp_path):
    stale = scores.git("rev-parse", "HEAD")
    scores.commit({"README.md": "# Scores\n\nNew.\n\nThe scores are ranked in descending order.\n"})
    case = {
        "id": "order",
        "repo": "some/repo",
        "stale": stale,
        "fixed": scores.git("rev-parse", "HEAD"),
        "path": "README.md",
        "lines": [3, 3],
        "evidence": "scores.py:2",
        "reach": "semantic",
    }
    (tmp_path / "cases.jsonl").write_text(f"{json.dumps(case)}\n" * 2)

    def run(name, *arguments):
        script = PROJECT_ROOT / "benchmarks" / f"{name}.py"
        command = [sys.executable, script, "cases.jsonl", "--clones", "{name}", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_retrieval(benchmark):
    assert "2 of 2 in the top 5, 2 first" in benchmark("retrieval")


def test_a_file_that_the_clone_lacks_is_only_no_evidence(benchmark, scores):
    blob = scores.git("rev-parse", "HEAD:scores.py")
    (scores.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert "0 of 2 in the top 5" in benchmark("retrieval")


@pytest.mark.parametrize("false_alarms", [0, 1])
def test_accuracy_counts_an_alarm_after_the_fix_as_false(benchmark, server, false_alarms):
    server.on("Claims", claims(found("in descending order")), when="descending")
    if not false_alarms:
        server.on("Judgement", judgement("NOT_ENOUGH_INFO"), when="descending")
    output = benchmark("model_accuracy", *server.flags(), "--sample", "1")
    assert f"wrong      1 of 1 refuted\ncorrected  {false_alarms} of 1 refuted\n" in output
    assert f"tokens     {len(server.calls) * 250:,} a passage" in output
