"""Searches the web for a claim, and reads the pages that are found."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from doccheck.cache import Cache
from doccheck.config.extras import require_extra
from doccheck.engine.delegation import ignores_rules
from doccheck.errors import DoccheckError, SettingsError
from doccheck.models import Claim, ClaimKind, Evidence, Notice, digest
from doccheck.web.allowed_hosts import AddressGuard
from doccheck.web.reliability import reliability

MAX_QUERY = 300
"""Characters."""
SEARCHES_AT_ONCE = 2
PAGES_AT_ONCE = 8


@dataclass
class _Traffic:
    """The requests of one event loop."""

    loop: asyncio.AbstractEventLoop
    searches: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(SEARCHES_AT_ONCE))
    pages: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(PAGES_AT_ONCE))
    running: dict[str, asyncio.Future[list[str]]] = field(default_factory=dict)
    has_searched: bool = False
    search_failure: str = ""


class WebSearchGatherer:
    """Returns passages from the pages that a search for the claim finds.

    The claim's words go to the search engine. A claim that a rule decides is never sent.

    Args:
        max_results: The most pages to read for one claim.
        searxng_url: A SearXNG server to ask in place of DuckDuckGo.
        allow: Private networks that pages may come from, such as `10.0.0.0/8`.
        timeout: Seconds for one search, or one page with its redirects.
        max_bytes: The largest page to read.
        cache_hours: How long searches and pages are kept.
        only_external: Search only for claims that are marked as about the world.
        dry_run: Note each search that would be made, and make none.
    """

    def __init__(
        self,
        max_results: int = 5,
        *,
        searxng_url: str | None = None,
        allow: Iterable[str] = (),
        timeout: float = 15,
        max_bytes: int = 2_000_000,
        cache_hours: float = 24,
        only_external: bool = False,
        dry_run: bool = False,
    ) -> None:
        require_extra("web", "searching the web")
        if searxng_url and not searxng_url.lower().startswith(("http://", "https://")):
            raise SettingsError("the SearXNG URL must begin with http:// or https://")
        if max_results < 1:
            raise SettingsError("max_results must be at least 1")
        self.max_results = max_results
        self._searxng_url, self._guard = searxng_url, AddressGuard(allow)
        self._timeout, self._max_bytes, self._cache_hours = timeout, max_bytes, cache_hours
        self._only_external, self._dry_run = only_external, dry_run
        self._own_cache = Cache()
        self._traffic: _Traffic | None = None

    @ignores_rules
    async def gather(self, claim: Claim, context: dict[str, Any]) -> list[Evidence]:
        is_wanted = claim.external or not self._only_external
        if claim.rule or claim.kind is ClaimKind.EVALUATIVE or not is_wanted:
            return []
        query = " ".join((claim.statement or claim.text).split())[:MAX_QUERY]
        if self._dry_run:
            _notify(context, f"the web would be searched for: {query}")
            return []
        traffic = self._current_traffic()
        cache = context["project"].cache if "project" in context else self._own_cache
        key = digest("search", self._searxng_url or "", query, str(self.max_results))
        try:
            urls = await self._cached(cache, key, lambda: self._search(query))
        except DoccheckError as error:
            _notify(context, f"a web search failed: {error}")
            traffic.search_failure = str(error)
            return []
        traffic.has_searched = True
        pages = await asyncio.gather(*(self._evidence(url, query, cache, context) for url in urls))
        by_source = {item.source: item for item in pages if item}
        return sorted(by_source.values(), key=lambda item: -item.relevance)

    def closing_notices(self) -> list[Notice]:
        """A run in which every search failed has not done what was asked of it."""
        traffic = self._current_traffic()
        if traffic.has_searched or not traffic.search_failure:
            return []
        return [Notice(message=f"no web search succeeded: {traffic.search_failure}", fatal=True)]

    async def _evidence(
        self, url: str, query: str, cache: Cache, context: dict[str, Any]
    ) -> Evidence | None:
        from doccheck.web.page_text import best_passage

        # A page that one run was allowed to read is not for a run with a stricter guard.
        key = digest("page", url, str(self._max_bytes), *map(str, self._guard.allowed))
        try:
            source, text = await self._cached(cache, key, lambda: self._read(url))
        except DoccheckError as error:
            _notify(context, f"a web page was not read: {error}")
            return None
        passage, overlap = best_passage(text, query)
        if not passage:
            return None
        trust = reliability(source)
        return Evidence(
            source=source,
            content=passage,
            summary=f"a page on {urlsplit(source).hostname}",
            channel="web",
            relevance=round(overlap * trust, 3),
            reliability=trust,
        )

    async def _search(self, query: str) -> list[str]:
        from doccheck.web.fetching import within
        from doccheck.web.search import search_duckduckgo, search_searxng

        async with self._current_traffic().searches, within(self._timeout):
            if self._searxng_url:
                urls = await search_searxng(self._searxng_url, query, self._max_bytes)
            else:
                urls = await search_duckduckgo(query, self.max_results, self._timeout)
        return list(dict.fromkeys(url.partition("#")[0] for url in urls))[: self.max_results]

    async def _read(self, url: str) -> list[str]:
        """The page's final address and its text."""
        from doccheck.web.fetching import download, within
        from doccheck.web.page_text import page_text

        async with self._current_traffic().pages, within(self._timeout):
            page = await download(url, self._guard, self._max_bytes)
        # In this thread: trafilatura shares one lxml parser, which is not safe between threads.
        return [page.url, page_text(page)]

    async def _cached(
        self, cache: Cache, key: str, fetch: Callable[[], Awaitable[list[str]]]
    ) -> list[str]:
        """A fresh answer from the cache, or else from the one request that is made for it."""
        if stored := cache.get(f"web:{key}"):
            fetched_at, answer = json.loads(stored)
            if 0 <= time.time() - fetched_at < self._cache_hours * 3600:
                return list(answer)
        running = self._current_traffic().running
        if key not in running:
            running[key] = asyncio.ensure_future(fetch())
            running[key].add_done_callback(lambda _: running.pop(key))
        answer = await running[key]
        cache.set(f"web:{key}", json.dumps([time.time(), answer]))
        return list(answer)

    def _current_traffic(self) -> _Traffic:
        loop = asyncio.get_running_loop()
        if self._traffic is None or self._traffic.loop is not loop:
            self._traffic = _Traffic(loop)
        return self._traffic


def _notify(context: dict[str, Any], message: str) -> None:
    # With no path and no URL, a fault that recurs is reported once.
    context.setdefault("notices", []).append(Notice(message=message))
