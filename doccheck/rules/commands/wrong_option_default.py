"""A stated default that differs from that of the command-line option."""

from collections.abc import Iterator
from itertools import pairwise

from doccheck.documents import Document
from doccheck.index.commands.flags import place_of
from doccheck.index.commands.named_options import (
    OptionContext,
    declarations,
)
from doccheck.index.project import Project
from doccheck.index.python.comparison import same_value
from doccheck.index.python.constants import literal
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.options import Mention, mentions_in
from doccheck.mentions.stated_defaults import Stated, stated_default, value_from
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import (
    Query,
    absent,
    found,
    unknown,
)
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import Expr
from doccheck.syntax.located import Located

_EMPHASIS = regex(r"(?<=\s)\*(?=[^\s*])|(?<=[^\s*])\*(?=[\s.,)]|$)")
_DIRECTLY_AFTER = regex(
    r"(?:\s+(?:option|flag))?,?\s+(?:(?:which )?defaults to|\(default(?:s to|:)?)\s+"
)
_LEFT_TO_LATER = ("", "auto", "default", "-", ".", 0, -1)
"""Values that mostly stand for one that is worked out at run time."""


def find(document: Document) -> Iterator[Claim]:
    for mention in mentions_in(document):
        if len(mention.flags) == 1 and (stated := _stated(mention)):
            flag, written = mention.flags[0].text, stated.where.text
            query = OptionDefault(
                context=mention.context,
                flag=flag,
                stated=stated.value,
                written=written,
                has_unit=stated.has_unit,
            )
            excuses = excuses_at(document, mention.block, mention.flags[0])
            yield document.claim(
                RULE.id, stated.where, mention.block, query, f"{flag}={written}", excuses=excuses
            )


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


class OptionDefault(Query):
    context: OptionContext
    flag: str
    stated: Expr
    written: str
    has_unit: bool = False

    def look_up(self, project: Project) -> Evidence:
        options, is_meant = declarations(project, self.context, self.flag)
        reals = [real for each in options if each.default and (real := literal(each.default))]
        if not options or len(reals) < len(options):
            return unknown("the option's default can't be read off the code", Reason.COMPUTED)
        place = place_of(project, options[0].origin, "default")
        bare = self.written.strip("\"'./")
        answers = [
            str(real.value).strip("./") == bare or same_value(self.stated, real) for real in reals
        ]
        if any(answers):
            return found(place)
        value = reals[0].value
        if None in answers or value in _LEFT_TO_LATER or self._may_be_rescaled(value):
            return unknown("the two may be the same value in other terms", Reason.NOT_COMPARABLE)
        is_quoted = self.written[0] in "\"'"
        text = f"{self.written[0]}{value}{self.written[0]}" if is_quoted else str(value)
        is_single = len({real.value for real in reals}) == 1
        return absent(
            f"`{self.flag}` defaults to `{value}`",
            place,
            inferred=not is_meant or self.has_unit,
            replacement=text if is_single and not self.has_unit else None,
        )

    def _may_be_rescaled(self, value: object) -> bool:
        if not self.has_unit:
            return False
        stated = literal(self.stated)
        if not (
            stated and isinstance(stated.value, int | float) and isinstance(value, int | float)
        ):
            return True
        smaller, larger = sorted([abs(stated.value), abs(value)])
        return larger >= 24 * smaller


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
