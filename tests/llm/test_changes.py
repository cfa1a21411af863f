"""With a change as the scope, models see only what it may have made false."""

import pytest
from model_server import cite, judgement, triage

pytestmark = pytest.mark.slow


GREETING = 'def greet(name):\n    return f"Hello {name}"\n'
RANK = "def rank(scores):\n    return sorted(scores{})\n"


@pytest.fixture
def project(scores, server):
    server.on("Judgement", judgement("NOT_ENOUGH_INFO"))
    server.agree("REFUTES", cite("scores.py", "reverse=True"), when="reverse=True")
    return scores.commit(
        {"greeting.py": GREETING, "greeting.md": "It greets by name.\n\nNo more.\n"}
    )


def read(server):
    return "\n".join(call.prompt for call in server.asked("Claims"))


def findings(repo, server):
    return [text for _, text in repo.findings(changed_since="HEAD", settings=server.settings())]


def test_only_the_edited_paragraph_is_sent(project, server):
    project.write({"greeting.md": "It greets by name.\n\nNothing more.\n"})
    assert findings(project, server) == []
    assert [call.form for call in server.asked("Claims")] == ["Claims"]
    assert "Nothing more" in read(server)
    assert "greets" not in read(server)


def test_a_code_change_answers_for_prose_that_it_made_false(project, server):
    project.commit({"scores.py": RANK.format("")}).write(
        {"scores.py": RANK.format(", reverse=True")}
    )
    assert findings(project, server) == ["ranked in ascending order"]
    assert len(server.asked("Claims")) == 1


def test_an_older_error_is_not_the_changes(project, server):
    project.write({"scores.py": RANK.format(", key=abs, reverse=True")})
    assert findings(project, server) == []
    assert (len(server.asked("Claims")), len(server.asked("Judgement"))) == (1, 4)


def test_an_edited_claim_is_not_judged_at_the_base(project, server):
    project.write({"README.md": "# Scores\n\nAll scores are ranked in ascending order.\n"})
    assert findings(project, server) == ["ranked in ascending order"]
    assert len(server.asked("Judgement")) == 2


def test_a_change_that_no_claim_reaches_costs_nothing(project, server):
    project.write({"other.py": "VALUE = 1\n"})
    assert (findings(project, server), server.calls) == ([], [])


def test_a_docstring_is_not_the_evidence_of_other_prose(project, server):
    project.write({"greeting.py": GREETING.replace(":\n", ':\n    """Says hello."""\n')})
    findings(project, server)
    assert "Says hello" in read(server)
    assert "greets by name" not in read(server)


def test_the_model_is_shown_the_diff_and_may_clear_a_paragraph_in_one_call(project, server):
    project.write({"scores.py": RANK.format(", key=abs, reverse=True")})
    assert findings(project, server.on("Triage", triage())) == []
    (call,) = server.calls
    assert "-    return sorted(scores, reverse=True)\n+    return sorted(scores, key" in call.prompt
    assert ("ranked in ascending" in call.prompt, "greets" in call.prompt) == (True, False)


def test_the_docs_to_reread_come_first(project, server):
    project.commit({"usage.md": "# `rank`\n\nIt puts the least of them first.\n"})
    project.write({"scores.py": RANK.format("")})
    findings(project, server.on("Triage", triage(1)))
    assert ("the least of them" in read(server), "ascending" in read(server)) == (True, False)


def test_the_diff_shows_no_secret_that_the_change_removed(project, server):
    key = "KEY = '''-----BEGIN PRIVATE KEY-----\nCANARYAAAAAAAAAA'''\n"
    project.commit({"scores.py": key + RANK.format("")}).write({"scores.py": RANK.format("")})
    findings(project, server.on("Triage", triage()))
    assert "CANARY" not in server.asked("Triage")[0].prompt


def test_without_screening_a_change_still_answers_for_prose(project, server):
    project.commit({"scores.py": RANK.format("")})
    project.write({"scores.py": RANK.format(", reverse=True")})
    assert project.findings(changed_since="HEAD", settings=server.settings(screening=False))
    assert not server.asked("Triage")
