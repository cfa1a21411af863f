"""What a Markdown file or a notebook offers to the links that lead to it."""

import re
from dataclasses import dataclass, field

from doccheck.documents import Block, Document, Include, is_notebook, read_document
from doccheck.documents.markdown.link_syntax import live_text
from doccheck.documents.readers import RST, reader_for
from doccheck.documents.rst.targets import read_targets
from doccheck.index.project import FactReader, Project
from doccheck.index.sites import slugs
from doccheck.models import Span
from doccheck.patterns import regex

_HTML_ID = regex(r"""(?<![\w-])(?:id|name)\s*=\s*\{?(?:["']([^"'\n]+)["']|([^\s"'<>]+))""", re.I)
_HTML_HEADING = regex(r"<h([1-6])\b[^<>]*>(.{1,1000}?)</h\1>", re.DOTALL | re.IGNORECASE)
_ATTRIBUTE_ID = regex(r"\{(?::|/\*)?(?:[^{}\n]{0,200}\s)?\\?#([^\s{}]+?)(?=[\s}]|\*/|\\\})")
_COMMENT_ID = regex(r"(?:\{/\*|<!--) *#([\w.-]+) *(?:\*/\}|-->)$")
_BRACKETED_ID = regex(r"\[{2,4} ?([^\[\]\s]+) ?\]{2,4}$")
_ATTRIBUTE_LIST = regex(r"\{(?::|/\*)?\s*(?:[#.]|[\w-]+=)[^{}]*\}$|\[{2,4}[^\[\]]+\]{2,4}$")
_LABEL = regex(
    r"^[ \t>]*\(([^()\n]+)\)=[ \t]*$|^[ \t]*(?::|#\| *)?(?:name|label|id): +(\S.*)", re.M
)
RST_LABEL = regex(r"^[ \t]*(?:\.\. _`?([^:`\n]+)`?:|:name: +(\S.*))", re.MULTILINE)
_HASHED_LINE = regex(r"^[ \t]*#{1,6}[ \t]*([^#\s].*)", re.MULTILINE)
_TITLE = regex(
    r"""^[ \t]*(?:===[+!]*|\?\?\?\+? \w+|/// \w+ \|) +(.+)|\b(?:title|label|path)=["']([^"'\n]+)""",
    re.MULTILINE,
)
_API = regex(
    r"^[ \t]*(?:(?:#{1,6} *)?:::(?: +|(?=\w+\.))|\[\[autodoc\]\] +)([\w.:-]+)[ \t]*$", re.MULTILINE
)
_PLACEHOLDER = regex(
    r"^[ \t]*(?:\{\{(?![<%]\s*/?(?:note|warning|tabs?|alert|hint|callout|(?:rel)?ref)\b)"
    r"|\{%(?!-?\s*(?:include|raw|endraw|if|else|endif)\b)|<<< |!include\b|@\[|<include>)",
    re.MULTILINE,
)
_COMPONENT = regex(
    r"^[ \t]*<(?!Tab|Admonition|Details|Note|Tip|Warning|Info|Callout|Card|Code|Link|Image|Frame)"
    r"[A-Z][a-z]",
    re.MULTILINE,
)
_COLON_DIRECTIVE = regex(r"^[ \t]*:{3,}\{(?:include|eval-rst|auto|glossary|\w+:)", re.MULTILINE)
_WRAPPER_LINE = regex(
    r"^[ \t]*(?:</?(?:div|details|summary|section|figure|[A-Z])|:::|///|attrs:).*", re.MULTILINE
)
_OPTION_ID = regex(r"""\bid: *["']?([\w.-]+)""")
_LOWER_CASE_CONTAINERS = frozenset("note tip info warning danger caution details important".split())
_QUIET_DIRECTIVES = regex(r"(?:literal)?include|toctree|image|figure|math|mermaid|.*code.*|.*table")
_ADDS_ANCHORS = regex(
    r"^[ \t]*\.\. (?!code|sourcecode|note|warning|tip|image|figure|version|deprecated|toctree"
    r"|contents|literalinclude|include|currentmodule|highlight|seealso)[\w:-]+::",
    re.MULTILINE,
)
_INSTRUCTION = regex(r"<!-- ?[a-z]+:[a-z]|^#.*<!--", re.MULTILINE)


@dataclass
class Heading:
    title: str
    """Without markup, but with any attribute list."""
    level: int = 0
    own_id: str = ""
    is_html: bool = False
    has_code: bool = False

    @property
    def bare_title(self) -> str:
        return _ATTRIBUTE_LIST.sub("", self.title).strip()


@dataclass
class Page:
    headings: list[Heading] = field(default_factory=list)
    html_ids: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """Ids from attribute lists and MyST's targets, which GitHub doesn't know."""
    titles: list[str] = field(default_factory=list)
    """Of tabs, terms and the like, which some sites give an anchor."""
    includes: list[Include] = field(default_factory=list)
    api: list[str] = field(default_factory=list)
    """The names after `:::` or `[[autodoc]]`."""
    is_templated: bool = False
    """Whether a build fills in parts of the page."""
    has_instructions: bool = False
    """Whether it has comments that a hook may turn into something."""
    places: list[Span | None] = field(default_factory=list)
    """Of the headings. A notebook has none: its lines are JSON, and may hold a picture."""


def read_page(text: str, path: str) -> Page:
    document = read_document(text, path)
    if reader_for(path) is RST:
        return _rst_page(document)
    page = Page(includes=[each.include for block in document.blocks for each in block.includes])
    for block in document.blocks:
        if block.kind == "code":
            _read_directive(page, block)
        else:
            _read_prose(page, block, document)
    source = document.source
    # Wrapping tags, and the options and titles of directives and tabs, belong to no block.
    page.labels += [(a or b).strip() for a, b in _LABEL.findall(source)]
    page.titles += [a or b for a, b in _TITLE.findall(source)]
    page.is_templated |= any(sign.search(source) for sign in (_COMPONENT, _COLON_DIRECTIVE))
    page.has_instructions = _INSTRUCTION.search(source) is not None
    for line in _WRAPPER_LINE.findall(source):
        page.html_ids += [a or b for a, b in _HTML_ID.findall(line)]
        page.labels += _ATTRIBUTE_ID.findall(line) + _OPTION_ID.findall(line)
    return page


def _rst_page(document: Document) -> Page:
    """GitHub makes anchors of its labels too. Sphinx adds those of what directives describe."""
    targets = read_targets(document.text)
    labels = [*targets.labels, *targets.names]
    headings = [block for block in document.blocks if block.kind == "heading"]
    return Page(
        headings=[Heading(block.plain, block.level) for block in headings],
        html_ids=list(map(slugs.docutils, labels)),
        labels=labels,
        includes=[each.include for block in document.blocks for each in block.includes],
        is_templated=_ADDS_ANCHORS.search(document.text) is not None,
        places=[document.line_table.span(block.text.start, block.text.end) for block in headings],
    )


def _read_directive(page: Page, block: Block) -> None:
    page.labels += _ATTRIBUTE_ID.findall(block.info.text) if block.info else []
    if block.directive and not _QUIET_DIRECTIVES.fullmatch(block.directive):
        page.labels += [a or b for a, b in RST_LABEL.findall(block.text.text)]
        page.is_templated = True
    elif block.info and re.search(r"\bexec=", block.info.text):
        page.is_templated = True


def _read_prose(page: Page, block: Block, document: Document) -> None:
    text = live_text(block)
    ids = _ATTRIBUTE_ID.findall(text) if "{" in text else []
    page.labels += ids
    page.api += [name for name in _API.findall(text) if name not in _LOWER_CASE_CONTAINERS]
    page.is_templated |= _PLACEHOLDER.search(text) is not None
    if "=" in text:
        page.html_ids += [a or b for a, b in _HTML_ID.findall(text)]
    place = None if is_notebook(document.path) else document.place(block.text).span
    if block.kind == "heading":
        page.is_templated |= "{{" in text
        ids += _COMMENT_ID.findall(block.text.text)
        page.labels += _BRACKETED_ID.findall(block.text.text)
        own_id = ids[-1] if ids else ""
        page.headings.append(Heading(block.plain, block.level, own_id, has_code=bool(block.codes)))
        page.places.append(place)
        return
    if block.kind == "term":
        page.titles.append(block.text.text)
    # Python-Markdown needs no space after the hashes, and no blank line after a tag.
    page.titles += _HASHED_LINE.findall(block.text.text)
    for level, inner in _HTML_HEADING.findall(text) if "</" in text else ():
        page.headings.append(Heading(re.sub(r"<[^<>]*>", "", inner), int(level), is_html=True))
        page.places.append(place)


PAGE = FactReader("page", Page, read_page, is_quiet=True)


def page_at(project: Project, path: str) -> Page | None:
    return project.facts(PAGE, path)
