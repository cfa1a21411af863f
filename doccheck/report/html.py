"""The report as one page that needs no network."""

import base64
import hashlib
import re
from collections import Counter
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from doccheck.models import TruthfulnessReport
from doccheck.report import overview, phrases
from doccheck.report.html_data import script_data
from doccheck.report.messages import origin
from doccheck.report.overview import Standing
from doccheck.version import __version__

DOCUMENTS_AT_FIRST = 10
THINNEST_SEGMENT = 1.0
"""In hundredths of a bar, so that one error among a thousand claims can be seen."""


class HtmlFormatter:
    """One file, with coverage by document, filters, and each claim beside its evidence."""

    def file_extension(self) -> str:
        return ".html"

    def format(self, report: TruthfulnessReport) -> str:
        environment = Environment(
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            finalize=_printable,
        )
        environment.filters.update(with_code=_with_code, segments=_segments, grouped="{:,}".format)
        documents = overview.by_document(report)
        style, script = _asset("report.css"), _asset("report.js")
        return environment.from_string(_asset("report.html")).render(
            report=report,
            overview=overview,
            wording=phrases,
            origin=origin,
            totals=overview.totals(report),
            documents=documents,
            at_first=DOCUMENTS_AT_FIRST,
            rules=sorted({result.rule for result in report.results}),
            version=__version__,
            # Only this script and this style may run, should text ever be taken for markup.
            policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
            "base-uri 'none'; form-action 'none'",
            style=Markup(style),
            script=Markup(script),
            data=Markup(script_data(report, documents)),
        )


def _asset(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _printable(value: object) -> object:
    is_plain_text = isinstance(value, str) and not isinstance(value, Markup)
    return phrases.printable(str(value)) if is_plain_text else value


def _with_code(sentence: str) -> Markup:
    """Backticks become code elements, and all else is text."""
    parts = re.split("`([^`]+)`", phrases.printable(sentence))
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else escape(part)
        for index, part in enumerate(parts)
    )


def _segments(counts: Counter[Standing]) -> list[tuple[Standing, float, float]]:
    """The standing, start and width of each part of a bar that is 100 wide."""
    widths = {
        standing: max(THINNEST_SEGMENT, 100 * counts[standing] / counts.total())
        for standing in overview.STANDINGS
        if counts[standing]
    }
    segments, start = [], 0.0
    for standing, width in widths.items():
        scaled = 100 * width / sum(widths.values())
        segments.append((standing, round(start, 1), round(scaled, 1)))
        start += scaled
    return segments
