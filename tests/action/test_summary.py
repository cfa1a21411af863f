import json
import re

import pyromark
import pytest

from doccheck.action import summary
from doccheck.models import Claim, Evidence, Span, TruthfulnessReport, Verdict, VerificationResult
from doccheck.report.json import JsonFormatter

MARKUP = "<img src=x> ![a](b) **c** | ``d` \\\n# e &lt; ~~f~~"


def finding(text, path="README.md", confidence=0.95):
    return VerificationResult(
        claim=Claim(text=text, source_path=path, span=Span(3, 1, 3, 2), rule="invalid-call"),
        verdict=Verdict.REFUTES,
        confidence=confidence,
        explanation=text,
        hint=text,
        evidence=(Evidence(source=path, content=text),),
    )


def summarised(*results):
    report = json.loads(JsonFormatter().format(TruthfulnessReport(results=results)))
    return summary.of_report(report, [], "https://github.example/blob/0")


def test_quoted_text_stays_text():
    markdown = summarised(finding(MARKUP, path=MARKUP), finding(f"`{MARKUP}`"))
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_STRIKETHROUGH)
    assert set(re.findall(r"<(\w+)", html)) == {"h2", "ul", "li", "strong", "a", "code"}
    assert html.count("<strong>") == 2
    assert {url[:22] for url in re.findall('href="(.*?)"', html)} == {"https://github.example"}


@pytest.mark.slow
def test_a_summary_stays_under_the_limit_and_keeps_the_errors():
    warnings = [finding("é" * 900, confidence=0.75)] * 400
    markdown = summarised(*warnings, finding("the last one"))
    assert 900_000 < len(markdown.encode()) < 2**20
    assert "the last one" in markdown
    assert f"The log has {400 - markdown.count('**warning**')} more items." in markdown
