"""Reads reStructuredText into located blocks."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from doccheck.documents.blocks import Block, BlockKind, Document
from doccheck.documents.conventions import DEFAULTS, Conventions
from doccheck.documents.docstrings.styles import sphinx_entry
from doccheck.documents.rst import declarations
from doccheck.documents.rst.directive_syntax import (
    example_in,
    is_opaque,
    parse_directive,
    split_target,
)
from doccheck.documents.rst.elements import Element, parse_elements
from doccheck.documents.rst.inline_markup import Roles, plain_text, read_inline, url_link
from doccheck.documents.rst.table_cells import csv_rows, drawn_rows
from doccheck.documents.sphinx_directives import Directive, includes_of, links_of
from doccheck.errors import UnreadableFileError
from doccheck.patterns import regex
from doccheck.syntax.located import Located, dedent

MAX_NESTING = 30
"""The text of each directive and each table cell is parsed once more."""
_FOOTNOTE = regex(r"\[[^\]\s]+\](?:\s+|$)")
_BLANKS = regex(r"(?<![^\S\n])[^\S\n]++$|[^\S \n]", re.MULTILINE)
_LONG_GAP = regex(r"(?<! ) {1000}( +)")
_NAMED = frozenset({"envvar", "confval", "setting"})
_REMOVAL_NOTE = regex(
    r"^\.\. (?:version-?removed:: \S+\s*\Z"
    r"|(?:version-?(?:changed|removed)|deprecated):: \S+\s+[Rr]emoved[,.;])",
    re.MULTILINE,
)
"""Such a note is about the described thing itself, and not about a part of it."""
_VERSION_NOTE = regex(r"version-?(?:added|changed|removed|deprecated)|deprecated(?:-removed)?")


def read_rst(text: str, path: str, conventions: Conventions = DEFAULTS) -> Document:
    reader = RstReader(conventions)
    if conventions.prolog:
        reader.read(Located(conventions.prolog))
        reader.take()
    reader.read(Located(text))
    blocks, comments = reader.take()
    return Document(path, text, blocks, comments=comments)


@dataclass
class _Context:
    """What the blocks at some level have in common."""

    depth: int = 0
    container: str = ""
    lead: Block | None = None
    parent: Block | None = None
    classes: tuple[str, ...] = ()


class RstReader:
    """Keeps the current module, language and roles from one stretch of a page to the next."""

    def __init__(self, conventions: Conventions = DEFAULTS) -> None:
        self._conventions = conventions
        self._roles = Roles(
            conventions.default_role, conventions.domain, dict(conventions.link_roles)
        )
        self._highlight = conventions.highlight
        self._module = ""
        self._program: tuple[Block, ...] = ()
        """The current program, as a heading above its options."""
        self._styles: list[str] = []
        self._headings: tuple[Block, ...] = ()
        self._context = _Context()
        self._blocks: list[Block] = []
        self._comments: list[Located] = []

    def read(self, source: Located) -> None:
        self._read(_without_long_gaps(_with_plain_spaces(source)))

    def take(self) -> tuple[list[Block], list[Located]]:
        """The blocks and the comments that were read since the last call."""
        taken = self._blocks, self._comments
        self._blocks, self._comments, self._headings, self._context = [], [], (), _Context()
        return taken

    def _read(self, source: Located) -> None:
        if source.text.strip():
            self._elements(parse_elements(source))

    @contextmanager
    def _inside(
        self, title: str = "", parent: Block | None = None, name: str = ""
    ) -> Iterator[None]:
        """`name` is that of a class that the blocks describe."""
        outer = self._context
        if outer.depth >= MAX_NESTING:
            raise UnreadableFileError(f"it is nested more than {MAX_NESTING} levels deep")
        self._context = replace(
            outer,
            depth=outer.depth + 1,
            container=f"{outer.container} {title[:200]}".strip(),
            parent=parent or outer.parent,
            lead=None if parent else outer.lead,
            classes=(*outer.classes, name) if name else outer.classes,
        )
        yield
        self._context = outer

    @property
    def scope(self) -> tuple[str, ...]:
        classes = self._context.classes
        return (self._module, *classes) if self._module or classes else ()

    def _add(self, block: Block) -> Block:
        context = self._context
        block.headings, block.container = self._headings, context.container
        block.lead, block.parent = context.lead, context.parent
        block.scope = self.scope if block.kind == "code" else block.scope
        if block.text.text:
            self._blocks.append(block)
        return block

    def _prose(self, kind: BlockKind, text: Located) -> Block:
        block = Block(kind, text.strip(), scope=self.scope)
        read_inline(block, self._roles)
        self._add(block)
        if kind in ("paragraph", "heading"):
            self._context.lead = block
        return block

    def _elements(self, elements: Iterable[Element]) -> None:
        for element in elements:
            text = element.text
            match element.kind:
                case "title":
                    self._title(element)
                case "paragraph":
                    self._prose("paragraph", text)
                case "literal":
                    self._add(self._in_language(Block("code", text)))
                case "doctest":
                    self._add(Block("code", text, language="pycon"))
                case "explicit":
                    self._explicit(text)
                case "comment":
                    self._comments.append(text)
                case "table":
                    self._table([list(map(_cell, row)) for row in drawn_rows(text)])
                case "item":
                    self._item(element.children)
                case "field":
                    self._field(element)
                case "term":
                    self._under(self._prose("term", text), element.children)
                case "option":
                    self._under(self._add(declarations.option_term(text)), element.children)
                case "quote":
                    self._under(None, element.children)

    def _under(self, parent: Block | None, elements: list[Element]) -> None:
        with self._inside(parent=parent):
            if parent and parent.kind == "item":
                self._context.lead = parent
            self._elements(elements)

    def _title(self, title: Element) -> None:
        if title.style not in self._styles:
            self._styles.append(title.style)
        level = self._styles.index(title.style) + 1
        self._headings = tuple(above for above in self._headings if above.level < level)
        block = self._prose("heading", title.text)
        block.level, block.plain = level, plain_text(block.text.text)
        self._headings += (block,)

    def _item(self, content: list[Element]) -> None:
        if content and content[0].kind == "paragraph":
            self._under(self._prose("item", content[0].text), content[1:])
        else:
            self._under(None, content)

    def _field(self, field: Element) -> None:
        """One that describes a parameter is an entry, as it is in a docstring."""
        text, rest = field.text, field.children
        if rest and rest[0].kind == "paragraph":
            text = Located.join([text, Located(" ", text.end), rest[0].text]).strip()
            rest = rest[1:]
        described = self._context.parent
        entry = sphinx_entry(text) if described and described.references else None
        if entry is None:
            self._under(self._prose("paragraph", text), rest)
            return
        entry.scope = self.scope
        read_inline(entry, self._roles)
        if entry.annotation:
            entry.references += declarations.type_references(entry.annotation)
        self._under(self._add(entry), rest)

    def _table(self, rows: Iterable[list[list[Element]]]) -> None:
        """A row is the first paragraph of each of its cells. The rest stands under it."""
        header = None
        for row in rows:
            cells = [
                cell.pop(0).text.strip() if cell and cell[0].kind == "paragraph" else None
                for cell in row
            ]
            parts = (part for cell in cells if cell for part in (cell, Located(" ", cell.end)))
            block = self._prose("row", Located.join(parts))
            block.cells = [cell or Located("", block.text.start) for cell in cells]
            block.header, header = header, header or block
            self._under(block, [element for cell in row for element in cell])

    def _in_language(self, block: Block) -> Block:
        """Gives code that names no language that of the page, which authors often ignore."""
        if not block.language:
            block.may_be_python = self._highlight.startswith(("default", "py", "ipython", "guess"))
            if not block.may_be_python and self._highlight not in ("none", "text"):
                block.language = self._highlight
        return block

    def _explicit(self, text: Located) -> None:
        if directive := parse_directive(text):
            self.directive(directive)
        elif target := split_target(text):
            self._add(
                Block("definition", text.strip(), links=url_link(target) if target.text else [])
            )
        elif label := _FOOTNOTE.match(text.text):
            with self._inside():
                self._read(text.slice(label.end()))
        else:
            self._comments.append(text)

    def directive(self, directive: Directive) -> None:
        name, argument, content = directive.name, directive.argument, directive.content
        domain, _, name = name.rpartition(":")
        if (domain or self._roles.domain) == "py" and declarations.python_use(name):
            self._python_object(replace(directive, name=name))
        elif domain not in ("", "std"):
            with self._inside(directive.name):
                self._read(content)
        elif name in ("option", "cmdoption"):
            headings, self._headings = self._headings, self._headings + self._program
            self._described(directive, map(declarations.option_term, _lines(argument)))
            self._headings = headings
        elif name in _NAMED or name in self._conventions.object_directives:
            self._described(directive, (declarations.named_term(name, n) for n in _lines(argument)))
        elif name == "autosummary":
            for block in declarations.listed_names(directive, self.scope):
                self._add(block)
        elif example := example_in(directive):
            with self._inside(directive.options.get("caption", Located("")).text):
                self._add(self._in_language(example))
        elif not self._sets_up(directive):
            self._other(directive)

    def _sets_up(self, directive: Directive) -> bool:
        argument = directive.argument.text.strip().lower()
        match directive.name:
            case "highlight":
                self._highlight = argument
            case "program":
                heading = Block("heading", directive.argument, plain=directive.argument.text)
                self._program = () if argument == "none" else (heading,)
            case "default-role":
                self._roles.default = argument
            case "default-domain":
                self._roles.domain = argument
            case "role":
                role, _, base = argument.rstrip(")").partition("(")
                self._roles.bases[role.strip()] = base.strip() or "emphasis"
            case _:
                return False
        return True

    def _python_object(self, directive: Directive) -> None:
        name, module = directive.name, self._module
        if "module" in directive.options:
            self._module = directive.options["module"].text
        terms = [
            declarations.python_term(name, signature, self.scope)
            for signature in declarations.signatures(directive.argument)
        ]
        written = next((each.name.text for term in terms for each in term.references), "")
        if name in declarations.MODULE_DIRECTIVES:
            module = self._module = written
        owner = written if name in declarations.CLASS_DIRECTIVES else ""
        self._described(directive, terms, owner)
        if "module" in directive.options:
            self._module = module

    def _described(self, directive: Directive, terms: Iterable[Block], owner: str = "") -> None:
        last = None
        for last in terms:
            self._add(last).options.update(directive.options)
            if _REMOVAL_NOTE.search(directive.content.text):
                last.container = f"{last.container} versionremoved".strip()
        is_module = directive.name in declarations.MODULE_DIRECTIVES
        with self._inside(parent=None if is_module else last, name=owner):
            if (owner or is_module) and directive.name.startswith("auto"):
                for block in declarations.listed_names(directive, self.scope):
                    self._add(block)
            self._read(directive.content)
        self._context.lead = None

    def _other(self, directive: Directive) -> None:
        name, argument, content = directive.name, directive.argument, directive.content
        links, includes = list(links_of(directive)), list(includes_of(directive))
        if places := [link.where for link in links] + [each.where for each in includes]:
            text = argument if argument.text else content.strip() if content.text else places[0]
            block = Block("directive", text, links=links, includes=includes, directive=name)
            self._add(block).options.update(directive.options)
        if name == "list-table":
            rows = parse_elements(content)
            self._table([cell.children for cell in row.children] for row in rows)
        elif name == "csv-table":
            sources = (directive.options.get("header", Located("")), content)
            self._table(list(map(_cell, row)) for each in sources for row in csv_rows(each))
        elif not is_opaque(name) and name not in self._conventions.opaque_directives:
            title = argument.text
            if version := _VERSION_NOTE.fullmatch(name) and re.match(r"\S*\s*", title):
                title, argument = version[0], argument.slice(version.end())
            with self._inside(f"{name} {title}"):
                if "`" in argument.text:
                    self._prose("paragraph", argument)
                self._read(content)


def _cell(text: Located) -> list[Element]:
    return list(parse_elements(dedent(text.lines()))) if text.text.strip() else []


def _lines(text: Located) -> Iterator[Located]:
    return (line.strip() for line in text.lines())


def _with_plain_spaces(source: Located) -> Located:
    """As docutils reads a text: tabs expanded, and no blanks at the ends of lines."""
    pieces, position = [], 0
    line_start = growth = 0
    text = source.text
    for blank in _BLANKS.finditer(text):
        start, end = blank.span()
        if (newline := text.rfind("\n", position, start)) >= 0:
            line_start, growth = newline + 1, 0
        width = 8 - (start - line_start + growth) % 8 if blank[0] == "\t" else 1
        is_trailing = text[end : end + 1] in ("", "\n")
        pieces.append(source.slice(position, start))
        pieces += [] if is_trailing else [Located(" ", source.offset(start))] * width
        position, growth = end, growth + width - 1
    return Located.join([*pieces, source.slice(position)]) if pieces else source


def _without_long_gaps(source: Located) -> Located:
    """docutils takes a time that grows with the square of a run of spaces."""
    edges = [0, *(at for gap in _LONG_GAP.finditer(source.text) for at in gap.span(1)), None]
    pieces = [
        source.slice(start or 0, end) for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]
    return Located.join(pieces) if pieces[1:] else source
