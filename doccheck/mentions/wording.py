"""Recognises text that speaks of the past, of what is not, or of a mistake made on purpose."""

import re
from functools import lru_cache

from doccheck.documents import Block
from doccheck.patterns import regex

_PAST = (
    r"remov(?:ed|al)|renam(?:ed|ing)|deprecat\w+|no longer|formerly|previously|used to be|legacy"
    r"|replaced|replaces|supersede[sd]|obsolete|dropped|retired|deleted|in favou?r of|moved (?:to"
    r"|from|into)"
    r"|(?:old|older|earlier|previous|prior|former) (?:\w+ )?(?:versions?|releases?|names?|api"
    r"|behaviou?r|style|way)"
    r"|the old|prior to|(?:before|until|up to) (?:\w+ )?(?:version |release )?v?\d|was (?:called"
    r"|named|known)"
    r"|(?:changed|new) in (?:version )?v?\d|in (?:\w+ )?v\d\b|\d\.x\b|backwards?[- ]compat\w+"
)
_NOT_SO = (
    r"there (?:is|are) no\b|(?:does|do|did)(?: not|n't|n’t) (?:yet )?(?:exist|have|provide|support"
    r"|accept|take|offer)"
    r"|(?:has|have) no\b|no such|non-?existent|not (?:yet )?(?:available|supported|implemented)"
    r"|in (?:the|a) future|planned|proposed|hypothetical|imaginary|fictional|suppose|imagine"
    r"|let['’]?s say"
    r"|misspel\w+|typo"
)
_DISOWNED = regex(rf"\b(?:{_PAST}|{_NOT_SO})", re.IGNORECASE)
_HISTORICAL_HEADING = regex(
    r"\b(?:change ?log|release notes|what['’]?s new|migrat\w+|upgrad\w+ (?:from|to"
    r"|guide|notes)"
    r"|breaking|deprecat\w+|removed|legacy|roadmap|future|proposal|planned|todo|porting"
    r"|backwards?[- ]compat\w+"
    r"|(?:^|version |release |change )(?:history|news)$|(?:coming|switching|moving) from)\b"
    r"|^\[?(?:v|version )?\d+\.\d+\.\d+\b"
    r"|^(?:v|version )\d+\.\d+",
    re.IGNORECASE,
)
_HISTORICAL_CONTAINER = regex(
    r"\b(?:version-?(?:changed|removed)|deprecat\w+|before|old|legacy|v\d)\b", re.IGNORECASE
)
_MISTAKE = regex(
    r"\b(?:wrong|incorrect(?:ly)?|invalid|bad|broken|mistakes?|anti-?pattern|instead of|rather than"
    r"|(?:do not|don['’]t|never|avoid) (?:do|use|write|call)|not (?:allowed|valid|permitted|work)"
    r"|(?:won['’]t|doesn['’]t) work|(?:will|would|this) (?:\w+ )?(?:fail|raise|throw|error|crash)s?"
    r"|(?:Type|Attribute|Import|ModuleNotFound|Syntax|Name)Error)\b|❌|✗|✘|🚫|:x:",
    re.IGNORECASE,
)
_BEFORE_LABEL = regex(r"[\W_]*(?:before|old|was|from|v\d[\w.]*)\b[^.]{0,40}$", re.IGNORECASE)
_SENTENCE_END = regex(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?](?=\s+[A-Z`*\[(]|\s*$)")
_LONGEST_SENTENCE = 600


def sentence_around(block: Block, start: int, end: int | None = None) -> tuple[int, int]:
    """The extent of the sentence that holds a stretch of a block's text."""
    text = block.text.text
    end = start if end is None else end
    first = max(0, start - _LONGEST_SENTENCE)
    for stop in _SENTENCE_END.finditer(text, first, min(len(text), start + 2)):
        if stop.end() <= start:
            first = stop.end()
    limit = min(len(text), end + _LONGEST_SENTENCE)
    after = _SENTENCE_END.search(text, end, limit)
    return first, after.end() if after else limit


def is_historical(block: Block) -> bool:
    """Whether a block stands in a part of the page that is about other versions."""
    if block.container and _HISTORICAL_CONTAINER.search(block.container):
        return True
    headings = (*block.headings, block) if block.kind == "heading" else block.headings
    return any(_is_historical_heading(heading.plain) for heading in headings)


def is_disowned(block: Block, start: int, end: int) -> bool:
    """Whether prose names something without saying that it exists today."""
    if is_historical(block):
        return True
    text = block.text.text
    first, last = (
        (0, len(text)) if block.kind in ("item", "row") else sentence_around(block, start, end)
    )
    if _disowns(text[first:start]) or _disowns(text[end:last]):
        return True
    introduction = block.lead if block.kind in ("item", "row") else None
    if block.header and _disowns(block.header.text.text + " " + _before_after(block.header)):
        return True
    return introduction is not None and _disowns(_last_sentence(introduction))


def is_counterexample(block: Block) -> bool:
    """Whether a code block shows what used to work, or what not to do."""
    if is_historical(block):
        return True
    labels = f"{block.container} {block.info.text if block.info else ''}"
    if _MISTAKE.search(labels) or re.search(r"\b(?:before|xfail|raises)\b", labels, re.IGNORECASE):
        return True
    if block.lead is None:
        return False
    lead = _last_sentence(block.lead)
    return bool(_disowns(lead) or _MISTAKE.search(lead) or _BEFORE_LABEL.match(lead))


def marks_mistake(comment: str) -> bool:
    """Whether a comment in an example says that the code beside it is wrong or out of date."""
    remark = comment.lstrip("#>/ ")
    return bool(
        _MISTAKE.search(remark)
        or _disowns(remark)
        or _BEFORE_LABEL.match(remark)
        or re.search(r"\b(?:errors?|raises?|fails?)\b|type: *ignore", remark, re.IGNORECASE)
    )


@lru_cache(maxsize=256)
def _is_historical_heading(title: str) -> bool:
    return _HISTORICAL_HEADING.search(title) is not None


@lru_cache(maxsize=256)
def _disowns(text: str) -> bool:
    return _DISOWNED.search(" ".join(re.sub(r"`+[^`]*`+", "_", text).split())) is not None


def _before_after(header: Block) -> str:
    return "previously" if any(_BEFORE_LABEL.match(cell.text) for cell in header.cells) else ""


def _last_sentence(block: Block) -> str:
    text = block.text.text
    return text[sentence_around(block, max(0, len(text) - 2))[0] :]
