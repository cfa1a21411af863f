"""The manual lists every excuse and every reason code."""

import re

from support import PROJECT_ROOT

from doccheck.models import Reason

EXCUSES, REASONS = (
    set(re.findall(r"^\| `([a-z-]+)`", part, re.MULTILINE))
    for part in (PROJECT_ROOT / "docs" / "undecided.md").read_text().split("## Reason codes")
)


def test_the_reason_codes():
    assert {reason.value for reason in Reason} == REASONS


def test_the_excuses():
    source = "".join(file.read_text() for file in (PROJECT_ROOT / "doccheck").rglob("*.py"))
    names = re.findall(r'(?:\bcue\(|_excuse\(|Excuse\(\s*name=)\s*"([a-z-]+)"', source)
    of_pages = ("generated-page", "copied-page", "draft-page", "release-notes", "design-page")
    assert {*names, *of_pages} == EXCUSES
