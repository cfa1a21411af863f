"""Sends one request through langchain. This module is slow to import, so it loads on first use."""

import asyncio
import os
import re
import ssl
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from typing import Any

import tenacity
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langsmith import tracing_context
from pydantic import BaseModel, SecretStr, ValidationError

from doccheck.llm.access import Model
from doccheck.llm.ledger import (
    CutOffError,
    LockedOutError,
    OutageError,
    RejectedError,
    UnansweredError,
)

LONGEST_WAIT = 120
MAX_DETAIL_LENGTH = 160
_FOREIGN_VARIABLES = ("OPENAI_", "ANTHROPIC_", "LANGSMITH_", "LANGCHAIN_")
_OPENAI_NAME = re.compile(r"gpt-\d|o\d|codex")
_backoff = tenacity.wait_exponential(multiplier=0.5, max=30) + tenacity.wait_random(0, 0.5)


async def send(
    model: Model, reply: type[BaseModel], instructions: str, prompt: str
) -> tuple[str, int | None]:
    """The reply as JSON, and its tokens if the server counts them. Raises `UnansweredError`."""
    messages = [SystemMessage(instructions), HumanMessage(model.without_key(prompt))]
    retrying = tenacity.AsyncRetrying(
        retry=tenacity.retry_if_exception(_may_yet_succeed),
        wait=_wait,
        stop=tenacity.stop_after_attempt(model.settings.model_retries + 1),
        reraise=True,
    )
    async with _connected(model) as chat:
        structured = chat.with_structured_output(
            _schema(model, reply), method="json_schema", include_raw=True
        )

        async def attempt() -> Any:
            # The client's own time-out starts anew with every byte that arrives.
            async with asyncio.timeout(model.settings.model_timeout):
                return await structured.ainvoke(messages)

        try:
            with tracing_context(enabled=False):
                answer: dict[str, Any] = await retrying(attempt)
        except Exception as error:
            # The original would show the server's words in a traceback, and they may hold the key.
            raise _explained(model, error) from None
    message: AIMessage = answer["raw"]
    usage = message.usage_metadata
    text = _parsed(model, message, reply).model_dump_json()
    return model.without_key(text), usage["total_tokens"] if usage else None


def _schema(model: Model, reply: type[BaseModel]) -> dict[str, Any]:
    """Given the class, a client would raise on a cut-off reply before it says why it ended."""
    if model.protocol == "anthropic":
        return reply.model_json_schema()
    from openai import pydantic_function_tool

    strict = pydantic_function_tool(reply)["function"]["parameters"]
    return {"name": reply.__name__, "schema": strict, "strict": True}


def _parsed(model: Model, message: AIMessage, reply: type[BaseModel]) -> BaseModel:
    with suppress(ValidationError):
        return reply.model_validate_json(message.text)
    about = message.response_metadata
    ending = about.get("stop_reason") or (about.get("incomplete_details") or {}).get("reason")
    if ending in ("max_tokens", "max_output_tokens"):
        raise _cut_off(model)
    blocks = [block.get("type") for block in message.content if isinstance(block, dict)]
    if message.additional_kwargs.get("refusal") or {ending, *blocks} & {
        "refusal",
        "content_filter",
    }:
        raise UnansweredError(f"{model.name} refused to answer")
    raise UnansweredError(f"the reply of {model.name} was malformed")


def _cut_off(model: Model) -> CutOffError:
    limit = model.settings.max_tokens_per_reply
    return CutOffError(
        f"the reply of {model.name} was cut off at {limit:,} tokens; raise `max-tokens-per-reply`"
    )


@asynccontextmanager
async def _connected(model: Model) -> AsyncIterator[BaseChatModel]:
    """A client that talks to the model's server only: no proxy, no redirect, no gateway."""
    direct: dict[str, Any] = {"trust_env": False, "follow_redirects": False, "verify": _trust()}
    options: dict[str, Any] = {
        "model": model.served_as,
        "base_url": model.url,
        "api_key": SecretStr(model.key or "none"),
        "max_tokens": model.settings.max_tokens_per_reply,
        "timeout": model.settings.model_timeout,
        "max_retries": 0,
    }
    is_for_openai = model.settings.base_url is None or _OPENAI_NAME.match(model.served_as)
    if model.protocol == "openai" and not is_for_openai:
        # langchain sends `max_completion_tokens`, which OpenAI's models need and Ollama drops.
        options["extra_body"] = {"max_tokens": options.pop("max_tokens")}
    with _without_foreign_variables():
        http, chat = (_anthropic if model.protocol == "anthropic" else _openai)(options, direct)
    async with http:
        yield chat


def _openai(options: dict[str, Any], direct: dict[str, Any]) -> tuple[Any, BaseChatModel]:
    from langchain_openai import ChatOpenAI
    from openai import DefaultAsyncHttpxClient

    http = DefaultAsyncHttpxClient(**direct)
    return http, ChatOpenAI(**options, http_async_client=http)


def _anthropic(options: dict[str, Any], direct: dict[str, Any]) -> tuple[Any, BaseChatModel]:
    from anthropic import AsyncAnthropic, DefaultAsyncHttpxClient
    from langchain_anthropic import ChatAnthropic

    http = DefaultAsyncHttpxClient(**direct)
    # langchain would make this client later, when the variables are back.
    client = AsyncAnthropic(
        api_key=options["api_key"].get_secret_value(),
        base_url=options["base_url"],
        timeout=options["timeout"],
        max_retries=0,
        http_client=http,
    )
    return http, ChatAnthropic(**options, async_client=client)


@cache
def _trust() -> ssl.SSLContext | bool:
    """Ignoring the proxy variables would ignore those that name a company's certificates too."""
    is_named = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
    return ssl.create_default_context() if is_named else True


@contextmanager
def _without_foreign_variables() -> Iterator[None]:
    """The clients take endpoints, proxies and extra headers from these, with no way to opt out."""
    hidden = {
        name: os.environ.pop(name)
        for name in list(os.environ)
        if name.startswith(_FOREIGN_VARIABLES) or name.lower().endswith("_proxy")
    }
    try:
        yield
    finally:
        os.environ.update(hidden)


def _may_yet_succeed(error: BaseException) -> bool:
    if _is_out_of_quota(error) or _retry_after(error) > LONGEST_WAIT:
        return False
    return isinstance(error, TimeoutError) or bool(getattr(error, "is_retryable", False))


def _is_out_of_quota(error: BaseException) -> bool:
    is_unpaid = getattr(error, "status_code", None) == HTTPStatus.PAYMENT_REQUIRED
    return is_unpaid or getattr(error, "code", None) == "insufficient_quota"


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return max(_backoff(state), _retry_after(error))


def _retry_after(error: BaseException | None) -> float:
    headers = getattr(getattr(error, "response", None), "headers", {})
    with suppress(ValueError):
        return float(headers.get("retry-after-ms", "")) / 1000
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return float(value)
    with suppress(ValueError):
        return float(parsedate_to_datetime(value).timestamp() - time.time())
    return 0


def _explained(model: Model, error: BaseException) -> UnansweredError:
    kind = type(error).__name__
    if status := getattr(error, "status_code", None):
        return _turned_down(model, error, status)
    if "Timeout" in kind:
        return OutageError(f"{model.name} gave no reply in {model.settings.model_timeout:g} s")
    if "Connection" in kind:
        return OutageError(f"{model.url} could not be reached")
    if "Refusal" in kind or "ContentFilter" in kind:
        return UnansweredError(f"{model.name} refused to answer")
    if "Length" in kind:
        return _cut_off(model)
    return UnansweredError(f"the reply of {model.name} was malformed")


def _turned_down(model: Model, error: BaseException, status: int) -> UnansweredError:
    if status in (401, 403):
        # Providers quote part of the key in their message, so it is left out.
        advice = "check the key" if model.key else "set DOCCHECK_API_KEY"
        return LockedOutError(f"HTTP {status} from {model.url}; {advice}")
    body = getattr(error, "body", None)
    body = body.get("error", body) if isinstance(body, dict) else body
    detail = model.without_key(
        str(body.get("message", "") if isinstance(body, dict) else body or "")
    )
    message = f"HTTP {status} from {model.url}: {' '.join(detail.split())[:MAX_DETAIL_LENGTH]}"
    message = message.removesuffix(": ")
    if status == 404 or _is_out_of_quota(error):
        return LockedOutError(message)
    # These are about one request, such as one that is too long for the model.
    return RejectedError(message) if status in (400, 413, 422) else OutageError(message)
