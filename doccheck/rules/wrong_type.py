"""A docstring's type that contradicts the code."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document, Located
from doccheck.evidence.stated_types import FAMILIES, TypeIs
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.rule import Example, Rule

_REMARK = regex(r"(?is)\s*(?:[,(]\s*(?:optional|default|required|keyword).*|\.)?$")
_PLAIN_TYPE = regex(r"(?:(?:a|an|typing\.)\s*)?(\w+)(?:\[.*\]|\s+of\s+\w+)?")


def find(document: Document) -> Iterator[Claim]:
    for docstring in document.docstrings:
        results = [block for block in docstring.blocks if block.section == "returns"]
        # Several entries under "Returns" are the parts of a tuple.
        has_one_result = (
            docstring.kind == "function" and len(results) == 1 and len(results[0].names) < 2
        )
        for block in docstring.blocks:
            if block.section == "parameters" and len(block.names) == 1:
                yield from _claim(
                    document, block, docstring.owner, block.names[0].text.lstrip("\\*")
                )
            elif block.section == "returns" and has_one_result:
                yield from _claim(document, block, docstring.owner, None)


def _claim(document: Document, block: Block, owner: str, name: str | None) -> Iterator[Claim]:
    if block.annotation is None:
        return
    remark = _REMARK.search(block.annotation.text)
    where = block.annotation.slice(0, remark.start() if remark else None)
    if families := _families(where):
        query = TypeIs(
            path=document.path, owner=owner, name=name, families=families, written=where.text
        )
        yield document.claim(RULE.id, where, block, query, f"{name or 'return'}: {where.text}")


def _families(written: Located) -> tuple[str, ...]:
    """Nothing unless every alternative is a plain built-in type."""
    text = re.sub(r":\w+:|`", "", written.text)
    text = re.sub(r"^Optional\[(.*)\]$", r"\1", text)
    families = set()
    for option in re.split(r"\s+or\s+|\s*\|\s*(?![^\[]*\])", text):
        match = _PLAIN_TYPE.fullmatch(option.strip())
        if option.strip() != "None":
            if not match or match[1].lower() not in FAMILIES:
                return ()
            families.add(FAMILIES[match[1].lower()])
    return tuple(sorted(families))


RULE = Rule(
    id="wrong-type",
    summary="A docstring gives a type that the code contradicts.",
    explanation="""
        Compares the type of a parameter or a result with its annotation, which gives an error, or
        with what the function plainly returns, which gives a warning.

        Only plain built-in types are compared, and only by family: numbers, text, truth values,
        mappings, collections and iterators. So `float` for an `int`, `list` for a `tuple` and
        "iterable" for anything are looser wording, and no contradiction.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(hours: int):
                """Fire a pot.

                Args:
                    hours (str): How long.
                """
        ''',
        right='''
            def fire(hours: int):
                """Fire a pot.

                Args:
                    hours (int): How long.
                """
        ''',
    ),
    find=find,
)
