"""Decorators that work a question about a project out once, and keep track of its look-ups."""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from doccheck.index.kept_answers import KeptAnswers
from doccheck.index.recording import Recorder
from doccheck.models import digest

T = TypeVar("T")
P = ParamSpec("P")

LOOK_UPS: dict[str, Callable[[Any, str], Any]] = {}
"""By their kind, which is the function's name."""
_LASTING: set[Callable[..., Any]] = set()
_IN_PROGRESS = object()


class CircularLookupError(Exception):
    """A look-up needs its own answer. Nothing on the way to it is remembered."""


@dataclass(slots=True)
class Memory:
    """What has been worked out about one snapshot."""

    recorder: Recorder
    kept: KeptAnswers
    known: dict[Hashable, Any] = field(default_factory=dict)

    def forget(self) -> None:
        """All but what is `lasting`, and the answers to look-ups."""
        self.known = {
            key: known
            for key, known in self.known.items()
            if not isinstance(key, tuple) or key[0] in _LASTING
        }


class Remembering(Protocol):
    """A project, as far as these decorators know it."""

    memory: Memory


R = TypeVar("R", bound=Remembering)


def remembered(
    function: Callable[Concatenate[R, P], T],
) -> Callable[Concatenate[R, P], T]:
    """Works a function out once per project and arguments, and replays its look-ups after that."""

    @wraps(function)
    def wrapper(project: R, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, *args, *kwargs.items())
        known = project.memory.known.get(key)
        if known is _IN_PROGRESS:
            raise CircularLookupError
        if known is None:
            project.memory.known[key] = _IN_PROGRESS
            outer = project.memory.recorder.begin()
            try:
                value = function(project, *args, **kwargs)
            except BaseException:
                del project.memory.known[key]
                raise
            finally:
                trail = project.memory.recorder.end(outer)
            known = project.memory.known[key] = (value, trail)
        elif known[1] is not None:
            project.memory.recorder.made.add(known[1])
        result: T = known[0]
        return result

    return wrapper


def lasting(function: Callable[[R], T]) -> Callable[[R], T]:
    """Like `remembered`, for plain data on the whole repository that is never to be forgotten."""
    _LASTING.add(function)
    return remembered(function)


def look_up(function: Callable[[R, str], T]) -> Callable[[R, str], T]:
    """Makes a question over many files a look-up of its own, which depends only on its answer.

    The answer must be JSON, with sets and dataclasses at most. It is asked again after most edits,
    so it has to be cheap when warm.
    """
    kind = function.__name__
    assert kind not in LOOK_UPS, f"two look-ups are called {kind}"

    @wraps(function)
    def wrapper(project: R, subject: str) -> T:
        key, recorder = f"{kind}:{subject}", project.memory.recorder
        if key not in project.memory.known:
            project.memory.known[key] = _IN_PROGRESS
            outer = recorder.begin()
            try:
                project.memory.known[key] = function(project, subject)
                project.memory.kept.steps(kind).update(recorder.made)
            except BaseException:
                del project.memory.known[key]
                outer |= recorder.made
                raise
            finally:
                recorder.made = outer
        answer: T = project.memory.known[key]
        if answer is _IN_PROGRESS:
            raise CircularLookupError
        recorder.made.add(key)
        return answer

    LOOK_UPS[kind] = wrapper
    return wrapper


def short_form(answer: Any) -> str:
    """Of a look-up's answer, to compare it with an earlier one."""
    text = _ENCODER.encode(answer)
    return text if len(text) < 32 else digest(text)


def _plain(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value)
    return [getattr(value, each.name) for each in fields(value)]


_ENCODER = json.JSONEncoder(default=_plain, check_circular=False)
