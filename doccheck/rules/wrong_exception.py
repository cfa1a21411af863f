"""A documented exception that the code has replaced."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.evidence.exceptions import Raises
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.rule import Example, Rule

_EXCEPTION = regex(r"(?<![\w])[A-Z]\w+(?![\w.])")


def find(document: Document) -> Iterator[Claim]:
    for docstring in document.docstrings:
        listed = [
            (block, text.group(match))
            for block in docstring.blocks
            if block.section == "raises" and docstring.kind == "function"
            for text in block.names or filter(None, [block.annotation])
            for match in list(_EXCEPTION.finditer(text.text))[:1]
            if " " not in text.text
        ]
        for block, name in listed:
            siblings = tuple(other.text for _, other in listed if other.text != name.text)
            query = Raises(
                path=document.path, owner=docstring.owner, name=name.text, siblings=siblings
            )
            yield document.claim(RULE.id, name, block, query)


RULE = Rule(
    id="wrong-exception",
    summary="A docstring lists an exception that the function has replaced with another.",
    explanation="""
        Reported only if the function raises exactly one exception that the docstring doesn't list,
        and either it calls nothing that could raise the listed one, or git history shows the one
        being swapped for the other. A subclass of the listed exception is fine. An error if the
        change being checked made the swap, and a warning otherwise.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(degrees):
                """Fire a pot.

                Raises:
                    TypeError: If it is too hot.
                """
                if degrees > 1400:
                    raise ValueError(degrees)
        ''',
        right='''
            def fire(degrees):
                """Fire a pot.

                Raises:
                    ValueError: If it is too hot.
                """
                if degrees > 1400:
                    raise ValueError(degrees)
        ''',
    ),
    find=find,
)
