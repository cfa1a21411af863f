"""A call whose arguments don't fit."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.evidence.calls import ArgumentsFit
from doccheck.evidence.parameters import KeywordAccepted
from doccheck.models import Claim
from doccheck.rules.reading.examples import pages
from doccheck.rules.reading.prose_names import prose_names
from doccheck.rules.reading.written_parameters import is_signature, split_parameters
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    path = document.path
    for page in pages(document):
        for call in page.calls:
            keywords = tuple(name.text for name, *_ in call.keywords)
            fit = ArgumentsFit(
                path=path,
                callees=(call.callee,),
                positional=call.positional,
                keywords=keywords,
                is_abridged=call.is_abridged,
            )
            yield document.claim(RULE.id, call.where, call.block, fit, f"{call.where.text}()")
            for name, *_ in call.keywords:
                accepted = KeywordAccepted(path=path, callees=(call.callee,), name=name.text)
                yield document.claim(
                    RULE.id, name, call.block, accepted, f"{call.where.text}({name.text}=)"
                )
    yield from _in_prose(document)


def _in_prose(document: Document) -> Iterator[Claim]:
    """Prose leaves arguments out freely, so only its keywords are claims."""
    for name in prose_names(document):
        if not name.arguments or name.is_disowned or not (callee := name.reference()):
            continue
        arguments = split_parameters(name.arguments)
        for argument in () if is_signature(name, arguments) else arguments:
            if argument.name and argument.default:
                query = KeywordAccepted(
                    path=document.path, callees=(callee,), name=argument.name.text
                )
                subject = f"{name.parts[-1]}({argument.name.text}=)"
                yield document.claim(RULE.id, argument.name, name.block, query, subject)


RULE = Rule(
    id="invalid-call",
    summary="A call's arguments don't fit the signature.",
    explanation="""
        Binds each call in an example to its signature, through overloads, forwarded `**kwargs`,
        `__call__`, and the constructors of dataclasses, attrs, pydantic and named tuples. In prose,
        only keywords are checked.

        A call that shows an error on purpose is left alone. An unknown keyword or too many
        arguments is an error. A missing argument is a warning, since examples get shortened, and
        so is a keyword that would be silently ignored.
    """,
    example=Example(
        files={"kiln/__init__.py": "def fire(pot, degrees=900): ..."},
        wrong="""
            ```python
            import kiln

            kiln.fire("vase", heat=1200)
            ```
        """,
        right="""
            ```python
            import kiln

            kiln.fire("vase", degrees=1200)
            ```
        """,
    ),
    find=find,
)
