"""A written signature that differs from the real one."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.evidence.calls import SignatureHas
from doccheck.evidence.references import Reference
from doccheck.models import Claim
from doccheck.rules.reading.prose_names import ProseName, headings_of, prose_names
from doccheck.rules.reading.written_parameters import is_signature, split_parameters
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    for name in prose_names(document):
        written = (
            split_parameters(name.arguments) if name.arguments and not name.is_disowned else []
        )
        if not written or not is_signature(name, written) or not (callee := _callee(name)):
            continue
        written = [parameter for parameter in written if parameter.text not in ("self", "cls")]
        names = [parameter.name.text for parameter in written if parameter.name]
        is_in_order, previous = True, ""
        for position, parameter in enumerate(p for p in written if p.text != "/"):
            if parameter.name is None or parameter.stars:
                is_in_order = False
                continue
            query = SignatureHas(
                path=document.path,
                callees=(callee,),
                name=parameter.name.text,
                siblings=tuple(other for other in names if other != parameter.name.text),
                position=position if is_in_order else None,
                previous="" if parameter.is_bracketed else previous,
            )
            yield document.claim(
                RULE.id,
                parameter.name,
                name.block,
                query,
                f"{name.parts[-1]}({parameter.name.text})",
            )
            previous = parameter.name.text


def _callee(name: ProseName) -> Reference | None:
    """Prose declares a method without `self`, as an instance has it."""
    if name.where.text == "__init__":
        return next(headings_of(name.block, name.page), None)
    reference = name.reference()
    if reference and not name.is_relative and len(name.parts) > 1 and name.parts[-2][0].isupper():
        return reference._replace(steps=(*reference.steps[:-1], "instance", reference.steps[-1]))
    return reference


RULE = Rule(
    id="wrong-signature",
    summary="A written signature has a parameter that the real one lacks, or has elsewhere.",
    explanation="""
        Checks signatures in headings, lists and API pages: inline code that starts with `def` or
        `class`, has annotations, follows the word "Signature" or is a heading. A method written
        `.name(...)` belongs to the class that the heading names.

        Parameters may be left off the end, or replaced by `...`. Leaving one out of the middle is
        a warning, because it moves those after it.
    """,
    example=Example(
        files={"kiln/__init__.py": "def fire(pot, degrees=900): ..."},
        wrong="## `kiln.fire(pot, heat=900)`",
        right="## `kiln.fire(pot, degrees=900)`",
    ),
    find=find,
)
