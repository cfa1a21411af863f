"""A TOML, JSON or YAML sample with a slip in its syntax."""

from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index.project import Project
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.sample_keys import FORMATS, format_of
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.query import Query, absent
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.data_slips import PARSED_FORMATS, Slip, slips_in
from doccheck.syntax.located import dedent

_EDITOR = regex(r"(?i)vs ?code|visual studio code|\b(?:settings|launch|tasks|devcontainer)\.json")


def find(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        form = "" if block.includes else format_of(block)
        is_guess = FORMATS.get(block.language) != form
        # Outlines and output look like YAML too.
        if form in PARSED_FORMATS and not (is_guess and form == "yaml"):
            sample = dedent(block.text.lines())
            # Without a language it may be Python, which tolerates more.
            slips = slips_in(sample.text, form)
            is_lenient = is_guess or _is_for_an_editor(block)
            for slip in (each for each in slips if not (is_lenient and each.is_tolerated)):
                line = sample.lines()[slip.line].strip()
                query = SampleParses(format=form.upper(), slip=slip, is_guess=is_guess)
                excuses = excuses_at(document, block, line)
                yield document.claim(RULE.id, line, block, query, excuses=excuses)


def _is_for_an_editor(block: Block) -> bool:
    """VS Code reads its settings as JSON with comments and trailing commas."""
    lead = block.lead.text.text if block.lead else ""
    return _EDITOR.search(lead) is not None


class SampleParses(Query):
    format: str
    slip: Slip
    is_guess: bool = False
    """Whether only its shape tells its format."""

    def look_up(self, project: Project) -> Evidence:
        summary = f"the sample is not valid {self.format}: {self.slip.description}"
        return absent(summary, inferred=self.is_guess or self.slip.is_tolerated)


RULE = Rule(
    id="invalid-sample",
    summary="A TOML, JSON or YAML sample has a syntax error.",
    explanation="""
        Reported only if a few small repairs make the whole sample parse: a comma, a quote, a
        bracket, a colon for an equals sign, or one line's indentation. Ellipses, placeholders,
        templates, comments in JSON, members without their braces, several values in a row and
        alternatives for one key are all fine. An error, but a trailing comma in JSON is a warning,
        and so is a slip in JSON or TOML that is known only by its shape. VS Code's settings may
        have that comma.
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
