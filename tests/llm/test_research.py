"""What the exploring model can reach, and what it can't."""

import pytest
from model_server import cite, research

pytestmark = pytest.mark.slow


def sent(server):
    return "\n".join(call.prompt for call in server.calls)


def test_list_search_and_read_lead_to_evidence_that_retrieval_missed(scores, server):
    scores.commit({"lib/knobs.py": "import os\n\nFLIP = True\n"})
    server.on(
        "Research",
        research(("api", "list", ".", 0), ("refuter", "list", "lib/", 0)),
        research(("api", "search", "flip", 0), ("api", "read", "./lib/knobs.py", 2)),
        research(),
    )
    server.agree("REFUTES", cite("lib/knobs.py", "FLIP = True"))
    (finding,) = scores.check(settings=server.settings(screening=False)).findings
    first, second, third = (call.prompt for call in server.asked("Research"))
    assert "knobs" not in first
    assert "list .\nlib/\nscores.py\n" in second
    assert "lib/knobs.py:3: FLIP = True" in third
    assert (finding.evidence[0].source, finding.evidence[0].span.line) == ("lib/knobs.py", 3)


def test_a_lens_that_repeats_itself_has_no_question_left(scores, server):
    scores.check(
        settings=server.on("Research", research(("api", "list", "", 0))).settings(screening=False)
    )
    assert len(server.asked("Research")) == 2


def test_evidence_is_deduplicated_and_capped(scores, server):
    scores.commit({f"rank{n}.py": f"def rank_scores(): return {n}\n" for n in range(9)})
    reads = [("api", "read", "scores.py", line) for line in (2, 1)]
    scores.check(
        settings=server.on("Research", research(*reads), research()).settings(screening=False)
    )
    prompt = server.asked("Judgement")[0].prompt
    assert (prompt.count("source: "), prompt.count("reverse=True")) == (5, 1)


@pytest.mark.parametrize(
    "path",
    [
        ".env.production",
        "deploy/secrets.yaml",
        "server.key",
        "pasted.py",
        "ignored.py",
        "forced.py",
        "link.py",
        "linked/outside.py",
        "../outside/outside.py",
        "{outside}/outside.py",
        ".git/scores",
    ],
)
def test_no_tool_reaches_what_is_not_the_repositorys_own(scores, server, path):
    text = "ranked_scores_ascending = 'CANARY'\n"
    outside = scores.root.parent / "outside"
    private_key = f"{text}KEY = '''-----BEGIN PRIVATE KEY-----\nAAAAAAAAAAAAAAAA'''\n"
    names = [".env.production", "deploy/secrets.yaml", "server.key", "forced.py", ".git/scores"]
    scores.write(
        {**dict.fromkeys([*names, "../outside/outside.py"], text), "pasted.py": private_key}
    )
    (scores.root / "link.py").symlink_to(outside / "outside.py")
    (scores.root / "linked").symlink_to(outside)
    scores.commit().commit({".gitignore": "ignored.py\nforced.py\n", "ignored.py": text})
    path = path.format(outside=outside)
    questions = [("read", path, 1), ("search", "canary", 0), ("list", path.rpartition("/")[0], 0)]
    server.on("Research", research(*(("api", *question) for question in questions)), research())
    scores.check(settings=server.settings(screening=False))
    assert f"read {path}\nNothing." in sent(server)
    assert "CANARY" not in sent(server)
