"""Sphinx's roles, which reStructuredText, MyST and docstrings share."""

from doccheck.documents.markup import Code, CrossReference, Link
from doccheck.patterns import regex

DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_PYTHON_ROLES = frozenset("func meth class mod attr exc data obj const any".split())
_PYTHON_TARGET = regex(rf"(?:[^<>]*<)?~?(?P<dot>\.)?(?P<name>{DOTTED})(?:\(\))?>?$")
_TITLED = regex(r"<([^<>]+)>$")


def cross_reference_in(code: Code) -> CrossReference | None:
    is_python = code.role.removeprefix("py:") in _PYTHON_ROLES
    match = _PYTHON_TARGET.match(code.text.text) if is_python else None
    if match is None:
        return None
    return CrossReference(code.text.group(match, "name"), code, bool(match["dot"]))


def link_in(code: Code) -> Link | None:
    if code.role not in ("doc", "ref"):
        return None
    titled = _TITLED.search(code.text.text)
    where = code.text.group(titled, 1) if titled else code.text
    return Link(where.text, where, "doc" if code.role == "doc" else "ref")
