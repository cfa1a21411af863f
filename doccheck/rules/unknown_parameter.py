"""A documented parameter that doesn't exist."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.evidence.parameters import ParameterDocumented, ParameterListed
from doccheck.models import Claim
from doccheck.rules.reading import wording
from doccheck.rules.reading.entries import entries
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    for entry in entries(document):
        block = entry.block
        if block.section in ("parameters", "keywords"):
            documented = ParameterDocumented(
                **entry.about(document), name=entry.name.text.replace("\\", "")
            )
            yield document.claim(RULE.id, entry.name, block, documented)
        elif entry.callees and not wording.is_disowned(block, 0, 0):
            listed = ParameterListed(**entry.about(document), name=entry.plain_name)
            yield document.claim(RULE.id, entry.name, block, listed)


RULE = Rule(
    id="unknown-parameter",
    summary="A documented parameter doesn't exist.",
    explanation="""
        Checks the parameters that a docstring lists, in Google, NumPy or Sphinx style or as
        Markdown bullets under a label, against the function or the class's constructor. That is
        an error. A list or table on a page is checked if most of it matches a callable that the
        page names nearby, and gives a warning.

        Keys of `**kwargs` may be documented as parameters. A parameter that isn't documented is
        never a finding.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(pot):
                """Fire a pot.

                Args:
                    vase: What to fire.
                """
        ''',
        right='''
            def fire(pot):
                """Fire a pot.

                Args:
                    pot: What to fire.
                """
        ''',
    ),
    find=find,
)
