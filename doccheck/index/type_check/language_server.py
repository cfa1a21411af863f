"""Talks to ty's language server, which unlike its command line tells where a name is defined."""

import json
import os
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from doccheck.errors import ToolError

TIMEOUT = 300
"""Seconds for one batch."""
_ERROR_MESSAGE = 1
_CAPABILITIES = {
    "general": {"positionEncodings": ["utf-32"]},
    "textDocument": {"diagnostic": {}, "publishDiagnostics": {"relatedInformation": True}},
}


class LanguageServer:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._last_id = 0

    def notify(self, method: str, params: object) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, params: object) -> Any:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        self._requests.flush()
        while "method" in (message := self._receive()):
            shown = message["params"] if message["method"] == "window/showMessage" else {}
            if shown.get("type") == _ERROR_MESSAGE:
                raise ToolError(f"ty failed: {shown['message']}")
        if "error" in message:
            raise ToolError(f"ty failed: {message['error']['message']}")
        return message["result"]

    def _send(self, message: dict[str, object]) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._requests.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def _receive(self) -> Any:
        headers = {}
        while line := self._replies.readline().strip():
            name, _, value = line.partition(b": ")
            headers[name] = value
        try:
            return json.loads(self._replies.read(int(headers[b"Content-Length"])))
        except (KeyError, ValueError) as error:
            raise ToolError("ty stopped without an answer") from error


@contextmanager
def running_ty(folder: Path, settings: Path) -> Iterator[LanguageServer]:
    """A server that sees `folder`, and nothing of the user's settings or environments."""
    from ty import find_ty_bin

    environment = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    process = subprocess.Popen(
        [find_ty_bin(), "server"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env={**environment, "XDG_CACHE_HOME": str(folder / "cache")},
    )
    assert process.stdin and process.stdout
    watchdog = threading.Timer(TIMEOUT, process.kill)
    try:
        watchdog.start()
        server = LanguageServer(process.stdin, process.stdout)
        server.request(
            "initialize",
            {
                "capabilities": _CAPABILITIES,
                "workspaceFolders": [{"uri": folder.as_uri(), "name": "examples"}],
                "initializationOptions": {"configurationFile": str(settings), "logLevel": "error"},
            },
        )
        server.notify("initialized", {})
        yield server
    finally:
        watchdog.cancel()
        process.kill()
        # What was not yet sent has nowhere to go.
        with suppress(OSError), process:
            pass
