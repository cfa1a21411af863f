"""An import, a dotted name or an attribute that doesn't exist."""

import re
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.evidence.names import AttributeExists, DottedNameExists, NameExists
from doccheck.models import Claim
from doccheck.rules.reading.examples import pages
from doccheck.rules.reading.prose_names import prose_names
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    yield from _in_examples(document)
    yield from _in_prose(document)
    yield from _in_docstring_sections(document)


def _in_examples(document: Document) -> Iterator[Claim]:
    for page in pages(document):
        for where, block, reference, binds in page.names:
            is_used_again = bool(binds) and any(
                len(re.findall(rf"\b{binds}\b", other.text.text)) > (other is block)
                for other in page.blocks
                if other.kind == "code"
            )
            query = NameExists(
                path=document.path, reference=reference, can_be_fixed=not is_used_again
            )
            yield document.claim(RULE.id, where, block, query)


def _in_prose(document: Document) -> Iterator[Claim]:
    for name in prose_names(document):
        start = None if name.is_disowned else name.start()
        if (
            start
            and start[1]
            and start[0].root not in ("self", "cls")
            and f".{name.parts[-1]}" not in name.page.own_names
        ):
            query = DottedNameExists(
                path=document.path,
                start=start[0],
                names=tuple(start[1]),
                written=name.where.text,
                is_markup=name.is_markup,
                is_called=name.arguments is not None,
            )
            yield document.claim(RULE.id, name.where, name.block, query)


def _in_docstring_sections(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        if (
            block.section in ("attributes", "methods")
            and block.docstring
            and block.docstring.kind == "class"
        ):
            for name in block.names:
                query = AttributeExists(
                    path=document.path, owner=block.docstring.owner, name=name.text.lstrip("\\*")
                )
                yield document.claim(RULE.id, name, block, query)


RULE = Rule(
    id="unknown-name",
    summary="An import, a dotted name or an attribute doesn't exist.",
    explanation="""
        Checks imports and attributes in examples, dotted names in prose, Sphinx roles, mkdocstrings
        references and directives, "See Also" entries, and the attributes that a class's docstring
        lists. Types are followed through assignments, calls, `with`, `await`, `for` and `except`.

        Names of other projects are left alone, and so is whatever `__getattr__`, a metaclass, an
        unknown decorator or a foreign base class may supply. An error if the page says where the
        name comes from; a warning if that is inferred from a heading or from the name itself.
    """,
    example=Example(
        files={"kiln/__init__.py": "class Oven:\n    def preheat(self): ..."},
        wrong="""
            ```python
            from kiln import Oven

            Oven().warm_up()
            ```
        """,
        right="""
            ```python
            from kiln import Oven

            Oven().preheat()
            ```
        """,
    ),
    find=find,
)
