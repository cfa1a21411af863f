"""Finds the commit that an event's change is measured against."""

import os

from doccheck.action.clone import Clone
from doccheck.action.event import Event
from doccheck.errors import DoccheckError, GitError


class NoBaseError(GitError):
    """The event is a change, but where it starts can't be had."""


def base_of(event: Event, clone: Clone) -> str | None:
    """The merge base, or `None` for an event that is no change."""
    if event.is_pull_request:
        return _of_pull_request(event, clone)
    if event.name == "merge_group":
        return reach(event.text("merge_group.base_sha"), clone)
    if event.name == "push":
        return _of_push(event, clone)
    return None


def reach(ref: str, clone: Clone) -> str:
    if not ref:
        raise NoBaseError("the event names no base")
    base = clone.merge_base(ref)
    if base is None:
        reason = f" ({clone.failure})" if clone.failure else ""
        raise NoBaseError(f"no merge base with `{ref}` could be fetched{reason}")
    return base


def _of_pull_request(event: Event, clone: Clone) -> str:
    if event.name == "pull_request_target" and clone.git.head == os.environ.get("GITHUB_SHA"):
        raise DoccheckError(
            "`pull_request_target` checked out a branch without the change; use `pull_request`"
        )
    # The payload's base can be older than the commit that GitHub merged into.
    parents = clone.parents()
    if parents[1:] == [event.text("pull_request.head.sha")]:
        return reach(parents[0], clone)
    return reach(event.text("pull_request.base.sha"), clone)


def _of_push(event: Event, clone: Clone) -> str | None:
    before = event.text("before")
    is_new = not before.strip("0")
    if event.is_on_default_branch:
        return None if is_new else reach(before, clone)
    default = f"origin/{event.default_branch}"
    if is_new or clone.merge_base(before) != before:
        return reach(default, clone)
    # A push that merges the default branch isn't blamed for what that brings in.
    fork = clone.merge_base(default)
    return fork if fork and not clone.is_ancestor(fork, before) else before
