"""The Action with a model, which is a scripted server on loopback."""

from pathlib import Path

import pytest
from action.hub import UPLOAD
from courier import RENAME
from model_server import ModelServer, Status, cite, claims, found

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("action")]

KEY = "sk-not-for-logs"
FORK = "someone/courier"
PROSE = {"docs/guide.md": "# Guide\n\nBy default `send` follows every redirect that it meets.\n"}


@pytest.fixture
def server():
    with ModelServer() as server:
        server.on("Claims", claims(found("follows every redirect")), when="follows every redirect")
        evidence = cite("courier/__init__.py", "follow_redirects=False")
        yield server.agree("REFUTES", evidence, wrong_words="follows every redirect")


def test_a_model_warns_about_the_change_and_its_key_goes_nowhere_else(hub, server):
    hub.add("main", {"docs/older.md": "# Older\n\nEach call to `send` waits for nine seconds.\n"})
    inputs = {"model": "judge", "base-url": server.url, "api-key": KEY}
    outcome = hub.push("main", hub.add("main", PROSE), inputs=inputs)
    assert (outcome.exit_code, outcome.annotated("warning")) == (0, ["docs/guide.md:3"])
    assert {call.headers["authorization"] for call in server.calls} == {f"Bearer {KEY}"}
    assert not any("nine seconds" in call.prompt for call in server.asked("Claims"))
    sarif = Path(outcome.outputs["sarif-file"]).read_text("utf-8")
    assert KEY not in outcome.log + outcome.summary + sarif


@pytest.mark.parametrize(
    "options", [{"inputs": {"model": "judge"}}, {"env": {"DOCCHECK_MODELS": "judge"}}]
)
def test_a_fork_without_the_key_gets_the_rules_and_is_told(hub, options):
    hub.add("topic", RENAME)
    outcome = hub.pull_request(source=FORK, **options)
    assert (outcome.exit_code, outcome.annotated("error")) == (1, ["README.md:8"])
    assert "Only the rules ran" in outcome.said("notice")
    assert "Only the rules ran" in outcome.summary


def test_a_fork_may_use_a_server_that_the_job_runs_itself(hub, server):
    hub.add("topic", PROSE)
    outcome = hub.pull_request(source=FORK, inputs={"model": "judge", "base-url": server.url})
    assert outcome.annotated("warning") == ["docs/guide.md:3"]


def test_a_missing_key_is_an_error_where_secrets_are_given(hub):
    hub.add("topic", PROSE)
    outcome = hub.pull_request(inputs={"model": "judge"})
    assert outcome.exit_code == 2
    assert "API_KEY" in outcome.said("error")


def test_a_model_that_never_answers_leaves_the_findings_but_no_upload(hub, server):
    server.on("*", Status(401))
    hub.add("topic", PROSE, RENAME)
    inputs = {"model": "judge", "base-url": server.url, "api-key": KEY, "upload-sarif": "true"}
    outcome = hub.pull_request(inputs=inputs)
    assert (outcome.exit_code, outcome.annotated("error")) == (2, ["README.md:8"])
    assert outcome.summary.startswith("## doccheck is incomplete")
    assert UPLOAD not in outcome.used
