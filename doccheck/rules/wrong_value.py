"""A value that a parameter doesn't allow."""

import re
from collections.abc import Iterator

from doccheck.documents import Document, Located
from doccheck.evidence.allowed_values import ValueAllowed
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.reading.entries import Entry, entries
from doccheck.rules.reading.examples import pages
from doccheck.rules.rule import Example, Rule

_ITEM = r"""(?:`{1,2}["']?[\w.-]+["']?`{1,2}|"[\w.-]+"|'[\w.-]+')"""
_INTRODUCTION = (
    r"(?:(?:one|any) of|either|(?:can|must|may|should) be|(?:options|choices|values)(?: are"
    r"| include)?|accepts)"
    r"(?: the following)?:?\s*[\[({]?|^\{"
)
_LIST = regex(
    rf"(?i:{_INTRODUCTION})\s*(?P<items>{_ITEM}(?:(?: \([^()]*\))?(?:,?\s+(?:or|and)\s+|\s*[,"
    rf"|/]\s*){_ITEM})+)"
)
_NOT_STRINGS = regex(r"None|True|False|true|false|null|[\d.]+|\w+\.\w+|str|int|bool|float")


def find(document: Document) -> Iterator[Claim]:
    for page in pages(document):
        for call in page.calls:
            for name, _, value in call.keywords:
                if value and re.fullmatch(r"[\w-]+", value.text):
                    query = ValueAllowed(
                        path=document.path, callees=(call.callee,), name=name.text, value=value.text
                    )
                    yield document.claim(
                        RULE.id, value, call.block, query, f"{name.text}={value.text}"
                    )
    for entry in entries(document):
        for value in _listed_values(entry):
            query = ValueAllowed(
                **entry.about(document), name=entry.plain_name, value=value.text, is_listed=True
            )
            yield document.claim(
                RULE.id, value, entry.block, query, f"{entry.plain_name}={value.text}"
            )


def _listed_values(entry: Entry) -> Iterator[Located]:
    for text in entry.texts:
        if listed := _LIST.search(text.text):
            items = text.group(listed, "items")
            outside_remarks = re.sub(r"\([^()]*\)", lambda remark: " " * len(remark[0]), items.text)
            values = (
                items.group(item).strip("`'\"") for item in re.finditer(_ITEM, outside_remarks)
            )
            yield from (value for value in values if not _NOT_STRINGS.fullmatch(value.text))


RULE = Rule(
    id="wrong-value",
    summary="A value is not among those that the parameter allows.",
    explanation="""
        Checks strings against a parameter's `Literal` or enum type: keyword arguments in examples,
        which give an error, and the values that a description lists after words such as "one of",
        which give a warning. A list that leaves a value out is fine.
    """,
    example=Example(
        files={
            "kiln/__init__.py": """
                from typing import Literal

                def glaze(finish: Literal["matte", "gloss"]): ...
            """
        },
        wrong="""
            ```python
            from kiln import glaze

            glaze(finish="satin")
            ```
        """,
        right="""
            ```python
            from kiln import glaze

            glaze(finish="matte")
            ```
        """,
    ),
    find=find,
)
