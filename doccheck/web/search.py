"""Turns a query into the addresses of pages."""

import asyncio
import json

import httpx

from doccheck.web.fetching import HEADERS, WebError, read_body, tls_context

_BACKEND = "duckduckgo"


async def search_searxng(base_url: str, query: str, max_bytes: int) -> list[str]:
    """The user named this server, so the address guard doesn't apply to it."""
    endpoint = base_url.rstrip("/").removesuffix("/search") + "/search"
    async with (
        httpx.AsyncClient(verify=tls_context(), headers=HEADERS, timeout=None) as client,
        client.stream("GET", endpoint, params={"q": query, "format": "json"}) as response,
    ):
        if response.status_code == httpx.codes.FORBIDDEN:
            raise WebError("HTTP 403; SearXNG needs `json` among its `search.formats`")
        body = await read_body(response, max_bytes)
    try:
        answer = json.loads(body)
        urls = [hit["url"] for hit in answer["results"] if isinstance(hit["url"], str)]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise WebError("the answer is not SearXNG's JSON") from error
    if not urls and answer.get("unresponsive_engines"):
        raise WebError("SearXNG found nothing, and some of its engines did not answer")
    return urls


async def search_duckduckgo(query: str, count: int, timeout: float) -> list[str]:
    from ddgs import DDGS
    from ddgs.engines import ENGINES
    from ddgs.exceptions import DDGSException

    # Given a backend that it doesn't have, ddgs sends the query to several other engines.
    if _BACKEND not in ENGINES["text"]:
        raise WebError("this version of ddgs can't search DuckDuckGo; set `searxng-url`")
    engine = DDGS(timeout=max(1, round(timeout)))
    try:
        hits = await asyncio.to_thread(engine.text, query, max_results=count, backend=_BACKEND)
    except DDGSException as error:
        # ddgs can't tell an empty result from a refusal, so neither is taken for an answer.
        raise WebError("DuckDuckGo gave no results; it may be limiting requests") from error
    return [hit["href"] for hit in hits if hit.get("href")]
