"""The lines by which a page pulls in another file, in the syntax of each site generator."""

import re
from collections.abc import Iterator

from doccheck.documents.blocks import Block
from doccheck.documents.markdown.link_syntax import live_text
from doccheck.documents.markup import Include, WrittenInclude
from doccheck.documents.sphinx_directives import line_ranges
from doccheck.patterns import regex
from doccheck.syntax.located import Located

_SNIPPET = regex(r"""^[ \t>]*-+8<-+[ \t]+(["'])(?!;)(.+?)\1[ \t]*$""", re.MULTILINE)
_SNIPPET_FENCE = regex(r"[ \t>]*-+8<-+\s*")
_SNIPPET_PARTS = regex(r"([^:]+)(?::([A-Za-z][\w-]*)|:([\d:,]*))?")
_VARIANTS = regex(r"^[ \t]*\{\*[ \t]+(\S+)([^\n*]*)\*\}", re.MULTILINE)
_BANG = regex(r"(?<!\\)\{![>-]?[ \t]*([\w./@-]+)([^!\n]{0,80})!(lines=[\d -]+)?\}")
_TAG = regex(r"""\{%-?\s*include(?:-markdown)?\s+["']([^"'\n]+)["']""")
_MDBOOK = regex(r"(?<!\\)\{\{#(?:rustdoc_)?include\s+([^\s:}]+)(?::([\d:]+)|:[\w-]+)?\s*\}\}")
_IMPORT = regex(
    r"""^import [^\n"']{1,200} from ["'](?:!!raw-loader!)?((?:\.|@site/)[^"'\n]+\.\w+)["']""",
    re.MULTILINE,
)
_SIGNS = ("8<-", "{*", "{!", "include", "import ")


def includes_in(block: Block) -> Iterator[WrittenInclude]:
    if not any(sign in block.text.text for sign in _SIGNS):
        return
    is_code = block.kind == "code"
    text = block.text.text if is_code else live_text(block)
    for where in _snippets(block.text, text):
        if parts := _SNIPPET_PARTS.fullmatch(where.text):
            lines, section = line_ranges(parts[3] or ""), parts[2] or ""
            include = Include("snippet", parts[1], is_code, lines, section=section)
            yield WrittenInclude(where.group(parts, 1), include)
    for match, include in _preprocessed(text, is_code):
        yield WrittenInclude(block.text.group(match, 1), include)


def _snippets(located: Located, text: str) -> Iterator[Located]:
    yield from (located.group(match, 2) for match in _SNIPPET.finditer(text))
    is_listing = False
    for line in located.lines() if "8<-" in text else ():
        if _SNIPPET_FENCE.fullmatch(line.text):
            is_listing = not is_listing
        elif is_listing and re.fullmatch(r"[\w./:,-]+\.[\w:,-]+", line.text.strip()[:300]):
            yield line.strip()


def _preprocessed(text: str, is_code: bool) -> Iterator[tuple[re.Match[str], Include]]:
    for match in _VARIANTS.finditer(text):
        lists = dict(re.findall(r"\b(ln|hl)\[([\d:, ]*)\]", match[2]))
        lines, highlighted = line_ranges(lists.get("ln", "")), line_ranges(lists.get("hl", ""))
        yield match, Include("braces", match[1], True, lines, highlighted)
    for match in _BANG.finditer(text):
        ranges = match[3] or (match[2] if "ln:" in match[2] else "")
        lines = line_ranges(re.sub(r"\.\d+", "", ranges))  # After a dot comes a column.
        yield match, Include("braces", match[1], is_code, lines)
    for match in _TAG.finditer(text):
        yield match, Include("tag", match[1], is_code)
    for match in _MDBOOK.finditer(text):
        yield match, Include("mdbook", match[1], is_code, line_ranges(match[2] or ""))
    for match in () if is_code else _IMPORT.finditer(text):
        yield match, Include("import", match[1], not match[1].endswith((".md", ".mdx")))
