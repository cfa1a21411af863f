"""Finds the literals, roles and links in a block of prose."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from doccheck.documents.blocks import Block
from doccheck.documents.markup import Code, Link
from doccheck.documents.sphinx_roles import (
    LINK_ROLES,
    PYTHON_ROLES,
    cross_reference_in,
    link_in,
    target_of,
)
from doccheck.patterns import regex
from doccheck.syntax.located import Located

_NAME = r"[^\W_]++(?:[-._+:][^\W_]++){0,5}"
_START = r"""(?<![^\s\-:/'"<(\[{*|‘“«–—])"""
_END = r"""(?![^\s\-.,:;!?\\/'")\]}>*|’”»–—…，。])"""
_INLINE = regex(
    rf"{_START}(?:``(?P<literal>\S(?:(?!\s``).){{0,500}}?)(?<!\s)``{_END}"
    rf"|(?::(?P<role>{_NAME}):)?`(?P<text>[^\s`][^`]{{0,500}}+)(?<!\s)`"
    rf"(?:(?P<link>__?)|:(?P<late_role>{_NAME}):)?{_END}"
    r"""|(?P<url>https?://[^\s<>"'`)\]|\\]++))""",
    re.DOTALL,
)
_EMAIL = regex(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_ONLY_A_REFERENCE = regex(r"[~.][^\W\d][\w.]*(?:\(\))?|[^<>]+\s<[~.]?[\w.]+>")
_ABBREVIATED = regex(r"~[^\W\d]\w*(?:\.\w+)+")
_CODE_ROLES = frozenset({"code", "literal"})
_UNTITLED_ROLES = frozenset({"", "file", "samp", "command"})
_SENTENCE = regex(r"[A-Za-z]+ \S+ \S")
"""People write comments in the shape of a target."""
_NEEDS_NO_TARGET = _UNTITLED_ROLES | {"envvar", "option", "makevar"}
_WORD_ROLES = frozenset(
    "abbr abbreviation acronym cite cve cwe dfn emphasis eq guilabel index kbd keyword mailheader"
    " manpage math menuselection mimetype pep program regexp rfc strong sub subscript sup"
    " superscript t title title-reference token issue pr user ghuser commit pypi".split()
)
"""Their text is no code of the project's."""


@dataclass
class Roles:
    """What the roles mean at a place in a page."""

    default: str = ""
    domain: str = "py"
    urls: Mapping[str, str] = field(default_factory=dict)
    bases: dict[str, str] = field(default_factory=dict)
    """For each role that the page defines, the one that it derives from."""

    def meaning(self, role: str) -> str:
        """The role's name, with its domain unless that is Python's or the standard one."""
        role = self.bases.get(role.lower(), role.lower())
        if self.domain != "py" and role in PYTHON_ROLES:
            return f"{self.domain}:{role}"
        return "" if role in _CODE_ROLES else role.removeprefix("std:").removeprefix("py:")


def read_inline(block: Block, roles: Roles) -> None:
    text = block.text
    for match in _INLINE.finditer(text.text) if "`" in text.text or "://" in text.text else ():
        if match["literal"]:
            block.codes.append(Code(text.group(match, "literal"), *match.span()))
        elif match["url"]:
            where = text.group(match).strip(".,;:!?*_")
            block.links += [] if "(" in where.text else [Link(where.text, where)]
        elif match["link"]:
            block.links += _hyperlink(text.group(match, "text"), is_named=match["link"] == "_")
        else:
            _read_role(block, match, roles)


def plain_text(text: str) -> str:
    """A title as it is shown."""

    def shown(match: re.Match[str]) -> str:
        inner = match["literal"] or match["url"] or match["text"].rpartition(" <")[0]
        return inner or match["text"].lstrip("~!")

    return re.sub(r"\\(.)|\*+", r"\1", _INLINE.sub(shown, text))


def url_link(where: Located) -> list[Link]:
    """A target may be wrapped over lines. One that ends in an underscore names another target."""
    if where.text.endswith("_") and "/" not in where.text:
        name = where.strip("`_")
        return [Link(name.text, name, "name")]
    if _SENTENCE.match(where.text):
        return []
    target = re.sub(r"\s+|\\", "", where.text)
    return [Link(f"mailto:{target}" if _EMAIL.fullmatch(target) else target, where, "html")]


def _hyperlink(text: Located, is_named: bool) -> list[Link]:
    target = target_of(text)
    if target is not text:
        return url_link(target)
    return [Link(text.text, text, "name")] if is_named else []


def _read_role(block: Block, match: re.Match[str], roles: Roles) -> None:
    text = block.text.group(match, "text")
    written = match["role"] or match["late_role"]
    role = roles.meaning(written or roles.default)
    if not written and (role in PYTHON_ROLES or role in ("autolink", "smart")):
        # Such projects write any code so, and Sphinx shows what it can't resolve as it is.
        role = "obj" if _ONLY_A_REFERENCE.fullmatch(text.text) else ""
    elif not written and _ABBREVIATED.fullmatch(text.text):
        role = "obj"  # The role was forgotten.
    if role in roles.urls:
        where = target_of(text)
        block.links.append(Link(roles.urls[role].replace("%s", where.text), where, "html"))
    elif role in LINK_ROLES:
        block.links += filter(None, [link_in(Code(text, *match.span(), role))])
    elif role in PYTHON_ROLES and text.text.lstrip("~").startswith("!"):
        block.codes.append(Code(text.strip("~!"), *match.span()))
    elif role in PYTHON_ROLES:
        block.codes.append(Code(text, *match.span(), role))
        block.references += filter(None, [cross_reference_in(block.codes[-1])])
    elif role not in _WORD_ROLES and ":" not in role:
        where = text if role in _UNTITLED_ROLES else target_of(text)
        block.codes.append(Code(where, *match.span(), role))
        if role not in _NEEDS_NO_TARGET and not text.text.startswith("!"):
            block.links.append(Link(f"{role} {where.text}", where, "object"))
