import pytest
from model_server import cite

pytestmark = pytest.mark.slow


STATEMENT = "The scores are ranked in ascending order."


def restating(server, is_yes_or_no=True):
    reply = {"statement": STATEMENT, "kind": "fact", "is_yes_or_no": is_yes_or_no}
    return server.on("Restatement", reply)


def test_a_question_and_its_statement_share_one_verdict(scores, server):
    flags = restating(server).flags()
    question = scores.run("ask", "Are the scores ranked in ascending order?", *flags)
    server.calls.clear()
    statement = scores.run("ask", STATEMENT, *flags)
    assert (question.returncode, statement.returncode) == (1, 1)
    assert question.stdout.startswith(
        f"{STATEMENT}\nNo (confidence 0.75): the evidence refutes it\n"
    )
    assert "2 |     return sorted(scores, reverse=True)" in question.stdout
    assert question.stdout.splitlines()[:-1] == statement.stdout.splitlines()[:-1]
    assert [call.form for call in server.calls] == ["Restatement"]


def test_yes_is_exit_0(scores, server):
    restating(server).agree("SUPPORTS", cite("scores.py", "sorted(scores"))
    done = scores.run("ask", STATEMENT, *server.flags())
    assert (done.returncode, done.stdout.splitlines()[1][:20]) == (0, "Yes (confidence 0.9)")


def test_an_open_question_is_refused(scores, server):
    done = scores.run("ask", "How are scores ranked?", *restating(server, False).flags())
    assert (done.returncode, len(server.calls)) == (2, 1)
    assert "yes or no" in done.stderr


def test_without_a_model_it_shows_the_evidence_and_decides_nothing(scores):
    done = scores.run("ask", "Are the scores ranked?")
    assert done.returncode == 2
    assert "Undecided: name a model with --model\n ... scores.py:1:1" in done.stdout


def test_without_a_model_it_answers_whether_a_parameter_exists(scores):
    done = scores.run("ask", "Does `scores.rank` take a `reverse` argument?")
    assert (done.returncode, "`rank()` has no parameter `reverse`" in done.stdout) == (1, True)
    assert "1 | def rank(scores):" in done.stdout
