import pyromark
import pytest
from reports import MARKUP, planted_report, result

from doccheck.models import TruthfulnessReport, Verdict
from doccheck.report import overview
from doccheck.report.html import HtmlFormatter
from doccheck.report.markdown import MarkdownFormatter

FORMATTERS = [MarkdownFormatter(), HtmlFormatter()]
SECTIONS = TruthfulnessReport(
    documents=1,
    results=(
        result("a", Verdict.SUPPORTS, section="Install"),
        result("b", Verdict.NOT_ENOUGH_INFO, 0, section="Install"),
        result("c", Verdict.SUPPORTS, section="Usage"),
        result("d", Verdict.REFUTES, section="Usage"),
        result("e", Verdict.SUPPORTS, section="Limits"),
        result("f", Verdict.SUPPORTS, section="Limits", contested=True),
        result("g", Verdict.SUPPORTS, 0.5, section="Plans"),
        result("h", Verdict.REFUTES, section="Old", suppressed="baseline"),
    ),
)


def test_each_section_has_a_status_and_a_number_only_with_evidence():
    (document,) = overview.by_document(SECTIONS)
    assert {s.title: (s.status, s.confidence) for s in document.sections.values()} == {
        "Install": ("vetted", 0.95),
        "Usage": ("refuted", 0.05),
        "Limits": ("contested", 0),
        "Plans": ("not enough evidence", None),
        "Old": ("not enough evidence", None),
    }
    assert (
        "| `README.md` | 5 of 8 | **Refuted:** `Usage` 0.05<br>**Contested:** `Limits` 0<br>"
        "**Vetted:** `Install` 0.95<br>**Not enough evidence:** `Plans`, `Old` |"
    ) in MarkdownFormatter().format(SECTIONS)


def test_markdown_opens_with_the_two_panels_and_the_verdict():
    cause = result("cause", Verdict.REFUTES, 1, harmful=True)
    effect = result("effect", Verdict.REFUTES, 1, depends_on=(cause.claim.id,))
    report = TruthfulnessReport(
        documents=1, results=(cause, effect, result("ok", Verdict.SUPPORTS, 1))
    )
    assert MarkdownFormatter().format(report).split("\n")[:14] == [
        "# doccheck: failed",
        "",
        "| What the docs say | What the code shows |",
        "|---|---|",
        "| **3 claims in 1 document** | **1 supported, 2 refuted** |",
        "| `` Call `cause` first. `` in `README.md:3` | the code has `other` |",
        "| `` Call `effect` first. `` in `README.md:3` | the code has `other` |",
        "",
        "**Failed.** 2 errors, 0 warnings in 3 claims: confidence 0, below the threshold of 0.2.",
        "",
        "| Confidence | Threshold | Mean truth | Coverage |",
        "|--:|--:|--:|--:|",
        "| 0 | 0.2 | 0.25 | 100% |",
        "",
    ]


@pytest.mark.parametrize("formatter", FORMATTERS)
def test_an_empty_report_says_that_nothing_was_decided(formatter):
    assert "Nothing decided" in formatter.format(TruthfulnessReport())


@pytest.mark.parametrize("planted", MARKUP)
def test_planted_markup_adds_no_element_to_the_markdown(planted):
    def elements(text):
        options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
        page = pyromark.html(MarkdownFormatter().format(planted_report(text)), options=options)
        tags = [part.partition(">")[0] for part in page.split("<")[1:]]
        return [tag for tag in tags if tag not in ("code", "/code")]

    assert elements(planted) == elements("harmless")


@pytest.mark.parametrize("formatter", FORMATTERS)
def test_no_text_is_a_command_to_a_terminal_or_a_runner(formatter):
    text = formatter.format(planted_report("\n::error::x ##[error]y \x1b[2J \ud800"))
    assert not any(line.lstrip().startswith("::") for line in text.split("\n"))
    assert "##[" not in text
    assert b"\x1b" not in text.encode()


@pytest.mark.slow
def test_30000_claims_make_reports_that_can_be_opened():
    results = tuple(
        result(
            f"package.module.name_{n}",
            Verdict.REFUTES if n % 10 == 0 else Verdict.SUPPORTS,
            section=f"Section {n // 5}",
            source_path=f"docs/page_{n // 30}.md",
        )
        for n in range(30_000)
    )
    report = TruthfulnessReport(results=results, documents=1000)
    markdown = MarkdownFormatter().format(report)
    assert len(markdown.encode()) < 2**20
    assert "Left out for size" in markdown
    assert len(HtmlFormatter().format(report).encode()) < 4 * 2**20


@pytest.mark.slow
def test_a_report_left_in_the_repository_does_not_make_a_stale_name_look_used(repo):
    repo.commit({"shop.py": "def pay_later(): ...\n", "README.md": "Call `pay_later()`.\n"})
    before = repo.commit({"shop.py": "def refund(): ...\n"}).check()
    assert before.findings
    repo.commit({"report.html": HtmlFormatter().format(before)})
    assert repo.check().findings == before.findings
