import json
import subprocess
import sys

import pytest
from model_server import claims, found, judgement
from support import PROJECT_ROOT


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
    (tmp_path / "cases.jsonl").write_text(json.dumps(case))

    def run(name, *arguments):
        script = PROJECT_ROOT / "benchmarks" / f"{name}.py"
        command = [sys.executable, script, "cases.jsonl", "--clones", "{name}", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_retrieval(benchmark):
    assert "1 of 1 in the top 5, 1 first" in benchmark("retrieval")


@pytest.mark.parametrize(
    ("abstains_after", "precision"),
    [
        (True, "1.00 (1 of 1), 95% Wilson lower bound 0.21"),
        (False, "0.50 (1 of 2), 95% Wilson lower bound 0.09"),
    ],
)
def test_accuracy_counts_an_alarm_after_the_fix_as_false(
    benchmark, server, abstains_after, precision
):
    server.on("Claims", claims(found("in descending order")), when="descending")
    if abstains_after:
        server.on("Judgement", judgement("NOT_ENOUGH_INFO"), when="descending")
    output = benchmark("model_accuracy", *server.flags())
    assert f"recall     1.00 (1 of 1)\nprecision  {precision}\n" in output
    assert f"tokens     {len(server.calls) * 500:,} in {len(server.calls)} calls" in output
