"""The job summary. Unlike the annotations, it has room for every finding."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from doccheck.report.messages import sentence, shortened
from doccheck.report.phrases import counted, printable

MAX_BYTES = 1_000_000
"""GitHub drops a summary of over 1 MiB."""
MAX_TEXT = 1000


def of_report(report: dict[str, Any], remarks: list[str], files_url: str) -> str:
    """Markdown for a JSON report. `files_url` is where GitHub shows the checked commit's files."""
    summary = report["summary"]
    outcome = (
        "passed" if summary["passed"] else "failed" if summary["complete"] else "is incomplete"
    )
    parts = [f"## doccheck {outcome}\n\n", *(f"{_text(remark)}\n\n" for remark in remarks)]
    entries = list(_entries(report, files_url))
    room = MAX_BYTES - sum(map(_size, parts))
    for index, entry in enumerate(entries):
        room -= _size(entry)
        if room < 0:
            parts.append(f"\nThe log has {counted(len(entries) - index, 'more item')}.\n")
            break
        parts.append(entry)
    return "".join(parts) + "\n"


def of_failure(reason: str) -> str:
    return f"## doccheck could not run\n\n{_text(reason)}\n\n"


def _entries(report: dict[str, Any], files_url: str) -> Iterator[str]:
    def notices(*, fatal: bool) -> Iterator[str]:
        for notice in report["notices"]:
            if notice["fatal"] == fatal:
                place = f"{_literal(notice['path'])}: " if notice["path"] else ""
                yield f"- **{'error' if fatal else 'note'}** {place}{_text(notice['message'])}\n"

    yield from notices(fatal=True)
    for level in ("error", "warning"):
        yield from (_finding(r, files_url) for r in report["results"] if r["level"] == level)
    yield from notices(fatal=False)


def _finding(result: dict[str, Any], files_url: str) -> str:
    claim = result["claim"]
    place = _link(claim["path"], claim["span"], files_url)
    lines = [f"- **{result['level']}** {place} ({_literal(result['rule'])}): "]
    lines[0] += _text(sentence(result["message"]))
    if result["hint"]:
        lines.append(f"  - Hint: {_text(result['hint'])}")
    for evidence in [item for item in result["evidence"] if item["source"]][:2]:
        source = evidence["source"]
        if evidence["historical"]:
            origin = f"{_literal(source)}, before {(evidence['commit'] or '')[:8] or 'this change'}"
        elif evidence["channel"] == "web":
            origin = _literal(source)
        else:
            origin = _link(source, evidence["span"], files_url)
        code = evidence["content"].strip().partition("\n")[0]
        lines.append(f"  - See {origin}{f': {_code(code)}' if code else ''}")
    return "\n".join(lines) + "\n"


def _link(path: str, span: dict[str, int] | None, files_url: str) -> str:
    label = _literal(f"{path}:{span['line']}" if span else path)
    # Markdown has no line anchors unless it is shown as source.
    anchor = f"?plain=1#L{span['line']}" if span else ""
    return f"[{label}]({files_url}/{quote(path)}{anchor})" if files_url else label


def _text(message: str) -> str:
    """A message in which only the code spans are markup."""
    parts = re.split(r"`([^`]+)`", shortened(" ".join(message.split()), MAX_TEXT))
    return "".join(_code(p) if index % 2 else _literal(p) for index, p in enumerate(parts))


def _literal(text: str) -> str:
    return re.sub(r"[][\\`*_<>&~|#$@!]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))


def _code(text: str) -> str:
    text = printable(shortened(text, MAX_TEXT))
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (max(map(len, re.findall("`+", text))) + 1)
    return f"{fence} {text} {fence}"


def _size(text: str) -> int:
    return len(text.encode("utf-8", "replace"))
