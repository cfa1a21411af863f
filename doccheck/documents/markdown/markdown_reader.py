"""Reads Markdown into located blocks."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pyromark

from doccheck.documents.blocks import Block, BlockKind, Document
from doccheck.documents.markdown import dialects as dialects
from doccheck.documents.markdown.include_syntax import includes_in
from doccheck.documents.markdown.link_syntax import is_only_comments, links_in
from doccheck.documents.markdown.reference_syntax import cross_references_in, defined_labels
from doccheck.documents.markup import Code, Link
from doccheck.documents.sphinx_directives import CODE_DIRECTIVES, Directive, includes_of, links_of
from doccheck.errors import UnreadableFileError
from doccheck.patterns import regex
from doccheck.syntax.located import Located, dedent

if TYPE_CHECKING:
    from doccheck.documents.rst.rst_reader import RstReader

MAX_NESTING = 100
MAX_REREADING = 10
"""Each directive inside another has its text parsed once more."""

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_DEFINITION_LIST
)
_INLINE_TAGS = frozenset({"Emphasis", "Strong", "Link", "Image"})
_PROSE_TAGS: dict[str, BlockKind] = {
    "Paragraph": "paragraph",
    "Heading": "heading",
    "DefinitionListTitle": "term",
    "TableHead": "row",
    "TableRow": "row",
}
_ROLE = regex(r"(?:\{([\w:.-]+)\}|:([\w:.-]+):)$")
_DEFINITION = regex(
    r"^[ \t>]*\[(?!\^)[^\[\]\n]+\]:[ \t]*\n?[ \t]*(?:<([^>\n]*)>|(\S+))", re.MULTILINE
)
_DESTINATION = regex(r"\]\(\s*(?:<([^>\n]*)>|((?:\\.|[^\s()\\]|\([^\s()]*\))*))", re.ASCII)
_DIRECTIVE_OPTIONS = regex(r"(?:[ \t]*:[\w-]+:(?:[ \t].*)?\n)+|---\n(?:.*\n)*?---\n")
_AS_IN_RST = regex(r"eval-rst|auto\w+|(?:py:)?(?:current)?module")
_OPTION = regex(r"^[ \t]*:?([\w-]+):(?:[ \t]+|$)(.*)", re.MULTILINE)
_COMMENT = regex(r"(?:<!--|\{/\*)(.*?)(?=-->|\*/\}|<!--|\{/\*|\Z)", re.DOTALL)
_LANGUAGE = regex(r"(?:\{\s*\.)?([\w+#-]*)")


def read_markdown(text: str, path: str) -> Document:
    front = dialects.FRONT_MATTER.match(text)
    reader = MarkdownReader(is_mdx=dialects.is_mdx(text, path))
    reader.read(Located(text).slice(front.end() if front else 0))
    document = reader.document(path, text)
    document.front_matter = front[2] if front else ""
    return document


@dataclass
class _Frame:
    """An open element."""

    tag: str
    start: int
    end: int
    detail: Any = None
    title: str = ""
    """Set on an admonition or a directive."""
    first: Block | None = None
    """The first block of an item or a table, or the latest term of a definition list."""
    lead: Block | None = None
    """The latest paragraph or heading directly inside."""


@dataclass
class _Inline:
    """The inline content of the block being read."""

    start: int
    end: int
    plain: list[str] = field(default_factory=list)
    codes: list[tuple[int, int, str | None]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


class MarkdownReader:
    """Builds one document from one stretch of Markdown or several, such as a notebook's cells."""

    def __init__(self, is_mdx: bool = False, has_math: bool = False) -> None:
        self._options = _OPTIONS | pyromark.Options.ENABLE_MATH if has_math else _OPTIONS
        self._blocks: list[Block] = []
        self._is_mdx = is_mdx
        self._headings: tuple[Block, ...] = ()
        self._frames = [_Frame("Document", 0, 0)]
        self._inline: _Inline | None = None
        self._pieces: list[Located] = []
        self._comments: list[Located] = []
        self._from_rst: set[Block] = set()
        self._scope: tuple[str, ...] = ()
        self._labels: set[str] = set()
        self._referred: set[str] = set()
        """The targets of the link definitions that are used."""

    def read(self, source: Located) -> list[Block]:
        """Gives the blocks that it adds."""
        first = len(self._blocks)
        self._parse(source)
        blocks = sorted(self._blocks[first:], key=lambda block: (block.info or block.text).start)
        self._blocks[first:] = blocks
        starts = [block.text.start for block in blocks]
        for start, end, title in dialects.marked_containers(source.text):
            inside = (bisect_right(starts, source.offset(index)) for index in (start, end))
            for block in blocks[slice(*inside)]:
                block.container = f"{title} {block.container}".strip()
        self._comments += _comments(source, blocks)
        self._labels.update(defined_labels(source.text))
        return blocks

    def add(self, block: Block) -> None:
        """Adds a block at the current place: under the latest headings, and after its lead."""
        block.headings, block.scope = self._headings, self._scope
        inside_out = self._frames[::-1]
        block.container = " ".join(frame.title for frame in self._frames if frame.title)
        block.lead = next((frame.lead for frame in inside_out if frame.lead), None)
        holders = ("Item",) if block.kind == "term" else ("Item", "DefinitionList")
        block.parent = next(
            (f.first for f in inside_out if f.tag in holders and f.first and not f.title), None
        )
        self._blocks.append(block)

    def document(self, path: str, text: str) -> Document:
        blocks = [block for block in self._blocks if not is_only_comments(block)]
        for block in blocks:
            if block in self._from_rst:
                continue
            block.includes += includes_in(block)
            if block.kind == "definition":
                # A definition that nothing refers to is never shown, and often serves as a comment.
                block.links = [link for link in block.links if link.target in self._referred]
            elif block.kind != "code":
                block.links = list(links_in(block, block.links))
            if block.is_prose:
                block.references = list(cross_references_in(block, self._labels))
        return Document(path, text, blocks, comments=self._comments)

    def _parse(self, source: Located) -> None:
        text, admonitions = dialects.as_commonmark(source.text, self._is_mdx)
        covered = []
        for name, detail, start, end in _events(text, self._options):
            if name == "Start":
                self._open(source, _frame(detail, start, end), admonitions)
            elif name == "End":
                frame = self._frames[-1]
                if frame.tag in ("CodeBlock", "HtmlBlock", *_PROSE_TAGS):
                    covered.append((frame.start, frame.end))
                self._close(source, frame)
            elif self._frames[-1].tag in ("CodeBlock", "HtmlBlock"):
                self._pieces.append(source.slice(start, end))
            elif name not in ("Rule", "TaskListMarker"):
                covered.append((start, end))
                self._add_inline(name, detail, start, end)
        self._read_definitions(source, sorted(covered))

    def _open(self, source: Located, frame: _Frame, admonitions: set[int]) -> None:
        if len(self._frames) > MAX_NESTING:
            raise UnreadableFileError(f"it is nested more than {MAX_NESTING} levels deep")
        if frame.tag in _INLINE_TAGS:
            inline = self._extend_inline(frame.start, frame.end)
            link_type = frame.detail["link_type"] if frame.tag in ("Link", "Image") else None
            if link_type in ("Inline", "Autolink"):
                inline.links.append(_link(source.slice(frame.start, frame.end), frame))
            elif link_type not in (None, "Email"):
                self._referred.add(frame.detail["dest_url"])
        elif frame.tag != "TableCell":
            self._finish_prose(source, "paragraph")
        if frame.tag == "Item":
            line = source.text[frame.start : frame.end].partition("\n")[0]
            marker = frame.start + len(line) - len(line.lstrip())
            frame.title = line.strip().lstrip("!?=+ ") if marker in admonitions else ""
        self._frames.append(frame)

    def _close(self, source: Located, frame: _Frame) -> None:
        if frame.tag == "TableCell":
            self._pieces.append(source.slice(frame.start, frame.end).strip())
        elif frame.tag in ("TableHead", "TableRow"):
            self._extend_inline(frame.start, frame.end)
        if frame.tag not in _INLINE_TAGS and frame.tag != "TableCell":
            self._finish_prose(source, _PROSE_TAGS.get(frame.tag, "paragraph"))
        self._frames.pop()
        if frame.tag == "CodeBlock":
            self._finish_code(source, frame)
        elif frame.tag == "HtmlBlock":
            self.add(Block("html", Located.join(self._take_pieces())))

    def _add_inline(self, name: str, detail: Any, start: int, end: int) -> None:
        inline = self._extend_inline(start, end)
        if name == "Code":
            link = next((frame for frame in self._frames if frame.tag == "Link"), None)
            inline.codes.append((start, end, link.detail["dest_url"] if link else None))
        if name in ("Text", "Code", "InlineMath") and self._frames[-1].tag != "Image":
            inline.plain.append(detail)
        elif name in ("SoftBreak", "HardBreak"):
            inline.plain.append(" ")

    def _extend_inline(self, start: int, end: int) -> _Inline:
        inline = self._inline = self._inline or _Inline(start, end)
        inline.start, inline.end = min(inline.start, start), max(inline.end, end)
        return inline

    def _take_pieces(self) -> list[Located]:
        pieces, self._pieces = self._pieces, []
        return pieces

    def _finish_prose(self, source: Located, kind: BlockKind) -> None:
        inline, self._inline = self._inline, None
        if inline is None:
            return
        own = self._frames[-1]
        holder = self._frames[-2] if own.tag in _PROSE_TAGS else own
        text = source.slice(inline.start, inline.end)
        if holder.tag == "Item" and holder.title and holder.first is None:
            # The first line is the admonition's own, which was blanked to make it a list item.
            holder.first = Block("paragraph", text)
            if "\n" not in text.text:
                return
            text = text.slice(text.text.index("\n")).strip()
            inline.start = inline.end - len(text.text)
        block = Block(kind, text, links=inline.links, cells=self._take_pieces())
        block.codes = [
            _code(text, a - inline.start, b - inline.start, to) for a, b, to in inline.codes
        ]
        if kind == "paragraph" and holder.tag == "Item" and holder.first is None:
            block.kind = "item"
        elif kind == "heading":
            block.level, block.plain = int(own.detail["level"][1]), "".join(inline.plain)
            self._headings = tuple(above for above in self._headings if above.level < block.level)
        self.add(block)
        if kind == "heading":
            self._headings += (block,)
        if block.kind == "row":
            block.header, holder.first = holder.first, holder.first or block
        elif block.kind in ("item", "term"):
            holder.first = block
        if block.kind in ("paragraph", "heading", "item"):
            holder.lead = block

    def _finish_code(self, source: Located, frame: _Frame) -> None:
        body = Located.join(self._take_pieces())
        if frame.detail == "Indented":
            if self._is_mdx or body.text.lstrip().startswith(("```", "~~~")):
                self._read_nested(dedent(body.lines()), "")
            else:
                self.add(Block("code", body))
            return
        info = source.slice(frame.start, frame.end).lines()[0].strip().strip("`~:").strip()
        block = Block("code", body, info=info, language=_language(info.text))
        if directive := re.match(r"\{([\w:-]+)\}\s*(.*)", info.text):
            block.directive = directive[1]
            options = _DIRECTIVE_OPTIONS.match(body.text)
            content = body.slice(options.end() if options else 0)
            for option in _OPTION.finditer(options[0] if options else ""):
                block.options[option[1]] = body.group(option, 2).strip()
            parts = Directive(block.directive, info.group(directive, 2), block.options, content)
            block.links, block.includes = list(links_of(parts)), list(includes_of(parts))
            if _AS_IN_RST.fullmatch(block.directive):
                self._read_rst(block, parts)
                return
            if block.directive in dialects.PROSE_DIRECTIVES:
                self._read_nested(content, f"{directive[1]} {directive[2]}".strip())
                return
            if block.directive in CODE_DIRECTIVES:
                block.text = content
                block.language = _language(directive[2]) or CODE_DIRECTIVES[directive[1]]
        self.add(block)

    @cached_property
    def _rst(self) -> "RstReader":
        from doccheck.documents.rst.rst_reader import RstReader

        return RstReader()

    def _read_rst(self, fence: Block, directive: Directive) -> None:
        """The fence stays as a block, since its anchors and its suppression go by the whole."""
        self.add(fence)
        if directive.name == "eval-rst":
            self._rst.read(fence.text)
        else:
            self._rst.directive(directive)
        blocks, comments = self._rst.take()
        for block in blocks:
            block.headings = self._headings + block.headings
            block.container = f"{fence.container} {block.container}".strip()
        self._blocks += blocks
        self._from_rst.update(blocks)
        self._comments += comments
        self._scope = self._rst.scope

    def _read_nested(self, source: Located, title: str) -> None:
        if sum(frame.tag == "Document" for frame in self._frames) > MAX_REREADING:
            raise UnreadableFileError(f"its directives are nested more than {MAX_REREADING} deep")
        self._frames.append(_Frame("Document", 0, 0, title=title))
        self._parse(source)
        self._frames.pop()

    def _read_definitions(self, source: Located, covered: list[tuple[int, int]]) -> None:
        """The parser gives no event for a link definition, so they are what it left uncovered."""
        position = 0
        for start, end in [*covered, (len(source.text), 0)]:
            if start > position and "]:" in source.text[position:start]:
                for match in _DEFINITION.finditer(source.text, position, start):
                    where = source.group(match, 1 if match[1] is not None else 2)
                    target = html.unescape(re.sub(r"\\([^\w\s])", r"\1", where.text))
                    whole = source.group(match).strip()
                    self._blocks.append(Block("definition", whole, links=[Link(target, where)]))
            position = max(position, end)


def _comments(source: Located, blocks: list[Block]) -> Iterator[Located]:
    """Not those that the page only shows, in code."""
    shown = [block.text for block in blocks if block.kind == "code"]
    shown += [code.text for block in blocks for code in block.codes]
    extents = sorted((code.start, code.end) for code in shown)
    for match in _COMMENT.finditer(source.text):
        start = source.offset(match.start())
        before = bisect_right(extents, start, key=lambda extent: extent[0])
        if not before or extents[before - 1][1] <= start:
            yield source.group(match, 1)


def _events(text: str, options: pyromark.Options) -> Iterator[tuple[str, Any, int, int]]:
    to_index = _byte_to_index(text)
    try:
        events: Any = pyromark.events_with_range(text, options=options)
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Rust's panics are no `Exception`.
            raise
        raise UnreadableFileError("the Markdown parser failed on it") from error
    for event, extent in events:
        name, detail = (event, None) if isinstance(event, str) else next(iter(event.items()))
        yield name, detail, to_index(extent["start"]), to_index(extent["end"])


def _byte_to_index(text: str) -> Callable[[int], int]:
    if text.isascii():
        return int
    byte_ends, surplus = [], [0]
    for match in re.finditer(r"[^\x00-\x7f]", text):
        surplus.append(surplus[-1] + len(match[0].encode("utf-8")) - 1)
        byte_ends.append(match.end() + surplus[-1])
    return lambda offset: offset - surplus[bisect_right(byte_ends, offset)]


def _frame(detail: Any, start: int, end: int) -> _Frame:
    tag, attributes = (detail, None) if isinstance(detail, str) else next(iter(detail.items()))
    return _Frame(tag, start, end, attributes)


def _language(info: str) -> str:
    match = _LANGUAGE.match(info)
    return match[1].lower() if match else ""


def _code(text: Located, start: int, end: int, link: str | None) -> Code:
    ticks = len(text.text[start:end]) - len(text.text[start:end].lstrip("`"))
    role = _ROLE.search(text.text, max(0, start - 30), start)
    name = (role[1] or role[2]) if role else ""
    inner = text.slice(start + ticks, end - ticks).strip()
    is_label = text.text.startswith("][", end)
    return Code(inner, role.start() if role else start, end, name, link, is_label)


def _link(whole: Located, frame: _Frame) -> Link:
    kind = frame.detail["link_type"]
    where = whole.strip("<>") if kind == "Autolink" else whole
    if kind == "Inline" and (matches := list(_DESTINATION.finditer(whole.text))):
        # An image in the label, or the title, may hold something that looks the same.
        written = [whole.group(match, 1 if match[1] is not None else 2) for match in matches]
        exact = (text for text in reversed(written) if text.text == frame.detail["dest_url"])
        where = next(exact, written[-1])
    return Link(frame.detail["dest_url"], where)
