"""Finds the options that a page names in prose, and the entries of its option references."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from doccheck.documents import Block, Code, Document
from doccheck.index.commands.named_options import OptionContext
from doccheck.mentions.commands import commands_in
from doccheck.mentions.runs import FOREIGN_PROGRAMS, PYTHON, shows_own_program
from doccheck.mentions.sentences import sentence_around
from doccheck.patterns import regex
from doccheck.syntax.located import Located

LONG_FLAG = regex(r"(?<![\w/=.-])--[a-zA-Z][\w.-]*[a-zA-Z0-9](?![\w*<{-])")
_SHORT_FLAG = regex(r"(?<![\w/=.<-])-[a-zA-Z](?![\w-])")
_SHORT_FIRST = regex(r"-[a-zA-Z] ?[/,|] ?")
_LACKS_A_DASH = regex(r"-[a-z][a-z-]{2,}")
_MAY_NAME_FLAG = regex(r"--|`-[a-z]{3}")
_CALLED_AN_OPTION = regex(r"\s+(?:option|flag|switch)\b")
_BETWEEN_SPELLINGS = regex(r"[\s,/|()*_]*(?:or\s*)?")
_JOINS_SPELLINGS = regex(r"\s*(?:[,/|]|\(?or|\()\s*")
_JOINS_ITEMS = regex(r"\s*(?:[,/]|(?:,\s*)?(?:and|or))\s*")
_REFERRING = regex(
    r"\b(?:see(?: also)?|implies|alias (?:of|for)|same as|conflicts with)\s+(?:the\s+)?$",
    re.IGNORECASE,
)
_AMBIGUOUS = frozenset(
    """alias cat cut diff echo env eval exit export find for go head kill less make man open set
    sleep sort source tail test touch tree type unset where which zip""".split()
)
_TOOLS = (FOREIGN_PROGRAMS - _AMBIGUOUS) | frozenset(
    """bandit black celery chrome chromium coverage daphne django flake8 flask gunicorn hatch
    hypercorn isort jupyter mkdocs mypy nginx nox pdm pipenv pipx poetry pre-commit pycodestyle
    pylint pyenv pyright pytest ruff setuptools sphinx tox twine
    uvicorn venv virtualenv vllm""".split()
)
_NAME = regex(r"[a-z][a-z0-9-]+")


@dataclass
class Mention:
    """A long option, or in an entry, all the spellings that it begins with."""

    block: Block
    flags: list[Located]
    context: OptionContext
    shorts: list[Located] = field(default_factory=list)
    description: list[Located] = field(default_factory=list)
    """An entry's text after its spellings."""
    is_entry: bool = False


def mentions_in(document: Document) -> list[Mention]:
    return document.derived(_mentions_in)


def _mentions_in(document: Document) -> list[Mention]:
    blocks = [b for b in document.blocks if b.is_prose and _MAY_NAME_FLAG.search(b.text.text)]
    if not blocks:
        return []
    page = _Page(document)
    leading = {block: codes for block in blocks if (codes := _leading_codes(block))}
    sections: dict[Block | None, list[str]] = {}
    for block, codes in leading.items():
        flags = [flag for code in codes for flag in LONG_FLAG.findall(code.text.text)]
        sections.setdefault(block.nearest_heading, []).extend(flags[:1])
    mentions = []
    for block in blocks:
        codes = leading.get(block, [])
        listed = sections[block.nearest_heading] if codes else []
        if codes:
            mentions.append(page.entry(block, codes, listed))
        mentions += page.in_prose(block, block.codes[len(codes) :], listed)
    return [mention for mention in mentions if mention.flags]


def _leading_codes(block: Block) -> list[Code]:
    """The spellings that an entry begins with."""
    if block.kind not in ("item", "term", "row", "heading"):
        return []
    codes: list[Code] = []
    for code in block.codes:
        between = block.text.text[codes[-1].end if codes else 0 : code.start]
        if not code.text.text.startswith("-") or not _BETWEEN_SPELLINGS.fullmatch(between):
            break
        if _starts_cell(block, code):
            spelt = " ".join(each.text.text for each in codes)
            if LONG_FLAG.search(spelt) and _SHORT_FLAG.search(spelt):
                break  # A further column is about a related option.
        codes.append(code)
    return codes


def _starts_cell(block: Block, code: Code) -> bool:
    return any(0 <= code.text.start - cell.start <= 2 for cell in block.cells)


class _Page:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._is_readers = shows_own_program(document)
        self._paragraphs: dict[Block | None, list[Block]] = {}
        """Those under each heading and each term."""
        for block in document.blocks:
            for holder in (
                (block.nearest_heading, block.parent) if block.kind == "paragraph" else ()
            ):
                self._paragraphs.setdefault(holder, []).append(block)
        self._run_with: dict[str, set[str]] = {}
        """The programs that the page runs with each flag."""
        for command in commands_in(document):
            for words in filter(None, [*command.wrappers, command.words]):
                for flag in LONG_FLAG.findall(" ".join(word.text for word in words[1:])):
                    self._run_with.setdefault(flag, set()).add(_program(words))

    def entry(self, block: Block, codes: list[Code], listed: list[str]) -> Mention:
        flags = [code.text.group(m) for code in codes for m in LONG_FLAG.finditer(code.text.text)]
        shorts = [
            code.text.group(m) for code in codes for m in _SHORT_FLAG.finditer(code.text.text)
        ]
        lead = block.lead.text.text if block.lead and block.kind != "heading" else ""
        context = self._context(block, flags, lead, listed)
        description = [block.text.slice(codes[-1].end), *self._continuation(block)]
        return Mention(block, flags, context, shorts, description, is_entry=True)

    def _continuation(self, entry: Block) -> Iterator[Located]:
        paragraphs = self._paragraphs.get(entry, ()) if entry.kind in ("heading", "term") else ()
        return (block.text for block in paragraphs)

    def in_prose(self, block: Block, codes: list[Code], listed: list[str]) -> Iterator[Mention]:
        text = block.text.text
        for code in codes:
            short = _SHORT_FIRST.match(code.text.text)
            spelling = code.text.slice(short.end()) if short else code.text
            match = LONG_FLAG.match(spelling.text)
            if _CALLED_AN_OPTION.match(text, code.end):
                match = match or _LACKS_A_DASH.fullmatch(spelling.text)
            is_elsewhere = code.link is not None and "://" in code.link
            if match is None or is_elsewhere:
                continue
            if re.match(r"\s*:", spelling.text[match.end() :]):
                continue  # A custom property of CSS.
            is_reference = bool(listed) and _REFERRING.search(text, 0, code.start) is not None
            flags = [spelling.group(match)]
            context = self._context(block, flags, text, listed if is_reference else [])
            context = context._replace(enumerated=_enumerated_with(block, code))
            after = block.text.slice(code.end, sentence_around(block, code.start, code.end)[1])
            shorts = [code.text.slice(0, 2)] if short else _shorts_beside(block, code)
            yield Mention(block, flags, context, shorts, description=[after])

    def _context(
        self, block: Block, flags: list[Located], text: str, listed: list[str]
    ) -> OptionContext:
        names = {flag.text for flag in flags}
        headings = tuple(heading.plain for heading in block.headings)
        words = _NAME.findall(" ".join([text, *headings[-1:]]).lower())
        others = set(_TOOLS.intersection(words)).union(*(self._run_with.get(n, ()) for n in names))
        context = OptionContext(self._document.path, tuple(sorted(others)), self._is_readers)
        if not listed:
            return context
        siblings = tuple(sorted(set(listed) - names))
        return context._replace(is_listed=True, headings=headings, siblings=siblings)


def _shorts_beside(block: Block, code: Code) -> list[Located]:
    """The short option that a sentence gives in one breath with a long one, and with no other."""
    others = _joined_to(block, code, _JOINS_SPELLINGS)
    return others if len(others) == 1 and _SHORT_FLAG.fullmatch(others[0].text) else []


def _enumerated_with(block: Block, code: Code) -> tuple[str, ...]:
    others = _joined_to(block, code, _JOINS_ITEMS)
    return tuple(each.text for each in others if LONG_FLAG.fullmatch(each.text))


def _joined_to(block: Block, code: Code, joint: re.Pattern[str]) -> list[Located]:
    """Up to two spans of code on each side of one, with nothing but a joint between them."""
    text, run = block.text.text, [code]
    at = block.codes.index(code)
    for before in reversed(block.codes[max(0, at - 2) : at]):
        if joint.fullmatch(text, before.end, run[0].start):
            run.insert(0, before)
    for after in block.codes[at + 1 : at + 3]:
        if joint.fullmatch(text, run[-1].end, after.start):
            run.append(after)
    return [each.text for each in run if each is not code]


def _program(words: list[Located]) -> str:
    if PYTHON.fullmatch(words[0].text) and len(words) > 2 and words[1].text == "-m":
        return words[2].text.partition(".")[0]
    return words[0].text
