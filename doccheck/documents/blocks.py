"""A document as the rules see it, whatever format it came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from doccheck.documents.markup import Code, CrossReference, Link, WrittenInclude
from doccheck.models import CellPlace, Claim, Excuse, Payload, Span
from doccheck.syntax.located import LineTable, Located

T = TypeVar("T")

BlockKind = Literal[
    "heading",
    "paragraph",
    "item",
    "term",
    "row",
    "code",
    "html",
    "definition",
    "entry",
    "directive",
]
"""`item` is a list item's first paragraph, `term` a definition list's or what a directive
describes, `definition` a link's, `entry` one parameter, attribute or the like of a docstring or a
signature, and `directive` one that only names files."""
SectionKind = Literal[
    "parameters", "keywords", "attributes", "methods", "returns", "yields", "raises", "see also"
]


@dataclass(slots=True, eq=False)
class Docstring:
    owner: str
    """The dotted name within the module. Empty for the module's own docstring."""
    kind: Literal["module", "class", "function", "attribute", "parameter"]
    """`parameter` is a `Doc("...")` annotation."""
    text: Located
    parameters: tuple[str, ...] = ()
    """Those of the owner, if it is a function."""
    blocks: list["Block"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Block:
    kind: BlockKind
    text: Located
    """Prose as written, with its markup; code without its fence and indentation."""
    headings: tuple["Block", ...] = ()
    """The headings above it, outermost first."""
    lead: "Block | None" = None
    """The paragraph or heading that introduces this list, table or code."""
    parent: "Block | None" = None
    """The list item or term that it stands under."""
    container: str = ""
    """The kinds and titles of the admonitions, tabs and directives around it."""
    codes: list[Code] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    references: list[CrossReference] = field(default_factory=list)
    includes: list[WrittenInclude] = field(default_factory=list)
    attachments: tuple[str, ...] | None = None
    """The names of the files that its cell holds, if it is in a notebook."""
    docstring: Docstring | None = None
    scope: tuple[str, ...] = ()
    """The module that the page has made current, and each class that it is describing here."""

    level: int = 0
    plain: str = ""
    """A heading's text without markup."""

    language: str = ""
    may_be_python: bool = False
    """Whether code that names no language is Python if it looks so, as Sphinx has it."""
    info: Located | None = None
    """What follows the opening fence. `None` for code that is only indented."""
    directive: str = ""
    """The MyST or Sphinx directive that makes the block, such as `literalinclude`."""
    options: dict[str, Located] = field(default_factory=dict)
    """The directive's."""
    expected_error: str = ""
    """The tag, the option or the saved exception which shows that the code raises."""

    cells: list[Located] = field(default_factory=list)
    header: "Block | None" = None
    """The first row of a row's table."""

    section: SectionKind | None = None
    names: list[Located] = field(default_factory=list)
    annotation: Located | None = None
    """An entry's type, with whatever else stands beside it, such as `optional`."""
    description: Located | None = None

    @property
    def nearest_heading(self) -> "Block | None":
        return self.headings[-1] if self.headings else None

    @property
    def is_prose(self) -> bool:
        return self.kind not in ("code", "html", "definition", "directive")

    @property
    def extent(self) -> tuple[int, int]:
        """The offsets of its first and last character, or of those of its whole docstring."""
        text = self.docstring.text if self.docstring else self.text
        first = min(text.start, self.info.start) if self.info else text.start
        return first, max(first, text.end - 1 if text.text else first)


class Placement(NamedTuple):
    text: str
    """As the file has it."""
    span: Span
    cell: CellPlace | None = None


@dataclass(eq=False)
class Document:
    path: str
    text: str
    blocks: list[Block]
    docstrings: list[Docstring] = field(default_factory=list)
    front_matter: str = ""
    comments: list[Located] = field(default_factory=list)
    """Those of the file's own format, without their delimiters. Not those shown in an example."""
    too_long: list[Block] = field(default_factory=list)
    """The blocks that are left out of `blocks`, since they hold data rather than prose."""
    script: Block | None = None
    """All of a Python file that is an example. Only the rules about examples read it."""
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)

    @cached_property
    def line_table(self) -> LineTable:
        return LineTable(self.text)

    @property
    def source(self) -> str:
        """The text as its author sees it. In a notebook, no offset points into it."""
        return self.text

    @property
    def documentation(self) -> str:
        """All of a page, and the docstrings of a module."""
        return "\n".join(each.text.text for each in self.docstrings) or self.source

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line that the author sees. A notebook's are not those of its file."""
        return self.line_table.starts

    def place(self, where: Located) -> Placement:
        start, end = where.start, where.end
        return Placement(self.text[start:end], self.line_table.span(start, end))

    def pages(self) -> Iterator[list[Block]]:
        """The runs of blocks that share their names: each docstring, or the whole page."""
        if self.docstrings:
            yield from (docstring.blocks for docstring in self.docstrings)
        else:
            yield self.blocks

    def derived(self, compute: Callable[["Document"], T]) -> T:
        """`compute(self)`, worked out once for all the rules that need it."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result

    def lines_of(self, block: Block) -> tuple[int, int]:
        """The first and last line of a block, or of its whole docstring."""
        first, last = block.extent
        return self.line_table.line(first), self.line_table.line(last)

    def claim(
        self,
        rule: str | None,
        where: Located,
        block: Block,
        payload: Payload | None,
        subject: str = "",
        *,
        excuses: Iterable[Excuse] = (),
    ) -> Claim:
        """A claim made by the words at `where`."""
        text, span, cell = self.place(where)
        owner = block.docstring.owner if block.docstring else ""
        heading = block if block.kind == "heading" else block.nearest_heading
        return Claim(
            text=text,
            source_path=self.path,
            span=span,
            cell=cell,
            rule=rule,
            owner=owner,
            section=owner or (heading.plain if heading else ""),
            subject=subject,
            block=self.lines_of(block),
            payload=payload,
            excuses=tuple(excuses),
        )
