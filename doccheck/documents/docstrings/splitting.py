"""Splits a docstring into paragraphs, entries and code, whatever mix of styles it is in."""

import re
from collections.abc import Callable, Iterator

from doccheck.documents.blocks import Block, Docstring, SectionKind
from doccheck.documents.docstrings import styles as entries
from doccheck.documents.docstrings.autodoc import Autodoc
from doccheck.documents.markdown.link_syntax import links_in
from doccheck.documents.markdown.reference_syntax import cross_references_in, defined_labels
from doccheck.documents.markup import Code, CrossReference
from doccheck.documents.sphinx_directives import CODE_DIRECTIVES, Directive
from doccheck.patterns import regex
from doccheck.syntax.located import Located, dedent, indent_of

_INLINE_CODE = regex(
    r"(?::(?P<role>[\w:.+-]{1,40}):)?(?<!`)(?P<ticks>``?)(?!`)(?P<code>[^`]+)(?P=ticks)(?![`_])"
)
_FENCE = regex(r"(```+|~~~+(?=[a-z{]))[ ]*([^`]*)$")
_UNDERLINE = regex(r"([-=~^_])\1{2,}(?: +#.*)?$")
_LABEL = regex(r"(?:#+ |\*\*)?([A-Za-z][A-Za-z ]{2,24}?)(?::\*\*|\*\*:?|:|)$")
_DIRECTIVE = regex(r"\.\. +([\w:-]+)::[ ]*(.*)")
_DECLARATION = regex(r"(?:py:)?(?:function|(?:static|class)?method|class|decorator|describe) ")
_RST_LABEL = regex(r"\.\. _[^:\n]+:")
_ADMONITION = regex(r"(?:!!!|\?\?\?\+?|===) +(.+)")
_YAML_KEY = regex(r"[a-z][\w-]*:(?: |$)")
_BULLET = regex(r"(?:[-*+]|\d+\.) +\S")
_STATEMENT = regex(
    r"[\w.]+ = \S|(?:await )?[\w.]+\(|from [\w.]+ import |import [\w.]+$|@\w"
    r"|(?:async )?(?:with|def) .*:$"
)
_LITERAL_DIRECTIVES = frozenset(
    {"math", "plot", "image", "figure", "graphviz", "testoutput", "raw"}
)

EntryReader = Callable[[Located, SectionKind], Block | None]


def read_blocks(docstring: Docstring, path: str) -> list[Block]:
    autodoc = Autodoc(path) if docstring.kind == "module" else None
    blocks = _Splitter(docstring.text, docstring.parameters, autodoc).split()
    labels = defined_labels(docstring.text.text)
    lead = None
    for block in blocks:
        block.docstring, block.lead = docstring, lead
        if block.kind == "paragraph" and _RST_LABEL.fullmatch(block.text.text):
            block.kind = "definition"
        if block.is_prose and not block.directive:
            block.codes = inline_code(block.text)
            block.references = [*cross_references_in(block, labels), *_see_also(block)]
            block.links = list(links_in(block)) if "://" in block.text.text else []
        if block.kind in ("paragraph", "heading"):
            lead = block
    return blocks


def inline_code(text: Located) -> list[Code]:
    if "`" not in text.text:
        return []
    return [
        Code(
            text.group(match, "code").strip(),
            *match.span(),
            role=match["role"] or "",
            is_label=text.text.startswith("][", match.end()),
        )
        for match in _INLINE_CODE.finditer(text.text)
    ]


def _see_also(block: Block) -> Iterator[CrossReference]:
    """numpydoc makes a reference of each bare name in that section."""
    for name in block.names if block.section == "see also" else ():
        if not any(0 <= name.start - code.text.start <= 2 for code in block.codes):
            yield CrossReference(name)


class _Splitter:
    def __init__(self, text: Located, parameters: tuple[str, ...], autodoc: Autodoc | None) -> None:
        self._parameters, self._autodoc = parameters, autodoc
        self._lines = text.lines()
        self._texts = [line.text.strip() for line in self._lines]
        self._indents = [indent_of(line.text) for line in self._lines]
        # The first line follows the quotes, so it stands at the margin of the others.
        rest = [
            indent for indent, line in zip(self._indents[1:], self._texts[1:], strict=True) if line
        ]
        if self._lines and self._texts[0]:
            margin = min(rest, default=0)
            # Or all the others are what it announces, with no line at the margin to show that.
            holds_rest = self._texts[0].endswith(":") and rest[:1] == [margin]
            self._indents[0] = margin - holds_rest
        self._blocks: list[Block] = []
        self._heading: tuple[Block, ...] = ()
        self._containers: list[tuple[int, str]] = []  # The line where each ends, and its title.
        self._entry: tuple[int, Block] | None = None

    def split(self) -> list[Block]:
        index = 0
        section: _Section | None = None
        while index < len(self._lines):
            if not self._texts[index]:
                index += 1
                continue
            if self._texts[index] == "---" and not self._is_title(index - 1):
                if _YAML_KEY.match(next(filter(None, self._texts[index + 1 :]), "")):
                    break  # What follows is for OpenAPI.
                index += 1
                continue
            if section and not section.holds(self._indents[index], self._texts[index]):
                section = None
            if opened := self._open_section(index):
                section, index = opened
            else:
                index = self._code(index) or self._imported(index) or self._prose(index, section)
        return self._blocks

    def _is_title(self, index: int) -> bool:
        return (
            0 <= index < len(self._lines) - 1
            and self._texts[index].lower().rstrip(":") in entries.SECTIONS
        )

    def _is_underlined(self, index: int) -> bool:
        below = self._texts[index + 1] if index + 1 < len(self._lines) else ""
        return _UNDERLINE.match(below) is not None and (below != "---" or self._is_title(index))

    def _open_section(self, index: int) -> "tuple[_Section, int] | None":
        text, indent = self._texts[index], self._indents[index]
        underlined = self._is_underlined(index)
        label = _LABEL.match(text)
        title = text.rstrip(":") if underlined else label[1] if label and label[1] != text else ""
        kind = entries.SECTIONS.get(title.lower())
        if not underlined and not (kind and title[0].isupper()) and not text.startswith("#"):
            return None
        if self._entry and index < self._entry[0] and not underlined:
            return None
        if not title:
            return None
        heading = Block("heading", self._lines[index].strip(), plain=title, level=1)
        self._heading = ()
        self._add(heading, index)
        self._heading = (heading,) if underlined else ()
        after = index + 1 + underlined
        first = next((n for n in range(after, len(self._lines)) if self._texts[n]), index)
        if underlined:
            return _Section(kind, self._indents[first], entries.numpy_entry, 0), after
        if self._indents[first] > indent:
            return _Section(kind, self._indents[first], entries.google_entry, indent + 1), after
        return _Section(kind, self._indents[first], entries.bulleted_entry, indent, True), after

    def _code(self, index: int) -> int | None:
        """Reads code that starts on a line, and gives the line after it."""
        text = self._texts[index]
        if text.startswith(">>>"):
            end = index + 1
            while (
                end < len(self._lines) and self._texts[end] and not _FENCE.match(self._texts[end])
            ):
                end += 1
            body = Located.join(self._outdented(n, self._indents[index]) for n in range(index, end))
            self._add(Block("code", body, language="pycon"), index)
            return end
        if fence := _FENCE.match(text):
            later = range(index + 1, len(self._lines))
            end = next((n for n in later if self._texts[n].startswith(fence[1])), len(self._lines))
            info = self._lines[index].strip().slice(fence.start(2))
            language = re.split(r"[^\w+-]", fence[2].lstrip("{. "), maxsplit=1)[0].lower()
            self._add_code(index + 1, end, language, info=info)
            return end + 1
        directive = _DIRECTIVE.match(text)
        if directive and (directive[1] in CODE_DIRECTIVES or directive[1] in _LITERAL_DIRECTIVES):
            end = self._end_of_indented(index)
            start = index + 1
            while start < end and re.match(r":[\w-]+:(?: |$)", self._texts[start]):
                start += 1
            is_code = directive[1] in CODE_DIRECTIVES
            language = (
                (directive[2].lower() or CODE_DIRECTIVES[directive[1]]) if is_code else "text"
            )
            self._add_code(start, end, language, directive=directive[1])
            return end
        return self._unmarked_code(index) if _STATEMENT.match(text) else None

    def _imported(self, index: int) -> int | None:
        """Reads the names that a directive imports, and gives the line after them."""
        if not (self._autodoc and (match := _DIRECTIVE.match(self._texts[index]))):
            return None
        end = self._end_of_indented(index) if match[1] == "autosummary" else index + 1
        argument = self._lines[index].strip().slice(match.start(2))
        content = Located.join(self._lines[index + 1 : end])
        blocks = self._autodoc.blocks(Directive(match[1], argument, {}, content))
        for block in blocks:
            self._add(block, index)
        return end if blocks else None

    def _unmarked_code(self, index: int) -> int | None:
        """Code that is only indented under a line that ends in a colon, such as `Example:`."""
        above = next((n for n in reversed(range(index)) if self._texts[n]), None)
        if (
            above is None
            or self._indents[above] >= self._indents[index]
            or not self._texts[above].endswith(":")
        ):
            return None
        if self._is_title(above) or (self._entry and index < self._entry[0]):
            return None
        last = self._end_of_indented(above)
        end = next(
            (n for n in range(index, last) if self._texts[n].startswith((">>>", "```"))), last
        )
        self._add_code(index, end, "")
        return end

    def _prose(self, index: int, section: "_Section | None") -> int:
        text = self._texts[index]
        if marker := _DIRECTIVE.match(text) or _ADMONITION.match(text):
            self._containers.append((self._end_of_indented(index), " ".join(marker.groups())))
        at_entry = section is not None and self._indents[index] == section.entry_indent
        is_field = entries.is_field(text)
        is_bulleted = _BULLET.match(text) is not None
        end = index + 1
        while end < len(self._lines) and self._continues(
            index, end, at_entry, is_bulleted, section
        ):
            end += 1
        located = Located.join(self._lines[index:end]).strip()
        is_own = is_field and not self._is_in_declaration(index)
        block = entries.sphinx_entry(located, self._parameters) if is_own else None
        # Bullets below a plain entry list its values, however little they are indented.
        if not is_field and section and section.kind and at_entry:
            is_value = is_bulleted and section.has_plain_entry
            block = None if is_value else section.read(located, section.kind)
            section.has_plain_entry |= block is not None and not is_bulleted
        if block:
            self._entry = None
        prose = Block("item" if is_bulleted else "paragraph", located)
        if section and section.kind == "returns" and at_entry and not is_field:
            prose.section = "returns"
        self._add(block or prose, index)
        if block:
            self._entry = (self._end_of_indented(index), block)
        last = self._texts[end - 1]
        if last.endswith("::") and not last.startswith(".. "):
            return self._literal_block(end)
        return end

    def _is_in_declaration(self, index: int) -> bool:
        """Whether a line describes another object, which a directive in the docstring declares."""
        return any(index < end and _DECLARATION.match(title) for end, title in self._containers)

    def _continues(
        self, start: int, index: int, at_entry: bool, is_bulleted: bool, section: "_Section | None"
    ) -> bool:
        text, indent = self._texts[index], self._indents[index]
        if not text or text == "---" or self._texts[index - 1].endswith("::"):
            return False
        if text.startswith((">>>", "```", ".. ", "!!! ")) or self._is_underlined(index):
            return False
        if entries.is_field(text) or (
            _BULLET.match(text) and (not at_entry or indent <= self._indents[start])
        ):
            return False
        if indent > self._indents[start] and (at_entry or not self._is_label(index)):
            return not self._is_label(start) or at_entry
        if self._is_label(index) or indent < self._indents[start]:
            return False
        return is_bulleted or not (at_entry and section and section.kind)

    def _is_label(self, index: int) -> bool:
        text = self._texts[index]
        return (
            text.endswith((":", "**"))
            and text[0] not in "abcdefghijklmnopqrstuvwxyz"
            and _LABEL.match(text) is not None
        )

    def _literal_block(self, start: int) -> int:
        first = next((n for n in range(start, len(self._lines)) if self._texts[n]), None)
        if first is None or self._indents[first] <= self._indents[start - 1]:
            return start
        end = self._end_of_indented(start - 1)
        self._add_code(first, end, "")
        return end

    def _end_of_indented(self, index: int) -> int:
        """The first later line that is indented no further than this one."""
        for later in range(index + 1, len(self._lines)):
            if self._texts[later] and self._indents[later] <= self._indents[index]:
                return later
        return len(self._lines)

    def _outdented(self, index: int, margin: int) -> Located:
        line = self._lines[index]
        return line.slice(min(margin if index else len(line.text), indent_of(line.text)))

    def _add_code(
        self, start: int, end: int, language: str, info: Located | None = None, directive: str = ""
    ) -> None:
        if any(self._texts[start:end]):
            body = dedent(self._lines[start:end])
            self._add(Block("code", body, language=language, info=info, directive=directive), start)

    def _add(self, block: Block, index: int) -> None:
        self._containers = [(end, title) for end, title in self._containers if index < end]
        block.container = " ".join(title for _, title in self._containers)
        block.headings = self._heading
        if self._entry and index < self._entry[0]:
            block.parent = self._entry[1]
        self._blocks.append(block)


class _Section:
    def __init__(
        self,
        kind: SectionKind | None,
        entry_indent: int,
        read: EntryReader,
        least_indent: int,
        only_bullets: bool = False,
    ) -> None:
        self.kind, self.entry_indent, self.read = kind, entry_indent, read
        self._least_indent, self._only_bullets = least_indent, only_bullets
        self.has_plain_entry = False

    def holds(self, indent: int, text: str) -> bool:
        if self._only_bullets and indent <= self.entry_indent:
            return _BULLET.match(text) is not None
        return indent >= self._least_indent
