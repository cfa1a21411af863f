"""Servers that fail, and keys and requests that must not stray."""

import os
import threading
from pathlib import Path

import pytest
from model_server import HANG, ModelServer, Status, Text, claims, found

import doccheck
from doccheck import DoccheckError, EvaluatorConfig, SingleModelVerifier
from doccheck.llm.access import open_model

pytestmark = pytest.mark.slow


KEY = "sk-test-0123456789abcdef"
PROTOCOLS = pytest.mark.parametrize("model", ["judge", "claude-test"])


def check(repo, server, model="judge", **settings):
    if model.startswith("claude"):
        pytest.importorskip("langchain_anthropic")
    return doccheck.check(root=repo.root, settings=server.settings(model, **settings))


def messages(report):
    return "\n".join(notice.message for notice in report.notices)


@pytest.mark.parametrize(
    ("model", "variable"), [("gpt-test", "OPENAI_API_KEY"), ("claude-test", "ANTHROPIC_API_KEY")]
)
def test_a_model_without_its_key_is_refused(model, variable):
    with pytest.raises(DoccheckError, match=rf"needs a key: set {variable}|doccheck\[anthropic"):
        SingleModelVerifier(model)


def test_a_missing_key_is_exit_2_before_any_work(repo):
    # The repository has no prose, so that nothing could be sent even if this guard broke.
    done = repo.run("--model", "gpt-test", "--output", "report.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert "OPENAI_API_KEY" in done.stderr
    assert not (repo.root / "report.txt").exists()


def test_one_key_is_not_shared_between_two_providers():
    with pytest.raises(DoccheckError, match="OPENAI_API_KEY"):
        open_model("gpt-test", EvaluatorConfig(models=("gpt-test", "claude-test"), api_key=KEY))


@pytest.mark.parametrize(
    "url", ["", "localhost:8080", "http://[", "http://me:hunter2@localhost/v1"]
)
def test_a_bad_base_url_is_refused_and_not_repeated(url):
    with pytest.raises(DoccheckError, match="the base URL") as refusal:
        open_model("judge", EvaluatorConfig(base_url=url))
    assert "hunter2" not in str(refusal.value)


def test_a_401_keeps_the_rules_findings_writes_the_report_and_is_exit_2(scores, server):
    scores.commit({"guide.md": "See [it](gone.md).\n"})
    server.on("*", Status(401, f"Incorrect key {KEY}"))
    variables = {"DOCCHECK_API_KEY": KEY, "DOCCHECK_MODEL_CONCURRENCY": "1", "OPENAI_LOG": "debug"}
    done = scores.run(*server.flags(), "--output", "report.txt", env=variables)
    report = (scores.root / "report.txt").read_text()
    assert (done.returncode, len(server.calls)) == (2, 1)
    assert "error[broken-link]" in report
    assert "error: the model judge never answered: HTTP 401" in report
    assert KEY not in done.stdout + done.stderr + report


@PROTOCOLS
def test_a_429_is_retried_no_sooner_than_the_server_asks(scores, server, model):
    too_many = Status(429, headers={"Retry-After": "2"})
    report = check(scores, server.on("Inferences", too_many, claims()), model)
    first, second = server.asked("Inferences")
    assert second.arrived - first.arrived >= 2
    assert (len(report.findings), report.notices) == (1, ())


@pytest.mark.parametrize(
    "status",
    [Status(429, error_code="insufficient_quota"), Status(429, headers={"Retry-After": "3600"})],
)
def test_a_429_that_waiting_will_not_cure_is_not_retried(scores, server, status):
    report = check(scores, server.on("Claims", status))
    assert len(server.asked("Claims")) == 1
    assert "1 passage unchecked: HTTP 429" in messages(report)


def test_retry_after_in_milliseconds_comes_first(scores, server):
    too_many = Status(429, headers={"retry-after-ms": "1500", "Retry-After": "3600"})
    check(scores, server.on("Inferences", too_many, claims()))
    first, second = server.asked("Inferences")
    assert second.arrived - first.arrived >= 1.5


@pytest.mark.parametrize(
    ("model", "sent"), [("gpt-oss:20b", "max_tokens"), ("gpt-5", "max_completion_tokens")]
)
def test_the_reply_limit_has_the_name_that_the_server_reads(scores, server, model, sent):
    check(scores, server.on("Claims", claims()), model, max_tokens_per_reply=700)
    assert {n: v for n, v in server.calls[0].body.items() if "tokens" in n} == {sent: 700}


def test_the_newest_claude_is_held_to_the_schema(scores, server):
    assert len(check(scores, server, "claude-opus-5-5").findings) == 1
    assert {call.body["output_config"]["format"]["type"] for call in server.calls} == {
        "json_schema"
    }


@pytest.mark.parametrize(("status", "calls"), [(400, 3), (402, 1)])
def test_an_empty_balance_stops_further_requests(scores, server, status, calls):
    scores.commit({f"page{number}.md": "Some more prose.\n" for number in range(5)})
    server.on("*", Status(status, "Your credit balance is too low"))
    report = check(scores, server, "claude-test", model_concurrency=1)
    assert (len(server.calls), report.exit_code) == (calls, 2)


def test_requests_that_are_rejected_each_for_its_own_fault_stop_nothing(scores, server):
    scores.commit({"page.md": "Some more prose.\n"})
    server.on("*", lambda call: Status(400, f"too long: {len(server.calls)}"))
    check(scores, server, model_concurrency=1)
    assert len(server.calls) == 4


@PROTOCOLS
def test_a_500_is_retried_and_then_leaves_the_claim_undecided(scores, server, model):
    report = check(scores, server.on("Entailment", Status(500)), model, model_retries=1)
    assert (len(server.asked("Entailment")), report.exit_code, report.tally.undecided) == (2, 0, 1)
    assert "1 claim unchecked: HTTP 500" in messages(report)


def test_a_server_that_keeps_failing_is_given_up(scores, server):
    scores.commit({f"page{number}.md": "Some more prose.\n" for number in range(5)})
    report = check(scores, server.on("*", Status(503)), model_retries=0, model_concurrency=1)
    assert (len(server.calls), report.exit_code) == (3, 2)
    assert "6 passages unchecked" in messages(report)


@PROTOCOLS
def test_a_hang_times_out(scores, server, model):
    report = check(scores, server.on("*", HANG), model, model_timeout=0.3, model_retries=0)
    assert report.exit_code == 2
    assert f"never answered: {model} gave no reply in 0.3 s" in messages(report)


@pytest.mark.parametrize(
    ("model", "reply", "said"),
    [
        ("judge", Text('{"citations": [{"sou', "length"), "raise `max-tokens-per-reply`"),
        ("judge", Text('{"citations": [{"sou'), "was malformed"),
        ("judge", Text("It looks wrong to me."), "was malformed"),
        ("judge", {"verdict": "REFUTES"}, "was malformed"),
        ("judge", Text(None, refusal="No."), "refused to answer"),
        ("claude-test", Text('{"citations": [{"sou', "length"), "raise `max-tokens-per-reply`"),
        ("gpt-5-codex", Text('{"citations": [{"sou', "length"), "raise `max-tokens-per-reply`"),
        ("gpt-5-codex", Text(None, refusal="No."), "refused to answer"),
        ("claude-test", Text("It looks wrong to me."), "was malformed"),
        ("claude-test", Text(None, refusal="No."), "refused to answer"),
    ],
)
def test_a_bad_reply_leaves_the_claim_undecided(scores, server, model, reply, said):
    report = check(scores, server.on("Judgement", reply), model)
    assert (report.exit_code, report.tally.undecided) == (0, 1)
    assert said in report.results[0].explanation
    assert said in messages(report)


def test_a_key_that_the_server_echoes_reaches_no_report_and_no_cache(scores, server):
    server.on("Claims", claims(found("ranked in ascending order", statement=f"Ranked by {KEY}")))
    server.on("Objection", Status(400, f"bad request from {KEY}"))
    cache = Path(os.environ["DOCCHECK_CACHE_DIR"])
    report = check(scores, server, api_key=KEY, cache_dir=cache)
    stored = b"".join(file.read_bytes() for file in cache.iterdir() if file.is_file())
    assert "bad request from [key]" in messages(report)
    assert b"Ranked by [key]" in stored
    assert KEY.encode() not in stored + report.model_dump_json().encode()


@PROTOCOLS
def test_no_variable_redirects_traces_or_adds_to_a_request(scores, server, model):
    if model.startswith("claude"):
        pytest.importorskip("langchain_anthropic")
    with ModelServer() as decoy:
        places = """OPENAI_BASE_URL OPENAI_API_BASE OPENAI_PROXY ANTHROPIC_BASE_URL
            ANTHROPIC_API_URL ANTHROPIC_PROXY LANGSMITH_GATEWAY LANGSMITH_ENDPOINT
            LANGCHAIN_ENDPOINT HTTP_PROXY http_proxy HTTPS_PROXY ALL_PROXY"""
        private = (
            "OPENAI_API_KEY OPENAI_ORG_ID ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN LANGSMITH_API_KEY"
        )
        variables = {
            **dict.fromkeys(places.split(), decoy.url),
            **dict.fromkeys(private.split(), "private"),
            **dict.fromkeys(
                ["OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"], "X-Own: private"
            ),
            **dict.fromkeys(
                ["LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2", "LANGCHAIN_DEBUG"], "true"
            ),
            **dict.fromkeys(["NO_PROXY", "no_proxy"], ""),
        }
        done = scores.run(*server.flags(model), env=variables)
    assert (decoy.connections, done.stderr) == (0, "")
    assert "1 warning" in done.stdout
    assert not any("private" in str(call.headers) for call in server.calls)


def test_a_redirect_is_not_followed(scores, server):
    with ModelServer() as decoy:
        server.on("*", Status(307, headers={"Location": f"{decoy.url}/chat/completions"}))
        assert check(scores, server).exit_code == 2
    assert decoy.connections == 0


def test_concurrency_is_bounded_and_used(repo, server):
    repo.commit({f"page{number}.md": "Some more prose.\n" for number in range(6)})
    three_at_once, waiting, most = threading.Barrier(3), [], []

    def reply(call):
        waiting.append(call)
        most.append(len(waiting))
        three_at_once.wait(60)
        waiting.pop()
        return claims()

    report = check(repo, server.on("*", reply), model_concurrency=3)
    assert (max(most), report.usage.calls, report.notices) == (3, 12, ())
