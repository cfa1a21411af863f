"""A scripted model on loopback, which speaks the OpenAI and the Anthropic protocol.

    with ModelServer() as server:
        server.on("Claims", claims(found("returns them in ascending order")))
        server.agree("REFUTES", cite("scores.py", "reverse=True"), wrong_words="ascending")
        repo.run(*server.flags())

A request is known by the name of the form that it asks for (doccheck/llm/replies.py). Forms
with no script get a reply that finds and decides nothing.
"""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from doccheck import EvaluatorConfig

TOKENS_PER_CALL = 500


def found(quote, **fields):
    """A claim, as an extractor's model lists it."""
    plain = {"paragraph": 1, "statement": quote, "kind": "fact", "scope": "", "depends_on": []}
    return {"quote": quote, **plain, "harmful": False, "external": False, "lens": "api", **fields}


def claims(*items):
    return {"claims": list(items)}


def cite(source, quote, shows_link=False):
    return {"source": source, "quote": quote, "shows_link": shows_link}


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
    arrived: float = field(default_factory=time.monotonic)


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
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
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
                return _DEFAULTS[call.form]
            reply = script.replies.pop(0) if len(script.replies) > 1 else script.replies[0]
        return reply(call) if callable(reply) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_anthropic = self.path.endswith("/messages")
        if is_anthropic:
            form, instructions = body["tools"][0]["name"], body["system"]
        else:
            form = body["response_format"]["json_schema"]["name"]
            instructions = body["messages"][0]["content"]
        headers = {name.lower(): value for name, value in self.headers.items()}
        prompt = body["messages"][-1]["content"]
        call = Call(form, body["model"], instructions, prompt, self.path, headers)
        reply = self.server.reply_to(call)
        if reply is HANG:
            self.server.closing.wait()
        elif isinstance(reply, Status):
            error = {"message": reply.message, "type": "error", "code": reply.error_code}
            self._send(reply.code, {"type": "error", "error": error}, reply.headers)
        else:
            self._send(200, (_message if is_anthropic else _completion)(call, reply), {})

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


def _completion(call, reply):
    text = reply if isinstance(reply, Text) else Text(json.dumps(reply))
    message = {"role": "assistant", "content": text.content, "refusal": text.refusal}
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": call.model,
        "choices": [{"index": 0, "message": message, "finish_reason": text.finish_reason}],
        "usage": {
            "prompt_tokens": TOKENS_PER_CALL - 100,
            "completion_tokens": 100,
            "total_tokens": TOKENS_PER_CALL,
        },
    }


def _message(call, reply):
    if isinstance(reply, Text):
        block = {"type": "text", "text": reply.content or reply.refusal}
        stop = "refusal" if reply.refusal else "end_turn"
    else:
        block = {"type": "tool_use", "id": "scripted", "name": call.form, "input": reply}
        stop = "tool_use"
    return {
        "id": "scripted",
        "type": "message",
        "role": "assistant",
        "model": call.model,
        "content": [block],
        "stop_reason": stop,
        "usage": {"input_tokens": TOKENS_PER_CALL - 100, "output_tokens": 100},
    }
