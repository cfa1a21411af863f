"""Sphinx's roles, which reStructuredText, MyST and docstrings share."""

from doccheck.documents.markup import Code, CrossReference, Link, LinkForm
from doccheck.patterns import regex
from doccheck.syntax.located import Located

DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
PYTHON_ROLES = frozenset("func meth class mod attr exc data obj const any deco type".split())
LINK_ROLES: dict[str, LinkForm] = {
    "doc": "doc",
    "ref": "ref",
    "numref": "ref",
    "term": "term",
    "download": "file",
}
_PYTHON_TARGET = regex(rf"(?:[^<>]*<)?~?(?P<dot>\.)?(?P<name>{DOTTED})(?:\(\))?>?$")
_TITLED = regex(r"(?<!\\)<([^<>]+)>$")


def target_of(text: Located) -> Located:
    """Of `title <target>`. Any other text is its own target."""
    titled = _TITLED.search(text.text)
    return text.group(titled, 1) if titled else text


def cross_reference_in(code: Code) -> CrossReference | None:
    role = code.role.removeprefix("py:")
    match = _PYTHON_TARGET.match(code.text.text) if role in PYTHON_ROLES else None
    if match is None:
        return None
    return CrossReference(code.text.group(match, "name"), code, bool(match["dot"]))


def link_in(code: Code) -> Link | None:
    if code.role not in LINK_ROLES:
        return None
    where = target_of(code.text)
    return Link(" ".join(where.text.split()), where, LINK_ROLES[code.role])
