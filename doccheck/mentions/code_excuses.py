"""Finds the lines of an example that a comment, a guard or the output shows to be no good.

It reads lines, brackets and `#` comments alone, so it serves for Python, shells and settings.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from doccheck.documents import Block
from doccheck.mentions import wording
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.wording import cue, excuses_in
from doccheck.models import Excuse
from doccheck.patterns import regex
from doccheck.syntax.located import indent_of

_STRING = regex(r"""(?s:"{3}.*?"{3}|'{3}.*?'{3})|"[^"\n]*"|'[^'\n]*'|(?P<comment>(?<!\S)#.*)""")
_COMMENT = regex(r"(?<!\S)(?:#|// ).*")
_PROMPT = regex(r"[ \t]*(?:>>>|In \[\d+\]:|\$)(?: |$)")
_CONTINUATION = regex(r"[ \t]*\.\.\.:?(?: |$)")
_ONE_IMPORT = regex(r"\s*from [\w.]+ import (\w{2,})")
_PLAIN_IMPORT = regex(r"^[>. ]*import (\w+)$", re.MULTILINE)
_ROOT = regex(r"(?<![\w.])([a-z]\w{2,}+)\.\w")
_COMMENT_CUES = (*wording.NOT_TODAY, wording.MISTAKE, wording.FAILURE_REMARK, wording.BEFORE_LABEL)
_GUARD = cue(
    "guard",
    r"^(?:(?:el)?if|with|except)\b.*?(?:\b(?:Type|Attribute|Import|ModuleNotFound|Validation)Error\b"
    r"|\b(?:hasattr|raises)\(|(?<![a-z])version(?:_info)?(?![a-z]))",
)
_FAILURE = cue(
    "shown-failure",
    r"^(?:Traceback \(|(?-i:[\w.]*(?:Error|Exception))\b)"
    r"|no such (?:option|command)|unrecogni[sz]ed (?:arg|option)|invalid (?:choice|value)"
    r"|(?:unknown|unexpected) (?:option|command|argument)|does not exist|not found",
    is_weak=True,
)


class ExcusedLines(NamedTuple):
    start: int
    """An offset in the file."""
    end: int
    excuse: Excuse


@dataclass
class _Line:
    """A logical line: brackets, strings and backslashes carry it over several physical ones."""

    start: int
    end: int
    code: str
    """Without its prompt, its comments and the contents of its strings."""
    comments: list[str]
    output: list[str] = field(default_factory=list)
    """What a session shows below it."""


@lru_cache(maxsize=64)
def excused_lines(block: Block) -> list[ExcusedLines]:
    lines = _logical_lines(block)
    return [*_by_comments(lines), *_by_guards(lines), *_by_output(lines), *_by_imports(lines)]


def _logical_lines(block: Block) -> list[_Line]:
    masked = block.text.with_text(_STRING.sub(_emptied, block.text.text)).lines()
    is_session = any(_PROMPT.match(line.text) for line in masked)
    lines: list[_Line] = []
    depth, goes_on = 0, False
    for line in masked:
        prompt = _PROMPT.match(line.text) or (is_session and _CONTINUATION.match(line.text))
        text = line.text[prompt.end() :] if prompt else line.text
        code, comments = _COMMENT.sub("", text).rstrip(), _COMMENT.findall(text)
        if goes_on and not _PROMPT.match(line.text):
            lines[-1].end = line.end
            lines[-1].comments += comments
        elif is_session and not prompt and code:
            if lines:
                lines[-1].output.append(code)
            continue
        elif code or comments:
            lines.append(_Line(line.start, line.end, code, comments))
            depth = 0
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        goes_on = depth > 0 or code.endswith("\\")
    return lines


def _emptied(token: re.Match[str]) -> str:
    return token["comment"] or '"' * len(token[0])


def _by_comments(lines: list[_Line]) -> Iterator[ExcusedLines]:
    """A comment on its own line is about what follows, or is the outcome of what came before."""
    for index, line in enumerate(lines):
        for comment in line.comments:
            for excuse in excuses_in(comment.lstrip("#>/ "), *_COMMENT_CUES):
                may_be_outcome = (
                    index > 0 and not line.code and excuse.name == wording.MISTAKE.excuse
                )
                last = line if line.code else _last_governed(lines, index)
                yield ExcusedLines(lines[index - may_be_outcome].start, last.end, excuse)


def _last_governed(lines: list[_Line], comment: int) -> _Line:
    """A comment holds until the next one that has code above it."""
    last = comment
    while last + 1 < len(lines) and (lines[last + 1].code or not lines[last].code):
        last += 1
    return lines[last]


def _by_guards(lines: list[_Line]) -> Iterator[ExcusedLines]:
    """What runs only if a name is there, or is expected to raise."""
    headers: list[_Line] = []
    previous = None
    for line in (*(line for line in lines if line.code), None):
        while headers and (line is None or indent_of(line.code) <= indent_of(headers[-1].code)):
            header = headers.pop()
            # A `try` is guarded by the handler that ends it.
            test = line if line and header.code.strip() == "try:" else header
            if previous and (test is line or not test.code.lstrip().startswith("except")):
                for excuse in excuses_in(test.code, _GUARD):
                    yield ExcusedLines(header.end, previous.end, excuse)
        if line and line.code.endswith(":"):
            headers.append(line)
        previous = line


def _by_output(lines: list[_Line]) -> Iterator[ExcusedLines]:
    start = 0
    for line in lines:
        start = start if indent_of(line.code) else line.start
        for output in line.output:
            yield from (
                ExcusedLines(start, line.end, each) for each in excuses_in(output, _FAILURE)
            )


def _by_imports(lines: list[_Line]) -> Iterator[ExcusedLines]:
    """A module that a made-up name is imported from is made up too."""
    for line in lines:
        if imported := _ONE_IMPORT.fullmatch(line.code):
            for excuse in placeholder_excuses(imported[1], "name"):
                yield ExcusedLines(line.start, line.end - len(imported[1]) - 1, excuse)


def plugin_excuses(code: str) -> wording.Excuses:
    """For what a package lacks, if one that is named after it is imported for its effect alone."""
    imported = _PLAIN_IMPORT.findall(code)
    roots = set(_ROOT.findall(code)) if imported else set()
    unused = (name for name in imported if name not in roots)
    plugin = next((name for name in unused if name.startswith(tuple(roots))), None)
    return (Excuse(name="plugin", words=plugin, is_weak=True),) if plugin else ()
