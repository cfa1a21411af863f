"""A scripted model on loopback, which speaks the OpenAI and the Anthropic protocol.

    with ModelServer() as server:
        server.on("Claims", claims(found("returns them in ascending order")))
        server.agree("REFUTES", cite("scores.py", "reverse=True"), wrong_words="ascending")
        repo.run(*server.flags())

A request is known by the name of the form that it asks for (doccheck/llm/replies.py). Forms
with no script get a reply that finds and decides nothing, and that leaves every claim and paragraph
to the judges.
"""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from doccheck import EvaluatorConfig

TOKENS_PER_CALL = 500
_FENCED = r"\n(?P<fence>`{3,})\n((?s:.*?))\n(?P=fence)$"


def found(quote, **fields):
    """A claim, as an extractor's model lists it."""
    plain = {"paragraph": 1, "statement": quote, "kind": "fact", "scope": "", "depends_on": []}
    return {"quote": quote, **plain, "harmful": False, "external": False, "lens": "api", **fields}


def claims(*items):
    return {"claims": list(items)}


def cite(source, quote, shows_link=False):
    """The server turns it into the numbers that these words have in the request."""
    return {"source": source, "quote": quote, "shows_link": shows_link}


def screening(*answers, questions=()):
    """Each answer is (verdict, *citations), and each question (tool, target, line)."""
    return {
        "answers": [
            {"claim": number, "citations": citations, "explanation": "", "verdict": verdict}
            for number, (verdict, *citations) in enumerate(answers, 1)
        ],
        "questions": [dict(zip(("tool", "target", "line"), q, strict=True)) for q in questions],
    }


def triage(*paragraphs):
    return {"reasoning": "", "paragraphs": list(paragraphs)}


def judgement(verdict, *citations, **fields):
    return {
        "citations": list(citations),
        "explanation": f"the evidence {verdict.lower()} it",
        "verdict": verdict,
        "wrong_words": "",
        "rests_on_absence": False,
        "within_scope": True,
        "certainty": "certain",
        **fields,
    }


def entailment(relation, shows_link=False, certainty="certain"):
    return {"reasoning": "", "relation": relation, "shows_link": shows_link, "certainty": certainty}


def objection(argument, *citations):
    return {"citations": list(citations), "argument": argument}


def research(*questions):
    """Each question is (lens, tool, target, line)."""
    names = ("lens", "tool", "target", "line")
    return {"questions": [dict(zip(names, question, strict=True)) for question in questions]}


@dataclass
class Status:
    """An HTTP error, or a redirect."""

    code: int
    message: str = "scripted"
    headers: dict = field(default_factory=dict)
    error_code: str | None = None


@dataclass
class Text:
    """A reply that is not the form."""

    content: str | None
    finish_reason: str = "stop"
    refusal: str | None = None


HANG = object()
"""No reply until the server closes."""

_DEFAULTS = {
    "Claims": claims(),
    "Triplets": claims(),
    "Inferences": claims(),
    "Triage": triage(*range(1, 100)),
    "Screening": lambda call: screening(*[("SUSPECT",)] * len(call.claims)),
    "Research": research(),
    "Judgement": judgement("NOT_ENOUGH_INFO"),
    "Corroboration": judgement("NOT_ENOUGH_INFO"),
    "Entailment": entailment("neutral"),
    "Objection": objection(""),
}


@dataclass
class Call:
    form: str
    model: str
    instructions: str
    prompt: str
    path: str
    headers: dict
    body: dict
    arrived: float = field(default_factory=time.monotonic)

    @property
    def claims(self):
        """Those that a screening asks about."""
        return [text for _, text in re.findall(rf"^Claim \d+ .*{_FENCED}", self.prompt, re.M)]

    def numbered(self, reply):
        """The reply, with numbers in place of each `cite`."""
        if isinstance(reply, list):
            return [self.numbered(item) for item in reply]
        if not isinstance(reply, dict):
            return reply
        if "source" in reply:
            return self._citation(**reply)
        return {name: self.numbered(value) for name, value in reply.items()}

    def _citation(self, source, quote, shows_link):
        excerpts = rf"^Excerpt (\d+) .*source: {re.escape(source)}{_FENCED}"
        numbers = 0, 0, 0
        for number, _, shown in reversed(re.findall(excerpts, self.prompt, re.M)):
            text = re.sub(r"(?m)^\d+\|", "", shown)
            if match := re.search(r"\s+".join(map(re.escape, quote.split())), text):
                numbers = int(number), *(text.count("\n", 0, end) + 1 for end in match.span())
        names = "excerpt", "first_line", "last_line"
        return {**dict(zip(names, numbers, strict=True)), "shows_link": shows_link}


@dataclass
class _Script:
    form: str
    replies: list
    when: str
    model: str | None

    def takes(self, call):
        is_for_it = self.form in (call.form, "*") and self.model in (call.model, None)
        return is_for_it and self.when in call.prompt


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, counts_characters=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.counts_characters = counts_characters
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.calls = []
        self.connections = 0
        self.closing = threading.Event()
        self._scripts = []
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def on(self, form, *replies, when="", model=None):
        """Gives the replies in turn, and the last from then on. Later scripts win.

        `form` may be `*`, `when` is text that the prompt must hold, and a reply may be a
        function of the call.
        """
        self._scripts.insert(0, _Script(form, list(replies), when, model))
        return self

    def agree(self, verdict, *citations, when="", **fields):
        """Every judge gives this verdict, and the check of its quotes bears it out."""
        relation = "entails" if verdict == "SUPPORTS" else "contradicts"
        self.on("Judgement", judgement(verdict, *citations, **fields), when=when)
        return self.on("Entailment", entailment(relation, shows_link=True), when=when)

    def flags(self, *models):
        named = [part for model in models or ["judge"] for part in ("--model", model)]
        return [*named, "--base-url", self.url]

    def settings(self, *models, **others):
        return EvaluatorConfig(models=models or ("judge",), base_url=self.url, **others)

    def asked(self, form):
        return [call for call in self.calls if call.form == form]

    def reply_to(self, call):
        with self._lock:
            self.calls.append(call)
            script = next((script for script in self._scripts if script.takes(call)), None)
            if script is None:
                reply = _DEFAULTS[call.form]
            else:
                reply = script.replies.pop(0) if len(script.replies) > 1 else script.replies[0]
        return call.numbered(reply(call) if callable(reply) else reply)

    def tokens(self, call, reply):
        if not self.counts_characters:
            return TOKENS_PER_CALL
        schema = json.dumps(call.body["response_format"], separators=(",", ":"))
        return len(f"{schema}{call.instructions}{call.prompt}{reply.content}") // 4


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/messages"):
            form, instructions = body["output_config"]["format"]["schema"]["title"], body["system"]
        elif self.path.endswith("/responses"):
            form, instructions = body["text"]["format"]["name"], body["input"][0]["content"]
        else:
            form = body["response_format"]["json_schema"]["name"]
            instructions = body["messages"][0]["content"]
        headers = {name.lower(): value for name, value in self.headers.items()}
        prompt = (body.get("messages") or body["input"])[-1]["content"]
        call = Call(form, body["model"], instructions, prompt, self.path, headers, body)
        reply = self.server.reply_to(call)
        if reply is HANG:
            self.server.closing.wait()
        elif isinstance(reply, Status):
            error = {"message": reply.message, "type": "error", "code": reply.error_code}
            self._send(reply.code, {"type": "error", "error": error}, reply.headers)
        else:
            text = reply if isinstance(reply, Text) else Text(json.dumps(reply))
            shape = _SHAPES[self.path.rpartition("/")[2]]
            self._send(200, shape(call, text, self.server.tokens(call, text)), {})

    def _send(self, code, body, headers):
        data = json.dumps(body).encode()
        with suppress(ConnectionError):
            self.send_response(code)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


def _completion(call, text, tokens):
    message = {"role": "assistant", "content": text.content, "refusal": text.refusal}
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": call.model,
        "choices": [{"index": 0, "message": message, "finish_reason": text.finish_reason}],
        "usage": {"prompt_tokens": tokens - 100, "completion_tokens": 100, "total_tokens": tokens},
    }


def _response(call, text, tokens):
    is_cut_off = text.finish_reason == "length"
    block = {"type": "output_text", "text": text.content, "annotations": []}
    block = {"type": "refusal", "refusal": text.refusal} if text.refusal else block
    return {
        "id": "scripted",
        "object": "response",
        "created_at": 0,
        "model": call.model,
        "status": "incomplete" if is_cut_off else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if is_cut_off else None,
        "output": [{"type": "message", "id": "scripted", "role": "assistant", "content": [block]}],
        "usage": {"input_tokens": tokens - 100, "output_tokens": 100, "total_tokens": tokens},
    }


def _message(call, text, tokens):
    stop = "max_tokens" if text.finish_reason == "length" else "end_turn"
    return {
        "id": "scripted",
        "type": "message",
        "role": "assistant",
        "model": call.model,
        "content": [{"type": "text", "text": text.content or text.refusal}],
        "stop_reason": "refusal" if text.refusal else stop,
        "usage": {"input_tokens": tokens - 100, "output_tokens": 100},
    }


_SHAPES = {"completions": _completion, "responses": _response, "messages": _message}
