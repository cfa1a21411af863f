"""Recognises a file that says that it is generated, copied, a plan, history or out of date."""

import re

from doccheck.documents import Document
from doccheck.documents.docstrings.header import header_comments
from doccheck.documents.markdown.front_matter import front_matter_fields
from doccheck.mentions.wording import Excuses
from doccheck.models import Excuse
from doccheck.patterns import regex

DESIGN_PAGE = "design-page"
_DESIGN_STUDY = regex(
    r"(?:^|/)(design|ideas|research|dev(?:elopment)?[-_/]?(?:notes|analysis))(?:/|\.\w+$)",
    re.IGNORECASE,
)
_OPENING_BLOCKS = 8
_OPENING_LENGTH = 600
_FEWEST_RELEASES = 3
_RELEASE = regex(
    r"\b(?:(?:release|version|changes?(?: in)?) v?|v)\d+\.\d[\w.]*|(?<!\S)\d+\.\d+\.\d\S*$",
    re.IGNORECASE,
)
_DRAFT = regex(
    r"^\W*status\W+(?:draft|proposed|proposal|planned|planning|rejected|superseded|abandoned)\b",
    re.IGNORECASE | re.MULTILINE,
)
_WHOLE = r"(?:file|page|document\w*|README|code|module|(?:API )?client|SDK|Python package)"
_GENERATED_NOTE = regex(
    rf"(?:^\W*(?:(?:note|warning)\W+)?|[.:!-] +)(?:(?:this )?{_WHOLE} (?:is |was |has been )?)?"
    r"(?:(?:automatically |auto-?|@)generated"
    r"|generated(?: automatically)?(?: by| from| with| file|:))"
    rf"|\bto re-?generate (?:the|this) {_WHOLE}"
    rf"|\bdo(?: not|n't) (?:edit|modify)(?: this {_WHOLE}|(?: it)? by hand| manually| directly"
    r"| *[.!,]|[ #*=-]*$)",
    re.IGNORECASE | re.MULTILINE,
)
_ABOUT_A_PART = regex(
    r"\b(?:toc|doctoc|contents|section|block|table|list|badges?|start|begin)\b", re.IGNORECASE
)
_GENERATED_STATEMENT = regex(
    rf"^[>*_ ]*This {_WHOLE} (?:is|was|has been) (?:automatically |auto-?)?generated"
    r" (?:automatically )?(?:by|from|with)\b(?!.{0,40}(?:template|cookiecutter|copier))",
    re.IGNORECASE | re.MULTILINE,
)
_COPIED = regex(
    rf"\A\W*(?:(?:this (?:\w+ )?)?{_WHOLE} (?:is |was |has been )?)?(?:\w+ly )?"
    r"(?:(?:copied|vendored|borrowed|lifted)(?: \w+)?|(?<=ly )(?:taken )?\b)\s*from\b",
    re.IGNORECASE,
)
_STUB = regex(r"(\w+(?:\.\w+)+)(?=\s+=+\s+\.\. (?:current|auto)module::)")
_GONE = r"(?:deprecated|obsolete|outdated|out of date|archived|discontinued|no longer \w+)"
_RETIRED = regex(
    r"\b(?:this (?:page|document|guide|tutorial|content)|the (?:content|information|text) below)"
    rf" (?:is|has been) (?:now )?(?:{_GONE}|(?:only )?kept)"
    r"|\bthis \w+ has been removed\b",
    re.IGNORECASE,
)


def page_excuses(document: Document) -> Excuses:
    """The excuses for every claim of a document: it is not the one to mend, or not about today."""
    notes = _notes(document)
    found = {
        "generated-page": [
            *(_GENERATED_NOTE.search(note) for note in notes if not _ABOUT_A_PART.search(note)),
            *map(_GENERATED_STATEMENT.search, _opening_prose(document)),
            _autosummary_stub(document),
        ],
        "copied-page": [*map(_COPIED.search, [*notes, *_opening_prose(document)])],
        "release-notes": _releases(document),
        "draft-page": [_draft(document)],
    }
    return tuple(_excuse(name, match) for name, each in found.items() for match in each if match)[
        :1
    ]


def status_excuses(document: Document) -> Excuses:
    """A retired page names what is gone, and a study what might be. Their links still count."""
    if document.docstrings:
        return ()
    retired = _RETIRED.search(document.source, 0, len(document.front_matter) + _OPENING_LENGTH)
    if retired:
        return (_excuse("retired-page", retired),)
    study = _DESIGN_STUDY.search(document.path)
    return (Excuse(name=DESIGN_PAGE, words=study[1], is_weak=True),) if study else ()


def _draft(document: Document) -> re.Match[str] | None:
    opening = () if document.docstrings else (*_front_matter(document), *_opening_prose(document))
    return _DRAFT.search("\n".join(opening))


def _autosummary_stub(document: Document) -> re.Match[str] | None:
    """Sphinx gives a stub the dotted name of its object, as its file's name and as its title."""
    stub = _STUB.match(document.source.lstrip()[:_OPENING_LENGTH].replace("\\", ""))
    return stub if stub and document.path.endswith(f"/{stub[1]}.rst") else None


def _releases(document: Document) -> list[re.Match[str] | None]:
    """The versions in the headings of a page that is little else than a section for each."""
    titles = (block for block in document.blocks if block.kind == "heading")
    versions = {block: found for block in titles if (found := _RELEASE.search(block.plain))}
    if len({found[0] for found in versions.values()}) < _FEWEST_RELEASES:
        return []
    below = sum(any(map(versions.get, (block, *block.headings))) for block in document.blocks)
    return [*versions.values()] if 5 * below >= 4 * len(document.blocks) else []


def _notes(document: Document) -> list[str]:
    """What the top of a file says to those who edit it."""
    if document.docstrings:
        return header_comments(document)
    end = len(document.front_matter) + _OPENING_LENGTH
    comments = (comment.text for comment in document.comments if comment.start < end)
    remarks = (line for line in document.front_matter.splitlines() if line.startswith("#"))
    fields = (field for field in _front_matter(document) if "generated" in field.partition(":")[0])
    return [*remarks, *fields, *comments]


def _front_matter(document: Document) -> list[str]:
    """Each field that isn't turned off, as `key: value`."""
    fields = document.derived(_fields)
    return [f"{key}: {value}" for key, value in fields.items() if value.lower() != "false"]


def _fields(document: Document) -> dict[str, str]:
    return front_matter_fields(document.text) if document.front_matter else {}


def _opening_prose(document: Document) -> list[str]:
    return [
        block.text.text
        for block in document.blocks[:_OPENING_BLOCKS]
        if block.is_prose and (block.docstring is None or block.docstring.kind == "module")
    ]


def _excuse(name: str, match: re.Match[str]) -> Excuse:
    return Excuse(name=name, words=" ".join(match[0].strip("#>*_.:!- \n").split()))
