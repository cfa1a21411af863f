"""A stated default that differs from that of the command-line option."""

from collections.abc import Iterator
from itertools import pairwise

from doccheck.documents import Document
from doccheck.documents.located import Located
from doccheck.evidence.option_defaults import OptionDefault
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.reading.options import Mention, mentions_in
from doccheck.rules.reading.stated_defaults import Stated, stated_default, value_from
from doccheck.rules.rule import Example, Rule

_EMPHASIS = regex(r"(?<=\s)\*(?=[^\s*])|(?<=[^\s*])\*(?=[\s.,)]|$)")
_DIRECTLY_AFTER = regex(
    r"(?:\s+(?:option|flag))?,?\s+(?:(?:which )?defaults to|\(default(?:s to|:)?)\s+"
)


def find(document: Document) -> Iterator[Claim]:
    for mention in mentions_in(document):
        if len(mention.flags) == 1 and (stated := _stated(mention)):
            flag, written = mention.flags[0].text, stated.where.text
            query = OptionDefault(
                **mention.query,
                flag=flag,
                stated=stated.value,
                written=written,
                has_unit=stated.has_unit,
            )
            yield document.claim(RULE.id, stated.where, mention.block, query, f"{flag}={written}")


def _stated(mention: Mention) -> Stated | None:
    if not mention.is_entry:
        after = mention.description[0]
        match = _DIRECTLY_AFTER.match(after.text)
        return value_from(after, match.end()) if match else None
    row = mention.block
    for title, cell in zip(row.header.cells if row.header else (), row.cells, strict=False):
        if title.text.strip("*_ ").lower() in ("default", "default value"):
            return value_from(cell)
    return stated_default(map(_without_emphasis, mention.description))


def _without_emphasis(text: Located) -> Located:
    cuts = [-1, *(match.start() for match in _EMPHASIS.finditer(text.text)), len(text.text)]
    return Located.join(text.slice(start + 1, end) for start, end in pairwise(cuts))


RULE = Rule(
    id="wrong-option-default",
    summary="The default given for a command-line option is not the one in the code.",
    explanation="""
        Defaults in option references, and in sentences such as "`--port` defaults to 80", are
        compared with the option's declaration in argparse, click, typer or cleo.

        It is an error in a reference that plainly describes the project's own command, and a
        warning in prose. A declared default of `None`, or one such as `"auto"` that stands for a
        value worked out later, is left alone.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
                scripts = { shop = "shop:main" }
            """,
            "shop.py": """
                import typer

                def serve(port: int = 8000): ...

                def main():
                    typer.run(serve)
            """,
        },
        wrong="- `--port`: where to listen. Defaults to 80.",
        right="- `--port`: where to listen. Defaults to 8000.",
    ),
    find=find,
)
