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
MAX_EXCERPT = 200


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
    groups: dict[str | int, list[dict[str, Any]]] = {}
    for level in ("error", "warning"):
        for result in (each for each in report["results"] if each["level"] == level):
            groups.setdefault(result["cause"] or len(groups), []).append(result)
    for first, *others in groups.values():
        yield from _cause([first, *others], files_url) if others else [_finding(first, files_url)]
    yield from notices(fatal=False)
    if report["related"]:
        yield "\n### Docs to reread\n\nThe code that these paragraphs describe has changed.\n\n"
    for paragraph in report["related"]:
        place = _link(paragraph["path"], {"line": paragraph["line"]}, files_url)
        excerpt = _text(shortened(paragraph["text"], MAX_EXCERPT))
        yield f"- {place}, on {_code(paragraph['definition'])}: {excerpt}\n"


def _cause(places: list[dict[str, Any]], files_url: str) -> Iterator[str]:
    yield f"- **{places[0]['level']}** {_text(sentence(places[0]['cause']))}\n"
    for result in places:
        place = _link(result["claim"]["path"], result["claim"]["span"], files_url)
        yield f"  - {place} ({_literal(result['rule'])}): {_code(result['claim']['text'])}\n"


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
