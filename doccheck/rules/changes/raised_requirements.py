"""Finds a requirement that is still given with a version that the change has ruled out."""

import re
from collections.abc import Iterable, Iterator

from doccheck.index.surface.entry import Kind
from doccheck.index.surface.value_changes import ChangedValue
from doccheck.mentions.occurrences import Mention, occurrences
from doccheck.mentions.sentences import last_sentence, sentence_around
from doccheck.models import VerificationResult
from doccheck.patterns import regex
from doccheck.rules.change import Cause, Change

_VERSIONS = regex(
    r"[`*\]]*(?:\[[^\]]*\]|\([^)\s]*/[^)\s]*\))?[`*]*[ (:|]*(?:versions? )?(?:>=|~=|≥|v)? *"
    r"(?P<version>\d+(?:\.\d+)*)(?![\w-])"
)
_REQUIRES = regex(r"(?i)\b(?:requir|support|need|depend|compatib|prerequisite)")


def find_raised(
    change: Change, rule: str, changes: Iterable[ChangedValue]
) -> Iterator[VerificationResult]:
    raised = {
        spelling: each
        for each in changes
        if each.new.kind is Kind.REQUIREMENT and _parts(each.old.value) < _parts(each.new.value)
        for spelling in (each.new.name, each.new.name.capitalize(), each.new.name.upper())
    }
    for path, spellings in change.search(raised):
        document = change.document(path)
        for mention in occurrences(document, spellings):
            old, new, was, now = raised[mention.word]
            match = _VERSIONS.match(mention.block.text.text, mention.end)
            if match and _parts(match["version"]) == _parts(old.value) and _is_required(mention):
                lowest = now.spelling.strip('"')
                yield change.refute(
                    rule,
                    (document, mention.block, mention.block.text.group(match, "version")),
                    Cause(f"{new.label} now begins at {lowest}, not at {was.spelling[1:-1]}", new),
                    is_sure=True,
                )


def _parts(version: str) -> list[int]:
    parts = [int(number) for number in re.findall(r"\d+", version)]
    while parts and not parts[-1]:
        parts.pop()
    return parts


def _is_required(mention: Mention) -> bool:
    """Rather than the version in which something happened."""
    block = mention.block
    if not block.is_prose:
        return False
    first, last = sentence_around(block, mention.start)
    around = [block.text.text[first:last], *(heading.plain for heading in block.headings[-1:])]
    return any(map(_REQUIRES.search, [*around, last_sentence(block.lead) if block.lead else ""]))
