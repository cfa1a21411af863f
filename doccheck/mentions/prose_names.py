"""Finds the Python names that prose writes, and what the prose around them says they are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.documents import Block, Code, CrossReference, Document, Located
from doccheck.documents.markup import ReferenceUse
from doccheck.documents.sphinx_roles import DOTTED
from doccheck.index.python.references import Reference, Trust
from doccheck.mentions.examples import Page, pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.foreign_use import possible_owners
from doccheck.mentions.sentences import sentence_around
from doccheck.mentions.wording import Excuses
from doccheck.patterns import regex

LONGEST_SIGNATURE = 2000
_NAME = regex(
    r"(?P<keyword>(?:async )?def |class |await |async "
    rf"|@)?(?P<dot>\.)?(?P<name>{DOTTED})(?P<arguments>\(.*\))?(?P<result> *-> *\S.*|:)?$",
    re.DOTALL,
)
_CALLED_A_KEY = regex(
    r"(?:\s+[A-Z]\w*){0,2}\s+(?:setting|key|logger|event|span|metric|header|entry[- ]point"
    r"|group|table|section|topic|label|tag)s?\b"
)
CALLED_A_PARAMETER = regex(r"\s+(?:keyword )?(?:argument|parameter)\b")
_KEYWORD = regex(r"([a-z][a-z0-9]*(?:_[a-z0-9]+)+)(=[^=]+)?")
_MEMBER_OF_CLASS = regex(
    r"(?<![\w./#\[<:=-])[A-Z][a-z0-9]++(?:[A-Z][a-z0-9]*+)++"
    r"\.((?![A-Z][a-z])[A-Za-z_]\w++)(?![/*{<\\-]|\.\w)"
)
_LONG_PATH = regex(r"(?<![\w./#\[<:=@{'\"-])[a-z]\w++(?:\.([A-Za-z_]\w++)){2,}+(?![/*{<\\:-]|\.\w)")
_CLASS_PATH = regex(r"(?<![\w./-])(?:[a-z_]\w*+\.)++[A-Z]\w*[a-z]\w*+(?!\.\w)")
_BEGUN = regex(r"\b(?:(?:start|begin)\w* (?:to type|typing|with)|prefix(?:ed with)?)\s+$")
_NOT_ATTRIBUTES = frozenset(
    "py pyi pyc pyx md rst txt toml yaml yml json jsonl cfg ini lock log html css js ts sh exe "
    "bat db sqlite conf "
    "env xml csv png svg jpg pdf zip gz whl so dll pth spec service pid sock vim com org net io "
    "dev ai app sh git "
    "readthedocs github egg ipynb pem key crt pot po mo in rs h c cpp go".split()
)


class ProseName(NamedTuple):
    where: Located
    block: Block
    page: Page
    is_markup: bool = False
    """Whether a role, a directive or a cross-reference marks it as Python."""
    code: Code | None = None
    is_relative: bool = False
    """Whether it is written with a leading dot."""
    arguments: Located | None = None
    """What stands between its parentheses."""
    is_declaration: bool = False
    excuses: Excuses = ()
    use: ReferenceUse = "link"

    @property
    def parts(self) -> list[str]:
        return self.where.text.split(".")

    @property
    def opens_entry(self) -> bool:
        """Whether it is what a list item, a term, a row or a heading starts with."""
        if self.code is None or self.block.kind not in ("item", "term", "row", "heading"):
            return False
        return not self.block.text.text[: self.code.start].strip("*_[| ")

    def possible_owners(self) -> tuple[str, ...]:
        """The words of its sentence that may say whose class it is."""
        if self.code is None or not self.parts[0][:1].isupper():
            return ()
        start, end = sentence_around(self.block, self.code.start, self.code.end)
        return possible_owners(self.block.text.text[start:end])

    def start(self) -> tuple[Reference, list[str]] | None:
        """What the name starts from, and the attributes that follow."""
        if self.is_relative and not self.is_markup:
            subject = next(headings_of(self.block, self.page), None) if self.opens_entry else None
            return (subject.then("instance"), self.parts) if subject else None
        first, *rest = self.parts
        scope = self.block.scope
        if self.is_markup:
            is_member = scope and not rest and self.use != "link"
            return Reference("member" if is_member else "free", first, scope=scope), rest
        meaning = self.page.meaning(first, self.block)
        if scope and meaning == Reference("free", first) and (first[0].isupper() or self.arguments):
            meaning = Reference("free", first, trust=Trust.LIKELY, scope=scope)
        return (meaning, rest) if meaning else None

    def reference(self) -> Reference | None:
        start = self.start()
        return start[0].then(*(f".{name}" for name in start[1])) if start else None


def prose_names(document: Document) -> list[ProseName]:
    return document.derived(_read_names)


def unmarked_members(document: Document) -> Iterator[ProseName]:
    """Those without backticks that can hardly be English: `ShelfPlan.load`, `kiln.ovens.fire`."""
    for page in pages(document):
        for block in page.blocks:
            text = block.text.text
            is_plain = block.is_prose and block.section != "see also" and "." in text
            for match in (
                (*_MEMBER_OF_CLASS.finditer(text), *_long_paths(block)) if is_plain else ()
            ):
                where = block.text.group(match)
                is_marked = any(code.start <= match.start() < code.end for code in block.codes)
                is_linked = any(
                    each.name.start <= where.start < each.name.end for each in block.references
                )
                if not (is_marked or is_linked or match[1] in _NOT_ATTRIBUTES):
                    yield ProseName(where, block, page, excuses=excuses_at(document, block, where))


def _long_paths(block: Block) -> Iterator[re.Match[str]]:
    """Those after an entry's type, which is left to `dotted_types`."""
    for match in _LONG_PATH.finditer(block.text.text):
        if not block.annotation or block.text.group(match).start >= block.annotation.end:
            yield match


def dotted_types(document: Document) -> Iterator[ProseName]:
    """The classes that entries give as types or as exceptions, by a path and without markup."""
    for page in pages(document):
        for block in page.blocks:
            written = (block.annotation, *(block.names if block.section == "raises" else ()))
            for text in filter(None, written):
                for where in map(text.group, _CLASS_PATH.finditer(text.text)):
                    marked = (*(c.text for c in block.codes), *(r.name for r in block.references))
                    if not any(each.start <= where.start < each.end for each in marked):
                        yield ProseName(where, block, page)


def named_parameters(document: Document) -> Iterator[tuple[Page, Block, Located]]:
    """Those of a page's sentences, as in "the `max_size` argument" or "with `max_size=5`"."""
    for page in () if document.docstrings else pages(document):
        for block in page.blocks:
            for code in block.codes if block.kind == "paragraph" else ():
                match = None if code.role else _KEYWORD.fullmatch(code.text.text)
                is_named = match and (
                    match[2] or CALLED_A_PARAMETER.match(block.text.text, code.end)
                )
                if match and is_named and match[1] not in page.own_names:
                    yield page, block, code.text.group(match, 1)


def _read_names(document: Document) -> list[ProseName]:
    names: list[ProseName] = []
    for page in pages(document):
        for block in page.blocks:
            written = [
                _declared_in_fence(block, page),
                *(_in_code(code, block, page) for code in block.codes),
                *(_referred_to(each, block, page) for each in block.references),
            ]
            names += (_with_excuses(document, name) for name in written if name)
    return names


def _referred_to(reference: CrossReference, block: Block, page: Page) -> ProseName | None:
    code = reference.code
    if code and _is_label(code):
        return None
    return ProseName(
        reference.name,
        block,
        page,
        is_markup=True,
        code=code,
        is_relative=reference.is_relative,
        arguments=reference.arguments,
        is_declaration=reference.arguments is not None,
        use=reference.use,
    )


def _with_excuses(document: Document, name: ProseName) -> ProseName:
    if name.code is None or name.use == "import":
        return name  # The site's build resolves it, so it must exist whatever the sentence says.
    return name._replace(excuses=excuses_at(document, name.block, name.where))


def _is_label(code: Code) -> bool:
    return code.is_label or (code.link or "").startswith(("http:", "https:"))


def _in_code(code: Code, block: Block, page: Page) -> ProseName | None:
    match = None if code.role or _is_label(code) else _NAME.match(code.text.text)
    if not match:
        return None
    where = code.text.group(match, "name")
    name = ProseName(where, block, page, False, code, bool(match["dot"]))
    if _BEGUN.search(block.text.text, max(0, code.start - 40), code.start):
        return None
    if "." in where.text and _CALLED_A_KEY.match(block.text.text, code.end):
        return None
    if match["arguments"] and _is_one_call(match["arguments"]):
        start, end = match.span("arguments")
        is_declaration = (match["keyword"] or "").endswith(("def ", "class ")) or "->" in (
            match["result"] or ""
        )
        return name._replace(
            arguments=code.text.slice(start + 1, end - 1), is_declaration=is_declaration
        )
    is_file_or_host = (
        (match["dot"] or "." in where.text)
        and not match["arguments"]
        and _NOT_ATTRIBUTES.intersection(name.parts[-1:] if match["dot"] else name.parts[1:])
    )
    return None if is_file_or_host else name


def _declared_in_fence(block: Block, page: Page) -> ProseName | None:
    """A code block that is nothing but a signature."""
    if (
        block.language not in ("python", "py")
        or len(block.text.text) > LONGEST_SIGNATURE
        or "#" in block.text.text
    ):
        return None
    text = block.text.strip()
    name = (
        _in_code(Code(text, 0, 0), block, page)
        if re.search(r"[(,]\s*\w+: |\) *->|^(?:async )?def |\*\*kwargs,?\s*\)$", text.text)
        else None
    )
    if (
        name is None
        or name.arguments is None
        or re.search(r":\s*\S", text.text[text.text.rfind(")") :])
    ):
        return None
    # A lone `def` may be a hook that the reader is to write, unless the section is about it.
    is_subject = any(
        re.search(rf"\b{name.parts[-1]}\b", heading.plain) for heading in block.headings[-1:]
    )
    return name._replace(is_declaration=True) if len(name.parts) > 1 or is_subject else None


def _is_one_call(arguments: str) -> bool:
    """Not `(a).b(c)`."""
    depth = 0
    for char in arguments[:-1]:
        depth += (char == "(") - (char == ")")
        if depth == 0:
            return False
    return True


def headings_of(block: Block, page: Page) -> Iterator[Reference]:
    """What the headings above a block may name, the nearest first."""
    for heading in reversed(block.headings):
        titles = [code.text.text for code in heading.codes[:1]] or [heading.plain.strip()]
        if match := re.match(
            rf"(?:(?:[Tt]he|class|def|async def) )?({DOTTED})(?:\(.*| (?:class|objects?"
            r"|function|method))?$",
            titles[0],
        ):
            first, *rest = match[1].split(".")
            meaning = page.meaning(first, block)
            is_imported = meaning is not None and meaning.origin == "import"
            yield (
                meaning.then(*(f".{name}" for name in rest)).at_most(Trust.LIKELY)
                if meaning and is_imported
                else Reference("heading", match[1])
            )
