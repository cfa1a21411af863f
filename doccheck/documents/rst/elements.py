"""Has docutils parse a text into body elements, and finds where each stands.

docutils keeps no columns, but each line of an element is the end of a line of the source, so
reading the two side by side gives exact places. It is shown every directive as a comment, and so
runs none: it reads no file, and needs to know no extension.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states

from doccheck.errors import UnreadableFileError
from doccheck.patterns import regex
from doccheck.syntax.located import Located

Kind = Literal[
    "title", "paragraph", "literal", "doctest", "explicit", "comment", "table",
    "item", "term", "field", "option", "quote",
]  # fmt: skip
"""`explicit` is what follows `.. `: a directive, a target, a footnote or a comment."""

_ADORNMENT = regex(r"^([!-/:-@\[-`{-~])\1{2,}$", re.MULTILINE)
_EXPLICIT = regex(r"(?<!\S)(\.\. +)\S")
_TABLE_TOP = regex(r"(?:\+-[-+]+-\+|=+(?: +=+)+)$")
_CHUNK = regex(r"(?s:.{1,50000}\Z|.{50000,}?(?:\n\n(?=\S(?!(?-s:.*)  ))|\Z))")
"""docutils copies the rest of its input for every list, so a long page goes to it in parts."""
_LEAVES: dict[str, Kind] = {
    "paragraph": "paragraph",
    "line": "paragraph",
    "attribution": "paragraph",
    "literal_block": "literal",
    "doctest_block": "doctest",
}


@dataclass(slots=True)
class Element:
    kind: Kind
    text: Located
    """Of a term, a field and an option, only the name. Empty for an item and a quote."""
    children: list["Element"] = field(default_factory=list)
    style: str = ""
    """What a title is underlined with, twice if it is also overlined."""


def parse_elements(source: Located) -> Iterator[Element]:
    """`source` has no tabs, and no line of it ends in a space."""
    for chunk in _CHUNK.finditer(source.text):
        part = source.group(chunk)
        # With one adornment for all titles, none is dropped for standing at the wrong level.
        shown = _ADORNMENT.sub(lambda line: "=" * len(line[0]), _EXPLICIT.sub(r"\1;", part.text))
        lines = shown.split("\n")
        yield from _Aligner(part, lines).elements(_parse(lines))


class _PlainInliner:
    """Leaves inline markup alone: its nodes would not know their places."""

    def init_customizations(self, settings: Any) -> None: ...

    def parse(self, text: str, *context: Any) -> tuple[list[nodes.Node], list[nodes.Node]]:
        return [nodes.Text(text)], []

    def adjust_uri(self, uri: str) -> str:
        return uri


@cache
def _parser() -> tuple[Any, Any]:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = utils.Reporter.SEVERE_LEVEL + 1
    settings.file_insertion_enabled = settings.raw_enabled = False
    return states.RSTStateMachine(states.state_classes, "Body"), settings


def _parse(lines: list[str]) -> nodes.document:
    machine, settings = _parser()
    tree = utils.new_document("", settings)
    try:
        machine.run(lines, tree, inliner=_PlainInliner())
    except RecursionError as error:
        raise UnreadableFileError("it is nested too deeply") from error
    except (AssertionError, IndexError) as error:
        raise UnreadableFileError("the reStructuredText parser failed on it") from error
    return tree


class _Aligner:
    def __init__(self, source: Located, shown: list[str]) -> None:
        self._source, self._shown = source, shown
        self._starts = [0]
        for line in shown:
            self._starts.append(self._starts[-1] + len(line) + 1)
        self._row = 0

    def elements(self, parent: Any) -> Iterator[Element]:
        for node in parent.children:
            tag = node.tagname
            if tag in _LEAVES:
                yield Element(_LEAVES[tag], self._take(node.rawsource))
            elif tag == "title":
                yield self._title(node.rawsource)
            elif tag == "comment":
                yield self._explicit(node.rawsource)
            elif tag == "table":
                yield Element("table", self._table())
            elif tag == "list_item":
                yield self._holder("item", Located(""), node)
            elif tag == "block_quote":
                yield self._holder("quote", Located(""), node)
            elif tag == "definition_list_item":
                yield self._holder("term", self._take(node[0].rawsource), node[-1])
            elif tag == "field":
                yield self._holder("field", self._opening(f":{node[0].astext()}:"), node[1])
            elif tag == "option_list_item":
                yield self._holder("option", self._options(node[0]), node[1])
            elif tag == "system_message":
                if _TABLE_TOP.match(node[-1].rawsource.partition("\n")[0]):
                    # A malformed table, which may be far too long for one paragraph.
                    rows = self._take(node[-1].rawsource).lines()
                    yield from (Element("paragraph", row.strip()) for row in rows)
            elif tag != "target":
                yield from self.elements(node)

    def _holder(self, kind: Kind, text: Located, content: Any) -> Element:
        return Element(kind, text, list(self.elements(content)))

    def _take(self, raw: str) -> Located:
        """The next lines that end in those of `raw`."""
        wanted = raw.strip("\n").split("\n")
        for row in range(self._row, len(self._shown) - len(wanted) + 1) if raw.strip() else ():
            if all(self._shown[row + n].endswith(line) for n, line in enumerate(wanted)):
                self._row = row + len(wanted)
                ends = self._starts[row + 1 : self._row + 1]
                return Located.join(
                    self._source.slice(end - 1 - len(line), end)
                    for end, line in zip(ends, wanted, strict=True)
                )
        return Located("")

    def _title(self, raw: str) -> Element:
        text = self._take(raw).strip()
        below = self._line(self._row)
        is_overlined = self._line(self._row - 2) == below and not self._line(self._row - 3)
        self._row += 1
        return Element("title", text, style=below[:1] * (1 + is_overlined))

    def _line(self, row: int) -> str:
        is_inside = 0 <= row < len(self._shown)
        return self._source.text[self._starts[row] : self._starts[row + 1] - 1] if is_inside else ""

    def _explicit(self, raw: str) -> Element:
        text = self._take(raw)
        first = self._line(self._row - len(raw.strip("\n").split("\n")))
        before = first.removesuffix(text.text.partition("\n")[0])
        return Element("explicit" if before.rstrip().endswith("..") else "comment", text)

    def _opening(self, text: str, last: str = "") -> Located:
        """From the next `text` to `last` on its line, where the next element may start too."""
        for row in range(self._row, len(self._shown)):
            if (start := self._shown[row].find(text)) >= 0:
                end = max(start + len(text), self._shown[row].find(last, start) + len(last))
                self._row = row
                return self._source.slice(self._starts[row] + start, self._starts[row] + end)
        return Located("")

    def _options(self, group: Any) -> Located:
        return self._opening(group[0].rawsource, group[-1].rawsource)

    def _table(self) -> Located:
        """The lines from the next top border to the bottom one."""
        shown = self._shown
        for top in range(self._row, len(shown)):
            if border := _TABLE_TOP.search(shown[top]):
                break
        else:
            return Located("")
        margin, end = border.start(), top + 1
        if border[0].startswith("+"):
            while end < len(shown) and shown[end][margin : margin + 1] in ("+", "|"):
                end += 1
        else:
            rules = (row for row in range(end, len(shown)) if _TABLE_TOP.match(shown[row], margin))
            end = next(rules, top) + 1
            if end < len(shown) and shown[end][margin:]:
                end = next(rules, end - 1) + 1
        return self._take("\n".join(line[margin:] for line in shown[top:end]))
