"""HTTP, limited in size and time, and for pages in where it may connect."""

import asyncio
import socket
import ssl
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache

import httpx

from doccheck.errors import DoccheckError, describe
from doccheck.version import __version__
from doccheck.web.allowed_hosts import AddressGuard

MAX_REDIRECTS = 5
HEADERS = {"User-Agent": f"doccheck/{__version__}", "Accept-Encoding": "gzip"}
TEXT_TYPES = ("text/html", "application/xhtml+xml", "text/plain", "text/markdown")


class WebError(DoccheckError):
    """A search or a page could not be had."""


@dataclass(frozen=True)
class Download:
    url: str
    """Where the redirects ended."""
    body: bytes
    is_html: bool
    charset: str | None


@asynccontextmanager
async def within(seconds: float) -> AsyncIterator[None]:
    """One deadline for all that happens inside, so that a trickle of bytes can't hold a run."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError as error:
        raise WebError(f"no whole answer within {seconds:g} s") from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError, zlib.error) as error:
        raise WebError(describe(error)) from error


@cache
def tls_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def download(url: str, guard: AddressGuard, max_bytes: int) -> Download:
    """A page of text. Each hop is held against the guard."""
    target = httpx.URL(url)
    for _ in range(MAX_REDIRECTS + 1):
        async with _guarded_response(target, guard) as response:
            if response.has_redirect_location:
                target = target.join(response.headers["location"])
                continue
            media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
            if response.is_success and media_type not in TEXT_TYPES:
                raise WebError("it is no text")
            body = await read_body(response, max_bytes)
            return Download(str(target), body, "html" in media_type, response.charset_encoding)
    raise WebError(f"more than {MAX_REDIRECTS} redirects")


async def read_body(response: httpx.Response, max_bytes: int) -> bytes:
    """The limit holds for the unpacked size, which httpx's own decoding would not bound."""
    if not response.is_success:
        raise WebError(f"HTTP {response.status_code}")
    encoding = response.headers.get("content-encoding", "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise WebError("its encoding is not one that was asked for")
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > max_bytes:
            break
    if encoding == "gzip" and len(body) <= max_bytes:
        body = bytearray(zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, max_bytes + 1))
    if len(body) > max_bytes:
        raise WebError(f"it is larger than {max_bytes:,} bytes")
    return bytes(body)


@asynccontextmanager
async def _guarded_response(url: httpx.URL, guard: AddressGuard) -> AsyncIterator[httpx.Response]:
    # A bare transport has no proxy, which would connect where the guard can't see, and no cookies.
    async with httpx.AsyncHTTPTransport(verify=tls_context()) as transport:
        *addresses, last = await _permitted_addresses(url, guard)
        for address in addresses:
            try:
                response = await transport.handle_async_request(_pinned(url, address))
                break
            except httpx.ConnectError:
                continue
        else:
            response = await transport.handle_async_request(_pinned(url, last))
        try:
            yield response
        finally:
            await response.aclose()


async def _permitted_addresses(url: httpx.URL, guard: AddressGuard) -> list[str]:
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise WebError("it is no HTTP address")
    found = await asyncio.get_running_loop().getaddrinfo(
        url.raw_host.decode("ascii"), None, type=socket.SOCK_STREAM
    )
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(map(guard.permits, addresses)):
        raise WebError(f"{url.host} is at a private address, which `web-allow` doesn't list")
    return addresses


def _pinned(url: httpx.URL, address: str) -> httpx.Request:
    """A request to the very address that was checked: a second look-up might give another."""
    return httpx.Request(
        "GET",
        url.copy_with(host=address, userinfo=b""),
        headers={**HEADERS, "Host": url.netloc.decode("ascii")},
        extensions={"sni_hostname": url.raw_host.decode("ascii")},
    )
