"""Finds the value in "defaults to 5" and in its many other spellings."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from doccheck.documents import Located
from doccheck.patterns import regex
from doccheck.syntax.expressions import Expr

_VALUE = (
    r"(?P<mark>`{1,2}|\*\*)?(?P<value>(?(mark)[^`*\n]{1,80}"
    r"""|(?:"[^"\n]{0,80}"|'[^'\n]{0,80}'|\[[^\[\]\n]{0,60}\]|\([^()\n]{0,60}\)|\{\}"""
    r"|[-+]?\.?\d(?:[\w+-]|\.(?=\d)|,(?=\d{3}\b))*+|[a-z]++-\d\w*+"
    r"|[^\W\d]\w*+(?:\.[^\W\d]\w*+)*+(?:\(\))?)))(?(mark)(?P=mark))"
)
_INTRODUCTIONS = (
    r"defaults?\s+to:?|(?:the\s+)?defaults?(?:\s+value)?(?:\*\*)?\s*(?:\s(?:is|of)\b:?|[:=]+)(?:\*\*)?"
    r"|(?:(?<=[(,\[])|(?<=, )|(?<=\. )|^)(?:by\s+default,?|default)(?=\s)"
)
_STATED = regex(rf"(?i:(?<![\w`])(?<!\w-)(?:{_INTRODUCTIONS}))\s*(?::\w+:)?{_VALUE}")
_MARKED_AFTER = (
    regex(rf"(?:^|[.,](?!\d)\s*|[;(]\s*|\b[Ii]t is ){_VALUE}\s+by\s+default(?:[.;)]| \(|$)"),
    regex(rf"(?<![\w`'\".=-])(?::\w+:)?{_VALUE}\s+\((?:the\s+)?default\)"),
)
_ONLY_A_CONDITION = regex(r"(?i)(?:if|when|unless|otherwise|for|on|with)\b[^,]*,\s*")
_BARE = regex(_VALUE)
_BY_LABEL = regex(r":(?:ref|doc):`[^`<]*`")
"""The reader sees the title of what it leads to."""
_LINKED = regex(r"\[(`[^`\n]+`)\]\[[\w.]*\]")
_IN_EFFECT = regex(r" ?\((?:\d[\d.]*|True|False)\)")
"""After a `None`, what that comes to. The signature may have either."""
_ENDS_PLAINLY = regex(
    r"[ \t]*(?:$|[)\]|]|[.;](?=\s|$|\))|\n\s*(?:[A-Z]|$)|,\s*(?:optional|which|meaning|i\.e"
    r"|so|but)\b|instead of\b|,?\s*\((?!if|or|unless|when|for|on|in)|\s[-–—]\s(?!\.?\d))"
)
_OTHER_FLAG = regex(r" ?\| ?(?:\w+\.)*[A-Z][A-Z_]+\b")
_UNIT = regex(
    r"\s*(?:%|(?:milli|micro)?sec(?:ond)?s?|ms|s|minutes?|hours?|days?|[KMG]i?B|bytes|px|pixels)\b|%"
)
_ABOUT_SOMETHING_ELSE = regex(
    r"(?i)(?:\b(?:if|but|when|unless|otherwise|for|on|with|whose|which|that|where|its|their|each|a"
    r"|an|no|own|overrides?(?: the)?)\b[^.;()]*|`\s*)$"
)
_OF_ANOTHER = regex(
    r"""(?:[`'"*]|\w_\w+)\s+(?:is|are|as|to|=)(?:\s+set\s+to)?\s*\Z|\b(?:or|and|not)\s+\Z"""
    r"""|\n\s*\w+ = \Z|[`'"*]\s+(?:from|in|of|by)\s+\Z|\b[A-Z]{3,} \Z"""
)
"""As in "if `other` is True (default)", or "`lm` from SciPy (default)".

Of "0 or None (default)", either may be meant.
"""
_EXPLAINED_VALUE = regex(r"""[ *-]*[`'"]+\w+[`'"]+(?: -|:) """)
"""The start of a line that is about one value, and whose "(default)" is that value's."""
_OF_A_NAME = regex(r" == |\A\w+=")
_NEW_NOUN = regex(r"\ban?(?:\s+\w+){1,3}\s*\Z")
_INNER_ENTRY = regex(r"\n(?:[ \t*-]*\w+ \([^()\n]+\): |[ \t]*[*-] \w+ : )")
"""A key of the parameter, which may have a default of its own."""
_FILLERS = frozenset("is value values will behavior behaviour used and or for in that".split())
_QUOTED = regex(r"""(?<!\w)(?:"[\w-]+"|'[\w-]+')""")
_MARKED_IN_QUOTES = regex(r"""(["'])(?:`+(?P<code>[^`]+)`+|\*(?P<emphasis>\w+)\*)\1""")
_LITERAL_WORDS = {"true": "True", "false": "False", "none": "None", "null": "None"}


class Stated(NamedTuple):
    where: Located
    value: Expr
    has_unit: bool = False


def stated_default(texts: Iterable[Located]) -> Stated | None:
    """The default that a parameter's description gives, unless it gives several or hedges."""
    found: list[Stated | None] = []
    for text in (_unlinked(text) for text in texts if "efault" in text.text.lower()):
        for match in _STATED.finditer(text.text):
            # "Its default is used" gives no value, and so no other one.
            is_english = not match["mark"] and match["value"] in _FILLERS
            found += [] if is_english else [None if _is_aside(match) else value_at(text, match)]
        for match in (each for pattern in _MARKED_AFTER for each in pattern.finditer(text.text)):
            where = text.group(match, "value").strip()
            value = parse_value(where.text, is_marked=bool(match["mark"]))
            is_others = _OF_ANOTHER.search(text.text, max(0, match.start() - 80), match.start())
            line = text.text.rfind("\n", 0, match.start()) + 1
            is_others = is_others or _EXPLAINED_VALUE.match(text.text, line, match.start())
            is_aside = is_others or _is_beside_noun(match) or _OF_A_NAME.search(where.text)
            found += [None if is_aside else Stated(where, value)] if value else []
    agreed = {stated.value if stated else None for stated in found}
    return found[0] if len(agreed) == 1 else None


def _unlinked(text: Located) -> Located:
    """With spaces for the brackets of a link around a value, as in "[`True`][]"."""
    return text.with_text(_LINKED.sub(lambda link: f" {link[1]}".ljust(len(link[0])), text.text))


def _is_beside_noun(match: re.Match[str]) -> bool:
    """Past an entry's first sentence, "a note (A4 by default)" is about that note."""
    *earlier, sentence = re.split(r"\.\s", match.string[: match.start()])
    return bool(earlier and match[0][0] == "(" and _NEW_NOUN.search(sentence))


def _is_aside(match: re.Match[str]) -> bool:
    """Whether a default is that of something else, or holds only in some case."""
    if _INNER_ENTRY.search(match.string, 0, match.start()) and not match[0][0].isupper():
        return True
    sentence = re.split(r"[.;(]\s*", _QUOTED.sub("_", match.string[: match.start()]))[-1]
    is_last = not match.string[match.end() :].strip(". \n")
    # NumPy's and Sphinx's editors end each entry so, whatever comes before.
    if is_last and sentence.rstrip().endswith(",") and not _ONLY_A_CONDITION.fullmatch(sentence):
        return False
    return not match[0][0].isupper() and _ABOUT_SOMETHING_ELSE.search(sentence) is not None


def value_at(text: Located, match: re.Match[str]) -> Stated | None:
    has_unit = _UNIT.match(text.text, match.end()) is not None
    if not has_unit and not _ENDS_PLAINLY.match(text.text, match.end()):
        return None
    if _BY_LABEL.search(match[0]):
        return None
    where = text.group(match, "value").strip()
    if not match["mark"] and _OTHER_FLAG.match(text.text, match.end()):
        return None
    if where.text == "None" and _IN_EFFECT.match(text.text, match.end()):
        return None
    value = parse_value(where.text, is_marked=bool(match["mark"]))
    return Stated(where, value, has_unit) if value else None


def value_from(text: Located, position: int = 0) -> Stated | None:
    """The value that starts at a position, as in a table's cell."""
    match = _BARE.match(text.text, position)
    return value_at(text, match) if match else None


def parse_value(text: str, is_marked: bool) -> Expr | None:
    """A bare word is a value only if it is marked as code, or shaped like a constant."""
    if marked := _MARKED_IN_QUOTES.fullmatch(text):
        return Expr("str", marked["code"] or marked["emphasis"])
    if text.lower() in _LITERAL_WORDS:
        return Expr("name", _LITERAL_WORDS[text.lower()])
    if re.fullmatch(r"\d{1,3}(?:,\d{3})+", text):
        return Expr("number", text.replace(",", ""))
    if re.fullmatch(r"[A-Za-z][a-z]*", text) and not is_marked:
        return None
    if re.fullmatch(r"[a-z]+(?:-\w+)+|\d+(?:\.\d+){2,}", text):
        return Expr("str", text)
    from doccheck.syntax.python_source import parse_expression

    return parse_expression(text)
