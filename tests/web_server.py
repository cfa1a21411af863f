"""A search engine and a web site, on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

LOOPBACK = "127.0.0.1/32"


def article(*paragraphs):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        "<html><head><title>Page</title><script>var tracker = 1</script></head><body>"
        f"<nav><a href='/'>Site menu</a></nav><article>{body}</article></body></html>"
    )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, url = self.server, urlsplit(self.path)
        site.requests.append((url.path, self.headers))
        if url.path == "/search" and "/search" not in site.pages:
            site.queries += parse_qs(url.query)["q"]
            hits = [{"url": hit, "content": "A snippet."} for hit in site.hits]
            return self.answer(json.dumps({"results": hits}), content_type="application/json")
        page = site.pages.get(url.path)
        if page is None:
            return self.answer("Not found", status=404)
        # A client that has read enough hangs up.
        with suppress(ConnectionError):
            return page(self) if callable(page) else self.answer(page)

    do_POST = do_GET

    def answer(self, body, status=200, content_type="text/html; charset=utf-8", headers=None):
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        standard = {"Content-Type": content_type, "Content-Length": str(len(data))}
        for name, value in (standard | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class Site(ThreadingHTTPServer):
    """Answers `/search` as SearXNG does, with `hits`, and other paths from `pages`."""

    request_queue_size = 64

    def __init__(self, address, port):
        super().__init__((address, port), _Handler)
        self.url = f"http://{address}:{self.server_port}"
        self.pages, self.hits, self.queries, self.requests = {}, [], [], []

    def publish(self, path, page):
        """`page` is HTML, or a function of the request's handler. Every search finds it."""
        self.pages[path] = page
        self.hits.append(self.url + path)

    @property
    def paths(self):
        return [path for path, _ in self.requests]


@contextmanager
def serve_site(address="127.0.0.1", port=0, tls=None):
    with Site(address, port) as site:
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
