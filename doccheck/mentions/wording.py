"""The words by which a page shows that it doesn't give something as true today."""

import re
from functools import lru_cache
from typing import NamedTuple

from doccheck.models import Excuse
from doccheck.patterns import regex

Excuses = tuple[Excuse, ...]


class Cue(NamedTuple):
    """The wording that gives one excuse."""

    excuse: str
    pattern: re.Pattern[str]
    is_weak: bool = False


def cue(excuse: str, pattern: str, *, is_weak: bool = False) -> Cue:
    return Cue(excuse, regex(pattern, re.IGNORECASE), is_weak)


@lru_cache(maxsize=512)  # Each claim of a sentence or a section asks.
def excuses_in(text: str, *cues: Cue) -> Excuses:
    """The excuses that a text gives. Inline code in it is not read."""
    prose = " ".join(re.sub(r"`+[^`]*`+", "_", text).split())
    return tuple(
        Excuse(name=each.excuse, words=match[0].strip(" *_("), is_weak=each.is_weak)
        for each in cues
        if (match := each.pattern.search(prose))
    )


DEPRECATION = cue(
    "deprecation", r"\b(?:deprecat\w+|legacy|obsolete|backwards?[- ]compat\w+|in favou?r of)"
)
OTHER_VERSION = cue(
    "other-version",
    r"\b(?:(?:old|older|earlier|previous|prior|former) (?:\w+ )?(?:versions?|releases?|names?|api"
    r"|behaviou?r|style|way)|prior to|(?:before|until|up to) (?:\w+ )?(?:version |release )?v?\d"
    r"|(?:changed|new) in (?:version )?v?\d|in (?:\w+ )?v\d\b|\d\.x\b)",
)
PAST = cue(
    "past",
    r"\b(?:remov(?:ed|al)|renam(?:ed|ing)|no longer|formerly|previously|used to be|replace[ds]"
    r"|supersede[sd]|dropped|retired|deleted|moved (?:to|from|into)|the old"
    r"|was (?:called|named|known))",
    is_weak=True,
)
DENIAL = cue(
    "denial",
    r"\b(?:there (?:is|are) no\b|(?:has|have) no\b|no such|non-?existent|misspel\w+|typo"
    r"|(?:does|do|did)(?: not|n't|n’t) (?:yet )?(?:exist|have|provide|support|accept|take|offer)"
    r"|not (?:yet )?(?:available|supported|implemented))",
    is_weak=True,
)
DENIAL_JUST_BEFORE = cue(
    "denial", r"\b(?:not|no|never|instead of|rather than|unlike|n't use)[\s*_]*$", is_weak=True
)
PLAN = cue(
    "plan",
    r"\b(?:in (?:the|a) future|planned|proposed|coming soon|not yet\b|todo\b)|^\W*future\b|^\[ \]",
    is_weak=True,
)
SUPPOSITION = cue(
    "supposition",
    r"\b(?:hypothetical|imaginary|fictional|suppose|imagine|let['’]?s say)",
    is_weak=True,
)
NOT_TODAY = (DEPRECATION, OTHER_VERSION, PAST, DENIAL, PLAN, SUPPOSITION)

MISTAKE = cue(
    "mistake",
    r"\b(?:wrong|incorrect(?:ly)?|invalid|bad|broken|mistakes?|anti-?pattern|instead of|rather than"
    r"|(?:do not|don['’]t|never|avoid) (?:do|use|write|call)|not (?:allowed|valid|permitted|work)"
    r"|(?:won['’]t|doesn['’]t) work|(?:will|would|this) (?:\w+ )?(?:fail|raise|throw|error|crash)s?"
    r"|xfail|(?:Type|Attribute|Import|ModuleNotFound|Syntax|Name)Error)\b|❌|✗|✘|🚫|:x:",
    is_weak=True,
)
FAILURE_REMARK = cue("mistake", r"\b(?:errors?|raises?|fails?)\b|type: *ignore", is_weak=True)
BEFORE_LABEL = cue("before-label", r"^[\W_]*(?:before|old|was|from|v\d[\w.]*)\b[^.]{0,40}$")
BEFORE_BOX = cue(
    "before-label", r"\b(?:version-?(?:changed|removed)|deprecat\w+|before|old|legacy|v\d)\b"
)

HISTORY_HEADING = cue(
    "history-section",
    r"\b(?:change ?log|release notes|what['’]?s new|migrat\w+|upgrad\w+ (?:from|to|guide|notes)"
    r"|breaking|deprecat\w+|removed|legacy|porting|backwards?[- ]compat\w+"
    r"|(?:^|version |release |change )(?:history|news)$|(?:coming|switching|moving) from)\b"
    r"|^\[?(?:v|version )?\d+\.\d+\.\d+\b|^(?:v|version )\d+\.\d+",
)
PLAN_HEADING = cue(
    "plan-section",
    r"\b(?:roadmap|future|proposal|planned|todo|open questions|ideas|wish ?list|alternatives"
    r"|non-goals)\b",
    is_weak=True,
)
