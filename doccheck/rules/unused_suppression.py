"""A suppression comment with nothing to suppress. The pipeline finds these, after the verdicts."""

from doccheck.rules.rule import Example, Rule

RULE = Rule(
    id="unused-suppression",
    summary="A `doccheck: ignore` comment suppresses nothing.",
    explanation="""
        A stale comment would hide the next real error in its block. It is not called unused while
        a claim that it covers is undecided, or while its rule is turned off. A comment that is
        malformed or names no known rule is reported too. Always a warning.
    """,
    example=Example(
        files={"guide.md": "# Guide"},
        wrong="""
            <!-- doccheck: ignore[broken-link] -->
            Read the [guide](guide.md).
        """,
        right="Read the [guide](guide.md).",
    ),
    find=lambda document: (),
)
