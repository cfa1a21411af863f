"""Finds each place where a document has one of some words, and tells how the word is used there.

It goes by the characters around the word, so it works in any language and in broken examples.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from doccheck.documents import Block, Document, Located
from doccheck.documents.markup import Code
from doccheck.documents.sphinx_roles import LINK_ROLES
from doccheck.errors import UnreadableFileError
from doccheck.mentions.example_uses import CallUse
from doccheck.mentions.examples import Page, pages
from doccheck.patterns import regex
from doccheck.syntax.brackets import Brackets, Group
from doccheck.syntax.located import indent_of
from doccheck.syntax.python_lexer import lex

_NEARBY = 200
_PROMPT = regex(r"^[ \t]*(?:>>>|\.\.\.|In \[\d+\]:)(?= )", re.MULTILINE)
_QUALIFIER = regex(r"((?:[^\W\d]\w*(?:\(\))?\.)*)(?<=\.)\Z")
_ADDRESS_BEFORE = regex(r"(?:://\S*|(?<![\w`<])\.{0,2}/\S*|\S#|\]\([^)\s]*)\Z")
_ADDRESS_AFTER = regex(r"(?:/[\w.-]+)*\.(?:pyi?|md|rst|txt|html|json|ya?ml|toml|png|svg|ipynb)\b")
_DEFINES = regex(r"\b(?:def|class) +\Z")
_FUNCTION = regex(r"\bdef +(\w+)\Z")
_METHOD = regex(r"\bdef +\w+\(\s*self\b")
_CLASS = regex(r"\s*class +(\w+)(?:\[.*?\])?(?:\((.*))?")
_BINDS_BEFORE = regex(r"(?:\b(?:for|lambda) [\w, (]*|\bas )\Z")
_BINDS_AFTER = regex(r"(?:, *\w+)* *(?:=(?!=)|:(?!\s*$))", re.MULTILINE)
_TARGETS_BEFORE = regex(r"\s*(?:\w+, *)*")
_IMPORT = regex(r"^\s*(?:from +([\w.]+) +import\b[^\n]*|import +[\w., ]*|(from) +)\Z", re.MULTILINE)
_SIGN_BEFORE = regex(r"[\w)] [*/+×] \(?\Z")
_SIGN_AFTER = regex(r"\)? [*/+×] [\w(]")
_GIVEN = regex(r" *=(?!=)")


class Form(Enum):
    PROSE = auto()
    """Not marked as code. So is a comment or a string with several words, in an example."""
    NAME = auto()
    MEMBER = auto()
    KEYWORD = auto()
    QUOTED = auto()
    IMPORTED = auto()
    DEFINED = auto()
    """By `def` or `class`."""
    ASSIGNED = auto()
    PARAMETER = auto()


@dataclass(frozen=True, slots=True)
class Holder:
    """The class in an example whose body holds a mention."""

    name: str
    bases: tuple[str, ...]
    is_nested: bool


@dataclass(slots=True, eq=False)
class Mention:
    word: str
    where: Located
    block: Block
    page: Page
    start: int
    """Where it begins in its block's text."""
    code: Code | None = None
    """The inline code that holds it."""
    form: Form = Form.PROSE
    qualifier: str = ""
    """What stands before a member's dot, or the module that a name is imported from."""
    function: str = ""
    """What takes it as a keyword, an argument or a parameter."""
    keywords: tuple[str, ...] = ()
    """All the keywords of that call."""
    holder: Holder | None = None
    is_statement: bool = False
    """Whether it stands in the Python of an example."""

    @property
    def end(self) -> int:
        return self.start + len(self.where.text)

    @property
    def before(self) -> str:
        """The rest of its line."""
        return self.block.text.text[max(0, self.start - _NEARBY) : self.start].rpartition("\n")[2]

    @property
    def after(self) -> str:
        return self.block.text.text[self.end : self.end + _NEARBY].partition("\n")[0]

    @property
    def is_called(self) -> bool:
        return self.after.startswith("(") or (self.is_statement and self.before.strip() == "@")

    @property
    def is_variable(self) -> bool:
        """Whether an example uses it as it would a variable of its own."""
        is_bare = self.is_statement and self.form is Form.NAME and not self.is_called
        return is_bare and self.word[0].islower()

    @property
    def is_plural(self) -> bool:
        """Whether an `s` follows its backticks, or ends it where it is the text of a role."""
        is_title = self.word.endswith("s") and self.after.startswith(" <")
        return is_title or re.match(r"`+(?:\\ ?)?s\b", self.after) is not None

    @property
    def is_symbol(self) -> bool:
        """Whether prose has it in a formula or an array's shape, where words are made up freely."""
        is_beside_sign = _SIGN_BEFORE.search(self.before) or _SIGN_AFTER.match(self.after)
        is_in_text = self.form in (Form.PROSE, Form.NAME) and not self.is_statement
        return is_in_text and (bool(is_beside_sign) or "shape" in self.before.lower())

    @property
    def opens_block(self) -> bool:
        """Whether it is what an entry, an item, a row, a heading or a paragraph is about."""
        opening = self.block.text.text[: self.code.start if self.code else self.start]
        return re.fullmatch(r"\W*(?::?param +(?:\w+ +)?)?(?:[\w.]+\.|-\w\W+)?", opening) is not None


def occurrences(document: Document, words: Collection[str]) -> Iterator[Mention]:
    """In the order written. A word in an address, a file's name, LaTeX or a `<blank>` is none."""
    spelt = (re.escape(word).replace("_", r"\\?_") for word in sorted(words, key=len, reverse=True))
    pattern = re.compile(rf"(?<!\w)(?<![\w-]-)(?:{'|'.join(spelt)})(?!\w|-\w)")
    found = [
        (block, match)
        for block in document.blocks
        if block.kind != "definition"
        for match in pattern.finditer(block.text.text)
    ]
    page_of = {block: page for page in (pages(document) if found else ()) for block in page.blocks}
    for block, match in found:
        page = page_of.get(block) or Page([block])
        where, start = block.text.group(match), match.start()
        code = next((code for code in block.codes if code.start <= start < code.end), None)
        mention = Mention(match[0].replace("\\_", "_"), where, block, page, start, code)
        is_formula = code is not None and code.role == "math"
        if not is_formula and ("/" in mention.word or not _is_in_address(mention)):
            _read_form(mention)
            yield mention


def own_words(document: Document, mentions: list[Mention]) -> set[str]:
    """What the page's examples define or assign, in Python that parses or in some mentions."""
    own = {name.lstrip(".") for page in pages(document) for name in page.own_names}
    binding = (Form.DEFINED, Form.ASSIGNED, Form.PARAMETER)
    return own | {each.word for each in mentions if each.form in binding or _is_field(each)}


def _is_field(mention: Mention) -> bool:
    """Whether it is a blank in a string that an example formats, or a `$variable`."""
    is_blank = mention.before.endswith("{") and mention.after.startswith("}")
    is_variable = mention.before.endswith("$") and mention.word.islower()
    return is_variable or (is_blank and ".format(" in mention.block.text.text)


def _is_in_address(mention: Mention) -> bool:
    at = mention.where.start
    return bool(
        any(
            link.where.start <= at < link.where.end and link.form != "object"
            for link in mention.block.links
        )
        or (mention.code and mention.code.role in LINK_ROLES)
        or _ADDRESS_BEFORE.search(mention.before)
        or _ADDRESS_AFTER.match(mention.after)
        or (
            mention.before.endswith(("<", "&lt;"))
            and mention.after.startswith((">", "&gt;"))
            and not (mention.code and mention.code.role)
        )
    )


def _read_form(mention: Mention) -> None:
    block = mention.block
    before, after = mention.before, mention.after
    if block.kind == "code" and _is_python(mention):
        _read_statement(mention)
        return
    is_listed = any(name.start <= mention.where.start < name.end for name in block.names)
    if (qualifier := _QUALIFIER.search(before)) and not before.endswith(".."):
        mention.form, mention.qualifier = Form.MEMBER, qualifier[1].rstrip(".")
    elif _GIVEN.match(after) and (mention.code or after.startswith("=")):
        mention.form = Form.KEYWORD
    elif mention.code or is_listed or block.kind == "code" or _is_in_backticks(before, after):
        mention.form = Form.QUOTED if _is_quoted(before, after) else Form.NAME
    if mention.code:
        opening = block.text.text[mention.code.start : mention.start]
        group = Brackets(opening).around(len(opening))
        mention.function = group.callee if group else ""
        if origin := _IMPORT.search(opening.lstrip("`")):
            mention.form, mention.qualifier = Form.IMPORTED, origin[1] or ""


def _is_in_backticks(before: str, after: str) -> bool:
    """As in a help text, whose markup nothing reads."""
    return before.endswith("`") and after.startswith("`")


def _is_quoted(before: str, after: str) -> bool:
    return before[-1:] in ("'", '"') and after[:1] == before[-1:]


def _is_python(mention: Mention) -> bool:
    return mention.block.language in ("python", "py") or mention.block in mention.page.snippets


@lru_cache(maxsize=4)
def _masked(text: str) -> tuple[str, Brackets]:
    """An example without its prompts, strings and comments."""
    text = _PROMPT.sub(lambda prompt: " " * len(prompt[0]), text)
    try:
        masked = lex(text).masked
    except UnreadableFileError:
        masked = text
    return masked, Brackets(masked)


def _read_statement(mention: Mention) -> None:
    text, start, end = mention.block.text.text, mention.start, mention.end
    masked, brackets = _masked(text)
    line = masked.rfind("\n", 0, start) + 1
    before, group = masked[line:start][-_NEARBY:], brackets.around(start)
    qualifier = _QUALIFIER.search(mention.before)
    mention.function = group.callee if group else ""
    if qualifier and not mention.before.endswith(".."):
        mention.form, mention.qualifier = Form.MEMBER, qualifier[1].rstrip(".")
    is_output = _is_output(text, line, group) and not before.isspace()
    if masked[start:end] != mention.where.text or is_output:
        if _is_quoted(mention.before, mention.after):
            mention.form = Form.QUOTED
        return
    mention.is_statement = True
    if group:
        items = filter(None, group.items)
        mention.keywords = tuple(item.keyword for item in items)
    mention.holder = _holder(masked, group.start if group else start)
    if mention.form is Form.MEMBER:
        return
    opening = masked[masked.rfind("\n", 0, group.start) + 1 : group.start] if group else before
    if origin := _IMPORT.search(opening):
        mention.form, mention.qualifier = Form.IMPORTED, origin[1] or ""
    elif _DEFINES.search(before):
        mention.form = Form.DEFINED
    elif group and _opens_item(group, start) and _FUNCTION.search(opening):
        mention.form = Form.PARAMETER
    elif group and _opens_item(group, start) and _GIVEN.match(masked, end):
        mention.form = Form.KEYWORD
    elif _BINDS_BEFORE.search(before) or (
        not group and _TARGETS_BEFORE.fullmatch(before) and _BINDS_AFTER.match(masked, end)
    ):
        mention.form = Form.ASSIGNED
    else:
        mention.form = Form.NAME


def _is_output(text: str, line: int, group: Group | None) -> bool:
    """Whether, in a session, a line has no prompt, nor has the one that opens its brackets."""
    while group:
        line, group = text.rfind("\n", 0, group.start) + 1, group.parent
    return _PROMPT.search(text) is not None and not _PROMPT.match(text, line)


def _opens_item(group: Group, start: int) -> bool:
    return group.masked[max(0, start - _NEARBY) : start].rstrip("* \t\n")[-1:] in ("(", ",")


def enclosing_class(call: CallUse) -> tuple[str, ...]:
    """The bases of the example's class in one of whose methods a call stands."""
    text = call.block.text
    masked, _ = _masked(text.text)
    at = bisect_left(range(len(masked)), call.where.start, key=text.offset)
    method = max((each.end() for each in _METHOD.finditer(masked, 0, at)), default=0)
    is_inside = method > 0 and not re.search(r"\n\S", masked[method:at])
    holder = _holder(masked, method) if is_inside else None
    return holder.bases if holder else ()


def _holder(masked: str, offset: int) -> Holder | None:
    """The class whose body, or one of whose methods' headers, holds a place."""
    *above, line = masked[:offset].split("\n")
    margin = indent_of(line)
    headers = []
    for earlier in reversed(above):
        if earlier.strip(" \t)]:") and indent_of(earlier) < margin:
            headers.append(_CLASS.match(earlier))
            margin = indent_of(earlier)
    if not headers or headers[0] is None:
        return None
    bases = re.findall(r"(?<![\w.=\[])[\w.]+(?![\w.=])", headers[0][2] or "")
    return Holder(headers[0][1], tuple(bases), is_nested=any(headers[1:]))
