"""Recognises the words that stand for something that the reader supplies."""

import re
from typing import Literal

from doccheck.mentions.wording import Excuses
from doccheck.models import Excuse
from doccheck.patterns import regex

Kind = Literal[
    "name",
    "command",
    "option",
    "task",
    "extra",
    "setting",
    "variable",
    "path",
    "link",
    "parameter",
    "keyword",
    "definition",
]

KINDS_OF_VALUE = frozenset("lambda callable function iterable sequence mapping string".split())
"""These say what is passed, rather than what it is called."""
_TEMPLATE = regex(r"[<>${}*|`…%]|^\[|\]$|\.\.\.|^[A-Z][A-Z0-9_-]*$")
_PATH_TO = regex(r"(?<![a-z])path[/_-]to[/_-]")
_WORD = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_NONSENSE = regex(r"foo(?:bar)?|baz|qux|xxx+|xyz|something|whatever|anything|nonexist[a-z]+")
_NONSENSE_ALONE = regex(r"bar|spam|abc|dummy|x+")
_WITH_BLANK = regex(
    r"[a-z]{3,}(?:N|_[A-Z]{3,})|[A-Z]{3,}_[NX]_[A-Z]{3,}|_?(?:MODULE|CLASS|PACKAGE)NAME"
)
_READERS = regex(r"my|your|some|(?:my|your)(?!py$|sql|st$)[a-z]{3,}")
_QUALIFIERS = frozenset("a b an another other new old custom example sample specific name".split())
_NOUNS: dict[Kind, str] = {
    "name": "attribute method submodule subpackage",
    "keyword": "",
    "definition": "test function func method class case",
    "command": "command subcommand sub cmd",
    "option": "option options flag flags arg args",
    "parameter": "options opts args arguments kwargs keywords params parameters",
    "task": "target targets env envname session",
    "extra": "extra extras group option options",
    "setting": "key option setting",
    "variable": "option setting",
    "path": "file filename module script feature",
    "link": "url link href path todo tbd",
}
"""What a word of each kind is called. A word that only says so stands for any."""
_FORMS: dict[Kind, re.Pattern[str]] = {
    "name": regex(
        r"(?:other|custom|new|example|dummy)(?:_\w+|[A-Z]\w*)?|[a-z]+_name|[A-Z]|[a-z]\w+[a-z]_"
    ),
    "definition": regex(r"name"),
    "command": regex(r"[a-z]+_name"),
    "task": regex(r"name|py\w*[XY]\w*"),
    "extra": regex(r"name|[A-Z_]+\d?|\w+[-_](?:group|extra|name|type)"),
    "variable": regex(
        r".*_(?:MY|(?:MY|YOUR)(?:APP|PACKAGE|PKG|PROJECT)|YOUR|SOME|BAR|EXAMPLE"
        r"|(?:OPTION|SETTING)_NAME)(?:_.*)?"
    ),
    "path": regex(
        r".*(?:XX|NN|YYYY|(?<![A-Za-z])[NX](?![A-Za-z])|New[A-Z]|VERSION|LANG|\.\.\."
        r"|(?:app|mod|module|package|plugin|project)name|\b[A-Z]+(?:_[A-Z]+)+\.py$"
        r"|(?:\b|_)(?:name|new|old|other|sample|specific|my|your|example\.\w+$)(?:\b|[_\d])).*"
    ),
    "link": regex(r"(?:\w+[-_])?(?:url|link|href|path)(?:[-_]\w*)?|\d+|\w"),
}
"""The conventions that only one kind has."""


def is_template(word: str) -> bool:
    """Whether a word of a command is marked as one that the reader or the shell replaces."""
    return _TEMPLATE.search(word) is not None


def is_placeholder(word: str, kind: Kind) -> bool:
    """Whether a word looks made up for the sake of an example, as `my_app` and `foo` do."""
    if kind in _FORMS and _FORMS[kind].fullmatch(word):
        return True
    if kind in ("path", "link"):
        *folders, name = (segment.partition(".")[0] for segment in word.split("/"))
        is_in_made_up = _PATH_TO.search(word) is not None or any(
            _is_made_up(each, "name") for each in folders
        )
        return is_in_made_up or _is_made_up(name.removeprefix("test_"), kind)
    return _is_made_up(word, kind)


def placeholder_excuses(word: str, kind: Kind) -> Excuses:
    if is_placeholder(word, kind):
        return (Excuse(name="placeholder", words=word, is_weak=True),)
    return ()


def _is_made_up(word: str, kind: Kind) -> bool:
    if _WITH_BLANK.fullmatch(word):
        return True
    parts = [part.lower() for part in _WORD.findall(word)]
    if not parts or (kind == "option" and not word.startswith("--")):
        return False
    nouns = set(parts) - _QUALIFIERS
    return bool(
        _READERS.fullmatch(parts[0])
        or any(map(_NONSENSE.fullmatch, parts))
        or _NONSENSE_ALONE.fullmatch(word.lower())
        or (nouns and nouns <= set(_NOUNS[kind].split()))
    )
