"""JUnit XML, which nearly every CI server shows as test results."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from doccheck.models import TruthfulnessReport
from doccheck.report.concise import finding_line
from doccheck.report.messages import message, origin
from doccheck.report.overview import one_line
from doccheck.report.phrases import closing_line, notice_line, printable, skipped_lines

MAX_NAME = 100
OUTCOMES = {"error": "failure", "warning": "skipped"}
"""The format has no warning, and a failure would fail the build on some servers."""


class JunitFormatter:
    """A test case for each finding, and for each thing that left the run incomplete."""

    def file_extension(self) -> str:
        return ".xml"

    def format(self, report: TruthfulnessReport) -> str:
        suite = _Suite()
        for finding in report.findings:
            claim, level = finding.claim, report.level(finding)
            details = [finding_line(finding, level)]
            details += [f"See {origin(item)}" for item in finding.evidence if item.source]
            case = suite.add(claim.source_path, f"{finding.rule}: {claim.text}")
            _child(case, OUTCOMES[level], *details, message=message(finding), type=finding.rule)
        for notice in filter(lambda notice: notice.fatal, report.notices):
            case = suite.add(notice.path or "doccheck", "the check is complete")
            _child(case, "error", notice_line(notice), message=notice.message)
        if report.passed:
            # Some servers take a report with no passing test for a fault.
            suite.add("doccheck", "no finding is below the threshold")
        notes = [*(notice_line(n) for n in report.notices if not n.fatal), *skipped_lines(report)]
        return suite.finish(*(f"note: {note}" for note in notes), closing_line(report))


class _Suite:
    def __init__(self) -> None:
        self._root = Element("testsuites", name="doccheck")
        self._suite = SubElement(self._root, "testsuite", name="doccheck")
        self._occurrences: Counter[tuple[str, str]] = Counter()

    def add(self, path: str, name: str) -> Element:
        """A test case. Servers follow one by its name, so that is unique and holds no line."""
        name = one_line(name, MAX_NAME)
        self._occurrences[path, name] += 1
        number = self._occurrences[path, name]
        name += f" ({number})" if number > 1 else ""
        return _child(self._suite, "testcase", classname=path, name=name)

    def finish(self, *output: str) -> str:
        suite = self._suite
        suite.set("tests", str(len(suite)))
        for counter, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            suite.set(counter, str(len(suite.findall(f"testcase/{tag}"))))
        _child(suite, "system-out", *output)
        indent(self._root)
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(self._root, "unicode")}\n'


def _child(parent: Element, tag: str, *lines: str, **attributes: str) -> Element:
    """An element without the control characters that XML can't hold, even escaped."""
    child = SubElement(parent, tag, {name: printable(text) for name, text in attributes.items()})
    child.text = "\n".join(map(printable, lines))
    return child
