"""A TOML, JSON or YAML sample with a slip in its syntax."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.mentions.excuses import excuses_at
from doccheck.models import Claim, Evidence
from doccheck.rules.query import Query, absent
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.data_slips import FORMATS, Slip, slips_in
from doccheck.syntax.located import dedent


def find(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        if block.kind == "code" and block.language in FORMATS and not block.includes:
            sample = dedent(block.text.lines())
            for slip in slips_in(sample.text, block.language):
                line = sample.lines()[slip.line].strip()
                name = block.language.replace("yml", "yaml").upper()
                query = SampleParses(format=name, slip=slip)
                excuses = excuses_at(document, block, line)
                yield document.claim(RULE.id, line, block, query, excuses=excuses)


class SampleParses(Query):
    format: str
    slip: Slip

    def look_up(self, project: Project) -> Evidence:
        summary = f"the sample is not valid {self.format}: {self.slip.description}"
        return absent(summary, inferred=self.slip.is_tolerated)


RULE = Rule(
    id="invalid-sample",
    summary="A TOML, JSON or YAML sample has a syntax error.",
    explanation="""
        Reported only if a few small repairs make the whole sample parse: a comma, a quote, a
        bracket, a colon for an equals sign, or one line's indentation. Ellipses, placeholders,
        templates, comments in JSON, members without their braces, several values in a row and
        alternatives for one key are all fine. An error, but a trailing comma in JSON is a warning.
    """,
    example=Example(
        wrong="""
            ```toml
            [tool.shop]
            days: ["Friday"]
            ```
        """,
        right="""
            ```toml
            [tool.shop]
            days = ["Friday"]
            ```
        """,
    ),
    find=find,
)
