import shutil

import pytest
from reports import MARKUP, planted_report, result

from doccheck.models import TruthfulnessReport, Verdict
from doccheck.report.html import HtmlFormatter

REPORT = TruthfulnessReport(
    documents=12,
    results=(
        result("wrong", Verdict.REFUTES, rule="first-rule", section="Usage"),
        result("doubtful", Verdict.REFUTES, 0.75, rule="second-rule", source_path="a/README.md"),
        result("foreign", Verdict.NOT_ENOUGH_INFO, 0, rule="second-rule", section="Plans"),
        *(
            result(
                f"right_{n}", Verdict.SUPPORTS, rule="first-rule", source_path=f"docs/{n % 10}.md"
            )
            for n in range(70)
        ),
    ),
)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    # No name resolves, so that neither the page nor the browser itself reaches the network.
    flags = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from a file. It may raise no error, and ask for nothing else."""
    faults, pages = [], []

    def show(html, **options):
        file = tmp_path / f"report-{len(pages)}.html"
        file.write_text(html, encoding="utf-8")
        page = browser.new_page(**options)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url == file.as_uri() or faults.append(sent.url))
        page.goto(file.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert not faults


def listed(page):
    return page.locator("article mark").all_text_contents()


def test_the_filters_choose_by_verdict_rule_and_file(show):
    page = show(HtmlFormatter().format(REPORT))
    assert listed(page) == ["wrong", "doubtful"]
    page.get_by_role("checkbox", name="error").uncheck()
    page.get_by_role("checkbox", name="undecided").check()
    assert listed(page) == ["doubtful", "foreign"]
    page.get_by_role("checkbox", name="supported").check()
    assert len(listed(page)) == 50
    page.get_by_role("button", name="Show 22 more").click()
    assert len(listed(page)) == 72
    page.get_by_role("combobox").select_option("second-rule")
    assert listed(page) == ["doubtful", "foreign"]
    page.get_by_role("searchbox").fill("A/read")
    assert listed(page) == ["doubtful"]
    assert page.get_by_role("status").text_content() == "1 of 73 claims"


def test_the_doc_and_the_code_stand_side_by_side(show):
    page = show(HtmlFormatter().format(REPORT))
    doc, code = page.locator("article").first.locator("pre").all()
    assert (doc.text_content(), code.text_content()) == ("Call `wrong` first.", "def other():")
    left, right = doc.bounding_box(), code.bounding_box()
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] < right["x"]


def test_it_works_by_keyboard(show):
    page = show(HtmlFormatter().format(REPORT))
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.locator("table").wait_for()
    assert page.locator("td").all_text_contents() == [
        *("Usage", "refuted", "0.05", "1"),
        *("Plans", "not enough evidence", "", "1"),
    ]
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert listed(page) == ["wrong", "foreign"]
    for key in ("Tab", "Space"):
        page.keyboard.press(key)
    assert listed(page) == ["wrong"]
    page.keyboard.press("/")
    page.keyboard.type("x")
    assert listed(page) == []
    assert page.locator("summary:visible").count() == 10
    page.get_by_role("button", name="Show all 12").press("Enter")
    assert page.locator("summary:visible").count() == 12


def test_it_follows_the_system_theme_until_the_button_is_used(show):
    def background(page):
        return page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")

    html = HtmlFormatter().format(REPORT)
    light, dark = show(html, color_scheme="light"), show(html, color_scheme="dark")
    was_light = background(light)
    assert background(dark) != was_light
    dark.get_by_role("button", name="Dark theme").click()
    assert background(dark) == was_light


def test_the_findings_can_be_read_without_scripts(show):
    page = show(HtmlFormatter().format(REPORT), java_script_enabled=False)
    assert "error in README.md:3: the code has other" in page.locator("main").inner_text()


@pytest.mark.parametrize("without_policy", [False, True])
def test_planted_markup_stays_text(show, without_policy):
    planted = " ".join(MARKUP)
    page = show(HtmlFormatter().format(planted_report(planted)), bypass_csp=without_policy)
    page.locator("summary").click()
    page.locator("table").wait_for()
    assert listed(page) == [planted]
    assert page.evaluate("window.ran") is None
    assert page.locator("img, [onload], [onerror]").count() == 0
    assert page.locator("script").count() == 2


def test_markup_in_a_real_document_does_not_run(show, repo):
    line = "[gone](gone.md) <img src=x onerror='window.ran = 1'></script><script>window.ran = 1"
    repo.commit({"README.md": f"# <script>window.ran = 1</script> Title\n\n{line}\n"})
    page = show(repo.run("--format", "html").stdout)
    assert line in page.locator("article pre").all_text_contents()
    assert page.evaluate("window.ran") is None
