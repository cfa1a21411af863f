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

    def create(self) -> ReportFormatter:
        module = importlib.import_module(f"doccheck.report.{self.module}")
        formatter: ReportFormatter = getattr(module, self.formatter)()
        return formatter


FORMATS = {
    "text": Format("text", "TextFormatter", (".txt",)),
    "sarif": Format("sarif", "SarifFormatter", (".sarif", ".sarif.json")),
    "json": Format("json", "JsonFormatter", (".json",), lists_all=True),
    "github": Format("github", "GithubFormatter"),
    "markdown": Format("markdown", "MarkdownFormatter", (".md", ".markdown"), lists_all=True),
    "html": Format("html", "HtmlFormatter", (".html", ".htm"), lists_all=True),
}
