"""Sphinx's directives, which reStructuredText and MyST share: their parts, and what they name."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from doccheck.documents.markup import Include, Link, Selector, WrittenInclude
from doccheck.documents.sphinx_roles import target_of
from doccheck.patterns import regex
from doccheck.syntax.located import Located

CODE_DIRECTIVES = {
    "code": "",
    "code-block": "",
    "sourcecode": "",
    "code-cell": "python",
    "testcode": "python",
    "testsetup": "python",
    "testcleanup": "python",
    "doctest": "pycon",
    "ipython": "ipython",
}
"""Each with its language when it names none."""
_MARKERS = ("start-after", "start-at", "end-before", "end-at")
_RANGE = regex(r"(?<!\d)(\d{1,9})(?:[:-](\d{1,9}))?")


@dataclass
class Directive:
    name: str
    argument: Located
    options: Mapping[str, Located]
    content: Located


def links_of(directive: Directive) -> Iterator[Link]:
    if directive.name in ("image", "figure"):
        yield Link("".join(directive.argument.text.split()), directive.argument, "file")
    if where := directive.options.get("file" if directive.name in ("csv-table", "raw") else ""):
        yield Link(where.text, where, "file")
    for line in directive.content.lines() if directive.name == "toctree" else ():
        entry = target_of(line.strip())
        if entry.text not in ("", "self") and not re.search(r"[*?\[]|^(?:\.\. |[#%])", entry.text):
            yield Link(entry.text, entry, "html" if "://" in entry.text else "toctree")


def includes_of(directive: Directive) -> Iterator[WrittenInclude]:
    """The file, and then each option that selects a part of it."""
    if directive.name not in ("include", "literalinclude"):
        return
    options = directive.options
    # In MyST, options are YAML, and a marker with escapes in it is not worth a guess.
    markers = [
        where.strip("\"'")
        for name in _MARKERS
        if (where := options.get(name)) and where.text and "\\" not in where.text
    ]
    include = Include(
        "sphinx",
        directive.argument.text,
        is_code=directive.name == "literalinclude" or "literal" in options or "code" in options,
        lines=line_ranges(options["lines"].text) if "lines" in options else (),
        markers=tuple(marker.text for marker in markers),
    )
    yield WrittenInclude(directive.argument, include)
    for marker in (each for each in markers if each.text):
        yield WrittenInclude(marker, include, Selector("text", marker.text))
    if (where := options.get("pyobject")) and where.text:
        yield WrittenInclude(where, include, Selector("definition", where.text))
    if where := options.get("diff"):
        yield WrittenInclude(where, Include("sphinx", where.text, is_code=True))


def line_ranges(text: str) -> tuple[tuple[int, int], ...]:
    """Of `3`, `3-5` and `3:5`. A range that has only an end is taken to start at the top."""
    return tuple(
        (
            1 if text[: match.start()][-1:] in (":", "-") and not match[2] else int(match[1]),
            int(match[2] or match[1]),
        )
        for match in _RANGE.finditer(text[:500])
    )
