import asyncio
import gzip
import shutil
import socket
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack

import pytest
from web_server import LOOPBACK, article, serve_site

from doccheck.index.opening import open_project
from doccheck.models import Claim
from doccheck.web.fetching import tls_context
from doccheck.web.gatherer import WebSearchGatherer

CLAIM = Claim(text="Python 3.11 added the tomllib module.")
FACT = "The tomllib module was added in Python 3.11, and parses TOML files into dictionaries."


@pytest.fixture
def site():
    with serve_site() as site:
        yield site


@pytest.fixture
def neighbour(site):
    """A second server of ours on the same port, at an address that is not allowed."""
    with ExitStack() as stack:
        try:
            other = stack.enter_context(serve_site("127.0.0.2", site.server_port))
        except OSError:
            pytest.skip("this system has only one loopback address")
        other.pages["/page"] = article(FACT)
        yield other


def gatherer_for(site, **options):
    return WebSearchGatherer(**{"searxng_url": site.url, "allow": [LOOPBACK], **options})


def gather(gatherer, claim=CLAIM, **context):
    evidence = asyncio.run(gatherer.gather(claim, context))
    return evidence, " ".join(notice.message for notice in context.get("notices", []))


def redirect(to):
    return lambda request: request.answer("", status=302, headers={"Location": to})


@pytest.mark.slow
def test_evidence_is_the_text_of_the_pages_best_first(site):
    site.publish("/weak", article("Python is a programming language that many people like a lot."))
    site.publish("/strong", article(FACT))
    site.publish("/unrelated", article("Bread needs flour, water, salt and a good deal of time."))
    evidence, notices = gather(gatherer_for(site))
    assert [item.source for item in evidence] == [f"{site.url}/strong", f"{site.url}/weak"]
    assert (evidence[0].content, evidence[0].channel) == (FACT, "web")
    assert evidence[0].reliability == 0.4
    assert (site.queries, notices) == ([CLAIM.text], "")


def test_a_long_page_gives_the_passage_that_bears_on_the_claim(site):
    filler = [f"Python paragraph {n} is about some other module entirely." for n in range(400)]
    site.publish("/long", article(*filler[:300], FACT, *filler[300:]))
    (item,), _ = gather(gatherer_for(site))
    assert FACT in item.content
    assert len(item.content) <= 2400


@pytest.mark.slow
def test_pages_are_fetched_at_once_and_no_more_than_asked_for(site):
    all_waiting = threading.Barrier(3, timeout=10)
    for number in range(5):
        site.publish(f"/{number}", lambda r: (all_waiting.wait(), r.answer(article(FACT))))
    evidence, _ = gather(gatherer_for(site, max_results=3))
    assert len(evidence) == 3
    assert sorted(site.paths) == ["/0", "/1", "/2", "/search"]


def test_claims_that_find_one_page_fetch_it_once(site):
    site.publish("/page", article(FACT))
    gatherer = gatherer_for(site)

    async def gather_all():
        claims = [Claim(text=f"tomllib parses {n} files") for n in range(6)]
        return await asyncio.gather(*(gatherer.gather(claim, {}) for claim in claims))

    assert all(asyncio.run(gather_all()))
    assert site.paths.count("/page") == 1


def test_the_claim_of_a_rule_is_never_sent(site):
    assert gather(gatherer_for(site), Claim(text="secret_name", rule="some-rule")) == ([], "")
    assert not site.requests


def test_a_private_page_is_refused_unless_it_is_allowed(site):
    site.publish("/page", article(FACT))
    evidence, notices = gather(gatherer_for(site, allow=[]))
    assert (evidence, site.paths) == ([], ["/search"])
    assert "127.0.0.1 is at a private address" in notices


def test_a_redirect_is_held_against_the_guard(site, neighbour):
    site.publish("/moved", redirect(f"{neighbour.url}/page"))
    evidence, notices = gather(gatherer_for(site))
    assert (evidence, neighbour.requests) == ([], [])
    assert "127.0.0.2 is at a private address" in notices

    evidence, _ = gather(gatherer_for(site, allow=[LOOPBACK, "127.0.0.2"]))
    assert [item.source for item in evidence] == [f"{neighbour.url}/page"]


def test_a_name_is_fetched_from_the_address_that_was_checked(site, neighbour, monkeypatch):
    answers, resolve = ["127.0.0.1"], socket.getaddrinfo

    def changing(host, *arguments, **options):
        if host in ("pages.test", b"pages.test"):
            host = answers.pop() if answers else "127.0.0.2"
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", changing)
    site.pages["/page"] = article(FACT)
    site.hits.append(f"http://pages.test:{site.server_port}/page")
    evidence, _ = gather(gatherer_for(site))
    assert [item.source for item in evidence] == site.hits
    assert site.requests[-1][1]["Host"] == f"pages.test:{site.server_port}"
    assert not neighbour.requests


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not on PATH")
def test_a_certificate_is_held_against_the_name_and_not_the_address(
    site, tmp_path, monkeypatch, request
):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj "
        "/CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    tls_context.cache_clear()
    request.addfinalizer(tls_context.cache_clear)
    with serve_site(tls=tls) as secure:
        secure.pages["/page"] = article(FACT)
        site.hits += [f"https://{h}:{secure.server_port}/page" for h in ("localhost", "127.0.0.1")]
        evidence, notices = gather(gatherer_for(site, allow=[LOOPBACK, "::1"]))
    assert [item.source for item in evidence] == site.hits[:1]
    assert "CERTIFICATE_VERIFY_FAILED" in notices


def trickle(request):
    request.send_response(200)
    request.send_header("Content-Type", "text/html")
    request.end_headers()
    for _ in range(600):
        request.wfile.write(b" ")
        time.sleep(0.1)


def packed(data):
    return lambda request: request.answer(data, headers={"Content-Encoding": "gzip"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (None, "HTTP 404"),
        (lambda request: request.answer("", status=500), "HTTP 500"),
        (lambda request: request.answer(b"%PDF", content_type="application/pdf"), "no text"),
        (lambda request: request.connection.shutdown(socket.SHUT_RDWR), "RemoteProtocolError"),
        (lambda request: request.answer(article(FACT) * 1000), "larger than 50,000 bytes"),
        (packed(gzip.compress(b" " * 5_000_000)), "larger than 50,000 bytes"),
        (packed(b"not gzip"), "decompressing"),
        (redirect("/bad"), "more than 5 redirects"),
        (redirect("about:blank"), "not read"),
        (redirect("http://[broken"), "not read"),
        (trickle, "no whole answer within 3 s"),
    ],
)
def test_a_page_that_cannot_be_had_is_no_evidence_and_spoils_no_other(site, page, reason):
    site.publish("/bad", page)
    site.publish("/good", packed(gzip.compress(article(FACT).encode())))
    evidence, notices = gather(gatherer_for(site, max_bytes=50_000, timeout=3))
    assert [item.source for item in evidence] == [f"{site.url}/good"]
    assert reason in notices


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda request: request.answer("", status=403), "search.formats"),
        (lambda request: request.answer("", status=429), "HTTP 429"),
        ('{"results": [], "unresponsive_engines": [["bing", "timeout"]]}', "did not answer"),
        ("<html>", "not SearXNG's JSON"),
        ('{"results": [1]}', "not SearXNG's JSON"),
    ],
)
def test_a_failed_search_is_reported_and_not_cached(site, answer, reason):
    site.publish("/page", article(FACT))
    site.pages["/search"] = answer
    gatherer = gatherer_for(site)
    evidence, notices = gather(gatherer)
    assert evidence == []
    assert reason in notices
    del site.pages["/search"]
    assert gather(gatherer)[0]


def test_answers_are_cached_until_they_expire(site, repo, monkeypatch):
    site.publish("/page", article(FACT))
    project = open_project(repo.root)
    first = gather(gatherer_for(site), project=project)
    assert gather(gatherer_for(site), project=project) == first
    assert site.paths == ["/search", "/page"]
    assert gather(gatherer_for(site, allow=[]), project=project)[0] == []

    tomorrow = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert gather(gatherer_for(site), project=project) == first
    assert site.paths == ["/search", "/page"] * 2


def test_ddgs_asks_duckduckgo_and_no_other_engine(site, monkeypatch):
    from ddgs.engines import ENGINES

    # ddgs has no setting for the address, so its only engines are two that ask our own server.
    engines = {
        name: type(
            name,
            (ENGINES["text"]["duckduckgo"],),
            {"search_url": f"{site.url}/{name}", "provider": name},
        )
        for name in ("duckduckgo", "another")
    }
    monkeypatch.setitem(ENGINES, "text", engines)
    monkeypatch.delenv("DDGS_PROXY", raising=False)
    site.pages["/page"] = article(FACT)
    site.pages["/duckduckgo"] = (
        f'<div class="body"><h2>tomllib</h2><a href="{site.url}/page">Python 3.11</a></div>'
    )
    evidence, _ = gather(WebSearchGatherer(allow=[LOOPBACK]))
    assert [item.content for item in evidence] == [FACT]
    assert site.paths == ["/duckduckgo", "/page"]
