"""Reports made by hand, for the formats that people read."""

from doccheck.models import (
    Claim,
    Evidence,
    Notice,
    Span,
    TruthfulnessReport,
    Verdict,
    VerificationResult,
    Vote,
)

MARKUP = [
    "<script>window.ran = 1</script>",
    "</script><!--<script><img src=x onerror='window.ran = 1'>",
    "\"'><svg onload='window.ran = 1'>",
    "`` ` <b>bold</b> `",
    "`a``b` <i>c</i>",
    "\\`<b>x</b>`",
    "a | b \\| c",
    "\n```\n# Heading\n</details>",
    "[link](page.md) ![image](image.png) **bold** ~~gone~~ <page@example.org>",
    "{{ 7 * 7 }} &lt;",
]


def result(text, verdict, confidence=0.95, *, contested=False, suppressed=None, **of_claim):
    span = Span(3, 7, 3, 7 + len(text))
    return VerificationResult(
        claim=Claim(
            **{"source_path": "README.md", "rule": "a-rule", **of_claim}, text=text, span=span
        ),
        verdict=verdict,
        confidence=confidence,
        contested=contested,
        suppressed=suppressed,
        explanation="the code has `other`" if verdict is Verdict.REFUTES else "",
        evidence=(Evidence(source="code.py", content="def other():", span=Span(9, 5, 9, 10)),),
        excerpt=f"Call `{text}` first.",
    )


def planted_report(text):
    """A report with the same words in every place that a repository or a model can write to."""
    planted = VerificationResult(
        claim=Claim(text=text, source_path=text, section=text, statement=text, rule=text),
        verdict=Verdict.REFUTES,
        confidence=0.95,
        explanation=text,
        hint=text,
        excerpt=text,
        evidence=(Evidence(source=text, content=text, summary=text),),
        votes=(Vote(model=text, verdict=Verdict.REFUTES, confidence=1, explanation=text),),
    )
    return TruthfulnessReport(
        results=(planted,), scope=text, notices=(Notice(message=text, path=text),), documents=1
    )
