"""A bare name in prose that this repository no longer has, or misspells."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document, Located
from doccheck.evidence.mentions import Mentioned
from doccheck.evidence.missing_names import PLACEHOLDER
from doccheck.evidence.plain_words import PlainWord
from doccheck.evidence.references import is_distinctive
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.reading import wording
from doccheck.rules.reading.entries import candidates
from doccheck.rules.reading.examples import Page, pages
from doccheck.rules.reading.prose_names import ProseName, prose_names
from doccheck.rules.rule import Example, Rule

SHORTEST_PLAIN_WORD = 4
_CALLED_A_PARAMETER = regex(r"\s+(?:keyword )?(?:argument|parameter)\b")
_CALLED_SOMETHING_ELSE = regex(
    r"(?:\s+(?:and|or)\s+`\w+`)?\s+(?:command|package|library|table|column|header|folder|directory)s?\b"
)
_NAME_AND_SLASH = regex(r"\b[A-Za-z]\w*_\w+`*\s*/\s*$")
_TESTED = regex(r"\s+is\s+`*(?:True|False|None)\b")
_LISTED_CLASS = regex(r"^[ \t]*(?:[-*+x] +)?((?:[A-Z]+[a-z0-9]+){2,})[ \t]*$", re.MULTILINE)
_PRIVATE_FUNCTION = regex(r"(?<![\w.`'\"*/-])_[a-z]+(?:_[a-z]+){2,}(?![\w`'\"*/-])")


def find(document: Document) -> Iterator[Claim]:
    for name in prose_names(document):
        if query := _in_code(document, name):
            yield document.claim(RULE.id, name.where, name.block, query)
    for page in pages(document):
        for block in page.blocks:
            for where, is_ours in _unmarked(block, page):
                yield document.claim(
                    RULE.id,
                    where,
                    block,
                    Mentioned(path=document.path, name=where.text, is_ours=is_ours),
                )
        for call in page.calls:
            callee = call.callee
            if (
                callee.origin == "free"
                and not callee.steps
                and is_distinctive(callee.root)
                and callee.root not in page.own_names
                and not PLACEHOLDER.fullmatch(callee.root)
            ):
                yield document.claim(
                    RULE.id,
                    call.where,
                    call.block,
                    Mentioned(path=document.path, name=callee.root, is_callable=True),
                )


def _in_code(document: Document, name: ProseName) -> Mentioned | PlainWord | None:
    word, docstring = name.where.text, name.block.docstring
    if "." in word or word.isupper() or word in name.page.own_names or PLACEHOLDER.fullmatch(word):
        return None
    if (name.is_relative and name.start() and not name.is_markup) or (
        docstring and word in docstring.parameters
    ):
        return None
    text = name.block.text.text
    start, end = (name.code.start, name.code.end) if name.code else (0, 0)
    is_parameter = docstring is not None and bool(
        _CALLED_A_PARAMETER.match(text, end)
        or (_TESTED.match(text, end) and text[:start].lower().endswith("if "))
    )
    if _CALLED_SOMETHING_ELSE.match(text, end) or _is_ending(word, text[:start]):
        return None
    is_callable = name.is_markup or name.arguments is not None
    if not (is_distinctive(word) or is_parameter or (name.is_markup and len(word) > 5)):
        return _plain_word(document, name, is_callable)
    only_misspelling = name.is_disowned
    if only_misspelling and not is_parameter:
        return None
    is_listed = name.block.section == "see also" and any(
        name.where.start == other.start for other in name.block.names
    )
    return Mentioned(
        path=document.path,
        name=word,
        is_ours=is_distinctive(word) and (is_parameter or is_listed),
        is_callable=is_callable,
        only_misspelling=only_misspelling,
    )


def _plain_word(document: Document, name: ProseName, is_callable: bool) -> PlainWord | None:
    word, block = name.where.text, name.block
    if len(word) < SHORTEST_PLAIN_WORD or name.is_disowned:
        return None
    is_sentence = block.kind == "paragraph" and not block.docstring and not is_callable
    callees = candidates(document, name.page, block) if is_sentence else ()
    return PlainWord(path=document.path, name=word, is_callable=is_callable, callees=callees[:2])


def _is_ending(word: str, before: str) -> bool:
    """Whether a word stands for another ending of the name before it: `max_size` / `_age`."""
    return word.startswith("_") and _NAME_AND_SLASH.search(before[-100:]) is not None


def _unmarked(block: Block, page: Page) -> Iterator[tuple[Located, bool]]:
    """Names without backticks that can hardly be English: a class in a list, a private function."""
    if block.kind == "item" or (block.docstring and block.kind == "paragraph"):
        matches = [(match, 1, False) for match in _LISTED_CLASS.finditer(block.text.text)]
        matches += [
            (match, 0, True)
            for match in _PRIVATE_FUNCTION.finditer(block.text.text)
            if block.docstring
        ]
        for match, group, is_ours in matches:
            if not (
                match[group] in page.own_names
                or _is_ending(match[group], block.text.text[: match.start(group)])
                or wording.is_disowned(block, *match.span(group))
            ):
                yield block.text.group(match, group), is_ours


RULE = Rule(
    id="stale-name",
    summary="Prose uses a name that the code no longer has, or misspells one that it has.",
    explanation="""
        A bare name could be anyone's. It is taken for this project's if git history shows that the
        project defined it, if it is a slip of the pen away from a name in the code, or if a
        docstring calls it an argument or lists it under "See Also". It is reported only if no code
        in the repository, in any language, still uses the word.

        A plain word such as `retries` is reported only in the change that takes it away.
        A sentence that says the name was removed or renamed is left alone. An error if the change
        being checked removed the name, and a warning otherwise.
    """,
    example=Example(
        earlier={"kiln/__init__.py": "def warm_up(): ..."},
        files={"kiln/__init__.py": "def preheat(): ..."},
        wrong="Call `warm_up()` first.",
        right="Call `preheat()` first.",
    ),
    find=find,
)
