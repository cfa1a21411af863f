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


_VERSION = r"(?:(?:version |release |v)\d|\d+\.\d)"
_WENT = r"(?:removed|renamed|replaced|superseded|dropped|retired|deleted|moved)"

DEPRECATION = cue(
    "deprecation",
    rf"\b(?:deprecat\w+|legacy|obsolete|backwards?[- ]compat\w+|in favou?r of|will be {_WENT} in)",
)
OTHER_VERSION = cue(
    "other-version",
    r"\b(?:(?:old|older|earlier|previous|prior|former) (?:\w+ )?(?:versions?|releases?|names?|api"
    rf"|behaviou?r|style|way)|(?:before|until|up to|prior to) (?:\w+ )?{_VERSION}"
    r"|(?:changed in (?:version )?|version changed:? )v?\d|in (?:\w+ )?v\d\b|\d\.x\b)",
)
PAST = cue(
    "past",
    rf"\b(?:(?:was|were|been|now|got|we|we['’]ve) (?:\w+ )?{_WENT}"
    rf"|{_WENT} (?:in|since) \W*(?:\w+ )?v?\d"
    r"|(?<!is )(?<!are )(?<!be )(?:removed|renamed|supersede[sd])|removed:$"
    r"|replaces|no longer|formerly|(?:is|are) (?:now )?(?:replaced|superseded) by"
    r"|(?<!mentioned )(?<!described )previously(?! (?!called|named)\w+ed\b)|used to be|the old"
    r"|(?<=\()was|was (?:called|named|known)|(?:was|were|been) changed from|originally)",
    is_weak=True,
)
SUCCESSOR = regex(
    r"(?:(?:[,;:.]|should|please)\s+use|^use|\bnow|(?:renamed|moved) to"
    r"|(?:replaced|superseded) (?:by|with)|in favou?r of)(?: the)?(?: new)?[\s*_\[]*$",
    re.IGNORECASE,
)
"""What stands before the name that takes an old one's place."""
DENIAL = cue(
    "denial",
    r"\b(?:(?<!if )(?<!when )there (?:is|are) no\b|(?:has|have) no\b"
    r"|no such|non-?existent|misspel\w+|typo"
    r"|(?<!you )(?:does|do|did)(?: not|n't|n’t) (?:yet |really |actually )?"
    r"(?:exist|have|provide|support|accept|take|offer|ship)"
    r"|not (?:yet )?(?:available|supported|implemented))",
    is_weak=True,
)
DENIAL_JUST_BEFORE = cue(
    "denial", r"\b(?:not|no|never|instead of|rather than|unlike|n't use)[\s*_]*$", is_weak=True
)
PLAN = cue(
    "plan",
    r"\b(?:in (?:the|a) future|planned|(?:is|are|been|was) proposed|proposed (?:api|design|change)"
    r"|^proposed|coming soon|not yet\b|still (?:missing|lacks?)"
    r"|until (?:it|this|that) (?:lands|arrives|ships|exists)|hypothetical|imaginary|fictional"
    r"|(?:sh|c)ould have been)"
    r"|^\W*(?:future|todo)\W*:|^\[ \]",
    is_weak=True,
)
OTHER_PROJECT = cue(
    "other-project",
    r"(?:(?-i:\b[A-Z]\w*)['’]s(?: own)?|\b(?:replacement for|(?:equivalent|analog\w+) (?:to|of)"
    r"|mirrors|(?:ported|adapted) from|inspired by|modell?ed (?:on|after))(?: the| an?)?)"
    r"[\s*_\[]*$",
    is_weak=True,
)
"""What stands just before a name that is given as a counterpart, or as someone's."""
DENIED_USE = cue("denial", r"(?:\bnot|\bnever|n['’]t) \w+(?: an?| the)?[\s*_]*$", is_weak=True)
FOR_EXAMPLE = cue("illustration", r"\b(?:e\.g\.|for (?:example|instance))\W*$", is_weak=True)
NOT_SO = (DENIAL, PLAN)
NOT_TODAY = (DEPRECATION, OTHER_VERSION, PAST, *NOT_SO)

_WRONG = r"(?:wrong|incorrect|invalid|bad|broken|(?:an? )?(?:mistake|anti-?pattern|error))"
MISTAKE = cue(
    "mistake",
    rf"(?:^|\")\W*{_WRONG}(?: (?:way|usage|code|example|syntax))?\s*(?:[^\w\s]|$)"
    rf"|\b(?:(?:is|are|be|(?:it|that|what)['’]s) (?:\w+ )?{_WRONG}\b|common mistakes?"
    r"|(?:instead of|rather than)(?: \w+ing)?(?: this| the following)?\W*$"
    r"|(?:do not|don['’]t|never|avoid) (?:do|use|write|call)|not (?:allowed|valid|permitted|work)"
    r"|(?:won['’]t|doesn['’]t) work|(?:will|would|this) (?:\w+ )?(?:fail|error|crash)s?\b"
    r"|(?:raise|throw)s? an (?:error|exception)|xfail"
    r"|(?:Type|Attribute|Import|ModuleNotFound|Syntax|Name|Validation)Error)|❌|✗|✘|🚫|:x:",
    is_weak=True,
)
FAILURE_REMARK = cue(
    "mistake",
    r"^\W*(?:raises|fails|throws|(?:missing|forgot|no) `?await)\b"
    r"|(?:type|pyright|pyrefly|ty): *ignore",
    is_weak=True,
)
FAILURE_FORETOLD = cue(
    "mistake",
    r"^(?:(?:this|that|which|it) )?(?:will |would )?(?:fails?\b|(?:raise|throw)s? an? )",
    is_weak=True,
)
"""The opening of the paragraph after an example."""
SHOWN_OUTPUT = cue(
    "shown-output",
    r"\b(?:(?:output|result) (?:is|looks|(?:will|would|should) (?:be|look))(?: \w+){0,3}"
    r"|the following (?:output|result)|you (?:should|will) (?:then )?see)\W*$",
    is_weak=True,
)
BEFORE_LABEL = cue(
    "before-label",
    r"^[\W_]*(?:before|previously|was|from|v\d[\w.]*|old(?: \w+){0,2})(?: this)?(?: ?\(.*\))?"
    r"[\W_]*(?:$|(?<=:) )",
)
BEFORE_BOX = cue(
    "before-label",
    r"\b(?:version-?(?:changed|removed)|deprecat\w+|before(?! [a-z]{2})|old|legacy|v\d)\b",
)

HISTORY_HEADING = cue(
    "history-section",
    r"\b(?:release notes|what['’]?s new|(?:migrat|upgrad|port)\w+ (?:from|to|guide|notes|checklist)"
    r"|(?:migrat|upgrad)\w+ (?:\w+ ){1,4}from (?:versions? |v)?\d+|^from <=? ?v?\d+"
    r"|(?:coming|switching|moving) from|v?\d\S* migration|(?:breaking|incompatible) changes?"
    r"|deprecat\w+|removed|legacy|backwards?[- ]compat\w+|(?:version|release|change) history)\b"
    r"|^\W*(?:change ?log|history|news|migrat(?:ion|ing))\W*$"
    r"|^\W*(?:\d+\.\d+\.\d+\S*\s*(?:$|[^\w\s]|\d)|(?:v|version )\d+\.\d+|\d{4}[-/]\d\d[-/]\d\d)",
)
RELEASE_SERIES = cue("other-version", r"^v?\d+(?:\.\d+)?\.x$")
PLAN_HEADING = cue(
    "plan-section",
    r"\b(?:roadmap|proposal|planned|open questions|wish ?list|non-goals|design doc\w*"
    r"|future (?:work|plans|directions|features|improvements|enhancements)"
    r"|out[- ]of[- ]scope|(?:candidate|proposed) (?:api|protocol|interface|design)"
    r"|alternatives considered|rejected \w+)\b|^\W*(?:(?:the )?future|to-?dos?|ideas)\W*$",
    is_weak=True,
)
