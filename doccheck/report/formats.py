"""The formats by name and by file suffix. Each loads only when it is asked for."""

import importlib
from dataclasses import dataclass

from doccheck.protocols import ReportFormatter


@dataclass(frozen=True)
class Format:
    module: str
    formatter: str
    suffixes: tuple[str, ...] = ()
    lists_all: bool = False
    """Whether it shows the claims that are no findings."""
    signature: str = ""
    """A pattern that tells a file of this format, as any release wrote it, from other files."""

    def create(self) -> ReportFormatter:
        module = importlib.import_module(f"doccheck.report.{self.module}")
        formatter: ReportFormatter = getattr(module, self.formatter)()
        return formatter


_CLOSING_LINE = r"(?m)^(?:Nothing was decided in |[\d,]+ .*\bconfidence [\d.]+).*\.\Z"

FORMATS = {
    "text": Format("text", "TextFormatter", (".txt",), signature=_CLOSING_LINE),
    "concise": Format("concise", "ConciseFormatter"),
    "sarif": Format(
        "sarif",
        "SarifFormatter",
        (".sarif", ".sarif.json"),
        signature=r'"driver": \{\s*"name": "doccheck"',
    ),
    "json": Format(
        "json",
        "JsonFormatter",
        (".json",),
        lists_all=True,
        signature=r'\A\{\s*"format_version": \d+,\s*"doccheck_version"',
    ),
    "github": Format("github", "GithubFormatter"),
    "gitlab": Format(
        "gitlab",
        "GitlabFormatter",
        (".codequality.json",),
        signature=r'\A\[(?:\]\Z|\s*\{\s*"check_name": "doccheck/)',
    ),
    "junit": Format(
        "junit", "JunitFormatter", (".xml",), signature=r'\A<\?xml.*\s<testsuites name="doccheck"'
    ),
    "markdown": Format(
        "markdown",
        "MarkdownFormatter",
        (".md", ".markdown"),
        lists_all=True,
        signature=r"\A# doccheck: .*\n\n\| What the docs say \|",
    ),
    "html": Format(
        "html",
        "HtmlFormatter",
        (".html", ".htm"),
        lists_all=True,
        signature='<meta name="generator" content="doccheck">',
    ),
}
