"""The cross-references of Markdown, which docstrings use too: roles, and API plugins'."""

import re
from collections.abc import Container, Iterator

from doccheck.documents.blocks import Block
from doccheck.documents.markup import CrossReference
from doccheck.documents.sphinx_roles import DOTTED, cross_reference_in
from doccheck.patterns import regex

_BRACKETED = regex(
    rf"(?<![\w\])])\[(?:[^\[\]\n]+\]\[(?P<name>{DOTTED})|`(?P<own>{DOTTED})(?:\(\))?`\]\[)\]"
)
_DIRECTIVE = regex(
    r"^[ \t]*(?::::|\.\. auto(?:class|function|module|exception|method|data"
    rf"|attribute)::) *(?P<name>{DOTTED})[ \t]*$",
    re.MULTILINE,
)
_AUTODOC = regex(rf"^[ \t]*\[\[autodoc\]\] +({DOTTED})[ \t]*$", re.MULTILINE)
_DEFINITION = regex(r"^[ \t]*\[([^\]\n]+)\]:", re.MULTILINE)


def defined_labels(text: str) -> list[str]:
    return _DEFINITION.findall(text) if "]:" in text else []


def cross_references_in(block: Block, labels: Container[str]) -> Iterator[CrossReference]:
    """`labels` are those of the page's link definitions, which look the same in brackets."""
    yield from filter(None, map(cross_reference_in, block.codes))
    text = block.text.text
    for match in _AUTODOC.finditer(text) if "[[" in text else ():
        yield CrossReference(block.text.group(match, 1), use="package")
    matches = [*_BRACKETED.finditer(text)] if "][" in text else []
    matches += _DIRECTIVE.finditer(text) if "::" in text else ()
    for match in matches:
        name = block.text.group(match, "name" if match["name"] else "own")
        is_shown = any(code.start < match.start() < code.end for code in block.codes)
        if "." in name.text and not is_shown and name.text not in labels:
            yield CrossReference(name)
