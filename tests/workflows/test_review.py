"""Reviews in a real terminal."""

import json
import os
import select
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest
from model_server import HANG, ModelServer, Status, cite, claims, entailment, found
from support import COMMAND
from workflow_parts import about, command_without, run_without

pytestmark = pytest.mark.slow


pty = pytest.importorskip("pty")

DECISIONS = ".doccheck-decisions.json"
PROMPT = "[s]kip? "
NAMES = ["alpha", "bravo", "charlie", "delta"]
CLAIMS = [f"`{name}` returns its items in ascending order" for name in NAMES]


class Terminal:
    def __init__(self, repo, *arguments, command=COMMAND):
        self._ours, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [*command, *arguments],
            cwd=repo.root,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            # A test runner in the background may have been told to ignore Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def read(self):
        """All that is shown up to the next prompt, or to the end."""
        shown = b""
        while not shown.endswith(PROMPT.encode()):
            assert select.select([self._ours], [], [], 120)[0], shown
            try:
                chunk = os.read(self._ours, 65536)
            except OSError:
                break
            if not chunk:
                break
            shown += chunk
        return shown.decode()

    def answer(self, typed):
        question = self.read()
        assert question.endswith(PROMPT), question
        os.write(self._ours, f"{typed}\n".encode())
        return question

    def stop(self, number):
        """Python overlooks a signal that comes just before it starts to read, until the next."""
        self.process.send_signal(number)
        if not select.select([self._ours], [], [], 30)[0]:
            self.process.send_signal(number)

    def end(self):
        shown = self.read()
        assert not shown.endswith(PROMPT), shown
        return self.process.wait(), shown


def rulings(repo):
    stored = json.loads((repo.root / DECISIONS).read_text())
    assert stored["version"] == 1
    return {decision["text"]: decision["ruling"] for decision in stored["decisions"]}


@pytest.fixture
def model(repo):
    """A model that refutes four claims, and is unsure of each."""
    code = [
        f"def {name}(items):\n    return sorted(items, reverse=True)  # {name}\n" for name in NAMES
    ]
    repo.commit({"README.md": ". ".join(CLAIMS) + ".\n", "sorting.py": "\n\n".join(code)})
    with ModelServer() as server:
        server.on("Claims", claims(*map(found, CLAIMS)))
        for name, claim in zip(NAMES, CLAIMS, strict=True):
            quote = cite("sorting.py", f"reverse=True)  # {name}")
            server.agree("REFUTES", quote, when=about(claim), wrong_words="ascending")
        server.on("Entailment", entailment("contradicts", certainty="unsure"))
        yield server


@pytest.mark.parametrize(
    ("stop", "caching"), [(signal.SIGKILL, ["--no-cache"]), (signal.SIGINT, [])]
)
def test_a_stopped_review_resumes_with_nothing_lost_or_repeated(repo, model, stop, caching):
    options = [*model.flags(), *caching]
    with Terminal(repo, "--review", *options) as terminal:
        first = terminal.answer("a")
        terminal.answer("skip")
        assert "[3/4]" in terminal.read()
        terminal.stop(stop)
        code, shown = terminal.end()
    assert CLAIMS[0] in first
    assert "Evidence: sorting.py:2" in first
    assert (code, "--resume" in shown) == ((130, True) if stop == signal.SIGINT else (-9, False))
    assert rulings(repo) == {CLAIMS[0]: "false"}
    assert repo.git("status", "--porcelain") == f"?? {DECISIONS}"
    calls = len(model.calls)

    with Terminal(repo, "--resume", *options) as terminal:
        assert f"Claim: {CLAIMS[2]}" in terminal.answer("what?")
        terminal.answer("o")
        assert f"Claim: {CLAIMS[3]}" in terminal.answer("overrule")
        code, shown = terminal.end()
    assert (code, "1 error" in shown) == (1, True)
    assert rulings(repo) == {CLAIMS[0]: "false", CLAIMS[2]: "true", CLAIMS[3]: "true"}
    assert len(model.calls) == calls
    assert not list(Path(os.environ["DOCCHECK_CACHE_DIR"], "reviews").iterdir())


def test_a_kill_among_the_model_calls_repeats_only_the_one_in_flight(repo, model):
    model.on("Objection", HANG, {"citations": [], "argument": ""}, when=about(CLAIMS[2]))
    options = [*model.flags(), "--no-cache"]
    with Terminal(repo, "--review", *options) as terminal:
        while len(model.asked("Objection")) < 3:
            assert terminal.process.poll() is None
            time.sleep(0.05)
    with Terminal(repo, "--resume", *options) as terminal:
        assert "[1/4]" in terminal.read()
    forms = Counter(call.form for call in model.calls)
    assert [forms[form] for form in ("Claims", "Judgement", "Entailment", "Objection")] == [
        1,
        8,
        4,
        5,
    ]


def test_what_an_outage_left_unchecked_is_checked_on_resuming(repo, model):
    model.on(
        "Entailment",
        Status(401),
        entailment("contradicts", certainty="unsure"),
        when=about(CLAIMS[3]),
    )
    with Terminal(repo, "--review", *model.flags()) as terminal:
        assert "[1/3]" in terminal.read()
    with Terminal(repo, "--resume", *model.flags()) as terminal:
        assert "[1/4]" in terminal.read()


def test_a_decision_on_a_model_s_verdict_holds_without_the_extra_or_the_cache(repo, model):
    with Terminal(repo, "--review", *model.flags()) as terminal:
        for typed in "asss":
            terminal.answer(typed)
        terminal.end()
    done = run_without(["langgraph"], repo, *model.flags(), "--no-cache")
    assert (done.returncode, "1 error" in done.stdout) == (1, True)


def test_without_a_terminal_nothing_waits(repo, model):
    reading, never_written = os.pipe()
    done = repo.run("--review", *model.flags(), stdin=reading, timeout=120)
    os.close(reading)
    os.close(never_written)
    assert (done.returncode, done.stderr) == (0, "No terminal, so 4 verdicts went unreviewed.\n")


def test_a_missing_extra_is_named(repo):
    with Terminal(repo, "--review", command=command_without(["langgraph"])) as terminal:
        code, shown = terminal.end()
    assert (code, "needs the extra `graph`" in shown) == (2, True)


GUIDE = {"README.md": "See [it](guide.md#usage) and `requests.get`.\n", "guide.md": "# Usages\n"}


def test_rules_alone_ask_nothing_until_the_threshold_is_raised(repo):
    with Terminal(repo.commit(GUIDE), "--review") as terminal:
        code, shown = terminal.end()
    assert (code, "No verdict under 0.6" in shown) == (1, True)


def test_an_overruled_finding_stays_so_until_its_claim_or_evidence_changes(repo):
    with Terminal(repo.commit(GUIDE), "--review", "--review-threshold", "1") as terminal:
        assert "[1/1]" in terminal.answer("o")
        assert terminal.end()[0] == 0
    repo.commit()
    assert run_without(["langgraph"], repo).returncode == 0

    repo.write({name: f"Moved down.\n\n{text}" for name, text in GUIDE.items()})
    assert repo.run().returncode == repo.run("--changed-since", "HEAD").returncode == 0
    assert [result.suppressed for result in repo.check().results if result.refuted] == ["review"]

    repo.write({**GUIDE, "README.md": "See [it](guide.md#usag).\n"})
    assert repo.run().returncode == 1

    done = repo.write({**GUIDE, "guide.md": "# Usage notes\n"}).run()
    assert (done.returncode, "has lapsed" in done.stdout) == (1, True)
    with Terminal(repo, "--review", "--review-threshold", "1") as terminal:
        terminal.answer("o")
        assert terminal.end()[0] == 0
    assert (repo.root / DECISIONS).read_text().count('"ruling"') == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"version": 2}', "upgrade doccheck"), ("<<<<<<<\n=======\n", "merge conflict")],
)
def test_a_decisions_file_that_cannot_be_read_is_named_and_kept(repo, content, message):
    with Terminal(repo.commit({**GUIDE, DECISIONS: content}), "--review") as terminal:
        code, shown = terminal.end()
    assert (code, message in shown) == (2, True)
    assert (repo.root / DECISIONS).read_text() == content
