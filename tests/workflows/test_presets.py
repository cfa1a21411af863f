"""Each preset from the command line, against a model, a search engine and a site on loopback."""

import json

import pytest
from model_server import ModelServer, cite, claims, found
from web_server import LOOPBACK, article, serve_site
from workflow_parts import about, run_without

pytestmark = pytest.mark.slow


ABOUT_CODE = "`ranked` returns the scores in ascending order"
ABOUT_WORLD = "Python 3.9 added the tomllib module"
FACT = "The tomllib module was added in Python 3.11"


@pytest.fixture
def site(monkeypatch):
    with serve_site() as site:
        for number in range(4):
            site.publish(f"/{number}", article(f"{FACT}, and parses TOML files into tables."))
        monkeypatch.setenv("DOCCHECK_SEARXNG_URL", site.url)
        monkeypatch.setenv("DOCCHECK_WEB_ALLOW", LOOPBACK)
        yield site


@pytest.fixture
def model(site, repo):
    repo.commit(
        {
            "README.md": f"{ABOUT_CODE}. {ABOUT_WORLD}.\n\nSee the [guide](gone.md).\n",
            "scores.py": "def ranked(scores):\n    return sorted(scores, reverse=True)\n",
        }
    )
    with ModelServer() as server:
        server.on("Claims", claims(found(ABOUT_CODE), found(ABOUT_WORLD, external=True)))
        server.agree(
            "REFUTES",
            cite("scores.py", "reverse=True"),
            when=about(ABOUT_CODE),
            wrong_words="ascending",
        )
        server.agree(
            "REFUTES", cite(site.hits[0], FACT), when=about(ABOUT_WORLD), wrong_words="3.9"
        )
        yield server


def findings(report):
    return {
        result["claim"]["text"]: [item["channel"] for item in result["evidence"]][:1]
        for result in report["results"]
        if result["level"] and result["rule"] == "contradicted-statement"
    }


CODE, WEB = {ABOUT_CODE: ["code"]}, {ABOUT_WORLD: ["web"]}


@pytest.mark.parametrize(
    ("options", "expected", "searches", "pages", "judges", "reports"),
    [
        ("--workflow internal", CODE, 0, 0, "ab", ".json .md .sarif"),
        ("--workflow quick", WEB, 2, 2, "a", ".json"),
        ("--workflow external", WEB, 2, 4, "ab", ".json .md"),
        ("--workflow full", CODE | WEB, 2, 4, "ab", ".html .json .md"),
        ("--mode both", CODE | WEB, 1, 4, "ab", ".html .json .md"),
    ],
)
def test_a_preset_runs(
    repo, site, model, tmp_path, options, expected, searches, pages, judges, reports
):
    done = repo.run(*options.split(), *model.flags("a", "b"), "--output", f"{tmp_path}/out/")
    assert done.returncode == int(ABOUT_CODE in expected), done.stdout + done.stderr
    assert " ".join(sorted(file.suffix for file in (tmp_path / "out").iterdir())) == reports
    assert findings(json.loads((tmp_path / "out/report.json").read_text())) == expected
    assert (len(site.queries), len(site.paths) - len(site.queries)) == (searches, pages)
    assert {call.model for call in model.asked("Judgement")} == set(judges)
    lenses = ("basics", "installing", "api", "configuring", "security")
    assert all(lens in model.asked("Claims")[0].instructions for lens in lenses)
    assert model.asked("Objection")


def test_both_sends_each_claim_one_way_only(repo, site, model):
    repo.json("--mode", "both", *model.flags())
    assert site.queries == [ABOUT_WORLD]
    assert not any(FACT in call.prompt and "reverse=True" in call.prompt for call in model.calls)


def test_a_second_run_asks_nobody(repo, site, model):
    first = repo.json("--workflow", "full", *model.flags())
    sent = len(site.requests), len(model.calls)
    assert repo.json("--workflow", "full", *model.flags())["results"] == first["results"]
    assert (len(site.requests), len(model.calls)) == sent


def test_private_pages_are_no_evidence_by_default(repo, site, model, monkeypatch):
    monkeypatch.delenv("DOCCHECK_WEB_ALLOW")
    done = repo.run("--mode", "external", *model.flags())
    assert (done.returncode, set(site.paths)) == (0, {"/search"})
    assert "127.0.0.1 is at a private address" in done.stdout
    assert not model.asked("Judgement")


def test_a_search_engine_that_never_answers_is_no_success(repo, site, model):
    site.pages["/search"] = lambda request: request.answer("", status=500)
    done = repo.run("--mode", "both", *model.flags())
    assert done.returncode == 2
    assert "no web search succeeded: HTTP 500" in done.stdout
    assert "error[broken-link]" in done.stdout


def test_a_dry_run_searches_nothing(repo, site, model):
    done = repo.run("--mode", "external", "--dry-run", *model.flags())
    assert f"the web would be searched for: {ABOUT_WORLD}" in done.stdout
    assert (site.requests, model.calls) == ([], [])


@pytest.mark.parametrize(
    "setting",
    ['workflow = "full"', 'searxng-url = "http://127.0.0.1"', 'web-allow = ["10.0.0.0/8"]'],
)
def test_the_repository_cannot_turn_on_or_steer_the_web(repo, setting):
    done = repo.commit({"doccheck.toml": setting}).run()
    assert (done.returncode, "can't be set from the repository" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--workflow fast", "there are: both, external, full, internal, quick"),
        ("--workflow quick", "needs a model"),
        ("--workflow quick --mode both", "--mode is short for --workflow"),
        ("--format csv", "there are: text, concise, sarif, json"),
        ("--output report.csv", "cannot tell the format of report.csv"),
    ],
)
def test_a_wrong_choice_is_one_line(repo, site, options, message):
    done = repo.run(*options.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_missing_extra_is_named(repo, model):
    done = run_without(["trafilatura"], repo, "--mode", "external", *model.flags())
    assert (done.returncode, "needs the extra `web`" in done.stderr) == (2, True)
    assert not model.calls


def test_the_default_run_needs_none_of_the_heavy_libraries(repo):
    repo.commit({"README.md": "[gone](gone.md)"})
    heavy = "langgraph langchain_core langchain_openai jinja2 httpx ddgs trafilatura sarif_om"
    done = run_without(heavy.split(), repo)
    assert (done.returncode, done.stderr) == (1, "")
