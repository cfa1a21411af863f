"""The words of a finding, for formats that can't show the code beside them."""

from doccheck.models import Evidence, Span, VerificationResult


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."


def message(finding: VerificationResult) -> str:
    """What is wrong, and the hint. Never empty."""
    fault = sentence(finding.explanation or f"`{finding.claim.text}` is contradicted")
    return f"{fault} Hint: {sentence(finding.hint)}" if finding.hint else fault


def position(path: str, span: Span | None) -> str:
    return f"{path}:{span.line}:{span.column}" if span else path


def is_web_page(evidence: Evidence) -> bool:
    return evidence.source.startswith(("https://", "http://"))


def is_in_head(evidence: Evidence) -> bool:
    """Whether evidence is a place in the files that were checked."""
    return bool(evidence.source) and evidence.commit is None and not is_web_page(evidence)


def origin(evidence: Evidence, *, with_line: bool = True) -> str:
    """Where evidence comes from, in words."""
    place = evidence.source
    if with_line and evidence.span:
        place += f":{evidence.span.line}"
    if evidence.commit is None:
        return place
    return f"{place}, before {evidence.commit[:8] or 'this change'}"
