"""A stated default that differs from the code's."""

import re
from collections.abc import Iterator
from typing import Any

from doccheck.documents import Block, Document
from doccheck.evidence.defaults import DefaultIs
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.reading import wording
from doccheck.rules.reading.entries import candidates, entries
from doccheck.rules.reading.prose_names import ProseName, prose_names
from doccheck.rules.reading.stated_defaults import Stated, parse_value, stated_default, value_from
from doccheck.rules.reading.written_parameters import is_signature, split_parameters
from doccheck.rules.rule import Example, Rule

_DEFAULTS_TO = regex(
    r"(?:\s+(?:keyword )?(?:parameter|argument|option"
    r"|setting))?,?\s+(?:which\s+)?(?:defaults\s+to|\(default(?:s to|:)?)\s+"
)
_THE_DEFAULT_OF = regex(r"(?i)\b(?:the default (?:(?:value )?(?:for|of) )?|by default,? )$")


def find(document: Document) -> Iterator[Claim]:
    def claim(stated: Stated, block: Block, name: str, about: dict[str, Any]) -> Claim:
        query = DefaultIs(
            **about,
            name=name,
            stated=stated.value,
            written=stated.where.text,
            has_unit=stated.has_unit,
        )
        return document.claim(RULE.id, stated.where, block, query, f"{name}={stated.where.text}")

    for entry in entries(document):
        stated = (
            value_from(entry.default_cell) if entry.default_cell else stated_default(entry.texts)
        )
        if stated:
            yield claim(stated, entry.block, entry.plain_name, entry.about(document))
    for name in prose_names(document):
        if name.is_disowned:
            continue
        if name.arguments and (callee := name.reference()):
            written = split_parameters(name.arguments)
            for parameter in written if is_signature(name, written) else ():
                if (
                    parameter.name
                    and parameter.default
                    and (value := parse_value(parameter.default.text, True))
                ):
                    about = {"path": document.path, "callees": (callee,)}
                    yield claim(
                        Stated(parameter.default, value), name.block, parameter.name.text, about
                    )
        elif stated := _in_sentence(name):
            yield claim(stated, name.block, name.where.text, _about(document, name))


def _in_sentence(name: ProseName) -> Stated | None:
    """As in "`retries` defaults to 3" and "the default `retries` is 3"."""
    if (
        name.code is None
        or len(name.parts) > 1
        or name.block.kind != "paragraph"
        or name.block.parent
    ):
        return None
    text, code = name.block.text, name.code
    sentence = text.text[wording.sentence_around(name.block, code.start)[0] : code.start]
    if re.search(r"(?i)\b(?:if|when|unless|otherwise|then|case)\b", sentence):
        return None
    link = _DEFAULTS_TO.match(text.text, code.end)
    if not link and _THE_DEFAULT_OF.search(sentence):
        link = re.compile(r"\s+is\s+").match(text.text, code.end)
    return value_from(text, link.end()) if link else None


def _about(document: Document, name: ProseName) -> dict[str, Any]:
    if name.block.docstring:
        return {"path": document.path, "owner": name.block.docstring.owner}
    return {"path": document.path, "callees": candidates(document, name.page, name.block)}


RULE = Rule(
    id="wrong-default",
    summary="A stated default differs from the code's.",
    explanation="""
        Checks defaults in docstrings, `Doc("...")` annotations, written signatures, option lists,
        tables and sentences. Values are compared rather than spellings, through constants, enum
        members and simple arithmetic.

        Docs may state what `None` or another sentinel turns into, and a default with a condition
        or a unit is not refuted. An error if it is certain whose parameter is meant, and a warning
        otherwise.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(degrees=900):
                """Fire a pot.

                Args:
                    degrees: The heat. Defaults to 1200.
                """
        ''',
        right='''
            def fire(degrees=900):
                """Fire a pot.

                Args:
                    degrees: The heat. Defaults to 900.
                """
        ''',
    ),
    find=find,
)
