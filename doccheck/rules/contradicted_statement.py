"""Prose that the evidence contradicts. Models find and judge these claims, so no logic is here."""

from doccheck.models import STATEMENT_RULE
from doccheck.rules.rule import Example, Rule

RULE = Rule(
    id=STATEMENT_RULE,
    summary="A language model found a statement that the evidence contradicts.",
    explanation="""
        Reported only when a model is named with `--model`. The verdict stands only if independent
        runs agree, their quotes are found in the source, a separate check finds that the quotes
        contradict the statement, and a refuter makes no supported case against it. It is a
        warning unless the threshold is raised above 0.25.
    """,
    example=Example(
        files={
            "scores.py": """
                def ranked(scores):
                    return sorted(scores, reverse=True)
            """
        },
        wrong="`ranked()` returns the scores in ascending order.",
        right="`ranked()` returns the scores in descending order.",
    ),
    find=lambda document: (),
)
